"""The type that the votes on an entity's names come to."""

from collections import Counter
from collections.abc import Sequence

from extract.keys import legal_form, name_words
from extract.lexicon import words
from kg.identity.votes import ESTABLISHED, winner
from kg.index.entities import Counts, Tally

_TYPE_OF_HEAD = dict.fromkeys(words("heads-of-laws"), "Law")
_TYPE_OF_HEAD |= dict.fromkeys(words("heads-of-notions"), "iMisc")
_CONTESTS = words("heads-of-contests")
_GRADES = words("grades")
_OWNERS = words("owners-of-programmes")
# The model takes what it does not know for a body or a place, and gives these only with cause.
_DEFAULTS = ("Organization", "Location")
_WEIGHTS = {"Product": 4, "Event": 4, "Law": 4, "Work": 2}
# One document in this many is enough to say what an acronym stands for.
_GLOSSED = 20


def type_of(types: Counts) -> str:
    if len(types) > 1:
        types = {kind: n for kind, n in types.items() if kind != "iMisc"}
    return winner(types)


def type_among(tallies: Sequence[Tally], label: str) -> str:
    """The type that is shown, which the name's own words can decide."""
    types = tallies[0].types
    if tallies[1:]:
        types = sum((Counter(tally.types) for tally in tallies), Counter[str]())
    usual = type_of(types)
    if types.get("iMisc", 0) > max(3 * types[usual], ESTABLISHED) and usual in _DEFAULTS:
        usual = "iMisc"
    # A work that is named after its hero is taken for him wherever no noun says what it is.
    works = types.get("Work", 0)
    if usual == "Person" and _weighed("Work", works) >= types[usual]:
        return "Work"
    if usual not in _DEFAULTS or any(tally.links for tally in tallies) or legal_form(label):
        return usual
    parts = name_words(label)
    if parts and parts[-1] in _TYPE_OF_HEAD and _OWNERS.isdisjoint(parts):
        return _TYPE_OF_HEAD[parts[-1]]
    if len(parts) == 2 and parts[0] in _GRADES and len(parts[1]) <= 2:
        return "iMisc"
    # A surname that is also a firm's drags the whole name along, but no firm holds an office.
    offices = sum(sum(tally.offices.values()) for tally in tallies)
    if offices > 1 and 3 * types.get("Person", 0) >= types[usual]:
        return "Person"
    glosses = sum(n for tally in tallies for form, n in tally.forms.items() if _is_gloss(form))
    if _GLOSSED * glosses >= sum(types.values()):
        return "iMisc"
    if parts and parts[-1] in _CONTESTS and ("Event" in types or not parts[1:]):
        return "Event"
    weighed = {k: _weighed(k, n) for k, n in types.items() if k in _WEIGHTS}
    return winner({usual: types[usual], **weighed})


def _weighed(kind: str, documents: int) -> int:
    if documents >= ESTABLISHED:
        return documents * _WEIGHTS[kind]
    return documents if kind == "Work" else 2 * documents - 1  # Bands are often taken for works.


def _is_gloss(form: str) -> bool:
    return form.islower() and " " in form
