"""Keep the statements that are whole, and that are likely to be right."""

from extract.clauses.clause import Clause
from extract.coref.empty import is_empty_it
from extract.ellipsis.gapping import gapped_clauses
from extract.ellipsis.verb_phrases import completed
from extract.facts.confidence import confidence_of
from extract.facts.roles import roles_of
from extract.facts.spans import spans_of
from extract.facts.standing import HELPERS, INCOMPLETE_VERBS, OF_THE_MIND, standing_of
from extract.facts.statements import Roles, Statement, statements
from extract.facts.verb_words import is_told_with_governor
from extract.lexicon import words

# Below the first, a statement stays only if it names who acts, and below the second not even then.
_DOUBTFUL, _HOPELESS = 0.35, 0.2
_RAISING = frozenset(
    "be go have get use come begin start continue keep seem appear tend happen manage".split()
)
_FORMULAS = words("formulas")
_TWO_OBJECTS = words("two-object-verbs")
_GUESSED_SUBJECT = ("purpose", "noun infinitive", "open pcomp", "open advcl", "guessed")


def worthwhile_statements(clauses: list[Clause]) -> list[Statement]:
    """A clause comes after its governor, so going backwards tells which governors are needed."""
    kept: list[Statement] = []
    governors: set[Clause | None] = set()
    restated: set[Clause | None] = set()
    for clause in reversed(clauses):
        readings = [completed(clause, clauses), *gapped_clauses(clause)]
        for statement in reversed([s for reading in readings for s in statements(reading)]):
            statement.roles = roles_of(statement)
            if _is_worth_storing(statement.clause, statement.roles, clause in governors):
                statement.spans = spans_of(statement)
                statement.standing = standing_of(statement, clause in restated)
                if _is_idle(statement, clause in governors):
                    continue
                statement.confidence = confidence_of(statement)
                if clause in governors or _is_credible(statement):
                    kept.append(statement)
                    governors.add(clause.governor)
                    if is_told_with_governor(clause):
                        restated.add(clause.governor)
    return kept[::-1]


def _is_worth_storing(clause: Clause, roles: Roles, governs: bool) -> bool:
    """ "Marr resigned" is. "You realise" and "is believed" are not, nor "she said" with no what."""
    if not roles.subjects and not roles.objects:
        return False
    if _is_formula(clause):
        return False
    is_bare_passive = clause.passive and not clause.auxiliaries
    if is_bare_passive and clause.verb.child("dobj") and clause.verb.lemma not in _TWO_OBJECTS:
        return False  # "Ports open to authorised devices": it is an adjective, or a past tense.
    if clause.passive and clause.complement and not roles.subjects and clause.action in OF_THE_MIND:
        # "Marr was asked if she knew" is about Marr, unlike "Marr is said to know".
        return clause.action in ("ask", "tell", "warn") and roles.objects[0].referent is not None
    if roles.subjects and roles.objects and not clause.implied:
        actor, target = roles.subjects[0], roles.objects[0]
        if actor.referent is target.referent and target.form == "name":
            return False  # Nobody buys or sues themselves by name: one of the two is a wrong guess.
    if roles.objects or roles.arguments or roles.places:
        return True
    if governs or roles.times or (clause.complement and clause.complement.dep == "ccomp"):
        return roles.action not in HELPERS
    subject = roles.subjects[0]
    is_vague = not subject.referent and subject.head.lower not in ("he", "she", "they", "i", "we")
    is_cut_off = clause.complement is not None or roles.action in INCOMPLETE_VERBS
    is_guess = clause.rule in _GUESSED_SUBJECT and clause.factuality != "Denied"
    return not is_vague and not is_cut_off and not is_guess


def _is_formula(clause: Clause) -> bool:
    """ "God forbid" and "it seems that" only colour what follows, and nobody acts in them."""
    subject, verb = clause.subject, clause.verb
    if not subject or clause.implied or clause.auxiliaries:
        return False
    is_seeming = verb.lemma in ("seem", "appear") and not clause.objects and is_empty_it(subject)
    return is_seeming or f"{subject.lower} {verb.lower}" in _FORMULAS


def _is_idle(statement: Statement, governs: bool) -> bool:
    """ "Began" adds nothing to "began to sell", and "it rose" nothing to any graph."""
    clause = statement.clause
    if statement.standing == "Restated":
        is_raising = clause.verb.lemma in _RAISING or clause.passive
        return is_raising and not clause.negated
    if statement.standing != "Empty" or governs or clause.negated:
        return False
    is_bare = all(part.slot == "subject" for part in statement.spans.parts)
    is_guess = clause.rule in ("open pcomp", "open advcl")  # Nobody is named, and not even surely.
    is_named = any(phrase.form == "name" for phrase in statement.roles.objects)
    return is_bare or ((is_guess or not statement.subjects) and not is_named)


def _is_credible(statement: Statement) -> bool:
    """A denial always stays, so that nothing reads as unopposed."""
    if statement.confidence >= _DOUBTFUL or statement.clause.negated:
        return True
    referent = (statement.roles.subjects or statement.roles.objects)[0].referent
    return statement.confidence >= _HOPELESS and referent is not None and referent.scope != "term"
