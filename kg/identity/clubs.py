"""Part a town from the club that goes by its name."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from extract.annotations import Entity
from extract.lexicon import words
from extract.lexicon.known import known_name
from kg.linking.usage import is_about_sport
from kg.rdf.terms import slug
from kg.records import Record

CLUB, TOWN, TEAM = "as_club", "as_town", "as_team"
# Something happens in it, outside sport and within; or a match report names it with no sign.
SETTING, _VENUE, _UNCLEAR = "as_setting", "as_venue", "in_sport"
# Of a name of one word that shows nothing but that it is no person's.
THING = "as_thing"
# A club in a report that shows its game.
_RUGBY, _FOOTBALL = "in_rugby", "in_football"
CLUBS = (CLUB, _RUGBY, _FOOTBALL)
_UNCLEAR_IN = {CLUB: _UNCLEAR, _RUGBY: "near_rugby", _FOOTBALL: "near_football"}
_SIGNS_OF_GAME = {_RUGBY: words("signs-of-rugby"), _FOOTBALL: words("signs-of-football")}
_PLACES = (TOWN, SETTING, _VENUE)
_PLACE_WORDS = words("place-words") - {"city", "county", "palace"}
_SIGNS_OF_SPORT = words("signs-of-team-sport", "team-sport-words")
_BORDERLESS_SPORTS = words("sports-across-borders")
_BORDERLESS_TEAMS = words("teams-across-borders")
_INSIDE = {"in", "near"}
_PLAYING = {"subject", "against", "for", "with", "v"}
# The model's types are noisy, so each reading needs this many documents. A setting counts twice.
_LEAST = 2
_LEAST_SIGNS, _LEAST_SHARE = 3, 0.06


def club_guises(record: Record) -> dict[int, tuple[str, str]]:
    """Things happen in a town. In a match report, a name that nothing happens in is a club's."""
    entities = record.annotations.entities
    heads = {entity.key.rpartition(" ")[2] for entity in entities}
    club = _club_of_game(heads | {t.rpartition(" ")[2] for e in entities for t in e.titles})
    is_sport = _is_match_report(record)
    uses, guises = _uses(record, is_sport), {}
    for number, entity in enumerate(entities):
        if entity.scope != "name" or entity.type not in ("Location", "Organization"):
            continue
        if entity.key in _BORDERLESS_TEAMS and is_sport and heads & _BORDERLESS_SPORTS:
            guises[number] = slug(entity.key), TEAM
        elif guise := _guise(entity, uses[number], is_sport):
            of_game = {CLUB: club, _UNCLEAR: _UNCLEAR_IN[club]}
            guises[number] = slug(entity.key), of_game.get(guise, guise)
    return guises


def _club_of_game(heads: set[str]) -> str:
    signs = {game: len(heads & found) for game, found in _SIGNS_OF_GAME.items()}
    return next((game for game, n in signs.items() if 4 * n > 3 * sum(signs.values())), CLUB)


def _is_match_report(record: Record) -> bool:
    """A long text has a few words of sport by chance, so they must be a good part of it."""
    entities, mentions = record.annotations.entities, record.annotations.mentions
    heads = [entity.key.rpartition(" ")[2] for entity in entities]
    signs = [heads[m.entity] for m in mentions if m.entity is not None]
    signs = [head for head in signs if head in _SIGNS_OF_SPORT]
    if is_about_sport(entities):
        return len(signs) >= _LEAST_SHARE / 2 * len(mentions)
    return len(set(signs)) >= _LEAST_SIGNS and len(signs) >= _LEAST_SHARE * len(mentions)


def _uses(record: Record, is_sport: bool) -> dict[int | None, set[str | None]]:
    """Each entity's prepositions, and in a match report whether it is the subject of something."""
    mentions = record.annotations.mentions
    uses: dict[int | None, set[str | None]] = defaultdict(set)
    for mention in mentions:
        uses[mention.entity].add(mention.preposition)
    for fact in (record.extracted_facts or record.annotations.facts) if is_sport else ():
        for n in fact.subjects:
            uses[mentions[n].entity].add("subject")
    return uses


def _guise(entity: Entity, uses: set[str | None], is_sport: bool) -> str | None:
    sorts = {known.sort for known in known_name(entity.label)}
    if sorts - {"cities"} or entity.key.rpartition(" ")[2] in _PLACE_WORDS:
        return None
    is_place = entity.type == "Location"
    if uses & _INSIDE and (is_place or (sorts and not is_sport)):
        return _VENUE if is_sport else SETTING
    if not is_sport:
        return TOWN if is_place else None
    return CLUB if not is_place or uses & _PLAYING else _UNCLEAR


def club_namesakes(name: str, counts: Mapping[str, int]) -> dict[str, str]:
    def documents(guises: Iterable[str]) -> int:
        return sum(counts.get(guise, 0) for guise in guises)

    parted = {TEAM: f"{name}-{TEAM}"} if TEAM in counts else {}
    club, town = list(CLUBS), list(_PLACES)
    (club if documents(CLUBS) > counts.get(_VENUE, 0) else town).extend(_UNCLEAR_IN.values())
    if min(documents(CLUBS), documents([*_PLACES, SETTING, _VENUE])) >= _LEAST:
        rarer = min(club, town, key=documents)
        parted |= {guise: f"{name}-{rarer[0]}" for guise in rarer if guise in counts}
    # A body that is named outside sport too, such as a broadcaster, is one in both games.
    games = {game: counts.get(game, 0) for game in _SIGNS_OF_GAME}
    is_only_a_club = "_" not in name and 4 * counts.get(THING, 0) < documents(CLUBS)
    if min(games.values()) > _LEAST and is_only_a_club:
        lesser = min(games, key=games.__getitem__)
        moved = {lesser, _UNCLEAR_IN[lesser]}.intersection(club, counts)
        parted |= dict.fromkeys(sorted(moved), f"{name}-{lesser}")
    return parted


def game_in(name: str) -> str | None:
    """That of a club which was parted from its namesake in another game."""
    mark = name.rpartition("-")[2]
    return mark.removeprefix("in_") if mark in _SIGNS_OF_GAME else None
