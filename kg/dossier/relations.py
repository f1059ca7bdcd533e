"""Choose the relations that a dossier opens with: offices, owners, deals and associates."""

from collections import Counter
from itertools import islice

from extract.lexicon import words
from extract.relations.definitions import PLACE
from kg.dossier.material import Material
from kg.relations.course import ASSERTED, DENIED, POSSIBLE
from kg.relations.row import Part, Row
from kg.stemming import stems

_MOST_ROWS = 100
# In more documents than this, an entity has stray relations, so one telling is not enough.
_WELL_KNOWN = 12
# The shares of the list that one kind of relation may take, and all kinds, if it is well known.
_KIND_SHARE, _WHOLE_SHARE = 0.3, 0.5
# A second relation with the same party needs this share of the first one's documents.
_SECOND_SHARE = 0.4
_MINOR_POSTS = words("minor-posts")


def main_relations(material: Material, summary: str, limit: int) -> list[Row]:
    """The best attested first. An office that the `summary` gives is left out if it has no dates."""
    own = material.entity.leader.slug
    found = islice(material.snapshot.relations.about([own]), max(_MOST_ROWS, limit))
    rows = [row for row in found if not _is_summed_up(row, own, summary)]
    if len(material.documents) <= _WELL_KNOWN:
        return sorted(rows, key=lambda row: _role(row, own) == PLACE)[:limit]
    kinds: Counter[tuple[str, str]] = Counter()
    parties: dict[frozenset[str], int] = {}
    chosen = []
    for support, row in sorted(((_support(row), row) for row in rows), key=lambda pair: -pair[0]):
        kind, others = (row.type, _role(row, own)), _others(row, own)
        is_minor = support < _SECOND_SHARE * parties.get(others, 0) or _is_minor(row, own)
        if support > 1 and not is_minor and kinds[kind] < _KIND_SHARE * limit:
            kinds[kind] += 1
            chosen.append(row)
            if others:
                parties.setdefault(others, support)
    return sorted(chosen[: max(round(_WHOLE_SHARE * limit), 1)], key=lambda row: -row.documents)


def _support(row: Row) -> int:
    """The documents that name its parties and its office, and do more than wonder about it."""
    if row.status in (POSSIBLE, DENIED):
        return row.documents // 3
    office = {stems(part.label)[-1] for part in row.parts if _is_office(part) and stems(part.label)}
    whole = (
        telling
        for telling in row.tellings
        if not telling.is_partial
        and office <= {stem for part in telling.parts for stem in stems(part.label)}
    )
    return min(len({telling.story.key for telling in whole}), row.documents)


def _is_office(part: Part) -> bool:
    return part.role == "position"


def _is_minor(row: Row, own: str) -> bool:
    """What is merely in the place, a payment to nobody, and another's small post."""
    role = _role(row, own)
    if (role == PLACE and row.type != "affiliation") or (
        row.type in ("payment", "lawsuit") and not _others(row, own)
    ):
        return True
    posts = (part.label.lower().rpartition(" ")[2] for part in row.parts if _is_office(part))
    return role != "person" and not _MINOR_POSTS.isdisjoint(posts)


def _is_summed_up(row: Row, own: str, summary: str) -> bool:
    if row.type != "affiliation" or row.status != ASSERTED or row.days or row.disagreements:
        return False
    told = {stem for part in row.parts if part.entity != own for stem in stems(part.label)}
    return _role(row, own) == "person" and told <= set(stems(summary))


def _role(row: Row, own: str) -> str:
    return next((part.role for part in row.parts if part.entity == own), "")


def _others(row: Row, own: str) -> frozenset[str]:
    return frozenset(part.entity for part in row.parts if part.entity and part.entity != own)
