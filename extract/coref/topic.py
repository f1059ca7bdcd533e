"""After the opening "Tarn Post is a weekly newspaper", "the newspaper" is Tarn Post."""

from extract.coref.descriptions import describing_nouns, is_bare_definite
from extract.tree import Phrase, Tree

_CHANCE = 0.85


class Topic:
    """The thing that a text opens by defining, if it does."""

    def __init__(self, trees: list[Tree]) -> None:
        self._name = _defined_thing(trees[0]) if trees else None
        self._nouns = _nouns_for(self._name) if self._name else set()
        for tree in trees[1:]:
            tree.topic = self._name

    def resolve(self, phrase: Phrase) -> None:
        name, noun = self._name, phrase.head.lemma
        if not name or noun not in self._nouns or phrase.tree is name.tree:
            return
        if phrase.first is phrase.head and is_bare_definite(phrase):
            phrase.referent, phrase.antecedent = name.referent, name
            phrase.reference_chance = _CHANCE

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


def _defined_thing(tree: Tree) -> Phrase | None:
    name = next(filter(is_defined, tree.phrases), None)
    return name if name and name.referent and name.referent.type != "Person" else None


def _nouns_for(name: Phrase) -> set[str]:
    """Those that describe it, and the "Park" of "Tarn National Park"."""
    nouns = {other.lemma for noun in describing_nouns(name) for other in noun.conjuncts()}
    return nouns if name.first is name.last else {*nouns, name.head.lemma}
