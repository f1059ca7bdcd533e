"""Whether a name is short for that of a firm, a body or a place."""

from extract.entities.short import (
    GENERIC,
    PARTICLES,
    PRODUCTS,
    Short,
    comes_first,
    has_legal_form,
    sample_of,
)
from extract.keys import legal_form
from extract.lexicon import words
from extract.lexicon.known import known_name
from extract.tree import Phrase, Referent

_HOLDING = words("holding-words", "whole-bodies", "legal-forms-in-capitals")
_WHOLE_BODIES = words("whole-bodies")
_DIVISIONS = words("division-words")
_PUBLIC_BODIES = words("public-bodies")
_CLUB_WORDS = words("club-words")
_CLUB_ENDINGS = _CLUB_WORDS | words("endings-of-clubs")
_PLACES = words("place-words", "place-nouns")
_CLIPPINGS = {tuple(pair.split()) for pair in words("clippings")}


def is_things_name(short: Short, whole: list[str], full: Referent) -> bool:
    parts = short.parts
    if any(phrase.honorific for phrase in short.phrases):
        return False
    if known_name(short.phrases[0].name):
        return False
    if _is_clipped(short, whole, full):
        return True
    if len(parts) == len(whole):
        return [*parts[:-1], f"{parts[-1]}s"] == whole and full.phrases[0].last.tag == "POS"
    if _is_its_last_word(short, whole, full) or _is_its_team(short, whole, full):
        return True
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
    return is_body and 1 < len(whole) <= 3 and _has_article(short) and comes_first(full, short)


def _is_clipping(part: str, word: str, is_one_of_several: bool) -> bool:
    if (part, word) in _CLIPPINGS or (part.removesuffix("s"), word.removesuffix("s")) in _CLIPPINGS:
        return True
    return is_one_of_several and len(part) == 3 and len(word) > 7 and word.startswith(part)


def _has_article(short: Short) -> bool:
    return any(p.tree.before(p.first) == "the" for p in short.phrases)


def _is_its_last_word(short: Short, whole: list[str], full: Referent) -> bool:
    """ "United" for Tarn United, "Marr" for Tomas Marr Co, and "the Commons"."""
    core = [word for word in whole if word not in _HOLDING]
    if full.type != "Organization" or short.parts != core[-1:] or len(core) > 3:
        return False
    if core[-1] in _CLUB_WORDS:
        return len(core) == 2 and not core[0].endswith("s")
    if core[:2] == ["house", "of"]:
        return core[-1].endswith("s")
    if core[-1] in GENERIC or not PARTICLES.isdisjoint(core) or short.type == "Location":
        return False
    return _is_registered(full) and not has_legal_form(short) and comes_first(full, short)


def _is_its_team(short: Short, whole: list[str], full: Referent) -> bool:
    """ "Tarn" as a club is Tarn City, and "the Gulls" are the Visby Gulls."""
    if short.parts == whole[:-1] and whole[-1] in _CLUB_ENDINGS:
        return short.type == "Organization" and not has_legal_form(short)
    first, last = full.phrases[0], whole[-1]
    is_plural = last.endswith("s") and last not in GENERIC and PARTICLES.isdisjoint(whole)
    if short.parts != [last] or full.type != "Organization" or not is_plural:
        return False
    is_placed = bool(known_name(" ".join(whole[:-1]))) or first.tree.before(first.first) == "the"
    return is_placed and _has_article(short) and short.type != "Location"


def _is_registered(full: Referent) -> bool:
    return any(phrase.ticker or legal_form(phrase.name) for phrase in sample_of(full))


def _is_its_head(short: Short, whole: list[str], full: Referent) -> bool:
    """ "The Exchange" after the Baltic Exchange, and "the Gulf" after the Gulf of Riga."""
    head = whole[whole.index("of") - 1] if "of" in whole else whole[-1]
    is_place = full.type == "Location" and "of" in whole
    is_fitting = full.type == "Organization" or is_place
    return short.parts == [head] and head not in _CLUB_WORDS and is_fitting and _has_article(short)


def _is_firms_name(short: Short, rest: list[str], full: Referent) -> bool:
    """ "Halden" is "Halden Marine Co" and "Halden Shipping", but "Halden Co" is neither."""
    if full.type != "Organization" or has_legal_form(short):
        return False
    is_placed = any(p.preposition == "in" or p.last.lower in _PLACES for p in short.phrases)
    if short.type == "Location" and is_placed:
        return False
    if _HOLDING.issuperset(rest):
        # A party or a university may bear the whole name of a person in the same story.
        return not (short.type == "Person" and short.parts[1:] and rest[-1] in _WHOLE_BODIES)
    if not comes_first(full, short):
        return False
    if rest[0] in PARTICLES - {"and"}:  # "The Harbour League of Tarn and Visby"
        is_unwieldy = rest[0] == "of" and len(rest) > 3
        return is_unwieldy and len(short.parts) > 1 and short.parts[-1] in GENERIC
    if rest[0] == "and" and rest[-1] in _HOLDING:
        return True
    if short.parts[0] in _PUBLIC_BODIES and len(short.parts) == 1:
        return any(map(_speaks_for_itself, short.phrases))
    if _is_registered(full) or any(k.sort == "cities" for k in known_name(" ".join(rest))):
        return True
    is_product = any(p.tree.after(p.last).removesuffix("s") in PRODUCTS for p in sample_of(full))
    is_division = len(short.parts) == 1 and not _DIVISIONS.isdisjoint(rest)
    is_trade = rest[0] != "and" and all(map(_is_generic, set(rest) - {"and"}))
    return is_trade and not is_product and not is_division


def _is_generic(word: str) -> bool:
    return word in GENERIC or word.removesuffix("s") in GENERIC


def _speaks_for_itself(name: Phrase) -> bool:
    following = name.tree.tokens[name.last.i + 1 : name.last.i + 3]
    return [token.lower for token in following] == ["said", "it"]
