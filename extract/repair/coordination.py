"""Join a verb to the one whose form it shares, where the parser has joined it to another."""

from extract.tree import FINITE_TAGS, Token, Tree

_DESCRIBING = frozenset({"priced", "valued", "rated", "dated", "listed", "callable"})


def repair_coordination(tree: Tree, verb: Token) -> None:
    """`verb` is a conjunct or an adverbial."""
    if verb.child("nsubj", "nsubjpass", "aux", "auxpass", "expl", "mark"):
        return
    if verb.dep == "advcl":
        _middle_of_list(tree, verb)
    elif verb.lower in _DESCRIBING and not verb.child("dobj") and verb.head.tag == "VBG":
        _second_description(verb)
    elif verb.tag in FINITE_TAGS and (partner := _nearer_partner(tree, verb)):
        join(verb, partner)


def join(later: Token, first: Token) -> None:
    """Make `later` a conjunct of `first`, and bring its conjunction along."""
    joints = [c for c in later.head.children if c.dep == "cc" and first.i < c.i < later.i]
    for word in joints[-1:]:
        word.attach(first, "cc")
    later.attach(first, "conj")


def _middle_of_list(tree: Tree, verb: Token) -> None:
    """In "left school, studied in Oslo, and went home", she studied, and was not studied."""
    first = verb.head
    if first.tag != "VBD" or verb.tag not in ("VBN", "VBD") or tree.before(verb) != ",":
        return
    last = verb.child("conj") or first.child("conj")
    is_list = last and first.i < verb.i < last.i and last.tag == "VBD" and not last.child("nsubj")
    if is_list and verb.lower.endswith("ed") and not verb.has_word(("by",)):
        verb.tag, verb.dep = "VBD", "conj"


def _second_description(verb: Token) -> None:
    """In "is issuing a bond paying 6 pct and priced at par", the bond is priced."""
    nouns = [word for word in verb.head.subtree() if word.i < verb.i and word.child("acl", "prep")]
    described = next((word for word in nouns if word.child("acl")), verb.head.child("dobj"))
    if described and described.tag[0] == "N":
        verb.tag = "VBN"
        verb.attach(described, "acl")


def _nearer_partner(tree: Tree, verb: Token) -> Token | None:
    """In "may be barred when it harms users or breaks rules", "breaks" goes with "harms"."""
    first = verb.head
    helper = first.child("aux", "auxpass")
    if first.tag[0] != "V" or verb.tag == "VBD" or verb.tag in (first.tag, helper and helper.tag):
        return None
    between = tree.tokens[first.i + 1 : verb.i]
    if any(word.text in (",", ";") for word in between):
        return None
    alike = (word for word in reversed(between) if word.tag == verb.tag and word.child("nsubj"))
    beside = (word for word in alike if verb not in word.ancestors())
    return next((word for word in beside if first in word.ancestors()), None)
