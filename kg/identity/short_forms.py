"""Which fuller name an acronym, a stated alias or a shortened name stands for."""

from collections.abc import Iterator, Mapping

from extract.entities.people import FIRST_NAMES
from extract.lexicon import words
from extract.lexicon.known import known_name
from kg.identity import evidence, wording
from kg.identity.definitions import defined, gist, without_country
from kg.identity.evidence import (
    DOMINANT,
    WELL_KNOWN,
    Tie,
    Verdict,
    documents,
    dominance_of,
    is_registered,
    label,
)
from kg.identity.placed import with_country
from kg.identity.wording import COMMON_NAMES
from kg.index.entities import Counts, Entry

_SUBSIDIARY = words("subsidiary-words")
_DIVISIONS = words("division-words")
_KINDS_OF_PART = _DIVISIONS | words("product-nouns", "branch-words")
_OPENERS = words("openers-of-names")
_WAYS_OF_CLIPPING = (wording.is_clipped, wording.is_portfolio, wording.is_contracted)
_MOST_CANDIDATES = 3
_WIDE_COMPANY = 20


def fuller_names(short: Entry) -> set[str]:
    """The names that the rules below may tie this one to."""
    tally = short.tally
    found = set(evidence.leading(_companions(short), 1))
    for counts in (tally.definitions, tally.expansions, tally.longer, tally.placed):
        if counts:
            total = sum(counts.values())
            leaders = evidence.leading(counts, _MOST_CANDIDATES)
            found.update(name for name in leaders if 5 * counts[name] >= total)
    return found


def short_form_ties(short: Entry, entries: Mapping[str, Entry]) -> Iterator[Tie]:
    for name in sorted(fuller_names(short)):
        full = entries[name]
        if not full.profile or not _are_of_a_kind(short, full):
            continue
        for rule in (defined, _given_name, _clipped, _shortened, with_country):
            if found := rule(short, full):
                sureness, reason = found
                if evidence.are_opposed(short, full) or _is_known_as_another(short, full, rule):
                    sureness = min(sureness, 0.2)
                yield Tie(short.slug, name, sureness, reason)
                break


def _are_of_a_kind(short: Entry, full: Entry) -> bool:
    """The parser seldom knows what an acronym is, so its type counts for little."""
    kinds = {evidence.kind(short), evidence.kind(full)}
    is_defined = full.slug in short.tally.definitions and "_" not in short.slug
    is_defined |= wording.is_acronym(short.slug, full.slug)
    return len(kinds) == 1 or (is_defined and not kinds & {"Person", "Location"})


def _is_known_as_another(short: Entry, full: Entry, rule: object) -> bool:
    """A linked name means what its link does, whatever one document defines it as."""
    return rule is not with_country and _is_linked(short) and not _is_linked(full)


def _is_linked(entry: Entry) -> bool:
    return 3 * sum(entry.tally.links.values()) >= entry.tally.documents


def _share(counts: Counts, full: Entry) -> float:
    """Of some votes, the part for a name, its other spellings, and itself with a country."""
    core = _core(full.slug)
    return dominance_of(
        counts, lambda name: _core(name) == core or wording.is_beginning(full.slug, name)
    )


def _core(name: str) -> str:
    return wording.likeness(without_country(name), False)


def _given_name(short: Entry, full: Entry) -> Verdict:
    """Some people go by their first name."""
    if evidence.kind(short) != "Person":
        return None
    used = short.tally.expansions.get(full.slug, 0)
    if not used or not wording.is_beginning(short.slug, full.slug):
        return None
    share = _share(short.tally.expansions, full)
    affinity = evidence.affinity(short, full)
    # A first name that no list has, and that is nobody's surname, has few bearers.
    is_rare = short.slug not in FIRST_NAMES and not short.tally.people and share == 1
    is_rare &= len(short.slug) > 4
    is_sure = used >= 2 and affinity >= (0.05 if is_rare else 0.2)
    is_sure |= is_rare and affinity >= 0.25
    is_sure &= share >= 0.9 and short.slug not in COMMON_NAMES
    is_sure &= short.tally.documents <= 8 * full.tally.documents
    is_sure &= not evidence.differ_in_sex(short, full)
    return (0.85 if is_sure else 0.4) * share, _used_for(short, full, used)


def _used_for(short: Entry, full: Entry, count: int) -> str:
    return f"{label(short)} is short for {label(full)} in {documents(count)}."


def _companions(short: Entry) -> Counts:
    """The fuller names in its own documents that it can only be a short form of."""
    return {
        name: count
        for counts in (short.tally.beside, short.tally.expansions)
        for name in counts
        if name[0] == short.slug[0] or "_of_" in name  # This spares most names the tests below.
        if any(fits(short.slug, name) for fits in _WAYS_OF_CLIPPING)
        if (count := short.tally.beside.get(name, 0) + short.tally.expansions.get(name, 0))
    }


def _clipped(short: Entry, full: Entry) -> Verdict:
    companions = _companions(short)
    is_body = evidence.kind(short) in ("Organization", "Group")
    if not is_body or full.slug not in companions or evidence.are_strangers(short, full):
        return None
    support = companions[full.slug]
    share = dominance_of(companions, lambda name: gist(name)[:2] == gist(full.slug)[:2])
    if wording.is_contracted(short.slug, full.slug) and len(short.slug) <= 3:
        # Many words have these letters, so the two must mostly go together.
        if 2 * support < max(short.tally.documents, full.tally.documents):
            return None
        is_sure = support >= WELL_KNOWN
    elif wording.is_contracted(short.slug, full.slug):
        is_sure = support >= 3 and 3 * support >= short.tally.documents
    else:
        is_sure = support >= 2 and ("_" in short.slug or 5 * support >= full.tally.documents)
        is_sure &= not is_registered(full)
    is_sure &= share >= DOMINANT
    if support == 1 and not wording.is_portfolio(short.slug, full.slug):
        return None
    reason = f"{label(short)} may be clipped from {label(full)}: both are in {documents(support)}."
    return (0.95 if is_sure else 0.55) * share, reason


def _shortened(short: Entry, full: Entry) -> Verdict:
    """ "Halden" for "Halden Marine", though "Zentrix" is not its product or its subsidiary."""
    tally, is_beginning = short.tally, wording.is_beginning(short.slug, full.slug)
    is_ending = wording.is_ending(short.slug, full.slug) and full.slug not in tally.placed
    used = tally.expansions.get(full.slug, 0)
    is_part = (used and (is_beginning or is_ending)) or full.slug in tally.longer
    if evidence.kind(short) != "Organization" or not is_part:
        return None
    rest = wording.words_of(full.slug)[len(wording.words_of(short.slug)) :] if is_beginning else []
    is_whole = " ".join(rest) in wording.BODY_ENDINGS
    rivals = {} if is_whole else _ending_with(short)
    # Where documents often shorten a name so, those that none shortens are no rivals.
    is_habit = is_whole and used >= WELL_KNOWN and 2 * used >= full.tally.documents
    votes = [tally.expansions] if is_habit else [tally.expansions, tally.longer]
    share = min(_share(rivals | counts, full) for counts in votes if full.slug in counts)
    is_sure = share >= DOMINANT and _is_same_body(short, full, rest)
    if used:
        return (0.95 if is_sure else 0.55) * share, _used_for(short, full, used)
    is_unrelated = len(tally.company) >= _WIDE_COMPANY and evidence.affinity(short, full) < 0.25
    is_common = without_country(short.slug) in wording.GENERIC | _OPENERS
    if not is_sure and (is_unrelated or is_common or not _DIVISIONS.isdisjoint(rest)):
        return None
    return (0.94 if is_sure else 0.35) * share, f"{label(full)} begins with {label(short)}."


def _ending_with(short: Entry) -> Counts:
    """A "Royal Halden" in the documents of "Halden" may be what that is short for."""
    tally = short.tally
    return {
        name: count
        for name, count in tally.beside.items()
        if wording.is_ending(short.slug, name) and name not in tally.placed
    }


def _is_same_body(short: Entry, full: Entry, rest: list[str]) -> bool:
    used, known = short.tally.expansions.get(full.slug, 0), full.tally.documents
    affinity, beside = evidence.affinity(short, full), evidence.times_beside(short, full)
    if evidence.are_strangers(short, full) or (known == 1 and short.tally.documents >= WELL_KNOWN):
        return False
    # One word has many meanings: "May" is seldom May Stores, and "Parliament" seldom Europe's.
    is_seldom = used < max(2, short.tally.documents)
    least = 0.3 if is_seldom and not rest else 0.15 if is_seldom or short.tally.company else 0
    if "_" not in short.slug and affinity < least:
        return False
    if " ".join(rest) in wording.BODY_ENDINGS:
        is_holding = is_registered(short) and is_registered(full)
        return not is_holding and (used > beside or affinity >= 0.3)
    is_minor = short.tally.documents > (2 if known == 1 else 8 * known)
    is_list = wording.words_of(full.slug).count("and") > 1
    if is_registered(short) or is_minor or is_list:
        return False
    if not _SUBSIDIARY.isdisjoint(rest):
        return used >= 3 and 2 * used >= known and used > 2 * beside
    # "Halden Marine" needs no document to say that it is "Halden Marine Services".
    is_telling = "_" in short.slug and affinity >= 0.25 and not beside
    # But the "Marine Research Institute" is another body than "Marine".
    is_telling &= _DIVISIONS.isdisjoint(rest[:-1])
    # A name that is commoner alone than before "Committee" or "Fund" is a subject, and no body.
    is_telling &= _DIVISIONS.isdisjoint(rest) or short.tally.documents <= known
    if rest and _is_in_the_same_news(short, full, rest):
        return True
    enough = min(known / 10, 2 if "_" in short.slug else WELL_KNOWN) if rest else 2
    return is_telling or (used > beside and used >= enough)


def _is_in_the_same_news(short: Entry, full: Entry, rest: list[str]) -> bool:
    """A part of a firm is named beside the firm, and other words for the firm in its stead."""
    if not _KINDS_OF_PART.isdisjoint(rest) or known_name(" ".join(rest)) or not rest[-1].isalpha():
        return False
    used, affinity = short.tally.expansions.get(full.slug, 0), evidence.affinity(short, full)
    fewer = min(short.tally.documents, full.tally.documents)
    is_instead = fewer >= 2 and 3 * evidence.times_beside(short, full) <= fewer + used
    is_as_common = fewer >= WELL_KNOWN and 2 * full.tally.documents >= short.tally.documents
    return (affinity >= 0.6 and is_instead) or (affinity >= 0.75 and is_as_common)
