"""Choose among a name's candidates, or choose none: one fitted model for every source."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from math import exp

from kg.linking.backends.local_index import LocalIndex
from kg.linking.conflicts import is_ruled_out
from kg.linking.features import Features, Scene
from kg.linking.reference import Candidate, Reference, data_set
from kg.linking.surnames import bearers
from kg.linking.usage import Usage
from kg.linking.wordings import NameToLink, Wording, names_in
from kg.records import Link

_MOST_OTHERS = 60

Option = tuple[Candidate | None, Features]


@cache
def weights() -> dict[str, float]:
    fitted: dict[str, float] = json.loads(files(__package__).joinpath("weights.json").read_bytes())[
        "weights"
    ]
    return fitted


def names_with_candidates(
    documents: list[tuple[Usage, list[Link | None]]], source: Reference
) -> list[list[NameToLink]]:
    """The source is asked once, for all the documents. Each comes with its built-in links."""
    with_terms = isinstance(source, LocalIndex) and source.has_vocabulary
    groups = [names_in(usage, builtins, with_terms) for usage, builtins in documents]
    found = source.candidates({w for group in groups for name in group for w in name.wordings})
    for (usage, _), group in zip(documents, groups, strict=True):
        for name in group:
            for candidate, wording in _offered(name, found, source):
                if is_ruled_out(usage, name, candidate.thing):
                    name.ruled_out.append(candidate)
                else:
                    name.candidates.append((candidate, wording))
    return [[name for name in group if name.candidates] for group in groups]


def _offered(
    name: NameToLink, found: dict[str, list[Candidate]], source: Reference
) -> list[tuple[Candidate, Wording]]:
    entity = name.entity
    pairs = [(c, wording) for text, wording in name.wordings.items() for c in found[text]]
    if entity.scope == "term":
        return [(c, wording) for c, wording in pairs if c.thing.curated]
    exact = {wording for c, wording in pairs if c.match in ("label", "redirect")}
    if "address" in exact:
        pairs = [(c, wording) for c, wording in pairs if wording == "address"]
    elif "whole" in exact:
        pairs = [(c, wording) for c, wording in pairs if wording in ("address", "whole")]
    if entity.type == "Person" and not entity.key.count(" ") and isinstance(source, LocalIndex):
        pairs = [(c, "surname") for c in bearers(source, entity.label)] + pairs
    closest: dict[str, tuple[Candidate, Wording]] = {}
    for candidate, wording in pairs:
        closest.setdefault(candidate.thing.iri, (candidate, wording))
    return list(closest.values())


def choices(usage: Usage, names: list[NameToLink]) -> Iterator[tuple[NameToLink, list[Option]]]:
    """For each name and each data set that has candidates for it, the options and their features."""
    likeliest = [max((c for c, _ in name.candidates), key=prominence).thing for name in names]
    for n, name in enumerate(names):
        start = max(n - _MOST_OTHERS // 2, 0)
        others = likeliest[start:n] + likeliest[n + 1 : start + _MOST_OTHERS]
        by_data_set = defaultdict(list)
        for candidate, wording in name.candidates:
            by_data_set[data_set(candidate.thing.iri)].append((candidate, wording))
        scene = Scene(usage, name, others)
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
    odds = [
        exp(sum([weight(f, 0.0) * value for f, value in features.items()]))
        for _, features in options
    ]
    best = max(range(1, len(options)), key=odds.__getitem__)
    return options[best][0], odds[best] / sum(odds)
