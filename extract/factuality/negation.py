"""Whether a clause's own words negate it."""

from extract.clauses.clause import Clause
from extract.tree import Token

_NEGATIVE_NOUNS = frozenset({"nobody", "nothing", "none", "neither", "noone", "no-one", "nowhere"})
_NEGATIVE_ADVERBS = frozenset({"never", "neither", "nor", "not", "n't", "nowhere"})
_ADDING = frozenset({"only", "just", "merely", "least"})
_NEGATING = _NEGATIVE_ADVERBS | {"longer"}
_VERB_GROUP = frozenset({"aux", "auxpass", "acomp", "attr"})
_BORROWED_SUBJECT = ("relative", "participle", "noun infinitive", "purpose")


def is_negated(clause: Clause) -> bool:
    if clause.negated or clause.implied:
        return clause.negated
    for word in _modifiers(clause):
        if (word.dep == "neg" or word.lower in _NEGATING) and _negates(word, clause):
            return True
    # "Has no plans" denies the having; a subject taken from the clause above denies nothing anew.
    has_own_subject = clause.rule[:4] != "open" and clause.rule not in _BORROWED_SUBJECT
    subject = clause.subject if has_own_subject else None
    agent = clause.agent if clause.passive else None
    for token in (subject, agent, *clause.objects):
        if token and _is_negative(token):
            return True
    return bool(clause.obliques) and any(_is_nobody(oblique.head) for oblique in clause.obliques)


def _modifiers(clause: Clause) -> list[Token]:
    """The parser hangs "not" on the verb, on an auxiliary, on the complement or on a preposition."""
    verb = clause.verb
    found = list(verb.children)
    for word in verb.children:
        if word.children and (word.dep in _VERB_GROUP or _is_within(word, clause)):
            found.extend(child for child in word.children if child.dep == "neg")
    if verb.i and verb.dep == "pcomp":
        found.extend(
            child for child in verb.head.children if child.dep == "neg" and child.i > verb.head.i
        )
    return found


def _is_within(adverb: Token, clause: Clause) -> bool:
    """ "Not once" and "no longer" negate their verb. "Not surprisingly" and "not far away" do not."""
    if adverb.dep != "advmod":
        return False
    verb, subject = clause.verb, clause.subject
    if adverb.lower in ("longer", "once", "yet", "more", "again", "before"):
        return True
    return verb.lemma == "be" if adverb.i > verb.i else not subject or subject.i < adverb.i


def _negates(word: Token, clause: Clause) -> bool:
    tree = clause.tree
    if word.dep == "neg" or (word.lower in _NEGATIVE_ADVERBS and word.dep in ("advmod", "preconj")):
        if word.tag == "IN":  # "At no point", "rather than"
            return True
        is_idiom = tree.after(word) in _ADDING
        return not is_idiom and tree.before(word) not in ("or", "as") and not _contrasts(word)
    return (word.lower == "longer" and tree.before(word) == "no") or (
        word.lower == "nor" and word.i < clause.verb.i
    )


def _contrasts(word: Token) -> bool:
    """In "bought the yard, not the crane", the buying stands."""
    return word.i > word.head.i + 2 and word.head.lemma != "be" and word.head.tag[0] == "V"


def _is_negative(noun: Token) -> bool:
    # "His own No campaign" has its determiner already.
    determiner = noun.child("det", "preconj", "predet", "poss")
    if (
        determiner
        and determiner.lower == "not"
        and any(w.has_word(_ADDING) for w in (determiner, noun))
    ):
        return False  # "Is not only unfair but unlawful"
    is_negative = noun.lower in _NEGATIVE_NOUNS or (
        determiner is not None and determiner.lower in ("no", "neither", "not")
    )
    return is_negative and not _makes_exception(noun) and not _is_no_doubt(noun)


def _makes_exception(noun: Token) -> bool:
    """ "Nothing but scrap" is scrap."""
    return any(c.lower in ("but", "except") and c.i == noun.i + 1 for c in noun.children)


def _is_no_doubt(noun: Token) -> bool:
    """ "No doubt it sank" """
    if noun.lower != "doubt":
        return False
    return noun.head.lemma not in ("be", "have", "leave") or noun.i > noun.head.i + 4


def _is_nobody(noun: Token) -> bool:
    """ "Spoke to no one", but not "came to nothing" or "second to none"."""
    if noun.lower in ("none", "neither"):
        return noun.has_word(("of",))
    if noun.lower in ("one", "nobody", "no-one"):
        return _is_negative(noun)
    return noun.has_word(("neither",))


def shares_negation(clause: Clause, clauses: dict[Token, Clause]) -> bool:
    """ "Did not buy or sell" negates both; "did not buy but sold" only the first."""
    verb = clause.verb
    first = clauses.get(verb.head) if verb.dep == "conj" and not clause.implied else None
    if not first or not first.negated:
        return False
    joiner = _joiner(verb)
    if joiner == "nor":
        return True
    shares_auxiliaries = not verb.child("aux", "auxpass") and verb.tag == first.verb.tag
    if joiner == "but" or not shares_auxiliaries or verb.child("nsubj", "nsubjpass"):
        return False
    return joiner == "or" or (bool(first.auxiliaries) and not any(map(_is_negative, first.objects)))


def _joiner(verb: Token) -> str:
    """The conjunction before a verb. In a list it comes only before the last."""
    before = [c.lower for c in verb.head.children if c.dep == "cc" and verb.head.i < c.i < verb.i]
    if before:
        return before[-1]
    later = (word.lower for other in verb.conjuncts() if (word := other.child("cc")))
    return next(later, "")
