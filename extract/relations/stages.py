"""How far a relation has come: offered, agreed or completed; appointed or departed."""

from collections.abc import Iterator

from extract.relations.definitions import RelationType, Wording, expanded
from extract.relations.slots import Site

CALLED_OFF = "called off"


def stage_of(site: Site, kind: RelationType, wording: Wording) -> str | None:
    clause = site.clause
    if clause and clause.factuality == "Cancelled":
        return CALLED_OFF
    for word in _telling_words(site):
        for stage, telling in kind.stages.items():
            if word in expanded(telling):
                return stage
    return wording.stage if not clause or clause.factuality == "Asserted" else None


def _telling_words(site: Site) -> Iterator[str]:
    """The word's adjectives, its verb, and the verbs that govern that."""
    yield from (child.lower for child in site.word.children if child.dep == "amod")
    yield from site.word.phrase.attributes if site.word.phrase else ()
    clause = site.clause
    while clause:
        yield clause.action
        if clause.modality:
            yield clause.modality
        clause = clause.governor
