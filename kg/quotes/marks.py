"""Tell a speaker's very words from the writer's, in the sentences of one quotation."""

from extract.speakers.quotations import is_title
from extract.speakers.quote_frames import is_set_apart
from extract.speakers.quote_marks import Quotation, quotations_in
from extract.text.masking import reading_of
from kg.quotes.parses import Parse
from kg.quotes.quote import QuotedWords
from kg.retrieve.sentence import PoolSentence

_FEWEST_WOVEN_WORDS = 3


def uttered_words(
    sentences: list[PoolSentence], speaker: int, doubted: list[PoolSentence]
) -> list[QuotedWords]:
    record = sentences[0].document.record
    named_in = record.annotations.mentions[speaker].sentence
    has_the_floor = record.annotations.sentences[named_in].kind == "Furniture"
    spans = [] if has_the_floor else _marked_spans(sentences, speaker)
    if not spans and all(sentence.number != named_in for sentence in sentences):
        spans = [(sentences[0].stored.start, sentences[-1].stored.end)]
    return [
        QuotedWords(
            record.document.text[start:end],
            start,
            end,
            any(s.stored.start < end and start < s.stored.end for s in doubted),
        )
        for start, end in spans
    ]


def _marked_spans(sentences: list[PoolSentence], speaker: int) -> list[tuple[int, int]]:
    """What stands between the outermost marks."""
    parses = [Parse(sentence) for sentence in sentences]
    for number, parse in enumerate(parses):
        parse.tree.number, parse.tree.reading = number, reading_of(parse.tree.source)
    spans: list[tuple[int, int]] = []
    for quotation in quotations_in([parse.tree for parse in parses]):
        (opening, first, _), (closing, _, stop) = quotation.parts[0], quotation.parts[-1]
        start = sentences[opening.number].stored.start + opening.tokens[first].start
        end = sentences[closing.number].stored.start + closing.tokens[stop - 1].end
        is_inner = bool(spans) and start < spans[-1][1]
        if not is_inner and _is_said_by(quotation, parses[opening.number], speaker):
            spans.append((start, end))
    return spans


def _is_said_by(quotation: Quotation, parse: Parse, speaker: int) -> bool:
    """A sentence may also have a title in marks, or the words of a second speaker."""
    annotations, tokens = parse.record.annotations, quotation.tokens()
    sayers = [parse.facts[token].speaker for token in tokens if token in parse.facts]
    own = annotations.speaking(speaker)
    is_own = any(n == speaker or (own and annotations.speaking(n) == own) for n in sayers)
    if not is_own and any(n is not None and not _stands_in(n, quotation, parse) for n in sayers):
        return False
    is_woven = len(tokens) >= _FEWEST_WOVEN_WORDS and not is_title(quotation)
    return is_woven or is_set_apart(quotation)


def _stands_in(mention: int, quotation: Quotation, parse: Parse) -> bool:
    return any(parse.mentions.get(token) == mention for token in quotation.tokens())
