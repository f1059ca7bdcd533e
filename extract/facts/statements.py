"""Split a clause's coordinations: "X and Y bought Z" is a statement about each."""

from dataclasses import dataclass, field, replace

from extract.annotations import Spans, Standing
from extract.clauses.actors import can_act
from extract.clauses.clause import Clause
from extract.ellipsis.respectively import (
    PAIRED,
    Pairing,
    lists_to_pair,
    pairings,
    without_last_list,
)
from extract.lexicon import words
from extract.tree import Phrase, Token

# Past this many combinations, a list stays in one statement: work must not grow as a product.
MOST_SPLITS = 12
MOST_ITEMS = 60
_COLLECTIVE_VERBS = words("collective-verbs")
_PAIRING_VERBS = words("pairing-verbs")
_FIXED_PAIRS = words("fixed-pairs")
_COLLECTIVE_NOUNS = words("collective-nouns")
_COLLECTIVE_ADVERBS = words("collective-adverbs")


@dataclass(slots=True)
class Roles:
    """Who acts on what, whatever the word order. `action` is the lemma of `words`."""

    action: str
    words: str
    subjects: list[Phrase] = field(default_factory=list)
    objects: list[Phrase] = field(default_factory=list)
    times: list[Phrase] = field(default_factory=list)
    places: list[Phrase] = field(default_factory=list)
    arguments: list[Phrase] = field(default_factory=list)

    def extend(self, word: str) -> None:
        """Make a word part of the action, as in "sail to" and "be narrow"."""
        added = word.removeprefix(f"{self.action.rpartition(' ')[2]} ")  # "Run out", "out of"
        self.action += f" {added}"
        self.words += f" {added}"

    def participants(self) -> list[Phrase]:
        return self.subjects + self.objects + self.times + self.places + self.arguments


@dataclass(slots=True, eq=False)
class Statement:
    """A fact in the making: a clause, with one choice among its subjects and objects."""

    clause: Clause
    subjects: list[Token]
    objects: list[Token]
    pairing: Pairing | None = None
    roles: Roles = field(init=False)
    spans: Spans = field(init=False)
    standing: Standing = "Telling"
    confidence: float = 0.0


def main_object(clause: Clause) -> Token | None:
    objects = clause.objects
    if len(objects) < 2:
        return objects[0] if objects else None
    return next((token for token in objects if token.dep == "dobj"), objects[0])


def alike(token: Token) -> list[Token]:
    """The conjuncts that can fill the same slot: no verbs among nouns, nothing negated."""
    if not token.child("conj"):
        return [token]
    return [
        other
        for other in token.conjuncts()
        if other is token
        or (
            (other.tag[0] != "V" or other.phrase or token.tag[0] == "V")
            and not other.child("neg", "nsubj")
        )
    ]


def statements(clause: Clause) -> list[Statement]:
    lists = lists_to_pair(clause)
    return _crossed(clause) if lists is None else _paired(clause, lists)


def _paired(clause: Clause, lists: list[list[Token]]) -> list[Statement]:
    subject, target = clause.subject, main_object(clause)
    if found := pairings(clause, lists):
        return [
            Statement(
                replace(clause, rule=PAIRED),
                [pairing.chosen.get(subject, subject)] if subject else [],
                [pairing.chosen.get(target, target)] if target else [],
                pairing,
            )
            for pairing in found
        ]
    if len(lists) < 2:  # "The two firms earned $3 and $4 respectively"
        return [
            Statement(clause, alike(subject) if subject else [], alike(target) if target else [])
        ]
    # Any choice may be wrong, so only what holds without the lists is told.
    shorter = without_last_list(clause, lists)
    return _crossed(shorter) if shorter else []


def _crossed(clause: Clause) -> list[Statement]:
    subjects = alike(clause.subject) if clause.subject else []
    target = main_object(clause)
    objects = alike(target) if target else []
    # "163,000 shares, or 5 pct of the stock" is one thing said twice.
    objects = [
        o
        for o in objects
        if o is target or not (o.phrase and o.phrase.form == "amount" and o.head.has_word(("or",)))
    ]
    if clause.subject_is_alone:
        subjects = subjects[:1]
    if clause.implied and clause.rule != "event":
        subjects = subjects[:1]
        objects = (
            objects
            if clause.rule == "apposition"
            and target
            and target.dep == "appos"
            and all(o.phrase and o.phrase.form == "noun" for o in objects)
            else objects[:1]
        )
    elif clause.subject and clause.subject is clause.verb.first_conjunct().head:
        subjects = [subject for subject in subjects if subject.i < clause.verb.i]
    subject_sets = (
        [[s] for s in subjects] if len(subjects) > 1 and not _is_collective(clause) else [subjects]
    )
    is_split = len(objects) > 1 and not _stay_together(clause, objects)
    object_sets = [[o] for o in objects] if is_split else [objects]
    is_product = len(subject_sets) > 1 and len(object_sets) > 1
    if len(subject_sets) * len(object_sets) > (MOST_SPLITS if is_product else MOST_ITEMS):
        return [Statement(clause, subjects, objects)]
    return [Statement(clause, s, o) for s in subject_sets for o in object_sets]


def _stay_together(clause: Clause, objects: list[Token]) -> bool:
    if clause.verb.lemma in _PAIRING_VERBS or _share_a_head(objects):
        return True
    return _name_one_thing(clause, objects) or _are_one_choice(clause, objects[0])


def _are_one_choice(clause: Clause, target: Token) -> bool:
    """ "Will play Marr or Rell" names no opponent, and "law and order" is one thing."""
    joining = {c.lower for t in target.conjuncts() for c in t.children if c.dep == "cc"}
    if "plus" in joining or ("or" in joining and not clause.negated):
        return True
    second = target.child("conj")
    return second is not None and f"{target.lower} and {second.lower}" in _FIXED_PAIRS


def _name_one_thing(clause: Clause, objects: list[Token]) -> bool:
    """ "The buyers were Norvik and Halden" is true of neither alone."""
    if clause.implied or clause.verb.lemma != "be":
        return False
    if len(objects) > 2 and clause.subject and not can_act(clause.subject):
        return all(token.tag[0] == "N" for token in objects)  # "The mix is tin, zinc and lead"
    return all(token.phrase and token.phrase.form == "name" for token in objects)


def _share_a_head(nouns: list[Token]) -> bool:
    """ "A film and television director" is no film, and "bank and thrift shares" are no bank."""
    if len(nouns) < 2 or nouns[0].tag != "NN" or not nouns[0].has_word(("and",)):
        return False
    first, second = nouns[:2]
    modifier = second.child("compound", "flat", "amod")
    if not modifier or modifier.i != first.i + 2:
        return False
    return first.has_word(("a", "an")) if second.tag == "NN" else modifier.tag == "NN"


def _says_each(clause: Clause) -> bool:
    words = clause.tree.tokens[clause.subject.i if clause.subject else 0 :]
    return any(word.lower in ("each", "apiece") for word in words)


def _is_collective(clause: Clause) -> bool:
    """ "Norvik and Halden merged", "are rivals", "sued each other": true of neither alone."""
    verb, target = clause.verb, main_object(clause)
    if clause.implied == "merge" or (clause.subject and _share_a_head(alike(clause.subject))):
        return True
    has_amount = target and target.phrase and target.phrase.amount and target.dep == "dobj"
    if has_amount and not verb.has_word(("both",)) and not _says_each(clause):
        return True  # "Norvik and Halden paid $4 million" may be all that they paid together.
    if (
        verb.has_word(_COLLECTIVE_ADVERBS)
        or "each other" in clause.tree.reading[verb.end : verb.end + 30]
    ):
        return True
    if clause.subject and clause.subject.has_word(("or", "nor")) and not clause.negated:
        return True
    if target and target.dep in ("attr", "oprd"):
        is_counted = target.tag == "NNS" and bool(
            target.child("nummod") or target.has_word(("the",))
        )
        return target.lemma in _COLLECTIVE_NOUNS or is_counted
    with_whom = any(o.preposition and o.preposition.lower == "with" for o in clause.obliques)
    return (
        verb.lemma in _COLLECTIVE_VERBS
        and not with_whom
        and (not target or verb.lemma in ("share", "form"))
    )
