"""The stages of a relation, and which of them an office or another state is at."""

from collections.abc import Iterator
from typing import NamedTuple

from extract.annotations import Factuality
from extract.relations.definitions import RelationType, Wording, expanded
from extract.relations.scenes import Scene

# The two stages that mean the same in every type.
COMPLETED, CALLED_OFF = "completed", "called off"


class Progress(NamedTuple):
    stage: str | None
    factuality: Factuality
    is_background: bool = False


def state_of(scene: Scene, kind: RelationType, wording: Wording) -> Progress:
    """For what simply holds or has held, such as an office."""
    clause = scene.site.clause
    factuality = clause.factuality if clause else "Asserted"
    if factuality == "Cancelled":
        return Progress(CALLED_OFF, factuality)
    for word in _describing_words(scene):
        if stage := stage_told_by(word, kind):
            return Progress(stage, factuality)
    return Progress(wording.stage if factuality == "Asserted" else None, factuality)


def _describing_words(scene: Scene) -> Iterator[str]:
    """The word's adjectives, its verb, and the verbs that govern that, short of a report."""
    site = scene.site
    yield from site.qualifiers()
    clause = site.clause
    while clause and clause.factuality in ("Asserted", "Planned"):
        yield clause.action
        if clause.modality:
            yield clause.modality
        clause = None if clause.verb.has_tense() else clause.governor
    if site.clause and not site.statement and site.clause.verb.lemma == "be":
        yield site.clause.verb.lower


def stage_told_by(word: str, kind: RelationType) -> str | None:
    return next((stage for stage, told in kind.stages.items() if word in expanded(told)), None)
