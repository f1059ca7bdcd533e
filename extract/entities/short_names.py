"""Find the fuller names of a document that a name may be short for."""

from extract.entities.acronyms import acronyms, initials_in, short_form
from extract.entities.families import is_of_a_relative
from extract.entities.people import without_generation
from extract.entities.short import Short, comes_first, is_opposed, sample_of
from extract.entities.short_people import is_mistyped_person, is_persons_name
from extract.entities.short_things import is_things_name
from extract.keys import name_key
from extract.lexicon.known import known_name
from extract.tree import Referent

# A clipped word keeps at least so many letters.
_CLIPPED = 3
# In sentences: how far after a name its two initials may first come.
_NEAR = 15


def handles(referent: Referent) -> set[str]:
    """The single words by which a shorter name can find this one."""
    parts, _ = without_generation(name_key(referent.phrases[0].name).split())
    found = {parts[0], parts[0][:_CLIPPED], *parts[-2:]}
    for phrase in sample_of(referent):
        if phrase.first is not phrase.last and referent.type != "Person":
            found |= acronyms(phrase.text)
        if short := short_form(phrase):
            found.add(short)
    return found


def handles_sought(key: str) -> set[str]:
    parts, _ = without_generation(key.split())
    return {parts[0], parts[0][:_CLIPPED], parts[-1], key.replace(" and ", "").replace("/", "")}


def is_short_for(short: Short, full: Referent) -> bool:
    whole = name_key(full.phrases[0].name).split()
    if is_defined_as(short, full):
        return True
    if short.parts == whole or full.phrases[0].region:
        return False
    if "-" in full.phrases[0].name and len(whole) == 2 and all(w in short.keys for w in whole):
        return False  # "The Marr-Holt feud" is of two who are each named alone.
    if letters := initials_in(min((phrase.name for phrase in short.phrases), key=len)):
        if full.type != "Person" and any(letters in acronyms(p.text) for p in sample_of(full)):
            known = known_name(short.phrases[0].name)
            if known:
                return known == known_name(full.phrases[0].text)
            return len(letters) > 2 or _follows(short, full)  # Two letters often fit by chance.
    if len(short.parts) > len(whole):
        return False
    if full.type == "Person" or is_mistyped_person(short, whole, full):
        return is_persons_name(short, whole, full) and not is_of_a_relative(short, full)
    return is_things_name(short, whole, full) and not is_opposed(short, full)


def is_defined_as(short: Short, full: Referent) -> bool:
    return len(short.parts) == 1 and any(short_form(p) == short.parts[0] for p in sample_of(full))


def _follows(short: Short, full: Referent) -> bool:
    """ "GM" is no Gulf of Mexico, and no name that was left pages ago."""
    if "of" in name_key(full.phrases[0].name).split() and full.type == "Location":
        return False
    here = next((p.tree.number for p in short.phrases if p.tree.kind != "Title"), None)
    is_near = here is None or any(0 <= here - p.tree.number <= _NEAR for p in full.phrases)
    is_evident = is_near or bool(known_name(full.phrases[0].name))
    return is_evident and comes_first(full, short) and not is_opposed(short, full)
