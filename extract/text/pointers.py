"""Words that point at the sentence before: "this", "such fees", "the latter"."""

from collections.abc import Callable

from extract.lexicon import words
from extract.tree import Token

# A sentence's tokens. Stored ones take time to restore, so its text is looked at first.
Tokens = Callable[[], list[Token]]
# A pattern for what may stand before a sentence's first word of substance.
START = r"\W{0,3}(?:(?:but|and|yet|so|however|now|then|of course|in fact),? )?"

_DEMONSTRATIVES = frozenset({"this", "that", "these", "those"})
_PRESENT = words("nouns-of-the-present")
_ARGUMENTS = frozenset({"nsubj", "nsubjpass", "dobj", "pobj"})
# A word that points back stands this early. A later one has its own sentence to point into.
_OPENING_TOKENS = 12


def points_back(tokens: list[Token]) -> bool:
    for token in tokens[:_OPENING_TOKENS]:
        if _is_pointer(token):
            return not any(_is_own_topic(before, token) for before in tokens[: token.i])
    return False


def _is_pointer(token: Token) -> bool:
    word, head = token.lower, token.head
    if word in ("latter", "former"):  # But not "the former minister" or "the latter half".
        return token.dep in _ARGUMENTS or token.dep == "poss" or _is_choice(token)
    if word in ("both", "neither"):
        return token.dep in ("nsubj", "nsubjpass") and not token.children
    if word == "such":
        is_explained = head.lower == "as" or head.has_word(("as", "that"))
        return token.dep in ("amod", "predet") and not is_explained
    if word not in _DEMONSTRATIVES or token.tag != "DT":
        return False
    if token.dep == "det":
        return head.lower not in _PRESENT and not (word == "those" and _is_narrowed(head))
    return token.dep in _ARGUMENTS and not _is_narrowed(token)


def _is_choice(token: Token) -> bool:
    return token.lower == "latter" and not token.head.has_word(("of",))


def _is_narrowed(head: Token) -> bool:
    """As "those who left" and "that of Norvik" are."""
    return any(c.i > head.i and c.dep in ("relcl", "acl", "prep", "amod") for c in head.children)


def _is_own_topic(before: Token, pointer: Token) -> bool:
    """Whether an earlier word opens a clause or a pair that the pointer may mean."""
    if before.tag == "CC":
        return before.i > 1
    return before.tag[0] == "V" and before.dep[:3] != "aux" and not _governs(before, pointer)


def _governs(verb: Token, pointer: Token) -> bool:
    """As in "Marr said this was wrong", and not in "Fees rose and this angered them"."""
    for above in pointer.ancestors():
        if above is verb or above.dep in ("conj", "advcl"):
            return above is verb
    return False
