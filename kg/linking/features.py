"""What speaks for each candidate of a name, and for none of them."""

from collections import Counter
from collections.abc import Iterator
from math import log1p

from extract.coref.word_classes import class_of_noun
from extract.lexicon import words
from extract.lexicon.known import countries_in, demonyms
from extract.weights import those_that_hold
from kg.linking.reference import Candidate, Thing, lookup_key
from kg.linking.usage import Usage, Use
from kg.linking.wordings import NameToLink, Wording
from kg.stemming import content_stems, stems

Features = dict[str, float]

_WINDOW = 150
_MOST_WINDOWS = 3
_PARTICLES = words("name-particles") - {"the", "and"}
_HONORIFICS = words("honorifics")
_TITLES = _HONORIFICS | words("roles")
_COMMON_SURNAMES = words("common-surnames")
_OPENINGS = ("", ".")
_WHERE = frozenset({"in", "near", "from", "to", "at"})


class Scene:
    """One name in its document. `others` are the likeliest things of the names around it."""

    def __init__(self, usage: Usage, name: NameToLink, others: list[Thing]) -> None:
        self._usage, self._name, self._entity, self._others = usage, name, name.entity, others
        self._uses = usage.uses(name.number)
        self._parts = self._entity.key.split()
        self._own = frozenset(stems(self._entity.label))
        text, first = usage.document.text, self._uses[:_MOST_WINDOWS]
        around = (text[max(use.start - _WINDOW, 0) : use.end + _WINDOW] for use in first)
        self._near = set(content_stems(" ".join(around))) - self._own
        beside = (word for use in first for word in use.before[:3] + use.after[:3])
        self._beside = set(content_stems(" ".join(beside)))
        offices = (title for title in self._entity.titles if title not in _HONORIFICS)
        self._offices = set(content_stems(" ".join(offices)))

    def features_of_none(self) -> Features:
        entity, parts, text = self._entity, self._parts, self._usage.document.text
        written = [text[use.start : use.end] for use in self._uses]
        is_surname = entity.type == "Person" and len(parts) == 1
        features = _counted(
            {
                "none": True,
                f"none {entity.type}": True,
                f"none words={min(len(parts), 3)}": True,
                "none acronym": entity.label.isupper(),
                "none short": len(entity.label) < 4,
                "none adjective": all(name in demonyms() for name in written),
                "none common word": len(parts) == 1 and _is_common(parts[0]),
                "none common words": len(parts) > 1 and all(map(_is_common, parts)),
                "none common surname": entity.type == "Person" and parts[-1] in _COMMON_SURNAMES,
                "none surname": is_surname,
                "none surname in a list": is_surname and not any(map(_is_in_prose, self._uses)),
                "none also in lower case": self._usage.plain_words.issuperset(parts),
                "none where things happen": entity.type == "Location"
                and any(use.before[0].lower() in _WHERE for use in self._uses),
                "none repeated": len(self._uses) > 1,
            }
        )
        # A piece of a longer name, such as the city in "University of Tartu", names another thing.
        signs = Counter(sign for use in self._uses for sign in _signs_of_more(use))
        return features | {f"none {sign}": n / len(self._uses) for sign, n in signs.items()}

    def features(self, candidate: Candidate, wording: Wording, rivals: list[Candidate]) -> Features:
        return (
            self._of_match(candidate, wording, rivals)
            | self._of_title(candidate.thing)
            | _of_prominence(candidate, rivals)
            | self._of_type(candidate.thing)
            | self._of_context(candidate.thing)
            | self._of_qualifier(candidate.thing, wording)
        )

    def _of_match(
        self, candidate: Candidate, wording: Wording, rivals: list[Candidate]
    ) -> Features:
        match = "surname" if wording == "surname" else candidate.match
        is_loose = match not in ("label", "redirect")
        is_taken = any(rival.match == "label" for rival in rivals)
        return _counted(
            {
                f"match={match}": True,
                f"match={match} of several words": len(self._parts) > 1,
                "loose and undescribed": is_loose
                and not (candidate.thing.types or candidate.thing.text),
                "looser wording": wording in ("stated", "shortened"),
                "another has the name": is_taken and match != "label",
            }
        )

    def _of_title(self, thing: Thing) -> Features:
        label, title = self._entity.label, thing.title
        mine, theirs = set(self._parts), set(lookup_key(title).split())
        capitals = "".join(word[0] for word in title.split() if word[0].isupper())
        is_acronym = label.isupper() and len(self._parts) == 1
        spells = label.replace(".", "") in (title, capitals[-len(label) :], capitals)
        has_article = label.startswith("The ") or any(
            use.before[0].lower() == "the" for use in self._uses
        )
        return _counted(
            {
                "common noun": not thing.types and _is_common(thing.label.lower()),
                "named by a common word": self._entity.type != "Location"
                and _is_common(thing.label.lower())
                and " " not in thing.label,
                "article added": title.startswith("The ") and not has_article,
                "letter case differs": title != label and title.lower() == label.lower(),
                "title is longer": mine < theirs,
                "title is shorter": theirs < mine,
                "title is unlike": mine.isdisjoint(theirs) and not is_acronym,
                "acronym fits": is_acronym and spells,
                "acronym does not fit": is_acronym and not spells,
            }
        )

    def _of_type(self, thing: Thing) -> Features:
        kind = self._entity.type
        differs = thing.types and kind != "iMisc" and kind not in thing.types
        return _counted(
            {
                "no type": not thing.types,
                "type fits": kind in thing.types,
                "type differs": differs,
                "type differs in one word": differs and len(self._parts) == 1,
                "place for a body": differs and (kind, thing.type) == ("Organization", "Location"),
            }
        )

    def _of_context(self, thing: Thing) -> Features:
        related = sum(o.iri in thing.links or thing.iri in o.links for o in self._others)
        # All the places in a text share links, whatever it is about.
        shared = sum(o.type != "Location" and bool(thing.links & o.links) for o in self._others)
        near = len(self._near & thing.stems)
        named = len((self._usage.name_stems & thing.stems) - self._own)
        is_unsupported = not (related or near or named)
        holds_office = not self._offices.isdisjoint(thing.stems)
        counts = {"related": related, "shares links": shared, "near": near, "named": named}
        is_surname = self._entity.type == thing.type == "Person" and len(self._parts) == 1
        return {feature: log1p(min(count, 5)) for feature, count in counts.items()} | _counted(
            {
                "related both ways": any(
                    o.iri in thing.links and thing.iri in o.links for o in self._others
                ),
                "described beside": not self._beside.isdisjoint(thing.stems),
                "surname supported": is_surname and (related or near),
                "unsupported": is_unsupported and self._others,
                "described otherwise": is_unsupported and thing.text and len(self._others) > 3,
                "holds the office": holds_office,
                "lacks the office": self._offices and thing.text and not holds_office,
            }
        )

    def _of_qualifier(self, thing: Thing, wording: Wording) -> Features:
        """What its title says beyond the name: "(band)", ", Ohio" or "of Canada"."""
        label = self._entity.label
        if wording == "address" or lookup_key(thing.label) == lookup_key(label):
            return {}
        qualifier = set(stems(" ".join(thing.qualifier)))
        is_near = bool(qualifier & self._near or qualifier & self._usage.name_stems)
        countries = countries_in(thing.label) - countries_in(label)
        is_country_named = not countries.isdisjoint(self._usage.known_titles)
        return _counted(
            {
                "qualifier near": is_near,
                "qualifier beside": not qualifier.isdisjoint(self._beside),
                "qualifier missing": qualifier and not is_near,
                "sense missing": "(" in thing.label and not is_near and not countries,
                "country named": is_country_named,
                "country missing": countries and not is_country_named,
            }
        )


def _of_prominence(candidate: Candidate, rivals: list[Candidate]) -> Features:
    """Counts are capped, and shares are not, so that one model serves a slice and a whole dump."""
    popularity = candidate.thing.popularity
    return {
        "used": log1p(min(candidate.count, 20)),
        "popular": log1p(min(popularity, 200)) / 2,
        "share of uses": (candidate.count + 0.5) / sum(rival.count + 0.5 for rival in rivals),
        "share of links": (popularity + 1) / sum(rival.thing.popularity + 1 for rival in rivals),
        "rivals": log1p(len(rivals) - 1),
    }


def _counted(conditions: dict[str, object]) -> Features:
    return dict.fromkeys(those_that_hold(conditions), 1.0)


def _is_common(word: str) -> bool:
    lemmas = (word, word.removesuffix("s"))
    return word in _PARTICLES or any(class_of_noun(lemma) is not None for lemma in lemmas)


def _is_in_prose(use: Use) -> bool:
    return use.before[0].islower() or use.after[0].islower() or use.after[0] in ("'", "’")


def _signs_of_more(use: Use) -> Iterator[str]:
    before, after = use.before, use.after
    if before[0].istitle() and before[1] not in _OPENINGS and before[0].lower() not in _TITLES:
        yield "capital before"
    elif before[0] in _PARTICLES | {"in", "at"} and before[1].istitle():
        if before[2] not in _OPENINGS:
            yield "of before"
    elif before[0].isdigit():
        yield "number before"
    if after[0].istitle() or after[0].isdigit():
        yield "capital after"
    elif after[0] in _PARTICLES and (after[1].istitle() or after[1] == "the"):
        yield "of after"
    elif after[0] == "," and after[1].istitle():
        yield "comma after"
    elif after[0] == "-":
        yield "hyphen after"
