"""Labelled sentences as arrays, with copies in other cases and quotes."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple
from zlib import crc32

import numpy as np

from benchmarks.parser import Row, text_of
from extract.models import find_model
from extract.parsing.fast.networks import encoders_of
from extract.parsing.fast.spelling import Speller
from extract.parsing.fast.vocabulary import Vocabulary
from extract.parsing.stock import load_pipeline

_LONGEST = 160
# A whole book would outweigh the other documents.
_HELD_OF_A_DOCUMENT = 40
_COLUMNS = ("spaces", "tags", "heads", "labels", "names")
_MINOR_TAGS = {"DT", "IN", "CC", "TO", "POS"}


class Sentence(NamedTuple):
    encoded: np.ndarray
    spelling: np.ndarray
    # A column each for the tag, the head, the label and the place in a name.
    answers: np.ndarray


def split(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """Rows to train on, and for calibration the beginnings of a few documents."""
    taken: Counter[str] = Counter()
    train, held_out = [], []
    for row in rows:
        taken[document := str(row["document"])] += 1
        is_held = crc32(document.encode()) % 50 == 0 and taken[document] <= _HELD_OF_A_DOCUMENT
        (held_out if is_held else train).append(row)
    return train, held_out


def with_variants(rows: list[Row]) -> Iterator[Row]:
    """Each row, and for some a copy that is written another way and keeps the labels."""
    for row in rows:
        yield row
        if (words := _variant(row)) != row["words"]:
            yield {**row, **{key: row[key][: len(words)] for key in _COLUMNS}, "words": words}


def _variant(row: Row) -> list[str]:
    """Capitals, lower case, a headline's case or curly quotes; a short one may lose its stop."""
    words, tags, draw = row["words"], row["tags"], random.random()
    is_short = len(words) <= 16
    if is_short and draw < 0.2 and random.random() < 0.5 and words[-1] == ".":
        if len(words) - 1 not in row["heads"]:
            words = words[:-1]
    if draw < 0.025:
        return [word.upper() for word in words]
    if draw < 0.055:
        return [word.lower() for word in words]
    if draw < (0.14 if is_short else 0.062):
        minor = _MINOR_TAGS if random.random() < 0.7 else {"POS"}
        return [
            word if tag in minor or "'" in word else word[0].upper() + word[1:]
            for word, tag in zip(words, tags, strict=False)
        ]
    if draw > 0.88:
        return [
            word.replace('"', "“").replace("'", "‘")
            if tag == "``"
            else word.replace('"', "”").replace("'", "’")
            for word, tag in zip(words, tags, strict=False)
        ]
    return words


def _with_ends(names: list[str]) -> list[str]:
    """BIO to BILUO."""
    return [
        name if name == "O" or after.startswith("I") else {"B": "U", "I": "L"}[name[0]] + name[1:]
        for name, after in zip(names, [*names[1:], "O"], strict=True)
    ]


class Featurizer:
    """Reads a sentence just as the parser will."""

    def __init__(self, pieces: list[str]) -> None:
        nlp = load_pipeline(find_model())
        kinds = nlp.get_pipe("ner").labels
        self.classes = {
            "tags": list(nlp.get_pipe("tagger").labels),
            "labels": list(nlp.get_pipe("parser").labels),
            "names": ["O", *(f"{place}-{kind}" for place in "BILU" for kind in kinds)],
        }
        self._numbers = [{name: n for n, name in enumerate(c)} for c in self.classes.values()]
        self._encoders = encoders_of(nlp)
        self._vocabulary = Vocabulary(nlp, self._encoders, Speller(pieces))

    def sentences(self, rows: Iterator[Row]) -> Iterator[Sentence]:
        """Rows that the tokenizer splits another way are left out."""
        vocabulary = self._vocabulary
        usable = (row for row in rows if len(row["words"]) <= _LONGEST and _is_plain(row))
        while batch := list(islice(usable, 2000)):
            forms = vocabulary.forms_of([text_of(row) for row in batch])
            flat, lengths = np.array(list(chain(*forms))), np.array([len(f) for f in forms])
            pairs = zip(self._encoders, vocabulary.vectors, strict=True)
            encoded = np.hstack([e.encode(v, flat, lengths) for e, v in pairs], dtype=np.float16)
            for row, own, end in zip(batch, forms, np.cumsum(lengths), strict=True):
                if [vocabulary.words[form] for form in own] == row["words"]:
                    spelling = vocabulary.spellings[own]
                    yield Sentence(encoded[end - len(own) : end], spelling, self._answers(row))

    def _answers(self, row: Row) -> np.ndarray:
        tags, labels, names = self._numbers
        columns = [
            [tags[tag] for tag in row["tags"]],
            row["heads"],
            [labels.get(label, labels["dep"]) for label in row["labels"]],
            [names[name] for name in _with_ends(row["names"])],
        ]
        return np.array(columns).T


def _is_plain(row: Row) -> bool:
    return bool(row["words"]) and all(word.split() == [word] for word in row["words"])
