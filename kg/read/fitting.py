"""Find the entries that a typed name fits, and how closely."""

from collections.abc import Iterable, Iterator

from extract.keys import name_key
from extract.lexicon import words
from extract.lexicon.known import known_aliases, known_name
from extract.lexicon.nicknames import formal_names
from kg.index.entities import EntityTable, Entry
from kg.index.table import all_of
from kg.read.candidate import Fit, names_of, profile_in
from kg.read.wordings import (
    Titled,
    other_numbers,
    respellings,
    spellings_of,
    titled,
    with_umlauts_spelt_out,
    without_letters,
    without_possessive,
)

# Of the longer names that hold the typed words, only so many of the commonest are read.
_MOST_LONGER = 60
_MOST_WORDS = 12
_GENERATIONS = words("generations")
_REGNAL, _KNIGHTLY = words("regnal-titles"), words("knightly-titles")
_OPENED_TYPES = ("Person", "Organization", "Product", "Event", "Work")
_SEXES = (
    (words("male-honorifics"), words("male-names")),
    (words("female-honorifics"), words("female-names")),
)


def fitting(table: EntityTable, name: str) -> Iterator[tuple[Entry, Fit]]:
    bare = without_possessive(name)
    own = list(called(table, name))
    if bare == name:
        yield from own
    else:
        # The ending belongs to "Moody's", and not to "Obama's", though there are "Obamas".
        yield from ((e, fit) for e, fit in own if has_apostrophe(e))
        yield from ((entry, max(fit, Fit.VARIED)) for entry, fit in (*own, *called(table, bare)))
    if (spelt_out := with_umlauts_spelt_out(bare)) != bare:
        yield from ((entry, max(fit, Fit.SHORT)) for entry, fit in called(table, spelt_out))
    if (unlettered := without_letters(bare)) != bare:
        yield from _people(called(table, unlettered))
    surname, comma, given = bare.partition(",")
    if comma:
        yield from _people(called(table, f"{given} {surname}"))
    if title := titled(bare):
        slugs = {profile_in(entry).canonical for entry, _ in _people(called(table, title.key))}
        yield from ((e, Fit.VARIED) for e in table.entries("slug", slugs) if _suits(e, title))
    varied = list(_varied(table, name_key(bare)))
    # "apples" are fruit, where the documents have any.
    terms = [entry for entry in varied if entry.scope == "term" and name.islower()]
    yield from ((entry, Fit.VARIED) for entry in terms or varied)


def has_apostrophe(entry: Entry) -> bool:
    return any("'" in name or "’" in name for name in names_of(entry))


def _varied(table: EntityTable, key: str) -> Iterator[Entry]:
    """Those that have the words in another spelling or number."""
    spellings = respellings(key)
    yield from table.entries("name", spellings)
    given, _, surname = key.rpartition(" ")
    surnames = set(spellings_of(surname))
    people = all_of([table.any_of("word", surnames), table.term("type", "Person")])
    for entry in table.commonest(people, _MOST_LONGER):
        label = name_key(profile_in(entry).label).split()
        if any(_is_short_for([*given.split(), other], label) for other in surnames):
            yield entry
    numbers = {other for spelling in (key, *spellings) for other in other_numbers(spelling)}
    for entry in table.entries("name", numbers if len(key) > 1 else ()):
        # Roberts is not several of Robert, nor AIDS of "aid".
        is_acronym = f"{key}s".upper() in names_of(entry)
        if profile_in(entry).type not in ("Person", "Location") and not is_acronym:
            yield entry


def called(table: EntityTable, name: str) -> Iterator[tuple[Entry, Fit]]:
    """Those that have the very words, as a whole name or as a part of one."""
    key = name_key(name)
    for entry in table.entries("name", [key]):
        yield entry, Fit.WHOLE
    # Where the corpus has no "USA", "usa" can hardly be an ordinary word.
    usual = known_aliases(name) or known_aliases(name.upper())
    for entry in table.entries("name", map(name_key, usual)):
        if entry.is_named and known_name(profile_in(entry).label):
            yield entry, Fit.SHORT
    typed = key.split()
    if not 0 < len(typed) <= _MOST_WORDS:
        return
    holding = all_of([table.term("word", typed[-1]), table.any_of("type", _OPENED_TYPES)])
    entries = table.commonest(holding, _MOST_LONGER)
    if len(typed) > 1 and len(entries) == _MOST_LONGER:
        entries += table.commonest(all_of([holding, table.term("word", typed[0])]), _MOST_LONGER)
    for entry in entries:
        label = name_key(profile_in(entry).label).split()
        if profile_in(entry).type == "Person" and _is_short_for(typed, label):
            is_by_middle_name = len(typed) > 1 and not _stands_for(typed[0], label[0])
            yield entry, Fit.VARIED if is_by_middle_name else Fit.SHORT
        elif label[: len(typed)] == typed:
            yield entry, Fit.OPENING


def _is_short_for(typed: list[str], label: list[str]) -> bool:
    """A surname, after any of the other names or short forms of them: "H Clinton", "van Gogh"."""
    if label[-1] in _GENERATIONS and typed[-1] not in _GENERATIONS:
        label = label[:-1]
    if label[-1:] != typed[-1:]:
        return False
    given = iter(label[:-1])
    return all(any(_stands_for(word, name) for name in given) for word in typed[:-1])


def _stands_for(word: str, given_name: str) -> bool:
    is_familiar = given_name in formal_names(word) or word in formal_names(given_name)
    return is_familiar or word in (given_name, given_name[0])


def _people(found: Iterable[tuple[Entry, Fit]]) -> Iterator[tuple[Entry, Fit]]:
    for entry, fit in found:
        if profile_in(entry).type == "Person":
            yield entry, max(fit, Fit.VARIED)


def _suits(entry: Entry, title: Titled) -> bool:
    """ "Mrs Marr" is not Peter Marr, and "Prince Peter" is not either. "Sir Peter" may be."""
    label, typed = name_key(profile_in(entry).label).split(), title.key.split()
    if title.titles & _REGNAL:
        return [word for word in label if word not in _REGNAL][: len(typed) + 1] == typed
    if typed[-1] not in label[1:] and label != typed and not title.titles & _KNIGHTLY:
        return False
    return not any(
        title.titles & honorifics and others.intersection(label[:-1][:1]) - own
        for (honorifics, own), (_, others) in (_SEXES, _SEXES[::-1])
    )
