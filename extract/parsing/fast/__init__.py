"""A small spaCy pipeline run on its own weights, several times as fast as spaCy runs it."""

from itertools import chain
from typing import Any

import numpy as np

from extract.parsing import Parsed
from extract.parsing.fast.arcs import ArcParser
from extract.parsing.fast.networks import Encoder, layers
from extract.parsing.fast.spans import SpanFinder
from extract.parsing.fast.vocabulary import Vocabulary

_PIPELINE = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer", "ner"]
_FEATURES = {"NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"}


def is_supported(nlp: Any) -> bool:
    """Whether a pipeline has the architecture of `en_core_web_sm`."""
    if nlp.pipe_names != _PIPELINE or nlp.get_pipe("lemmatizer").mode != "rule":
        return False
    components = nlp.config["components"]
    tagger, parser, ner = (
        components[name].get("model", {}) for name in ("tagger", "parser", "ner")
    )
    return (
        all(
            map(_is_plain_encoder, (components["tok2vec"].get("model", {}), ner.get("tok2vec", {})))
        )
        and tagger.get("@architectures") == "spacy.Tagger.v2"
        and all("Listener" in model["tok2vec"]["@architectures"] for model in (tagger, parser))
        and all(
            components[name]["factory"] == name
            and model["@architectures"] == "spacy.TransitionBasedParser.v2"
            and model["use_upper"]
            and not model["extra_state_tokens"]
            for name, model in (("parser", parser), ("ner", ner))
        )
        and "subtok" not in nlp.get_pipe("parser").labels
    )


def _is_plain_encoder(model: dict[str, Any]) -> bool:
    embed, encode = model.get("embed", {}), model.get("encode", {})
    return bool(
        embed.get("@architectures") == "spacy.MultiHashEmbed.v2"
        and not embed["include_static_vectors"]
        and set(embed["attrs"]) <= _FEATURES
        and encode.get("@architectures") == "spacy.MaxoutWindowEncoder.v2"
        and encode["window_size"] == 1
    )


class FastParser:
    def __init__(self, nlp: Any) -> None:
        tagger, parser, ner = (nlp.get_pipe(name) for name in ("tagger", "parser", "ner"))
        (to_parser,), (to_ner,) = (
            layers(p.model.get_ref("tok2vec"), "linear") for p in (parser, ner)
        )
        self._encoders = [
            Encoder(nlp.get_pipe("tok2vec").model, [tagger.model.get_ref("softmax"), to_parser]),
            Encoder(ner.model.get_ref("tok2vec").layers[0], [to_ner]),
        ]
        self._tags = np.array(tagger.labels, dtype=object)
        self._arcs, self._spans = ArcParser(parser), SpanFinder(ner)
        self._vocabulary = Vocabulary(nlp, self._encoders)

    def parse(self, segments: list[str]) -> list[Parsed]:
        if not segments:
            return []
        forms = self._vocabulary.forms_of(segments)
        lengths = np.array([len(segment) for segment in forms])
        ends = np.cumsum(lengths)
        starts = ends - lengths
        flat = list(chain.from_iterable(forms))
        sentence_of = np.repeat(np.arange(len(forms)), lengths)
        outputs = []
        for encoder, vectors in zip(self._encoders, self._vocabulary.vectors, strict=True):
            # As in spaCy, padding as wide as the encoder's reach lies between the sentences.
            gaps = encoder.reach + (lengths + encoder.reach) % 2
            places = np.arange(len(flat)) + (np.cumsum(gaps) - gaps)[sentence_of]
            padded = np.zeros(places[-1] + 1 + 2 * encoder.reach, np.int64)
            padded[places + encoder.reach] = flat
            outputs += [output[places] for output in encoder.encode(vectors, padded)]
        tag_scores, for_arcs, for_spans = outputs

        words = list(map(self._vocabulary.words.__getitem__, flat))
        tags = self._tags[tag_scores.argmax(axis=1)].tolist()
        lemmas = self._vocabulary.lemmas_of(words, tags)
        heads, labels = self._arcs.parse(for_arcs, starts, ends)
        roots = heads
        while not np.array_equal(roots, higher := roots[roots]):
            roots = higher
        ends_sentence = roots != np.append(roots[1:], -1)
        local_heads = (heads - starts[sentence_of]).tolist()
        bounds = list(zip(starts.tolist(), ends.tolist(), strict=True))
        parses = [
            Parsed(words[a:b], tags[a:b], lemmas[a:b], local_heads[a:b], labels[a:b], [])
            for a, b in bounds
        ]
        for first, end, label in self._spans.find(for_spans, starts, ends, ends_sentence):
            number = sentence_of[first]
            offset = bounds[number][0]
            parses[number].entities.append((first - offset, end - offset, label))
        return parses
