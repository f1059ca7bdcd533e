"""Other wordings of a word, from WordNet or from a reference's concepts."""

from kg.stemming import STOP_WORDS, stems
from kg.topics.concepts import ConceptTable
from kg.topics.wordnet import RELATED, Sense, senses_under, word, wordings_of

# Words are like in their concepts from this cosine on.
_ALIKE = 0.1
_SENSES_TRIED = 300


class WordNetThesaurus:
    def synonyms(self, text: str) -> list[str]:
        return _usual_wordings([path]) if (path := _path_of(text)) else []

    def near(self, text: str, *, widely: bool) -> list[str]:
        """Its kinds, and `widely` its class. Never its sisters: a horse says nothing of a zebra."""
        path = _path_of(text)
        if not path:
            return []
        senses = senses_under(path) + [path[:-1]] * widely
        likeness = {
            sense: 2 * min(len(sense), len(path)) / (len(sense) + len(path)) for sense in senses
        }
        alike = sorted((s for s in senses if likeness[s] >= RELATED), key=lambda s: -likeness[s])
        return _usual_wordings(alike[:_SENSES_TRIED])


def _path_of(text: str) -> Sense:
    own = stems(text)
    return word(own[0]).path if len(own) == 1 else ()


def _usual_wordings(senses: list[Sense]) -> list[str]:
    """A car is also a "machine", but that word mostly means something else."""
    return [
        wording
        for sense, wordings in wordings_of(senses).items()
        for wording in wordings
        if " " in wording or _path_of(wording) == sense
    ]


class ConceptThesaurus:
    """Looks for wordings in the article that a word leads to, by its title or a redirect."""

    def __init__(self, table: ConceptTable) -> None:
        self._table = table

    def synonyms(self, text: str) -> list[str]:
        concept = self._table.called(text)
        return [
            wording
            for wording in self._wordings_around(text)
            if self._table.called(wording) == concept
        ]

    def near(self, text: str, *, widely: bool) -> list[str]:
        wordings = {own[0]: w for w in self._wordings_around(text) if len(own := stems(w)) == 1}
        cosines = self._table.similarities([*stems(text)[:1], *wordings])[:1, 1:].ravel()
        ranked = sorted(zip(-cosines, wordings.values(), strict=True))
        return [wording for negated, wording in ranked if -negated >= _ALIKE]

    def _wordings_around(self, text: str) -> list[str]:
        if not (thing := self._table.called(text)):
            return []
        words = (part.strip(".,;:()\"'").lower() for part in (thing.summary() or "").split())
        wordings = [thing.title.lower(), *(w for w in words if w.isalpha() and w not in STOP_WORDS)]
        return list(dict.fromkeys(wordings))
