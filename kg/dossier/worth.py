"""How well a report would head an event: whether it tells of one, and can be read alone."""

import re
from collections.abc import Iterator
from math import prod

from extract.annotations import Mention, StoredFact
from extract.lexicon import words
from kg.dossier.flaws import has_stand_in, is_draw, is_match_detail, is_run_together, opens_document
from kg.dossier.margins import (
    has_unnamed_subject,
    is_anothers_view,
    is_in_side_clause,
    is_only_affiliation,
    is_only_source,
)
from kg.dossier.material import OF_MOMENT
from kg.dossier.notices import is_diary, is_routine
from kg.dossier.reports import OF_SPEECH, Report
from kg.retrieve.sentence import PoolSentence

_OF_TALK = OF_SPEECH | words("verbs-of-state", "verbs-of-comment")
_OF_FIXTURES, _GOING_ON = words("verbs-of-fixtures"), words("verbs-of-going-on")
_OF_NOTICES = words("verbs-of-making-known") | {"hold", "comment"}
_OF_MOMENT, _OF_THE_DAY = words("words-of-moment"), words("words-of-the-day")
_FOLLOWING, _MORE = words("openings-that-follow"), words("words-of-more")
_KNOWN_TO_ALL, _NO_NEWS = words("nouns-known-to-all"), words("words-of-no-news")
_OTHERS = frozenset("he him his she her its they them their".split())
_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)?")
_UNREAL = re.compile(r"\bwould (?:not |never )?have \w+.* if\b")
_TITLE = re.compile(r"^(?:Mr|Mrs|Ms|Dr)\.? ")
_FULL_STOP = re.compile(r"\.\W{0,3}$")
# A caption, and a word that stands for an earlier sentence.
_POINTING = re.compile(r", (?:left|right|cent(?:re|er)),|\b(?:that|this|so)(?:[.,;]| this\b)")
_DEFINITE = re.compile(r"\b(?:[Tt]he|[Tt]his|[Tt]hese) (?:[a-z]+(?<!est) )?$")
_SHORT, _TERSE, _FULL_CLAUSE = 7, 16, 4
# The worth of a sentence that is no lead, and of a headline, which is terse.
_IN_PASSING, _LOOKING_BACK, _HEADLINE = 0.4, 0.8, 0.35

# Whether a fault is there, and the share of the worth that it leaves.
Fault = tuple[bool, float]


def worth_of(report: Report) -> float:
    """From 0 to 1."""
    if report.is_headline:
        return _HEADLINE * report.prominence
    faults = (*_dullness(report), *_remoteness(report), *_obscurity(report))
    return _part_in(report) * prod(left for is_so, left in faults if is_so)


def _part_in(report: Report) -> float:
    """How far the news is the entity's own: by its place in the sentence, and in the document."""
    if report.is_one_of_many:
        place = 0.2
    elif report.is_party and report.is_main:
        place = 1 if report.is_subject or report.fact.is_passive else 0.8
    else:
        place = 0.65 if report.is_party else 0.45 if report.is_topic else 0.25
    if report.is_lead:
        return place * (0.3 + 0.7 * report.prominence)
    return place * (_LOOKING_BACK if report.looks_back else _IN_PASSING)


def _dullness(report: Report) -> Iterator[Fault]:
    fact, sentence, verb = report.fact, report.sentence, report.verb
    written = _WORD.findall(sentence.text.lower())
    yield is_routine(report, written), 0.1
    yield is_match_detail(sentence), 0.15
    yield is_draw(sentence) or verb in _OF_FIXTURES or not _OF_THE_DAY.isdisjoint(written), 0.45
    is_deed = not OF_MOMENT.isdisjoint(report.news)
    yield not is_deed, 0.65
    yield _OF_MOMENT.isdisjoint(written), 0.65
    # To report a loss is more than talk.
    is_notice = verb in OF_SPEECH and bool(fact.objects)
    is_talk = not (is_deed or is_notice or _OF_TALK.isdisjoint(report.news))
    yield is_talk or fact.factuality == "Possible", 0.6
    yield fact.factuality == "Planned", 0.8
    # That a body will not announce or hold something is no event.
    yield fact.negated and verb in _OF_NOTICES, 0.3
    yield bool(_UNREAL.search(sentence.text)), 0.3
    # The simple present is for captions, headlines and habits.
    is_present = _is_present(sentence, fact)
    main = (f for f in sentence.facts if f.rule == "main" and f.action not in OF_SPEECH)
    is_caption = not report.is_main and any(_is_present(sentence, f) for f in main)
    is_scene = is_present and fact.rule == "main" and verb not in _OF_TALK
    yield is_caption or (is_present and fact.speaker is None), 0.15 if is_scene else 0.4
    yield is_diary(report, fact.factuality == "Planned" or is_present), 0.25


def _is_present(sentence: PoolSentence, fact: StoredFact) -> bool:
    return sentence.tokens[fact.spans().verb][1] in ("VBZ", "VBP")


def _remoteness(report: Report) -> Iterator[Fault]:
    yield is_anothers_view(report), 0.3
    yield is_only_source(report), 0.3
    yield is_only_affiliation(report), 0.3
    yield is_in_side_clause(report), 0.4
    yield has_unnamed_subject(report), 0.4


def _obscurity(report: Report) -> Iterator[Fault]:
    sentence, own = report.sentence, report.mention
    written = _WORD.findall(sentence.text.lower())
    # A main clause reads well as a statement, where "she" gets its name. Any other is a scrap.
    is_full = report.fact.rule == "main" and len(report.stems) >= _FULL_CLAUSE
    yield not report.is_whole_sentence, 0.4 if is_full else 0.1
    yield _may_be_another(report), 0.1
    yield is_run_together(sentence) or not _FULL_STOP.search(sentence.text), 0.1
    yield sentence.length < _SHORT, 0.4
    yield sentence.stored.speaker is not None or sentence.text.startswith(('"', "“")), 0.2
    yield _is_bare_aside(report), 0.5
    yield not _NO_NEWS.isdisjoint(written), 0.4
    yield has_stand_in(sentence) or bool(_POINTING.search(sentence.text)), 0.3
    yield not _FOLLOWING.isdisjoint(written[:1]), 0.3
    if sentence.position:
        is_sequel = not _OTHERS.isdisjoint(written[:1]) or report.verb in _GOING_ON
        yield is_sequel or not _MORE.isdisjoint(written), 0.4
        yield any(m.entity != own.entity and _leans(sentence, m) for m in sentence.mentions), 0.35
    # What is told in passing with its date is history. Without one, it is a detail.
    is_undated = all(mention.form != "date" for mention in sentence.mentions)
    yield is_undated and not opens_document(sentence), 0.5


def _is_bare_aside(report: Report) -> bool:
    """ "Marr had ordered a review" names nothing else, so only its document says of what."""
    sentence = report.sentence
    return (
        not report.is_lead
        and not report.years
        and not report.sums
        and len(sentence.names) < 2
        and sentence.length < _TERSE
    )


def _may_be_another(report: Report) -> bool:
    """A guess, a bare forename, or the runner in "The runner finished second to Marr"."""
    own, sentence = report.mention, report.sentence
    surname = report.label.rpartition(" ")[2]
    is_forename = report.type == "Person" and surname.lower() not in sentence.text.lower()
    later = (m for m in sentence.mentions if m.form == "name" and m.start > own.end)
    is_named_later = own.form != "name" and any(m.entity == own.entity for m in later)
    # "The quake, Chile's worst, struck" is no act of Chile's.
    is_owner = report.is_party and sentence.text.startswith(
        ("'", "’"), own.end - sentence.stored.start
    )
    return own.is_guess or is_named_later or is_owner or (is_forename and report.is_whole_sentence)


def _leans(sentence: PoolSentence, mention: Mention) -> bool:
    """Whether it needs an earlier sentence, as "they", "the move" and a bare surname do."""
    annotations = sentence.document.record.annotations
    if mention.antecedent is not None:
        return annotations.mentions[mention.antecedent].sentence != sentence.number
    start, end = mention.start - sentence.stored.start, mention.end - sentence.stored.start
    written = sentence.text[start:end]
    if mention.form == "pronoun":
        return written.lower() in _OTHERS or written.lower() == "it"
    if mention.form == "name" and mention.entity is not None:
        entity = annotations.entities[mention.entity]
        is_short = " " in entity.label and " " not in _TITLE.sub("", written) and not mention.role
        return entity.type == "Person" and is_short
    is_definite = _DEFINITE.search(sentence.text, max(start - 30, 0), start) is not None
    is_bare = mention.of is None and written.islower()
    return is_definite and is_bare and written.lower() not in _KNOWN_TO_ALL
