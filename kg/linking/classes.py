"""From a reference's classes, or its description, to one of our entity types."""

import re

from extract.lexicon import words

_ENDINGS = {
    "Person": "Person Artist Player Politician Holder Manager Writer Scientist Royalty Philosopher "
    "Athlete Jockey Trainer Skater Coach Actor Racer Economist Architect Wrestler Saint President "
    "Comedian Creator Character Monarch Cleric Journalist /Q5",
    "Location": "Location Place Settlement Region City Town Village Country District River Island "
    "Mountain Range Lake Road Building Stadium Airport Venue Area Structure Continent Sea "
    "/Q6256 /Q515 /Q486972 /Q35657 /Q3624078 /Q2221906 /Q56061",
    "Organization": "Organisation Organization Company Club Team Band University College School "
    "Label Party Unit League Agency Network Bank Publisher Legislature Airline Broadcaster Museum "
    "Newspaper Magazine TelevisionStation RadioStation /Q43229 /Q4830453 /Q783794 /Q3918",
    "Work": "Work Film Song Single Album Book Show Episode Game /Q11424 /Q482994 /Q7725634",
    "Event": "Event Conflict Election Prix Race Season /Q1656682",
    "Product": "Software Automobile Aircraft Ship Appliance Weapon",
    "Language": "Language /Q34770",
    "Group": "EthnicGroup",
}
_BY_ENDING = {kind: tuple(endings.split()) for kind, endings in _ENDINGS.items()}
_BY_NOUN = (
    dict.fromkeys(words("roles") | {"footballer", "mathematician"}, "Person")
    | dict.fromkeys(words("organisation-nouns"), "Organization")
    | dict.fromkeys(words("place-nouns") | {"river", "municipality", "continent"}, "Location")
    | dict.fromkeys(("film", "album", "song", "novel", "series", "book"), "Work")
)
_DEFINITION = re.compile(r"\b(?:is|was) (?:an?|the) (.{0,80})")


def type_for(classes: list[str], description: str) -> str | None:
    for kind, endings in _BY_ENDING.items():
        if any(name.endswith(endings) for name in classes):
            return kind
    defined = _DEFINITION.search(description[:300])
    nouns = re.findall(r"[a-z]+", (defined[1] if defined else description[:80]).lower())
    return next((_BY_NOUN[noun] for noun in nouns if noun in _BY_NOUN), None)
