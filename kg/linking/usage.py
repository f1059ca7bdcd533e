"""What a document's own words say of what its names stand for."""

import re
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from extract.annotations import Entity
from extract.entities.acronyms import acronyms
from extract.keys import name_key, name_words
from extract.lexicon import words
from extract.lexicon.known import known_name
from kg.records import Record
from kg.stemming import content_stems

_SPORT = words("team-sport-words")
_STATE_WORDS = words("state-words")
_INSIDE = frozenset({"in", "near", "outside", "across", "throughout"})
_REACH = 80
_MOST_USES = 12
_MOST_INITIALS = 8
_SEAT = re.compile(r", | in | at ")
_TOKEN = re.compile(r"\w+|\S")


class Use(NamedTuple):
    """A name in the text. `before` has the nearest word first; both are padded with empty words."""

    start: int
    end: int
    before: list[str]
    after: list[str]


class Usage:
    """Entities are given by their numbers. Nothing is worked out until it is asked for."""

    def __init__(self, record: Record) -> None:
        self.document = record.document
        self.annotations = record.annotations
        self.entities = record.annotations.entities
        self.year = int(self.document.date[:4]) if self.document.date else None
        self._uses: dict[int, list[Use]] = {}

    @cached_property
    def spans(self) -> dict[int, list[tuple[int, int]]]:
        """Where the text names each entity. A title's offsets are not the text's."""
        spans = defaultdict(list)
        for mention in self.annotations.mentions:
            if mention.entity is not None and mention.antecedent is None:
                if self.annotations.sentences[mention.sentence].kind != "Title":
                    spans[mention.entity].append((mention.start, mention.end))
        return spans

    @cached_property
    def labels(self) -> list[str]:
        return [entity.label for entity in self.entities if entity.scope == "name"]

    @cached_property
    def known_titles(self) -> set[str]:
        return {known.title for label in self.labels for known in known_name(label)}

    @cached_property
    def plain_words(self) -> frozenset[str]:
        """Those that the text writes in lower case."""
        return frozenset(filter(str.islower, _TOKEN.findall(self.document.text)))

    @cached_property
    def name_stems(self) -> frozenset[str]:
        return frozenset(content_stems(" ".join(self.labels)))

    def uses(self, number: int) -> list[Use]:
        if number not in self._uses:
            text, padding = self.document.text, ["", "", ""]
            self._uses[number] = [
                Use(
                    start,
                    end,
                    _TOKEN.findall(text, max(start - _REACH, 0), start)[::-1] + padding,
                    _TOKEN.findall(text, end, end + _REACH) + padding,
                )
                for start, end in self.spans[number][:_MOST_USES]
            ]
        return self._uses[number]

    def is_a_person(self, number: int) -> bool:
        """ "Sydney" beside "Sydney Varlo", unless something happens in it."""
        return self.entities[number].key in self._parts_of_people and not self._is_a_place(number)

    def is_a_club(self, number: int) -> bool:
        """Of a town's name: "Leeds" in a match report, unless something happens in it."""
        is_a_body = self.entities[number].type == "Organization" or self._is_about_sport
        return is_a_body and not self._is_a_place(number)

    def is_a_title(self, number: int) -> bool:
        """The film "Chicago", or the locomotive "Washington"."""
        label, text = self.entities[number].label, self.document.text
        quoted = text.count(f'"{label}"') + text.count(f"“{label}”")
        return quoted > 0 and quoted >= len(self.spans[number])

    def is_a_state(self, number: int, may_be_a_country: bool) -> bool:
        """Whether most uses are like "the state of Washington" or "Albany, New York"."""
        ends_addresses = self.entities[number].key in self._regions and (
            not may_be_a_country or "United States" in self.known_titles
        )
        uses = self.uses(number)
        signs = [_names_a_state(use) or (ends_addresses and use.before[0] == ",") for use in uses]
        return 2 * sum(signs) > len(signs)

    def spellings(self, number: int) -> list[str]:
        """What the document offers as an acronym's full form."""
        label = self.entities[number].label
        short = "".join(name_words(label))
        if not label.isupper() or not 1 < len(short) <= _MOST_INITIALS:
            return []
        text = self.document.text
        uses = self.uses(number) if f"({label})" in text or f"{label} (" in text else []
        runs = [run for use in uses for run in _glosses(use)]
        defined = [run for run in runs if _spells(run, short)][:1]
        # Two letters fit too many names by chance.
        return defined or (self._by_initials.get(short, []) if len(short) > 2 else [])

    def seats(self, number: int) -> list[str]:
        """The towns that follow a body's name, as in "Trinity College, Dublin"."""
        text = self.document.text
        gaps = (_SEAT.match(text, use.end) for use in self.uses(number))
        return [self._places[gap.end()] for gap in gaps if gap and gap.end() in self._places]

    def _is_a_place(self, number: int) -> bool:
        return bool(self.entities[number].region) or any(
            use.before[0].lower() in _INSIDE and use.after[0] not in ("'", "’")
            for use in self.uses(number)
        )

    @cached_property
    def _places(self) -> dict[int, str]:
        """By where they start."""
        return {
            start: entity.label
            for number, entity in enumerate(self.entities)
            if entity.type == "Location"
            for start, _ in self.spans[number]
        }

    @cached_property
    def _regions(self) -> set[str]:
        return {name_key(entity.region) for entity in self.entities if entity.region}

    @cached_property
    def _parts_of_people(self) -> set[str]:
        names = (entity.key.split() for entity in self.entities if entity.type == "Person")
        return {part for name in names if len(name) > 1 for part in (name[0], name[-1])}

    @cached_property
    def _is_about_sport(self) -> bool:
        return is_about_sport(self.entities)

    @cached_property
    def _by_initials(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for entity in self.entities:
            if entity.scope == "name" and entity.type != "Person" and " " in entity.key:
                for initials in acronyms(entity.label):
                    names[initials].append(entity.label)
        return names


def is_about_sport(entities: list[Entity]) -> bool:
    return any(e.key.rpartition(" ")[2] in _SPORT or e.label in _SPORT for e in entities)


def _names_a_state(use: Use) -> bool:
    nearest, second = use.before[0].lower(), use.before[1].lower()
    return (
        use.after[0].lower() in _STATE_WORDS
        or (nearest == "of" and second in _STATE_WORDS)
        or nearest == "upstate"
    )


def _spells(name: str, short: str) -> bool:
    """Words in the middle may go without a letter, as in "England and Wales Cricket Board (ECB)"."""
    initials = "".join(word[0] for word in name_words(name))
    rest = iter(initials)
    are_ends_alike = (initials[:1], initials[-1:]) == (short[0], short[-1])
    return short in acronyms(name) or (are_ends_alike and all(letter in rest for letter in short))


def _glosses(use: Use) -> list[str]:
    """The runs of words that a bracket ties to a name, the shortest first."""
    if use.before[0] == "(" and use.after[0] == ")":
        return [" ".join(use.before[size:0:-1]) for size in range(2, _MOST_INITIALS + 3)]
    if use.after[0] == "(" and ")" in use.after:
        return [" ".join(use.after[1 : use.after.index(")")])]
    return []
