"""The words that stand in a slot of a verb or a noun: its subject, its owner, what follows "for".

docs/relations.md lists the slots.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from extract.clauses.clause import Clause, Oblique, is_agent, obliques_under
from extract.facts.statements import Statement, alike, main_object
from extract.lexicon import words
from extract.relations.bearers import SUCCEEDING, event_of
from extract.relations.noun_steps import is_registered
from extract.relations.owners import owners, past_a_title, sharing_with
from extract.relations.titles import field_of, is_field, name_around, partner_before, title_at
from extract.tree import Phrase, Token, Tree

_MOST_DEPTH = 3
_PUBLIC_BODIES = words("public-bodies")
# What follows these has its own date and parties: "set up after talks with Marr in May".
_OF_OTHER_EVENTS = frozenset({"after", "before", "following", "despite", "prior to", "until"})
_SLOTS_OF_A_PREFIX = frozenset({"subject", "in", "at"})


@dataclass(slots=True)
class Site:
    """A verb with its statement, or a noun with whom it describes."""

    tree: Tree
    word: Token
    clause: Clause | None = None
    statement: Statement | None = None
    bearers: list[Token] = field(default_factory=list)
    # The name that is hyphenated to a participle.
    prefix: Token | None = None
    # The clause that a noun stands in, also where that says something else.
    around: Clause | None = None
    # The firm that the story is about, while no other is in view.
    firm: Phrase | None = None
    # For a story's opening, the sentences that come next.
    following: list[Tree] = field(default_factory=list)
    # Many wordings ask for the same slots.
    _known: dict[str, list[Token]] = field(default_factory=dict)

    def in_slot(self, slot: str) -> list[Token]:
        if slot not in self._known:
            self._known[slot] = self._look_in(slot)
        return self._known[slot]

    def _look_in(self, slot: str) -> list[Token]:
        if self.statement:
            found = self._of_verb(self.statement, slot)
        else:
            found = self._of_participle(self.prefix, slot) if self.prefix else self._of_noun(slot)
        if not found:
            return []
        return [e for token in found for e in ([token] if token is self.word else _examples(token))]

    def qualifiers(self) -> list[str]:
        """Words beside it that may tell a stage: "former", "once", "the resignation of"."""
        own = [child.lower for child in self.word.children if child.dep in ("amod", "advmod")]
        if self.statement or self.prefix:
            return own
        if of := next((child for child in self.word.children if child.lower == "of"), None):
            own.append(self.tree.before(of))  # "Marr, formerly of Norvik"
        title = title_at(self.tree, self.word)
        partner = partner_before(self.tree, title)
        shared = title_at(self.tree, partner).qualifiers if partner else []
        events = (event_of(token) for token in (self.word, *self.bearers))
        return [*own, *title.qualifiers, *shared, *(event.lemma for event in events if event)]

    def _of_verb(self, statement: Statement, slot: str) -> list[Token]:
        clause = statement.clause
        if clause.negated and _picks_out_some(clause.verb):
            return []
        if slot == "subject":
            agents = (t for o in clause.obliques if is_agent(o) for t in alike(o.head))
            return list(agents) if clause.passive else statement.subjects
        if slot == "object":
            return statement.subjects if clause.passive else statement.objects
        if slot == "second":
            first = None if clause.passive else main_object(clause)
            return [token for token in clause.objects if token is not first]
        if slot == "alone":
            has_more = clause.passive or clause.complement or clause.verb.child("dobj", "prt")
            return [] if has_more else statement.subjects
        if slot == "modifier":
            return _beside_verb(self.tree, clause.verb)
        if slot == "couple":
            pair = alike(clause.subject) if clause.subject else []
            has_other = clause.verb.child("dobj") or any(o.word == "to" for o in clause.obliques)
            return pair if len(pair) == 2 and not has_other else []
        word = "" if slot == "bare" else slot
        obliques = clause.obliques or _shared_obliques(clause)
        heads = [oblique.head for oblique in obliques if oblique.word == word]
        own = [token for head in heads for token in (*alike(head), *past_a_title(head))]
        # The parser hangs a phrase on the noun before it as often as on the verb.
        apart = _OF_OTHER_EVENTS | {"with"} if own else _OF_OTHER_EVENTS
        nouns = [*statement.objects, *(o.head for o in clause.obliques if o.word not in apart)]
        later = (noun for noun in nouns if noun.i > clause.verb.i)
        return own + [token for noun in later for token in _nested(noun, slot, 1)]

    def _of_participle(self, prefix: Token, slot: str) -> list[Token]:
        if slot == "object":
            return self.bearers
        return [prefix] if slot in _SLOTS_OF_A_PREFIX else []

    def _of_noun(self, slot: str) -> list[Token]:
        noun, tree = self.word, self.tree
        if slot == "self":
            return self.bearers
        if slot == "noun":
            return [noun]
        if slot == "modifier":
            return tree.tokens[max(min(title_at(tree, noun).first.i, noun.i - 1), 0) : noun.i]
        if slot == "owner":
            return owners(tree, noun)
        if slot == "about":
            return [self.around.subject] if self.around and self.around.subject else []
        if slot == "alone":
            return [] if self.in_slot("owner") or noun.tag in ("NNS", "NNPS") else [noun]
        if slot == "implied":
            return [] if self.in_slot("owner") else self._implied()
        if slot == "topic":
            is_open = self._is_unattached() and not self._may_head_a_state()
            return [tree.topic.head] if tree.topic and is_open else []
        if slot == "author":
            return _authors(tree.topic) if tree.topic and self._is_unattached() else []
        if slot == "firm":
            is_its = self.firm and not self._may_head_a_state() and self._is_bare()
            return [self.firm.head] if self.firm and is_its else []
        if slot == "predecessor":
            return _predecessors(self.clause)
        if slot == "brackets":
            return [c for c in noun.children if c.dep == "appos" and _is_bracketed(tree, c)]
        return self._after_noun(slot) if self.clause or noun.child("prep", "conj") else []

    def _is_unattached(self) -> bool:
        noun = self.word
        is_specified = noun.child("prep", "acl", "relcl") or noun.has_word(("a", "an"))
        return not is_specified and not self.in_slot("owner")

    def _may_head_a_state(self) -> bool:
        return self.word.text == "President" and title_at(self.tree, self.word).first is self.word

    def _is_bare(self) -> bool:
        """Nothing in the sentence says whose it is."""
        is_specified = any(other.child("prep") for other in self.word.first_conjunct().conjuncts())
        return not is_specified and not self.in_slot("owner") and not self.in_slot("implied")

    def _after_noun(self, slot: str) -> list[Token]:
        noun, tree = self.word, self.tree
        sharing = [noun] if noun.child("prep") or name_around(noun) else sharing_with(noun)
        own = [token for other in sharing for token in _nested(other, slot, _MOST_DEPTH)]
        word = "" if slot == "bare" else slot
        obliques = [o for o in self.clause.obliques if _reaches(noun, o)] if self.clause else []
        carried = [token for o in obliques if o.word == word for token in alike(o.head)]
        part = field_of(tree, noun)
        own += _nested(part, slot, _MOST_DEPTH) if part else ()  # "Head of sales at Norvik"
        return [token for token in own or carried if token is not part and not is_field(token)]

    def _implied(self) -> list[Token]:
        """Who gives or takes the office, what is joined or left, or else who tells of it."""
        clause = self.clause
        parties = [clause.agent, main_object(clause)] if clause else []
        if self.around and event_of(self.word) in self.around.objects:
            parties = [self.around.agent]  # "Norvik announced the appointment of"
        people = [self.word, *self.bearers, *_predecessors(clause)]
        others = [token for token in parties if token and token not in people]
        tellers = _speaker(clause or self.around)
        if self._may_head_a_state():  # "President Marr will resign, the Tarn Post reported"
            tellers = [
                teller for teller in tellers if teller.phrase and is_registered(teller.phrase)
            ]
        return others or tellers


def _beside_verb(tree: Tree, verb: Token) -> list[Token]:
    """Its adverbs, and the share in "40 pct owned", wherever the parser hung that."""
    end = verb.i - (2 if tree.before(verb) == "-" else 1)
    shares = [p.head for p in tree.phrases if p.last.i == end and p.type == "Percentage"]
    return [child for child in verb.children if child.dep == "advmod"] + shares


def _picks_out_some(verb: Token) -> bool:
    """ "The shares that it does not own" denies nothing."""
    noun = verb.head
    return verb.dep in ("acl", "relcl") and not noun.has_word((",",))


def _shared_obliques(clause: Clause) -> list[Oblique]:
    """Those of "raised", in "was born and raised in Oslo"."""
    other = clause.verb.child("conj")
    if not other or other.i > clause.verb.i + 2:
        return []
    return [o for child in other.children if child.dep == "prep" for o in obliques_under(child)]


def _examples(token: Token) -> list[Token]:
    """The names in "clubs such as Norvik and Halden", or else the word itself."""
    for child in token.children if token.tag == "NNS" else ():
        is_such = child.lower == "as" and child.has_word(("such",))
        is_example = is_such or child.lower in ("including", "like")
        first = child if child.dep == "appos" else child.child("pobj") if is_example else None
        if first and name_around(first):
            return alike(first)
    return [token]


def _authors(work: Phrase) -> list[Token]:
    """Norvik, where the text opens with "Rain is a song by Norvik"."""
    sort = work.head.head.child("attr")
    return list(_nested(sort, "by", _MOST_DEPTH - 1))[:1] if sort else []


def _predecessors(clause: Clause | None) -> list[Token]:
    """Berg, in "succeeds Berg as mayor" and "was made mayor, succeeding Berg"."""
    if not clause:
        return []
    verbs = [clause.verb, *(c for c in clause.verb.children if c.dep in ("advcl", "xcomp", "conj"))]
    verbs += [c for noun in clause.objects for c in noun.children if c.dep in ("acl", "relcl")]
    if clause.action == "take over":
        return [o.head for o in clause.obliques if o.word == "from"]
    found = (v.child("dobj", "nsubjpass") for v in verbs if v.lemma in SUCCEEDING)
    return [token for token in found if token]


def _reaches(noun: Token, oblique: Oblique) -> bool:
    """In "was mayor and a senator from 1990", the date is that of the senator only."""
    others = (other for other in noun.conjuncts()[1:] if other.child("det") or noun.child("prep"))
    return not any(other.i < oblique.head.i for other in others)


def _speaker(clause: Clause | None) -> list[Token]:
    speaker = clause.speaker if clause else None
    if not clause or not speaker or speaker.tree is not clause.tree or not speaker.referent:
        return []
    # A ministry or a court mostly speaks of the officers of others.
    return [speaker.head] if _PUBLIC_BODIES.isdisjoint(speaker.referent.key.split()) else []


def _is_bracketed(tree: Tree, head: Token) -> bool:
    name = name_around(head)
    return name is not None and (tree.before(name.first), tree.after(name.last)) == ("(", ")")


def _nested(noun: Token, preposition: str, depth: int) -> Iterator[Token]:
    for child in noun.children:
        if child.dep == "prep":
            for oblique in obliques_under(child):
                if oblique.word == preposition:
                    yield from alike(oblique.head)
                if depth < _MOST_DEPTH:
                    yield from _nested(oblique.head, preposition, depth + 1)
