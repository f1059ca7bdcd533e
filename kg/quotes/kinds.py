"""Tell a subject from one kind of it. Who rules out "a flat toll" may be for another toll."""

from extract.tree import Token
from kg.quotes.parses import stems_of
from kg.quotes.subject import POINTING
from kg.retrieve.question import Question

_NOT_NARROWING = stems_of("words-that-do-not-narrow", "blame")


def is_one_kind(noun: Token, question: Question) -> bool:
    # In "the flat toll", the adjective only describes it.
    if noun.tag[0] != "N" or noun.has_word(POINTING):
        return False
    if owner := noun.child("poss"):  # To reject "its quota" is not to reject quotas.
        return owner.tag == "PRP$" and f"{noun.lower}s" in question.text.lower().split()
    return any(_narrows(word) and word.lemma not in question.stems for word in noun.children)


def _narrows(word: Token) -> bool:
    if word.dep == "relcl":
        return word.has_word(("that",))
    if word.dep == "prep":
        return word.lower == "without"
    is_quality = word.dep == "amod" or (word.dep in ("nmod", "compound") and "-" in word.text)
    return is_quality and word.text.islower() and word.lemma not in _NOT_NARROWING
