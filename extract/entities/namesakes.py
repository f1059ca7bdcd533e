"""Tell apart the bearers of one name in one document."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from extract.entities.labels import label_among
from extract.entities.opposition import are_opposed, is_someones_relative, neighbours
from extract.entities.people import office_of, sex_among, titled_sex
from extract.keys import legal_form, middle_initials, name_key, whole_key
from extract.lexicon import words
from extract.lexicon.homes import has_states, is_country, lies_elsewhere
from extract.tree import Phrase

_CALLINGS = {
    role: calling
    for calling in ("politics", "law", "church", "sport", "arts", "science")
    for role in words(f"roles-in-{calling}")
}


class Bearer(NamedTuple):
    """One thing's mentions by one name. It has a `label` if the name alone would mislead."""

    key: str
    phrases: list[Phrase]
    label: str = ""
    is_local: bool = False


def bearers_of(key: str, group: list[Phrase]) -> list[Bearer]:
    """`group` has all the mentions whose names give this key, in order."""
    if any(phrase.region for phrase in group):
        return _towns(key, group)
    if len(group) > 1 and (" " in key or any(p.honorific or p.first is not p.last for p in group)):
        for tell_apart in (_firms, _by_initials, _spouses, _by_office):
            if len(bearers := tell_apart(key, group)) > 1:
                return bearers
    return [Bearer(key, group)]


def _shared_out(
    group: list[Phrase], mark_of: Callable[[Phrase], str | None], *, to_first: bool = False
) -> dict[str, list[Phrase]]:
    """The mentions by their marks. One with none goes with the latest mark, or with the first."""
    marks = [mark_of(phrase) for phrase in group]
    first = latest = next((mark for mark in marks if mark is not None), "")
    shares: dict[str, list[Phrase]] = defaultdict(list)
    for phrase, mark in zip(group, marks, strict=True):
        latest = mark if mark is not None else first if to_first else latest
        shares[latest].append(phrase)
    return shares


def _is_set_against(phrase: Phrase, is_rival: Callable[[Phrase], object]) -> bool:
    key = name_key(phrase.name)
    return any(
        name_key(other.name) == key and is_rival(other) and are_opposed(phrase, other)
        for other in neighbours(phrase)
    )


def _towns(key: str, group: list[Phrase]) -> list[Bearer]:
    """Paris, Texas is not Paris. Portland has its region only if there are two."""
    town = label_among(group)
    regions = {phrase.region for phrase in group if phrase.region}
    apart = {region for region in regions if lies_elsewhere(town, region)}
    rivals = {region for region in regions if not has_states(region)}
    if len(rivals) > 1 and not apart:
        apart = rivals
    first = next(phrase for phrase in group if phrase.region)

    def mark_of(phrase: Phrase) -> str | None:
        if phrase.region:
            return phrase.region if phrase.region in apart else ""
        is_earlier = phrase.tree.kind != "Title" and phrase.head.start < first.head.start
        is_famous = (is_earlier or is_country(town)) and any(
            lies_elsewhere(town, region) for region in apart
        )
        return "" if is_famous or _is_set_against(phrase, lambda other: other.region) else None

    return [
        Bearer(name_key(f"{key} {region}"), phrases, f"{town}, {region}" if region else "")
        for region, phrases in _shared_out(group, mark_of).items()
    ]


def _firms(key: str, group: list[Phrase]) -> list[Bearer]:
    """ "Corvane plc" is not "Corvane LLC", though "Tarn Co" is "Tarn Co Ltd"."""
    # A headline shortens a legal form as it likes.
    forms = dict.fromkeys(legal_form(p.name) for p in group if p.tree.kind != "Title")
    if not any(forms):
        return []

    def mark_of(phrase: Phrase) -> str | None:
        own = legal_form(phrase.name)
        if not own:
            return "" if _is_set_against(phrase, lambda other: legal_form(other.name)) else None
        fitting = [form for form in forms if set(own.split()) <= set(form.split())]
        if _is_set_against(phrase, lambda other: legal_form(other.name) not in ("", own)):
            return own
        return max(fitting, key=len, default=None)

    shares = _shared_out(group, mark_of, to_first=True)
    return [Bearer(f"{key} {form}".strip(), phrases) for form, phrases in shares.items()]


def _by_initials(key: str, group: list[Phrase]) -> list[Bearer]:
    """Gil Marsh is Gil W. Marsh, unless they meet, are kin or hold different public offices."""
    marked = [phrase for phrase in group if middle_initials(phrase.name)]
    if not marked:
        return []
    plain = [phrase for phrase in group if not middle_initials(phrase.name)]
    offices, others = _public_offices(marked), _public_offices(plain)
    is_another = (
        bool(offices and others and offices.isdisjoint(others))
        or any(_is_set_against(p, lambda other: middle_initials(other.name)) for p in plain)
        or bool(plain and is_someones_relative(max(marked[0], plain[0], key=group.index)))
    )
    shares = _shared_out(group, lambda p: middle_initials(p.name) or ("" if is_another else None))
    return [
        Bearer(max((whole_key(p.name) for p in phrases), key=len) if initials else key, phrases)
        for initials, phrases in shares.items()
    ]


def _public_offices(names: list[Phrase]) -> set[str]:
    return {office for name in names if _calling(name) and (office := office_of(name))}


def _calling(name: Phrase) -> str | None:
    return _CALLINGS.get(name.role.rpartition(" ")[2]) if name.role else None


def _spouses(key: str, group: list[Phrase]) -> list[Bearer]:
    """ "Mr Rell" and "Mrs Rell" keep their titles, as "Mrs John Rell" does beside John Rell."""
    if not any(phrase.honorific for phrase in group):
        return []
    has_mrs = any(phrase.honorific == "mrs" for phrase in group)

    def mark_of(phrase: Phrase) -> str | None:
        if not phrase.honorific:
            return _named_sex(phrase)
        if phrase.honorific == "miss" and has_mrs:
            return "daughter"
        sex = titled_sex(phrase)
        return sex or (phrase.honorific if _is_set_against(phrase, titled_sex) else None)

    bearers = [titled(key, phrases) for phrases in _shared_out(group, mark_of).values()]
    return bearers if len({bearer.key for bearer in bearers}) == len(bearers) else []


def _named_sex(name: Phrase) -> str | None:
    """Only a wife goes by a first name of the other sex."""
    return "male" if not name.role and sex_among([name]) == "male" else None


def titled(key: str, phrases: list[Phrase]) -> Bearer:
    """A bearer that only its honorific tells from another."""
    name = max(phrases, key=lambda p: (bool(p.honorific), bool(titled_sex(p))))
    if not name.honorific or (" " in key and titled_sex(name) != "female"):
        return Bearer(key, phrases)
    label = f"{name.honorific.title()} {name.name}"
    return Bearer(f"{name.honorific} {key}", phrases, label, is_local=True)


def _by_office(key: str, group: list[Phrase]) -> list[Bearer]:
    """A senator and a striker are two, and so are two of one name who meet in a sentence."""
    if " " not in key or group[0].type != "Person":
        return []
    first, *others = _by_meeting(group) or _shared_out(group, _present_calling).values()
    bearers = [Bearer(key, first)]
    for phrases in others:
        role = next((phrase.role for phrase in phrases if phrase.role), None)
        label = f"{phrases[0].name} ({role})" if role else ""
        bearers.append(Bearer(f"{key} {role or 'namesake'}", phrases, label, is_local=True))
    return bearers


def _present_calling(name: Phrase) -> str | None:
    return _calling(name) if office_of(name) == name.role else None


def _by_meeting(group: list[Phrase]) -> list[list[Phrase]]:
    """Later mentions go with the second bearer only if they have its role."""
    for earlier, second in zip(group, group[1:], strict=False):
        if earlier.tree is second.tree and are_opposed(earlier, second):
            role = second.role if second.role != earlier.role else None
            theirs = [p for p in group if p is second or (role and p.role == role)]
            taken = set(theirs)
            return [[phrase for phrase in group if phrase not in taken], theirs]
    return []
