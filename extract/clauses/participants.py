"""From the token that fills a slot to the phrase that the graph should point at."""

from extract.entities.amounts import mark_number
from extract.lexicon import words
from extract.tree import Phrase, Token, Tree

_PARTITIVES = words("partitives")
_WHOLES = frozenset({"all", "both", "each", "none", "neither"})


def participant(tree: Tree, token: Token) -> Phrase:
    """The name behind "its unit, Halden", the firms behind "many of the firms"."""
    if token.lower in ("who", "whom", "which", "that") and token.tag[0] == "W":
        relative = next((above for above in token.ancestors() if above.dep == "relcl"), None)
        token = relative.head if relative else token
    phrase = token.phrase
    if phrase and phrase.form == "name":
        return phrase
    for child in token.children:
        inner = child.phrase
        if (
            child.dep == "appos"
            and inner
            and inner.form == "name"
            and phrase
            and phrase.form == "noun"
        ):
            if inner.type != "Location" or tree.before(inner.first) != "," or token.child("det"):
                inner.preposition = phrase.preposition
                return inner
        if child.lower == "of" and (
            token.lower in _PARTITIVES or (token.tag == "CD" and not phrase)
        ):
            whole = child.child("pobj")
            if (
                whole
                and whole.phrase
                and whole.phrase.form not in ("amount", "date")
                and (token.tag != "NN" or not token.has_word(("the",)))
            ):
                part = participant(tree, whole)
                if _is_some_of_them(token, whole):
                    some = phrase or _unnamed(tree, token)
                    some.of, some.quantifier = part, token.lower
                    return some
                if part.form != "name" or whole.tag == "NNPS":
                    part.quantifier = part.quantifier if part.amount else token.lower
                    part.preposition = token.head.lower if token.dep == "pobj" else None
                    return part
    return phrase or _unnamed(tree, token)


def _is_some_of_them(word: Token, whole: Token) -> bool:
    """What "one of the directors" did, the directors did not."""
    is_definite = whole.child("poss") or whole.has_word(("the", "these", "those"))
    return bool(is_definite) and whole.tag in ("NNS", "NNPS") and word.lower not in _WHOLES


def _unnamed(tree: Tree, token: Token) -> Phrase:
    """A bare number, or a word such as "this" that names no entity."""
    phrase = token.phrase = Phrase(tree, token, token, token, "pronoun", "")
    if token.dep == "pobj":
        phrase.preposition = token.head.lower
    if token.tag == "CD" and token.lower != "one":
        mark_number(phrase)
    return phrase
