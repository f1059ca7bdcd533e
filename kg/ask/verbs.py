"""Other words for a question's verb, and the types of relation that it tells of."""

from collections.abc import Mapping
from functools import cache

from extract.relations.definitions import RelationType, expanded
from kg.stemming import stems

# The stemmer joins all regular forms. Some lines also have the words that reports use in turn.
_GROUPS = """
bear born birth birthplace, beat beaten defeat, become became, begin began begun start,
break broke broken, bring brought, build built, buy bought acquire purchase takeover,
catch caught, choose chose chosen,
come came, die died death dead dying kill toll, draw drew drawn,
drive drove driven, fall fell fallen, fight fought, find found, flee fled, fly flew flown,
forbid forbade forbidden, freeze froze frozen, get got, give gave given, go went gone,
grow grew grown, hide hid hidden, hold held, keep kept, know knew known, lead led, leave left,
lend lent, lose lost, make made maker, meet met, own owner, pay paid, replace succeed successor,
resign quit, rise rose risen, run ran, see saw seen, seek sought, sell sold, send sent, shoot shot,
sing sang sung, sink sank sunk, speak spoke spoken, spend spent, spouse wife husband married,
stand stood, steal stole stolen, strike struck, take took taken, teach taught, tell told,
think thought, throw threw thrown, win won winner, withdraw withdrew withdrawn,
write wrote written writer author
"""
_FORMS = {stem: frozenset(stems(group)) for group in _GROUPS.split(",") for stem in stems(group)}
_PAIRS = "convict acquit, win lose, approve reject, accept reject, admit deny, rise fall"
_OPPOSITES = [stems(pair) for pair in _PAIRS.split(",")]


def opposites_of(stem: str) -> set[str]:
    own = forms_of(stem)
    return {other for pair in _OPPOSITES for one, other in (pair, pair[::-1]) if one in own}


def forms_of(stem: str) -> frozenset[str]:
    return _FORMS.get(stem, frozenset([stem]))


@cache
def verb_stems(action: str) -> frozenset[str]:
    """ "Take over" is also "takeover"."""
    return frozenset([*stems(action)[:1], *stems(action.replace(" ", ""))])


def types_told_by(words: set[str], types: Mapping[str, RelationType]) -> list[str]:
    """The types of relation that have one of some stems as a verb or a noun."""
    return [
        name
        for name, kind in types.items()
        if any(not words.isdisjoint(_stems_of(one.verbs + one.nouns)) for one in kind.wordings)
    ]


@cache
def _stems_of(entries: tuple[str, ...]) -> frozenset[str]:
    """An entry of two words is left out."""
    return frozenset(stems(" ".join(filter(str.isalpha, expanded(entries)))))
