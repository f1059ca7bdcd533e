"""Choose among a name's candidates, or choose none: one fitted model for every source."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import pairwise
from math import exp

from extract.annotations import Entity
from extract.keys import name_words
from extract.lexicon import words
from extract.weights import bucket
from kg.linking.reference import Candidate, Thing, data_set, lookup_key
from kg.records import Link, Record

_WINDOW = 150
_MOST_OTHERS = 60
_LEGAL_FORMS = words("legal-forms")
_PARTICLES = words("name-particles")

Option = tuple[Candidate | None, list[str]]


@dataclass
class NameToLink:
    """One of a document's entities, with what the text says around it."""

    number: int
    entity: Entity
    builtin: Link | None
    region: str | None = None
    spans: list[tuple[int, int]] = field(default_factory=list)
    candidates: list[tuple[Candidate, str]] = field(default_factory=list)

    def wordings(self) -> dict[str, str]:
        """What to look up, and how each wording relates to the fullest name."""
        label = self.entity.label
        parts = label.replace(",", "").split()
        found = {label: "whole"}
        if len(parts) > 1 and parts[-1].lower().rstrip(".") in _LEGAL_FORMS:
            found[" ".join(parts[:-1])] = "whole"
        # "Jesus College, Cambridge" and "Madison, Wisconsin" are titles in their own right.
        if self.region:
            found[f"{label}, {self.region}"] = "address"
        if len(parts) > 2 and self.entity.type == "Person":
            found.setdefault(f"{parts[0]} {parts[-1]}", "shortened")
        return found


@cache
def weights() -> dict[str, float]:
    fitted: dict[str, float] = json.loads(files(__package__).joinpath("weights.json").read_bytes())[
        "weights"
    ]
    return fitted


def names_in(record: Record, builtins: list[Link | None], with_terms: bool) -> list[NameToLink]:
    annotations = record.annotations
    names = {
        n: NameToLink(n, entity, builtins[n])
        for n, entity in enumerate(annotations.entities)
        if entity.scope == "name" or (with_terms and entity.scope == "term")
    }
    for mention, following in pairwise(annotations.mentions):
        if (
            mention.entity in names
            and following.entity is not None
            and following.start == mention.end + 2
        ):
            region = annotations.entities[following.entity]
            if (
                region.type == "Location"
                and record.document.text[mention.end : following.start] == ", "
            ):
                names[mention.entity].region = region.label
    for mention in annotations.mentions:
        if mention.entity in names and mention.antecedent is None:
            if annotations.sentences[mention.sentence].kind != "Title":
                names[mention.entity].spans.append((mention.start, mention.end))
    return list(names.values())


def choices(
    text: str, names: list[NameToLink], found: dict[str, list[Candidate]]
) -> Iterator[tuple[NameToLink, list[Option]]]:
    """For each name and each data set that has candidates for it, the options and their features."""
    for name in names:
        wordings = sorted(name.wordings().items(), key=lambda pair: pair[1] in ("whole", "address"))
        offered = {c.thing.iri: (c, how) for wording, how in wordings for c in found[wording]}
        is_term = name.entity.scope == "term"
        if any(c.match in ("label", "redirect") and how == "whole" for c, how in offered.values()):
            offered = {iri: pair for iri, pair in offered.items() if pair[1] != "shortened"}
        name.candidates = [
            (c, how) for c, how in offered.values() if c.thing.curated or not is_term
        ]
    named = [name for name in names if name.candidates]
    likeliest = [max((c for c, _ in name.candidates), key=prominence).thing for name in named]
    keys = {name.entity.key for name in names}
    for n, name in enumerate(named):
        start = max(n - _MOST_OTHERS // 2, 0)
        others = likeliest[start:n] + likeliest[n + 1 : start + _MOST_OTHERS]
        by_data_set = defaultdict(list)
        for candidate, how in name.candidates:
            by_data_set[data_set(candidate.thing.iri)].append((candidate, how))
        scene = _Scene(text, name, others, keys)
        for group in by_data_set.values():
            rivals = [candidate for candidate, _ in group]
            options: list[Option] = [(c, scene.features(c, how, rivals)) for c, how in group]
            yield name, [(None, scene.features_of_none()), *options]


def prominence(candidate: Candidate) -> tuple[float, str]:
    is_own_name = candidate.match in ("label", "redirect")
    return 3 * is_own_name + candidate.count + candidate.thing.popularity / 50, candidate.thing.iri


def best_of(options: list[Option]) -> tuple[Candidate | None, float]:
    """The likeliest candidate and its probability. The user's own vocabulary is taken at its word."""
    curated = [c for c, _ in options if c and c.thing.curated and c.match != "qualified"]
    if len(curated) == 1:
        return curated[0], 1.0
    weight = weights().get
    odds = [exp(sum([weight(feature, 0.0) for feature in features])) for _, features in options]
    best = max(range(1, len(options)), key=odds.__getitem__)
    return options[best][0], odds[best] / sum(odds)


class _Scene:
    def __init__(self, text: str, name: NameToLink, others: list[Thing], keys: set[str]) -> None:
        self._name, self._others, self._keys = name, others, keys
        spans = name.spans[:3]
        around = " ".join(
            text[max(a - _WINDOW, 0) : a] + " " + text[b : b + _WINDOW] for a, b in spans
        )
        self._near = set(around.lower().replace(",", " ").replace(".", " ").split())
        self._near -= set(name.entity.key.split())
        self._edges = [
            (text[max(a - 25, 0) : a].split(" "), text[b : b + 25].split(" ")) for a, b in spans
        ]

    def features_of_none(self) -> list[str]:
        entity = self._name.entity
        size = min(entity.key.count(" "), 2)
        features = ["none", f"none {entity.type}", f"none words={size}"]
        if entity.label.isupper():
            features.append("none acronym")
        # A piece of a longer name, such as the city in "University of Tartu", names another thing.
        for sign in sorted(
            {sign for before, after in self._edges for sign in _signs_of_more(before, after)}
        ):
            features.append(f"none {sign}")
        return features

    def features(self, candidate: Candidate, how: str, rivals: list[Candidate]) -> list[str]:
        thing, entity = candidate.thing, self._name.entity
        uses = sum(rival.count for rival in rivals)
        size = min(entity.key.count(" "), 1)
        # A feature that is repeated counts by degree.
        features = [f"match={candidate.match} {size}", f"wording={how}"]
        features += ["used"] * min(bucket(candidate.count), 4)
        features += ["popular"] * min(bucket(thing.popularity // 4), 5)
        features += ["rival"] * min(len(rivals) - 1, 2)
        if uses:
            features += ["used less"] * (3 - 3 * candidate.count // uses)
        if any(rival.match == "label" for rival in rivals) and candidate.match != "label":
            features.append("another has the name")
        if not thing.type:
            features.append("no type")
        if thing.type and entity.type != "iMisc":
            features.append(f"type fits={thing.type == entity.type}")
            if thing.type != entity.type and "Person" in (thing.type, entity.type):
                features.append("person or not")
        if builtin := self._name.builtin:
            features.append(
                f"built-in agrees={builtin.iris[0] in (thing.iri, *thing.same_as)}"
                if data_set(builtin.iris[0]) == data_set(thing.iri)
                else "built-in"
            )
        related = sum(
            1 for other in self._others if other.iri in thing.links or thing.iri in other.links
        )
        features += ["related"] * min(related, 3)
        if thing.words:
            features += ["described"] + ["context"] * min(len(self._near & thing.words), 3)
        if thing.qualifier and lookup_key(thing.label) != lookup_key(entity.label):
            is_named = " ".join(name_words(thing.label.partition(", ")[2])) in self._keys
            features.append(
                f"qualifier near={is_named or not self._near.isdisjoint(thing.qualifier)}"
            )
        if thing.label.isupper() != entity.label.isupper() and candidate.match == "label":
            features.append("other case")
        return features


def _signs_of_more(before: list[str], after: list[str]) -> Iterator[str]:
    before, after = ["", "", *before[:-1]], [*after, "", ""]
    if before[-1].istitle() and before[-1].isalpha() and before[-1] not in ("The", "In", "A"):
        yield "capital before"
    elif before[-1] in _PARTICLES - {"the", "and"} and before[-2].istitle():
        yield "of before"
    if not after[0] and after[1].istitle():
        yield "capital after"
    elif (
        not after[0]
        and after[1] in _PARTICLES - {"the", "and"}
        and (after[2].istitle() or after[2] == "the")
    ):
        yield "of after"
    elif after[0] == "," and after[1].istitle():
        yield "comma after"
    elif after[0].startswith("-"):
        yield "hyphen after"
