"""How far a relation has come: offered, agreed or completed; appointed or departed.

A stage counts only if the sentence says that it was reached. "May raise its bid" tells of a bid.
"""

from collections.abc import Iterator
from typing import NamedTuple

from extract.annotations import Factuality
from extract.clauses.clause import Clause, enclosing
from extract.factuality.event_governors import governor_of
from extract.factuality.noun_governors import is_definite
from extract.lexicon import words
from extract.relations.definitions import RelationType, Wording, expanded
from extract.relations.scenes import Scene, acting_relative
from extract.tree import Token

# The two stages that mean the same in every type.
COMPLETED, CALLED_OFF = "completed", "called off"
_PAPERS = words("papers")
_ATTAINING = words("attaining")
_UNREACHED = words("unsure", "not-yet") | {"no"}
_MOST_LINKS = 8


class Progress(NamedTuple):
    stage: str | None
    factuality: Factuality
    is_background: bool = False


class _Link(NamedTuple):
    """A word that may tell of a stage, in the form under which a definition lists it."""

    entry: str
    token: Token


def state_of(scene: Scene, kind: RelationType, wording: Wording) -> Progress:
    """For what simply holds or has held, such as an office."""
    clause = scene.site.clause
    factuality = clause.factuality if clause else "Asserted"
    if factuality == "Cancelled":
        return Progress(CALLED_OFF, factuality)
    for word in _describing_words(scene):
        if stage := _stage_told_by(word, kind):
            return Progress(stage, factuality)
    return Progress(wording.stage if factuality == "Asserted" else None, factuality)


def _describing_words(scene: Scene) -> Iterator[str]:
    """The word's adjectives, its verb, and the verbs that govern that."""
    site = scene.site
    yield from site.qualifiers()
    clause = site.clause
    while clause:
        yield clause.action
        if clause.modality:
            yield clause.modality
        clause = clause.governor
    if site.clause and not site.statement and site.clause.verb.lemma == "be":
        yield site.clause.verb.lower


def _stage_told_by(word: str, kind: RelationType) -> str | None:
    return next((stage for stage, told in kind.stages.items() if word in expanded(told)), None)


def progress_of(scene: Scene, kind: RelationType, wording: Wording) -> Progress:
    """For what takes a course, such as a deal. The furthest stage that is reached counts."""
    clause = scene.event or scene.site.clause
    assert clause
    word, clauses = scene.site.word, scene.clauses
    if word.child("neg"):  # "Agreed not to buy"
        return Progress(None, clause.factuality)
    reached: dict[str, Token] = {}
    own = wording.stage or _stage_told_by(clause.action if word in clauses else word.lemma, kind)
    if own and (_has_reached(clause, own) or (own == COMPLETED and _is_dated_back(clause))):
        reached[own] = word
    factuality = clause.factuality
    for modifier in word.children:
        if modifier.dep == "amod" and (stage := _stage_told_by(modifier.lower, kind)):
            is_so = factuality == "Asserted" and own == COMPLETED  # Not "its recent offer"
            if is_so or (stage != COMPLETED and factuality not in ("Possible", "Denied")):
                reached[stage] = word
    if relative := scene.event and (acting_relative(word, clauses) or _stray_relative(scene, kind)):
        stage = _stage_told_by(relative.action, kind)
        if stage and _has_reached(relative, stage):
            reached[stage] = word
    for oblique in clause.obliques if word in clauses else ():  # "Under the agreement"
        stage = (
            _stage_told_by(oblique.head.lemma, kind) if oblique.word in ("under", "in") else None
        )
        if stage in kind.course[:-1] and stage and factuality == "Planned":
            reached.setdefault(stage, oblique.head)
    for entry, token in _links_above(word, clauses):
        if not (stage := _stage_told_by(entry, kind)):
            if token in clauses and entry not in _ATTAINING:
                break
        elif stage == COMPLETED != own and token not in clauses and entry not in _PAPERS:
            break  # "Since the bid"
        elif _is_reached(token, stage, clause, clauses) or _is_announced(token, kind, clauses):
            reached[stage] = token
        else:
            if stage == COMPLETED and factuality == "Denied":
                factuality = "Planned"  # What is not yet completed is not denied.
            if token in clauses:
                break
    if not reached:
        return _without_stage(clause, factuality, own)
    stage = max(reached, key=list(kind.stages).index)
    factuality = "Asserted" if stage == own != CALLED_OFF else _factuality_at(stage, kind)
    return Progress(stage, factuality, _is_in_passing(reached[stage], clauses))


def _stray_relative(scene: Scene, kind: RelationType) -> Clause | None:
    """In "its bid for Halden, which was withdrawn", the parser hangs the clause on Halden."""
    for token in scene.site.word.subtree():
        relative = acting_relative(token, scene.clauses) if token.dep == "pobj" else None
        if relative and (relative.passive or not relative.objects) and relative.verb.dep == "relcl":
            if _stage_told_by(relative.action, kind) in (CALLED_OFF, COMPLETED):
                return relative
    return None


def _without_stage(clause: Clause, factuality: Factuality, own: str | None) -> Progress:
    if factuality == "Cancelled":
        return Progress(CALLED_OFF, factuality)
    if factuality == "Asserted" and own == COMPLETED and clause.rule != "event":
        factuality = "Planned"  # "Is buying"
    return Progress(None, factuality, clause.rule == "event")


def _factuality_at(stage: str, kind: RelationType) -> Factuality:
    """What is only offered or agreed is still a plan, however it is worded."""
    if stage == CALLED_OFF:
        return "Cancelled"
    return "Planned" if COMPLETED in kind.stages and stage != COMPLETED else "Asserted"


def _links_above(word: Token, clauses: dict[Token, Clause]) -> Iterator[_Link]:
    """ "Ended", "talks" and "on", for the sale in "ended talks on the sale"."""
    for _ in range(_MOST_LINKS):
        word = word.first_conjunct() if not word.has_tense() else word
        head, dep = word.head, word.dep
        if head is word or (word in clauses and word.has_tense() and dep not in ("acl", "relcl")):
            return
        if dep in ("pobj", "pcomp"):
            yield _Link(head.lower, head)
            above = head.head.head if head.head.dep == "prep" else head.head
            clause = clauses.get(above)
            if clause and (paper := _paper_before(clause, word)):
                above = paper
            elif clause and not all(map(_is_sum, clause.objects)):
                return
            action = clauses[above].action if above in clauses else above.lemma
            yield _Link(f"{action} {head.lower}" if above in clauses else action, above)
            if above not in clauses and above.lemma not in _PAPERS:
                return
            word = above
        elif head in clauses:
            clause = clauses[head]
            if paper := _paper_before(clause, word):
                yield _Link(paper.lemma, paper)
                word = paper
                continue
            if dep == "nsubj" and head.child("dobj"):
                return
            is_purpose = dep == "advcl" or (dep == "xcomp" and head.child("dobj"))
            yield _Link(f"{clause.action} to" if is_purpose else clause.action, head)
            word = head
        elif head.lemma in _PAPERS and dep in ("acl", "relcl", "compound", "xcomp", "advcl"):
            yield _Link(head.lemma, head)
            word = head
        else:
            return


def _is_sum(token: Token) -> bool:
    return token.phrase is not None and token.phrase.type == "Money"


def _paper_before(clause: Clause, word: Token) -> Token | None:
    """The parser may hang the sale in "signed an agreement to sell" on "signed"."""
    if word in clause.objects or word is clause.subject:
        return None
    nouns = [*clause.objects, *(oblique.head for oblique in clause.obliques)]
    return next((n for n in nouns if n.lemma in _PAPERS and clause.verb.i < n.i < word.i), None)


def _has_reached(clause: Clause, stage: str) -> bool:
    if stage == CALLED_OFF and clause.factuality == "Planned":  # "Agreed to end"
        return not clause.governor or clause.governor.action in ("agree", "decide", "say")
    if clause.factuality != "Asserted":
        return False
    is_headline = clause.tree.kind == "Title" and clause.verb.tag in ("VBZ", "VBP")
    is_past = clause.state == "Completed" and clause.rule != "event" and not _is_under_way(clause)
    return stage != COMPLETED or is_past or is_headline


def _is_dated_back(clause: Clause) -> bool:
    """ "Its 1985 purchase of Halden", "its purchase of Halden last year" """
    word, published = clause.verb, clause.tree.published
    is_event = clause.rule == "event"
    if word.has_word(_UNREACHED) or clause.factuality not in ("Asserted", "Possible" * is_event):
        return False
    if (is_event and not is_definite(word)) or clause.is_infinitive:
        return False
    named = (inner for token in clause.objects for inner in token.children)
    for token in (*word.children, *named, *(oblique.head for oblique in clause.obliques)):
        if (date := token.phrase) and date.form == "date":
            if date.first.lower in ("last", "earlier") or date.last.lower == "ago":
                return date.last.lower not in ("week", "night")  # That is when it was announced.
            if date.period and (not published or date.period.latest < f"{published.year}"):
                return True
    return False


def _is_under_way(clause: Clause) -> bool:
    """ "Was buying", "was being sold" """
    is_continuous = clause.verb.tag == "VBG" and any(w.lemma == "be" for w in clause.auxiliaries)
    return is_continuous or any(word.lower == "being" for word in clause.auxiliaries[1:])


def _is_announced(token: Token, kind: RelationType, clauses: dict[Token, Clause]) -> bool:
    """A definition lists "will raise" where saying so is as good as doing it."""
    clause = clauses.get(token)
    if not clause or clause.factuality != "Planned" or not token.has_word(("will", "would")):
        return False
    return _stage_told_by(f"will {clause.action}", kind) is not None


def _is_reached(token: Token, stage: str, event: Clause, clauses: dict[Token, Clause]) -> bool:
    if token in clauses:
        return _has_reached(clauses[token], stage)
    if stage == COMPLETED:  # "After the sale", "a gain on the sale"
        around = enclosing(token, clauses)
        if token.lemma in _PAPERS and governor_of(token).lemma not in ("announce", "report"):
            return False  # "Completion of the sale is due in May"
        is_so = around is not None and around.factuality == "Asserted" and around.state != "Future"
        return event.factuality == "Asserted" and is_so
    if token.has_word(_UNREACHED):
        return False
    if token.child("poss") or token.has_word(("the", "this")):
        return governor_of(token).lemma not in ("subject", "pending", "await", "require", "need")
    while token.dep == "pobj" and token.head.lower == "of" and token.head.head.lemma in _PAPERS:
        token = token.head.head
    above = clauses.get(governor_of(token))
    if not above:
        return token.head is token or token.head.lower in ("in", "under")
    if token.head.lower == "under":
        return True
    return above.factuality == "Asserted" and above.action in _ATTAINING


def _is_in_passing(token: Token, clauses: dict[Token, Clause]) -> bool:
    """Whether the word that tells the stage is not that of the sentence's own news."""
    while token not in clauses and token.dep == "pobj" and token.head.head.lemma in _PAPERS:
        token = token.head.head
    if (
        token not in clauses
        and token.dep != "nsubj"
        and (carrier := clauses.get(governor_of(token)))
    ):
        token = carrier.verb if carrier.action in _ATTAINING else token
    if token not in clauses:
        return True
    is_earlier = any(word.lower == "had" for word in clauses[token].auxiliaries)
    dep = token.first_conjunct().dep
    return dep in ("relcl", "acl", "advcl", "pcomp") or (is_earlier and dep != "ccomp")
