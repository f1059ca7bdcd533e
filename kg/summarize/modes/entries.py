"""How well a sentence tells what happened on a day, when it is read alone."""

from datetime import date

from extract.annotations import Mention, Period
from extract.lexicon import words
from extract.tree import SUBJECT_LABELS, Token
from kg.dossier.flaws import opens_document
from kg.retrieve.reports import LEAD, is_report, main_verb
from kg.retrieve.sentence import PoolSentence

_CONTINUING = words("openings-that-continue")
_BOUNDING = words("prepositions-of-bounds")
_TIME_OF_CLAUSE = frozenset({"pobj", "prep", "npadvmod", "advmod", "nummod", "appos"})
_MAIN_CLAUSE = frozenset({"ROOT", "conj", "ccomp"})
_EMPTY_ACTIONS = frozenset({"be", "have", "say"})

# The day is that of the main clause, of the report, of a lesser clause, or of a noun.
_STATED, _IMPLIED, _ASIDE, _IN_PASSING = 1.0, 0.85, 0.7, 0.55
# What is left for each way in which a sentence reads worse alone, and the least that will do.
_FLAW, _LEAST_FIT = 0.8, 0.4
# A headline doubles the words that reports agree on, so a sentence that may have one keeps this much.
_HEADLINED = 0.5
# A second sentence with more than this share of its content words in the first only retells it.
_RETOLD_SHARE = 0.5


def fitness(
    sentence: PoolSentence, day: date, entry: list[PoolSentence], *, is_agreed: bool
) -> float:
    """From 1 for a plain report of something on that day, to 0 for what cannot be an entry.

    A date in passing ("a letter of 3 May") does only if several documents agree that the day matters.
    To join an `entry`, a sentence must be plainly of that day, and tell something else.
    """
    if not is_report(sentence):
        return 0.0
    bearing = _bearing_on(sentence, day)
    if entry and (bearing < _IMPLIED or not _can_follow(sentence, entry)):
        return 0.0
    fit = bearing * _FLAW ** sum(_flaws(sentence))
    if fit < _LEAST_FIT or (bearing <= _IN_PASSING and not is_agreed):
        return 0.0
    return fit * _HEADLINED if _may_have_headline(sentence) else fit


def _may_have_headline(sentence: PoolSentence) -> bool:
    """It opens a page that has lost its title and line breaks, and gives one name twice."""
    document = sentence.document.record.document
    if document.title or "\n" in document.text.rstrip() or not opens_document(sentence):
        return False
    names = [
        document.text[mention.start : mention.end]
        for mention in sentence.mentions
        if mention.form == "name" and not document.text.startswith(("'", "’"), mention.end)
    ]
    return len(set(names)) < len(names)


def _can_follow(sentence: PoolSentence, entry: list[PoolSentence]) -> bool:
    # Of one day's events, two with the same action are seldom two.
    if any(sentence.resembles(old) or actions_of(sentence) & actions_of(old) for old in entry):
        return False
    told = {stem for old in entry for stem in old.content}
    if len(told & sentence.content.keys()) > _RETOLD_SHARE * len(sentence.content):
        return False
    # After a sentence of another report, "the man" would be taken for the wrong one.
    return sentence.document is entry[0].document or not any(_flaws(sentence))


def actions_of(sentence: PoolSentence) -> set[str]:
    return {fact.action for fact in sentence.facts} - _EMPTY_ACTIONS


def _bearing_on(sentence: PoolSentence, day: date) -> float:
    wanted = day.isoformat()
    naming = [mention for mention in sentence.mentions if mention.period == Period(wanted, wanted)]
    named = max((_bearing_of(mention, sentence) for mention in naming), default=0.0)
    is_lead = bool(sentence.date) and sentence.position < LEAD
    if _other_times(sentence, wanted) or (is_lead and sentence.date != wanted):
        return named if named == _STATED else named * _FLAW
    if not is_lead or _goes_on_from_another_day(sentence):
        return named
    # A lead that names an earlier day, and not its own, is often the story so far.
    periods = (mention.period for mention in sentence.mentions if mention.period)
    looks_back = any(period.earliest == period.latest < wanted for period in periods)
    return max(named, _ASIDE if looks_back else _IMPLIED)


def _other_times(sentence: PoolSentence, day: str) -> list[Period]:
    """The times of its main clause that have come, and that are not this day."""
    return [
        period
        for mention in sentence.mentions
        if (period := mention.period)
        and (period.latest < day or day < period.earliest <= sentence.date)
        and _bearing_of(mention, sentence) == _STATED
    ]


def _goes_on_from_another_day(sentence: PoolSentence) -> bool:
    """As "Nobody was hurt" does after "The ferry sank on Monday"."""
    document = sentence.document
    earlier = map(document.sentence, document.prose[: sentence.position])
    first = next(filter(is_report, earlier), None)
    times = _other_times(first, sentence.date) if first else []
    return any(period.earliest == period.latest for period in times)


def _bearing_of(mention: Mention, sentence: PoolSentence) -> float:
    """By what the date is the time of."""
    start, end = mention.start - sentence.stored.start, mention.end - sentence.stored.start
    if mention.preposition in _BOUNDING:
        # "Until 3 May, when divers sealed it" goes on to tell of that day.
        return _IMPLIED if sentence.text.startswith(", when ", end) else _IN_PASSING
    if not start:
        return _STATED
    inside = [token for token in sentence.parse if start <= token.start < end]
    token = next(t for t in inside if t.head not in inside or t.head is t)
    while token.dep in _TIME_OF_CLAUSE and token.tag[0] != "V":
        token = token.head
    if token.tag[0] != "V":
        return _IN_PASSING
    is_main = all(above.dep in _MAIN_CLAUSE for above in (token, *token.ancestors()))
    return _STATED if is_main else _ASIDE


def _flaws(sentence: PoolSentence) -> list[bool]:
    verb, text = main_verb(sentence), sentence.text
    subject = verb.child(*SUBJECT_LABELS)
    is_state = verb.lower in ("is", "are", "was", "were")
    is_forecast = any(child.tag == "MD" for child in verb.children)
    opens_with_quotation = text[0] in "\"“‘'"
    is_cut_short = sum(map(text.count, '"“”')) % 2 == 1
    return [
        is_state or is_forecast,
        opens_with_quotation,
        is_cut_short,
        len(sentence.passage) > 1,
        any(token.lower in _CONTINUING for token in sentence.parse[:2]),
        any(_points_outside(mention, sentence) for mention in sentence.mentions),
        any(child.dep == "dobj" and child.lower in ("it", "them") for child in verb.children),
        not sentence.names,
        not subject or _is_faceless(subject),
    ]


def _points_outside(mention: Mention, sentence: PoolSentence) -> bool:
    if mention.antecedent is None or sentence.can_gloss(mention):
        return False
    antecedent = sentence.document.record.annotations.mentions[mention.antecedent]
    return antecedent.sentence != sentence.number


def _is_faceless(subject: Token) -> bool:
    """As "it" and "the company" are, to a reader who has seen nothing else."""
    beside = [child.lower for child in subject.children if child.dep not in ("relcl", "punct")]
    # "The man who sold it" says which, and "the man, who is ill," does not.
    is_picked_out = subject.child("relcl") is not None and not subject.has_word((",",))
    is_bare = subject.text.islower() and beside == ["the"] and not is_picked_out
    return is_bare or subject.tag == "PRP"
