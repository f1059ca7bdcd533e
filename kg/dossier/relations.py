"""Choose the relations that a dossier opens with: offices, owners, deals and associates."""

from collections import Counter
from itertools import islice
from math import inf

from extract.lexicon import words
from extract.lexicon.known import demonyms
from extract.relations.definitions import PLACE, TIME
from kg.dossier.descriptions import known_sort
from kg.dossier.material import Material
from kg.read.strays import least_tellings
from kg.relations.course import ASSERTED, DENIED, POSSIBLE
from kg.relations.offices import office_words
from kg.relations.row import Part, Row, Telling
from kg.stemming import content_stems, stems

_MOST_ROWS, _MOST_PARTIES = 100, 3
# The shares of the list that one kind of relation may take, and all kinds, if it is well known.
_KIND_SHARE, _WHOLE_SHARE = 0.3, 0.5
# A second relation with the same party needs this share of the first one's documents.
_SECOND_SHARE = 0.4
# A person's real office is told by this share of their documents.
_OFFICE_SHARE = 0.015
# A firm's real seat is told by this share of its documents, and a branch's by fewer.
_SEAT_SHARE = 0.02
_MINOR_POSTS, _LESSER_POSTS = words("minor-posts"), words("lesser-posts")
_POSTS_IN_SPORT = words("posts-in-sport")
_OF_A_BOSS = frozenset(stems("manager coach"))
_LEAST_SUPPORT, _LEAST_FOR_LESSER_POSTS = 2, 4
# "Labour leader" tells as much as "leader of the Labour Party".
_WHOLE_BODIES = frozenset(stems(" ".join(words("whole-bodies"))))


def main_relations(material: Material, summary: str, limit: int) -> list[Row]:
    """The best attested first. An office that the `summary` gives is left out if it has no dates."""
    own = material.entity.leader.slug
    found = list(islice(material.snapshot.relations.about([own]), max(_MOST_ROWS, limit)))
    rows = [row for row in found if not _is_summed_up(row, own, summary)]
    # Each document has its own "Joel", and their rows would read alike.
    rows = list({row.statement: row for row in reversed(rows)}.values())[::-1]
    if not material.is_well_known:
        return sorted(rows, key=lambda row: _role(row, own) == PLACE)[:limit]
    offices = [row for row in found if _is_own_office(row, own)]
    offices.sort(key=lambda row: not _others(row, own))
    rows = [
        row
        for row in rows
        if not _is_own_office(row, own) or not _rewords(row, offices[0], summary)
    ]
    kinds: Counter[tuple[str, str]] = Counter()
    parties: dict[frozenset[str], int] = {}
    chosen: list[Row] = []
    documents = len(material.documents)
    for support, row in sorted(((_support(row), row) for row in rows), key=lambda pair: -pair[0]):
        kind, others = (row.type, _role(row, own)), _others(row, own)
        is_second = support < _SECOND_SHARE * parties.get(others, 0) or any(
            _repeats(row, earlier, own) for earlier in chosen
        )
        if (
            support >= max(_least_support(row, own, documents), least_tellings(documents))
            and not _is_beside_the_point(row, material)
            and not is_second
            and kinds[kind] < _KIND_SHARE * limit
        ):
            kinds[kind] += 1
            chosen.append(row)
            if others:
                parties.setdefault(others, support)
    return sorted(chosen[: max(round(_WHOLE_SHARE * limit), 1)], key=lambda row: -row.documents)


def summed_up_office(material: Material, summary: str, shown: list[Row]) -> Row | None:
    """A person's best attested office, if it is dated and only the `summary` gives it."""
    own = material.entity.leader.slug
    rows = islice(material.snapshot.relations.about([own]), _MOST_ROWS)
    main = next((row for row in rows if _is_own_office(row, own)), None)
    if main is None or not main.days or main.status != ASSERTED or main in shown:
        return None
    office = stems(" ".join(part.label for part in main.parts if _is_office(part)))
    return main if office and set(office) <= set(stems(summary.partition(";")[0])) else None


def _repeats(row: Row, earlier: Row, own: str) -> bool:
    """Only a person's own offices in one organisation are worth a line each."""
    role = _role(row, own)
    if (row.type, role) != (earlier.type, _role(earlier, own)):
        return False
    is_placed = _others(row, own) and _others(earlier, own)
    if _others(row, own) != _others(earlier, own) and (is_placed or role != "person"):
        # "Norvik" and "Norvikrederi" are one, where nothing has told the store so.
        ours, theirs = sorted("".join(sorted(_others(one, own))) for one in (row, earlier))
        if row.type == "lawsuit" and role == "defendant" and _are_of_one_month(row, earlier):
            return True
        return row.type == "headquarters" or (bool(ours) and theirs.startswith(ours))
    times = [[part.label for part in one.parts if part.role == TIME] for one in (row, earlier)]
    is_one_term = bool(times[0]) and times[0] == times[1]
    return role != "person" or is_one_term or _are_one_office(row.parts, earlier.parts)


def _is_beside_the_point(row: Row, material: Material) -> bool:
    """A crowd of parties, a firm that holds an office, or the team that bears a country's name."""
    own = material.entity.leader.slug
    is_team = material.entity.profile.type == "Location" and any(
        _is_office(part) and part.label.lower() in _POSTS_IN_SPORT for part in row.parts
    )
    return (
        is_team
        or len(_others(row, own)) > _MOST_PARTIES
        or (_is_own_office(row, own) and not material.is_person)
        or _is_namesake_unit(row, own)
        or (_role(row, own) == "owner" and _is_international(material))
    )


def _is_international(material: Material) -> bool:
    """Its agencies are written as its own, but it does not own them."""
    return known_sort(material.entity.profile.label, "Organization") is not None


def _is_namesake_unit(row: Row, own: str) -> bool:
    """That Norvik owns Norvik Finance goes without saying."""
    names = {part.role: part.label.lower().split()[:1] for part in row.parts}
    return _role(row, own) == "owner" and names["owner"] == names.get("owned")


def _are_of_one_month(*rows: Row) -> bool:
    """A suit by a ministry is reported as its government's too."""
    months = {row.days.earliest[:7] if row.days else None for row in rows}
    return len(months) == 1 and None not in months


def _are_one_office(*wordings: list[Part]) -> bool:
    ours, theirs = (
        office_words(" ".join(part.label for part in parts if _is_office(part)))
        for parts in wordings
    )
    return ours <= theirs or theirs <= ours


def _support(row: Row) -> int:
    """The documents that name its parties and its office, and do more than wonder about it."""
    if row.status in (POSSIBLE, DENIED):
        return row.documents // 3
    has_office = any(map(_is_office, row.parts))
    whole = (
        telling
        for telling in row.tellings
        if not telling.is_partial and (not has_office or _tells_office(telling, row))
    )
    return min(len({telling.story.key for telling in whole}), row.documents)


def _tells_office(telling: Telling, row: Row) -> bool:
    """In its words, or as vaguely as "boss"."""
    return any(map(_is_office, telling.parts)) and _are_one_office(telling.parts, row.parts)


def _is_office(part: Part) -> bool:
    return part.role == "position"


def _least_support(row: Row, own: str, documents: int) -> float:
    """None will do for what is merely in the place, a payment to nobody, or another's small post."""
    role = _role(row, own)
    if row.type == "headquarters" and role != PLACE:
        return max(_LEAST_SUPPORT, _SEAT_SHARE * documents)
    if row.type != "affiliation":
        lacks_party = row.type in ("payment", "lawsuit") and not _others(row, own)
        return inf if role == PLACE or lacks_party else _LEAST_SUPPORT
    if role == "person":
        if all(telling.speaker for telling in row.tellings) and row.status == ASSERTED:
            return inf
        return max(_LEAST_SUPPORT, _OFFICE_SHARE * documents)
    post = " ".join(part.label for part in row.parts if _is_office(part)).lower().split()
    if post == ["executive"] or not _MINOR_POSTS.isdisjoint(post):
        return inf
    return _LEAST_SUPPORT if post and _LESSER_POSTS.isdisjoint(post) else _LEAST_FOR_LESSER_POSTS


def _is_summed_up(row: Row, own: str, summary: str) -> bool:
    if row.type != "affiliation" or row.status != ASSERTED or row.days or row.disagreements:
        return False
    parts = (part for part in row.parts if part.entity != own and part.role != PLACE)
    told = {stem for part in parts for stem in stems(part.label)}
    told -= _WHOLE_BODIES
    return _role(row, own) == "person" and told <= _told_by(summary)


def _is_own_office(row: Row, own: str) -> bool:
    return row.type == "affiliation" and _role(row, own) == "person"


def _rewords(row: Row, main: Row, summary: str) -> bool:
    """ "Tory leader" has told of "leader of the Conservatives", if that is the `main` office."""
    office = " ".join(part.label for part in row.parts if _is_office(part))
    body = " ".join(part.label for part in row.parts if part.role in ("organisation", PLACE))
    is_dated = any(part.role == TIME for part in row.parts) and row.documents > _LEAST_SUPPORT
    has_ended = row.status not in (ASSERTED, "appointed") and row.days is not None
    told = _told_by(summary)
    has_office, has_body = told.issuperset(stems(office)), set(stems(body)) - _WHOLE_BODIES <= told
    is_summed_up = row.status == ASSERTED and has_office and has_body
    is_news = (is_dated and not is_summed_up) or (has_ended and row.status not in told)
    if not office or (body and is_news):
        return False
    if not body:
        return not told.isdisjoint(stems(office)[:1]) and not is_dated
    # Rows that differ only by a name for the body: "Tory" and "Conservative".
    is_main = row is main or _are_one_office(row.parts, main.parts)
    is_near = has_body and not told.isdisjoint(content_stems(office))
    is_named = not told.isdisjoint(content_stems(office)[:1])
    is_stray = is_named and row.documents <= _LEAST_SUPPORT
    return is_near or is_stray or (is_main and (has_office or has_body or is_named))


def _told_by(summary: str) -> set[str]:
    """Its stems. "Swedish" tells of Sweden, and "boss" of a manager."""
    places = (demonyms().get(word, "") for word in summary.split())
    told = set(stems(" ".join([summary, *places])))
    return told | _OF_A_BOSS if "boss" in told else told


def _role(row: Row, own: str) -> str:
    return next((part.role for part in row.parts if part.entity == own), "")


def _others(row: Row, own: str) -> frozenset[str]:
    return frozenset(part.entity for part in row.parts if part.entity and part.entity != own)
