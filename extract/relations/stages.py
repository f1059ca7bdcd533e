"""The stages of a relation, and which of them an office or another state is at."""

from collections.abc import Iterator
from typing import NamedTuple

from extract.annotations import Factuality
from extract.clauses.clause import Clause
from extract.relations.definitions import CALLED_OFF, RelationType, Wording, expanded
from extract.relations.scenes import Scene

# Among a stage's words, this stands for any verb in the simple past.
_PAST = "<past>"
_NO_LONGER = frozenset({"longer", "anymore", "now"})
_MEANT = ("Asserted", "Planned")


class Progress(NamedTuple):
    stage: str | None
    factuality: Factuality
    is_background: bool = False
    # The clause that tells of the stage, where that is not the relation's own: "agreed" to buy.
    told_by: Clause | None = None


def state_of(scene: Scene, kind: RelationType, wording: Wording) -> Progress:
    """A word such as "former" counts first, then the wording's own stage, then the verbs."""
    site, clause = scene.site, scene.site.clause
    factuality = clause.factuality if clause else "Asserted"
    if factuality == "Cancelled":
        return Progress(CALLED_OFF, factuality)
    if factuality == "Denied" and clause and clause.verb.has_word(_NO_LONGER):
        if past := stage_told_by(_PAST, kind):
            return Progress(past, "Asserted")
    stages = [stage_told_by(word, kind) for word in site.qualifiers()]
    if factuality in _MEANT:
        stages.append(wording.stage)
        stages += [stage_told_by(word, kind) for word in _verbs(clause)] if clause else []
    return Progress(next(filter(None, stages), None), factuality)


def _verbs(clause: Clause) -> Iterator[str]:
    """Its verb, and those that govern it, short of a report."""
    above: Clause | None = clause
    while above and above.factuality in _MEANT:
        yield above.action
        if above.modality:
            yield above.modality
        is_own = above.verb.has_tense() or above.verb.dep == "advcl"
        above = None if is_own else above.governor
    tensed = clause.auxiliaries[0] if clause.auxiliaries else clause.verb
    # "Said it owned" and "became a part of it" mean that it is still so.
    if tensed.tag == "VBD" and not clause.speaker and clause.action != "become":
        yield _PAST


def stage_told_by(word: str, kind: RelationType) -> str | None:
    return next((stage for stage, told in kind.stages.items() if word in expanded(told)), None)
