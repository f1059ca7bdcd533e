"""How the words of one name relate to those of another. Names are given as slugs."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import groupby

from extract.keys import name_key
from extract.lexicon import words
from extract.lexicon.known import demonyms, known_name
from extract.lexicon.nicknames import formal_names
from kg.rdf.terms import name_in, slug

PARTICLES = words("name-particles")
COMMON_NAMES = words("common-surnames", "male-names", "female-names")
BODY_ENDINGS = words("body-endings")
GENERIC = words("organisation-words") | BODY_ENDINGS
PORTFOLIO_HEADS = words("portfolio-heads")
_SOUND_PARTICLES = words("sound-particles")
_SOUNDS = str.maketrans("cgqzeiouy", "kkksaaaaa", "h")
_HARSH = str.maketrans("cgq", "kkk")
_INITIALS = {(a, b): a[0] + b[0] for a, b in map(str.split, words("openers-with-initials"))}
_LEAST_FOR_SOUND = 5
_LEAST_CUT = 5
_PLAIN = re.compile("[a-z]+")
LIKENESS = "~"


def words_of(name: str) -> list[str]:
    return name_in(name).split("_")


@cache
def _adjectives() -> dict[str, str]:
    return {adjective.lower(): place for adjective, place in demonyms().items()}


@lru_cache(maxsize=50_000)
def country_named(name: str) -> str | None:
    """The country that some words, in lower case, are the name or the adjective of."""
    countries = [known.title for known in known_name(name.upper()) if known.sort == "countries"]
    return countries[0] if countries else _adjectives().get(name)


@cache
def countries_by_slug() -> dict[str, str]:
    return {slug(name_key(country)): country for country in demonyms().values()}


def placing(name: str) -> tuple[str, str] | None:
    """The country and the rest, for a name such as "West German Bundesbank"."""
    parts = words_of(name)
    for length in (2, 1):
        has_rest = len(parts) > length and parts[length] not in PARTICLES
        if has_rest and (country := country_named(" ".join(parts[:length]))):
            return country, "_".join(parts[length:])
    return None


def surnames(name: str) -> list[str]:
    """The last word of a person's name, and all after the first if that is more."""
    parts = words_of(name)
    if not 1 < len(parts) <= 4 or "and" in parts:
        return []
    return sorted({parts[-1], "_".join(parts[1:])})


def beginnings(name: str) -> Iterator[str]:
    """What an organisation may be called for short: its name less its general words."""
    parts = words_of(name)
    for length in range(len(parts) - 1, 0, -1):
        is_general = parts[length] in GENERIC or parts[length] in PARTICLES
        if parts[length - 1] not in PARTICLES and (is_general or length == 1):
            if length > 1 or not (parts[0] in GENERIC or country_named(parts[0])):
                yield "_".join(parts[:length])
        if not is_general:
            return


def is_clipped(short: str, full: str) -> bool:
    """As "Fed" is from "Federal Reserve", or "Lib Dems" from "Liberal Democrats"."""
    parts, whole = words_of(short), words_of(full)
    if len(whole) < 2 or len(parts) not in (1, len(whole)) or parts == whole[: len(parts)]:
        return False
    if len(parts) == 1:
        return 3 <= len(parts[0]) <= min(4, len(whole[0]) - 3) and whole[0].startswith(parts[0])
    stems = [part.removesuffix("s") for part in parts]
    is_same_number = parts[-1].endswith("s") == whole[-1].endswith("s")
    pairs = list(zip(stems, whole, strict=True))
    is_shorter = len("".join(whole)) - len("".join(parts)) >= 4
    are_cut = all(
        len(stem) > 2 and word.startswith(stem) and word.isalpha() for stem, word in pairs
    )
    return is_same_number and is_shorter and are_cut


def is_contracted(short: str, full: str) -> bool:
    """As "VW" is from "Volkswagen", or "Yugansk" from "Yuganskneftegas"."""
    short, full = name_in(short), name_in(full)
    if "_" in short + full or not short.isalpha() or len(full) < len(short) + _LEAST_CUT:
        return False
    rest = iter(full)
    is_picked = len(short) <= 3 and short[0] == full[0] and all(letter in rest for letter in short)
    return is_picked or (len(short) > 4 and full.startswith(short))


def is_ending(short: str, full: str) -> bool:
    return name_in(full).endswith(f"_{name_in(short)}")


def is_beginning(short: str, full: str) -> bool:
    return name_in(full).startswith(f"{name_in(short)}_")


def is_portfolio(short: str, full: str) -> bool:
    """As "Commons" is of "House of Commons"."""
    whole = words_of(full)
    return whole[0] in PORTFOLIO_HEADS and whole[1:] == ["of", *words_of(short)]


def is_acronym(short: str, full: str) -> bool:
    """Its letters begin the words of the full name, in any order, or all but the small ones."""
    letters, whole = sorted(short.replace("_and_", "").replace("_", "")), words_of(full)
    if len(whole) < 2 or short in whole:
        return False
    main = [part for part in whole if part not in PARTICLES]
    spellings = (
        "".join(part if len(part) == 2 and n == 0 else part[0] for n, part in enumerate(main)),
        "".join(part[0] for part in main),
        "".join(part[0] for part in whole if part != "and"),
        "".join(part[0] for part in whole),
    )
    # A legal form, which the slug lacks, may give a last letter.
    return any(letters in (sorted(initials), sorted(f"{initials}c")) for initials in spellings)


def in_usual_order(name: str) -> list[str]:
    """ "Department of Trade" becomes "Trade Department"."""
    parts = words_of(name)
    for n, part in enumerate(parts[:-2]):
        if part in PORTFOLIO_HEADS and parts[n + 1] in ("of", "for"):
            start = n + 3 if parts[n + 2] == "the" and parts[n + 3 :] else n + 2
            return [*parts[:n], *parts[start:], part]
    return parts


def letters_of(name: str) -> str:
    """The name without what writers vary freely: spaces, "al-", -ise or -ize, word order."""
    parts = in_usual_order(name)
    if parts[3:] and (letters := _INITIALS.get((parts[0], parts[1]))):
        parts = [letters, *parts[2:]]
    kept = [part for part in parts[:-1] if part not in _SOUND_PARTICLES] or parts[:-1]
    return "".join([*kept, parts[-1]]).replace("isation", "ization").replace("centre", "center")


def _sound(word: str) -> str:
    """Roughly the same for the ways in which a foreign name is spelled."""
    if len(word) < _LEAST_FOR_SOUND or not _PLAIN.fullmatch(word):
        return word
    plain = word.removesuffix("s").replace("ph", "f").translate(_SOUNDS)
    sounds = "".join(letter for letter, _ in groupby(plain))
    consonants = sounds.replace("a", "")
    return consonants if len(consonants) >= 4 else sounds


@lru_cache(maxsize=100_000)
def likeness(name: str, is_person: bool) -> str:
    """A key that variants of a name share. Few other names do."""
    parts = words_of(name)
    if not is_person or len(parts) < 2:
        return LIKENESS + _sound(letters_of(name))
    # The initial of the formal name, which is all that "Bob" and "Robert" have in common.
    initial = min(formal_names(parts[0]) or parts[:1])[:1].translate(_SOUNDS)
    return f"{LIKENESS}{initial} {_sound(parts[-1])}"


@lru_cache(maxsize=50_000)
def slips(one: str, other: str) -> int:
    """How many small changes of spelling part two words; 3 stands for any more than two."""
    if one == other:
        return 0
    if not (_PLAIN.fullmatch(one) and _PLAIN.fullmatch(other)) or min(map(len, (one, other))) < 4:
        return 3
    ours, theirs = sorted(_plainly(word) for word in (one, other))
    if ours[0] != theirs[0] and not {ours[0], theirs[0]} <= set("aeiouy"):
        return 3
    changes = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    changed = sum(max(b - a, d - c) for tag, a, b, c, d in changes if tag != "equal")
    is_swap = changed == 2 and sorted(ours) == sorted(theirs)
    return 1 if is_swap or not changed else min(changed, 3)


def is_misprint(one: str, other: str) -> bool:
    """Of two names of one word, which have no other words to show that they are one.

    Politico is not Politics, nor Brittany Britain, but Hizbullah is Hezbollah.
    """
    if {one, other} == {stem := min(one, other), f"{stem}s"} or _plainly(one) == _plainly(other):
        return True
    ends = {word[-1].replace("z", "s") for word in (one, other)}
    return len(ends) == 1 and abs(len(one) - len(other)) <= 1


def _plainly(word: str) -> str:
    """Without doubled letters and a silent "h", and with one letter for each harsh sound."""
    plain = word[0].translate(_HARSH) + word[1:].replace("h", "").replace("y", "i")
    return "".join(letter for letter, _ in groupby(plain))
