"""The labels that a user's pipeline gives to names, as types of entity."""

import re
from collections.abc import Iterator

from spacy.language import Language
from spacy.pipeline import EntityRuler, SpanRuler
from spacy.tokens import Doc, Span

from extract.annotations import ENTITY_TYPES, OWN_TYPE, VALUE_TYPES
from extract.entities.given_names import GIVEN
from extract.entities.names import TYPES
from extract.errors import ModelError

# The rules read these for themselves, as a value must be worked out.
_VALUES = {"DATE", "TIME", "MONEY", "PERCENT", "QUANTITY", "ORDINAL", "CARDINAL"}
_VALUES |= {kind.upper() for kind in VALUE_TYPES}
_SYNONYMS = {"PER": "Person", "ORGANISATION": "Organization", "MISC": "iMisc"}
_KNOWN = {kind.upper(): kind for kind in ENTITY_TYPES} | TYPES | _SYNONYMS


def rulers_of(nlp: Language) -> dict[str, EntityRuler | SpanRuler]:
    """Those that mark entities. A span ruler may only fill a group of spans."""
    return {
        name: part
        for name, part in nlp.pipeline
        if isinstance(part, EntityRuler) or (isinstance(part, SpanRuler) and part.annotate_ents)
    }


class OwnLabels:
    def __init__(self, nlp: Language) -> None:
        self._rulers = [(ruler, ruler.labels) for ruler in rulers_of(nlp).values()]
        for _, labels in self._rulers:
            for label in labels:
                _type_of(label)  # Refuse a label now, and not at the first text that has it.
                # The recognizer holds on to it, so it must outlast a batch's strings.
                nlp.vocab.strings.add(label)

    def entities(self, doc: Doc) -> list[tuple[int, int, str]]:
        """A ruler's names, and those of a label that the rules do not know, are marked as given."""
        ruled = set(self._matches(doc))
        entities = []
        for span in doc.ents:
            label = span.label_
            if label.upper() in _VALUES:
                label = label.upper()
            elif label not in TYPES or (span.start, span.end, label) in ruled:
                label = GIVEN + _type_of(label)
            entities.append((span.start, span.end, label))
        return entities

    def _matches(self, doc: Doc) -> Iterator[tuple[int, int, str]]:
        """A span does not tell which part made it, so the rulers are asked again."""
        for ruler, labels in self._rulers:
            for match in ruler.match(doc):
                start, end = (match.start, match.end) if isinstance(match, Span) else match[1:]
                yield from ((start, end, label) for label in labels)


def _type_of(label: str) -> str:
    """SHELL_COMPANY is a ShellCompany."""
    words = re.split(r"[\W_]+", label)
    spelled = "".join(
        word.capitalize() if word.isupper() else word[:1].upper() + word[1:] for word in words
    )
    kind = _KNOWN.get(label.upper(), spelled)
    if kind not in ENTITY_TYPES and not OWN_TYPE.fullmatch(kind):
        raise ModelError(
            f"The pipeline's label {label!r} cannot be a type of entity. "
            "Give one of up to 40 ASCII letters and digits that starts with a letter."
        )
    return kind
