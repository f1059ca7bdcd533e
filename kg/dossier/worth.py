"""How well a report would head an event: whether it tells of one, and can be read alone."""

import re
from collections.abc import Iterator
from math import prod

from extract.annotations import Mention
from extract.lexicon import words
from kg.dossier.flaws import has_stand_in, is_draw, is_match_detail, is_run_together
from kg.dossier.reports import OF_SPEECH, Report
from kg.retrieve.sentence import PoolSentence

_OF_STATE, _GOING_ON = words("verbs-of-state"), words("verbs-of-going-on")
_OF_PRICES, _OF_TRAVEL = words("verbs-of-prices"), words("verbs-of-travel")
_OF_FIXTURES = words("verbs-of-fixtures")
_OF_COMMENT, _OF_VIEWS = words("verbs-of-comment"), words("verbs-of-views")
_OF_DIARIES, _OF_ROUTINE = words("verbs-of-diaries"), words("words-of-routine")
_OF_MOMENT, _OF_THE_DAY = words("words-of-moment"), words("words-of-the-day")
_OF_TRADE, _OF_CARGO = words("verbs-of-cargoes"), words("measures-of-cargoes")
_FOLLOWING, _MORE = words("openings-that-follow"), words("words-of-more")
_KNOWN_TO_ALL, _NO_NEWS = words("nouns-known-to-all"), words("words-of-no-news")
_OTHERS = frozenset("he him his she her they them their".split())
_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)?")
_WEEKDAY = re.compile(
    r"\b(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|tomorrow|tonight|next week)"
)
_FULL_DATE = re.compile(r"\b\d\d?(?: [A-Z][a-z]+)?,? (?:19|20)\d\d\b")
_TITLE = re.compile(r"^(?:Mr|Mrs|Ms|Dr)\.? ")
_FULL_STOP = re.compile(r"\.\W{0,3}$")
_LONG_AGO = re.compile(r"\b(?:years ago|[Ll]ast (?:year|season))\b")
# A caption, and a word that stands for an earlier sentence.
_POINTING = re.compile(r", (?:left|right|cent(?:re|er)),|\b(?:that|this|so)(?:[.,;]| this\b)")
_DEFINITE = re.compile(r"\b(?:[Tt]he|[Tt]his|[Tt]hese) (?:[a-z]+(?<!est) )?$")
_SHORTEST, _SHORT, _OPENING = 8, 11, 4
_MANY_FIGURES, _FULL_CLAUSE = 4, 4
# No writer gives a longer name twice in one sentence: a caption has run into it.
_LONG_NAME = 8
# A sentence is about what it names within so many characters.
_EARLY = 60

# Whether a fault is there, and the share of the worth that it leaves.
Fault = tuple[bool, float]


def worth_of(report: Report) -> float:
    """From 0 to 1."""
    earliness = max(1 / (1 + 0.08 * report.sentence.position), 0.6)
    faults = (*_dullness(report), *_obscurity(report))
    return report.fact.confidence * earliness * prod(left for is_so, left in faults if is_so)


def _dullness(report: Report) -> Iterator[Fault]:
    fact, annotations = report.fact, report.place.record.annotations
    verb, spans = report.verb, fact.spans()
    written = _WORD.findall(report.sentence.text.lower())
    is_weighty = not _OF_MOMENT.isdisjoint(written)
    yield not is_weighty, 0.65
    yield not _OF_THE_DAY.isdisjoint(written), 0.6
    yield not _OF_ROUTINE.isdisjoint(written), 0.3
    yield verb in _OF_TRADE and not _OF_CARGO.isdisjoint(written), 0.3
    yield not report.is_main, 0.75
    yield not report.is_topic and not report.is_main, 0.5
    yield is_match_detail(report.sentence), 0.15
    yield not report.is_subject and not fact.is_passive, 0.6
    yield not report.is_party, 0.45
    # "Norvik's chairman resigned" is its news. "Norvik's chairman likes opera" is not.
    yield not report.is_party and not (report.is_of_moment or is_weighty), 0.4
    yield not (report.is_party or report.is_topic or is_weighty), 0.4
    yield report.is_one_of_many, 0.35
    yield _is_anothers_view(report), 0.4
    # What merely happens in a country is no part of its story.
    before = report.sentence.text[: report.mention.start - report.sentence.stored.start]
    yield not report.is_subject and report.type == "Location" and before.endswith(" in "), 0.25
    yield is_draw(report.sentence), 0.3
    yield not report.is_of_moment, 0.75
    yield verb in _OF_STATE, 0.6
    yield verb in _GOING_ON, 0.5
    yield verb in OF_SPEECH, 0.7
    yield (verb in OF_SPEECH or fact.speaker is not None) and not report.is_lead, 0.6
    yield verb in _OF_COMMENT or fact.action in _OF_COMMENT, 0.6
    only_figures = all(annotations.mentions[n].form == "amount" for n in fact.objects)
    yield verb in _OF_PRICES and only_figures and report.figures > 0, 0.3
    yield verb in _OF_FIXTURES, 0.6 if report.is_lead else 0.35
    # A lead is written to stand alone, and what is told in passing with its year is history.
    yield (
        not report.is_lead,
        0.85 if report.years or _LONG_AGO.search(report.sentence.text) else 0.5,
    )
    yield report.sentence.length < _SHORT, 0.6
    yield report.figures >= _MANY_FIGURES, 0.7
    yield verb in _OF_TRAVEL and report.type == "Location" and not report.is_subject, 0.3
    yield fact.factuality == "Possible", 0.5
    yield fact.factuality == "Planned", 0.85 if report.is_of_moment else 0.7
    is_ahead = fact.factuality == "Planned" or report.sentence.tokens[spans.verb][1] == "VBZ"
    is_diary = verb in _OF_DIARIES or bool(_WEEKDAY.search(report.sentence.text))
    yield is_ahead and is_diary and not report.is_of_moment, 0.3
    yield fact.negated, 0.8
    word, tag = report.sentence.tokens[spans.verb]
    predicate = (
        report.sentence.text[spans.predicate[0] : spans.predicate[-1]] if spans.predicate else ""
    )
    # The simple present is for captions, headlines and habits.
    yield tag in ("VBZ", "VBP"), 0.8 if report.is_lead and fact.speaker is not None else 0.6
    yield tag in ("VBZ", "VBP") and report.is_of_moment and fact.speaker is None, 0.4
    yield tag in ("VBZ", "VBP") and bool(_FULL_DATE.search(report.sentence.text)), 0.2
    yield tag == "VBN" and predicate.startswith(("is ", "are ")) and not report.is_of_moment, 0.6
    yield predicate.startswith("had "), 0.8
    yield tag == "VBG" and (predicate == word or predicate.startswith(("was ", "were "))), 0.3


def _is_anothers_view(report: Report) -> bool:
    """As in "Marr believes that Norvik will recover"."""
    views = (f for f in report.sentence.facts if f.rule == "main" and f.action in _OF_VIEWS)
    return any(report.own not in view.subjects for view in views) and report.fact.rule != "main"


def _obscurity(report: Report) -> Iterator[Fault]:
    sentence, own = report.sentence, report.mention
    origin, written = sentence.stored.start, _WORD.findall(sentence.text.lower())
    # A main clause reads well as a statement, where "she" gets its name. Any other is a scrap.
    is_full = report.fact.rule == "main" and len(report.stems) >= _FULL_CLAUSE
    yield not report.is_whole_sentence, 0.55 if is_full else 0.12
    yield own.is_guess, 0.2
    yield has_stand_in(sentence), 0.35
    yield is_run_together(sentence), 0.1
    # "The runner finished second to Marr" is not about Marr twice.
    is_named_later = any(
        m.form == "name" and m.entity == own.entity and m.start > own.end for m in sentence.mentions
    )
    yield own.form != "name" and is_named_later, 0.3
    # In "Norvik's lawyer said it would fail", "it" is seldom Norvik.
    yield own.form != "name" and report.is_whole_sentence and not report.is_named_as_party, 0.3
    yield bool(_POINTING.search(sentence.text)), 0.4
    yield not _FULL_STOP.search(sentence.text), 0.4
    yield sentence.length < _SHORTEST, 0.5
    names = [
        m.entity for m in sentence.mentions if m.form == "name" and m.end - m.start > _LONG_NAME
    ]
    yield len(set(names)) < len(names), 0.5
    # "The quake, Chile's worst, struck" is no act of Chile's.
    yield sentence.text.startswith(("'", "’"), own.end - origin), 0.3
    first = min(m.start for m in sentence.mentions if m.entity == own.entity)
    is_source = report.fact.action in OF_SPEECH and report.is_subject
    # A person's words tell of the person. A firm's are often about something else.
    is_person = report.type == "Person"
    yield is_person and _is_forename(report), 0.1
    yield first - origin > _EARLY and not (is_source and is_person), 0.55
    yield sentence.text.startswith(('"', "“")) or sentence.text.count('"') % 2 == 1, 0.4
    yield sentence.stored.speaker is not None, 0.3
    yield not _NO_NEWS.isdisjoint(written), 0.4
    yield not _FOLLOWING.isdisjoint(written[:1]) or "however" in written, 0.4
    yield not _OTHERS.isdisjoint(written[:1]) or written[:1] == ["if"], 0.4
    yield not _MORE.isdisjoint(written) and sentence.position > 0, 0.6
    is_placed = any(
        m.form in ("name", "date") and m.entity != own.entity for m in sentence.mentions
    )
    yield not is_placed and sentence.position > 0, 0.75
    # "Marr said a good deal had been secured" does not say what it is about.
    yield is_source and not is_placed and not report.is_lead, 0.6
    is_dated = any(mention.form == "date" for mention in sentence.mentions)
    yield not is_dated and sentence.position > _OPENING, 0.6
    yield _has_another_person(report), 0.7
    for mention in sentence.mentions:
        is_needed = mention.start - origin <= len("The ") or mention.form == "pronoun"
        yield (
            mention.entity != own.entity and _leans(sentence, mention),
            0.15 if is_needed else 0.65,
        )


def _has_another_person(report: Report) -> bool:
    """The sentence is then often that one's story. Who merely tells it does not count."""
    annotations, speaker = report.place.record.annotations, report.fact.speaker
    known = {
        report.mention.entity,
        None if speaker is None else annotations.mentions[speaker].entity,
    }
    named = {m.entity for m in report.sentence.mentions if m.form == "name"} - known
    return any(n is not None and annotations.entities[n].type == "Person" for n in named)


def _is_forename(report: Report) -> bool:
    """News gives a surname. Without it, this is a friend's remark, or someone else."""
    surname = report.label.rpartition(" ")[2]
    return report.is_whole_sentence and surname.lower() not in report.sentence.text.lower()


def _leans(sentence: PoolSentence, mention: Mention) -> bool:
    """Whether it needs an earlier sentence, as "they", "the move" and a bare surname do."""
    annotations = sentence.document.record.annotations
    if not sentence.position:
        return False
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
