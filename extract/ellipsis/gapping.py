"""Gapping: "Norvik bought the yard, and Halden the mill".

The parser makes lists and appositions of the two remnants, so they are found by their order and
their likeness to the first clause's parts. They are then hung on the "and" or the comma before
them, which stands for the missing verb and gets the label "gap".
"""

from dataclasses import replace
from typing import NamedTuple

from extract.clauses.clause import Clause, Oblique, obliques_under
from extract.tree import NOUN_TAGS, Phrase, Token, Tree

_SEPARATORS = frozenset({"and", "but", ",", ";"})
_ENDS = _SEPARATORS | {".", "!", "?", "(", "--", "—"}
_BEFORE_A_NOUN = frozenset({"DT", "PRP$", "JJ", "POS"})
_OPENING_A_NOUN = _BEFORE_A_NOUN | NOUN_TAGS | {"CD", "$"}
_THE_REST = frozenset({"rest", "remainder", "balance"})
_OBJECTS = ("dobj", "attr", "npadvmod")
_OPPOSITES = {"for": "against", "against": "for"}
# After a name, these seldom describe it.
_OF_THE_VERB = frozenset({"to", "for", "against", "by"})
_LONGEST_REMNANTS = 14


class _Remnant(NamedTuple):
    """`head` is a preposition, if it has one. `phrase` is its noun."""

    tokens: list[Token]
    head: Token
    phrase: Phrase


def repair_gap(tree: Tree, separator: Token) -> None:
    """If two remnants follow a separator, put them in the places of what they stand in for."""
    if separator.lower not in _SEPARATORS or _part_run_together(separator):
        return
    if not (remnants := _remnants(tree, separator)):
        return
    first, second = remnants
    verb = next((t for t in first.head.ancestors() if t.tag[0] == "V" and not t.phrase), None)
    if not verb or verb.i > separator.i or second.head in verb.ancestors():
        return
    is_likely = first.head.head is verb and first.head.dep in ("conj", "dep")
    later = _counterpart_of_second(verb, separator, first, second, is_likely)
    earlier = later and _counterpart_of_first(verb, later, first, is_likely)
    if not later or not earlier or verb in separator.subtree():
        return
    separator.attach(verb, "gap")
    if later.head is not verb:  # "Bought a yard in Oslo, and Brevik in Tartu"
        later.attach(verb, later.dep)
    _rehang(first, separator, earlier.dep)
    _rehang(second, separator, later.dep)


def _part_run_together(separator: Token) -> bool:
    """ "Marr studied law and Tolley medicine": the parser reads the remnants as one phrase."""
    thing, verb = separator.head, separator.head.head
    other = thing.child("conj") if thing.dep == "dobj" else None
    subject = verb.child("nsubj") if other else None
    actor = other.child("compound", "amod") if other else None
    if not (other and other.phrase and subject and actor) or other.child("conj"):
        return False
    # A bare surname is often taken for a firm's name, but firms study nothing.
    people = (
        ("Person", "Organization", "iMisc") if verb.lemma in ("study", "teach") else ("Person",)
    )
    are_people = all(word.phrase and word.phrase.type in people for word in (subject, actor))
    are_bare = not any(noun.child("det", "poss") for noun in (thing, other))
    if not (are_people and are_bare) and (subject.lower, actor.lower) != ("former", "latter"):
        return False
    for article in [word for word in other.children if word.dep == "det"]:
        article.attach(actor, "det")
    separator.attach(verb, "gap")
    actor.attach(separator, "nsubj")
    other.attach(separator, "dobj")
    other.phrase.of = None
    return True


def _remnants(tree: Tree, separator: Token) -> tuple[_Remnant, _Remnant] | None:
    """A noun phrase and then another phrase, with no verb, up to the next mark."""
    tokens = tree.tokens[separator.i + 1 : separator.i + _LONGEST_REMNANTS]
    if len(tokens) < 2 or tokens[0].tag not in _OPENING_A_NOUN:
        return None
    first = _noun_phrase(tokens)
    if not first or first.phrase.form == "date" or first.head.dep.startswith("nsubj"):
        return None
    rest = tokens[len(first.tokens) :]
    if rest and rest[0].text == "," and separator.text == ";":
        rest = rest[1:]
    length = next((n for n, t in enumerate(rest) if t.lower in _ENDS and t.dep != "flat"), None)
    if length is None and rest and rest[-1] is not tree.tokens[-1]:
        return None
    rest = rest[:length]
    if not rest or any(t.tag[0] == "V" or t.tag == "MD" or t.dep == "nsubj" for t in rest):
        return None
    has_preposition = rest[0].tag in ("IN", "TO") and rest[0].dep != "flat"
    second = _noun_phrase(rest[has_preposition:])
    if not second or (first.phrase.form == "amount" and not has_preposition):
        return None
    return first, _Remnant(rest, rest[0] if has_preposition else second.head, second.phrase)


def _noun_phrase(tokens: list[Token]) -> _Remnant | None:
    """The one that these tokens start with."""
    found = None
    for token in tokens:
        is_new = token.tag in ("DT", "PRP$", "CD", "$")
        if found and is_new and token.i > found.last.i:
            break
        if token.phrase and token.tag != "PRP$":
            found = token.phrase
        elif token.dep != "flat" and token.tag not in _BEFORE_A_NOUN and token.tag not in NOUN_TAGS:
            if not found or token.i > found.last.i:
                break
    if not found or found.first.i < tokens[0].i:
        return None
    return _Remnant(tokens[: found.last.i - tokens[0].i + 1], found.head, found)


def _counterpart_of_second(
    verb: Token, separator: Token, first: _Remnant, second: _Remnant, is_likely: bool
) -> Token | None:
    parts = [child for child in verb.children if verb.i < child.i < separator.i]
    if second.head.phrase:
        for part in reversed(parts):
            if part.dep in _OBJECTS and part.phrase and _can_follow(part.phrase, second):
                return part
        return None
    parts += [
        c
        for part in parts
        if part.dep in ("dobj", "npadvmod")
        for c in part.children
        if c.i < separator.i
    ]
    wanted = (second.head.lower, _OPPOSITES.get(second.head.lower))
    for part in parts:
        noun = part.child("pobj") if part.lower in wanted and part.lower != "of" else None
        if noun and noun.phrase:
            is_parallel = _is_like(noun.phrase, second.phrase) and noun.phrase.form != "noun"
            # In "in Oslo and Tartu in Estonia", Tartu may only go on with the list.
            is_apart = first.phrase.form != noun.phrase.form or part.lower in _OF_THE_VERB
            if (is_parallel and is_apart) or (is_likely and part.head is verb):
                return part
    return None


def _can_follow(part: Phrase, second: _Remnant) -> bool:
    """Straight after a noun, an amount or an article starts a new phrase."""
    if part.form == "amount":
        return _is_like(part, second.phrase) or second.head.lower in _THE_REST
    return second.phrase.form == "noun" and second.tokens[0].tag in ("DT", "PRP$")


def _counterpart_of_first(
    verb: Token, later: Token, first: _Remnant, is_likely: bool
) -> Token | None:
    """An object, as in "sold cranes to Norvik and tugs to Brevik", or else the subject."""
    between = [part for part in verb.children if verb.i < part.i < later.i and part.dep != "punct"]
    for part in reversed(between):
        if part.dep in ("attr", "oprd") and first.phrase.type != "Person":
            return part
        if (
            part.dep in ("dobj", "dative", "npadvmod")
            and part.phrase
            and _is_like(part.phrase, first.phrase)
        ):
            return part
    subject = verb.child("nsubj", "nsubjpass")
    if not subject or not subject.phrase or first.phrase.form == "amount":
        return None
    # ", its first fall in a year" is an apposition.
    if (
        first.tokens[0].lower in ("its", "their")
        and first.phrase.tree.before(first.tokens[0]) == ","
    ):
        return None
    is_certain = is_likely or later.dep == "attr" or (later.phrase and later.phrase.amount)
    is_plain = subject.phrase.form == "name" or all(part.dep == "advmod" for part in between)
    return subject if is_certain or (is_plain and _is_like(subject.phrase, first.phrase)) else None


def _is_like(one: Phrase, other: Phrase) -> bool:
    return one.form == other.form and (one.form != "amount" or one.type == other.type)


def _rehang(remnant: _Remnant, gap: Token, dep: str) -> None:
    head, inside, verb = remnant.head, set(remnant.tokens), gap.head
    head.attach(gap, dep)
    for token in remnant.tokens:
        for child in [child for child in token.children if child not in inside]:
            child.attach(verb, "dep" if child.dep in ("conj", "appos") else child.dep)
        if token.head not in inside and token is not head:
            token.attach(head, "pobj" if token is remnant.phrase.head else token.dep)
    if head.phrase:
        head.phrase.preposition = None
        if head.phrase.of and head.phrase.of.head not in inside:
            head.phrase.of = None


def gapped_clauses(clause: Clause) -> list[Clause]:
    """The clause again for each of its gaps, with the remnants in it."""
    if clause.implied:
        return []
    return [_filled(clause, child) for child in clause.verb.children if child.dep == "gap"]


def _filled(clause: Clause, gap: Token) -> Clause:
    filled = replace(clause)
    for remnant in gap.children:
        if remnant.dep.startswith("nsubj"):
            filled.subject = remnant
        elif remnant.dep == "npadvmod":
            filled.obliques = _with(filled.obliques, [Oblique(None, remnant)])
        elif remnant.dep in ("dobj", "dative", "attr", "oprd") and remnant.tag != "IN":
            filled.objects = [remnant if o.dep == remnant.dep else o for o in filled.objects]
        else:
            filled.obliques = _with(filled.obliques, obliques_under(remnant))
    return filled


def _with(obliques: list[Oblique], remnants: list[Oblique]) -> list[Oblique]:
    """What follows the replaced one, as in "rose 4% to $9", is not the second clause's."""
    word = remnants[0].word if remnants else ""
    replaced = next((o for o in obliques if o.word in (word, _OPPOSITES.get(word))), None)
    return [o for o in obliques if not replaced or o.head.i < replaced.head.i] + remnants
