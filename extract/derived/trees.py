"""A stored sentence as a tree again."""

from extract.annotations import Annotations, Syntax
from extract.tree import Phrase, Token, Tree


def restored_tree(
    annotations: Annotations, number: int, sentence: str, syntax: Syntax
) -> tuple[Tree, dict[Token, int]]:
    """Offsets count from the sentence's start. Also gives the mention that each token heads."""
    stored = annotations.sentences[number]
    columns = (syntax.starts, syntax.lengths, syntax.tags.split(" "), syntax.labels.split(" "))
    tokens = [
        Token(i, start, sentence[start : start + length], "", tag, label)
        for i, (start, length, tag, label) in enumerate(zip(*columns, strict=False))
    ]
    for token, above in zip(tokens, syntax.heads, strict=True):
        if above != token.i:
            token.head = tokens[above]
            token.head.children.append(token)
    tree = Tree(sentence, sentence, 0, len(sentence), stored.paragraph, stored.kind, tokens, [])
    headed = {}
    for n in annotations.mentions_in(number):
        mention = annotations.mentions[n]
        inside = [t for t in tokens if mention.start <= stored.start + t.start < mention.end]
        head = next(t for t in reversed(inside) if t.head is t or t.head not in inside)
        head.phrase = Phrase(tree, head, inside[0], inside[-1], mention.form, "")
        headed[head] = n
    return tree, headed
