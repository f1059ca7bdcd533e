"""Make one sentence of a lead-in and the items that complete it, with the items as conjuncts.

Each item is parsed as if it alone followed the lead-in. So "Norvik has bought:" and "- Halden"
give a fact that reads whole, and whose citation shows both.
"""

import re
from collections.abc import Callable

from extract.lexicon import words
from extract.lexicon.classes import REPORTING
from extract.structure.gerunds import are_gerunds, make_verb
from extract.structure.lead_ins import (
    announced_noun,
    is_counted,
    last_word,
    lead_in_of,
    mend_lead_in,
)
from extract.structure.page import Item, body_of, trees_within
from extract.structure.splicing import splice
from extract.text.segments import MAX_ATOMS
from extract.tree import NOUN_TAGS, SUBJECT_LABELS, Token, Tree, position

# Gives one tree for each text, with offsets into that text.
Parse = Callable[[list[str]], list[Tree]]

_NEEDING_A_VERB = frozenset({"MD", "TO"})
_FINITE_TAGS = frozenset({"VBD", "VBN", "VBZ", "MD"})
_TELLING = REPORTING | words("believing-verbs")
_VERB_OR_LINK_TAGS = ("V", "MD", "TO", "IN")
_LEAD_IN_END = re.compile(r":(?=\s)")
_ITEM_END = re.compile(r"(?:[,;]\s+(?P<joiner>and|or)|[,;.])$")


def join_lists(lists: list[list[Item]], trees: list[Tree], parse: Parse) -> list[Tree]:
    body = body_of(trees) if lists else []
    joined: set[Tree] = set()
    for items in reversed(lists):  # An inner list first, as it is part of the outer one's item.
        lead = lead_in_of(items, body)
        if lead and lead not in joined and (parts := _parts(lead, items, body, joined)):
            if _join(lead, [part[0] for part in parts], [t for p in parts for t in p[1:]], parse):
                joined.update(tree for part in parts for tree in part)
    return [tree for tree in trees if tree not in joined] if joined else trees


def _parts(lead: Tree, items: list[Item], body: list[Tree], joined: set[Tree]) -> list[list[Tree]]:
    """The sentences of each item, for as many items as one sentence may hold."""
    parts, size = [], len(lead.tokens)
    for item in items:
        part = [tree for tree in trees_within(body, item.start, item.end) if tree not in joined]
        size += sum(len(tree.tokens) + 1 for tree in part)
        if size > MAX_ATOMS or not part or part[0] is lead or part[0].kind != "Prose":
            break
        parts.append(part)
    return parts


def _join(lead: Tree, items: list[Tree], others: list[Tree], parse: Parse) -> bool:
    """`others` are further sentences within the items. They keep their own roots."""
    mend_lead_in(lead)
    has_gerunds = are_gerunds([item.tokens[0] for item in items])
    end = _last_shared_word(lead, has_gerunds)
    needs_verb = end.tag in _NEEDING_A_VERB or lead.before(end) in ("shall", "will", "must", "may")
    if not needs_verb and not has_gerunds and 2 * sum(map(_is_sentence, items)) >= len(items):
        return False
    is_doing = end is not last_word(lead)
    noun = None if is_doing else announced_noun(lead)
    if noun and all(_root(item).tag in NOUN_TAGS for item in items[:2]):
        tokens = _in_place_of(noun, lead, items)
        origins = [lead, *items]
    elif is_doing or (not noun and _is_open(lead, items[0])):
        origins = _after_lead_in(lead, end, items, needs_verb or is_doing or has_gerunds, parse)
        _mend_gerunds(origins, items, has_gerunds, parse)
        tokens = _coordinated(origins, items)
        origins += items
    else:
        return False
    tokens += [token for tree in others for token in tree.tokens]
    # Names must not run from one item into the next.
    tokens += [Token(0, _start(item) - 1, ",", ",", ",", "ROOT") for item in items[1:]]
    lead.end = max(tree.end for tree in (*items, *others))
    splice(lead, [*origins, *others], tokens)
    return True


def _first_shared_word(lead: Tree, end: Token) -> Token:
    """In "Firms that Norvik owns:", the items take the place of "firms that"."""
    subject = end.child("nsubj")
    if end.dep == "relcl" and end.head.head is end.head and subject and subject.tag[0] != "W":
        return min(subject.subtree(), key=position)
    return lead.tokens[0]


def _last_shared_word(lead: Tree, has_gerunds: bool) -> Token:
    """In "Norvik will do the following:", the items' verbs take the place of the last three words."""
    end = last_word(lead)
    if end.lower == "following" and end.i > 2 and lead.tokens[end.i - 2].lemma == "do":
        return lead.tokens[end.i - 3]
    if has_gerunds and end.lower == "following" and end.i > 2 and end.dep in ("dobj", "pobj"):
        return lead.tokens[end.i - 2]
    return end


def _root(tree: Tree) -> Token:
    return next(token for token in tree.tokens if token.head is token)


def _start(item: Tree) -> int:
    return item.tokens[0].start


def _words(item: Tree) -> str:
    """Of an item that holds a list, only as far as that list's first item goes."""
    own = item.tokens[: len(item.tokens) - len(_further_items(item))]
    words = item.reading[_start(item) : own[-1].end]
    return _LEAD_IN_END.sub(" ", words, count=1) if len(own) < len(item.tokens) else words


def _further_items(item: Tree) -> list[Token]:
    """The tokens from an inner list's second item on. Only its separators are commas of their own."""
    commas = (t.i for t in item.tokens[1:] if t.text == "," and item.reading[t.start] != ",")
    return item.tokens[next(commas, len(item.tokens)) :]


def _is_sentence(item: Tree) -> bool:
    root = _root(item)
    return (
        root.has_tense() and root.child(*SUBJECT_LABELS, "expl") is not None and root.text.islower()
    )


def _is_open(lead: Tree, item: Tree) -> bool:
    """Whether the lead-in lacks something, or the item can only go on from it."""
    end, first = last_word(lead), item.tokens[0]
    if end.lower in ("follows", "below"):
        return False
    if not end.i and end.text.islower():  # An item that is a lead-in itself: "(b) sell:"
        return True
    if end.tag.startswith(_VERB_OR_LINK_TAGS) or end.lower == "not" or end.tag == "RP":
        return end.i > 0
    if end.tag in NOUN_TAGS and any(token.lower == "that" for token in lead.tokens[-5:-2]):
        return first.text.islower()  # "... recommends that the government:"
    verbs = [token for token in lead.tokens if token.tag[0] == "V"]
    is_subject = not verbs or (verbs[-1].lemma in _TELLING and end.tag in NOUN_TAGS)
    goes_on = first.text.islower() and first.tag.startswith(_VERB_OR_LINK_TAGS)
    return lead.tokens[-1].text == ":" and (goes_on or (is_subject and first.tag in _FINITE_TAGS))


def _in_place_of(noun: Token, lead: Tree, items: list[Tree]) -> list[Token]:
    """The items stand for "the following firms". "Three firms" says something, and stays."""
    heads = [root for root in map(_root, items) if root.tag in NOUN_TAGS]
    if is_counted(noun):
        heads.insert(0, noun)
    else:
        heads[0].attach(noun.head, noun.dep)
        noun.attach(noun, "ROOT")
    for head in heads[1:]:
        head.attach(heads[0], "conj")
    return [token for tree in (lead, *items) for token in tree.tokens]


def _after_lead_in(
    lead: Tree, end: Token, items: list[Tree], needs_verb: bool, parse: Parse
) -> list[Tree]:
    """A parse of the lead-in with each item, with the offsets that the words have in the text."""
    start = _first_shared_word(lead, end).start
    opening = lead.reading[start : end.end] + " "
    texts = []
    for item in items:
        text = _ITEM_END.sub("", _words(item)) or item.tokens[0].text
        is_capital_by_place = needs_verb or item.tokens[0].tag[0] == "V"
        if is_capital_by_place and text[0].isascii() and (needs_verb or not text.istitle()):
            text = text[0].lower() + text[1:]
        texts.append(opening + text)
    parses = parse(texts)
    for item, parsed in zip(items, parses, strict=True):
        for token in parsed.tokens:
            shift = start if token.start < len(opening) else _start(item) - len(opening)
            token.start, token.end = token.start + shift, token.end + shift
    return parses


def _mend_gerunds(parses: list[Tree], items: list[Tree], are_known: bool, parse: Parse) -> None:
    """The lead-in may show them to be gerunds, where they alone did not."""
    starts = set(map(_start, items))
    firsts = [token for parsed in parses for token in parsed.tokens if token.start in starts]
    if not are_known and not are_gerunds(firsts):
        return
    # Only where it can be nothing else does the parser give a gerund's lemma.
    probes = parse([f"They are {first.lower} it." for first in firsts])
    for first, probe in zip(firsts, probes, strict=True):
        make_verb(first, probe.tokens[2].lemma)


def _coordinated(parses: list[Tree], items: list[Tree]) -> list[Token]:
    """The first parse, with the other items joined to its own."""
    tokens = list(parses[0].tokens)
    first = None
    for parsed, item in zip(parses, items, strict=True):
        own = [token for token in parsed.tokens if token.start >= _start(item)]
        head = _gathered(own)
        if first:
            head.attach(first, "conj")
            tokens += own
        first = first or head
        tokens += _carried_over(item, own)
        ending = _ITEM_END.search(_words(item))
        if ending and (word := ending["joiner"]):
            tokens.append(Token(0, _start(item) + ending.start("joiner"), word, word, "CC", "ROOT"))
            tokens[-1].attach(first, "cc")
    return tokens


def _carried_over(item: Tree, own: list[Token]) -> list[Token]:
    """An inner list's further items, hung on the new parse of its first."""
    further, by_start = _further_items(item), {token.start: token for token in own}
    for token in further:
        if token.head.start < further[0].start:
            token.attach(by_start.get(token.head.start, token), token.dep)
    return further


def _gathered(own: list[Token]) -> Token:
    """An item's head. A price or a date in the item is moved under it, as it is of no other item."""
    start = own[0].start
    tops = [token for token in own if token.head is token or token.head.start < start]
    head = min(tops, key=lambda top: (top.head is not top, top.dep in ("punct", "aux", "advmod")))
    for top in tops:
        if top is not head and head not in top.subtree() and top not in head.ancestors():
            top.attach(head, "dep" if top.head is top else top.dep)
    return head
