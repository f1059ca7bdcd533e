"""Words that stand beside a sentence and have no part in it: a heading, or who is spoken to."""

from extract.lexicon import words
from extract.lexicon.classes import REPORTING
from extract.tree import Tree, position

_MOST_WORDS = 4
_ADDRESSED = words("roles", "honorifics", "speaker-roles", "unnamed-addressees")


def detach_headword(tree: Tree) -> None:
    """In "Bergen: Brevik closed a mill", Brevik did not close Bergen. A date still tells when."""
    opening = tree.tokens[: _MOST_WORDS + 1]
    colon = next((token for token in opening if token.text == ":"), None)
    if not colon or any(token.tag[0] == "V" for token in opening[: colon.i]):
        return
    for token in opening[: colon.i]:
        beside = token.child("appos", "dep") if token.dep == "nsubj" else None
        if beside and beside.phrase and colon.i < beside.i < token.head.i:
            beside.attach(token.head, "nsubj")  # The parser took the heading for the subject.
            token.dep = "dep"
        is_loose = token.dep in ("npadvmod", "dep") and token.head.i > colon.i
        if is_loose and not (token.phrase and token.phrase.form == "date"):
            token.attach(token, "ROOT")


def detach_vocatives(tree: Tree) -> None:
    """In "Mr. Chair, I agree" and "I agree, Ilse", nobody agrees to the chair or to Ilse."""
    for phrase in tree.phrases:
        head = phrase.head
        if head.dep != "npadvmod" or (head.head.lemma in REPORTING and head.head.i < head.i):
            continue
        if phrase.type == "Person" or head.lower in _ADDRESSED:
            own = sorted((t for t in head.subtree() if t.dep != "punct"), key=position)
            if tree.before(own[0]) in ("", ",", '"') and tree.after(own[-1]) in (
                ",",
                ".",
                "?",
                "!",
            ):
                head.attach(head, "ROOT")
