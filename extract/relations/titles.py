"""The words of an office: "shadow home secretary", in "former Tory shadow home secretary Ilse Marr".

The parser hangs such words on each other at random, so their order counts for more than their arcs.
"""

from collections.abc import Iterator
from typing import NamedTuple

from extract.lexicon import words
from extract.lexicon.known import demonyms
from extract.tree import NOUN_TAGS, Phrase, Token, Tree

_MODIFYING = frozenset({"compound", "nmod", "amod", "flat", "npadvmod", "advmod"})
_OFFICES = words("roles", "offices", "offices-of-state", "offices-in-firms", "offices-in-sport")
_FIELDS = words("portfolios", "fields-of-office")
_PARTIES, _IN_A_PARTY = words("political-parties"), words("offices-in-parties")
_RANKS = words("ranks")
_OUTSIDE = words("beside-titles")
_AFTER_OFFICES = words("after-offices")
_LESSER_RANKS = words("lesser-ranks")
_SEATS = words("seats")
_BODIES = words("organisation-nouns", "parts-of-bodies")
_HONORIFICS = words("honorifics")
_ADJECTIVES_OF_FIELDS = ("al", "ic", "ary", "ive")
_MOST_WORDS = 12
EX = "ex-"


class Title(NamedTuple):
    """`holder` is the name or possessor before it, and `qualifiers` the other words there."""

    first: Token
    last: Token
    holder: Token | None
    qualifiers: list[str]
    # The token before all of these.
    before: Token | None


def title_at(tree: Tree, noun: Token) -> Title:
    first, holder, qualifiers, is_open = noun, None, [], True
    edge = noun
    for edge, word in _words_before(tree, noun):
        is_name = name_around(word) is not None and not is_field(word)
        if is_name or word.tag == "PRP$":
            is_prefix = tree.after(word) == "-" and is_name  # "Oslo-based"
            holder = holder or (None if is_prefix else word)
            is_open = is_open and tree.before(edge) in _LESSER_RANKS
        elif word.tag == "POS":
            holder, is_open = holder or word.head, False
        elif is_open and word.text != "-" and _is_in_title(tree, word):
            first = edge
        elif word.tag not in ("HYPH", "CC") and word.text != "-":
            qualifiers.append(word.lower)
            is_open = False
    if any(word.lower.startswith(EX) for word in tree.tokens[edge.i : noun.i + 1]):
        qualifiers.append("ex")
    before = tree.tokens[edge.i - 1] if edge.i else None
    return Title(first, _last_word(tree, noun), holder, qualifiers, before)


def _words_before(tree: Tree, noun: Token) -> Iterator[tuple[Token, Token]]:
    """The modifiers from right to left, each as its first token and its head."""
    n = noun.i - 1
    while n >= max(noun.i - _MOST_WORDS, 0):
        word = tree.tokens[n]
        if word.text == ")" and n > 2 and tree.tokens[n - 2].text == "(":  # "Tarn Union (TU) head"
            n -= 3
            continue
        name = name_around(word)
        edge, head = (name.first, name.head) if name else (word, word)
        if not _modifies(tree, head, noun):
            return
        yield edge, head
        n = edge.i - 1


def name_around(word: Token) -> Phrase | None:
    phrase = (word.head if word.dep == "flat" else word).phrase
    return phrase if phrase and phrase.form == "name" else None


def _modifies(tree: Tree, word: Token, noun: Token) -> bool:
    if word.tag in ("POS", "PRP$") or word.text == "-":
        return True
    if word.lower == "and" or tree.after(word) == "and":  # "Work and Pensions Secretary"
        n = word.i + (word.lower != "and")
        return n > 0 and all(tree.tokens[side].lower in _FIELDS for side in (n - 1, n + 1))
    if word.dep in _MODIFYING:
        return word.head.i > word.i and word.head.tag[0] in "NJV"
    is_field_word = word.lower in _FIELDS and word.dep == "conj"
    return is_field_word or (word.lower in _RANKS and word.i == noun.i - 1)


def _is_in_title(tree: Tree, word: Token) -> bool:
    if tree.before(word) == "-" and f"{tree.tokens[word.i - 2].lower}-{word.lower}" in _OUTSIDE:
        return False
    if is_field(word) or word.lower in _RANKS or f"{word.lower} {tree.after(word)}" in _RANKS:
        return True
    if word.lower in _OUTSIDE or word.text in demonyms() or (word.phrase and word.phrase.period):
        return False
    if tree.before(word) == "-" and word.tag[0] != "N":  # "Long-serving"
        return False
    is_field_word = word.lower.removeprefix(EX) in _FIELDS or word.lower.endswith(
        _ADJECTIVES_OF_FIELDS
    )
    return word.tag in NOUN_TAGS or (word.tag == "JJ" and is_field_word)


def is_field(head: Token) -> bool:
    """The "Trade" of "Minister for Trade" is no organisation, whatever the parser took it for."""
    phrase = head.phrase
    if not phrase or phrase.form != "name":
        return False
    lowers = {token.lower for token in phrase.tokens} - _RANKS - {"new", "and", "&"}
    is_party = lowers <= _PARTIES and phrase.tree.after(phrase.last) in _IN_A_PARTY
    return lowers <= _FIELDS and not is_party


def field_of(tree: Tree, noun: Token) -> Token | None:
    """What follows the noun and is a part of the office: "of State", "for Leeds", "of marketing"."""
    word = tree.after(noun)
    if word not in ("of", "for", "to"):
        return None
    field = tree.tokens[noun.i + 1].child("pobj")
    phrase = field.phrase if field else None
    if not field or not phrase:
        return None
    if phrase.type == "Location" and f"{noun.lemma} {word}" in _SEATS:
        return field
    is_body = field.lemma in _BODIES and not (
        field.lower == "management" and field.child("compound")
    )
    if word == "to" or field.child("poss") or is_body:
        return None
    if phrase.form == "name":
        return field if is_field(field) else None
    has_name = any(name_around(child) and child.i < field.i for child in field.children)
    is_bare = not field.child("det", "nummod", "appos") or field.lower in _FIELDS
    return field if phrase.form == "noun" and is_bare and not has_name else None


def _last_word(tree: Tree, noun: Token) -> Token:
    field = field_of(tree, noun)
    if not field or not field.phrase:
        is_longer = not _AFTER_OFFICES.isdisjoint(
            (tree.after(noun), f"{noun.lower} {tree.after(noun)}")
        )
        return tree.tokens[noun.i + 1] if is_longer else noun
    last = field.phrase.last
    for other in field.conjuncts()[1:]:  # "Of sales and marketing"
        phrase = other.phrase
        is_plain = phrase and phrase.form == "noun" and not other.child("det", "poss", "appos")
        if not phrase or other.lemma in _OFFICES or not (is_plain or is_field(other)):
            break
        last = phrase.last
    further = field_of(tree, last) if last.lower == "state" else None  # "Of State for Trade"
    return _last_word(tree, last) if further else last


def whole_title(tree: Tree, noun: Token) -> Phrase:
    """The noun's own phrase will do if it is as long, or if it only stands for someone."""
    title, own = title_at(tree, noun), noun.phrase
    if own and (own.antecedent or (own.first, own.last) == (title.first, title.last)):
        return own
    return Phrase(tree, noun, title.first, title.last, "noun", "")


def name_after(tree: Tree, noun: Token) -> Token | None:
    """Marr, in "Secretary of State Ilse Marr" and in "chairman and chief executive Dr Marr"."""
    following = tree.tokens[_last_word(tree, noun).i + 1 :][:_MOST_WORDS]
    if following and following[0].lower == "and" and not noun.has_word(("the", "a", "an")):
        for word in following[1:]:
            if word.lemma in _OFFICES and (name := _name_opening(tree.tokens[word.i + 1 :])):
                return name
            if name_around(word) or not (word.text == "-" or _is_in_title(tree, word)):
                break
        return None
    return _name_opening(following)


def _name_opening(tokens: list[Token]) -> Token | None:
    for word in tokens[:3]:
        if name := name_around(word):
            return name.head if name.first is word and name.type == "Person" else None
        if word.lower.rstrip(".") not in _HONORIFICS:
            break
    return None


def partner_before(tree: Tree, title: Title) -> Token | None:
    """The "chairman" of "Norvik chairman and chief executive"."""
    joining = title.before
    if not joining or joining.lower != "and" or not joining.i:
        return None
    noun = tree.tokens[joining.i - 1]
    return noun if noun.lemma in _OFFICES and not name_around(noun) else None
