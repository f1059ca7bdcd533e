"""Whether a name is short for a fuller one of the same document."""

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass

from extract.entities.acronyms import acronyms, initials_in, short_form
from extract.entities.opposition import are_opposed, neighbours
from extract.entities.people import FIRST_NAMES, without_generation
from extract.keys import legal_form, name_key
from extract.lexicon import words
from extract.lexicon.known import known_name
from extract.lexicon.nicknames import formal_names
from extract.tree import Phrase, Referent

_BEFORE_FIRST_NAMES = words("titles-of-first-names")
_WESTERN_NAMES = (FIRST_NAMES | words("common-surnames")) - words("surnames-written-first")
_PARTICLES = words("name-particles")
GENERIC = words("organisation-words", "holding-words", "organisation-nouns", "place-nouns")
GENERIC |= words("generic-heads")
_HOLDING = words("holding-words", "whole-bodies")
_DIVISIONS = words("division-words")
_PUBLIC_BODIES = words("public-bodies")
_PRODUCTS = words("product-nouns")
_CLIPPINGS = {tuple(pair.split()) for pair in words("clippings")}
_PLACE_PREPOSITIONS = words("place-prepositions") | {"to", "from"}
# So many of a name's mentions tell what it is.
_SAMPLE = 5


@dataclass(slots=True)
class Short:
    """A name that may be short for another. `keys` are those of all the document's names."""

    parts: list[str]
    phrases: list[Phrase]
    type: str
    keys: Container[str]


def type_of(phrases: Iterable[Phrase]) -> str:
    votes: Counter[str] = Counter()
    for phrase in phrases:
        sure = phrase.honorific or (phrase.role and phrase.type == "Person") or phrase.ticker
        votes["Organization" if phrase.ticker else phrase.type] += 10 if sure else 1
    return min(votes, key=lambda name: (name == "iMisc", -votes[name], name))


def place_of(phrase: Phrase) -> tuple[int, int]:
    return phrase.tree.number, phrase.head.i


def handles(referent: Referent) -> set[str]:
    """The single words by which a shorter name can find this one."""
    parts, _ = without_generation(name_key(referent.phrases[0].name).split())
    found = {parts[0][:3], parts[-1], *referent.key.split()[-1:]}
    for phrase in referent.phrases[:_SAMPLE]:
        found |= acronyms(phrase.text)
        if short := short_form(phrase):
            found.add(short)
    return found


def handles_sought(key: str) -> set[str]:
    parts, _ = without_generation(key.split())
    return {parts[0][:3], parts[-1], key.replace(" and ", "").replace("/", "")}


def is_short_for(short: Short, full: Referent) -> bool:
    whole = name_key(full.phrases[0].name).split()
    if is_defined_as(short, full):
        return True
    if short.parts == whole or full.phrases[0].region:
        return False
    if letters := initials_in(min((phrase.name for phrase in short.phrases), key=len)):
        if full.type != "Person" and any(letters in acronyms(p.text) for p in _sample(full)):
            known = known_name(short.phrases[0].name)
            is_fitting = not known or known == known_name(full.phrases[0].text)
            return is_fitting and (len(letters) > 2 or not _is_opposed(short, full))
    if len(short.parts) > len(whole):
        return False
    if full.type == "Person" or _is_mistyped_person(short, whole, full):
        return _is_persons_name(short, whole, full)
    return _is_things_name(short, whole, full) and not _is_opposed(short, full)


def is_defined_as(short: Short, full: Referent) -> bool:
    return len(short.parts) == 1 and any(short_form(p) == short.parts[0] for p in _sample(full))


def is_set_against(phrase: Phrase, full: Referent) -> bool:
    return any(n.referent is full and are_opposed(phrase, n) for n in neighbours(phrase))


def has_surname(referent: Referent, surname: str) -> bool:
    parts, _ = without_generation(name_key(referent.phrases[0].name).split())
    return " ".join(parts).endswith(surname)


def may_be_person(phrase: Phrase, short: Short, full: Referent) -> bool:
    """Beside Sydney Varlo, "Sydney hired" is she, and "in Sydney" the city."""
    if not known_name(phrase.name) or phrase.honorific or phrase.role:
        return True
    if phrase.preposition in ("in", "near") or phrase.region or phrase.name != phrase.text:
        return False
    if phrase.type != "Location":
        return True
    is_also_place = any(p.preposition in ("in", "near") for p in short.phrases[:_SAMPLE])
    if phrase.head.dep in ("nsubj", "nsubjpass"):
        return not is_also_place or phrase.head.head.lemma != "be"
    is_locating = phrase.preposition in _PLACE_PREPOSITIONS or phrase.head.dep == "compound"
    is_surname = has_surname(full, " ".join(short.parts))
    return not is_also_place and (is_surname or not is_locating)


def _sample(full: Referent) -> list[Phrase]:
    return full.phrases[:_SAMPLE]


def _is_opposed(short: Short, full: Referent) -> bool:
    return any(is_set_against(phrase, full) for phrase in short.phrases)


def _comes_first(full: Referent, short: Short) -> bool:
    """A writer gives the full name before the short one, except in a headline."""
    first = next((phrase for phrase in short.phrases if phrase.tree.kind != "Title"), None)
    return not first or place_of(full.phrases[0]) < place_of(first)


def _is_mistyped_person(short: Short, whole: list[str], full: Referent) -> bool:
    is_plain = (
        len(whole) <= 3 and GENERIC.isdisjoint(whole) and not legal_form(full.phrases[0].name)
    )
    is_surname = short.type == "Person" and short.parts == whole[-1:]
    return is_surname and is_plain and full.type != "Location" and _PARTICLES.isdisjoint(whole[1:])


def _is_persons_name(short: Short, whole: list[str], full: Referent) -> bool:
    if any(legal_form(phrase.name) for phrase in short.phrases):
        return False
    parts, generation = without_generation(short.parts)
    whole, full_generation = without_generation(whole)
    if generation and generation != full_generation:
        return generation == "sr" and not full_generation and len(parts) < len(whole)
    if parts == whole:
        # The father goes without "Sr." more often than the son without "Jr.".
        is_alone = full_generation != "jr" or f"{' '.join(whole)} sr" not in short.keys
        return len(parts) == 1 or not is_alone or _comes_first(full, short)
    if parts[-1] == whole[-1]:
        return set(parts) <= set(whole) or (len(parts) == 2 and _is_familiar(parts[0], whole[0]))
    if parts != whole[: len(parts)]:
        return False
    if len(parts) > 1 or not any(map(_has_title_of_surname, short.phrases)):
        return short.type != "Location" or _comes_first(full, short)
    # "Mr Howard" is no Howard Flight, though "Mr Wen" is Wen Jiabao.
    return parts[0] not in _WESTERN_NAMES and whole[-1] not in short.keys


def _is_familiar(given: str, other: str) -> bool:
    """An initial, or "Ken" beside "Kenneth"."""
    if len(given) == 1:
        return given == other[0]
    return other in formal_names(given) or given in formal_names(other)


def _has_title_of_surname(name: Phrase) -> bool:
    title = name.honorific or name.tree.before(name.first)
    is_titled = name.honorific or (name.role and name.tree.tokens[name.first.i - 1].text.istitle())
    return bool(is_titled) and title not in _BEFORE_FIRST_NAMES


def _is_things_name(short: Short, whole: list[str], full: Referent) -> bool:
    parts = short.parts
    if any(phrase.honorific for phrase in short.phrases):
        return False
    if known_name(short.phrases[0].name):
        return False
    if _is_clipped(short, whole, full):
        return True
    if len(parts) == len(whole):
        return [*parts[:-1], f"{parts[-1]}s"] == whole and full.phrases[0].last.tag == "POS"
    if len(parts) == 1 and parts[0] in GENERIC:
        return _is_its_head(short, whole, full)
    if full.type in ("Location", "Group") or short.type == "Group" or GENERIC.issuperset(parts):
        return False
    if whole[: len(parts)] in (parts, [*parts[:-1], f"{parts[-1]}s"]):
        return _is_firms_name(short, whole[len(parts) :], full)
    is_ending = len(parts) > 1 and parts == whole[-len(parts) :] and parts[-1].isalpha()
    return is_ending and known_name(" ".join(whole[: -len(parts)]).upper()) != []


def _is_clipped(short: Short, whole: list[str], full: Referent) -> bool:
    """ "Tarn Bros" is Tarn Brothers, and "the Met" may be the Metropolitan Police."""
    pairs = list(zip(short.parts, whole, strict=False))
    changed = [(part, word) for part, word in pairs if part != word]
    if not changed or not all(_is_clipping(*pair, len(pairs) > 1) for pair in changed):
        return False
    if len(pairs) > 1:
        return len(pairs) == len(whole)
    is_body = full.type == "Organization" and not legal_form(full.phrases[0].name)
    return is_body and 1 < len(whole) <= 3 and _has_article(short) and _comes_first(full, short)


def _is_clipping(part: str, word: str, is_one_of_several: bool) -> bool:
    if (part, word) in _CLIPPINGS or (part.removesuffix("s"), word.removesuffix("s")) in _CLIPPINGS:
        return True
    return is_one_of_several and len(part) == 3 and len(word) > 7 and word.startswith(part)


def _has_article(short: Short) -> bool:
    return any(p.tree.before(p.first) == "the" and p.head.child("det") for p in short.phrases)


def _is_its_head(short: Short, whole: list[str], full: Referent) -> bool:
    """ "The Exchange" after the Baltic Exchange, and "the Gulf" after the Gulf of Riga."""
    head = whole[whole.index("of") - 1] if "of" in whole else whole[-1]
    is_place = full.type == "Location" and "of" in whole
    is_fitting = full.type == "Organization" or is_place
    return short.parts == [head] and is_fitting and _has_article(short)


def _is_firms_name(short: Short, rest: list[str], full: Referent) -> bool:
    """ "Halden" is "Halden Marine Co" and "Halden Shipping", but "Halden Co" is neither."""
    if full.type != "Organization" or any(legal_form(phrase.name) for phrase in short.phrases):
        return False
    if short.type == "Location" and any(p.preposition == "in" for p in short.phrases):
        return False
    if _HOLDING.issuperset(rest):
        return True
    if not _comes_first(full, short) or rest[0] in _PARTICLES - {"and"}:
        return False
    if short.parts[0] in _PUBLIC_BODIES and len(short.parts) == 1:
        return any(map(_speaks_for_itself, short.phrases))
    if any(phrase.ticker or legal_form(phrase.name) for phrase in _sample(full)):
        return True
    is_product = any(p.tree.after(p.last).removesuffix("s") in _PRODUCTS for p in _sample(full))
    is_division = len(short.parts) == 1 and not _DIVISIONS.isdisjoint(rest)
    is_trade = rest[0] != "and" and GENERIC.issuperset(set(rest) - {"and"})
    return is_trade and not is_product and not is_division


def _speaks_for_itself(name: Phrase) -> bool:
    following = name.tree.tokens[name.last.i + 1 : name.last.i + 3]
    return [token.lower for token in following] == ["said", "it"]
