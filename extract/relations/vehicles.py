"""A firm that is formed only to bid stands for its parent, so that one bid is one row."""

from extract.lexicon import words
from extract.relations.noun_steps import after_word
from extract.relations.parties import is_named
from extract.tree import Phrase, Token

_UNITS = words("units-of-firms")
_MARKS = words("names-of-vehicles")


def bidder_behind(name: Phrase) -> Token | None:
    """Norvik, in "Norvik's NV Acquisition Corp" and "NV Acquisition Corp, a unit of Norvik"."""
    if name.form != "name" or _MARKS.isdisjoint(name.text.lower().split()):
        return None
    head = name.head
    if head.head.lower == "of":  # In "the merger of NV Acquisition Corp" it is what merges.
        return None
    beside = head.head if head.dep in ("compound", "nmod", "appos") else head.child("appos")
    owners = [head.child("poss")]
    if beside and beside.lemma in _UNITS:
        owners += [beside.child("poss"), *after_word(beside, "of")]
    firms = (t for t in owners if t and t.phrase and is_named(t.phrase))
    return next((t for t in firms if t.phrase and t.phrase.referent is not name.referent), None)
