"""The words of a predicate, and of the prepositions that follow it."""

from extract.clauses.clause import Clause, Oblique
from extract.tree import Token, position


def verb_group(clause: Clause) -> list[Token]:
    """The verb with its auxiliaries, negation and particle, and the adverbs among them."""
    verb = clause.verb
    group = [verb, *clause.auxiliaries]
    first = min(map(position, group))
    for child in verb.children:
        if child.dep in ("neg", "prt") or (
            child.dep == "advmod" and child.tag != "WRB" and first - 1 <= child.i < verb.i
        ):
            group.extend(child.subtree() if child.dep != "prt" else [child])
    if clause.passive and not any(oblique.head.i < verb.i for oblique in clause.obliques):
        # "Will be dealt with"
        group += [
            c for c in verb.children if c.dep == "prep" and c.i == verb.i + 1 and not c.children
        ]
    if verb.dep == "conj" and clause.negated and not any(token.dep == "neg" for token in group):
        group.extend(child for child in verb.head.children if child.dep == "neg")
    return group


def predicate(clause: Clause) -> list[Token]:
    """The verb group, after those of the verbs that it hangs from: "helped to end"."""
    tokens = verb_group(clause)
    while clause.governor and is_told_with_governor(clause):
        clause = clause.governor
        tokens += verb_group(clause)
        tokens += [
            t for c in clause.verb.children if c.lower in ("longer", "yet") for t in c.subtree()
        ]
        for adjective in (token for token in clause.objects if token.dep == "acomp"):
            degrees = (c for c in adjective.children if c.dep == "advmod" and c.i < adjective.i)
            tokens += [adjective, *degrees]  # "Is hardly likely to"
    return tokens


def is_told_with_governor(clause: Clause) -> bool:
    above = clause.governor
    if not above or above.implied or clause.verb.first_conjunct().dep != "xcomp":
        return False
    if any(word.tag == "MD" for word in clause.auxiliaries):
        return False
    has_other_subject = above.verb.child("dobj") or clause.verb.child("nsubj")
    return above.subject is clause.subject and not has_other_subject


def preposition_tokens(oblique: Oblique) -> list[Token]:
    """The preposition with its other halves: "because of", "out of"."""
    word = oblique.preposition
    if not word or word.tag == "WRB":
        return []
    halves = [c for c in word.children if c.dep in ("advmod", "pcomp", "neg") and not c.children]
    if word.head.i + 1 == word.i and (
        word.head.dep in ("prep", "advmod") or word.head.lower == "due"
    ):
        halves += [word.head, *(c for c in word.head.children if c.lower == "as" or c.dep == "neg")]
    halves += [c for c in word.children if c.lower in ("due", "owing") and c.i + 1 == word.i]
    return [word, *(half for half in halves if half is not oblique.head)]
