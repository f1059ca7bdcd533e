"""Names that differ only in their spelling, or in the form of a first name."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from extract.entities.people import SEX_OF_NAME
from extract.keys import legal_form, middle_initials, spelled_out_key, whole_key
from extract.lexicon import words
from extract.lexicon.known import known_name
from extract.lexicon.nicknames import formal_names
from kg.identity import evidence, wording
from kg.identity.evidence import Tie, Verdict, label
from kg.identity.wording import COMMON_NAMES
from kg.index.entities import Entry
from kg.rdf.terms import slug

_OFFICES = {role + ending for role in words("roles") for ending in ("", "s")}
_PUBLIC_BODIES = words("public-bodies")
_COMMON_WORDS = wording.GENERIC | words("compass-points")
_CLASSES = words("heads-of-laws", "heads-of-notions")
_MOST_COMPARED = 16
_MOST_MISSPELT = 2
_NOT_PLURAL = ("Location", "Group", "Person", "iMisc")


def variant_ties(alike: Iterable[Entry]) -> Iterator[Tie]:
    """Among names of one likeness."""
    entries = sorted(alike, key=lambda entry: (-entry.tally.documents, entry.slug))
    yield from _initial_ties(entries)
    for other, one in combinations(entries[:_MOST_COMPARED], 2):
        kinds = {evidence.kind(one), evidence.kind(other)}
        if len(kinds - {"iMisc"}) > 1 or (one.tally.links and other.tally.links):
            continue
        is_full_name = kinds == {"Person"} and "_" in one.slug and "_" in other.slug
        found = _same_letters(one, other) or (_person if is_full_name else _respelled)(one, other)
        if found:
            sureness, reason = found
            is_opposed = evidence.times_beside(one, other) and evidence.are_opposed(one, other)
            yield Tie(one.slug, other.slug, 0.2 if is_opposed else sureness, reason)


def _initial_ties(entries: list[Entry]) -> Iterator[Tie]:
    """ "I Marr" may be the one Marr whose first name begins so."""
    people = [(entry, wording.words_of(entry.slug)) for entry in entries]
    for entry, (initial, *rest) in people:
        if len(initial) == 1 and evidence.kind(entry) == "Person":
            fitting = [e for e, parts in people if parts[1:] == rest and parts[0][0] == initial]
            if len(fitting) == 2:
                (full,) = (other for other in fitting if other is not entry)
                is_written_so = full.slug in entry.tally.expansions and rest[-1] not in COMMON_NAMES
                is_sure = evidence.affinity(entry, full) >= (0.1 if is_written_so else 0.25)
                is_sure &= not evidence.differ_in_time(entry, full)
                reason = "One has only the initial of the other's first name."
                sureness = 0.8 if rest[-1] in COMMON_NAMES else 0.9
                yield Tie(entry.slug, full.slug, sureness if is_sure else 0.45, reason)


def _same_letters(one: Entry, other: Entry) -> Verdict:
    if _is_spelled_out(one, other) or _is_spelled_out(other, one):
        return 0.95, "One spells out the other's accents."
    if wording.letters_of(one.slug) != wording.letters_of(other.slug):
        return None
    is_reordered = len({"".join(wording.words_of(entry.slug))[-3:] for entry in (one, other)}) > 1
    is_doubtful = evidence.are_strangers(one, other) and len(one.slug) < 10
    if len(one.slug) <= 5:
        is_code = any(map(str.isdigit, one.slug))
        is_doubtful |= not is_code and evidence.affinity(one, other) < 0.25
        is_doubtful |= label(one).isupper() != label(other).isupper()
    if is_reordered and evidence.differ_in_country(one, other):
        is_doubtful |= evidence.affinity(one, other) < 0.4
    is_portfolio = is_reordered and len(wording.in_usual_order(one.slug)) == 2
    if (is_portfolio or _is_of_common_words(one)) and one.tally.company and other.tally.company:
        # Every state and city has a "Health Department".
        ours, theirs = (evidence.usual(entry.tally.countries, 0.6) for entry in (one, other))
        is_doubtful |= evidence.affinity(one, other) < 0.2 and (not ours or ours != theirs)
    sureness = 0.96 if len(one.slug) > 20 and not is_reordered else 0.9
    return 0.5 if is_doubtful else sureness, "They differ only in spacing, spelling or word order."


def _is_of_common_words(entry: Entry) -> bool:
    """Many things are a "Media Centre" or the "North East"."""
    return _COMMON_WORDS.issuperset(wording.words_of(entry.slug))


def _is_spelled_out(one: Entry, other: Entry) -> bool:
    accented = (name for name in other.tally.labels if not name.isascii())
    return any(slug(spelled_out_key(name)) == one.slug for name in accented)


def _person(one: Entry, other: Entry) -> Verdict:
    ours, theirs = (_given_and_surname(entry) for entry in (one, other))
    if evidence.differ_in_sex(one, other) or _differ_in_initials(one, other):
        return None
    affinity = evidence.affinity(one, other)
    office = evidence.shared_office(one, other)
    is_apart = evidence.differ_in_time(one, other) or evidence.times_beside(one, other)
    if middle_initials(label(one)) and whole_key(label(one)) == whole_key(label(other)):
        # One document had to keep the initials in the key, to part him from a relative.
        return 0.5 if is_apart else 0.9, "They are written with the same initials."
    if ours[1:] == theirs[1:] and _is_familiar(ours[0], theirs[0]):
        if ours[-1] in COMMON_NAMES:
            is_sure = affinity >= 0.25 or bool(office and not evidence.are_strangers(one, other))
        else:
            is_unlike = evidence.are_strangers(one, other) or evidence.differ_in_office(one, other)
            is_sure = affinity >= 0.15 or bool(office) or not is_unlike
        reason = "One has the familiar form of the other's first name"
        reason += f", and both are called {office}." if office else "."
        return 0.85 if is_sure and not is_apart else 0.55, reason
    if (ours[0], ours[-1]) == (theirs[0], theirs[-1]) and {len(ours), len(theirs)} == {2, 3}:
        given, middle, _ = max(ours, theirs, key=len)
        # "Tom Anna Marr" is two of a family, run together.
        is_couple = {SEX_OF_NAME.get(given), SEX_OF_NAME.get(middle)} == {"male", "female"}
        is_telling = ours[-1] not in COMMON_NAMES and other.tally.documents > 2
        is_sure = affinity >= (0.15 if is_telling else 0.3)
        is_sure &= len(middle) > 2 and not is_couple
        return 0.8 if is_sure and not is_apart else 0.5, "One only adds a middle name."
    if len(ours) != len(theirs) or max(map(_slips, ours, theirs)) > 2:
        return None
    is_one_slip = sum(map(_slips, ours, theirs)) == 1
    if evidence.differ_in_time(one, other):
        return _alike(False, affinity)
    is_rare = ours[-1] == theirs[-1] and ours[-1] not in COMMON_NAMES
    if is_one_slip and is_rare and 20 * one.tally.documents <= other.tally.documents:
        return 0.75, "One is a rare misspelling of the other, which is well known."
    # Many documents do not make the same gross slip: Landry is not Landrieu, nor Perry Berry.
    is_gross = _slips(ours[-1], theirs[-1]) > 1 or (ours[-1][0] != theirs[-1][0] and not office)
    is_own_name = is_gross and one.tally.documents > _MOST_MISSPELT
    # Nor is David Darryl, unless a single document has it beside a rare surname.
    is_lone = one.tally.documents == 1 and ours[-1] not in COMMON_NAMES
    is_own_name |= _slips(ours[0], theirs[0]) > 1 and not is_lone and not office
    # Two slips from a common surname make another one.
    is_own_name |= _slips(ours[-1], theirs[-1]) > 1 and bool({ours[-1], theirs[-1]} & COMMON_NAMES)
    is_sure = affinity >= (0.15 if office or is_one_slip else 0.3) and not is_own_name
    return _alike(is_sure and not _are_often_beside(one, other), affinity)


def _given_and_surname(entry: Entry) -> list[str]:
    first, *rest = wording.words_of(entry.slug)
    return [first, *(part for part in rest[:-1] if part not in wording.PARTICLES), rest[-1]]


def _differ_in_initials(one: Entry, other: Entry) -> bool:
    initials = {middle_initials(label(entry)) for entry in (one, other)}
    return len(initials - {""}) > 1


def _is_familiar(one: str, other: str) -> bool:
    ours, theirs = formal_names(one), formal_names(other)
    short, full = sorted((one, other), key=len)
    # A short form that no list has, as "Rafa" is. "Paul" is a name of its own, and no Pauline.
    is_cut = 4 <= len(short) <= len(full) - 2 and full.startswith(short) and full.isalpha()
    if is_cut and short not in SEX_OF_NAME and not known_name(short):
        return True
    return one != other and (other in ours or one in theirs or bool(ours & theirs))


def _slips(one: str, other: str) -> int:
    """Two names that are both common, as Clark and Clarke are, are two. Nor is a minister a ministry."""
    is_known = {one, other} <= COMMON_NAMES or len({one, other} & _OFFICES) == 1
    slips = wording.slips(one, other)
    is_known |= slips > 1 and not _PUBLIC_BODIES.isdisjoint((one, other))
    return 3 if slips and is_known else slips


def _are_often_beside(one: Entry, other: Entry) -> bool:
    """A writer keeps to one spelling, though a page may quote another."""
    fewer = min(one.tally.documents, other.tally.documents)
    return 2 * evidence.times_beside(one, other) > fewer


def _respelled(one: Entry, other: Entry) -> Verdict:
    ours, theirs = (
        [part for part in wording.in_usual_order(entry.slug) if part not in wording.PARTICLES]
        for entry in (one, other)
    )
    is_acronym = label(one).isupper() and label(other).isupper()
    if is_acronym or not ours or len(ours) != len(theirs):
        return None
    slips, length = sum(map(_slips, ours, theirs)), len("".join(ours))
    if slips > (2 if length >= 8 else 1):
        return None
    if len(ours) == 1 and not wording.is_misprint(ours[0], theirs[0]):
        return None
    affinity = evidence.affinity(one, other)
    # A page may well have a rare slip in a long name beside the right spelling.
    is_misprint = length >= 8 and slips == 1 and 8 * one.tally.documents <= other.tally.documents
    if {ours[-1], theirs[-1]} == {stem := min(ours[-1], theirs[-1]), f"{stem}s"}:
        # The Oscars are the Oscar, but the Americas are not America.
        is_class = len(ours) > 1 and not legal_form(label(other))
        is_class = is_class and stem in wording.GENERIC
        if evidence.kind(other) in _NOT_PLURAL or is_class or stem in _PUBLIC_BODIES:
            return None
        is_surname = stem in COMMON_NAMES and other.tally.documents < evidence.WELL_KNOWN
        if stem in _CLASSES or (len(ours) == 1 and is_surname):
            return _alike(False, affinity)
        if affinity >= 0.3 and not _differ_in_form(one, other):
            return 0.9, "One is the plural of the other, and they are named with the same others."
        if len(ours) == 1:
            return _alike(False, affinity)
    elif _are_often_beside(one, other) and not is_misprint:
        return _alike(False, affinity)
    # Two long names are seldom alike by chance.
    if len(ours) == 1 and affinity < 0.2:
        return None
    if len(ours) == 1 and (_may_be_neighbours(one, other) or _is_a_name_itself(one, other)):
        return _alike(False, affinity)
    least = 0.1 if length >= 16 else 0.2 if length >= 8 and slips == 1 else 0.4
    return _alike(affinity >= least and not _differ_in_form(one, other), affinity)


def _differ_in_form(one: Entry, other: Entry) -> bool:
    return len({legal_form(label(entry)) for entry in (one, other)} - {""}) > 1


def _may_be_neighbours(one: Entry, other: Entry) -> bool:
    """Places one letter apart, as Hubei and Hebei are, are often named with the same others."""
    is_replaced = len(one.slug) == len(other.slug) and sorted(one.slug) != sorted(other.slug)
    is_stray = 20 * one.tally.documents <= other.tally.documents
    return evidence.kind(other) == "Location" and is_replaced and not is_stray


def _is_a_name_itself(one: Entry, other: Entry) -> bool:
    """It is the short form of other names too, a surname in several documents, or elsewhere."""
    tally = one.tally
    is_part = sum(tally.longer.values()) + sum(tally.people.values()) > tally.documents
    is_surname = evidence.kind(one) == "Person" and tally.documents > _MOST_MISSPELT
    is_stray = 8 * tally.documents <= other.tally.documents
    return is_part or is_surname or (evidence.differ_in_country(one, other) and not is_stray)


def _alike(is_sure: bool, affinity: float) -> Verdict:
    if affinity < 0.1:
        return 0.25, "They are spelled alike."
    return 0.8 if is_sure else 0.5, "They are spelled alike, and named with the same others."
