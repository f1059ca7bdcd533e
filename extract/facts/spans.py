"""Find the words of each part of a statement."""

from collections.abc import Collection, Sequence

from extract.annotations import Part, Slot, Span, Spans
from extract.facts.noun_words import is_aside, noun_phrase, without_stray_marks
from extract.facts.statements import Statement, main_object
from extract.facts.verb_words import predicate, preposition_tokens
from extract.tree import Token, Tree, position

_EDGES = frozenset({",", ".", ":", ";", "-", "--", "—", "!", "?", "..."})
_IMPLIED_WORDS = {"be": "is", "be in": "is in", "bear": "was born", "die": "died"}


def span_of(tree: Tree, tokens: Collection[Token]) -> Span:
    """Without the punctuation and the conjunctions at its edges."""
    if not tokens:
        return ()
    words = sorted(set(tokens), key=position) if len(tokens) > 1 else list(tokens)
    while words and (words[-1].text in _EDGES or words[-1].dep == "cc"):
        words.pop()
    while words and (words[0].text in _EDGES or words[0].dep == "cc"):
        del words[0]
    offsets: list[int] = []
    end, source, origin = -1, tree.source, tree.start
    for token in words:
        if token.start == end or (offsets and source[end : token.start].isspace()):
            offsets[-1] = token.end - origin
        else:
            offsets += (token.start - origin, token.end - origin)
        end = token.end
    return tuple(offsets)


def _lead_span(tree: Tree, lead: Sequence[Token]) -> Span:
    """A second preposition keeps its conjunction: "by five percent or by any amount"."""
    span, first = span_of(tree, lead), min(lead, key=position)
    if first.dep == "conj" and tree.before(first) in ("and", "or"):
        return (tree.tokens[first.i - 1].start - tree.start, *span[1:])
    return span


def spans_of(statement: Statement) -> Spans:
    """The parts come in the order in which they are told: subject, objects, complement, the rest."""
    clause = statement.clause
    tree, verb = clause.tree, clause.verb
    parts: list[Part] = []
    covered: set[Token] = set()

    def add(
        slot: Slot, heads: list[Token], tokens: list[Token], lead: Sequence[Token] = ()
    ) -> None:
        if pairing := statement.pairing:
            heads = [pairing.chosen.get(head, head) for head in heads]
            shared = pairing.shared[heads[0]].subtree() if heads[0] in pairing.shared else []
            tokens = [token for token in tokens + shared if token not in pairing.unsaid]
        numbers = tuple(map(position, heads))
        is_nested = heads[0] in covered
        lead_span = _lead_span(tree, lead) if lead else ()
        parts.append(Part(slot, span_of(tree, tokens), numbers, lead_span, is_nested))

    if statement.subjects:
        add("subject", statement.subjects, noun_phrase(clause, statement.subjects))
    target = main_object(clause)
    for token in clause.objects:
        heads = statement.objects if token is target else [token]
        tokens = noun_phrase(clause, heads)
        lead = [token.head] if clause.rule == "event" and token.dep == "pobj" else []
        add("object" if token is target else "second object", heads, tokens, lead)
        covered.update(tokens)
    if inner := clause.complement:
        tokens = without_stray_marks(inner.subtree())
        add("complement", [inner], tokens)
        covered.update(tokens)
    relation = [] if clause.implied else predicate(clause)
    told = set(relation) | (statement.pairing.unsaid if statement.pairing else set())
    obliques = clause.obliques
    if len(obliques) > 1:
        obliques = sorted(obliques, key=lambda o: (o.head.i < verb.i, o.head.i))
    for oblique in obliques:
        lead, tokens = preposition_tokens(oblique), noun_phrase(clause, oblique.head.conjuncts())
        add("oblique", [oblique.head], tokens, lead)
        told.update(lead, tokens)
        covered.update(tokens)
    if clause.implied:
        implied = (
            verb.text
            if clause.rule == "event"
            else clause.rebuilt or _IMPLIED_WORDS[clause.implied]
        )
        return Spans(
            verb.i, span_of(tree, [verb] if clause.rule == "event" else []), parts, implied
        )
    told |= covered
    for child in verb.children:
        if child not in told and child.i > verb.i and _modifies(tree, child, parts):
            add(
                "modifier",
                [child],
                [t for t in without_stray_marks(child.subtree()) if t not in told],
            )
    return Spans(verb.i, span_of(tree, relation), parts, clause.rebuilt)


def _modifies(tree: Tree, child: Token, parts: list[Part]) -> bool:
    """An adverb does. A clause that commas set off does if the verb would stand bare without it."""
    if child.dep != "advcl":
        return child.dep == "advmod"
    if (child.lemma == "do" or child.tag == "MD") and not child.child("dobj"):
        return False  # "As did Rell" is a fact of its own.
    return all(part.slot == "subject" for part in parts) or not is_aside(tree, child)
