"""Lists whose items begin with a gerund: "- closing the yard", "- freezing wages"."""

from extract.tree import Token, Tree

# The label that a gerund has where a noun would have the other.
_AS_A_VERB = {"dobj": "xcomp", "attr": "xcomp", "pobj": "pcomp"}


def are_gerunds(items: list[Tree]) -> bool:
    """ "Rising costs" may be a noun, but not in a list with "closing the yard"."""
    firsts = [item.tokens[0] for item in items]
    if not all(first.lower.endswith("ing") for first in firsts):
        return False
    objects = (first.child("dobj") for first in firsts if first.tag == "VBG")
    return any(noun and noun.child("det", "poss", "nummod") for noun in objects)


def make_verb(gerund: Token, lemma: str) -> None:
    """Where the parser took it for a word that describes its object."""
    noun = gerund.head
    if gerund.dep in ("amod", "compound", "nmod") and noun.i > gerund.i and noun.head is not noun:
        gerund.attach(noun.head, _AS_A_VERB.get(noun.dep, noun.dep))
        noun.attach(gerund, "dobj")
    gerund.dep = _AS_A_VERB.get(gerund.dep, gerund.dep)
    gerund.tag, gerund.lemma = "VBG", lemma
