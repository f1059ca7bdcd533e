"""Any English pipeline, run as spaCy ships it."""

import warnings

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from extract.errors import ModelError
from extract.models import Model
from extract.parsing import Parsed
from extract.parsing.own_labels import OwnLabels, rulers_of


def load_pipeline(model: Model) -> Language:
    try:
        nlp = spacy.load(model.folder)
        lacking = lacking_parts(nlp)
    except (OSError, ValueError, ImportError) as error:
        raise ModelError(f"spaCy cannot load {model.identity}: {error}") from error
    if lacking:
        raise ModelError(
            f"{model.identity} has no {' and no '.join(lacking)}. Give a full English pipeline."
        )
    return nlp


def lacking_parts(nlp: Language) -> list[str]:
    """By what it makes of a plain sentence, since a part may go by any name or lack its input."""
    with warnings.catch_warnings(action="ignore"):
        doc = nlp("She bought two ships.", disable=list(rulers_of(nlp)))
    has_tags = {"VBD", "NNS"} <= {token.tag_ for token in doc}
    has_lemmas = "ship" in {token.lemma_ for token in doc}
    has_arcs = {"nsubj", "dobj"} <= {token.dep_ for token in doc}
    parts = {
        "tagger with Penn Treebank tags": has_tags,
        "dependency parser with the labels of spaCy's English models": has_arcs,
        # Without tags, a lemmatizer cannot show that it works.
        "lemmatizer (a rule-based one needs the attribute_ruler)": has_lemmas or not has_tags,
        "entity recognizer (ner)": doc.has_annotation("ENT_IOB"),
    }
    return [part for part, is_there in parts.items() if not is_there]


class StockParser:
    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        self._labels = OwnLabels(nlp)

    def parse(self, segments: list[str]) -> list[Parsed]:
        # The zone frees each batch's new strings, or memory would grow with the corpus.
        with self._nlp.memory_zone():
            return [
                parsed_of(doc)._replace(entities=self._labels.entities(doc))
                for doc in self._nlp.pipe(segments, batch_size=256)
            ]


def parsed_of(doc: Doc) -> Parsed:
    return Parsed(
        [token.text for token in doc],
        [token.tag_ for token in doc],
        [token.lemma_ for token in doc],
        [token.head.i for token in doc],
        [token.dep_ for token in doc],
        [(span.start, span.end, span.label_) for span in doc.ents],
    )
