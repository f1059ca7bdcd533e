"""Mend the parser's most regular mistakes before the rules read the tree."""

from extract.lexicon import words
from extract.tree import Token, Tree

_REPORTING = words("reporting-verbs")


def repair(tree: Tree) -> None:
    for token in tree.tokens:
        if token.tag[0] == "V" and token.lemma in _REPORTING:
            _inverted_speaker(tree, token)


def _inverted_speaker(tree: Tree, verb: Token) -> None:
    """In `"...," said Marr`, Marr is the subject, though she stands where an object would."""
    if tree.before(verb) in (",", '"', "''") and not verb.child("nsubj", "nsubjpass"):
        speaker = verb.child("dobj", "npadvmod", "attr", "dep")
        if speaker and speaker.phrase and speaker.i > verb.i and verb.tag in ("VBD", "VBZ"):
            speaker.dep = "nsubj"
