"""Put facts together from their documents' records and their entities' present profiles."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from extract.annotations import Mention, Spans, StoredFact
from extract.derived.statement import possessive, statement_of
from extract.derived.wording import complement_of, wording_of
from extract.lexicon import words
from kg.index.sentences import Hit
from kg.rdf.document import fact_slug, is_private_value
from kg.read.certainty import is_sure_reference, is_sure_speaker
from kg.read.fact_dates import dating_of
from kg.read.fact_ids import fact_id
from kg.read.facts import Citation, Fact, Participant, Step, qualification
from kg.records import Profile, Record
from kg.store.snapshot import Snapshot

_MOST_OWNERS = 3
_PRONOUNS = words("personal-pronouns")
_NEGATION = re.compile(
    r"\b(?:no|not|never|nor|neither|nobody|nothing|none|cannot|unable"
    r"|fail\w*|refus\w+|den(?:y|ie[sd]|ying)|declin\w+ to)\b|n['’]t\b",
    re.I,
)


class FactPlace(NamedTuple):
    """Where a fact is stored."""

    record: Record
    number: int

    @property
    def stored(self) -> StoredFact:
        return self.record.annotations.facts[self.number]

    @property
    def is_confirmed(self) -> bool:
        return self.number in self.record.confirmed


def places_in(record: Record, sentence: int) -> list[FactPlace]:
    return [FactPlace(record, number) for number in record.annotations.facts_in(sentence)]


class Reader:
    """It keeps the records and the profiles that it has loaded."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._records: dict[str, Record] = {}
        # By an entity's slug, the profile of its canonical entity.
        self._profiles: dict[str, Profile] = {}

    def records(self, hits: Iterable[Hit]) -> dict[str, Record]:
        table = self._snapshot.documents
        missing = {hit.document for hit in hits} - self._records.keys()
        self._records |= {r.document.key: r for r in table.records(table.with_keys(missing))}
        return self._records

    def places(self, hits: list[Hit]) -> list[FactPlace]:
        """Of all facts in some sentences."""
        records = self.records(hits)
        return [place for hit in hits for place in places_in(records[hit.document], hit.number)]

    def citation(self, record: Record, number: int) -> Citation:
        document, sentence = record.document, record.annotations.sentences[number]
        return Citation(
            text=document.words(sentence),
            document=document.id,
            collection=document.collection,
            title=document.title or None,
            date=document.date,
            start=sentence.start,
            end=sentence.end,
            page=document.page_of(sentence),
            time=document.time_of(sentence),
            iri=self._snapshot.iri("context", record.contexts[number]),
            document_iri=self._snapshot.iri("document", document.key),
        )

    def facts(self, places: list[FactPlace]) -> list[Fact]:
        self.load_profiles(slug for place in places for slug in _slugs_around(place))
        return [self._fact(place) for place in places]

    def load_profiles(self, slugs: Iterable[str]) -> None:
        missing = set(slugs) - self._profiles.keys()
        self._profiles |= self._snapshot.entities.canonical_profiles(missing)

    def profile(self, record: Record, entity: int) -> Profile:
        """That of the canonical entity."""
        stored, slug = record.annotations.entities[entity], record.slugs[entity]
        if is_private_value(stored):
            return Profile(stored.label, stored.type, slug)
        if slug not in self._profiles:
            self.load_profiles([slug])
        return self._profiles[slug]

    def _fact(self, place: FactPlace) -> Fact:
        record, stored = place.record, place.stored
        source, spans = self.citation(record, stored.sentence), stored.spans()

        def participants(numbers: Iterable[int]) -> list[Participant]:
            found = (self.participant(record, number, stored.sentence) for number in numbers)
            return sorted(found, key=lambda participant: participant.start)

        fact = Fact(
            id=fact_id(record, stored, spans),
            iri=self._snapshot.iri("fact", fact_slug(record, place.number)),
            subjects=participants(stored.subjects),
            action=stored.action,
            words=stored.words,
            objects=participants(stored.objects),
            times=participants(stored.times),
            places=participants(stored.places),
            arguments=participants(stored.arguments),
            factuality=stored.factuality,
            negated=stored.negated,
            modality=stored.modality,
            speaker=None if stored.speaker is None else participants([stored.speaker])[0],
            confidence=stored.confidence,
            confirmed=place.is_confirmed,
            date=dating_of(record, place.number),
            source=source,
            wording=wording_of(source.text, spans),
            complement=complement_of(source.text, spans),
            statement="",
            steps=[],
        )
        if fact.speaker and stored.speaker is not None:
            fact.speaker.is_guess = is_guess = stored.speaker_is_guess
            speaker = record.annotations.mentions[stored.speaker]
            fact.speaker.is_sure &= is_sure_speaker(speaker, stored.sentence, is_guess=is_guess)
        self._state(fact, place, spans)
        return fact

    def _state(self, fact: Fact, place: FactPlace, spans: Spans) -> None:
        """Set a fact's statement and steps. Neither may read as more than its sentence says."""
        record = place.record
        subject, predicate, rest = statement_of(
            record.annotations,
            place.stored,
            fact.source.text,
            lambda entity: self.profile(record, entity).label,
            spans,
        )
        # "Did not buy [denied]" would read as the denial of a denial.
        is_told = fact.negated and _NEGATION.search(
            f"{subject} {predicate} {' '.join(rest.split()[:2])}"
        )
        factuality = "Asserted" if is_told and fact.factuality == "Denied" else fact.factuality
        negated = fact.negated and not is_told
        # "May buy [possible: may]" would say it twice.
        is_said = fact.modality == "be" or (fact.modality or "")[:4] in predicate.lower()
        modality = None if is_said else fact.modality
        note = qualification(factuality, negated, modality, None)
        fact.statement = " ".join(filter(None, (subject, predicate, rest, note and f"[{note}]")))
        first, last = fact.subjects, fact.objects
        if place.stored.is_passive or place.stored.rule == "existential":
            first, last = last, first
        whole_note = qualification(factuality, negated, modality, fact.speaker)
        steps = (
            Step(subject, "entity", first[0].entity if len(first) == 1 else None),
            Step(predicate, "action", fact.iri, whole_note),
            Step(rest, "entity", last[0].entity if len(last) == 1 else None),
        )
        fact.steps = [step for step in steps if step.text]

    def participant(
        self, record: Record, number: int, sentence: int, depth: int = 0
    ) -> Participant:
        """A mention, as it takes part in a fact of `sentence`."""
        mention = record.annotations.mentions[number]
        profile = None if mention.entity is None else self.profile(record, mention.entity)
        label = profile.label if profile else record.mention_text(number)
        participant = Participant(
            label=label,
            phrase=label,
            start=mention.start,
            entity=self._snapshot.iri("entity", profile.canonical) if profile else None,
            type=profile.type if profile else None,
            preposition=mention.preposition,
            quantifier=mention.quantifier,
            role=mention.role,
            is_sure=is_sure_reference(mention),
        )
        if mention.of is not None and depth < _MOST_OWNERS:
            participant.of = self.participant(record, mention.of, sentence, depth + 1)
        if amount := mention.amount:
            if amount.maximum is None:
                participant.value = float(amount.value)
            else:
                participant.min_value = float(amount.value)
                participant.max_value = float(amount.maximum)
            participant.unit, participant.per = amount.unit, amount.per
        if period := mention.period:
            participant.earliest, participant.latest = period.earliest, period.latest
        if mention.sentence == sentence and not participant.is_name:
            if record.mention_text(number).lower() not in _PRONOUNS:
                participant.phrase = _phrase(participant, mention, record)
                participant.is_sure = not participant.of or participant.of.is_sure
        return participant


def _slugs_around(place: FactPlace) -> Iterable[str]:
    record = place.record
    mentions = (
        record.annotations.mentions[n]
        for n in record.annotations.mentions_in(place.stored.sentence)
    )
    return (record.slugs[mention.entity] for mention in mentions if mention.entity is not None)


def _phrase(participant: Participant, mention: Mention, record: Record) -> str:
    """A noun as written, with what describes it and what it is of."""
    text, origin = (
        record.sentence_text(mention.sentence),
        record.annotations.sentences[mention.sentence].start,
    )
    written = text[mention.start - origin : mention.end - origin]
    before = text[: mention.start - origin].lower()
    modifiers = [w for w in mention.attributes if w.lower() in before and w not in written]
    if mention.quantifier and mention.quantifier != "no":
        modifiers.append(mention.quantifier)
    modifiers.sort(key=lambda word: before.rfind(word.lower()))
    if text.isupper() or (written.istitle() and participant.type == "iMisc"):
        written = written.lower()
    phrase, owner = " ".join([*modifiers, *written.split()]), participant.of
    if not owner:
        return phrase
    if owner.start > mention.start:
        return f"{phrase} {owner.preposition or 'of'} {owner}"
    between = before[owner.start - origin :]
    possesses = between.split(" ")[0] in _PRONOUNS or "'" in between or "’" in between
    return f"{possessive(owner.phrase) if possesses and owner.entity else owner} {phrase}"
