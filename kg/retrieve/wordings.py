"""Other wordings of a query's common words, for the methods that compare meanings."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol

from tantivy import Query

from kg.index.table import all_of
from kg.retrieve.question import QueryTerm, Question, idf, phrase_of
from kg.stemming import STOP_STEMS
from kg.store.snapshot import Snapshot

_MOST_WORDINGS = 8
# A word is scarce in fewer sentences than this.
_SCARCE = 20
# A like word weighs this share of the query's own.
_LIKE_SHARE = 0.3


class Thesaurus(Protocol):
    """A method's own knowledge of words."""

    def synonyms(self, text: str) -> Iterable[str]:
        """Other wordings of a word's main sense."""

    def near(self, text: str, *, widely: bool) -> Iterable[str]:
        """Wordings of like senses, the likest first."""


@dataclass(eq=False)
class CommonWord(QueryTerm):
    """A word that is no name, with the `like` words that may stand in for it.

    The phrases that are `borrowed` from a thesaurus count in no name: "wagon" is not "Wagoner".
    """

    borrowed: frozenset[str] = frozenset()
    like: list[QueryTerm] = field(default_factory=list)


def add_other_wordings(
    snapshot: Snapshot, question: Question, scope: Query, thesaurus: Thesaurus
) -> None:
    """A synonym counts as the query's word. One that is scarce even so gets like words too."""
    index = snapshot.sentences
    taken = {term.phrases[0] for term in (*question.terms, *question.related)} | STOP_STEMS | {""}

    def in_use(wordings: Iterable[str]) -> dict[str, str]:
        found: dict[str, str] = {}
        for wording in wordings:
            phrase = phrase_of(wording)
            is_wanted = phrase not in taken and len(found) < _MOST_WORDINGS
            if is_wanted and index.count(all_of([index.phrase(phrase.split()), scope])):
                taken.add(phrase)
                found[phrase] = wording
        return found

    def widened(term: QueryTerm) -> CommonWord:
        synonyms = in_use(thesaurus.synonyms(term.text))
        word = CommonWord(
            term.text,
            [*term.phrases, *synonyms],
            aliases=list(synonyms.values()),
            borrowed=frozenset(synonyms),
        )
        word.weight = idf(snapshot, word.query(snapshot))
        if (count := index.count(all_of([word.query(snapshot), scope]))) < _SCARCE:
            weight = _LIKE_SHARE * word.weight
            word.like = [
                CommonWord(wording, [phrase], weight=weight, borrowed=frozenset([phrase]))
                for phrase, wording in in_use(thesaurus.near(term.text, widely=not count)).items()
            ]
            question.related += word.like
        return word

    # A name means its bearer: "Bush" is no shrub.
    question.terms = [term if term.slugs else widened(term) for term in question.terms]
