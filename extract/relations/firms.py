"""Whether the name at the end of a trail is a party, and surely the one that is meant."""

from extract.annotations import SURE_REFERENCE
from extract.clauses.clause import Clause
from extract.lexicon import words
from extract.relations.parties import filler
from extract.relations.scenes import is_registered
from extract.relations.stand_ins import Trail
from extract.tree import Phrase, Token

_OF_A_FIRM = words("units-of-firms", "portions")
_FIRMS = words("units-of-firms") | {"company", "firm", "maker", "retailer", "chain"}
_ANY_NAME = ("Organization", "iMisc", "Person", "Location")


def party_at(trail: Trail, kinds: tuple[str, ...], clauses: dict[Token, Clause]) -> Phrase | None:
    phrase = filler(trail.tree, trail.end, kinds, frozenset(), clauses)
    if not phrase and "Organization" in kinds:
        name = filler(trail.tree, trail.end, _ANY_NAME, frozenset(), clauses)
        phrase = _as_a_firm(name, trail) if name else None
    return None if phrase and _is_guess(phrase) else phrase


def _as_a_firm(name: Phrase, trail: Trail) -> Phrase | None:
    """What has shares or is called a unit is a firm, whatever its name looks like."""
    assert name.referent
    if is_registered(name):
        return name
    end = trail.end
    described = end.head if end.dep == "appos" else end.child("appos", "compound")
    is_held = bool(trail.steps) and trail.steps[-1].lemma in _OF_A_FIRM and end.dep != "poss"
    if not is_held and not (described and described.lemma in _FIRMS):
        return None
    if name.referent.type == "Person" and name.referent.label != name.text:
        # "Marr shares" are those of Marr Holdings, and not of Ilse Marr.
        firms = (p for p in trail.tree.phrases if p.form == "name" and is_registered(p))
        return next((firm for firm in firms if firm.first.text == name.text), None)
    return None if name.referent.type == "Location" else name


def _is_guess(phrase: Phrase) -> bool:
    """With two firms about, "the company" and "its" are as often the other one."""
    if phrase.form == "noun":
        return phrase.reference_chance < SURE_REFERENCE
    earlier = phrase.antecedent
    while earlier and earlier.form == "pronoun":
        earlier = earlier.antecedent
    if not earlier or phrase.head.dep != "poss" or earlier.tree is not phrase.tree:
        return False
    return phrase.reference_chance < SURE_REFERENCE and has_rival(earlier, phrase.head)


def has_rival(name: Phrase, pronoun: Token) -> bool:
    """Whether another firm is named between a name and a pronoun."""
    between = (p for p in name.tree.phrases if name.head.i < p.head.i < pronoun.i)
    return any(p.referent is not name.referent and is_registered(p) for p in between)
