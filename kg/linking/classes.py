"""From a reference's classes, or its description, to one of our entity types."""

import re
from collections import Counter
from functools import lru_cache

from extract.lexicon import words
from kg.rdf.terms import PREFIXES

# How the names of classes end, in DBpedia, schema.org and the like.
_ENDINGS = {
    "Person": "Person Artist Player Politician Holder Manager Writer Scientist Royalty Philosopher "
    "Athlete Jockey Trainer Skater Coach Actor Racer Economist Architect Wrestler Saint President "
    "Comedian Creator Character Monarch Cleric Journalist",
    "Location": "Location Place Settlement Region City Town Village Country District River Island "
    "Mountain Range Lake Road Building Stadium Airport Venue Area Structure Continent Sea",
    "Organization": "Organisation Organization Company Club Team Band University College School "
    "Label Party Unit League Agency Network Bank Publisher Legislature Airline Broadcaster Museum "
    "Newspaper Magazine TelevisionStation RadioStation SocialPerson",
    "Work": "Work Film Song Single Album Book Show Episode Game",
    "Event": "Event Conflict Election Prix Race Season",
    "Product": "Software Automobile Aircraft Ship Appliance Weapon",
    "Language": "Language",
    "Group": "EthnicGroup",
}
# What most of Wikidata's items are an instance of.
_ITEMS = {
    # Human, fictional human, fictional character.
    "Person": "Q5 Q15632617 Q95074",
    # Countries and their parts; settlements; land and water; buildings.
    "Location": "Q6256 Q3624078 Q3024240 Q35657 Q56061 Q82794 Q2221906 "
    "Q486972 Q515 Q1549591 Q1637706 Q5119 Q3957 Q532 Q1093829 Q15284 Q484170 Q747074 Q262166 "
    "Q5107 Q23442 Q8502 Q4022 Q23397 Q165 Q41176 Q1248784 Q483110",
    # Firms; public bodies; schools; teams and bands.
    "Organization": "Q43229 Q4830453 Q783794 Q6881511 Q891723 Q22687 Q46970 Q11032 Q18127 "
    "Q7278 Q327333 Q66344 Q163740 Q484652 Q245065 Q178790 Q3918 Q875538 Q902104 Q3914 Q31855 "
    "Q12973014 Q476028 Q215380 Q5741069",
    # Films, series and games; music; writings; paintings.
    "Work": "Q11424 Q5398426 Q7889 Q482994 Q134556 Q7366 Q105543609 "
    "Q7725634 Q571 Q47461344 Q13442814 Q3305213",
    # Event, war, battle, election, sports season.
    "Event": "Q1656682 Q198 Q178561 Q40231 Q27020041",
    # Software, car model, ship.
    "Product": "Q7397 Q3231690 Q11446",
    "Language": "Q34770 Q33742 Q1288568",
    "Group": "Q41710",
}
_BY_ITEM = {PREFIXES["wd"] + item: kind for kind, items in _ITEMS.items() for item in items.split()}
# The longest ending decides: `dul:SocialPerson`, which every organisation in DBpedia is, is no person.
_BY_ENDING = sorted(
    ((ending, kind) for kind, endings in _ENDINGS.items() for ending in endings.split()),
    key=lambda pair: -len(pair[0]),
)
# Disambiguation pages; categories, lists and templates; family and given names as such.
_PAGES_AND_NAMES = (
    "Q4167410 Q22808320 Q61996773 Q66480449 Q15407973 Q4167836 Q13406463 Q11266439 "
    "Q101352 Q202444 Q12308941 Q11879590 Q3409032"
)
_PROPERTIES = "Object Datatype Annotation Functional InverseFunctional Symmetric Transitive"
_NO_THINGS = {
    *(PREFIXES["wd"] + item for item in _PAGES_AND_NAMES.split()),
    *(f"{PREFIXES['owl']}{kind}Property" for kind in _PROPERTIES.split()),
    PREFIXES["rdf"] + "Property",
    "http://wikiba.se/ontology#Property",
}
# For a slice of Wikidata that leaves out what its items are instances of.
_NO_THING_DESCRIBED = re.compile(
    r"Wiki[mp]edia (?:.{0,20}disambiguation page|category|list article|template)"
    r"|(?:family|(?:(?:fe)?male |unisex )?given) name"
)
_BY_NOUN = (
    dict.fromkeys(words("roles") | {"footballer", "mathematician"}, "Person")
    | dict.fromkeys(words("organisation-nouns"), "Organization")
    | dict.fromkeys(words("place-nouns") | {"river", "municipality", "continent"}, "Location")
    | dict.fromkeys(("film", "album", "song", "novel", "series", "book"), "Work")
)
_DEFINITION = re.compile(r"\b(?:is|was) (?:an?|the) (.{0,80})")


def is_no_thing(classes: list[str], description: str | None) -> bool:
    """A page about pages, a name as such or a property: nothing that a text's name stands for."""
    return not _NO_THINGS.isdisjoint(classes) or bool(
        description and _NO_THING_DESCRIBED.fullmatch(description)
    )


@lru_cache(maxsize=5_000)
def _type_of_class(iri: str) -> str | None:
    # YAGO's classes are categories, such as WikicatCompaniesBasedInNewYorkCity.
    if "/class/yago/" in iri:
        return None
    return _BY_ITEM.get(iri) or next((kind for end, kind in _BY_ENDING if iri.endswith(end)), None)


def type_for(classes: list[str], description: str) -> str | None:
    """The type that most classes give, since a thing in DBpedia often has a stray one."""
    votes = Counter(filter(None, map(_type_of_class, classes)))
    if len(votes) == 1:
        return next(iter(votes))
    described = _type_described(description)
    if not votes:
        return described
    return max(_ENDINGS, key=lambda kind: (votes[kind], kind == described))


def _type_described(description: str) -> str | None:
    defined = _DEFINITION.search(description[:300])
    nouns = re.findall(r"[a-z]+", (defined[1] if defined else description[:80]).lower())
    return next((_BY_NOUN[noun] for noun in nouns if noun in _BY_NOUN), None)
