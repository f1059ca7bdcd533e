"""The names of a long document's earlier sections, so that "Marr" stays the Ilse Marr of page one."""

from dataclasses import replace
from itertools import islice

from extract.entities.acronyms import short_form
from extract.entities.short_names import handles, handles_sought
from extract.keys import name_key
from extract.tree import Phrase, Referent, Token

# The names that were mentioned longest ago are forgotten, so each section costs the same.
_MOST_NAMES = 10_000
_MOST_WORDINGS = 3


class EarlierNames:
    """Holds a few mentions of each name, cut loose from their sentences."""

    def __init__(self) -> None:
        self._names: dict[str, tuple[set[str], list[Phrase]]] = {}

    def recall(self, phrases: list[Phrase]) -> list[Phrase]:
        """Mentions that the names among `phrases` may repeat or shorten, numbered as before them."""
        keys = {name_key(phrase.name) for phrase in phrases if phrase.form == "name"}
        wanted = {word for key in keys for word in handles_sought(key)}
        recalled = []
        for number, (words, mentions) in enumerate(self._names.values(), -len(self._names)):
            if not wanted.isdisjoint(words):
                for mention in mentions:
                    mention.tree.number = number
                    recalled.append(replace(mention))  # The copy is tied to the section.
        return recalled

    def remember(self, phrases: list[Phrase]) -> None:
        latest_first = dict.fromkeys(p.referent for p in reversed(phrases) if p.form == "name")
        for referent in reversed(list(islice(latest_first, _MOST_NAMES))):
            assert referent
            self._names.pop(referent.key, None)
            mentions = [_detached(phrase) for phrase in _telling(referent)]
            self._names[referent.key] = (handles(referent), mentions)
        for key in list(self._names)[:-_MOST_NAMES]:
            del self._names[key]


def _telling(referent: Referent) -> list[Phrase]:
    """The full name first, with its short form if it has one; then those with a title."""
    wordings = {(p.name, p.honorific, short_form(p)): p for p in referent.phrases}
    ranked = sorted(
        wordings.values(),
        key=lambda p: (name_key(p.name) != referent.key, not short_form(p), not p.honorific),
    )
    return [ranked[0], *(p for p in ranked[1:] if p.honorific)][:_MOST_WORDINGS]


def _detached(name: Phrase) -> Phrase:
    """The name alone, or with the "(TWA)" after it."""
    source, first = name.tree, name.first.i
    end = name.last.i + (4 if short_form(name) else 1)
    tokens = [
        Token(t.i - first, t.start, t.text, t.lemma, t.tag, t.dep) for t in source.tokens[first:end]
    ]
    return Phrase(
        replace(source, tokens=tokens, names=[], phrases=[], speaker=None),
        tokens[name.head.i - first],
        tokens[0],
        tokens[name.last.i - first],
        "name",
        name.type,
        role=name.role,
        honorific=name.honorific,
        ticker=name.ticker,
        full_name=name.full_name,
        region=name.region,
    )
