"""Odd white space and punctuation: nothing fails, and the work grows as the text does."""

import pytest
from conftest import ROOT
from hypothesis import example, given, settings
from hypothesis import strategies as st

from extract.extractor import Extractor, Text
from extract.parsing.fast import FastParser
from extract.text.segments import MAX_ATOMS, MAX_WORD_ATOMS

SPACES = [*" \n\t\f\r\v\x00\x1c\x85\xa0\u2028\u200b\u3000", "\n\n", "\n \n", " " * 40]
MARKS = [*"_-.,:;!?'\"()[]<>$%&*|/…“”’—•«»\u0301", "``", "''", "'s", "_" * 90, "-." * 60]
WORDS = ["Norvik", "Ilse Marr", "bought", "said", "the yard", "it", "and", "Mr.", "Inc.", "<NRV>", "1.", "5 pct", "May", "A", "a," * 70]  # fmt: skip
odd_texts = st.lists(st.one_of(*map(st.sampled_from, (SPACES, MARKS, WORDS))), max_size=30).map(
    "".join
)


@pytest.fixture(scope="module")
def extractor():
    return Extractor()


@settings(max_examples=300)
@given(odd_texts, odd_texts)
@example("Norvik sold a crane.\n   ", "Norvik\n ")
@example("Norvik sold a crane\n \fHalden left.", "")
def test_any_text_gives_sentences_in_order_that_hold_its_words(extractor, body, title):
    (found,) = extractor.findings([Text(body, title)])
    sentences = found.annotations.sentences
    spans = [(s.start, s.end) for s in sentences if s.kind != "Title"]
    assert all(0 <= start < end <= len(body) for start, end in spans)
    assert all(a[1] <= b[0] for a, b in zip(spans, spans[1:], strict=False))
    kept = "".join(body[start:end] for start, end in spans)
    assert sum(map(str.islower, kept)) == sum(map(str.islower, body))
    for mention in found.annotations.mentions:
        sentence = sentences[mention.sentence]
        assert sentence.start <= mention.start < mention.end <= sentence.end


def test_a_text_that_ends_in_a_line_of_spaces_is_stored(graph):
    assert graph.ingest({"text": "Norvik sold a crane.\n   "}).added == 1
    assert len(graph.facts(action="sell")) == 1


def test_a_long_blank_in_a_form_stays_in_its_sentence(graph):
    form = ROOT / "tests/data/underscores.txt"
    graph.ingest(form)
    source = graph.facts(subject="Norvik", action="send")[0].source
    assert form.read_text()[source.start : source.end] == form.read_text().strip()


def test_a_long_address_stays_in_its_sentence(annotate):
    address = "https://example.org/" + "harbour-reports/" * 20
    assert len(annotate(f"Norvik put the report on {address} last week.").sentences) == 1


@pytest.mark.parametrize(
    "unit",
    [*"_.!\"(<$…😀9a漢 \n", "'s", "a,", "a:", "A1", "1.", "( ", '" ', "\n \n", "Norvik/", "Norvik, ", "bought and ", '"He left," '],
)  # fmt: skip
def test_the_parser_and_the_rules_see_pieces_of_a_bounded_size(extractor, monkeypatch, unit):
    """Their work on one piece may be quadratic, so this bound is what keeps the whole linear."""
    seen = []

    def parse(parser, segments, parse=FastParser.parse):
        chunks = [chunk for segment in segments for chunk in segment.split()]
        assert all(len(chunk) <= 20 * MAX_WORD_ATOMS for chunk in chunks)
        assert all(sum(not c.isalnum() for c in chunk) <= MAX_WORD_ATOMS for chunk in chunks)
        parses = parse(parser, segments)
        seen.extend(len(parsed.words) for parsed in parses)
        return parses

    monkeypatch.setattr(FastParser, "parse", parse)
    text = f"Norvik sent the form {unit * (5000 // len(unit))} to the board. Halden sold a crane."
    (found,) = extractor.findings([Text(text, "Norvik Sends Form")])
    assert max(seen) <= MAX_ATOMS
    assert found.annotations.facts[-1].action == "sell"
