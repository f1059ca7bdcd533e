"""Go through a document once, and point its pronouns and descriptions at their antecedents."""

from collections import Counter

from extract.coref.candidates import GENDERS
from extract.coref.descriptions import DescriptionResolver, describing_nouns
from extract.coref.pronouns import Observer, PronounResolver
from extract.facts.quotations import Quotation
from extract.lexicon import words
from extract.lexicon.known import known_name
from extract.tree import Phrase, Tree

_BODIES = words("organisation-nouns") - {"family", "staff"}
_I = frozenset({"i", "me", "my", "mine", "myself"})
_WE = frozenset({"we", "us", "our", "ours", "ourselves"})


def resolve_references(
    trees: list[Tree], quotations: list[Quotation], observer: Observer | None = None
) -> None:
    for tree in trees:
        for phrase in tree.phrases:
            if phrase.form == "name":
                _retype(phrase)
    speakers = {
        token: quotation.speaker
        for quotation in quotations
        for tree, first, end in quotation.parts
        for token in tree.tokens[first:end]
    }
    for kind in ("Title", "Prose"):  # A title has its own offsets, so no chain crosses over.
        pronouns, descriptions = PronounResolver(observer), DescriptionResolver()
        for phrase in (phrase for tree in trees if tree.kind == kind for phrase in tree.phrases):
            if phrase.form == "pronoun":
                pronouns.resolve(phrase, speakers.get(phrase.head))
            elif phrase.form == "name":
                descriptions.remember(phrase)
            elif phrase.form == "noun":
                descriptions.resolve(phrase)
                if _is_description(phrase):
                    continue
            pronouns.remember(phrase)
    for quotation in quotations:
        _resolve_first_person(quotation)
    people = Counter(p.referent for tree in trees for p in tree.phrases if p.head.lower in GENDERS)
    for referent, count in people.items():
        if referent and referent.scope == "name" and count > 1:
            if not known_name(referent.label):
                referent.type = "Person"
            elif referent.type == "Person":
                referent.scope = "local"  # A Mr Jordan is not to share the country's key.


def _retype(name: Phrase) -> None:
    """ "The oil firm Yukos" outweighs the model's guess."""
    referent = name.referent
    assert referent
    if referent.type != "Organization" and not referent.gender and not known_name(referent.label):
        if any(noun.lemma in _BODIES for noun in describing_nouns(name)):
            referent.type = "Organization"


def _is_description(noun: Phrase) -> bool:
    """In "Marr, the lawyer", a later "she" is Marr, not the lawyer."""
    head = noun.head
    beside = [child for child in head.children if child.dep == "appos"]
    if head.dep in ("appos", "compound", "nmod"):
        beside.append(head.head)
    elif head.dep == "attr":
        beside.extend(child for child in head.head.children if child.dep == "nsubj")
    return any(
        token.phrase
        and token.phrase.form in ("name", "pronoun")
        and token.lower not in ("it", "this")
        for token in beside
    )


def _resolve_first_person(quotation: Quotation) -> None:
    """ "I" is the speaker, and "we" the body that the speaker is or speaks for."""
    speaker = quotation.speaker
    if speaker and speaker.form == "pronoun":
        speaker = speaker.antecedent
    if not speaker or not speaker.referent:
        return
    bodies = [speaker, speaker.of, *(phrase.of for phrase in speaker.referent.phrases[:5])]
    body = next((b for b in bodies if b and b.referent and b.referent.type == "Organization"), None)
    body = body.antecedent if body and body.form == "pronoun" else body
    person = None if speaker is body else speaker
    for tree, first, end in quotation.parts:
        for token in tree.tokens[first:end]:
            if token.phrase and token.phrase.form == "pronoun":
                meant = person if token.lower in _I else body if token.lower in _WE else None
                if meant and meant.tree.kind == tree.kind:
                    token.phrase.antecedent, token.phrase.referent = meant, meant.referent
