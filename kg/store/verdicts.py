"""Apply the user's verdicts to a record's facts.

A verdict knows its fact by the sentence's words, the verb's place in them and who takes part. So it
finds the fact again after edits elsewhere, after a move, and in another parser's reading.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from msgspec.structs import replace

from extract.annotations import StoredFact
from extract.derived.wording import runs_of
from kg.records import Record, digest
from kg.settings import FactVerdict, PartMark, Settings


class Reading:
    """A record's facts as they were extracted, whatever the user has said of them since."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.facts = record.extracted_facts or record.annotations.facts

    @cached_property
    def _token_starts(self) -> list[list[int]]:
        return [sentence.starts for sentence in self.record.syntax()]

    def _verb_start(self, fact: StoredFact) -> int:
        return self._token_starts[fact.sentence][fact.spans().verb]

    def verdict_on(self, number: int, *, is_confirmed: bool) -> FactVerdict:
        fact = self.facts[number]
        text, start = self._text_and_start(fact)
        words = self.record.sentence_text(fact.sentence)
        return FactVerdict(
            is_confirmed=is_confirmed,
            sentence=digest(words),
            length=len(words),
            is_in_title=self._is_in_title(fact),
            repeats=text.count(words, 0, start),
            verb_start=self._verb_start(fact),
            factuality=fact.factuality,
            negated=fact.negated,
            parts=self._parts(fact, start),
            word_starts=self._word_starts(fact, start),
        )

    def subjects_of(self, verdicts: Mapping[str, FactVerdict]) -> dict[str, int]:
        """For each verdict whose fact is there, that fact's number."""
        return {
            name: number
            for name, verdict in verdicts.items()
            if (number := self._subject_of(verdict)) is not None
        }

    @cached_property
    def _by_verb(self) -> dict[tuple[bool, int], list[int]]:
        """The facts, by whether they are in the title and by their verb's place in that text."""
        found = defaultdict(list)
        for number, fact in enumerate(self.facts):
            place = self._text_and_start(fact)[1] + self._verb_start(fact)
            found[self._is_in_title(fact), place].append(number)
        return found

    @cached_property
    def _sentences_by_digest(self) -> dict[str, str]:
        texts = map(self.record.sentence_text, range(len(self.record.annotations.sentences)))
        return {digest(words): words for words in texts}

    def start_of(self, verdict: FactVerdict) -> int | None:
        """Where the verdict's sentence starts, if the document still has it."""
        document = self.record.document
        text = document.title if verdict.is_in_title else document.text
        words = self._sentences_by_digest.get(verdict.sentence) or self._cut_anew(verdict, text)
        if not words or words not in text:
            return None
        # If the sentence is repeated less often than it was, its last copy stands in.
        *_, rest = text.split(words, verdict.repeats + 1)
        return len(text) - len(rest) - len(words)

    def _cut_anew(self, verdict: FactVerdict, text: str) -> str | None:
        """The words of a sentence whose ends are now elsewhere."""
        starts = (place - verdict.verb_start for _, place in self._by_verb)
        cuts = (text[start : start + verdict.length] for start in starts if start >= 0)
        return next((words for words in cuts if digest(words) == verdict.sentence), None)

    def _subject_of(self, verdict: FactVerdict) -> int | None:
        if (start := self.start_of(verdict)) is None:
            return None
        differences = {}
        for number in self._by_verb.get((verdict.is_in_title, start + verdict.verb_start), ()):
            fact = self.facts[number]
            parts, words = self._parts(fact, start), set(self._word_starts(fact, start))
            is_as_true = (fact.factuality, fact.negated) == (verdict.factuality, verdict.negated)
            if is_as_true and _covers(verdict, parts, words):
                other_parts = set(parts) ^ set(verdict.parts)
                differences[number] = len(other_parts) + len(words ^ set(verdict.word_starts))
        return min(differences, key=lambda number: differences[number], default=None)

    def _is_in_title(self, fact: StoredFact) -> bool:
        return self.record.annotations.sentences[fact.sentence].kind == "Title"

    def _text_and_start(self, fact: StoredFact) -> tuple[str, int]:
        document = self.record.document
        start = self.record.annotations.sentences[fact.sentence].start
        return document.title if self._is_in_title(fact) else document.text, start

    def _parts(self, fact: StoredFact, origin: int) -> tuple[PartMark, ...]:
        """Its participants, and its other chief words: "was open" is not "was frank"."""
        marks = list(self._participants(fact, origin))
        shift = self._text_and_start(fact)[1] - origin
        for part in fact.spans().parts:
            for head in part.heads:
                start = self._token_starts[fact.sentence][head] + shift
                _add_head(marks, start, part.span[-1] + shift if part.span else start)
        return tuple(marks)

    def _word_starts(self, fact: StoredFact, origin: int) -> tuple[int, ...]:
        """Of the words in its parts."""
        text, start = self._text_and_start(fact)
        runs = [run for part in fact.spans().parts for run in runs_of(part.span)]
        return tuple(
            start + place - origin
            for place in self._token_starts[fact.sentence]
            if text[start + place].isalnum() and any(first <= place < end for first, end in runs)
        )

    def _participants(self, fact: StoredFact, origin: int) -> Iterator[PartMark]:
        annotations = self.record.annotations
        for role, numbers in (
            ("subject", fact.subjects),
            ("object", fact.objects),
            ("speaker", () if fact.speaker is None else (fact.speaker,)),
            ("circumstance", fact.arguments + fact.places + fact.times),
        ):
            for mention in map(annotations.mentions.__getitem__, numbers):
                is_here = mention.sentence == fact.sentence
                is_referring = mention.form == "pronoun" or mention.antecedent is not None
                meaning: list[str] = []
                if mention.entity is not None and (is_referring or not is_here):
                    meaning = annotations.entities[mention.entity].key.split()
                span = (mention.start - origin, mention.end - origin) if is_here else None
                yield PartMark(role, span, tuple(map(digest, meaning)))


def _add_head(marks: list[PartMark], start: int, part_end: int) -> None:
    """Some rules take "two of the ferries" for "two", and others for "ferries": it is one part."""
    later = [(mark.span, n) for n, mark in enumerate(marks) if mark.span and start < mark.span[1]]
    if later and min(later)[0][0] < part_end:
        (first, last), n = min(later)
        marks[n] = replace(marks[n], span=(min(start, first), last))
    else:
        marks.append(PartMark("circumstance", (start, start + 1)))


def _covers(verdict: FactVerdict, parts: tuple[PartMark, ...], word_starts: set[int]) -> bool:
    """A confirmation covers no more than was checked. A rejection outlasts a change of detail."""
    lost, gained = _roles_unmatched(verdict.parts, parts), _roles_unmatched(parts, verdict.parts)
    if word_starts == set(verdict.word_starts):  # It reads as it did, however it is divided.
        lost, gained = (roles - {"object", "circumstance"} for roles in (lost, gained))
    if verdict.is_confirmed:
        return not gained and lost <= {"circumstance"} and word_starts <= set(verdict.word_starts)
    # With other circumstances in place of its own, it is another fact: "to Oslo and to Riga".
    return lost | gained <= {"speaker", "circumstance"} and "circumstance" not in lost & gained


def _roles_unmatched(marks: tuple[PartMark, ...], others: tuple[PartMark, ...]) -> set[str]:
    """A pronoun that means something else is a change of "reference", whatever its role."""
    return {
        "reference" if mark.meaning and mark.role != "speaker" else mark.role
        for mark in marks
        if not any(_is_same(mark, other) for other in others)
    }


def _is_same(old: PartMark, new: PartMark) -> bool:
    if old.role != new.role or bool(old.meaning) != bool(new.meaning):
        return False
    if old.span and new.span and (old.span[1] <= new.span[0] or new.span[1] <= old.span[0]):
        return False
    # "Marr" is the "Ilse Marr" of a later edition.
    return set(old.meaning) <= set(new.meaning) or set(new.meaning) <= set(old.meaning)


def apply_verdicts(record: Record, settings: Settings) -> None:
    """Take the rejected facts out of the annotations, so that no reader needs to know of them."""
    verdicts = settings.verdicts.get(record.document.key, {})
    if not verdicts and not record.extracted_facts:
        return
    reading = Reading(record)
    facts, subjects = reading.facts, reading.subjects_of(verdicts)
    confirmed = {number for name, number in subjects.items() if verdicts[name].is_confirmed}
    rejected = {number for name, number in subjects.items() if not verdicts[name].is_confirmed}
    while restated := _restated_by(rejected, facts) - confirmed - rejected:
        rejected |= restated
    kept = [number for number in range(len(facts)) if number not in rejected]
    places: dict[int | None, int] = {number: place for place, number in enumerate(kept)}
    standing = [
        replace(
            facts[number],
            governor=places.get(facts[number].governor),
            confidence=1.0 if number in confirmed else facts[number].confidence,
        )
        for number in kept
    ]
    record.annotations = replace(record.annotations, facts=standing)
    record.extracted_facts, record.kept = (facts, kept) if subjects else ([], [])
    record.confirmed = sorted(places[number] for number in confirmed - rejected)


def _restated_by(rejected: set[int], facts: list[StoredFact]) -> set[int]:
    """ "Agreed" says nothing but "agreed to buy", so it goes when that does."""
    governors = {facts[number].governor for number in rejected}
    governors -= {fact.governor for number, fact in enumerate(facts) if number not in rejected}
    return {n for n in governors if n is not None and facts[n].standing == "Restated"}


def live_verdicts(record: Record, settings: Settings) -> dict[str, FactVerdict]:
    """Those whose sentence is still there. Another parser may find their facts again."""
    reading, verdicts = Reading(record), settings.verdicts[record.document.key]
    return {name: one for name, one in verdicts.items() if reading.start_of(one) is not None}
