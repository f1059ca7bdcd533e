"""Tell the publisher what went out, what stayed, and what earlier editions still hold."""

from collections.abc import Iterable, Iterator

from kg.publish.description import Edition
from kg.publish.disclosure import Disclosure
from kg.publish.options import Publication


def notices(wanted: Publication, disclosure: Disclosure, earlier: list[Edition]) -> Iterator[str]:
    scope = f" of the collection {wanted.collection!r}" if wanted.collection else ""
    out, staying = [f"the facts, entities, ids, titles and dates of the documents{scope}"], []
    if wanted.text:
        out.append("their sentences")
    else:
        staying.append("the sentences (--text)")
    if disclosure.open_columns:
        out.append(_columns(disclosure.open_columns))
    if disclosure.withheld_columns:
        staying.append(f"{_columns(disclosure.withheld_columns)} (--column NAME)")
    if disclosure.summaries:
        out.append(_counted(disclosure.summaries, "saved summary", "saved summaries"))
    if count := disclosure.withheld_summaries:
        switch = "" if wanted.summaries else " (--summaries)"
        staying.append(_counted(count, "saved summary", "saved summaries") + switch)
    if count := disclosure.other_documents:
        documents = _counted(count, "document", "documents")
        staying.append(f"{documents} of other collections (--all-collections)")
    if wanted.pages:
        out.append("a page for each entity")
    yield f"Goes out: {'; '.join(out)}."
    yield f"Stays in the store: {'; '.join(staying) or 'nothing else'}."
    for former in earlier:
        if held := "; ".join(_held_only_by(former, wanted, disclosure)):
            yield (
                f"The earlier edition {former.name} stays, and it does have {held}. "
                f"To withdraw it, delete editions/{former.name} and publish again."
            )


def _held_only_by(former: Edition, wanted: Publication, disclosure: Disclosure) -> Iterator[str]:
    if former.has_text and not wanted.text:
        yield "the sentences"
    if properties := set(former.own_properties) - disclosure.own_properties:
        yield _columns(property.partition(":")[2] for property in properties)
    if former.summaries and not wanted.summaries:
        yield "saved summaries"
    if disclosure.other_documents and former.options:
        if former.options.collection != wanted.collection:
            yield "documents of other collections"


def _columns(names: Iterable[str]) -> str:
    listed = sorted(names)
    return f"the column{'s' * (len(listed) > 1)} {', '.join(listed)}"


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"
