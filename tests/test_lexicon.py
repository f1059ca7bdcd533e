from collections import Counter
from importlib.resources import files

import pytest

from extract.lexicon import lines, table
from extract.lexicon.known import known_name, sense_among


@pytest.mark.parametrize(
    ("name", "others", "title"),
    [
        ("Georgia", ["Tbilisi"], "Georgia (country)"),
        ("Georgia", ["Atlanta"], "Georgia (U.S. state)"),
        ("Georgia", ["Alabama"], "Georgia (U.S. state)"),
        ("Georgia", ["Atlanta", "Moscow"], None),
        ("Georgia", [], None),
        ("New York", ["Texas"], "New York City"),
        ("Washington", [], "Washington, D.C."),
    ],
)
def test_a_shared_name_goes_by_the_names_around_it(name, others, title):
    sense = sense_among(known_name(name), [name, *others])
    assert (sense and sense.title) == title


@pytest.mark.parametrize("title", table("namesakes.toml"))
def test_a_namesake_is_a_known_entry(title):
    assert title in [known.title for known in known_name(title.split(" (")[0])]


def test_no_section_is_defined_twice():
    topics = files("extract.lexicon").joinpath("words").iterdir()
    headings = Counter(
        line for topic in topics for line in lines(f"words/{topic.name}") if line.startswith("[")
    )
    assert headings
    assert [heading for heading, count in headings.items() if count > 1] == []
