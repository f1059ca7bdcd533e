"""Any English pipeline, run as spaCy ships it."""

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from extract.errors import ModelError
from extract.models import Model
from extract.parsing import Parsed


def load_pipeline(model: Model) -> Language:
    try:
        nlp = spacy.load(model.folder)
    except (OSError, ValueError, ImportError) as error:
        raise ModelError(f"spaCy cannot load {model.identity}: {error}") from error
    if not nlp("It works.").has_annotation("DEP"):
        raise ModelError(f"{model.identity} has no dependency parser. Give a full pipeline.")
    return nlp


class StockParser:
    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp

    def parse(self, segments: list[str]) -> list[Parsed]:
        # The zone frees each batch's new strings, or memory would grow with the corpus.
        with self._nlp.memory_zone():
            return [parsed_of(doc) for doc in self._nlp.pipe(segments, batch_size=256)]


def parsed_of(doc: Doc) -> Parsed:
    return Parsed(
        [token.text for token in doc],
        [token.tag_ for token in doc],
        [token.lemma_ for token in doc],
        [token.head.i for token in doc],
        [token.dep_ for token in doc],
        [(span.start, span.end, span.label_) for span in doc.ents],
    )
