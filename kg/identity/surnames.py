"""Whom a surname alone stands for."""

from collections.abc import Iterator, Mapping

from kg.identity import evidence
from kg.identity.evidence import DOMINANT, SURE, Tie, documents, label
from kg.identity.variants import variant_ties
from kg.identity.wording import COMMON_NAMES, likeness, words_of
from kg.index.entities import Entry

_MOST_BEARERS = 6
_FAMOUS = 8


def bearers_of(surname: Entry) -> list[str]:
    return evidence.leading(surname.tally.people, _MOST_BEARERS)


def surname_ties(entry: Entry, surname: Entry, entries: Mapping[str, Entry]) -> Iterator[Tie]:
    """`entry` is the `surname` itself, a namesake of it, or a crowd of "Mr Marr"s."""
    counts = surname.tally.people
    bearers = [entries[name] for name in bearers_of(surname)]
    fitting = [b for b in bearers if evidence.kind(b) == "Person" and _may_be(entry, b)]
    if not fitting:
        return
    full = fitting[0]
    own = {b.slug for b in fitting if b is full or _is_variant(b, full)}
    others = counts.keys() - own - {b.slug for b in bearers if b not in fitting}
    support, rivals = sum(counts[name] for name in own), [counts[name] for name in others]
    total, is_common = support + sum(rivals), words_of(surname.slug)[-1] in COMMON_NAMES
    share = support / total if is_common else evidence.dominance(support, rivals)
    reason = (
        f"Of the full names with this surname, {label(full)} has {support} of {documents(total)}"
    )
    office = evidence.shared_office(entry, full)
    reason += f", and both are called {office}." if office else "."
    is_sure = share >= DOMINANT and _is_borne_out(entry, surname, full)
    yield Tie(entry.slug, full.slug, (0.9 if is_sure else 0.6) * share + 0.05, reason)


def _is_variant(bearer: Entry, full: Entry) -> bool:
    is_alike = likeness(bearer.slug, True) == likeness(full.slug, True)
    return is_alike and any(tie.sureness >= SURE for tie in variant_ties([bearer, full]))


def _may_be(entry: Entry, full: Entry) -> bool:
    is_unlike = evidence.differ_in_sex(entry, full) or evidence.differ_in_time(entry, full)
    return not is_unlike and not evidence.differ_in_office(entry, full)


def _is_borne_out(entry: Entry, surname: Entry, full: Entry) -> bool:
    """Many people share a surname, and most of them are in no document under a full name."""
    affinity, office = evidence.affinity(entry, full), evidence.shared_office(entry, full)
    if evidence.is_sexed(entry):
        # "Mr Rell" and "Mrs Rell" cannot both be a Jodi Rell whose sex no document gives.
        sexes = {crowd.split("_")[-2] for crowd in surname.tally.crowds} - {""}
        if not evidence.sex_of(entry) or (len(sexes) > 1 and not evidence.sex_of(full)):
            return False
    if words_of(surname.slug)[-1] in COMMON_NAMES:
        # A crowd is many people, whom the company of a few must not carry along.
        is_crowded = entry.scope == "crowd" and len(surname.tally.people) > 1
        return (
            full.tally.documents >= 2 and affinity >= (0.15 if office else 0.4) and not is_crowded
        )
    if full.tally.documents == 1:
        if office:
            return entry.tally.documents <= 3 and affinity >= 0.15
        return affinity >= 0.3 * entry.tally.documents
    is_shortened = surname.tally.expansions.get(full.slug, 0) >= 2 or entry.scope == "crowd"
    is_usual = is_shortened and not evidence.are_strangers(entry, full)
    is_titled = entry.scope == "crowd" and evidence.is_sexed(entry)
    is_usual &= bool(affinity) or is_titled or full.tally.documents > 2
    # Only one who is much in the news is named with no first name and no title at all.
    is_famous = surname.tally.expansions.get(full.slug, 0) >= _FAMOUS * entry.tally.documents
    is_famous &= bool(affinity) and not evidence.differ_in_country(entry, full)
    return bool(office) or affinity >= 0.15 or is_usual or is_famous
