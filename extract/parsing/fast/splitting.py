"""spaCy's tokens for runs of non-space, each of which it reads alone."""

import hashlib
import re
from typing import Any

from spacy import attrs
from spacy.strings import get_string_id

# A token's text, and the hash of its norm.
Piece = tuple[str, int]

# Most runs are a word and at most one mark. The small model's tokenizer only parts the two,
# unless it has a special case for them, but it tries hundreds of patterns to find that out.
_PLAIN = re.compile(r"([A-Za-z]*[a-z])([.,]?)")
_SMALL_MODELS_TOKENIZER = "b014e8bba4958b120af2d0c1c63eabb7c00379f2bacaf10df7c5325efd2ea467"


class Splitter:
    def __init__(self, nlp: Any) -> None:
        self._nlp = nlp
        self._norm_of = nlp.vocab.lex_attr_getters[attrs.NORM]
        self._special = nlp.tokenizer.rules
        checksum = hashlib.sha256((nlp.path / "tokenizer").read_bytes()).hexdigest()
        self._is_stock = checksum == _SMALL_MODELS_TOKENIZER

    def pieces(self, runs: set[str]) -> dict[str, list[Piece]]:
        found = {}
        for run in runs if self._is_stock else ():
            plain = _PLAIN.fullmatch(run)
            if plain and run not in self._special and plain[1] not in self._special:
                words = filter(None, plain.groups())
                found[run] = [(word, get_string_id(self._norm_of(word))) for word in words]
        return found | self._tokenized(list(runs.difference(found)))

    def _tokenized(self, runs: list[str]) -> dict[str, list[Piece]]:
        """Line breaks keep the runs apart."""
        with self._nlp.memory_zone():
            doc = self._nlp.tokenizer("".join(run + "\n" for run in runs))
            words = [token.text for token in doc]
            pieces = list(zip(words, doc.to_array("NORM").tolist(), strict=True))
        found, start = {}, 0
        for run in runs:
            end = words.index("\n", start)
            found[run], start = pieces[start:end], end + 1
        return found
