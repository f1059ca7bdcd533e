"""The slots of an event that lie beyond its own word: who withdrew the offer, whose unit is sold."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from extract.clauses.clause import Clause, enclosing, is_agent
from extract.facts.statements import Statement, alike
from extract.factuality.noun_governors import is_definite
from extract.lexicon import words
from extract.lexicon.events import EVENT_NOUNS
from extract.relations.definitions import expanded
from extract.relations.named_later import names_given
from extract.relations.noun_steps import NOUN_STEPS, after_word, delayed_object, is_registered
from extract.relations.slots import Site
from extract.tree import Token, Tree

# "...for" is a "for" anywhere later in the clause, wherever the parser hung it.
_LATER = "..."
_OTHER_SUMS = words("other-sums")
_AUTHORITIES = words("authorities")
_PAPERS = words("papers-of-deals")
_DOING = words("performing", "dealing", "doing-deals")
_GAINING = frozenset({"receive", "win", "get", "obtain", "seek", "gain", "have"})
_BIDS = words("bids")
_COMPARING = frozenset({"over", "than", "above", "below"})
_NEAR, _FAR = 4, 20


@dataclass(slots=True)
class Scene:
    """A site in its sentence. `event` is the clause of a noun that tells an event."""

    site: Site
    clauses: dict[Token, Clause]
    event: Clause | None = None
    told: Statement | None = None
    # Many wordings ask for the same slots.
    _known: dict[str, list[Token]] = field(default_factory=dict)

    def in_slot(self, slot: str) -> list[Token]:
        if slot not in self._known:
            self._known[slot] = self._look_in(slot)
        return self._known[slot]

    def _look_in(self, slot: str) -> list[Token]:
        path, _, last = slot.rpartition("/")
        step, _, wanted = last.partition(":")
        if of_noun := NOUN_STEPS.get(step):
            nouns = self.in_slot(path) if path else [self.site.word]
            found = [token for noun in nouns for token in of_noun(noun)]
        elif path:
            sites = (Site(self.site.tree, token) for token in self.in_slot(path))
            found = [token for site in sites for token in site.in_slot(step)]
        else:
            found = self._in_step(step)
        if wanted and found:
            lemmas = expanded(tuple(wanted.split(",")))
            found = [token for token in found if token.lemma in lemmas or token.lower in lemmas]
        return found

    def _in_step(self, slot: str) -> list[Token]:
        if slot.startswith(_LATER):
            later = self._later(slot.removeprefix(_LATER))
            return [token for token in later if not _is_source(self.site.tree, token)]
        if slot == "partner":
            return self._partners()
        if slot == "teller":
            return self._teller()
        if slot == "other":
            return self._other_firm()
        if slot == "later":
            described = self._in_step("object") or self._in_step("of")
            return names_given(described[0], self.site.following) if described else []
        if slot == "theme":
            return self._in_step("object") or self._in_step("subject") or self._in_step("doer")
        if slot == "pair":
            return self._pair()
        if slot == "object" and not self.event:
            return self.site.in_slot(slot) or _misread_object(self.site.word)
        if slot == "maker":
            return self._makers()
        if slot in ("verb", "actor", "doer"):
            carrier = self._carrier()
            if not carrier or (slot == "doer" and carrier.action not in _DOING):
                return []
            return [carrier.verb] if slot == "verb" else _actors(carrier)
        if self.event and slot in ("subject", "object"):
            tokens = [self.event.subject] if slot == "subject" else self.event.objects
            return [token for token in tokens if token]
        found = self.site.in_slot(slot)
        if slot == "subject":
            return [token for token in found if not _is_before_the_one_meant(token, self.site.word)]
        return [t for t in found if not _is_source(self.site.tree, t)] if slot == "to" else found

    def _carrier(self) -> Clause | None:
        """The verb that acts on the noun: "received an offer", "the offer that it received"."""
        if relative := acting_relative(self.site.word, self.clauses):
            if relative.subject and relative.subject.tag[0] != "W" and relative.verb.dep == "relcl":
                return relative
        noun = self.site.word.first_conjunct()
        if noun.dep in ("acl", "relcl") and noun in self.clauses and noun.head.lemma in _PAPERS:
            noun = noun.head  # "Is in talks to buy"
        elif noun in self.clauses and noun.dep != "pcomp":
            return None
        while noun.dep in ("pobj", "pcomp") and _is_paper(noun.head.head):
            noun = noun.head.head
        if noun.dep == "pobj":
            clause = self.clauses.get(noun.head.head)
            is_about = clause and all(token.lemma in _PAPERS for token in clause.objects)
            return clause if is_about else None
        return self.clauses.get(noun.head)

    def _teller(self) -> list[Token]:
        """A story that opens with "Halden said Norvik has raised its stake" is about Halden."""
        clause, tree = self.event or self.site.clause, self.site.tree
        speaker = clause.speaker if clause else None
        is_own = speaker and speaker.tree is tree and tree.paragraph == 0 and is_registered(speaker)
        return [speaker.head] if speaker and is_own else []

    def _other_firm(self) -> list[Token]:
        """Halden, where a story opens with "A suit pushed Halden into a merger with Norvik"."""
        tree, word = self.site.tree, self.site.word
        if tree.paragraph or tree.kind == "Title":
            return []
        own = {token.phrase.referent for token in word.subtree() if token.phrase}
        names = (p for p in tree.phrases if p.form == "name" and p.head.i < word.i)
        firms = {p.referent: p.head for p in names if is_registered(p) and p.referent not in own}
        return list(firms.values()) if len(firms) == 1 else []

    def _pair(self) -> list[Token]:
        """The two firms of "Norvik and Halden said that they" or "its board and that of Halden"."""
        tree, word = self.site.tree, self.site.word
        if not all(map(is_definite, after_word(word, "of"))):  # "A merger of two other firms"
            return []
        firms: dict[object, Token] = {}
        for phrase in tree.phrases:
            if phrase.head.i < word.i and phrase.form == "name" and phrase.referent:
                if phrase.referent.type == "Organization" and phrase.last.lower not in _AUTHORITIES:
                    firms.setdefault(phrase.referent, phrase.head)
        pair = list(firms.values())
        between = tree.tokens[pair[0].i : pair[1].i] if len(pair) == 2 else []
        return pair if any(token.lower == "and" and token.dep == "cc" for token in between) else []

    def _makers(self) -> list[Token]:
        """Norvik, in "an offer from Norvik to buy" and "an agreement for Norvik to buy"."""
        word = self.site.word
        before = self.site.tree.tokens[max(word.i - _FAR, 0) : word.i]
        if word.child("nsubj") or self.site.tree.before(word) != "to":
            return []
        paper = next((t for t in reversed(before) if _is_paper(t)), None)
        if paper and paper.lemma == "approval" and (gaining := self.clauses.get(paper.head)):
            return _actors(gaining) if gaining.action in _GAINING else []  # Not who approves
        marks = (t for t in before if paper and t.i > paper.i and t.lower in ("from", "by", "for"))
        return [t for mark in marks if (maker := mark.child("pobj")) for t in alike(maker)]

    def _partners(self) -> list[Token]:
        """Halden, in "signed an agreement with Halden to buy"."""
        word = self.site.word
        for above in word.ancestors():
            if above in self.clauses and is_tensed(above) and above.lemma not in _PAPERS:
                break
            if above.lemma in _PAPERS:
                between = self.site.tree.tokens[above.i : word.i]
                partners = (token.child("pobj") for token in between if token.lower == "with")
                if partner := next(filter(None, partners), None):
                    return [partner]
        return []

    def is_followed_by(self, wanted: str) -> bool:
        later = self.site.tree.tokens[self.site.word.i + 1 :]
        return any(token.lower == wanted and self._is_in_reach(token) for token in later)

    def _later(self, wanted: str) -> Iterator[Token]:
        tokens = self.site.tree.tokens
        for token in tokens[self.site.word.i + 1 :]:
            if token.lower == wanted and self._is_in_reach(token):
                near = (t for t in tokens[token.i + 1 : token.i + _NEAR + 3] if t.phrase)
                if following := token.child("pobj") or next(near, None):
                    yield from alike(following)

    def _is_in_reach(self, token: Token) -> bool:
        """Whether it belongs to no later verb or event."""
        word = self.site.word
        for above in token.ancestors():
            if above.i <= word.i:
                return True
            if above in self.clauses:
                own = (enclosing(word, self.clauses), acting_relative(word, self.clauses))
                if self.event and self.clauses[above] in own:
                    return True
                is_closed = above.dep == "relcl" and self.site.tree.before(token) == ","
                if not is_closed and above.lemma not in ("value", "be", "price", "estimate"):
                    return False
            elif _is_another_matter(above, token) or _is_listed_after(above, word):
                return False
        return False


def acting_relative(noun: Token, clauses: dict[Token, Clause]) -> Clause | None:
    """The clause of "the offer, which was withdrawn" or "the suit filed by Marr"."""
    for verb in noun.children:
        clause = clauses.get(verb) if verb.dep in ("relcl", "acl") else None
        if clause and not clause.is_infinitive:
            target = verb.child("dobj")
            if not target or target.tag[0] == "W":
                return clause
    return None


def is_tensed(verb: Token) -> bool:
    """ "To be bought" is not."""
    return verb.has_tense() and not any(
        child.tag == "TO" and child.dep == "aux" for child in verb.children
    )


def _misread_object(verb: Token) -> list[Token]:
    """In "bought privately held Halden", the parser may take "held" for a verb with an object."""
    if delayed := delayed_object(verb):
        return [delayed]
    participles = (c for c in verb.children if c.i == verb.i + 2 and c.lower in ("held", "owned"))
    return [name for word in participles if (name := word.child("dobj"))]


def is_rival_bid(noun: Token) -> bool:
    """ "Improves on the offer of $4", "higher than the bid of $4" """
    is_bettered = noun.head.lower == "on" and noun.head.head.lemma == "improve"
    is_compared = noun.dep == "pobj" and (noun.head.lower in _COMPARING or is_bettered)
    return is_compared and noun.lemma in _BIDS and not noun.child("poss")


def _is_another_matter(noun: Token, below: Token) -> bool:
    """ "With assets totalling $4m", "and Rell's bid at $4" """
    is_other_sum = noun.lemma in _OTHER_SUMS and below.dep != "prep"
    if is_rival_bid(noun):
        return True
    return is_other_sum or (noun.lemma in EVENT_NOUNS and noun.child("poss") is not None)


def _is_listed_after(noun: Token, word: Token) -> bool:
    """The probe, in "faces suits and a probe by Norvik"."""
    return noun.dep == "conj" and noun.head is word and noun.has_word(("a", "an"))


def _is_before_the_one_meant(name: Token, verb: Token) -> bool:
    """Tarn, in "Tarn and Halden, which is to merge with Norvik"."""
    last = name.conjuncts()[-1]
    if last is name or last.phrase is None or (name.phrase and name.phrase.last.i >= last.i):
        return False
    relatives = (v for v in (verb, *verb.ancestors()) if v.dep == "relcl" and v.i > last.i)
    return any(v.tag == "VBZ" or v.has_word(("is", "has", "was")) for v in relatives)


def _is_source(tree: Tree, token: Token) -> bool:
    return tree.before(token.first_conjunct().head) in ("according", "prior", "due", "subject")


def _is_paper(noun: Token) -> bool:
    return noun.lemma in _PAPERS and noun.tag[0] == "N"


def _actors(clause: Clause) -> list[Token]:
    if clause.passive:
        return [token for o in clause.obliques if is_agent(o) for token in alike(o.head)]
    return alike(clause.subject) if clause.subject else []
