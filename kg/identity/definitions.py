"""Whether a name is the one that documents define it as, or whose letters it has."""

from extract.keys import legal_form
from kg.identity import evidence, wording
from kg.identity.evidence import (
    DOMINANT,
    WELL_KNOWN,
    Verdict,
    documents,
    dominance_of,
    is_registered,
    label,
)
from kg.index.entities import Entry


def without_country(name: str) -> str:
    placed = wording.placing(name)
    return placed[1] if placed else name


def gist(name: str) -> list[str]:
    """Writers spell an acronym out loosely, so only the starts of three words must agree."""
    parts = wording.in_usual_order(without_country(name))
    return [part[:4] for part in parts if part not in wording.PARTICLES][:3]


def defined(short: Entry, full: Entry) -> Verdict:
    tally = short.tally
    stated, used = tally.definitions.get(full.slug, 0), tally.expansions.get(full.slug, 0)
    spellings = (full.slug, without_country(full.slug))
    is_acronym = any(wording.is_acronym(short.slug, name) for name in spellings)
    is_acronym &= not label(short).istitle()
    support = max(stated, used) if is_acronym else stated
    are_full_names = "_" in short.slug and "_" in full.slug
    if not support or (evidence.kind(short) == "Person" and not are_full_names):
        return None
    # A ticker is no name: the "BA" of Boeing does not count against British Airways.
    meanings = {n: c for n, c in tally.expansions.items() if wording.is_acronym(short.slug, n)}
    share = dominance_of(tally.definitions | meanings, lambda name: gist(name) == gist(full.slug))
    affinity = evidence.affinity(short, full)
    is_stranger = evidence.are_strangers(short, full)
    if _is_firm_of_letters(short) or (_is_firm_of_letters(full) and _spells(full, short)):
        # "HM Inc" is a firm of its own, often the parent of the one whose letters it has.
        is_alike = is_acronym and legal_form(label(short)) == legal_form(label(full))
        is_borne_out = is_alike and affinity >= 0.25
    elif is_registered(short) and (is_acronym or not is_registered(full)):
        is_borne_out = affinity >= 0.25
    elif is_acronym and len(short.slug) > 3:
        is_borne_out = not (is_stranger and evidence.differ_in_country(short, full))
    elif is_acronym and support >= 2 and share == 1 and tally.documents <= 2 * support:
        # Most documents with the letters spell them out, and all in one way.
        is_telling = len(short.slug) > 2 and not is_registered(full)
        is_telling &= not evidence.differ_in_country(short, full)
        is_borne_out = is_telling or affinity >= (0.05 if len(short.slug) > 2 else 0.1)
    elif is_acronym and (stated or support >= 3):
        # Nothing in common is no accident if many documents have the letters alone.
        least = 0.05 if len(short.slug) > 2 else 0.1
        is_rare = bool(stated) and tally.documents < WELL_KNOWN
        is_borne_out = not is_stranger and (is_rare or affinity >= least)
    elif is_acronym:
        is_borne_out = affinity >= (0.1 if len(short.slug) > 2 else 0.25)
        # In one long page, two letters fit some name by chance.
        is_borne_out &= len(short.slug) > 2 or support > 1 or tally.documents < WELL_KNOWN
    else:
        is_lone = support == 1 and min(tally.documents, full.tally.documents) >= WELL_KNOWN
        is_abbreviation = label(short).isupper() and affinity >= 0.5
        is_borne_out = is_abbreviation or not (is_lone or is_stranger)
    verb = "defined as" if stated else "used for"
    reason = f"{label(short)} is {verb} {label(full)} in {documents(support)}."
    return (0.95 if share >= DOMINANT and is_borne_out else 0.6) * share, reason


def _spells(letters: Entry, name: Entry) -> bool:
    return wording.is_acronym(letters.slug, name.slug)


def _is_firm_of_letters(entry: Entry) -> bool:
    return "_" not in entry.slug and label(entry).split()[0].isupper() and is_registered(entry)
