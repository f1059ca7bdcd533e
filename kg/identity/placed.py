"""Whether a body's name is the same without its country."""

from extract.lexicon import words
from kg.identity import evidence, wording
from kg.identity.evidence import DOMINANT, WELL_KNOWN, Verdict, dominance_of, is_registered, label
from kg.index.entities import Entry

_PUBLIC_BODIES = words("public-bodies", "national-bodies")


def with_country(short: Entry, full: Entry) -> Verdict:
    """ "Treasury" is the "U.S. Treasury" in documents that are mostly about that country."""
    tally, placing = short.tally, wording.placing(full.slug)
    if not placing or full.slug not in tally.placed:
        return None
    country, parts = placing[0], wording.words_of(short.slug)
    share = dominance_of(tally.placed, lambda name: _country(name) == country)
    is_at_home = dominance_of(tally.countries, country.__eq__) >= 0.55
    affinity = evidence.affinity(short, full)
    # "American Halden" may be Halden's subsidiary, but the "American Senate" is not.
    is_body = not _PUBLIC_BODIES.isdisjoint(parts)
    is_a_kind = wording.GENERIC.issuperset(parts)
    is_plain = not is_registered(full) and (is_body or (len(parts) > 1 and not is_a_kind))
    is_fitting = affinity >= (0.1 if len(parts) > 2 else 0.2) and is_at_home
    # No document has another country's body of this name, and many have this one.
    is_unique = share == 1 and full.tally.documents >= WELL_KNOWN and is_body and len(parts) > 1
    is_fitting |= (len(parts) > 2 and affinity >= 0.2) or (is_unique and affinity >= 0.1)
    is_fitting |= share == 1 and is_body and len(parts) > 1 and is_at_home
    is_sure = share >= DOMINANT and is_plain and is_fitting
    reason = f"{label(full)} is {label(short)} with a country"
    reason += ", which most documents with the short name are about." if is_at_home else "."
    return (0.95 if is_sure else 0.45 if is_at_home else 0.2) * share, reason


def _country(name: str) -> str | None:
    placing = wording.placing(name)
    return placing[0] if placing else None
