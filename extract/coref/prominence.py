"""How prominent a candidate is, whatever refers to it."""

from extract.coref.candidates import (
    BODIES,
    SUBJECTS,
    is_reporter,
    slot_head,
    sorts_of,
)
from extract.coref.ranker import Feature
from extract.lexicon.classes import FIRST_NAMES, PERSON_NOUNS
from extract.tree import Phrase, Token
from extract.weights import bucket, those_that_hold

_PREPOSITIONS = frozenset("of by in with to for from as at on".split())
_DETERMINERS = frozenset({"the", "a", "an", "this", "that", "no"})
_QUOTES_AND_BRACKETS = ("(", "`", "``", '"')
_MENTIONS_READ = 8


def own_features(phrase: Phrase, word_class: int | None) -> list[Feature]:
    features: list[Feature] = [("class", word_class), *_place(phrase.head)]
    if phrase.antecedent:
        features += [("sure", int(phrase.reference_chance * 5)), ("for a", phrase.antecedent.form)]
    if phrase.form == "pronoun":
        return [*features, "kind=pronoun"]
    if phrase.tree.before(phrase.first) in _QUOTES_AND_BRACKETS:
        features.append("bracketed")
    return features + (_of_noun(phrase) if phrase.form == "noun" else _of_name(phrase))


def _place(head: Token) -> list[Feature]:
    slot = slot_head(head)
    governor = slot.head
    features: list[Feature] = [
        ("role", slot.dep),
        ("depth", bucket(slot.depth())),
    ]
    if slot.dep in SUBJECTS:
        features.append(("subject of", governor.first_conjunct().dep))
        if is_reporter(slot):
            features.append("says")
        elif governor.lemma == "be":
            features.append("is")
    elif slot.dep == "pobj":
        features.append(("after", governor.lower if governor.lower in _PREPOSITIONS else "other"))
        features.append(("attached to", slot_head(governor.head).dep))
    elif slot.dep in ("poss", "compound", "nmod"):
        features.append(("owner in", slot_head(governor).dep))
        if governor.lemma in PERSON_NOUNS:
            features.append("owner of a person")
    elif slot.dep == "dobj":
        features.append(("object of", governor.first_conjunct().dep))
    if head.dep in ("conj", "appos"):
        features.append(("is", head.dep))
    features += [
        ("has", c.dep) for c in head.children if c.dep in ("conj", "appos", "relcl", "acl")
    ]
    return features


def _of_noun(phrase: Phrase) -> list[Feature]:
    head = phrase.head
    determiner = head.child("det", "poss")
    word = determiner and (determiner.lower if determiner.lower in _DETERMINERS else determiner.dep)
    holding: dict[str, object] = {
        "human noun": head.lemma in PERSON_NOUNS,
        "body noun": head.lemma in BODIES,
        "plural": head.tag == "NNS",
        "counted": phrase.quantifier,
        "capital": head.text[0].isupper() and head.i,
        "of something": phrase.of,
    }
    return ["kind=noun", ("determiner", word), *those_that_hold(holding)]


def _of_name(phrase: Phrase) -> list[Feature]:
    referent = phrase.referent
    assert referent
    others = referent.phrases[:_MENTIONS_READ]
    is_subject = has_article = is_place = False
    for other in others:
        is_subject |= other.head.dep in ("nsubj", "nsubjpass", "poss")
        has_article |= other.tree.before(other.first) in ("the", "a")
        is_place |= other.preposition in ("in", "at", "on", "from")
    holding: dict[str, object] = {
        "has first name": referent.key.partition(" ")[0] in FIRST_NAMES,
        "shortened": phrase.first is phrase.last and " " in referent.key,
        "by first name": phrase.first is phrase.last and phrase.head.lower in FIRST_NAMES,
        "ever a subject": is_subject,
        "with article": has_article,
        "ever a place": is_place,
        "introduced": phrase is others[0],
        "has role": phrase.role,
        "titled": phrase.honorific,
        "plural name": phrase.last.tag == "NNPS",
    }
    return [
        ("kind", referent.type),
        ("name words", min(phrase.last.i - phrase.first.i, 3)),
        ("in document", bucket(len(referent.phrases))),
        *[("among", sort) for sort in sorts_of(referent.label)],
        *those_that_hold(holding),
    ]
