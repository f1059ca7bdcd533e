"""Find the clause of each verb in a sentence."""

from extract.clauses.clause import Clause, Oblique, enclosing, is_agent, obliques_under
from extract.clauses.relatives import resolve_relative
from extract.clauses.subjects import INTRANSITIVE, doer_in, find_subject
from extract.ellipsis.verb_phrases import is_stranded_modal
from extract.lexicon import words
from extract.tree import SUBJECT_LABELS, Token, Tree

_NOT_PREDICATES = frozenset({"aux", "auxpass", "amod", "compound", "flat", "prep", "nmod", "case"})
_VERBAL_PREPOSITIONS = words("verbal-prepositions")
_PLEASE = frozenset({"please", "pls", "plz"})
_RATING = frozenset({"upgrade", "downgrade", "rate", "raise", "cut", "lower"})
_OBJECT_LABELS = frozenset({"dobj", "attr", "acomp", "oprd", "dative"})


def is_predicate(token: Token) -> bool:
    if token.dep in _NOT_PREDICATES or token.lower == "according":
        return False
    if (
        token.lower in _VERBAL_PREPOSITIONS
        and token.dep in ("acl", "advcl")
        and not token.child("aux", "nsubj")
    ):
        return False
    if token.tag == "VB" and token.has_word(('"', "“")) and token.head.lemma in _RATING:
        return False  # 'Upgraded it to "buy"'
    is_word = token.text[0].isalpha() or token.text[0] == "'"
    return (token.tag[0] == "V" and is_word and not token.phrase) or is_stranded_modal(token)


def verbal_clauses(tree: Tree) -> dict[Token, Clause]:
    """The clauses by their verbs, each after the one above it."""
    clauses: dict[Token, Clause] = {}
    for root in tree.tokens:
        if root.head is root:
            for token in root.subtree():
                if (token.children and is_predicate(token)) or (
                    token.dep == "conj" and is_predicate(token)
                ):
                    clauses[token] = _clause(tree, token, clauses)
    for clause in clauses.values():
        _share_object(clause, clauses)
        _share_time(clause, clauses)
    return clauses


def _clause(tree: Tree, verb: Token, clauses: dict[Token, Clause]) -> Clause:
    clause = Clause(tree, verb, "main" if verb.head is verb else verb.dep)
    for child in verb.children:
        dep = child.dep
        if dep in SUBJECT_LABELS:
            clause.subject = child
        elif dep in ("aux", "auxpass"):
            clause.auxiliaries.append(child)
            clause.passive |= dep == "auxpass" and verb.tag in ("VBN", "VBD")
        elif dep in ("prep", "agent") or (dep == "dative" and child.tag == "IN"):
            clause.obliques.extend(obliques_under(child))
        elif dep in _OBJECT_LABELS:
            clause.objects.append(child)
            if child.tag[0] in "JV":
                _open_adjective(clause, child)
        elif dep == "npadvmod" and not _measures_a_conjunction(child):
            clause.obliques.append(Oblique(None, child))
        elif dep in ("xcomp", "ccomp"):
            if not clause.complement or child.i > verb.i > clause.complement.i:
                clause.complement = child
        elif dep in ("advmod", "prt"):
            if child.phrase and child.phrase.form == "date":
                clause.obliques.append(Oblique(None, child))
            for inner in child.children:
                if inner.dep == "prep":
                    clause.obliques.extend(obliques_under(inner))
    if verb.tag == "MD":
        clause.auxiliaries.append(verb)
    if clause.subject and clause.subject.lower in _PLEASE:
        clause.subject = None
    elif clause.subject is None:
        find_subject(clause, clauses)
    elif any(word.lemma == "be" for word in clause.auxiliaries) and (
        doer := doer_in(clause.subject)
    ):
        clause.subject, clause.passive = doer, False  # "All that Marr is doing is refusing"
    if verb.tag == "VBN" and verb.dep in ("pcomp", "advcl", "ccomp") and not clause.auxiliaries:
        # "With Drogba injured". After "if" or "that" it is a past tense.
        is_finite = verb.child("mark") and verb.child("nsubj") and not verb.has_word(("with",))
        clause.passive |= not clause.objects and not clause.complement and not is_finite
    if verb.lemma in INTRANSITIVE and not clause.auxiliaries and not verb.child("agent"):
        clause.passive = False
    is_bare_past = verb.lower.endswith("ed") and not (
        clause.auxiliaries or clause.objects or clause.complement
    )
    if tree.kind == "Title" and is_bare_past and clause.subject:
        clause.passive = True  # A headline tells the past in the present: "Stake acquired".
    if verb.child("expl") and clause.objects:
        clause.subject, clause.rule = clause.objects.pop(0), "existential"
    resolve_relative(clause, enclosing(verb, clauses))
    return clause


def _measures_a_conjunction(noun: Token) -> bool:
    """In "a week after it sank", it did not sink for a week."""
    mark = noun.head.child("mark")
    return mark is not None and noun.i < mark.i and mark.lower in ("after", "before", "since")


def _open_adjective(clause: Clause, adjective: Token) -> None:
    """In "is responsible for X" and "is able to Y", X and Y complete the predicate."""
    for child in adjective.children:
        if child.dep in ("prep", "agent"):
            clause.obliques.extend(obliques_under(child))
        elif child.dep in ("xcomp", "ccomp"):
            clause.complement = child


def _share_time(clause: Clause, clauses: dict[Token, Clause]) -> None:
    """ "In 2020, Norvik bought the yard and sold the mill": both happened then."""
    verb = clause.verb
    first = clauses.get(verb.head) if verb.dep == "conj" else None
    if not first or not first.subject or first.subject is not clause.subject:
        return
    has_own_time = verb.child("advmod", "advcl") or any(map(_is_date, clause.obliques))
    if verb.tag == first.verb.tag and not verb.child("aux", "auxpass") and not has_own_time:
        clause.obliques += [o for o in first.obliques if _is_date(o) and o.head.i < first.subject.i]


def _is_date(oblique: Oblique) -> bool:
    return oblique.head.phrase is not None and oblique.head.phrase.form == "date"


def _share_object(clause: Clause, clauses: dict[Token, Clause]) -> None:
    """ "Built and sold the crane": a bare verb takes what follows the verb after it."""
    verb = clause.verb
    after = verb.child("conj")
    if not after or after not in clauses or clause.objects or clause.complement:
        return
    between = clause.tree.tokens[verb.i + 1 : after.i]
    if verb.lemma in INTRANSITIVE or any(t.head is verb and t.dep == "advmod" for t in between[:1]):
        return
    if len(between) <= 2 and all(token.dep in ("cc", "punct", "advmod") for token in between):
        _share_object(clauses[after], clauses)
        if clauses[after].subject is clause.subject:
            is_alike = clause.passive == clauses[after].passive
            clause.objects = list(clauses[after].objects) if is_alike else []
            if not clause.objects:
                clause.obliques = clause.obliques + [
                    o for o in clauses[after].obliques if is_agent(o)
                ]
