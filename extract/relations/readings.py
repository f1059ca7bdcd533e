"""The parts that a wording finds at one site."""

from collections.abc import Iterator
from itertools import combinations, islice, product
from typing import NamedTuple

from extract.entities.dating import tells_when
from extract.facts.statements import MOST_SPLITS
from extract.factuality.noun_governors import is_definite
from extract.lexicon import words
from extract.relations.definitions import (
    DESCRIBED,
    OWNER,
    PLACE,
    TIME,
    RelationType,
    Wording,
    expanded,
)
from extract.relations.described import described_part, is_sold_to_nobody_named
from extract.relations.firms import has_rival, party_at
from extract.relations.noun_steps import after_word
from extract.relations.parties import filler, holds_word
from extract.relations.relation import Part, meets, thing_of
from extract.relations.scenes import Scene, is_rival_bid
from extract.relations.stand_ins import is_portion, trails
from extract.tree import Phrase, Token

_USUAL_SLOTS = {TIME: "on in bare since from around", PLACE: "in at near"}
# What was paid "since 1968" was not paid in that year.
_SLOTS_OF_EVENTS = _USUAL_SLOTS | {TIME: "on in bare from around"}
_UNITS = words("units-of-firms")
_FIRMS = _UNITS | words("deciders") | {"company", "firm", "group", "bank"}
_PORTIONS = words("portions") | {"total"}
_AMOUNTS = frozenset({"Money", "Percentage"})
_EACH = frozenset({"each", "apiece", "both"})


class Reading(NamedTuple):
    parts: list[Part]
    is_partial: bool


def fits(scene: Scene, wording: Wording) -> bool:
    """Whether the words around the site are those that the wording asks for."""
    if wording.unless:
        barred = expanded(wording.unless)
        if any(c.lower in barred or c.lemma in barred for c in scene.site.word.children):
            return False
    for slots in wording.where:
        if not any(map(scene.in_slot, slots.split())):
            return False
    return not any(map(scene.in_slot, " ".join(wording.without).split()))


class Reader:
    def __init__(self, scene: Scene, kind: RelationType, wording: Wording) -> None:
        self._scene, self._kind, self._wording = scene, kind, wording
        # For each party, the words that stood for it: "5 pct of the shares of".
        self._steps: dict[Part, tuple[Token, ...]] = {}

    def readings(self) -> Iterator[Reading]:
        """One for each choice among the parties that a slot lists."""
        choices = []
        needed = () if self._kind.course else (*self._kind.needs, *self._wording.needs)
        for role, slots in self._wording.parts.items():
            choices.append(self._choices(role, slots))
            if not choices[-1] and role in needed:
                return
        if any(len(choice) > 1 for choice in choices) and self._is_paired():
            return
        choices += self._circumstances()
        for chosen in islice(product(*filter(None, choices)), MOST_SPLITS):
            parts = self._each_once([part for group in chosen for part in group])
            if parts is not None:
                parts = self._described(parts) + parts
                yield Reading(parts, self._is_partial(parts))

    def _described(self, parts: list[Part]) -> list[Part]:
        """A unit with no name needs a named owner, and a named buyer unless it is the news."""
        slots = self._wording.parts.get(DESCRIBED)
        lacking = {*self._kind.identity, OWNER} - {role for role, _ in parts}
        tree = self._scene.site.tree
        if DESCRIBED not in lacking or OWNER in lacking or not isinstance(slots, str):
            return []
        has_buyer = len(lacking) == 1
        if tree.kind == "Title" or (tree.paragraph and not has_buyer):
            return []
        for token in self._scene.in_slot(slots.split()[0]):
            if found := described_part(tree, token):
                phrase, steps = found
                if not has_buyer and not is_sold_to_nobody_named(phrase):
                    break
                self._steps[DESCRIBED, phrase] = steps
                return [(DESCRIBED, phrase)]
        return []

    def leaves_open(self, parts: list[Part]) -> bool:
        """Whether a party that is missing may be one told of before. "A bank" is a new one."""
        word, filled = self._scene.site.word, {role for role, _ in parts}
        if is_rival_bid(word) and filled.isdisjoint(self._kind.identity):
            return False
        if self._scene.event and not (
            is_definite(word) or filled.intersection(self._kind.identity)
        ):
            return False
        missing = (self._wording.parts.get(r) for r in self._kind.identity if r not in filled)
        return all(self._is_unsaid(slots) for slots in missing if isinstance(slots, str))

    def _may_be_teller(self, slots: str) -> bool:
        """Whoever tells of "a merger with Halden" is in it, unless another firm was named since."""
        tellers = (teller.phrase for teller in self._scene.in_slot("teller"))
        is_rivalled = any(name and has_rival(name, self._scene.site.word) for name in tellers)
        return self._is_unsaid(slots, _UNITS) and not (self._wording.mutual and is_rivalled)

    def _is_unsaid(self, slots: str, barred: frozenset[str] = frozenset()) -> bool:
        own = (slot for slot in slots.split() if slot not in ("teller", "other"))
        tokens = (token for slot in own for token in self._scene.in_slot(slot))
        return all(_points_back(token) and token.lemma not in barred for token in tokens)

    def _is_paired(self) -> bool:
        """With "respectively", most choices among two lists would be wrong."""
        return bool(self._kind.course) and self._scene.is_followed_by("respectively")

    def _choices(self, role: str, slots: str | tuple[str, ...]) -> list[tuple[Part, ...]]:
        if not isinstance(slots, str):
            sides = [self._fillers(role, side) for side in slots]
            pairs = combinations(sides[0], 2) if len(set(slots)) == 1 else product(*sides)
            return [tuple((role, phrase) for phrase in pair) for pair in pairs]
        if _AMOUNTS.issuperset(self._kinds(role)):
            amounts = self._amounts(role, slots)
            return [tuple((role, phrase) for phrase in amounts)] if amounts else []
        parts = [(role, phrase) for phrase in self._fillers(role, slots)]
        return [tuple(parts)] if len(parts) > 1 and self._shares_a_sum() else [(p,) for p in parts]

    def _shares_a_sum(self) -> bool:
        """ "Got $4m from Norvik and Halden" is one payment, and neither paid that much."""
        is_sum = any(_AMOUNTS.issuperset(self._kinds(role)) for role in self._kind.identity)
        return is_sum and not any(t.lower in _EACH for t in self._scene.site.tree.tokens)

    def _circumstances(self) -> Iterator[list[tuple[Part, ...]]]:
        clause = self._scene.event or self._scene.site.clause
        for role, slots in (_SLOTS_OF_EVENTS if self._kind.course else _USUAL_SLOTS).items():
            is_wanted = role == TIME or not self._kind.course or role in self._kind.roles
            if role not in self._wording.parts and clause and is_wanted:
                usual = [
                    p for p in self._fillers(role, slots) if role != TIME or tells_when(p, clause)
                ]
                yield [((role, phrase),) for phrase in usual[:1]]

    def _kinds(self, role: str) -> tuple[str, ...]:
        return self._wording.kinds.get(role) or self._kind.role(role).kinds

    def _fillers(self, role: str, slots: str) -> list[Phrase]:
        """Those of the first slot that has any."""
        named = expanded(self._wording.named.get(role, ()))
        for slot in slots.split():
            if slot == "teller" and not self._may_be_teller(slots):
                break
            if slot == "other" and not self._is_unsaid(slots, _UNITS):
                break
            if not (tokens := self._scene.in_slot(slot)):
                continue
            phrases = (p for token in tokens for p in self._behind(role, token))
            if fitting := [p for p in phrases if not named or holds_word(p, named)]:
                return (
                    _without_addresses(fitting)
                    if self._kind.course
                    else list(dict.fromkeys(fitting))
                )
        return []

    def _behind(self, role: str, token: Token) -> Iterator[Phrase]:
        tree, clauses, kinds = self._scene.site.tree, self._scene.clauses, self._kinds(role)
        definition = self._kind.role(role)
        through, called = expanded(definition.through), expanded(definition.called)
        if not called:
            phrase = filler(tree, token, kinds, through, clauses)
            if phrase and not _is_headed_by(phrase, expanded(definition.never)):
                yield phrase
            return
        for trail in trails(tree, token, through, called):
            phrase = party_at(trail, kinds, clauses)
            if phrase and _is_headed_by(phrase, expanded(definition.never)):
                phrase = None
            if token.lower == "its":
                phrase = self._owner_meant(token, phrase)
            if phrase:
                self._steps[role, phrase] = trail.steps
                yield phrase

    def _owner_meant(self, its: Token, resolved: Phrase | None) -> Phrase | None:
        """The teller, in "Norvik said that Halden accepted its offer" or "the court approved" it."""
        lists = (slots.split() for slots in self._wording.parts.values() if isinstance(slots, str))
        actors = self._scene.in_slot("actor") if any("actor" in slots for slots in lists) else []
        acting = [actor.phrase.referent for actor in actors if actor.phrase]
        if resolved and resolved.referent not in acting:
            return resolved
        tellers = (teller.phrase for teller in self._scene.in_slot("teller"))
        return next((p for p in tellers if p and (actors or not has_rival(p, its))), None)

    def _amounts(self, role: str, slots: str) -> list[Phrase]:
        """The first total and the first rate: "$90 million" and "$4 a share"."""
        tree, clauses = self._scene.site.tree, self._scene.clauses
        through = expanded(self._kind.role(role).through)
        firsts: dict[bool, Phrase] = {}
        for token in (token for slot in slots.split() for token in self._scene.in_slot(slot)):
            phrase = filler(tree, token, self._kinds(role), frozenset(), clauses)
            if phrase and phrase.amount and (not through or _lies_in(phrase, token, through)):
                firsts.setdefault(phrase.amount.per is None, phrase)
        return list(firsts.values())

    def _each_once(self, parts: list[Part]) -> list[Part] | None:
        """Nobody stands in it twice. A firm that sells itself is only what is sold."""
        kept: dict[object, Part] = {}
        for part in parts:
            if (first := kept.setdefault(thing_of(part[1]), part)) is not part:
                needed = self._kind.identity or self._wording.parts
                if part[0] in needed and first[0] in needed:
                    return None
        return list(kept.values())

    def _is_partial(self, parts: list[Part]) -> bool:
        if not self._kind.course:
            return False
        share = next((phrase for _, phrase in parts if phrase.type == "Percentage"), None)
        trodden = [steps for part in parts if (steps := self._steps.get(part))]
        # "Bought 900 shares", of a firm told of before or of the one that speaks
        tellers = [token.phrase for token in self._scene.in_slot("teller")]
        is_of_teller = any(role == DESCRIBED and phrase in tellers for role, phrase in parts)
        if is_of_teller or not meets(parts, self._kind.identity):
            trodden += [(token,) for token in self._scene.in_slot("object")]
        return any(is_portion(steps, share) for steps in trodden)


def _without_addresses(parties: list[Phrase]) -> list[Phrase]:
    """Midland is no second buyer in "to Halden Inc, Midland, Texas"."""
    first, *others = dict.fromkeys(parties)
    if first.referent and first.referent.type == "Location":
        return [first, *others]
    return [first, *(p for p in others if not p.referent or p.referent.type != "Location")]


def _is_headed_by(phrase: Phrase, heads: frozenset[str]) -> bool:
    label = phrase.referent.label.lower() if phrase.referent else ""
    return label.partition(" of ")[0].rpartition(" ")[2] in heads


def _points_back(token: Token) -> bool:
    """ "It", "the unit", "5 pct of the shares", or a sum of money, which is no party at all."""
    phrase = token.phrase
    if not phrase or phrase.form == "name":
        return (
            not phrase and token.lower == "all" and all(map(_points_back, after_word(token, "of")))
        )
    is_named = any(child.phrase and child.phrase.form == "name" for child in token.children)
    if phrase.type == "Percentage" or token.lemma in _PORTIONS:
        return not is_named and all(map(_points_back, after_word(token, "of", "in")))
    if phrase.form != "noun":
        return True
    is_bare = not token.child("prep", "compound", "relcl", "acl") and not is_named
    return is_definite(token) and is_bare and token.lemma in _FIRMS


def _lies_in(amount: Phrase, token: Token, through: frozenset[str]) -> bool:
    """ "A price of $4" is one, and "a gain of $4" is not."""
    if amount.head is token:
        return True
    for above in amount.head.ancestors():
        if above.tag[0] == "N" and above.lemma not in through:
            return False
        if above is token:
            break
    return True
