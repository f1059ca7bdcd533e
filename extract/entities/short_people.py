"""Whether a name is short for a person's: a surname, a first name or a nickname."""

from extract.entities.people import FIRST_NAMES, without_generation
from extract.entities.short import (
    GENERIC,
    PARTICLES,
    PRODUCTS,
    SAMPLE,
    Short,
    comes_first,
    has_legal_form,
    place_of,
)
from extract.keys import legal_form, name_key
from extract.lexicon import words
from extract.lexicon.known import known_name
from extract.lexicon.nicknames import formal_names
from extract.tree import Phrase, Referent

_BEFORE_FIRST_NAMES = words("titles-of-first-names")
_WESTERN_NAMES = (FIRST_NAMES | words("common-surnames")) - words("surnames-written-first")
_PLACE_PREPOSITIONS = words("place-prepositions") | {"to", "from"}


def is_mistyped_person(short: Short, whole: list[str], full: Referent) -> bool:
    is_plain = (
        len(whole) <= 3 and GENERIC.isdisjoint(whole) and not legal_form(full.phrases[0].name)
    )
    is_surname = short.type == "Person" and short.parts == whole[-1:]
    return is_surname and is_plain and full.type != "Location" and PARTICLES.isdisjoint(whole[1:])


def is_persons_name(short: Short, whole: list[str], full: Referent) -> bool:
    if has_legal_form(short):
        return False
    # A town or a firm that is named first is no short form of a later "Anna Tarn".
    if short.type in ("Location", "Organization") and _is_established(short, full):
        return False
    parts, generation = without_generation(short.parts)
    whole, full_generation = without_generation(whole)
    if generation and generation != full_generation:
        is_father = generation == "sr" and not full_generation and len(parts) < len(whole)
        return is_father and _has_namesake(short, whole)
    if parts == whole:
        # The father goes without "Sr." more often than the son without "Jr.".
        is_alone = full_generation != "jr" or f"{' '.join(whole)} sr" not in short.keys
        return len(parts) == 1 or not is_alone or comes_first(full, short)
    if full_generation == "jr" and not generation and parts[1:] and not comes_first(full, short):
        return False  # Tom Marr, and then his son Tom Gil Marr Jr.
    if parts[-1] == whole[-1] and "of" not in whole:
        return set(parts) <= set(whole) or (len(parts) == 2 and _is_familiar(parts[0], whole[0]))
    if parts != whole[: len(parts)]:
        return False
    if len(parts) > 1 or not any(map(_has_title_of_surname, short.phrases)):
        is_thing = parts[0] not in FIRST_NAMES and whole[-1] in PRODUCTS
        must_follow = short.type == "Location" or len(parts) > 1
        return not is_thing and (not must_follow or comes_first(full, short))
    # "Mr Howard" is no Howard Flight, though "Mr Wen" is Wen Jiabao.
    return parts[0] not in _WESTERN_NAMES and whole[-1] not in short.keys


def _has_namesake(short: Short, whole: list[str]) -> bool:
    """ "Marr Sr" sets one Marr off from another. Beside a single Tom Marr, he is that one's father."""
    full_names = (without_generation(key.split())[0] for key in short.keys)
    return sum(len(parts) > 1 and parts[-1] == whole[-1] for parts in full_names) > 1 or (
        f"{whole[-1]} jr" in short.keys
    )


def _is_established(short: Short, full: Referent) -> bool:
    start = place_of(full.phrases[0])
    earlier = (p for p in short.phrases[:SAMPLE] if p.tree.kind != "Title" and place_of(p) < start)
    return sum(phrase.type == short.type for phrase in earlier) > 1


def _is_familiar(given: str, other: str) -> bool:
    """An initial, or "Ken" beside "Kenneth"."""
    if len(given) == 1:
        return given == other[0]
    return other in formal_names(given) or given in formal_names(other)


def _has_title_of_surname(name: Phrase) -> bool:
    title = name.honorific or name.tree.before(name.first)
    is_titled = name.honorific or (name.role and name.tree.tokens[name.first.i - 1].text.istitle())
    return bool(is_titled) and title not in _BEFORE_FIRST_NAMES


def has_surname(referent: Referent, surname: str) -> bool:
    parts, _ = without_generation(name_key(referent.phrases[0].name).split())
    return " ".join(parts).endswith(surname)


def may_be_person(phrase: Phrase, short: Short, full: Referent) -> bool:
    """Beside Sydney Varlo, "Sydney hired" is she, and "in Sydney" the city."""
    if not known_name(phrase.name) or phrase.honorific or phrase.role:
        return True
    if phrase.preposition in ("in", "near") or phrase.name != phrase.text:
        return False
    if phrase.type != "Location":
        return True
    is_also_place = any(p.preposition in ("in", "near") for p in short.phrases[:SAMPLE])
    if phrase.head.dep in ("nsubj", "nsubjpass"):
        return not is_also_place or phrase.head.head.lemma != "be"
    is_locating = phrase.preposition in _PLACE_PREPOSITIONS or phrase.head.dep == "compound"
    is_surname = has_surname(full, " ".join(short.parts))
    return not is_also_place and (is_surname or not is_locating)
