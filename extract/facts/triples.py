"""A statement's minimal binary readings: one for its object, and one for each prepositional phrase.

A noun on the way to the phrase goes into the predicate: (Alvarez; met his family in; New York).
"""

from collections.abc import Iterator
from typing import NamedTuple

from extract.facts.clauses import Clause, Oblique, obliques_under
from extract.facts.statements import Statement, alike, main_object
from extract.facts.wording import (
    IMPLIED_WORDS,
    is_aside,
    noun_phrase,
    predicate,
    preposition_tokens,
    pruned,
    spell,
    without_stray_marks,
)
from extract.lexicon import words
from extract.tree import Token, position
from extract.weights import bucket

_MOST_NESTING = 3
_MOST_CONJUNCTS = 20
_PARTITIVES = words("partitives") | {"part", "kind", "type", "sort", "amount", "portion"}
_QUOTE_TAGS = ("``", "''")


class Reading(NamedTuple):
    subject: str
    predicate: str
    object: str
    features: list[str]


class _Path(NamedTuple):
    """The predicate so far, in pieces, and the last step taken."""

    pieces: list[list[Token]]
    step: str
    depth: int


def readings_of(statement: Statement) -> Iterator[Reading]:
    clause, tree = statement.clause, statement.clause.tree
    if not statement.subjects:
        return
    subject = spell(tree, _unquoted(noun_phrase(clause, statement.subjects, restrictive=False)))
    verb = [] if clause.implied else predicate(clause)
    opening = [IMPLIED_WORDS.get(clause.implied, clause.verb.text)] if clause.implied else []
    for path, head, tokens in _ends(statement, verb):
        relation = " ".join(
            [*opening, *filter(None, (spell(tree, piece) for piece in path.pieces))]
        )
        target = spell(tree, _unquoted(tokens))
        if subject and target:
            features = [
                "bias",
                f"rule={clause.rule}",
                f"step={path.step}",
                f"depth={path.depth}",
                f"subject words={bucket(subject.count(' '))}",
                f"predicate words={bucket(relation.count(' '))}",
                f"object words={bucket(target.count(' '))}",
                f"object={head.phrase.form if head.phrase else head.tag[0]}",
                f"fact={int(statement.confidence * 5)}",
            ]
            features += ["cut short"] * any(
                c.dep == "prep" and c.lower == "of" and c not in tokens for c in head.children
            )
            features += ["has clause"] * bool(head.child("relcl", "acl", "ccomp", "xcomp"))
            features += ["later conjunct"] * (head.dep == "conj")
            yield Reading(subject, relation, target, features)


End = tuple[_Path, Token, list[Token]]


def _ends(statement: Statement, verb: list[Token]) -> Iterator[End]:
    clause = statement.clause
    target = main_object(clause)
    others = [_core(clause, token) for token in clause.objects if token is not target]
    before = [tokens for tokens in others if target and tokens[0].i < target.i]
    stem = [verb, *before]
    if len(statement.objects) == 1:
        (target,) = statement.objects
        if not (clause.complement and clause.complement.head is target):  # "Was able" says nothing.
            yield from _noun(
                clause, _Path(stem, f"object {target.first_conjunct().dep}", 0), target
            )
        stem = [*stem, _core(clause, target, with_of=True)]
    elif statement.objects:
        tokens = noun_phrase(clause, statement.objects)
        yield _Path(stem, "objects", 0), statement.objects[0], tokens
        stem = [*stem, tokens]
    for token in clause.objects:
        if (
            target
            and token.i > target.i
            and token.dep != "conj"
            and token is not main_object(clause)
        ):
            yield from _noun(clause, _Path(stem, "second object", 0), token)
    first = None
    for oblique in clause.obliques:
        lead = preposition_tokens(oblique)
        word = oblique.preposition
        # What follows the verb's own preposition belongs to its predicate: "moved to Visby in".
        base = [*stem, *first] if first and not target and word and word.i > clause.verb.i else stem
        step = f"oblique {'bare' if not word else 'front' if word.i < clause.verb.i else 'later' if base is not stem else 'after object' if target else 'first'}"
        yield from _oblique(clause, _Path([*base, lead], step, 0), oblique)
        if first is None and word and word.i > clause.verb.i and not _is_circumstance(oblique):
            first = [lead, _core(clause, oblique.head, with_of=True)]
    if inner := clause.complement:
        if (
            inner.dep == "ccomp"
            or not inner.child("dobj", "attr", "acomp", "prep", "oprd")
            or target
        ):
            yield _Path(stem, f"complement {inner.dep}", 0), inner, _clause_words(clause, inner)
    elif not target and not clause.obliques:
        for adverb in clause.verb.children:
            if adverb.dep == "advmod" and adverb.i > clause.verb.i:
                yield _Path(stem, "adverb", 0), adverb, adverb.subtree()
    for child in clause.verb.children if not clause.implied else []:
        if child.dep == "advcl" and child.i > clause.verb.i and child.has_word(("to",)):
            yield from _verb(clause, _Path([*stem, *(first or [])], "purpose", 0), child)


def _is_circumstance(oblique: Oblique) -> bool:
    phrase = oblique.head.phrase
    return bool(phrase and phrase.form == "date")


def _oblique(clause: Clause, path: _Path, oblique: Oblique) -> Iterator[End]:
    if oblique.head.dep == "pcomp":
        yield from _verb(clause, path._replace(step="gerund"), oblique.head)
        return
    for head in alike(oblique.head)[:_MOST_CONJUNCTS]:
        yield from _noun(clause, path, head)


def _verb(clause: Clause, path: _Path, verb: Token) -> Iterator[End]:
    """A verb on the way goes into the predicate too: (it; uses grants to fund; schools)."""
    group = [
        verb,
        *(child for child in verb.children if child.dep in ("aux", "auxpass", "neg", "prt")),
    ]
    if target := verb.child("dobj", "attr", "oprd", "acomp"):
        for head in alike(target)[:_MOST_CONJUNCTS]:
            yield from _noun(clause, _Path([*path.pieces, group], path.step, path.depth + 1), head)
    elif (word := verb.child("prep", "agent")) and (obliques := obliques_under(word)):
        pieces = [*path.pieces, group, preposition_tokens(obliques[0])]
        yield from _oblique(clause, _Path(pieces, path.step, path.depth + 1), obliques[0])
    else:
        yield path, verb, _clause_words(clause, verb)


def _noun(clause: Clause, path: _Path, head: Token) -> Iterator[End]:
    """The noun itself, then each phrase that hangs from it."""
    if path.depth > _MOST_NESTING:
        return
    hanging = [] if head.tag[0] in "JV" and head in clause.objects else head.children
    prepositions = [child for child in hanging if child.dep == "prep" and child.i > head.i]
    yield path, head, _core(clause, head, with_of=True)
    core = _core(clause, head)
    for word in prepositions:
        kind = (
            "part"
            if word.lower == "of" and _is_part(head)
            else "of"
            if word.lower == "of"
            else "other"
        )
        inner = core if word.lower == "of" else _core(clause, head, with_of=True)
        for oblique in obliques_under(word):
            pieces = [*path.pieces, inner, preposition_tokens(oblique)]
            yield from _oblique(clause, _Path(pieces, f"nested {kind}", path.depth + 1), oblique)
    for child in hanging:
        if child.dep == "acl" and child.i == head.i + 1 + child.has_word(("to",)):
            yield from _verb(clause, _Path([*path.pieces, core], "nested verb", path.depth), child)


def _is_part(head: Token) -> bool:
    return head.lower in _PARTITIVES or head.tag in ("CD", "DT")


def _core(clause: Clause, head: Token, *, with_of: bool = False) -> list[Token]:
    """A noun with what stands before it, and with its "of" phrases if asked."""
    if clause.rule == "role":
        return noun_phrase(clause, [head])

    def skip(token: Token) -> bool:
        if token.dep == "prep" and token.i > head.i:
            inner = token.child("pobj", "pcomp")
            return not (
                with_of
                and token.lower == "of"
                and inner
                and inner.dep == "pobj"
                and not inner.child("conj")
            )
        if token.dep == "npadvmod" and token.i > head.i:
            return True
        if token.dep in ("conj", "cc", "preconj"):
            return token.head.i >= head.i
        return token.dep in ("relcl", "acl", "appos", "advcl", "ccomp", "xcomp", "neg")

    return sorted(without_stray_marks(pruned(head, skip)), key=position)


def _clause_words(clause: Clause, verb: Token) -> list[Token]:
    return without_stray_marks(pruned(verb, lambda token: is_aside(clause.tree, token)))


def _unquoted(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.tag not in _QUOTE_TAGS]
