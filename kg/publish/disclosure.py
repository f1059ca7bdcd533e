"""Which of a graph's statements go into a publication, and which stay in the store."""

import re
from collections import Counter
from collections.abc import Iterable

from pyoxigraph import NamedNode

from kg.errors import UsageError
from kg.index.table import all_of
from kg.publish.options import Publication
from kg.rdf.document import column_property, column_value
from kg.rdf.terms import KG, PREFIXES, prefixes_under
from kg.store.snapshot import Snapshot

# The properties that hold the wording of sentences.
_WORDING = frozenset(
    f"<{iri}>".encode() for iri in (f"{KG}text", f"{KG}complement", f"{PREFIXES['nif']}isString")
)
# What whoever reuses a document has to know.
_TERMS_OF_USE = frozenset({"dcterms:publisher", "dcterms:rights", "dcterms:license"})
_WEB_ADDRESS = re.compile(r"<https?://[^/?#@]*[/?#>]")


def is_attribution(property: str, value: str) -> bool:
    """Whether a column's value, as an RDF term, goes out though the column is not named."""
    # A source that is no web address may be an informant, a path, or a URL with a password.
    return property in _TERMS_OF_USE or (
        property == "dcterms:source" and bool(_WEB_ADDRESS.match(value))
    )


class Disclosure:
    """What `wanted` lets out of `part`, which is the whole `store` or one collection of it."""

    def __init__(self, store: Snapshot, part: Snapshot, wanted: Publication) -> None:
        self._has_text = wanted.text
        self._named = {column_property(name) for name in wanted.columns}
        self.identifiers: set[str] = set()
        self.other_documents = len(store.documents) - len(part.documents)
        self.open_columns: set[str] = set()
        self.withheld_columns: set[str] = set()
        # The named columns that have more than attribution in them.
        self.own_properties: set[str] = set()
        for document in part.documents.documents(all_of([])):
            self.identifiers.add(document.id)
            for name, values in document.fields.items():
                self._sort_column(name, values)

        # A summary that also cites another collection would give its query away.
        saved = _summary_sizes(store)
        whole = saved.items() & _summary_sizes(part).items() if wanted.summaries else ()
        self._summaries = {f"<{iri}".encode() for iri, _ in whole}
        self.summaries = len(self._summaries)
        self.withheld_summaries = len(saved) - self.summaries

        prefixes = prefixes_under(part.settings.base)
        self._summary_start = f"<{prefixes['summary']}".encode()
        self._document_start = f"<{prefixes['document']}".encode()
        self._withheld = {
            f"<{prefixes[prefix]}{local}>".encode(): f"{prefix}:{local}"
            for prefix, local in (column_property(c).split(":") for c in self.withheld_columns)
        }

    def _sort_column(self, name: str, values: list[str]) -> None:
        property = column_property(name)
        is_named = property in self._named
        for value in values:
            is_own = not is_attribution(property, column_value(property, value))
            (self.withheld_columns if is_own and not is_named else self.open_columns).add(name)
            if is_own and is_named:
                self.own_properties.add(property)

    def check_columns(self, names: Iterable[str]) -> None:
        columns = sorted(self.open_columns | self.withheld_columns)
        known = set(map(column_property, columns))
        for name in names:
            if column_property(name) not in known:
                listed = ", ".join(map(repr, columns)) or "none"
                raise UsageError(
                    f"No document to publish has the column {name!r}. Besides id, title, date "
                    f"and text, their columns are: {listed}."
                )

    def filter(self, lines: bytes) -> bytes:
        """Those of some whole lines of N-Triples, under the store's base, that go out."""
        return b"".join(line + b"\n" for line in lines.split(b"\n")[:-1] if self._goes_out(line))

    def _goes_out(self, line: bytes) -> bool:
        subject, predicate, value = line.split(b" ", 2)
        if predicate in self._withheld and subject.startswith(self._document_start):
            return is_attribution(self._withheld[predicate], value.decode())
        if subject.startswith(self._summary_start):
            # An item's IRI is its summary's, a hyphen and its rank.
            summary = subject[:-1]
            return summary in self._summaries or summary.rpartition(b"-")[0] in self._summaries
        return self._has_text or predicate not in _WORDING


def _summary_sizes(snapshot: Snapshot) -> Counter[str]:
    """How many items each saved summary has."""
    graph = snapshot.graph
    typed = graph.quads_for_pattern(
        None, NamedNode(PREFIXES["rdf"] + "type"), NamedNode(KG + "Summary")
    )
    items = graph.quads_for_pattern(None, NamedNode(KG + "item"), None)
    sizes = Counter({str(quad.subject)[1:-1]: 0 for quad in typed})
    sizes.update(str(quad.subject)[1:-1] for quad in items)
    return sizes
