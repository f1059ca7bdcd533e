"""Whether a verdict knows its fact again when the document is read in another way."""

import msgspec
import pytest
from msgspec.structs import replace

from extract.annotations import Sentence
from kg.ingest.work import records_of
from kg.records import Document
from kg.settings import Settings
from kg.store.verdicts import Reading

SALE = "Norvik sold a crane to Halden in May."


def reading(text, title=""):
    document = Document(collection="c", id="a", text=text, title=title)
    return Reading(records_of([document], Settings())[0])


def holds(old, new, number=0):
    """The confirmation, and the rejection."""
    verdicts = {
        str(is_confirmed): old.verdict_on(number, is_confirmed=is_confirmed)
        for is_confirmed in (True, False)
    }
    return tuple(name in new.subjects_of(verdicts) for name in verdicts)


def reread(old, **changes):
    """As if another parser had found the first fact with these differences."""
    annotations = old.record.annotations
    facts = [replace(annotations.facts[0], **changes)]
    return Reading(replace(old.record, annotations=replace(annotations, facts=facts)))


@pytest.fixture(scope="module")
def sale():
    return reading(SALE)


def test_another_subject_or_factuality_makes_another_fact(sale):
    fact = sale.facts[0]
    assert holds(sale, reread(sale, confidence=0.1, rule="other")) == (True, True)
    assert holds(sale, reread(sale, subjects=fact.objects, objects=fact.subjects)) == (False, False)
    assert holds(sale, reread(sale, factuality="Denied", negated=True)) == (False, False)


def test_a_confirmation_covers_no_more_than_was_checked(sale):
    fact = sale.facts[0]
    spans = replace(fact.spans(), parts=fact.spans().parts[:-1])
    undated = reread(sale, times=(), packed_spans=msgspec.msgpack.encode(spans))
    assert holds(sale, undated) == (True, True)
    assert holds(undated, sale) == (False, True)
    assert holds(sale, reread(sale, speaker=fact.arguments[0])) == (False, True)


@pytest.mark.parametrize(
    ("text", "title", "expected"),
    [
        (f"Prices rose.\n\n{SALE} Sales fell.", "Cranes", True),
        (SALE.replace("May", "June"), "", False),
        ("Prices rose.", SALE, False),
    ],
)
def test_only_the_sentence_itself_must_stay(sale, text, title, expected):
    assert holds(sale, reading(text, title)) == (expected, expected)


def test_the_last_copy_of_a_sentence_stands_in_for_one_that_has_gone(sale):
    assert holds(reading(f"{SALE} {SALE}"), sale, number=1) == (True, True)


def test_a_sentence_may_be_cut_otherwise():
    old = reading(f"{SALE} Prices rose.")
    annotations = old.record.annotations
    whole = Sentence(0, annotations.sentences[1].end, "Prose", 0)
    joined = replace(annotations, sentences=[whole], facts=annotations.facts[:1])
    assert holds(old, Reading(replace(old.record, annotations=joined))) == (True, True)
