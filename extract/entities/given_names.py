"""Names whose edges and type a user's own pipeline has settled. No rule mends them."""

from collections.abc import Iterator

from extract.entities.name_span import Name
from extract.tree import Tree

# In a parse, such a name's label is this and then its type.
GIVEN = "given:"


def mark_given_names(tree: Tree) -> None:
    """Make each a phrase, unless the user's lists have taken a word of it."""
    for name in _given_names(tree):
        if not any(token.is_in_phrase() for token in name.tokens(tree)):
            tree.fuse(name.first, name.end, "name", name.type).head.tag = "NNP"


def keep_given_types(tree: Tree) -> None:
    types = {(name.first, name.end): name.type for name in _given_names(tree)}
    for phrase in tree.phrases if types else ():
        if phrase.referent and (kind := types.get((phrase.first.i, phrase.last.i + 1))):
            phrase.type = phrase.referent.type = kind


def _given_names(tree: Tree) -> Iterator[Name]:
    for first, end, label in tree.names:
        if label.startswith(GIVEN):
            yield Name(first, end, label.removeprefix(GIVEN))
