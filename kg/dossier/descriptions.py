"""Who or what an entity is, in the words that the documents use most."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from extract.annotations import StoredFact
from extract.derived.wording import words_in
from extract.lexicon import words
from extract.lexicon.known import known_name
from kg.dossier.material import Material
from kg.read.facts import Citation
from kg.retrieve.sentence import PoolSentence
from kg.stemming import content_stems, stems

_OF_PEOPLE = words("roles", "offices")
_OF_BODIES = words("organisation-nouns", "describing-nouns")
_OF_THINGS = _OF_BODIES | words("product-nouns", "place-nouns")
_ONLY_OF_PEOPLE = _OF_PEOPLE - {"owner", "leader", "contractor", "champion"}
_ANY_FIRM = words("nouns-for-any-firm")
_ANY_BODY = words("place-nouns", "nouns-for-any-body")
_VAGUE, _EMPTY = words("vague-descriptions"), words("empty-modifiers")
# These need their sentence or its day.
_POINTING = words("personal-pronouns", "words-of-the-moment")
_SORTS = {
    "countries": "country",
    "regions": "region",
    "states": "state",
    "cities": "city",
    "organisations": "international body",
}
_MODIFIER_TAGS = ("JJ", "NN", "HYPH", "POS", "VBN", "CC", "CD")
_AFTERTHOUGHT = re.compile(r", |[;(<]| (?:who|which|that|whose|where|when|-+) ")
_SUPERLATIVE = re.compile(r"\b(?:\w{3,}est|most|capital)\b")
# "Owner of the rig" needs its document to say which.
_OF_SOMETHING = re.compile(r" of the(?: [a-z-]+)+$")
_ARTICLE = re.compile(r"^(?:an?|the) ", re.I)
_PRAISE = re.compile(rf"^(?:{'|'.join(sorted(words('words-of-praise')))}) ", re.I)
_MOST_WORDS, _MOST_FURTHER_WORDS = 10, 6
_MOST_DESCRIPTIONS = 3
# A further description needs this share of the first one's documents.
_FURTHER_SHARE = 0.08
_SOME, _MANY = 15, 60
_OF_FOOTBALL, _FEWEST_FOR_A_CLUB = words("posts-in-football"), 2


class Description(Struct):
    """`documents` counts those, of the ones read for the dossier, that say it in some words."""

    text: str
    documents: int
    source: Citation


class _Wording(NamedTuple):
    noun: str
    text: str
    sentence: PoolSentence


def descriptions_of(material: Material) -> list[Description]:
    """The commonest first, each with another noun."""
    by_noun: dict[str, list[_Wording]] = defaultdict(list)
    for wording in _wordings(material):
        by_noun[_sense(wording.noun)].append(wording)
    nouns = _nouns(material)
    groups = sorted(by_noun.values(), key=lambda g: (-_documents(g), g[0].noun not in nouns))
    chosen: list[Description] = []
    told: set[str] = set()
    for group in groups:
        best, count = _best(group), _documents(group)
        # Among many documents, a lone remark is no description.
        least: float = 1 + (len(material.documents) > (_MANY if best.noun in nouns else _SOME))
        if chosen:
            least = max(least, _FURTHER_SHARE * chosen[0].documents, 2 + (" " not in best.text) * 2)
            least = max(least, 3 * material.is_well_known)
        own = set(content_stems(best.text))
        is_new = 2 * len(own & told) < len(own) and told.isdisjoint(content_stems(best.noun))
        if chosen and len(best.text.split()) > _MOST_FURTHER_WORDS:
            continue
        if count >= least and is_new and (not chosen or material.is_person or best.noun in nouns):
            chosen.append(Description(best.text, count, material.citation(best.sentence)))
            told |= own
    return chosen[:_MOST_DESCRIPTIONS] or _by_its_players(material)


def _by_its_players(material: Material) -> list[Description]:
    """Sports pages never say what a club is, but they write "Visby striker Jonas Berg"."""
    if material.entity.profile.type != "Organization":
        return []
    name = re.escape(material.entity.profile.label)
    player = re.compile(rf"\b{name} (?:{'|'.join(_OF_FOOTBALL)}) [A-Z]")
    found = [_Wording("club", "", s) for s in material.sentences if player.search(s.text)]
    if (count := _documents(found)) < _FEWEST_FOR_A_CLUB:
        return []
    return [Description("football club", count, material.citation(found[0].sentence))]


@lru_cache(maxsize=16)
def known_sort(label: str, type: str) -> str | None:
    """ "Country" or "city", for a well-known name with one sense."""
    sorts = {known.sort for known in known_name(label) if known.type == type}
    return _SORTS[sorts.pop()] if len(sorts) == 1 else None


def _sense(noun: str) -> str:
    return "firm" if noun in _ANY_FIRM else {"nation": "country"}.get(noun, noun)


def _is_known_place(material: Material) -> bool:
    return bool(known_sort(material.entity.profile.label, "Location")) and not material.is_person


def _nouns(material: Material) -> frozenset[str]:
    return {"Person": _OF_PEOPLE, "Organization": _OF_BODIES}.get(
        material.entity.profile.type, _OF_THINGS
    )


def _stems_of(text: str) -> list[str]:
    """ "US" counts, though "us" would not."""
    return sorted({*content_stems(text), *(["us"] if "us" in text.split() else [])})


def _documents(wordings: list[_Wording]) -> int:
    return len({wording.sentence.document.key for wording in wordings})


def _best(group: list[_Wording]) -> _Wording:
    """A usual wording that says much: "Swedish shipping firm" before "firm"."""
    by_text: dict[str, list[_Wording]] = defaultdict(list)
    for wording in group:
        by_text[wording.text.lower()].append(wording)
    uses: dict[str, int] = defaultdict(int)
    for text, alike in by_text.items():
        for stem in _stems_of(text):
            uses[stem] += _documents(alike)
    total = _documents(group)

    def merit(text: str) -> float:
        shares = [(uses[stem] - 0.8) / total for stem in _stems_of(text)]
        return sum(share**0.5 - 0.2 for share in shares) + 0.2 * _documents(by_text[text]) / total

    # A capital may be only that of the sentence's first word.
    return max(by_text[max(by_text, key=merit)], key=lambda wording: wording.text)


def _wordings(material: Material) -> Iterator[_Wording]:
    for sentence in material.sentences:
        if sentence.stored.kind != "Prose" or sentence.stored.speaker is not None:
            continue
        for noun, phrase in (*_stated(material, sentence), *_in_passing(material, sentence)):
            text = _ARTICLE.sub("", " ".join(_AFTERTHOUGHT.split(phrase)[0].split()))
            text = _PRAISE.sub("", text)
            if _describes(material, noun, text):
                yield _Wording(noun, text, sentence)


def _describes(material: Material, noun: str, text: str) -> bool:
    written = [word if word == "US" else word.lower() for word in text.split()]
    if noun not in text.lower() or text.count('"') % 2 or len(written) > _MOST_WORDS:
        return False
    is_foreign = noun.endswith("s") or noun in _ONLY_OF_PEOPLE or _is_known_place(material)
    if noun not in _nouns(material) and is_foreign:
        return False
    # Of a country, "a large buyer" is true of one trade only.
    if _is_known_place(material) and not _SUPERLATIVE.search(text):
        return False
    if _OF_SOMETHING.search(text) and not _SUPERLATIVE.search(text):
        return False
    is_bare = _EMPTY.issuperset(written[:-1]) and (noun in _ANY_FIRM or noun in _ANY_BODY)
    is_circular = material.name_stems <= set(stems(text)) or material.name_stems >= set(stems(text))
    return not (is_bare or is_circular or noun in _VAGUE) and _POINTING.isdisjoint(written)


def _stated(material: Material, sentence: PoolSentence) -> Iterator[tuple[str, str]]:
    """ "Marr, the port's lawyer", "Treasurer Ilse Marr" and "Marr is a lawyer"."""
    record = sentence.document.record
    mentions = record.annotations.mentions
    for fact in sentence.facts:
        if not _is_plain_identity(fact):
            continue
        sides = ((fact.subjects, fact.objects, "object"), (fact.objects, fact.subjects, "subject"))
        for own, others, slot in sides:
            names = [n for n in material.among(sentence, own) if not mentions[n].is_guess]
            parts = [part for part in fact.spans().parts if part.slot == slot]
            if len(own) == len(names) == len(others) == len(parts) == 1:
                noun = record.mention_text(others[0]).lower().split()[-1]
                is_aside = (
                    fact.rule in ("role", "apposition") and mentions[others[0]].form == "noun"
                )
                if is_aside or noun in _nouns(material):
                    yield noun, words_in(sentence.text, parts[0].span)


def _is_plain_identity(fact: StoredFact) -> bool:
    is_lasting = fact.rule in ("role", "apposition") or (
        fact.state == "Ongoing" and fact.speaker is None
    )
    return (
        fact.action == "be"
        and fact.factuality == "Asserted"
        and is_lasting
        and fact.confidence > 0.6
    )


def _in_passing(material: Material, sentence: PoolSentence) -> Iterator[tuple[str, str]]:
    """ "Swedish shipping firm Norvik", and "the ferry operator" where it is meant. Neither is a fact."""
    for mention in sentence.mentions:
        if not material.is_meant(sentence, mention) or mention.is_guess:
            continue
        start, end = (at - sentence.stored.start for at in (mention.start, mention.end))
        before = sentence.text[: end if mention.form == "noun" else start].removesuffix(" ")
        noun = before.rpartition(" ")[2]
        if mention.form != "pronoun" and noun in _nouns(material):
            yield noun, _phrase_ending(sentence, len(before), end)


def _phrase_ending(sentence: PoolSentence, end: int, reach: int) -> str:
    """A noun with the words before it that hang on it, or on the name that ends at `reach`."""
    syntax = sentence.syntax
    first = bisect_left(syntax.starts, end) - 1
    tags = syntax.tags.split(" ")
    if tags[first] != "NN":
        return ""
    while first and tags[first - 1].startswith(_MODIFIER_TAGS):
        above = syntax.heads[first - 1]
        is_joined = tags[first - 1] in ("CC", "HYPH", "POS", "CD") or tags[first - 2] in (
            "CC",
            "HYPH",
        )
        if syntax.starts[above] >= reach or above == first - 1 or (above < first and not is_joined):
            break
        # A capital in the middle opens a sentence that a headline has run into.
        if (
            tags[first] in ("NN", "NNP")
            and tags[first - 1] == "NN"
            and sentence.text[syntax.starts[first]].isupper()
        ):
            break
        first -= 1
    while tags[first] in ("CC", "HYPH", "POS", "CD"):
        first += 1
    return sentence.text[syntax.starts[first] : end]
