"""What the linker and the query expander ask of any source of reference knowledge."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, Protocol
from urllib.parse import unquote, urlsplit

from extract.keys import name_words
from kg.errors import KgError
from kg.linking.classes import type_for
from kg.stemming import content_stems, stems

_CAPITAL = re.compile(r"(?=[A-Z])")
_STUDIES = re.compile(
    r"(?i)(?:[\w'-]+ ){0,2}(?:(?:degree|discipline)(?:$|,| (?:awarded|in|for|that) )|study of )"
)
_MOST_CLASSES = 5

# How a name leads to a thing, from the strongest sign to the weakest.
Match = Literal["label", "redirect", "alias", "qualified", "anchor"]


class ReferenceUnavailableError(KgError):
    """A service did not answer, or not in full. The document is stored unlinked."""


@dataclass
class Thing:
    """`popularity` counts incoming links. A `curated` thing is from the user's own vocabulary."""

    iri: str
    label: str
    classes: list[str] = field(default_factory=list)
    description: str | None = None
    abstract: str | None = None
    same_as: list[str] = field(default_factory=list)
    popularity: int = 0
    links: frozenset[str] = frozenset()
    curated: bool = False

    @cached_property
    def type(self) -> str | None:
        return type_for(self.classes, self.description or self.abstract or "")

    @cached_property
    def title(self) -> str:
        """The label without its qualifier."""
        return self.label.partition(" (")[0].partition(", ")[0]

    @cached_property
    def qualifier(self) -> frozenset[str]:
        """The words that tell it from namesakes: "band" in "Nirvana (band)"."""
        rest = self.label.partition(" (")[2] or self.label.partition(", ")[2]
        return frozenset(name_words(rest))

    @cached_property
    def types(self) -> frozenset[str]:
        """All that it may be. A reference often gives a thing a stray class."""
        kinds = [self.type, type_for([], self.text), *(type_for([c], "") for c in self.classes)]
        return frozenset(filter(None, kinds))

    @cached_property
    def is_a_kind(self) -> bool:
        """A reference writes "Law society" for the kind, and "Law Society" for one of them."""
        first, *rest = self.title.split() or [""]
        if rest:
            return all(word.islower() for word in rest)
        return first.istitle() and f" {first.lower()} " in self.text

    @cached_property
    def is_defined_as_a_kind(self) -> bool:
        """ "A navy is…", or a degree or a field of study, whatever classes it was given."""
        one_of_them = rf"(?:^|\. )An? {re.escape(self.title.lower())}(?:,| is | \()"
        return bool(_STUDIES.match(self.description or "") or re.search(one_of_them, self.text))

    @cached_property
    def text(self) -> str:
        return ". ".join(filter(None, (self.description, self.abstract)))

    @cached_property
    def stems(self) -> frozenset[str]:
        """What it is described by, apart from its own name."""
        classes = _CAPITAL.sub(" ", " ".join(map(label_from, self.classes[:_MOST_CLASSES])))
        return frozenset(content_stems(f"{self.label} {self.text} {classes}")) - set(
            stems(self.title)
        )

    def summary(self) -> str | None:
        """The description, or else the abstract's first sentence."""
        if self.description or not self.abstract:
            return self.description
        end = self.abstract.find(". ", 60)
        return self.abstract[: end + 1] if end > 0 else self.abstract


@dataclass
class Candidate:
    """`count` is how often the name is used for this thing, where the source knows."""

    thing: Thing
    match: Match
    count: int = 0


class Reference(Protocol):
    name: str

    def candidates(self, names: Iterable[str]) -> dict[str, list[Candidate]]:
        """For each name the things that it may stand for, each with its description."""

    def neighbours(self, iri: str) -> list[Thing]:
        """The things that are directly related to one, closest first."""


def lookup_key(name: str) -> str:
    return " ".join(name_words(name)).removeprefix("the ")


def data_set(iri: str) -> str:
    return urlsplit(iri).netloc or iri.rpartition(":")[0]


def label_from(iri: str) -> str:
    """The title in a DBpedia IRI, for a thing whose label was not loaded."""
    return unquote(iri.partition("/resource/")[2] or iri.rpartition("/")[2]).replace("_", " ")


def is_linkable(iri: str) -> bool:
    """A category, a list or a disambiguation page is no thing to be the same as."""
    title = iri.partition("/resource/")[2]
    return not title.startswith(("Category:", "List_of", "File:")) and not title.endswith(
        "(disambiguation)"
    )
