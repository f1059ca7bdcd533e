"""What a reader has in mind at one point of a document."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from extract.coref.candidates import (
    CLASSES,
    GENDERS,
    SUBJECTS,
    Class,
    classes_for,
    is_one_of_several,
    is_reporter,
    slot_head,
)
from extract.coref.ranker import Feature
from extract.tree import Phrase, Referent, Token

# How many sentences back a candidate may stand. One that pronouns have stood for lasts longer.
_REACH = {"person": 12, "it": 3, "they": 4}
_CHAIN_REACH = 3
_MOST_CANDIDATES = 14
# Past so many, only subjects and things that recur are offered.
_NEAREST = 5
_MOST_CHAINS = 3
_MOST_GOVERNORS = 8
_TELLING_CHANCE = 0.85


@dataclass(slots=True, eq=False)
class History:
    """What has been said of one referent so far."""

    mentions: int = 0
    # Those that are no pronouns, and those that are subjects.
    namings: int = 0
    subjects: int = 0
    reports: int = 0
    # The last pronoun that stood for it.
    called: str = ""
    # The sex that pronouns have shown beyond doubt.
    gender: str | None = None
    # The latest words that it was the subject, the object or the owner of.
    governors: tuple[str, ...] = ()


@dataclass(slots=True, eq=False)
class Candidate:
    phrase: Phrase
    history: History
    is_quoted: bool
    # Its features that hold whatever the pronoun. They are found at first need.
    features: list[Feature] | None = None
    word_class: int | None = None


def telling_mentions(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Each referent's first mention among these, and its first as a subject."""
    seen: dict[History, bool] = {}
    found = []
    for candidate in candidates:
        is_subject = candidate.phrase.head.dep in SUBJECTS
        if is_subject > seen.get(candidate.history, -1):
            seen[candidate.history] = is_subject
            found.append(candidate)
    return found


class Memory:
    """Takes a document's phrases in order. `speakers` has the speaker of each quoted word."""

    def __init__(self, speakers: dict[Token, Phrase | None]) -> None:
        self.speakers = speakers
        self.first_subject: History | None = None
        self.first_person: History | None = None
        # The subject of the latest verb of saying that is itself in no quotation.
        self.reporter: History | None = None
        self.last_pronouns: dict[Class, Phrase] = {}
        self._histories: dict[Referent, History] = {}
        self._recent: dict[Class, deque[Candidate]] = {
            kind: deque(maxlen=_MOST_CANDIDATES) for kind in ("person", "it", "they")
        }
        self._chains: dict[Class, dict[History, Candidate]] = {kind: {} for kind in self._recent}

    def candidate(self, phrase: Phrase) -> Candidate:
        assert phrase.referent
        history = self._histories.get(phrase.referent)
        if history is None:
            history = self._histories[phrase.referent] = History()
        return Candidate(phrase, history, phrase.head in self.speakers)

    def remember(self, phrase: Phrase) -> Candidate | None:
        head = phrase.head
        if head.lower in CLASSES:
            self.last_pronouns[CLASSES[head.lower]] = phrase
        if not phrase.referent:
            return None
        candidate = self.candidate(phrase)
        history, is_chained = candidate.history, self._note(candidate)
        for kind in classes_for(phrase):
            self._recent[kind].appendleft(candidate)
            chains = self._chains[kind]
            if chains.pop(history, None) or is_chained:
                chains[history] = candidate
                if len(chains) > _MOST_CHAINS:
                    del chains[next(iter(chains))]
        return candidate

    def _note(self, candidate: Candidate) -> bool:
        """Add a mention to its history, and say whether the text is now about its referent."""
        phrase, history = candidate.phrase, candidate.history
        slot = slot_head(phrase.head)
        history.mentions += 1
        if phrase.form != "pronoun":
            history.namings += 1
            if phrase.type == "Person":
                self.first_person = self.first_person or history
        elif phrase.head.lower in CLASSES:
            history.called = GENDERS.get(phrase.head.lower) or CLASSES[phrase.head.lower]
            if phrase.reference_chance >= _TELLING_CHANCE:
                history.gender = history.gender or GENDERS.get(phrase.head.lower)
        if slot.dep in ("nsubj", "nsubjpass", "dobj", "poss"):
            history.governors = (slot.head.lemma, *history.governors[:_MOST_GOVERNORS])
        if slot.dep in SUBJECTS:
            history.subjects += 1
            self.first_subject = self.first_subject or history
            if is_reporter(slot) and not candidate.is_quoted:
                history.reports += 1
                self.reporter = history
                return True
        return phrase.form == "pronoun"

    def groups(self, sentence: int) -> list[Candidate]:
        """The latest of the people who are named together, for all of whom "they" may stand."""
        people = (c for c in self._recent["person"] if c.phrase.tree.number >= sentence - 1)
        return [c for c in people if is_one_of_several(c.phrase)][:2]

    def candidates(self, kind: Class, sentence: int) -> list[Candidate]:
        """The nearest first."""
        first = sentence - _REACH[kind]
        recent = telling_mentions([c for c in self._recent[kind] if c.phrase.tree.number >= first])
        found = recent[:_NEAREST] + [
            c for c in recent[_NEAREST:] if c.phrase.head.dep in SUBJECTS or c.history.mentions > 1
        ]
        offered = {candidate.history for candidate in found}
        first = sentence - _CHAIN_REACH * _REACH[kind]
        chains = reversed(self._chains[kind].values())
        return found + [
            c for c in chains if c.phrase.tree.number >= first and c.history not in offered
        ]
