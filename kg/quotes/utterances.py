"""Find what each speaker says in a document: whole quotations, and reported statements."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from extract.annotations import Annotations, StoredFact
from extract.lexicon import words
from extract.speakers.tags import BELIEVING
from kg.quotes.marks import uttered_words
from kg.quotes.quote import Kind, QuotedWords
from kg.read.certainty import is_sure_speaker
from kg.records import Record
from kg.retrieve.sentence import PoolDocument, PoolSentence
from kg.stemming import stems

_STATING_ACTS = words("stating-acts")
_SPORTING_OBJECTS = words("things-defended-in-sport")
_SPEAKING_TYPES = frozenset({"Person", "Organization", "Location", "Group"})
_PRESENT = frozenset({"i", "we", "you"})


@dataclass(eq=False)
class Utterance:
    """Sentences that follow each other. `speaker` is a mention."""

    sentences: list[PoolSentence]
    speaker: int
    kind: Kind
    # The sentences for which the speaker is not settled.
    doubted: list[PoolSentence]

    @property
    def document(self) -> PoolDocument:
        return self.sentences[0].document

    @property
    def record(self) -> Record:
        return self.document.record

    @property
    def entity(self) -> int | None:
        return self.record.annotations.mentions[self.speaker].entity

    @property
    def context(self) -> PoolSentence | None:
        first = self.sentences[0]
        before = self.document.prose[first.position - 1] if first.position else None
        return None if before is None else self.document.sentence(before)

    @cached_property
    def words(self) -> list[QuotedWords]:
        if self.kind == "reported":
            return []
        return uttered_words(self.sentences, self.speaker, self.doubted)

    @cached_property
    def wording(self) -> str:
        """The stems of the very words, or of a reported statement."""
        texts = [part.text for part in self.words] or [s.text for s in self.sentences]
        return " ".join(stems(" ".join(texts)))

    @property
    def stems(self) -> tuple[str, ...]:
        """Those of each sentence, with spaces between."""
        return tuple(" ".join(sentence.stems) for sentence in self.sentences)

    @property
    def place(self) -> tuple[str, str, int]:
        return self.sentences[0].place

    def without_guesses(self) -> "Utterance | None":
        """The first run of sentences whose speaker is sure."""
        for is_doubted, run in groupby(self.sentences, self.doubted.__contains__):
            if not is_doubted:
                return Utterance(list(run), self.speaker, self.kind, [])
        return None


def utterances_in(document: PoolDocument, numbers: Iterable[int]) -> Iterator[Utterance]:
    """In the sentences with those numbers."""
    annotations = document.record.annotations
    sentences = map(document.sentence, numbers)
    for (speaker, _), group in groupby(sentences, _quotation_of):
        run = list(group)
        if speaker is not None:
            doubted = [
                sentence
                for sentence in run
                if not _is_sure(sentence, speaker, is_guess=sentence.stored.speaker_is_guess)
            ]
            yield Utterance(run, speaker, "quotation", doubted)
        for sentence in run:
            told = set(annotations.speaking(speaker))
            for number, is_guess in _reported_speakers(sentence, is_quoted=speaker is not None):
                entity = annotations.mentions[number].entity
                if entity is not None and entity not in told:
                    told.add(entity)
                    is_sure = _is_sure(sentence, number, is_guess=is_guess)
                    yield Utterance([sentence], number, "reported", [] if is_sure else [sentence])


def is_second_hand(annotations: Annotations, speaker: int) -> bool:
    """As the police are in "Marr said the police had said so": only Marr was heard."""
    facts = (
        annotations.facts[n] for n in annotations.facts_in(annotations.mentions[speaker].sentence)
    )
    own = annotations.speaking(speaker)
    tellers = [f.speaker for f in facts if speaker in f.subjects and f.spans().implied is None]
    return bool(tellers) and all(
        teller is not None and teller != speaker and annotations.speaking(teller) != own
        for teller in tellers
    )


def _quotation_of(sentence: PoolSentence) -> tuple[int | None, int | None]:
    """Its speaker, and for a turn in a transcript, which may fill pages, its paragraph."""
    record, speaker = sentence.document.record, sentence.stored.speaker
    if speaker is None or record.mention_text(speaker).lower() in _PRESENT:
        return None, None
    annotations = record.annotations
    if annotations.sentences[annotations.mentions[speaker].sentence].kind == "Furniture":
        return speaker, sentence.stored.paragraph
    # After a colon come the very words, whoever passes them on.
    is_verbatim = ":" in record.sentence_text(annotations.mentions[speaker].sentence)
    return speaker if is_verbatim or not is_second_hand(annotations, speaker) else None, None


def _is_sure(sentence: PoolSentence, speaker: int, *, is_guess: bool) -> bool:
    mention = sentence.document.record.annotations.mentions[speaker]
    return is_sure_speaker(mention, sentence.number, is_guess=is_guess)


def _reported_speakers(sentence: PoolSentence, *, is_quoted: bool) -> Iterator[tuple[int, bool]]:
    """Each with whether it is a guess."""
    record = sentence.document.record
    annotations = record.annotations
    for fact in sentence.facts:
        if fact.speaker is None:
            if _is_statement(fact, record):
                yield from ((n, False) for n in fact.subjects if can_speak(annotations, n))
        elif not is_second_hand(annotations, fact.speaker):
            is_here = annotations.mentions[fact.speaker].sentence == sentence.number
            is_heard = record.mention_text(fact.speaker).lower() not in _PRESENT
            is_heard = is_heard and not _is_only_thought(fact, annotations)
            if is_heard and (is_here or not is_quoted):
                yield fact.speaker, fact.speaker_is_guess


def _is_only_thought(fact: StoredFact, annotations: Annotations) -> bool:
    """ "Marr believes so" reports her words. "She left because she felt ill" does not."""
    while fact.governor is not None and fact.speaker is not None:
        fact = annotations.facts[fact.governor]
    return fact.action in BELIEVING and fact.rule not in ("main", "conj")


def _is_statement(fact: StoredFact, record: Record) -> bool:
    """ "Marr condemned the toll" tells what she said, though no clause has her words."""
    is_act = fact.action in _STATING_ACTS or fact.action.partition(" ")[0] in _STATING_ACTS
    if not is_act or fact.factuality != "Asserted" or fact.state == "Future":
        return False
    is_main = fact.rule in ("main", "conj") and fact.governor is None
    return is_main and not any(record.mention_text(n) in _SPORTING_OBJECTS for n in fact.objects)


def can_speak(annotations: Annotations, mention: int) -> bool:
    return any(
        annotations.entities[n].type in _SPEAKING_TYPES for n in annotations.speaking(mention)
    )
