"""Facts as people read them, put together from the graph's nodes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from pyoxigraph import NamedNode

from extract.lexicon import words
from kg.rdf.terms import local_name
from kg.store.snapshot import Snapshot

Properties = dict[str, list[Any]]
_MOST_OWNERS = 3


class Citation(Struct, kw_only=True):
    """A sentence and where it stands. `document` is the document's id."""

    text: str
    document: str
    collection: str
    title: str | None
    date: str | None
    start: int
    end: int
    page: int | None
    iri: str
    document_iri: str

    def source(self) -> str:
        page = f"p. {self.page}" if self.page else None
        return ", ".join(filter(None, (self.document, self.date, page)))


class Participant(Struct, kw_only=True, omit_defaults=True):
    """`entity` is the canonical entity's IRI; an unresolved pronoun has none.

    `phrase` is for display: a name's label, or a noun as written with what describes it.
    """

    label: str
    phrase: str
    start: int
    entity: str | None = None
    type: str | None = None
    preposition: str | None = None
    quantifier: str | None = None
    role: str | None = None
    of: Participant | None = None
    value: float | None = None
    unit: str | None = None
    per: str | None = None
    earliest: str | None = None
    latest: str | None = None

    @property
    def is_name(self) -> bool:
        return self.type in NAME_TYPES or (self.type == "iMisc" and not self.label.islower())

    def __str__(self) -> str:
        return self.phrase

    def with_preposition(self) -> str:
        return f"{self.preposition} {self}" if self.preposition else str(self)


class Fact(Struct, kw_only=True):
    """`action` is the lemma, and `words` the verb as written."""

    iri: str
    subjects: list[Participant]
    action: str
    words: str
    objects: list[Participant]
    times: list[Participant]
    places: list[Participant]
    arguments: list[Participant]
    factuality: str
    negated: bool
    modality: str | None
    speaker: Participant | None
    confidence: float
    source: Citation

    @property
    def circumstances(self) -> list[Participant]:
        return sorted([*self.arguments, *self.places, *self.times], key=lambda p: p.start)

    def qualification(self) -> str:
        """What keeps the fact from being plainly so: "denied, according to Marr". Else empty."""
        notes = []
        if self.factuality != "Asserted":
            negated = "not, " if self.negated and self.factuality != "Denied" else ""
            modality = (
                f": {self.modality}" if self.modality and self.factuality == "Possible" else ""
            )
            notes.append(f"{negated}{self.factuality.lower()}{modality}")
        if self.speaker:
            notes.append(f"according to {self.speaker}")
        return ", ".join(notes)


def joined(participants: Iterable[Participant]) -> str:
    return " and ".join(map(str, participants))


class Reader:
    """Loads nodes a layer at a time, so a list of facts takes a few queries however long it is."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._nodes: dict[str, Properties] = {}
        self._citations: dict[str, Citation] = {}

    def load(self, iris: Iterable[str]) -> list[Properties]:
        wanted = list(dict.fromkeys(iris))
        missing = [iri for iri in wanted if iri not in self._nodes]
        self._nodes.update((iri, defaultdict(list)) for iri in missing)
        if missing:
            for row in self._snapshot.select("describe-nodes", node=map(NamedNode, missing)):
                self._nodes[row["node"]][local_name(row["property"])].append(row["value"])
        return [self._nodes[iri] for iri in wanted]

    def _follow(self, nodes: list[Properties], *names: str) -> list[Properties]:
        return self.load(iri for node in nodes for name in names for iri in node[name])

    def citations(self, contexts: Iterable[str]) -> dict[str, Citation]:
        wanted = list(dict.fromkeys(contexts))
        missing = [NamedNode(iri) for iri in wanted if iri not in self._citations]
        for row in self._snapshot.select("cite-sentences", iri=missing) if missing else []:
            self._citations[row["iri"]] = Citation(**row)
        return {iri: self._citations[iri] for iri in wanted}

    def facts_in(self, contexts: Iterable[str]) -> list[Fact]:
        rows = self._snapshot.select("sentence-facts", context=map(NamedNode, contexts))
        return self.facts(sorted(row["fact"] for row in rows))

    def facts(self, iris: list[str]) -> list[Fact]:
        nodes = self.load(iris)
        layer = self._follow(nodes, "subject", "object", "time", "place", "argument", "speaker")
        mentions = list(layer)
        for _ in range(_MOST_OWNERS):
            mentions += (layer := self._follow(layer, "of"))
        self._follow(self._follow(mentions, "entity"), "canonical")
        self._follow(nodes, "action")
        citations = self.citations(node["context"][0] for node in nodes)
        return [
            self._fact(iri, node, citations[node["context"][0]])
            for iri, node in zip(iris, nodes, strict=True)
        ]

    def _fact(self, iri: str, node: Properties, source: Citation) -> Fact:
        def participants(role: str) -> list[Participant]:
            return sorted(
                (self._participant(iri, source) for iri in node[role]), key=lambda p: p.start
            )

        return Fact(
            iri=iri,
            subjects=participants("subject"),
            action=self._nodes[node["action"][0]]["label"][0],
            words=node["anchorOf"][0],
            objects=participants("object"),
            times=participants("time"),
            places=participants("place"),
            arguments=participants("argument"),
            factuality=local_name(node["factuality"][0]),
            negated=bool(node["negated"]),
            modality=_one(node["modality"]),
            speaker=_one(participants("speaker")),
            confidence=node["confidence"][0],
            source=source,
        )

    def _participant(self, iri: str, source: Citation, depth: int = 0) -> Participant:
        node = self._nodes[iri]
        canonical = self._nodes[node["entity"][0]]["canonical"][0] if node["entity"] else None
        entity = self._nodes[canonical] if canonical else None
        label = entity["label"][0] if entity else node["anchorOf"][0]
        has_owner = node["of"] and depth < _MOST_OWNERS
        participant = Participant(
            label=label,
            phrase=label,
            start=node["beginIndex"][0],
            entity=canonical,
            type=entity_type(entity) if entity else None,
            of=self._participant(node["of"][0], source, depth + 1) if has_owner else None,
            **{name: node[name][0] for name in _LITERALS if name in node},
        )
        if node["context"][0] == source.iri and not participant.is_name:
            participant.phrase = _phrase(participant, node, source)
        return participant


def _phrase(participant: Participant, node: Properties, source: Citation) -> str:
    start = participant.start - source.start
    written = source.text[start : node["endIndex"][0] - source.start]
    before = source.text[:start].lower()
    if written.lower() in _PRONOUNS:
        return participant.label
    modifiers = [
        word for word in node["attribute"] if word.lower() in before and word not in written
    ]
    if participant.quantifier not in (None, "no"):
        modifiers.append(participant.quantifier)
    modifiers.sort(key=lambda word: before.rfind(word.lower()))
    written = (
        written.lower()
        if source.text.isupper() or (written.istitle() and participant.type == "iMisc")
        else written
    )
    phrase, owner = " ".join([*modifiers, *written.split()]), participant.of
    if not owner:
        return phrase
    if owner.start > participant.start:
        return f"{phrase} {owner.preposition or 'of'} {owner}"
    between = before[owner.start - source.start :]
    possesses = owner.entity and (
        between.split(" ")[0] in _PRONOUNS or "'" in between or "’" in between
    )
    return f"{owner}{_possessive(owner.phrase) if possesses else ''} {phrase}"


def _possessive(name: str) -> str:
    return "'" if name.endswith("s") else "'s"


NAME_TYPES = frozenset(
    {"Person", "Organization", "Location", "Group", "Event", "Product", "Work", "Law"}
)
_PRONOUNS = words("personal-pronouns")
_LITERALS = ("preposition", "quantifier", "role", "value", "unit", "per", "earliest", "latest")


def entity_type(entity: Properties) -> str:
    return next(name for name in map(local_name, entity["type"]) if name != "Entity")


def _one(values: list[Any]) -> Any:
    return values[0] if values else None
