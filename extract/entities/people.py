"""What a person's name and title say: the surname, the generation, the sex and the office."""

import re
from collections.abc import Iterable, Iterator

from extract.annotations import Sex
from extract.lexicon import words
from extract.tree import Phrase, Token, Tree

_AGES = {"elder": "sr", "younger": "jr"}
GENERATIONS = frozenset({"jr", "sr", "ii", "iii", "iv"})
_MALE_TITLES = words("male-honorifics", "male-nouns")
_FEMALE_TITLES = words("female-honorifics", "female-nouns")
_MALE_NAMES = words("male-names", "male-names-referred-to")
_FEMALE_NAMES = words("female-names", "female-names-referred-to")
FIRST_NAMES = _MALE_NAMES | _FEMALE_NAMES
SEX_OF_NAME = dict.fromkeys(words("female-names"), "female")
SEX_OF_NAME |= dict.fromkeys(words("male-names"), "male")
SEX_OF_NAME |= {
    rank: "male" if rank in _MALE_TITLES else "female" for rank in words("peers-of-places")
}
_AGE = re.compile(r", (?:aged )?([1-9]\d?), (?=[a-z])")
_PAST = frozenset({"former", "ex", "late", "then", "retired"})


def without_generation(parts: list[str]) -> tuple[list[str], str | None]:
    """A key's words before "jr" or "iii", and that word."""
    if parts[2:] and parts[-2] == "the" and parts[-1] in _AGES:
        return parts[:-2], _AGES[parts[-1]]
    return (parts[:-1], parts[-1]) if parts[1:] and parts[-1] in GENERATIONS else (parts, None)


def titled_sex(name: Phrase) -> Sex | None:
    """By "Mrs" or "chairman". The honorific is surer, so it is asked first."""
    for title in (name.honorific, name.role and name.role.rpartition(" ")[2]):
        if title in _MALE_TITLES or title in _FEMALE_TITLES:
            return "male" if title in _MALE_TITLES else "female"
    return None


def sex_among(names: Iterable[Phrase]) -> Sex | None:
    """That of a title, or else of a first name. A lone "Kelly" may be anyone's surname."""
    by_name: Sex | None = None
    for name in names:
        if sex := titled_sex(name):
            return sex
        given, _, rest = name.name.lower().partition(" ")
        if rest and not by_name and (given in _MALE_NAMES) != (given in _FEMALE_NAMES):
            by_name = "male" if given in _MALE_NAMES else "female"
    return by_name


def age_after(tree: Tree, first: Token, last: Token) -> int | None:
    """That of "Anna Marr, 34, said", which is not Visby's in "Anna Marr of Visby, 34, said"."""
    age = _AGE.match(tree.source, last.end)
    is_own = age and tree.before(first) not in ("of", "from", "in", "at", "near", "for", ",")
    return int(age[1]) if age and is_own and not last.text.isupper() else None


def office_of(name: Phrase) -> str | None:
    """The role, with "former" if it is held no longer."""
    if not name.role:
        return None
    start = max(name.first.i - len(name.role.split()) - 3, 0)
    is_past = any(token.lower in _PAST for token in name.tree.tokens[start : name.first.i])
    return f"former {name.role}" if is_past and not name.role.startswith("former") else name.role


def titles_of(name: Phrase) -> Iterator[str]:
    return filter(None, (name.honorific, office_of(name)))
