"""Tell the statements that a reader can understand alone from those that say nothing."""

from extract.annotations import Standing
from extract.clauses.clause import Clause
from extract.clauses.participants import participant
from extract.facts.statements import Statement
from extract.lexicon import words
from extract.tree import Token, Tree

OF_THE_MIND = words("reporting-verbs", "believing-verbs", "factive-verbs")
HELPERS = frozenset({"be", "have", "do", "go", "use", "get"})
INCOMPLETE_VERBS = OF_THE_MIND | HELPERS | words("needing-objects")
_POINTING = frozenset(
    "it this that these those they them he him she her you i me we us what which who whom one "
    "both some all there so 's".split()
)
_LINKING_VERBS = frozenset("sound look seem appear feel become remain come go happen refer".split())
_EMPTY_NOUNS = frozenset(
    "someone anyone everyone thing something anything everything way one lot bit".split()
)


def standing_of(statement: Statement, is_restated: bool) -> Standing:
    if not _says_something(statement):
        return "Empty"
    return "Restated" if is_restated else "Telling"


def _says_something(statement: Statement) -> bool:
    clause, tree = statement.clause, statement.clause.tree
    if clause.rule == "apposition" and any(
        map(_is_defined_term, statement.subjects + statement.objects)
    ):
        return False
    if not statement.subjects:
        # "The sale of Halden" tells of a sale. "A visit to Oslo" tells of nobody's.
        return clause.rule == "event" and _names_what_is_acted_on(clause)
    if statement.subjects[0].has_word(("whose", "whatever")):
        return False
    inner = clause.complement
    if (
        inner
        and clause.verb.dep == "relcl"
        and inner.has_word(("which", "who", "that"))
        and not inner.child("mark")
    ):
        return False  # "..., which he said was late" is told by the fact under it.
    # "We will appeal" reads alone beside its speaker's name, whoever else "we" are.
    speaker = clause.speaker and clause.speaker.referent
    is_spoken_for = statement.subjects[0].lower == "we" and speaker and speaker.scope != "term"
    if _is_blank(statement.subjects[0], clause.verb) and not is_spoken_for:
        # "It is unclear whether the yard will close" has its real subject at the end.
        is_anticipating = statement.subjects[0].lower == "it" and clause.action.startswith("be")
        return is_anticipating and clause.complement is not None and bool(clause.objects)
    for part in statement.spans.parts:
        if part.slot not in ("subject", "modifier") and part.span:
            if not _is_blank(tree.tokens[part.heads[0]], clause.verb):
                return True
    # Nothing but a subject is left: "Marr resigned" will do, but not "Marr said" or "Marr has it".
    needs_more = clause.action in INCOMPLETE_VERBS or bool(clause.objects)
    is_finite = clause.verb.tag in ("VBD", "VBZ") or (
        bool(clause.auxiliaries) and not clause.is_infinitive
    )
    is_linking = clause.action in _LINKING_VERBS or clause.verb.head.lemma == "way"
    return not needs_more and not is_linking and (is_finite or _is_name(tree, statement))


def _names_what_is_acted_on(event: Clause) -> bool:
    loose = [o for o in event.objects if o.dep == "pobj" and o.head.lower in ("to", "over")]
    return len(event.objects) + len(event.obliques) > len(loose)


def _is_defined_term(noun: Token) -> bool:
    """'Norvik AB (the "Company")'"""
    phrase = noun.phrase
    return bool(phrase and phrase.antecedent and phrase.tree.after(phrase.last) in ('"', "”"))


def _is_blank(head: Token, verb: Token) -> bool:
    """A word that points at something which the sentence does not name."""
    if head.lower not in _POINTING and head.lemma not in _EMPTY_NOUNS:
        return False
    if any(c.dep in ("relcl", "prep", "acl", "amod") and c is not verb for c in head.children):
        return False
    return head.lemma in _EMPTY_NOUNS or not (head.phrase and head.phrase.referent)


def _is_name(tree: Tree, statement: Statement) -> bool:
    referent = participant(tree, statement.subjects[0]).referent
    return referent is not None and referent.scope != "term"
