"""Whom a noun describes: Marr, in "its chairman, Marr", "chairman Marr" and "made Marr chairman"."""

from collections.abc import Iterator
from typing import NamedTuple

from extract.clauses.clause import Clause, enclosing
from extract.facts.statements import alike
from extract.lexicon import words
from extract.relations.titles import name_after, name_around, title_at
from extract.tree import Token, Tree

_LINKING = frozenset({"be", "become", "remain", "bear"})
_MAKING = words("appointing-verbs", "making-verbs")
# Their object becomes what follows "as". After other verbs it is the subject: "joined it as chief".
_NAMING_AS = _MAKING | words("dismissing-verbs", "naming-as-verbs")
_DISMISSING, _LEAVING = words("dismissing-verbs") - {"remove"}, words("leaving-verbs")
_TITLED_NAMES = words("titled-names")
SUCCEEDING = words("succeeding-verbs")
_HOLDING = words("post-holding-verbs")
_POSTS = words("posts")
_SPELLS = words("spells")
CHILDREN = frozenset({"son", "daughter", "child"})
_ONE_OF = frozenset({"one", "eldest", "youngest", "oldest", "first", "second", "third", "last"})


class Bearer(NamedTuple):
    """`clause` says that it is so. With none, the sentence takes it for granted."""

    token: Token
    clause: Clause | None = None


def bearers(noun: Token, clauses: dict[Token, Clause]) -> Iterator[Bearer]:
    if noun.phrase and (named := named_beside(noun.phrase.tree, noun)):
        yield from (Bearer(name, _leaving(name, clauses)) for name in named)
        return
    whole = _whole_description(noun)
    head = whole.head
    if whole.dep == "appos":
        if born := _born_as(whole, clauses):
            yield Bearer(born)
        elif not name_around(head):
            yield from bearers(head, clauses)
        elif name := _apposed_to(whole):
            yield Bearer(name, _leaving(name, clauses))
    elif head.lower == "as" and (spell := event_of(whole)) and (whose := _subject_of(spell)):
        yield Bearer(whose)
    elif clause := _clause_of(whole, clauses):
        subject = clause.subject
        if whole.dep in ("npadvmod", "dep", "advcl") and subject and whole.i < subject.i:
            yield Bearer(subject)  # "The son of a pilot, Marr was born in Oslo"
        elif described := _described_in(clause, whole):
            each = alike(described) if _is_plural(noun) or whole.dep == "nsubj" else [described]
            yield from (Bearer(token, clause) for token in each)


def _apposed_to(noun: Token) -> Token | None:
    """Halden, in "Norvik and Halden, a unit of Tarn", though the parser hangs the unit on Norvik."""
    hung_on = name_around(noun.head)
    assert hung_on
    edge = min(token.i for token in noun.subtree() if token.dep != "punct")
    before = hung_on.tree.tokens[max(edge - 2, 0) : edge]
    if len(before) < 2 or before[1].text not in ",(" or _is_plural(noun):
        return noun.head
    nearest = name_around(before[0])
    is_listed = nearest and nearest.head in noun.head.conjuncts() and nearest.type == hung_on.type
    return nearest.head if nearest and is_listed else noun.head


def _born_as(noun: Token, clauses: dict[Token, Clause]) -> Token | None:
    """Marr, in "Marr was born in Oslo, the son of a pilot"."""
    beside = noun.head.phrase
    if noun.lemma not in CHILDREN or not beside or beside.type not in ("Location", "Date"):
        return None
    clause = enclosing(noun, clauses)
    return clause.subject if clause and clause.verb.lemma == "bear" else None


def event_of(token: Token) -> Token | None:
    """The noun in "her time as mayor" or "the appointment of Marr as mayor", from either word."""
    first = token.first_conjunct()
    if first.dep in ("compound", "appos"):
        first = first.head
    above = first.head.head if first.dep == "pobj" and first.head.lower in ("as", "of") else None
    if above and first.head.lower == "as" and above.dep == "pobj" and above.head.lower == "of":
        above = above.head.head if above.head.head.lemma in _SPELLS else above
    return above if above and above.lemma in _SPELLS else None


def _subject_of(spell: Token) -> Token | None:
    after_of = (child.child("pobj") for child in spell.children if child.lower == "of")
    return spell.child("poss") or next(after_of, None)


def _leaving(name: Token, clauses: dict[Token, Clause]) -> Clause | None:
    """In "Mayor Marr resigned", the office is what she left."""
    whole = name.head if name.dep == "appos" else name
    clause = clauses.get(whole.head) if whole.dep in ("nsubj", "nsubjpass", "dobj") else None
    if clause and clause.complement and clause.complement.dep == "xcomp":  # "Is to resign"
        clause = clauses.get(clause.complement)
    if not clause or clause.factuality not in ("Asserted", "Planned"):
        return None
    if any(oblique.word in ("as", "from") for oblique in clause.obliques):
        return None
    if clause.action in _DISMISSING:
        return clause if clause.passive or whole.dep == "dobj" else None
    return clause if clause.action in _LEAVING and not clause.objects else None


def _is_plural(noun: Token) -> bool:
    return noun.tag in ("NNS", "NNPS")


def named_beside(tree: Tree, noun: Token) -> list[Token]:
    """The names that it is a title of, or that follow it in apposition."""
    if f"{noun.lower} {tree.after(noun)}" in _TITLED_NAMES:  # "Premier League"
        return []
    name = name_after(tree, noun)
    first = noun.first_conjunct()
    if not name and first.dep in ("compound", "nmod", "amod") and first.i < first.head.i:
        name = first.head if name_around(first.head) else None
    # A headline's comma is "and": "Norvik unit, Halden sign pact".
    if not name and not name_around(noun) and tree.kind != "Title":
        sharing = (other for other in noun.conjuncts() if other is noun or _is_bare(other))
        apposed = (c for other in sharing for c in other.children if c.dep == "appos")
        name = next(filter(name_around, apposed), None)
    naming = noun.child("acl")
    if not name and naming and naming.lemma in ("name", "call"):
        name = next(filter(name_around, naming.children), None)
    if not name:
        return []
    return list(filter(name_around, alike(name))) if _is_plural(noun) else [name]


def _is_bare(noun: Token) -> bool:
    return not noun.child("det", "poss") and not name_around(noun)


def _whole_description(noun: Token) -> Token:
    """The head of "a painter and a son of Marr", "one of its founders" or "the post of chairman"."""
    first = noun.first_conjunct()
    if name_around(first) and first is not noun:
        return noun  # "Marr and her sister"
    above = first.head.head
    if first.dep == "pobj" and first.head.lower == "of":
        if above.lemma in _POSTS or (above.lower in _ONE_OF and _is_plural(first)):
            return above.first_conjunct()
    return first


def _clause_of(noun: Token, clauses: dict[Token, Clause]) -> Clause | None:
    verb = noun.head
    while verb not in clauses and verb.dep in ("prep", "dobj", "pobj", "prt", "advmod"):
        verb = verb.head
    return clauses.get(verb)


def _described_in(clause: Clause, noun: Token) -> Token | None:
    verb, subject = clause.verb, clause.subject
    acted_on = subject if clause.passive else verb.child("dobj")
    if noun.dep == "pobj":
        return _holder_after_preposition(clause, noun, acted_on)
    if noun.head is not verb:
        return None
    if noun.dep == "nsubj":  # "Its founder was Marr", "its founders include Marr"
        name = verb.child("attr" if verb.lemma == "be" else "dobj")
        is_named = name and (name_around(name) or named_beside(clause.tree, name))
        return name if is_named and verb.lemma in ("be", "include") else None
    if verb.lemma in _MAKING and noun.dep in ("oprd", "dobj", "attr", "ccomp", "xcomp"):
        other = acted_on if acted_on not in (None, noun) else title_at(clause.tree, noun).holder
        return noun.child("nsubj") or other
    is_held = noun.dep == "dobj" and noun.lemma in _POSTS and verb.lemma in _HOLDING
    is_linked = noun.dep in ("attr", "oprd") and verb.lemma in _LINKING
    return subject if (is_held or is_linked) and clause.rule != "existential" else None


def _holder_after_preposition(clause: Clause, noun: Token, acted_on: Token | None) -> Token | None:
    verb, preposition = clause.verb, noun.head
    is_post = noun.lemma in _POSTS and preposition.head is verb
    is_promotion = preposition.lower == "to" and verb.lemma == "promote"
    if preposition.lower != "as" and not is_post and not is_promotion:
        return None
    if preposition.has_word(("such", "well")):
        return None
    if verb.lemma in SUCCEEDING:
        return clause.agent
    return acted_on if verb.lemma in _NAMING_AS and acted_on else clause.subject
