"""A fact in the words as written: subject, predicate, object and further arguments."""

import re

from msgspec import Struct

from extract.annotations import Span, Spans

# What stands between two items of a list: a line break, and perhaps a marker.
_BETWEEN_ITEMS = re.compile(r"[;,.]?[ \t]*\n\s*(?:[^\w\s>]|\(?\w{1,4}[.)])[ \t]*")


class Wording(Struct):
    """A fact's parts as its sentence has them. One that it lacks is empty."""

    subject: str
    predicate: str
    object: str
    arguments: list[str]


def runs_of(span: Span) -> list[tuple[int, int]]:
    return list(zip(span[::2], span[1::2], strict=True))


def runs_with_commas(sentence: str, span: Span) -> list[tuple[int, int, str]]:
    """Each run, with the comma that follows it if the next run is a list's next item."""
    runs = runs_of(span)
    if len(runs) < 2 or "\n" not in sentence:
        return [(start, end, "") for start, end in runs]
    following = [*span[2::2], 0]
    return [
        (start, end, "," if _ends_item(sentence, end, after) else "")
        for (start, end), after in zip(runs, following, strict=True)
    ]


def _ends_item(sentence: str, end: int, following: int) -> bool:
    is_joined = sentence.endswith((" and", " or"), 0, end)
    return not is_joined and bool(_BETWEEN_ITEMS.fullmatch(sentence, end, following))


def words_in(sentence: str, *spans: Span) -> str:
    runs = (run for span in spans for run in runs_with_commas(sentence, span))
    pieces = (sentence[start:end] + comma for start, end, comma in runs)
    return " ".join(" ".join(pieces).split())


def wording_of(sentence: str, spans: Spans) -> Wording:
    subject = words_in(sentence, *(part.span for part in spans.in_slot("subject")))
    predicate = spans.implied or words_in(sentence, spans.predicate)
    told = [part for part in spans.parts if part.slot != "subject" and not part.is_nested]
    texts = []
    for part in told:
        lead = part.preposition if part.slot == "oblique" else ()
        # With no object before it, a preposition belongs to the verb: (it; sailed to; Visby).
        if lead and part is told[0] and not spans.implied and lead[0] > spans.predicate[0]:
            predicate, lead = f"{predicate} {words_in(sentence, lead)}", ()
        if text := words_in(sentence, lead, part.span):
            texts.append(text)
    return Wording(subject, predicate, texts[0] if texts else "", texts[1:])


def complement_of(sentence: str, spans: Spans) -> str | None:
    """What was said, thought or planned: "that the yard would close"."""
    parts = spans.in_slot("complement")
    return (words_in(sentence, *(part.span for part in parts)) or None) if parts else None
