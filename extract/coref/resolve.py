"""Go through a document once, and point its pronouns and descriptions at their antecedents."""

from collections import Counter
from itertools import pairwise

from extract.coref.candidates import BODIES, GENDERS, sorts_of
from extract.coref.couples import CHILDREN, note_parents
from extract.coref.defined_terms import DefinedTerms
from extract.coref.descriptions import DescriptionResolver, describing_nouns
from extract.coref.first_person import resolve_first_person
from extract.coref.memory import Memory
from extract.coref.pairs import resolve_pairs
from extract.coref.pronouns import resolve_pronoun
from extract.coref.ranker import Observer
from extract.coref.speech import keep_the_speaker
from extract.coref.topic import Topic
from extract.lexicon.classes import NOUN_GENDERS
from extract.speakers.quotations import Quotation
from extract.tree import Phrase, Tree

_BODIES = BODIES - {"family", "staff"}
# The parser takes these for names.
_FIRMS = frozenset({"Company", "Corporation", "Group", "Bank", "Firm"})
_SETTING_APART = frozenset({"new", "other", "merged", "combined"})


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
        _resolve([tree for tree in trees if tree.kind == kind], Memory(speakers), observer)
    for quotation in quotations:
        resolve_first_person(quotation)
    people = Counter(p.referent for tree in trees for p in tree.phrases if p.head.lower in GENDERS)
    for referent, count in people.items():
        if referent and referent.scope == "name" and count > 1:
            if not sorts_of(referent.label):
                referent.type = "Person"
            elif referent.type == "Person":
                referent.scope = "local"  # A Mr Jordan is not to share the country's key.


def _resolve(trees: list[Tree], memory: Memory, observer: Observer | None) -> None:
    descriptions, terms = DescriptionResolver(memory, observer), DefinedTerms()
    topic = Topic(trees)
    for before, tree in pairwise([None, *trees]):
        assert tree
        terms.read(tree)
        resolve_pairs(tree, before)
        for phrase in tree.phrases:
            if phrase.head.lemma in CHILDREN:
                note_parents(phrase, before)
            if phrase.form == "pronoun":
                resolve_pronoun(phrase, memory, observer)
                topic.resolve(phrase)
                if before:
                    keep_the_speaker(phrase, before, memory)
            elif phrase.form not in ("name", "noun"):
                continue
            elif phrase.antecedent:  # It is one of a pair.
                memory.remember(phrase)
                continue
            elif not terms.resolve(phrase) and (phrase.form == "noun" or phrase.text in _FIRMS):
                descriptions.resolve(phrase)
                topic.resolve(phrase)
                if phrase.antecedent:
                    phrase.form = "noun"
                elif phrase.form == "name" or _is_description(phrase):
                    continue
            elif phrase.form == "name":
                topic.note(phrase)
            candidate = memory.remember(phrase)
            # "The new company" is set against the one that a plain "the company" means.
            is_described = phrase.antecedent and not phrase.head.has_word(_SETTING_APART)
            is_described = is_described and phrase.form == "noun"
            if candidate and (phrase.form == "name" or is_described):
                descriptions.remember(candidate)


def _retype(name: Phrase) -> None:
    """ "The oil firm Yukos" outweighs the model's guess, and "Rell was a daughter of" tells a sex."""
    referent = name.referent
    assert referent
    if referent.gender or referent.type == "Organization" or sorts_of(referent.label):
        return
    for noun in describing_nouns(name):
        if noun.lemma in _BODIES:
            referent.type = "Organization"
        elif noun.lemma in NOUN_GENDERS and referent.type == "Person":
            referent.gender = NOUN_GENDERS[noun.lemma]


def _is_description(noun: Phrase) -> bool:
    """In "Marr, the lawyer", a later "she" is Marr, not the lawyer."""
    head = noun.head
    if head.dep not in ("appos", "compound", "nmod", "attr") and not head.child("appos"):
        return False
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
