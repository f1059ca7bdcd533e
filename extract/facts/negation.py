"""Whether a clause's own words negate it."""

from extract.facts.clauses import Clause
from extract.tree import Token

_NEGATIVE_NOUNS = frozenset({"nobody", "nothing", "none", "neither", "noone", "nowhere"})
_NEGATIVE_ADVERBS = frozenset({"never", "neither", "nor", "not", "n't", "nowhere"})


def is_negated(clause: Clause, clauses: dict[Token, Clause]) -> bool:
    verb, tree = clause.verb, clause.tree
    if clause.implied:
        return clause.rule == "event" and verb.has_word(("no",))
    for word in _modifiers(clause):
        if word.dep == "neg" or (word.lower in _NEGATIVE_ADVERBS and word.dep != "cc"):
            if tree.after(word) not in ("only", "just", "merely", "least") and not _contrasts(word):
                return True
        elif (word.lower == "longer" and tree.before(word) == "no") or (
            word.lower == "nor" and word.i < verb.i
        ):
            return True
    # "Has no plans" denies the having; a subject taken from the clause above denies nothing anew.
    own_subject = (
        clause.subject
        if clause.rule[:4] != "open"
        and clause.rule not in ("relative", "participle", "noun infinitive", "purpose")
        else None
    )
    if any(
        _is_negative(token)
        for token in (own_subject, clause.agent if clause.passive else None, *clause.objects)
        if token
    ):
        return True
    return (
        verb.dep == "conj" and verb.head in clauses and _shares_negation(clause, clauses[verb.head])
    )


def _modifiers(clause: Clause) -> list[Token]:
    """The parser hangs "not" on the verb, on an auxiliary, on the complement or on a preposition."""
    verb = clause.verb
    found = list(verb.children)
    for word in verb.children:
        if word.dep in ("aux", "auxpass", "acomp", "attr", "advmod"):
            found.extend(child for child in word.children if child.dep == "neg")
    if verb.i and verb.dep == "pcomp":
        found.extend(
            child for child in verb.head.children if child.dep == "neg" and child.i > verb.head.i
        )
    return found


def _contrasts(word: Token) -> bool:
    """In "bought the yard, not the crane", the buying stands."""
    return word.i > word.head.i + 2 and word.head.lemma != "be" and word.head.tag[0] == "V"


def _is_negative(noun: Token) -> bool:
    if noun.lower in _NEGATIVE_NOUNS:
        return True
    return any(
        child.lower in ("no", "neither") and child.dep in ("det", "preconj")
        for child in noun.children
    )


def _shares_negation(clause: Clause, first: Clause) -> bool:
    """ "Did not buy or sell" negates both; "did not buy but sold" only the first."""
    if not first.negated or clause.verb.child("nsubj", "nsubjpass"):
        return False
    joiners = {child.lower for child in first.verb.children if child.dep == "cc"}
    if "nor" in joiners:
        return True
    shares_auxiliaries = (
        not clause.verb.child("aux", "auxpass") and clause.verb.tag == first.verb.tag
    )
    if "but" in joiners or not shares_auxiliaries:
        return False
    return "or" in joiners or bool(first.auxiliaries)
