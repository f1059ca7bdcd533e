"""After the opening "Tarn Post is a weekly newspaper", "the newspaper" is Tarn Post."""

from extract.coref.candidates import ALSO_THINGS, BODIES, SUBJECTS
from extract.coref.descriptions import describing_nouns, is_bare_definite
from extract.lexicon import words
from extract.lexicon.classes import PERSON_NOUNS
from extract.tree import Phrase, Tree

_CHANCE, _PRONOUN_CHANCE = 0.85, 0.7
_TYPES = dict.fromkeys(words("place-nouns", "parts-of-places", "buildings"), "Location")
_TYPES |= dict.fromkeys(words("sorts-of-body") | (BODIES - {"family", "staff"}), "Organization")
_TYPES |= dict.fromkeys(PERSON_NOUNS, "Person")
_AMBIGUOUS = ALSO_THINGS | (PERSON_NOUNS & BODIES) | words("people-or-bodies")


class Topic:
    """The thing that a text opens by defining, if it does."""

    def __init__(self, trees: list[Tree]) -> None:
        name = next(filter(is_defined, trees[0].phrases), None) if trees else None
        if name and name.referent:
            name.referent.type = _type_as_defined(name, name.referent.type)
        self._name = name if name and name.referent and name.referent.type != "Person" else None
        self._nouns = _nouns_for(self._name) if self._name else set()
        for tree in trees[1:]:
            tree.topic = self._name

    def resolve(self, phrase: Phrase) -> None:
        """For a description or a pronoun that nothing else was found for."""
        name, head = self._name, phrase.head
        if not name or phrase.tree is name.tree or phrase.antecedent:
            return
        if phrase.form == "pronoun":
            is_meant, chance = _opens_as_topic(phrase), _PRONOUN_CHANCE
        else:
            is_meant, chance = head.lemma in self._nouns and _is_known(phrase), _CHANCE
        if is_meant:
            phrase.referent, phrase.antecedent, phrase.reference_chance = (
                name.referent,
                name,
                chance,
            )

    def note(self, name: Phrase) -> None:
        """Once another newspaper is named, "the newspaper" may be either."""
        if self._name and self._nouns and name.referent is not self._name.referent:
            self._nouns -= {noun.lemma for noun in describing_nouns(name)}


def is_defined(name: Phrase) -> bool:
    """Whether the text opens by saying what it is. A title may come first."""
    verb = name.head.head
    if name.tree.number > 1 or name.head.dep != "nsubj" or verb.head is not verb:
        return False
    return name.form == "name" and verb.lemma == "be" and verb.child("attr") is not None


def _type_as_defined(name: Phrase, guessed: str) -> str:
    """A definition outweighs the look of a name, as to whether it is a person's."""
    noun = name.head.head.child("attr")
    is_plain = noun and noun.has_word(("a", "an")) and noun.lemma not in _AMBIGUOUS
    defined = _TYPES.get(noun.lemma) if noun and is_plain else None
    if not defined:
        return guessed
    return defined if "Person" in (defined, guessed) or guessed == "iMisc" else guessed


def _nouns_for(name: Phrase) -> set[str]:
    """Those that describe it, and the "Park" of "Tarn National Park"."""
    nouns = {other.lemma for noun in describing_nouns(name) for other in noun.conjuncts()}
    return nouns if name.first is name.last else {*nouns, name.head.lemma}


def _is_known(noun: Phrase) -> bool:
    """ "The park", and as a subject also "this park" and "the park, which opened in 1962,"."""
    head, tree = noun.head, noun.tree
    if noun.first is not head:
        return False
    if head.dep in SUBJECTS and head.tag == "NN" and tree.before(head) in ("the", "this"):
        return tree.after(head) == "," or not head.child("prep", "acl", "relcl", "appos")
    return is_bare_definite(noun)


def _opens_as_topic(pronoun: Phrase) -> bool:
    """ "It was opened in 1931", but not "It was agreed that"."""
    head = pronoun.head
    is_passive = head.i == 0 and head.lower == "it" and head.dep == "nsubjpass"
    return is_passive and not head.head.child("ccomp", "xcomp")
