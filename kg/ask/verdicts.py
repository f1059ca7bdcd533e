"""Questions that want yes or no."""

from itertools import pairwise

from extract import lexicon
from extract.annotations import StoredFact
from extract.errors import ModelError
from extract.keys import name_key
from extract.relations.definitions import CALLED_OFF, COMPLETED
from kg.ask.candidates import NO, YES, Outcome, Step
from kg.ask.claims import checked
from kg.ask.clues import Asked, Clue, coverage
from kg.ask.denials import rules_out
from kg.ask.passages import Passage
from kg.ask.rows import last_step
from kg.ask.solving import Solver
from kg.ask.standing import Standing, is_asked_about, told_by, wording_at
from kg.ask.subjects import Pair, pair_in, passage_about, says_of
from kg.ask.verbs import forms_of, opposites_of, verb_stems
from kg.ask.wording import AUXILIARIES, Word, asking_word, is_active
from kg.index.sentences import Hit
from kg.read.reader import FactPlace, places_in
from kg.relations.course import DENIED, PLANNED, POSSIBLE
from kg.retrieve.sentence import PoolSentence
from kg.stemming import content_stems, stems

_BY_FACTUALITY = {"Asserted": YES, "Denied": NO, "Cancelled": NO}
_BY_STATUS = {COMPLETED: YES, CALLED_OFF: NO, DENIED: NO}
# The share of the question that a sentence must have to settle it, to affirm it and to deny it.
_ALL, _MOST, _LEAST = 0.9, 0.7, 0.3
_PASSAGES = 12
_CLAIMS = lexicon.words("claim-nouns")


def wants_verdict(asked: Asked) -> bool:
    words = asked.words
    at = asking_word(words)
    is_open = at is not None and words[at].plain in ("what", "which", "how")
    has_choice = any(word.plain == "or" for word in words)
    opening = words[0].text.lower()
    is_auxiliary = opening in AUXILIARIES or opening.removesuffix("n") in AUXILIARIES  # "Didn't"
    return is_auxiliary and not is_open and not has_choice


def verdict_on(solver: Solver, asked: Asked) -> Outcome:
    pair = pair_in(asked, "and")
    plain = {word.plain for word in (pair.rest if pair else asked.words)}
    if not plain.isdisjoint(("not", "never")) or "n't" in asked.text.replace("’", "'"):
        note = 'Yes and no are ambiguous here. Ask without the "not".'
        return Outcome(None, passages=solver.follower(asked).passages, notes=[note])
    if pair and "same" in plain:
        return _on_sameness(solver, asked, pair)
    if pair and ("both" in plain or asked.words[0].text.lower() in ("are", "were")):
        return _on_both(solver, asked, pair)
    return _by_relation(solver, asked) or _by_sentences(solver, asked)


def _by_relation(solver: Solver, asked: Asked) -> Outcome | None:
    """ "Did Norvik buy Halden?" is answered by how far that deal has come."""
    verbs = [clue for clue in asked.clues if not clue.is_name]
    if len(verbs) != 1 or len(asked.entities) != 2 or asked.figures:
        return None
    doer = asked.entities[0 if is_active(asked.words) else 1]
    for row in solver.rows(asked).rows:
        last = last_step(row)
        # "Sell" tells of the same deals as "buy", with another party as its subject.
        told = [t for t in row.tellings if verb_stems(t.action or "") & verbs[0].phrases]
        doers = {part.entity for one in told for part in one.parts if part.side == "subject"}
        hits = solver.finder.in_scope([Hit(last.story.key, last.sentence)])
        is_open = row.type == "acquisition" or row.status in (PLANNED, POSSIBLE)
        if (
            hits
            and (is_open or row.status in _BY_STATUS)
            and told
            and (row.is_mutual or not doers.isdisjoint(doer.slugs))
        ):
            (sentence,) = solver.finder.sentences(hits)
            text = _BY_STATUS.get(row.status or "", f"not so far ({row.status})")
            passages = solver.follower(asked).passages
            return Outcome(text, sentence, not row.disagreements, relation=row, passages=passages)
    return None


def _by_sentences(solver: Solver, asked: Asked) -> Outcome:
    """The facts decide. If they are silent, or have little of the question, other words may."""
    outcome = _by_facts(solver, asked)
    # A relation between its names has been read already, with the part that each has in it.
    is_related = len(asked.entities) > 1 and solver.rows(asked).rows
    if outcome.is_sure or outcome.notes or is_related:
        return outcome
    share = coverage(asked.clues, [outcome.sentence]) if outcome.text and outcome.sentence else 0.0
    try:
        other = checked(solver, asked) if share < _ALL else None
    except ModelError as error:
        outcome.notes.append(f"Reports in other words were not checked. {error}")
        return outcome
    if not other or not other.sentence or coverage(asked.clues, [other.sentence]) <= share:
        return outcome
    other.passages = outcome.passages
    return other


def _by_facts(solver: Solver, asked: Asked) -> Outcome:
    """The latest sentence that says that it is so, or that it is not, decides."""
    passages = solver.follower(asked).passages
    told = [
        (NO if is_ruled_out else _verdict_of(place.stored, asked), sentence, place, share)
        for passage in passages[:_PASSAGES]
        if coverage(asked.name_clues, passage.context(asked.clues)) >= _MOST
        for sentence in passage.sentences
        if (share := coverage(asked.clues, [sentence])) >= _LEAST
        for place in places_in(sentence.document.record, sentence.number)
        if (is_ruled_out := rules_out(place, asked)) or _tells_of(place, asked)
        if coverage(asked.figures, [sentence]) == 1
    ]
    if not told:
        return Outcome(None, passages=passages)
    best = max(share for *_, share in told)
    told = [one for one in told if one[3] >= _ALL * best]
    text, sentence, place, _ = max(told, key=lambda one: (one[0] is not None, one[1].date))
    if text == YES and best < _MOST:  # It may be so of something else.
        return Outcome(None, sentence, passages=passages)
    is_sure = best >= _ALL and len({one[0] for one in told} - {None}) == 1
    standing = Standing(place, is_asked=True, is_told=True)
    notes = [] if text else [f"It is told only as {place.stored.factuality.lower()}."]
    return Outcome(text, sentence, is_sure, standing=standing, passages=passages, notes=notes)


def _tells_of(place: FactPlace, asked: Asked) -> bool:
    """It has the question's last verb, and one of its other words on the right side of that."""
    fact, words = place.stored, asked.words
    verbs = [n for n, word in enumerate(_main_clause(words)) if _is_verb_of(fact, word)]
    # Any role is a fact with "be", so that verb alone says nothing.
    if not verbs or fact.action == "be":
        return not is_active(asked.words) and fact.action == "be" and _has_all(place, asked)
    before, after = words[1 : verbs[-1]], words[verbs[-1] + 1 :]
    # "Did Norvik agree to buy Halden?" is not about buying, and "Was Marr charged?" not about who did.
    if before and before[-1].plain == "to":
        return False
    agent = after[1:] if after and after[0].plain == "by" else []
    doers, others = (before, after) if is_active(asked.words) else (agent, before)
    record, wording = place.record, wording_at(place)
    entities = (e for n in fact.participants for e in record.annotations.entities_behind(n))
    doing = (e for n in fact.subjects for e in record.annotations.entities_behind(n))
    subject = [wording.subject, *(record.annotations.entities[e].label for e in doing)]
    whole = [told_by(place), *(record.annotations.entities[e].label for e in entities)]
    return _is_among(subject, doers) and _is_among(whole, others)


def _main_clause(question: list[Word]) -> list[Word]:
    """ "Did Norvik accept the claim that it lied?" is not about lying."""
    for n, (noun, following) in enumerate(pairwise(question)):
        if following.plain == "that" and noun.plain.removesuffix("s") in _CLAIMS:
            return question[: n + 1]
    return question


def _is_verb_of(fact: StoredFact, word: Word) -> bool:
    own = verb_stems(fact.action)
    return any(own & (forms_of(stem) | opposites_of(stem)) for stem in stems(word.plain))


def _verdict_of(fact: StoredFact, asked: Asked) -> str | None:
    """That he was acquitted says that he was not convicted. That he was not says nothing."""
    if is_asked_about(fact, asked) or fact.action == "be":
        return _BY_FACTUALITY.get(fact.factuality)
    return NO if fact.factuality == "Asserted" else None


def _is_among(texts: list[str], words: list[Word]) -> bool:
    own = {stem for word in words for stem in content_stems(word.text)}
    return not own or not own.isdisjoint(stems(" ".join(texts)))


def _has_all(place: FactPlace, asked: Asked) -> bool:
    """For "Is Marr the chairman of Norvik?", whose words must all be in one fact."""
    told = stems(told_by(place))
    return set(content_stems(asked.text)) <= set(told)


def _on_both(solver: Solver, asked: Asked, pair: Pair) -> Outcome:
    clues = says_of(asked, pair)
    found = [passage_about(solver, name, clues) for name in pair.names]
    passages = [passage for passage in found if passage]
    outcome = Outcome(None, passages=[*passages, *solver.follower(asked).passages])
    if len(passages) < len(found):
        return outcome
    lacking = [[c for c in clues if not p.has(c)] for p in passages]
    outcome.steps = [
        Step(None, name, max(passage.sentences, key=lambda one: coverage(clues, [one])))
        for name, passage in zip(pair.names, passages, strict=True)
    ]
    # A word that neither has is only the asker's way to put it.
    own = [[c for c in one if c not in other] for one, other in (lacking, lacking[::-1])]
    facts = [f for step in outcome.steps for f in step.sentence.facts if is_asked_about(f, asked)]
    if any(fact.factuality != "Asserted" for fact in facts):
        outcome.text = NO if any(_verdict_of(fact, asked) == NO for fact in facts) else None
    elif not any(own) and coverage(clues, passages[0].with_title) > 0.5:
        outcome.text = YES
    elif any(map(_is_described_otherwise, passages, own)):
        outcome.text = NO
    return outcome


def _is_described_otherwise(passage: Passage, lacking: list[Clue]) -> bool:
    """Its document opens by saying what it is, and has one of the words nowhere."""
    document = passage.document
    sentences: list[PoolSentence] = [
        document.sentence(number) for number in document.prose
    ] or passage.sentences
    is_defined = any(fact.action == "be" for fact in sentences[0].facts)
    return is_defined and any(not any(map(clue.is_in, sentences)) for clue in lacking)


def _on_sameness(solver: Solver, asked: Asked, pair: Pair) -> Outcome:
    """ "Are Norvik and Halden in the same country?" asks for the country of each."""
    plain = [word.plain for word in pair.rest]
    after = pair.rest[plain.index("same") + 1 :]
    what = " ".join(word.text for word in after if stems(word.text))
    found = [
        solver.as_step(solver.asked(f"What {what} is {name}?")).candidates[:1]
        for name in pair.names
    ]
    known = [one for some in found for one in some if one.has_its_names and one.kind >= 0]
    steps = [Step(one.asked.text, one.span.text, one.span.sentence) for one in known]
    outcome = Outcome(None, steps=steps, passages=solver.follower(asked).passages)
    if len(known) == len(found):
        outcome.text = YES if len({name_key(step.answer) for step in steps}) == 1 else NO
    return outcome
