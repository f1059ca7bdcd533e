"""Tell the names in a query from its ordinary words: "WHO" from "who", and "AIDS" from "hearing aids".

Capitals decide where the user chose them. Elsewhere it is how the documents use the words.
"""

import re
from typing import NamedTuple

from tantivy import Query

from extract.keys import name_key
from extract.lexicon import words
from extract.lexicon.known import known_aliases
from kg.identity.votes import ESTABLISHED
from kg.index.table import all_of
from kg.read.bearers import candidates_for
from kg.read.candidate import Candidate, Fit, names_of, profile_in
from kg.read.fitting import has_apostrophe
from kg.read.wordings import other_numbers, without_possessive
from kg.stemming import STOP_WORDS, stems
from kg.store.snapshot import Snapshot

ASKING = frozenset("what who whom when where why how which describe explain tell discuss".split())
_WORD = re.compile(r"[^\s,;:?!\"“”()]+")
_LONGEST_NAME = 6
# In a query this short, any word may be a name.
_SHORT = 4
# Words are a name if it is meant in this share of the sentences that have them.
_USUALLY = 0.4
_HONORIFICS = words("honorifics")
_NOUN_OPENERS = words("noun-openers")


class Name(NamedTuple):
    """Words up to `end` that name the first of `candidates`. They may be an ordinary word too."""

    text: str
    end: int
    candidates: list[Candidate]
    is_ordinary_too: bool


class NameFinder:
    """`scope` holds the sentences that the query is about. Only their entities can be meant."""

    def __init__(self, snapshot: Snapshot, text: str, scope: Query) -> None:
        self._snapshot, self._scope = snapshot, scope
        self.words = [self._without_ending(word) for word in _WORD.findall(text)]
        self._is_question = "?" in text
        # In "WHO BOUGHT IT" or "Tell Us More", capitals single nothing out.
        self._is_shouted = text.isupper() and len(self.words) > 1
        self._is_headline = len(self.words) > 2 and not any(map(str.islower, self.words))
        keys = {
            name_key(" ".join(self.words[first:end]))
            for first in range(len(self.words))
            for end in self._ends(first)
        }
        self._known: set[str] = set()
        self._terms: set[str] = set()
        plurals = {other for key in keys if key.count(" ") == 1 for other in other_numbers(key)}
        for entry in snapshot.entities.entries("name", keys | plurals):
            (self._known if entry.is_named else self._terms).update(map(name_key, names_of(entry)))

    def name_at(self, first: int) -> Name | None:
        """The longest name that starts at a word."""
        names = (self._name(first, end) for end in self._ends(first) if self._may_be(first, end))
        return next(filter(None, names), None)

    def _without_ending(self, word: str) -> str:
        """Without its possessive ending, unless that is part of a name such as "Moody's"."""
        bare, key = without_possessive(word), name_key(word)
        if bare != word:
            for entry in self._snapshot.entities.entries("name", [key]):
                label = profile_in(entry).label
                if entry.is_named and name_key(label) == key and has_apostrophe(entry):
                    return word
        return bare

    def _ends(self, first: int) -> range:
        return range(min(first + _LONGEST_NAME, len(self.words)), first, -1)

    def _may_be(self, first: int, end: int) -> bool:
        """A cheap test, before the words are looked up."""
        span = self.words[first:end]
        text, opening = " ".join(span), span[0].lower().rstrip(".")
        is_whole = len(span) == len(self.words)
        if len(span) > 1 and opening == "the":
            # The article is left out of a name, unless it is what makes "who" one.
            return len(span) == 2 and span[1].lower() in STOP_WORDS
        if len(span) > 1 and span[-1].lower() == "and":
            return False
        if name_key(text) in self._known or known_aliases(text):
            return True
        if len(span) == 1:
            return opening not in STOP_WORDS and (len(self.words) <= _SHORT or not text.islower())
        is_capitalised = not self._is_headline and all(word[0].isupper() for word in span)
        return is_capitalised or opening in _HONORIFICS or (is_whole and len(span) <= _SHORT)

    def _name(self, first: int, end: int) -> Name | None:
        text = " ".join(self.words[first:end])
        opens_sentence = end == 1 < len(self.words) and text.istitle()
        found = candidates_for(self._snapshot.entities, text.lower() if opens_sentence else text)
        taken = next((one for one in found if self._count(self._mentions([one]))), None)
        if not taken or not taken.leader.is_named:
            return None
        found.sort(key=lambda one: one is not taken)
        is_function_word = name_key(text) in STOP_WORDS and "." not in text.rstrip(".")
        is_usual = not _looks_inflected(text, taken) and self._is_usually_name(text, found)
        if is_function_word and end == first + 1:
            is_name = self._is_no_function_word(first, found)
        elif end == first + 1 and self._is_part_of_term(first, found):
            is_name = False
        else:
            is_name = is_usual or self._is_marked(first, end, taken)
        has_term = any(one.leader.scope == "term" for one in found)
        is_word = is_function_word or (not is_usual and (has_term or taken.is_acronym(text)))
        return Name(text, end, found, is_word) if is_name else None

    def _is_marked(self, first: int, end: int, taken: Candidate) -> bool:
        """Whether the query itself shows that some words are a name."""
        text = " ".join(self.words[first:end])
        is_whole = end - first == len(self.words)
        if taken.fit == Fit.OPENING:
            return is_whole and not text.islower()
        if text.isupper() and not self._is_shouted:
            return True
        if taken.is_acronym(text):
            stands_alone = not first or self.words[first - 1].lower() in _NOUN_OPENERS
            is_likely = taken.documents >= ESTABLISHED and _looks_inflected(text, taken)
            return is_likely and stands_alone
        if (is_whole and end == 1) or self.words[first].lower().rstrip(".") in _HONORIFICS:
            return True
        chosen = self.words[max(first, 1) : end]
        is_plain_case = (is_whole or not self._is_headline) and not self._is_shouted
        return is_plain_case and not all(map(str.islower, chosen))

    def _is_part_of_term(self, at: int, found: list[Candidate]) -> bool:
        """As "brown" is in "brown sugar", and "ID" in "ID cards"."""
        if self.words[at].istitle() and at:
            return False
        for first in {max(at - 1, 0), at}:
            pair = " ".join(self.words[first : first + 2])
            key = name_key(pair)
            is_term = " " in key and not self._terms.isdisjoint({key, *other_numbers(key)})
            if is_term and not self._is_usually_name(pair, found):
                return True
        return False

    def _is_no_function_word(self, at: int, found: list[Candidate]) -> bool:
        word, taken = self.words[at], found[0]
        if len(self.words) == 1:
            return word.isupper() or taken.documents >= ESTABLISHED
        is_stressed = word.isupper() and len(word) > 1 and not self._is_shouted
        if not at and word.lower() in ASKING:
            return is_stressed and not self._is_question
        if is_stressed:
            return True
        if word.istitle() and at and not self._is_headline and taken.profile.type == "Person":
            return True
        # "us economy" is the country's, and "us about" is not.
        following = self.words[at + 1 : at + 2]
        if not following or following[0].lower() in STOP_WORDS:
            return False
        pair = f"{word} {following[0]}"
        return bool(self._count(self._having(pair))) and self._is_usually_name(pair, found[:1])

    def _is_usually_name(self, text: str, found: list[Candidate]) -> bool:
        if not stems(text):
            return False
        having = self._having(text)
        named = self._mentions([one for one in found if one.leader.is_named])
        total = self._count(having)
        if not total:  # The documents say it otherwise, so it is at least no word of theirs.
            return found[0].fit < Fit.OPENING
        return self._count(having, named) >= _USUALLY * total

    def _having(self, text: str) -> Query:
        return self._snapshot.sentences.phrase(stems(text))

    def _mentions(self, candidates: list[Candidate]) -> Query:
        slugs = (slug for one in candidates for slug in one.slugs)
        return self._snapshot.sentences.any_of("entity", slugs)

    def _count(self, *queries: Query) -> int:
        return self._snapshot.sentences.count(all_of([*queries, self._scope]))


def _looks_inflected(text: str, taken: Candidate) -> bool:
    """The index cannot tell "AIDS" from "aid", so its counts say nothing of such an acronym."""
    return stems(text) == [text.lower().removesuffix("s")] != [text.lower()] and taken.is_acronym(
        text
    )
