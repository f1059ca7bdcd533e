"""A name that may be short for another, and how it stands to that one in the document."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from extract.entities.opposition import are_opposed, is_parent, neighbours
from extract.entities.people import age_after
from extract.keys import legal_form
from extract.lexicon import words
from extract.tree import Phrase, Referent

GENERIC = words(
    "organisation-words", "holding-words", "organisation-nouns", "place-nouns", "generic-heads"
)
PARTICLES = words("name-particles")
PRODUCTS = words("product-nouns")
# So many of a name's mentions tell what it is.
SAMPLE = 5


@dataclass(slots=True)
class Short:
    """A name that may be short for another. `keys` are those of all the document's names."""

    parts: list[str]
    phrases: list[Phrase]
    type: str
    keys: Collection[str]


def type_of(phrases: Iterable[Phrase]) -> str:
    votes: Counter[str] = Counter()
    for phrase in phrases:
        sure = phrase.honorific or (phrase.role and phrase.type == "Person") or phrase.ticker
        if phrase.type == "Person" and age_after(phrase.tree, phrase.first, phrase.last):
            sure = "age"
        votes["Organization" if phrase.ticker else phrase.type] += 10 if sure else 1
    return min(votes, key=lambda name: (name == "iMisc", -votes[name], name))


def place_of(phrase: Phrase) -> tuple[int, int]:
    return phrase.tree.number, phrase.head.i


def sample_of(full: Referent) -> list[Phrase]:
    return full.phrases[:SAMPLE]


def is_set_against(phrase: Phrase, full: Referent) -> bool:
    return any(n.referent is full and are_opposed(phrase, n) for n in neighbours(phrase))


def is_opposed(short: Short, full: Referent) -> bool:
    return any(is_set_against(phrase, full) or is_parent(phrase) for phrase in short.phrases)


def comes_first(full: Referent, short: Short) -> bool:
    """A writer gives the full name before the short one, except in a headline."""
    first = next((phrase for phrase in short.phrases if phrase.tree.kind != "Title"), None)
    return not first or place_of(full.phrases[0]) < place_of(first)


def has_legal_form(short: Short) -> bool:
    return any(legal_form(phrase.name) for phrase in short.phrases)
