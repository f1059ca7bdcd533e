"""Lists whose items begin with a gerund: "- closing the yard", "- freezing wages"."""

from extract.tree import Token

# The label that a gerund has where a noun would have the other.
_AS_A_VERB = {"dobj": "xcomp", "attr": "xcomp", "pobj": "pcomp"}


def are_gerunds(firsts: list[Token]) -> bool:
    """Of the items' first words. "Rising costs" may be a noun, but not in a list with "closing the yard"."""
    if not all(first.lower.endswith("ing") for first in firsts):
        return False
    return any(map(_is_surely_a_verb, firsts))


def _is_surely_a_verb(word: Token) -> bool:
    noun = word.child("dobj") if word.tag == "VBG" else None
    return noun is not None and (word.dep == "pcomp" or bool(noun.child("det", "poss", "nummod")))


def make_verb(gerund: Token, lemma: str) -> None:
    """Where the parser took it for a word that describes its object."""
    noun = gerund.head
    if gerund.dep in ("amod", "compound", "nmod") and noun.i > gerund.i and noun.head is not noun:
        gerund.attach(noun.head, _AS_A_VERB.get(noun.dep, noun.dep))
        noun.attach(gerund, "dobj")
    gerund.dep = _AS_A_VERB.get(gerund.dep, gerund.dep)
    gerund.tag, gerund.lemma = "VBG", lemma
