"""The large model as a `Parser`: spaCy's own components, on the encoder's vectors."""

from pathlib import Path
from typing import Any

import numpy as np
import spacy

from extract.errors import ModelError
from extract.parsing import Parsed
from extract.parsing.large.encoder import Encoder
from extract.parsing.large.files import FETCH_COMMAND, HEADS
from extract.parsing.stock import parsed_of


class LargeParser:
    def __init__(self, folder: Path) -> None:
        try:
            self._encoder = Encoder(folder)
            nlp = spacy.load(folder / HEADS)
        except Exception as error:  # ONNX Runtime's errors share no narrower class.
            raise ModelError(
                f"The large model cannot be loaded: {error}. "
                f"If it is damaged, delete {folder} and run `{FETCH_COMMAND}`."
            ) from error
        self._nlp: Any = nlp

    def parse(self, segments: list[str]) -> list[Parsed]:
        # The zone frees each batch's new strings, or memory would grow with the corpus.
        with self._nlp.memory_zone():
            try:
                return [self._parse_alone(segment) for segment in segments]
            finally:
                self._nlp.get_pipe("lemmatizer").cache.clear()

    def _parse_alone(self, segment: str) -> Parsed:
        """In a batch, spaCy's matrix products would round by the batch's size."""
        doc = self._nlp.make_doc(segment)
        spaces = ["", *(token.whitespace_ for token in doc[:-1])]
        doc.tensor = self._encoder.encode([s + t.text for s, t in zip(spaces, doc, strict=True)])
        (scores,) = self._nlp.get_pipe("tagger").model.predict([doc])
        chances = 1 / np.exp(scores - scores.max(axis=1, keepdims=True)).sum(axis=1)
        # A greedy parser's moves give no chance for an arc or a name.
        return parsed_of(self._nlp(doc))._replace(tag_chances=chances.tolist())
