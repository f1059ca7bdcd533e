"""The initials of a name, and the short form that the text gives it in brackets."""

from functools import lru_cache

from extract.keys import name_key, name_words
from extract.lexicon import words
from extract.lexicon.known import known_name
from extract.tree import Phrase

_LEGAL_FORMS = words("legal-forms", "holding-words")
_PARTICLES = words("name-particles")
_LONGEST = 10


@lru_cache(maxsize=20_000)
def acronyms(name: str) -> frozenset[str]:
    """With and without its small words and its legal form. "U.S." gives both its letters."""
    parts = [part for part in name_words(name) if part != "the"]
    if len(parts) > 2 and parts[0] in ("us", "uk", "un"):
        own = acronyms(" ".join(parts[1:]))
        return own.union(start + letters for letters in own for start in (parts[0], parts[0][0]))
    variants = [parts, [part for part in parts if part not in _LEGAL_FORMS]]
    if parts[-1:] in (["department"], ["ministry"]):  # It is also the Department of Energy.
        variants.append([parts[-1], "of", *parts[:-1]])
    return frozenset(
        "".join(part[0] for part in variant if keep_small or part not in _PARTICLES)
        for variant in variants
        for keep_small in (True, False)
        if len(variant) > 1 and len(parts) > 1
    )


def initials_in(short: str) -> str | None:
    """The letters of "BFA", "B.F.A." or "B and F", and None for any other name."""
    capitals = short.replace(" and ", "")
    return "".join(filter(str.isalnum, capitals)).lower() if capitals.isupper() else None


def bracketed_form(name: Phrase) -> str | None:
    """ "TWA" after "Trans World Airlines", and "Ofcom" after "Office of Communications"."""
    after = name.tree.tokens[name.last.i + 1 : name.last.i + 4]
    if len(after) == 3 and after[0].text == "(" and after[2].text == ")":
        return after[1].text if stands_for(after[1].text, name) else None
    return None


def short_form(name: Phrase) -> str | None:
    """The key of the form in brackets, or of the ticker in "Trans World Airlines <TWA>"."""
    short = bracketed_form(name) or name.ticker
    return name_key(short) if short else None


def stands_for(short: str, name: Phrase) -> bool:
    """Whether a word that is set beside a name is made of its letters."""
    letters = "".join(filter(str.isalnum, "".join(name_words(short))))
    parts = name_words(name.text)
    if not 1 < len(letters) <= _LONGEST or short.islower() or letters in parts:
        return False
    if letters in acronyms(name.text):
        return name.type != "Person" or len(letters) > 2
    is_person = name.type == "Person" and len(parts) <= 3
    if is_person or any(known.type == "Location" for known in known_name(short)):
        return False
    is_in_capitals = sum(map(str.isupper, short)) > 1
    if is_in_capitals and name.type == "Organization":
        # The letters may be those of another language.
        is_body = name.tree.before(name.first) == "the" and len(parts) > 2 and len(letters) > 2
        if letters[0] == parts[0][0] or (is_body and not known_name(short)):
            return True
    starts = range(len(parts) - 1) if is_in_capitals or len(parts) > 2 else ()
    return any(_is_spelt_by(letters, " ".join(parts[start:])) for start in starts)


def _is_spelt_by(letters: str, text: str) -> bool:
    rest = iter(text)
    return letters[0] == text[0] and all(letter in rest for letter in letters)
