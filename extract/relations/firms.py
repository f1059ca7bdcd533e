"""Whether the name at the end of a trail is a party, and surely the one that is meant."""

from extract.annotations import SURE_REFERENCE
from extract.clauses.clause import Clause
from extract.lexicon import words
from extract.lexicon.known import known_name
from extract.relations.noun_steps import after_word, is_named_as_firm, is_registered
from extract.relations.parties import filler
from extract.relations.stand_ins import Trail
from extract.tree import Phrase, Token

_OF_A_FIRM = words("units-of-firms", "portions")
_BEYOND_DOUBT = 0.9
_FIRST_MENTIONS = 4
_UNITS = words("units-of-firms")
_FIRMS = _UNITS | words("kinds-of-firms")
# They open the story, but "the company" is the one that they rate.
_RATERS = tuple(words("rating-agencies"))
_ANY_NAME = ("Organization", "iMisc", "Person", "Location")


def party_at(trail: Trail, kinds: tuple[str, ...], clauses: dict[Token, Clause]) -> Phrase | None:
    phrase = filler(trail.tree, trail.end, kinds, frozenset(), clauses)
    if phrase and _is_address(phrase):
        return None
    if not phrase and "Organization" in kinds:
        name = filler(trail.tree, trail.end, _ANY_NAME, frozenset(), clauses)
        phrase = _as_a_firm(name, trail) if name else None
    is_none = phrase and (_is_guess(phrase) or _is_model(phrase) or _is_second_half(phrase))
    return None if is_none or not phrase else _before_its_code(phrase)


def _before_its_code(party: Phrase) -> Phrase:
    """Norvik AB, where the exchange's code in "Norvik AB <NORV ST>" was taken for a name."""
    for code in party.referent.phrases[:_FIRST_MENTIONS] if party.referent else ():
        if code.form == "name" and code.text.isupper() and code.tree.kind != "Title":
            before = (p for p in code.tree.phrases if p.last.i == code.first.i - 1)
            firm = next((p for p in before if p.form == "name" and is_registered(p)), None)
            if firm and firm.referent is not party.referent:
                return firm
    return party


def _is_address(name: Phrase) -> bool:
    """Midland is not one more firm in "bought Halden Inc, Midland, Texas, and Tarn Inc"."""
    first = name.head.first_conjunct().phrase
    kinds = [p.referent.type for p in (first, name) if p and p.referent]
    is_set_off = name.tree.before(name.first) == "," and not is_registered(name)
    return is_set_off and kinds == ["Organization", "Location"] and not is_named_as_firm(name)


def _is_second_half(name: Phrase) -> bool:
    """Rell is no other firm in "Marr and Rell's shares", if Marr stands for Marr and Rell Inc."""
    first = name.head.head.phrase if name.head.dep == "conj" else None
    return bool(
        first and first.referent and f"{first.text} and {name.text}" in first.referent.label
    )


def _is_model(name: Phrase) -> bool:
    """ "The Norvik 400" is what Norvik makes."""
    if name.tree.kind == "Title" and name.tree.after(name.last)[:1].isdigit():
        return True
    return any(child.dep == "nummod" and child.i == name.last.i + 1 for child in name.head.children)


def _as_a_firm(name: Phrase, trail: Trail) -> Phrase | None:
    """What has shares or is called a unit is a firm, whatever its name looks like."""
    assert name.referent
    if is_registered(name) or is_named_as_firm(name):
        return name
    end = trail.end
    described = end.head if end.dep == "appos" else end.child("appos", "compound")
    is_held = bool(trail.steps) and trail.steps[-1].lemma in _OF_A_FIRM and end.dep != "poss"
    if not is_held and not (described and described.lemma in _FIRMS):
        return name if _is_taken_over(name) or _is_bought_from(name) else None
    if name.referent.type == "Person" and name.referent.label != name.text:
        # "Marr shares" are those of Marr Holdings, and not of Ilse Marr.
        firms = (p for p in trail.tree.phrases if p.form == "name" and is_registered(p))
        return next((firm for firm in firms if firm.first.text == name.text), None)
    return None if name.referent.type == "Location" else name


def _is_taken_over(name: Phrase) -> bool:
    """An unknown name that is acquired, or bought for a price, where no person is meant."""
    verb, referent = name.head.head, name.referent
    if name.head.dep not in ("dobj", "nsubjpass") or not referent or referent.type == "Person":
        return False
    is_priced = any(t.phrase and t.phrase.type == "Money" for t in after_word(verb, "for"))
    is_firm_like = name.first is not name.last and not name.head.child("det", "nummod")
    return is_firm_like and (verb.lemma == "acquire" or is_priced) and not known_name(name.text)


def _is_bought_from(name: Phrase) -> bool:
    """An unknown name of several words, in "bought the mill from Tarn Gypsum"."""
    mark = name.head.head
    is_source = mark.lower == "from" and mark.head.lemma in ("buy", "acquire", "purchase")
    return is_source and name.first is not name.last and not known_name(name.text)


def _is_guess(phrase: Phrase) -> bool:
    """With two firms about, "the company" and "its" are as often the other one."""
    label = phrase.referent.label.lower() if phrase.referent else ""
    if phrase.form != "name" and label.startswith(_RATERS):
        return True
    if phrase.form == "noun":
        if phrase.tree.after(phrase.last) in ("that", "which"):
            return True
        if _is_told_by_itself(phrase):
            return True
        return phrase.reference_chance < SURE_REFERENCE and not _is_known_unit(phrase)
    if phrase.head.dep == "dobj" and phrase.head.lower == "it" and _is_no_firm(phrase):
        return True
    earlier = phrase.antecedent
    while earlier and earlier.form == "pronoun":
        earlier = earlier.antecedent
    if not earlier or phrase.head.dep != "poss" or earlier.tree is not phrase.tree:
        return False
    return phrase.reference_chance < _BEYOND_DOUBT and has_rival(earlier, phrase.head)


def _is_told_by_itself(noun: Phrase) -> bool:
    """ "Norvik said the group was sold" is of one of its groups."""
    speaker = noun.head.head.head.child("nsubj") if noun.head.dep == "nsubjpass" else None
    is_same = bool(speaker and speaker.phrase and speaker.phrase.referent is noun.referent)
    return is_same and noun.head.lemma in _UNITS | {"group"}


def _is_no_firm(pronoun: Phrase) -> bool:
    """A firm that "will sell it" sells something else, as does one that "sold it oil"."""
    if sum(child.dep == "dobj" for child in pronoun.head.head.children) > 1:
        return True
    subjects = (verb.child("nsubj") for verb in pronoun.head.ancestors())
    subject = next(filter(None, subjects), None)
    return bool(subject and subject.phrase and subject.phrase.referent is pronoun.referent)


def _is_known_unit(noun: Phrase) -> bool:
    """ "The unit", where the document has spoken of "its Halden unit"."""
    names = noun.referent.phrases[:_FIRST_MENTIONS] if noun.referent else []
    return any(unit.lemma == noun.head.lemma for name in names if (unit := _unit_noun(name)))


def _unit_noun(name: Phrase) -> Token | None:
    head = name.head
    beside = (
        head.head if head.dep in ("compound", "nmod", "appos") else head.child("appos", "compound")
    )
    return beside if beside and beside.lemma in _UNITS else None


def is_unit_of(name: Phrase, parent: Phrase) -> bool:
    """As in "Norvik's Halden", "its Halden unit" and "Halden, a unit of Norvik"."""
    for mention in name.referent.phrases[:_FIRST_MENTIONS] if name.referent else ():
        noun = _unit_noun(mention)
        owners = [
            mention.head.child("poss"),
            *((noun.child("poss"), *after_word(noun, "of")) if noun else ()),
        ]
        if any(t and t.phrase and t.phrase.referent is parent.referent for t in owners):
            return True
    return False


def has_rival(name: Phrase, pronoun: Token) -> bool:
    """Whether another firm is named between a name and a pronoun."""
    between = (p for p in name.tree.phrases if name.head.i < p.head.i < pronoun.i)
    return any(p.referent is not name.referent and is_registered(p) for p in between)
