"""Remember what spaCy makes of each word, since most words come again and again."""

from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy import attrs
from spacy.strings import get_string_id

from extract.parsing.fast.graphs import Floats
from extract.parsing.fast.lemmas import Lemmatizer
from extract.parsing.fast.networks import Encoder
from extract.parsing.fast.spelling import Speller
from extract.parsing.fast.splitting import Splitter

# When the tables hold this many forms they start again, so memory levels off.
_CAPACITY = 90_000
# What spaCy's own rules read of a word, and what only the encoders read.
_FOR_RULES = ("NORM", "LOWER", "IS_SPACE")
_FOR_ENCODERS = ("PREFIX", "SUFFIX", "SHAPE")
_LAST = "\n"


class Vocabulary:
    """A form is a token's text and norm, and whether a space follows. Form 0 is the padding."""

    def __init__(self, nlp: Any, encoders: list[Encoder], speller: Speller) -> None:
        self._encoders = encoders
        self._speller = speller
        # Every attribute costs a Python call for each word of each batch, so spaCy keeps few.
        getters = nlp.vocab.lex_attr_getters
        self._getters = {name: getters[attrs.IDS[name]] for name in _FOR_ENCODERS}
        nlp.vocab.lex_attr_getters = {attrs.IDS[n]: getters[attrs.IDS[n]] for n in _FOR_RULES}
        self._splitter, self._lemmatizer = Splitter(nlp), Lemmatizer(nlp)
        self._clear()

    def _clear(self) -> None:
        self._chunks: dict[str, list[int]] = {}
        self._forms: dict[tuple[str, int, bool], int] = {}
        self._lemmas: dict[tuple[str, str], str] = {}
        self.words = [""]
        self.spellings = np.zeros((1024, 4), np.int64)
        self.vectors: list[Floats] = [np.zeros((1024, e.width), np.float32) for e in self._encoders]

    def forms_of(self, segments: list[str]) -> list[list[int]]:
        if max(len(self._chunks), len(self.words)) > _CAPACITY:
            self._clear()
        chunked = [(segment + _LAST).split(" ") for segment in segments]
        known = self._chunks
        if new := set(chain.from_iterable(chunked)).difference(known):
            try:
                self._learn(list(new))
            except BaseException:
                self._clear()  # Forms without their vectors would spoil later documents.
                raise
        return [list(chain.from_iterable(map(known.__getitem__, chunks))) for chunks in chunked]

    def _learn(self, chunks: list[str]) -> None:
        split = self._splitter.pieces({chunk.removesuffix(_LAST) for chunk in chunks})
        new = []
        for chunk in chunks:
            pieces = split[chunk.removesuffix(_LAST)]
            forms = self._chunks[chunk] = []
            for number, (word, norm) in enumerate(pieces, 1):
                key = (word, norm, number == len(pieces) and chunk[-1] != _LAST)
                if key not in self._forms:
                    self._forms[key] = len(self.words)
                    self.words.append(word)
                    new.append(key)
                forms.append(self._forms[key])
        if new:
            self._embed(new)

    def _embed(self, forms: list[tuple[str, int, bool]]) -> None:
        """Fill the rows of the latest forms."""
        if len(self.words) > len(self.spellings):
            rows_wanted = 2 * len(self.words)
            self.spellings = _enlarged(self.spellings, rows_wanted)
            self.vectors = [_enlarged(vectors, rows_wanted) for vectors in self.vectors]
        words, norms, spaces = zip(*forms, strict=True)
        features = {"NORM": norms, "SPACY": spaces, "IS_SPACE": [w.isspace() for w in words]}
        for name, getter in self._getters.items():
            features[name] = [get_string_id(getter(word)) for word in words]
        columns = {name: np.array(values, np.uint64) for name, values in features.items()}
        rows = slice(len(self.words) - len(forms), len(self.words))
        self.spellings[rows] = [self._speller.rows(word) for word in words]
        for encoder, vectors in zip(self._encoders, self.vectors, strict=True):
            vectors[rows] = encoder.embed(columns)

    def lemmas_of(self, words: list[str], tags: list[str]) -> list[str]:
        pairs = list(zip(words, tags, strict=True))
        known = list(map(self._lemmas.get, pairs))
        new = {pair for pair, lemma in zip(pairs, known, strict=True) if lemma is None}
        self._lemmas.update(self._lemmatizer.lemmas(new))
        return [lemma or self._lemmas[pair] for pair, lemma in zip(pairs, known, strict=True)]


def _enlarged(table: NDArray[Any], rows: int) -> NDArray[Any]:
    """Unlike padding, this leaves the spare rows untouched, and so they take no memory yet."""
    larger = np.zeros((rows, table.shape[1]), table.dtype)
    larger[: len(table)] = table
    return larger
