"""How far an event has come: offered, agreed or completed; filed or settled.

A stage counts only if the sentence says that it was reached. "May raise its bid" tells of a bid.
"""

from collections.abc import Iterator

from extract.annotations import Factuality
from extract.clauses.clause import Clause, enclosing
from extract.factuality.event_governors import governor_of
from extract.factuality.governors import DENYING
from extract.factuality.noun_governors import is_definite
from extract.lexicon import words
from extract.relations.definitions import CALLED_OFF, COMPLETED, RAISED, RelationType, Wording
from extract.relations.links import (
    ATTAINING,
    PAPERS,
    has_reached,
    is_dated_back,
    is_in_passing,
    is_reached,
    links_above,
)
from extract.relations.noun_steps import after_word
from extract.relations.scenes import Scene, acting_relative
from extract.relations.stages import Progress, stage_told_by
from extract.relations.terms import agreement_behind, is_supposed
from extract.tree import Token

_BIDS = words("bids")
_RESOLVING = frozenset({"agree", "decide", "vote", "pay"})
_INCLINED = frozenset({"be", "consider", "hold", "seek", "want"})
_OPENING = frozenset({"open", "begin", "start", "initiate"})
_AGREED = "agreed"
_ANNOUNCED = words("only-announced")
_NOT_YET = words("not-yet")
_UNSURE = words("unsure") - {"reported"}
# Stages, each with the word that tells of it.
_Reached = Iterator[tuple[str, Token]]


def progress_of(scene: Scene, kind: RelationType, wording: Wording) -> Progress:
    """Of the stages that were reached, the one that the definition lists last."""
    clause = scene.event or scene.site.clause
    assert clause
    word, clauses = scene.site.word, scene.clauses
    if word.has_word(("until",)) and clause.factuality == "Denied" and not clause.is_infinitive:
        return Progress(None, "Planned")
    if word.child("neg"):  # "Agreed not to buy"
        is_dropped = clause.governor is not None and clause.governor.action == "decide"
        return (
            Progress(CALLED_OFF, "Cancelled") if is_dropped else Progress(None, clause.factuality)
        )
    if _is_in_denied_report(word, clauses):
        return Progress(None, "Denied")
    own = wording.stage or stage_told_by(clause.action, kind)
    if _has_run_out(word):
        return Progress(own, "Asserted", True)
    reached = dict(_beside(scene, clause, kind, own))
    reached.update(_above(word, scene, clause, kind, own))
    if _tells_terms(clause):
        terms = _above(word.head, scene, clause, kind, own)
        reached.update((stage, token) for stage, token in terms if stage in kind.course[:-1])
    if _AGREED in kind.course and (paper := agreement_behind(scene, clause, kind)):
        reached.setdefault(_AGREED, paper)
    reached = {stage: t for stage, t in reached.items() if not is_supposed(scene.site.tree, t)}
    if word.has_word(_UNSURE):  # "Spent $4m on its attempted takeover"
        reached = {stage: t for stage, t in reached.items() if stage not in kind.course[-2:]}
    if not reached:
        if _has_failed(word, clauses):
            return Progress(CALLED_OFF, "Cancelled")
        return _without_stage(scene, clause, kind, own)
    stage = max(reached, key=list(kind.stages).index)
    telling = reached[stage]
    if stage == COMPLETED and _AGREED in kind.course and _awaits_approval(scene):
        stage = _AGREED
    above = clauses.get(telling) or clauses.get(governor_of(telling))
    told_by = above if telling is not word else None
    return Progress(
        stage, _factuality_at(stage, own, kind), is_in_passing(telling, clauses), told_by
    )


def _awaits_approval(scene: Scene) -> bool:
    """ "Bought Halden, subject to approval" is not done yet."""
    conditions = (token.lemma for token in scene.site.tree.tokens[scene.site.word.i :])
    return scene.is_followed_by("subject") and "approval" in conditions


def _tells_terms(clause: Clause) -> bool:
    """ "Agreed to a merger under which Norvik will buy Halden", "..., raising its stake" """
    if (clause.verb.dep, clause.verb.tag, clause.factuality) == ("advcl", "VBG", "Planned"):
        return True
    marks = (child for child in clause.verb.children if child.lower in ("under", "in"))
    is_relative = clause.verb.dep == "relcl" and clause.factuality == "Planned"
    return is_relative and any(mark.has_word(("which",)) for mark in marks)


def _is_in_denied_report(word: Token, clauses: dict[Token, Clause]) -> bool:
    """ "Denied a report saying that it was discussing a takeover" """
    for above in () if is_definite(word) else word.ancestors():
        if above.tag == "VBG" and above.lemma in ("say", "claim", "suggest"):
            denial = enclosing(above, clauses)
            return bool(denial and denial.action in DENYING and denial.tree.before(above) != ",")
    return False


def _has_run_out(word: Token) -> bool:
    """An offer that expires or ends has run its time, and may well have been taken up."""
    return (
        word.lemma in _BIDS
        and word.dep == "nsubj"
        and word.head.lemma in ("expire", "end", "close")
    )


def _beside(scene: Scene, clause: Clause, kind: RelationType, own: str | None) -> _Reached:
    """From the word itself, and from what hangs on it."""
    word = scene.site.word
    if (own and (has_reached(clause, own) or (own == COMPLETED and is_dated_back(clause)))) or (
        own and word.lemma in _BIDS and _is_on_the_table(word, clause)
    ):
        yield own, word
    for stage in _told_by_modifiers(word, kind):
        is_so = clause.factuality == "Asserted" and own == COMPLETED  # Not "its recent offer"
        if is_so or (stage != COMPLETED and clause.factuality not in ("Possible", "Denied")):
            yield stage, word
    if scene.event:
        relative = acting_relative(word, scene.clauses) or _stray_relative(scene, kind)
        # An offer "that ended in May" has only run its time.
        if relative and relative.action not in ("end", "close"):
            if (told := stage_told_by(relative.action, kind)) and has_reached(relative, told):
                yield told, word
    elif clause.factuality == "Planned" or (clause.factuality == "Possible" and _would(word)):
        for noun in (o.head for o in clause.obliques if o.word in ("under", "in")):
            paper = next(iter(after_word(noun, "of")), noun) if noun.lemma == "term" else noun
            told = None if paper.has_word(_NOT_YET) else stage_told_by(paper.lemma, kind)
            if told and told in kind.course[:-1]:
                yield told, paper  # "Under the agreement, Norvik will buy"


def _would(verb: Token) -> bool:
    return verb.has_word(("would",)) and not verb.has_word(("if",))


def _is_on_the_table(bid: Token, clause: Clause) -> bool:
    """ "Its pending offer" has been made, and so has a "proposed" one that has its price."""
    if clause.factuality not in ("Planned", "Possible") or not is_definite(bid):
        return False
    sums = (token.phrase for token in (*bid.children, *after_word(bid, "of")))
    is_priced = any(phrase and phrase.type == "Money" for phrase in sums)
    return bid.has_word(("pending",)) or (is_priced and bid.has_word(("proposed",)))


def _told_by_modifiers(word: Token, kind: RelationType) -> Iterator[str]:
    firsts = (child for child in word.children if child.dep in ("amod", "advmod"))
    modifiers = (modifier.lower for first in firsts for modifier in first.conjuncts())
    return filter(None, (stage_told_by(modifier, kind) for modifier in modifiers))


def _stray_relative(scene: Scene, kind: RelationType) -> Clause | None:
    """In "its bid for Halden, which was withdrawn", the parser hangs the clause on Halden."""
    for token in scene.site.word.subtree():
        relative = acting_relative(token, scene.clauses) if token.dep == "pobj" else None
        if relative and (relative.passive or not relative.objects) and relative.verb.dep == "relcl":
            if stage_told_by(relative.action, kind) in (CALLED_OFF, COMPLETED):
                return relative
    return None


def _above(
    word: Token, scene: Scene, clause: Clause, kind: RelationType, own: str | None
) -> _Reached:
    """From the words that govern it, up to the first verb that tells of nothing reached."""
    clauses = scene.clauses
    for entry, token in links_above(word, clauses):
        if CALLED_OFF in _told_by_modifiers(token, kind):  # "Its failed attempt to buy"
            yield CALLED_OFF, token
        above = clauses.get(token)
        if above and above.is_infinitive and entry in _OPENING:
            return  # What somebody failed to open was never there to be called off.
        if token.dep == "acl" and token.tag == "VBG" and entry not in ATTAINING:
            return  # "An injunction blocking the merger" may itself be lifted.
        # A firm's board that approves only agrees. The Trade Board is no such board.
        actor = above.agent if above and above.agent and above.agent.tag != "NNP" else None
        stage = (actor and stage_told_by(f"{actor.lemma} {entry}", kind)) or stage_told_by(
            entry, kind
        )
        if stage == RAISED and above and above.subject is word and token.has_word(("over", "on")):
            return  # A bid that "improves on" another has not been raised.
        if above and above.factuality == "Denied" and above.negated:
            if refused := stage_told_by(f"not {entry}", kind):  # "Will not proceed with"
                yield refused, token
        if stage == COMPLETED != own and not above and entry not in PAPERS:
            return  # "Since the bid"
        if stage and (is_reached(token, stage, clause, clauses) or _is_as_good(above, stage, kind)):
            yield stage, token
        elif above and (stage or entry not in ATTAINING):
            return


def _is_as_good(clause: Clause | None, stage: str, kind: RelationType) -> bool:
    """ "Voted to approve" is approved, and a definition may list "will raise" beside "raise"."""
    if not clause or clause.factuality != "Planned" or stage == COMPLETED:
        return False
    if clause.verb.has_word(("will", "would")):
        return stage == CALLED_OFF or stage_told_by(f"will {clause.action}", kind) == stage
    governor = clause.governor
    while governor and governor.action in _RESOLVING:  # "Agreed to pay $4m to settle"
        if governor.factuality != "Planned":
            return governor.factuality == "Asserted"
        governor = governor.governor
    return False


def _without_stage(scene: Scene, clause: Clause, kind: RelationType, own: str | None) -> Progress:
    factuality = clause.factuality
    if factuality == "Cancelled":
        is_so = not is_supposed(scene.site.tree, scene.site.word.head)
        return Progress(CALLED_OFF, factuality) if is_so else Progress(None, "Possible", True)
    above = clause.governor or (
        enclosing(clause.verb, scene.clauses) if clause.is_infinitive else None
    )
    if above and above.factuality == "Denied":
        denied = stage_told_by(above.action, kind)
        # A deal that is not completed, or a bid that is not raised, is not denied.
        is_other_stage = own != COMPLETED and denied not in (None, own)
        if denied == COMPLETED or (scene.event and is_other_stage):
            factuality = "Planned"
        elif denied or above.action in _INCLINED:  # "Is not interested in buying"
            factuality = "Denied"
    elif _is_still_to_come(scene, factuality, own):
        factuality = "Planned"
    return Progress(None, factuality, clause.rule == "event")


def _is_still_to_come(scene: Scene, factuality: Factuality, own: str | None) -> bool:
    """ "The announced sale", "is buying" and "will exercise its option to buy" """
    if taking := scene.clauses.get(scene.site.word.head.head):
        if (taking.action, taking.factuality) == ("exercise", "Planned"):
            return True
    if scene.event:
        return factuality == "Possible" and scene.site.word.has_word(_ANNOUNCED)
    return factuality == "Asserted" and own == COMPLETED


def _has_failed(word: Token, clauses: dict[Token, Clause]) -> bool:
    """ "Was unable to reach an agreement to buy Halden" """
    for above in word.ancestors():
        if above.lemma in ("reach", "complete", "conclude") and above.dep == "xcomp":
            effort = above.head
            is_unable = effort.lemma in ("unable", "able", "fail")
            is_so = above in clauses and clauses[above].factuality == "Denied"
            return is_unable and is_so and not effort.head.has_word(("yet",))
    return False


def _factuality_at(stage: str, own: str | None, kind: RelationType) -> Factuality:
    """A bid or a fine has been made. A purchase that is offered or agreed is still a plan."""
    if stage == CALLED_OFF:
        return "Cancelled"
    return "Planned" if stage != own and stage in kind.course[:-1] else "Asserted"
