"""Which fuller name a club has, and whether a firm that was parted from its bare name is it after all."""

from collections.abc import Iterator, Mapping

from extract.keys import legal_form
from extract.lexicon import words
from kg.identity import evidence
from kg.identity.clubs import CLUB, CLUBS
from kg.identity.evidence import DOMINANT, SURE, Tie, label
from kg.identity.firms import FIRM
from kg.identity.short_forms import short_form_ties
from kg.identity.wording import is_beginning, words_of
from kg.index.entities import Entry

_CLUB_ENDINGS = words("club-endings")


def is_parted_body(entry: Entry) -> bool:
    return entry.slug.endswith((f"-{CLUB}", f"-{FIRM}"))


def parted_body_ties(entry: Entry, plain: Entry, entries: Mapping[str, Entry]) -> Iterator[Tie]:
    if entry.slug.endswith(CLUB):
        yield from club_ties(entry, plain, entries)
    elif plain.profile:
        is_sure = evidence.kind(plain) == "Organization" and _is_that_firm(entry, plain, entries)
        yield Tie(entry.slug, plain.slug, 0.8 if is_sure else 0.25, "One only adds a legal form.")


def _is_that_firm(firm: Entry, plain: Entry, entries: Mapping[str, Entry]) -> bool:
    """ "Halden Corp" is "Halden", unless that stands for a body of another form and company."""
    meant = [tie.other for tie in short_form_ties(plain, entries) if tie.sureness >= SURE]
    forms = {legal_form(label(entries[name])) for name in meant}
    affinity, tally = evidence.affinity(firm, plain), plain.tally
    is_own_name = all(is_beginning(plain.slug, name) for name in tally.expansions)
    is_own_name &= affinity > 0 or tally.documents >= 2 * sum(tally.expansions.values())
    is_alike = legal_form(label(firm)) in forms or affinity >= 0.2
    return is_alike or (is_own_name and not meant)


def club_names(plain: Entry) -> list[str]:
    """ "Tarn United" and "Tarn City", for a "Tarn" that plays."""
    if plain.tally.guises.keys().isdisjoint(CLUBS):
        return []
    return sorted(name for name in plain.tally.longer if _is_club_name(plain.slug, name))


def _is_club_name(short: str, full: str) -> bool:
    *start, last = words_of(full)
    return start == words_of(short) and last in _CLUB_ENDINGS


def club_ties(entry: Entry, plain: Entry, entries: Mapping[str, Entry]) -> Iterator[Tie]:
    """`entry` is the `plain` name itself, or the club that was parted from it."""
    counts = {name: plain.tally.longer[name] for name in club_names(plain)}
    if not counts or evidence.kind(entry) != "Organization":
        return
    full = entries[evidence.leading(counts, 1)[0]]
    if not full.profile or evidence.are_opposed(entry, full):
        return
    # The "Tarn Falcons" may play another game under the same short name.
    rivals = {name: n for name, n in plain.tally.longer.items() if name.endswith("s")}
    share = evidence.dominance_of(rivals | counts, full.slug.__eq__)
    least = 0.1 if full.slug in plain.tally.expansions else 0.2
    is_sure = share >= DOMINANT and evidence.affinity(entry, full) >= least
    reason = f"{label(entry)} is a club, and {label(full)} is the usual one of that name."
    yield Tie(entry.slug, full.slug, (0.9 if is_sure else 0.5) * share, reason)
