"""What a reference's statements say of a thing. Dumps and endpoints are read alike."""

import re
from collections.abc import Iterable, Mapping

from kg.linking.classes import is_no_thing
from kg.linking.reference import Thing, is_linkable, label_from
from kg.rdf.terms import PREFIXES

DBO = "http://dbpedia.org/ontology/"
SKOS = PREFIXES["skos"]
WIKIBASE = "http://wikiba.se/ontology#"
WIKIDATA = PREFIXES["wd"]

LABELS = {PREFIXES["rdfs"] + "label": "label", SKOS + "prefLabel": "preferred"}
TEXTS = {
    DBO + "abstract": "abstract",
    PREFIXES["rdfs"] + "comment": "abstract",
    DBO + "description": "description",
    SKOS + "definition": "description",
    "http://schema.org/description": "description",
}
POINTERS = {
    PREFIXES["rdf"] + "type": "class",
    "http://www.wikidata.org/prop/direct/P31": "class",
    PREFIXES["owl"] + "sameAs": "same",
    SKOS + "exactMatch": "same",
    DBO + "wikiPageRedirects": "redirect",
    DBO + "wikiPageDisambiguates": "disambiguates",
}
COUNTS = {WIKIBASE + "sitelinks": "fame", DBO + "wikiPageInDegree": "fame"}

_ENCYCLOPEDIA = re.compile(r"https?://(?:[\w-]+\.)?(?:dbpedia|wikidata)\.org/")
_WIKIDATA_PAGE = re.compile(r"https?://(?:www\.)?wikidata\.org/(?:entity|wiki)/")
_DBPEDIA_PAGE = re.compile(r"https?://dbpedia\.org/(?:page|resource)/")
_DBPEDIA_SCHEMA = re.compile(r"(?:property|ontology|class|datatype)/|resource/Template:")
_ITEM = re.compile(re.escape(WIKIDATA) + r"Q\d+")


def is_english(language: str | None) -> bool:
    """Wikidata's `mul` stands for every language. `enm` is Middle English."""
    return not language or language.lower().partition("-")[0] in ("en", "mul")


def label_trait(predicate: str, language: str | None) -> str:
    """A label in `mul` or in regional English is shown only where there is no plain English one."""
    return LABELS[predicate] + ("" if (language or "en").lower() == "en" else " otherwise")


def thing_behind(iri: str) -> str:
    """People copy a page's address from the browser, and `owl:sameAs` is about the thing."""
    for page, thing in (
        (_DBPEDIA_PAGE, "http://dbpedia.org/resource/"),
        (_WIKIDATA_PAGE, WIKIDATA),
    ):
        if found := page.match(iri):
            return thing + iri[found.end() :]
    return iri


def may_be_thing(iri: str) -> bool:
    """Whether a name can stand for it, as far as its IRI tells."""
    return is_linkable(iri) and not _is_schema(iri)


def _is_schema(iri: str) -> bool:
    """A property, a class or template of DBpedia, or a lexeme of Wikidata."""
    if iri.startswith(WIKIDATA):
        return not _ITEM.fullmatch(iri)
    site = _ENCYCLOPEDIA.match(iri)
    return bool(site and _DBPEDIA_SCHEMA.match(iri, site.end()))


def is_encyclopedic(iri: str, classes: Iterable[str] = ()) -> bool:
    """Wikibase writes `skos:prefLabel` for every item, which makes it nobody's own vocabulary."""
    return bool(_ENCYCLOPEDIA.match(iri)) or WIKIBASE + "Item" in classes


def equivalents(same: Iterable[str]) -> list[str]:
    """The same thing in DBpedia, and in Wikidata. Of several items, the oldest is the main one."""
    things = sorted(filter(may_be_thing, set(map(thing_behind, same))))
    items = sorted(filter(_ITEM.fullmatch, things), key=len)
    return [iri for iri in things if _DBPEDIA_PAGE.match(iri)] + items[:1]


def thing_from(
    iri: str,
    traits: Mapping[str, list[str]],
    popularity: int = 0,
    links: frozenset[str] = frozenset(),
) -> Thing | None:
    """None for what no name stands for, such as a redirect, a disambiguation page or a property."""

    def first(*names: str) -> str | None:
        return next((min(traits[name]) for name in names if traits.get(name)), None)

    classes, description = traits.get("class", []), first("description")
    is_signpost = first("redirect", "disambiguates")
    if is_signpost or _is_schema(iri) or is_no_thing(classes, description):
        return None
    label = first("preferred", "label", "preferred otherwise", "label otherwise")
    is_concept = bool(first("preferred", "preferred otherwise"))
    fame = max((int(count) for count in traits.get("fame", []) if count.isdecimal()), default=0)
    return Thing(
        iri,
        label or label_from(iri),
        classes,
        description,
        first("abstract"),
        equivalents(traits.get("same", [])),
        popularity or fame,
        links,
        curated=is_concept and not is_encyclopedic(iri, classes),
    )
