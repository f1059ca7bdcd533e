"""Yes or no, where the reports have other words than the question. A model compares the two."""

from kg.ask.candidates import NO, YES, Outcome
from kg.ask.clues import Asked, coverage
from kg.ask.denials import is_anothers_plan
from kg.ask.descriptions import is_verb
from kg.ask.judges import Context
from kg.ask.passages import Passage
from kg.ask.periods import undated
from kg.ask.solving import Solver
from kg.ask.standing import Standing, is_asked_about, told_by
from kg.ask.wording import Word, is_active, name_runs
from kg.read.reader import FactPlace, places_in
from kg.retrieve.sentence import PoolSentence
from kg.stemming import stems

_PASSAGES, _RATED, _CHECKED = 6, 8, 3
_LEAST_NAMES, _ALL = 0.7, 0.9
# The model takes much that is only about something else for a contradiction, so no needs more:
# a higher chance and a higher rating, unless the sentence itself denies something.
_LEAST_CHANCE, _OF_NO = 0.7, 0.9
_LEAST_RATING, _RATING_OF_NO, _BEHIND = 0.0, 5.0, 4.0
# A fact bears on the question if it has this much of what the closest one has.
_OF_BEST, _OF_BEST_FOR_NO = 0.5, 0.6
# A question with one of these words asks about what is no more than that.
_ASKS_FOR = {
    factuality: frozenset(stems(words))
    for factuality, words in {
        "Possible": "can could may might would will should think believe expect accuse allege",
        "Planned": "will would should plan intend want expect agree propose promise think believe",
        "Denied": "deny refuse",
        "Cancelled": "cancel abandon scrap",
    }.items()
}


def checked(solver: Solver, asked: Asked) -> Outcome | None:
    """Yes if a sentence near the question bears it out, and no if the nearest contradicts it."""
    rated = _nearest(solver, asked)
    # Where it has the question's own words, the facts have been read already, and their roles too.
    if not rated or _has_own_words(rated[0][1][-1], asked):
        return None
    claim = claim_of(asked.text, asked.words)
    chances = [
        solver.judge.check(undated(claim, context[-1].text, context[-1].date), context)
        for _, context in rated
    ]
    bearing_out = [
        context[-1]
        for (_, context), (chance, _) in zip(rated, chances, strict=True)
        if chance >= _LEAST_CHANCE
    ]
    (rating, (*_, nearest)), (_, against) = rated[0], chances[0]
    if against < _LEAST_CHANCE:
        return _outcome(YES, bearing_out[0], asked) if bearing_out else None
    denies = any(fact.factuality == "Denied" for fact in nearest.facts)
    is_clear = denies or (against >= _OF_NO and rating >= _RATING_OF_NO)
    return _outcome(NO, nearest, asked) if is_clear and not bearing_out else None


def claim_of(question: str, words: list[Word]) -> str:
    """ "Was Marr charged?" claims "Marr was charged." The model reads past a missing tense."""
    auxiliary, rest = words[0].text.lower(), words[1:]
    verb = next((word.start for word in rest[1:] if is_verb(word)), None)
    ends = (rest[run.stop] for run in name_runs(rest) if run.stop < len(rest))
    at = verb or next((word.start for word in ends if word.plain != "'s"), None)
    claim = question[words[0].end :]
    if at and auxiliary not in ("do", "does", "did"):
        claim = f"{question[words[0].end : at]}{auxiliary} {question[at:]}"
    claim = claim.strip(" ?")
    return f"{claim[:1].upper()}{claim[1:]}."


def _nearest(solver: Solver, asked: Asked) -> list[tuple[float, Context]]:
    """Sentences with their ratings, the best first. A title tells whom "the firm" stands for."""
    shares: dict[PoolSentence, tuple[float, Passage]] = {}
    for passage in solver.follower(asked).passages[:_PASSAGES]:
        context = passage.context(asked.clues)
        if coverage(asked.name_clues, context) >= _LEAST_NAMES and _has_all_named(passage, asked):
            around = coverage(asked.clues, context)
            for one in context:
                if one.stored.kind == "Prose":
                    shares.setdefault(one, (around + coverage(asked.clues, [one]), passage))
    sentences = sorted(shares, key=lambda one: -shares[one][0])[:_RATED]
    ratings = solver.judge.rate(asked, [[one] for one in sentences])
    least = max(_LEAST_RATING, max(ratings, default=0.0) - _BEHIND)
    ranked = sorted(zip(ratings, sentences, strict=True), key=lambda one: -one[0])
    return [
        (rating, [*filter(None, [shares[one][1].title]), one])
        for rating, one in ranked[:_CHECKED]
        if rating >= least
    ]


def _has_all_named(passage: Passage, asked: Asked) -> bool:
    """The question's figures, and a word of each name. What is said of another is no answer."""
    names = ({*stems(name)} for name in asked.names)
    return all(map(passage.has, asked.figures)) and all(
        any(passage.has(clue) for clue in asked.clues if not clue.phrases.isdisjoint(name))
        for name in names
    )


def _has_own_words(sentence: PoolSentence, asked: Asked) -> bool:
    has_verb = any(is_asked_about(fact, asked) for fact in sentence.facts)
    return has_verb and coverage(asked.clues, [sentence]) >= _ALL


def _outcome(text: str, sentence: PoolSentence, asked: Asked) -> Outcome | None:
    """The model takes an allegation or a plan for the deed, so the stored facts have a veto."""
    places = places_in(sentence.document.record, sentence.number)
    shares = [(_share_in(place, asked), place) for place in places]
    if not shares or (text == YES and _is_reversed(sentence, asked)):
        return None
    best = max(share for share, _ in shares)
    allowed = {"Asserted", *(one for one, words in _ASKS_FOR.items() if words & asked.stems)}
    if text == NO:
        allowed |= {"Denied", "Cancelled"}
    least = best * (_OF_BEST if text == YES else _OF_BEST_FOR_NO)
    bearing = [place for share, place in sorted(shares, key=lambda one: -one[0]) if share >= least]
    if any(place.stored.factuality not in allowed for place in bearing):
        return None
    if any(is_anothers_plan(place, asked) for place in bearing):
        return None
    # What is only someone's word is shown as that, though "Marr complained" is plainly so.
    closest = min(
        bearing, key=lambda one: (one.stored.speaker is None, one.stored.factuality == "Asserted")
    )
    return Outcome(text, sentence, standing=Standing(closest, is_asked=True, is_told=True))


def _share_in(place: FactPlace, asked: Asked) -> int:
    """How many of the question's clues a fact has, in its words or through a pronoun."""
    fact, record = place.stored, place.record
    own = stems(told_by(place))
    slugs = {
        record.slugs[e] for n in fact.participants for e in record.annotations.entities_behind(n)
    }
    return sum(bool(clue.phrases.intersection(own) or clue.slugs & slugs) for clue in asked.clues)


def _is_reversed(sentence: PoolSentence, asked: Asked) -> bool:
    """The model hardly tells who did it from whom it was done to."""
    if len(asked.entities) < 2:
        return False
    first, second = (term.slugs for term in asked.entities[:2])
    has_agent = not is_active(asked.words) and any(word.plain == "by" for word in asked.words)
    doer, other = (second, first) if has_agent else (first, second)
    record = sentence.document.record
    subjects = {
        record.slugs[entity]
        for fact in sentence.facts
        for entity in record.annotations.entities_in(fact, "subject")
    }
    is_party = not sentence.slugs.isdisjoint(doer)
    return is_party and subjects.isdisjoint(doer) and not subjects.isdisjoint(other)
