"""The firm that a story is about, whose chairman "chairman Marr" is."""

from collections.abc import Iterator

from extract.tree import SUBJECT_LABELS, Phrase, Tree

_SENTENCES_IN_VIEW = 3


def firms_in_view(trees: list[Tree]) -> Iterator[Phrase | None]:
    """For each sentence, the subject of the story's opening, unless another has come into view."""
    opening = next((tree for tree in trees if tree.kind == "Prose"), None)
    firm = next(filter(_is_subject, _organisations(opening)[:1]), None) if opening else None
    named_at, rival_at = -1, -_SENTENCES_IN_VIEW - 1
    for number, tree in enumerate(trees):
        for name in _organisations(tree) if firm and tree.kind == "Prose" else ():
            if firm and name.referent is firm.referent:
                named_at = number
            else:
                rival_at = number
        is_alone = named_at > rival_at and number - rival_at > _SENTENCES_IN_VIEW
        yield firm if is_alone else None


def _organisations(tree: Tree) -> list[Phrase]:
    names = (phrase for phrase in tree.phrases if phrase.form == "name")
    return [name for name in names if name.referent and name.referent.type == "Organization"]


def _is_subject(name: Phrase) -> bool:
    """Also in "Norvik's profits rose" and "oil firm Norvik said"."""
    head = name.head.head if name.head.dep in ("poss", "appos") else name.head
    return head.dep in SUBJECT_LABELS
