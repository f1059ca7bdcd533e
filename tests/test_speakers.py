"""Who said what, on the real parser."""

import pytest
from statements import doing, speaker

from extract.derived.statement import statement_of

DUMPED = "Norvik dumped the oil"


def said(found, action):
    """The speaker of the first fact with this action, with a question mark if it is a guess."""
    fact = doing(found, action)[0]
    return speaker(found, fact) and speaker(found, fact) + "?" * fact.speaker_is_guess


@pytest.mark.parametrize(
    "text",
    [
        f"Ilse Marr said at a rally in Oslo that {DUMPED}.",
        f"Ilse Marr said the port was dirty, and that {DUMPED}.",
        f"Ilse Marr said the pumps failed and {DUMPED}.",
        f"Ilse Marr pointed out that {DUMPED}.",
        f"The agency quoted Ilse Marr as saying that {DUMPED}.",
        f"Ilse Marr was quoted as saying {DUMPED}.",
        f"Ilse Marr issued a statement saying {DUMPED}.",
        f"Tomas Rell repeated Ilse Marr's claim that {DUMPED}.",
        f"Ilse Marr called for calm, arguing that {DUMPED}.",
        f"{DUMPED} and Halden hid the records, according to Ilse Marr.",
        f"{DUMPED}, but nobody saw it, Ilse Marr told reporters.",
        f"When {DUMPED}, Ilse Marr said, nobody called the police.",
        "Norvik closed the yard and, Ilse Marr said, dumped the oil.",
        "The yard, which according to Ilse Marr dumped the oil, closed in May.",
        f"In Ilse Marr's view, {DUMPED}.",
        f"{DUMPED}, in the opinion of Ilse Marr.",
        f"As Ilse Marr put it, {DUMPED}.",
        f'"{DUMPED}!" Ilse Marr shouted.',
        f'"{DUMPED}," Ilse Marr beamed.',
        f'"{DUMPED}," sighed Ilse Marr.',
        f'"Well," said Ilse Marr, "{DUMPED}."',
        f'"Yes," said Ilse Marr. "{DUMPED}."',
        f"'{DUMPED},' said Ilse Marr.",
        f"'It is true,' said Ilse Marr. 'The workers' union knows it. {DUMPED}.'",
        f"‘I don’t trust ’em,’ Ilse Marr muttered. ‘{DUMPED}.’",
        f"''The port is dirty,'' Ilse Marr said. ''{DUMPED}.''",
        f"``The port is dirty. {DUMPED},'' Ilse Marr said.",
        f'Ilse Marr said:\n\n"{DUMPED}."',
        f'Ilse Marr said: "The port is dirty.\n\nThe fish are dead.\n\n{DUMPED}."',
        f'"{DUMPED}.\n\n"The fish are dead," Ilse Marr said.',
        f'"The port is clean," Tomas Rell said, and Ilse Marr replied, "{DUMPED}."',
        f"Tomas Rell said: \"Ilse Marr told me, '{DUMPED},' and I was angry.\"",
        f"Tomas Rell said the port was clean and Ilse Marr said {DUMPED}.",
        'Ilse Marr called it "a firm that dumped the oil".',
    ],
)
def test_the_text_names_the_speaker(annotate, text):
    found = annotate(f"{text}\n\nBrevik bought the crane.")
    assert said(found, "dump") == "Ilse Marr"
    assert (said(found, "buy"), doing(found, "buy")[0].factuality) == (None, "Asserted")


@pytest.mark.parametrize(
    "text",
    [
        f'Ilse Marr said the port was dirty.\n\n"{DUMPED}."',
        f'Ilse Marr criticised the port. "{DUMPED}."',
        f'"The port is dirty," Ilse Marr said.\n\n"{DUMPED}."',
        f'Ilse Marr turned to the window. "{DUMPED}."',
        f'Ilse Marr was blunt: "{DUMPED}."',
        f'Ilse Marr said Tomas Rell had warned of a spill. "{DUMPED}."',
        f"Ilse Marr wrote:\n\nThe port is dirty. {DUMPED}.",
    ],
)
def test_a_speaker_taken_over_is_a_guess(annotate, text):
    found = annotate(text)
    assert said(found, "dump") == "Ilse Marr?"
    assert found.sentences[-1].speaker_is_guess


@pytest.mark.parametrize(
    "text",
    [
        f"'{DUMPED}.'",
        f'The tide came in.\n\n"{DUMPED}."',
        f'"Who did it?" asked Ilse Marr.\n\n"{DUMPED}."',
        f'"Come here!" cried Ilse Marr.\n\n"Why?"\n\n"You know why," she said.\n\n"{DUMPED}."',
        f'"{DUMPED}!" The boy laughed.',
        f"{DUMPED}, it was claimed yesterday.",
        f"It has been announced that {DUMPED}.",
        f"Ilse Marr was told that {DUMPED}.",
        f"The court heard that {DUMPED}.",
        "It is alleged that Ilse Marr paid a man who dumped the oil.",
        f"Ilse Marr would not say whether {DUMPED}.",
        f"Ilse Marr never said that {DUMPED}.",
        f"The delay suggests that {DUMPED}.",
        f"Whether {DUMPED}, I cannot say.",
        f'The window admitted a cold wind. "{DUMPED}."',
        f"You might think that {DUMPED}.",
        '"Norvik did not dump the oil."',
    ],
)
def test_words_with_no_known_speaker_settle_nothing(annotate, text):
    fact = doing(annotate(text), "dump")[0]
    assert (fact.speaker, fact.factuality) == (None, "Possible")


@pytest.mark.parametrize(
    "text",
    [
        f"Ilse Marr said the yard was safe, but {DUMPED}.",
        f'"Go home," said Ilse Marr, and {DUMPED}.',
        '"The port is dirty," said Ilse Marr, who dumped the oil.',
        "According to Ilse Marr, who dumped the oil, the port is clean.",
        "Norvik dumped the oil and, Ilse Marr said, hid the records.",
        "Norvik dumped the oil according to the usual routine.",
        f"{DUMPED}; Ilse Marr says the port is clean.",
        f"As I said, {DUMPED}.",
        "It was reported that Norvik, which dumped the oil, had closed.",
        f'The pipe is 6" wide. {DUMPED}. Halden bought a 9" pipe.',
        f"The boys' boat sank in the '90s. {DUMPED}. The girls' boat sank too.",
        f'Ilse Marr said: "The port is dirty.\n\n{DUMPED}.\n\n"I am angry," Tomas Rell said.',
    ],
)
def test_the_writers_own_words_have_no_speaker(annotate, text):
    fact = doing(annotate(text), "dump")[0]
    assert (fact.speaker, fact.factuality) == (None, "Asserted")


@pytest.mark.parametrize(
    "text",
    [
        'The spokesman went on: "Mr Rell thinks the board is weak."',
        "The spokesman said Mr Rell thinks the board is weak.",
        '"Mr Rell thinks the board is weak," the spokesman continued.',
    ],
)
def test_a_thought_is_the_word_of_whoever_tells_it(annotate, text):
    found = annotate(text)
    assert said(found, "think") == said(found, "be") == "spokesman"
    assert doing(found, "be")[0].factuality == "Possible"


def test_a_report_of_a_report_keeps_both_speakers(annotate):
    text = "Mr Harkle said the police had said the cards could help them foil a plot."
    found = annotate(text)
    outer, inner = doing(found, "say")
    assert (speaker(found, outer), speaker(found, inner)) == (None, "Harkle")
    assert said(found, "help") == "police"
    told = statement_of(found, outer, text, lambda n: found.entities[n].label)
    assert told.rest.startswith("the police had said the cards could help")
    assert told.rest.endswith("foil a plot")


def test_what_a_speaker_withholds_is_not_their_word(annotate):
    found = annotate("Norvik said it had sold the yard but would not give details.")
    assert (said(found, "sell"), said(found, "give")) == ("Norvik", None)


def test_a_promise_has_its_speaker(annotate):
    assert (
        said(annotate("Ilse Marr promised that Norvik would pay the fine."), "pay") == "Ilse Marr"
    )


def test_a_headline_may_end_with_its_source(annotate):
    found = annotate("Ilse Marr spoke.", title="Norvik must pay the fine - Ilse Marr")
    assert said(found, "pay") == "Ilse Marr"


def test_a_headline_does_not_assert_what_it_quotes(annotate):
    found = annotate("The port is dirty.", title="Norvik 'dumped oil in the bay'")
    assert doing(found, "dump")[0].factuality == "Possible"


def test_an_unclosed_quotation_ends_by_a_guess(annotate):
    found = annotate(f'Ilse Marr said: "The port is dirty. {DUMPED}.\n\nBrevik bought the crane.')
    assert (said(found, "dump"), said(found, "buy")) == ("Ilse Marr?", None)


def test_an_inner_quotation_with_no_named_speaker_keeps_the_outer_one(annotate):
    found = annotate(f"\"You say '{DUMPED}' and you are right,\" Ilse Marr said.")
    assert said(found, "dump") == "Ilse Marr"


@pytest.mark.parametrize(
    ("text", "who"),
    [
        (
            'Norvik said it lost money. "We sold the crane," the paper quoted Ilse Marr.',
            "Ilse Marr",
        ),
        ('Norvik said no. "We sold the crane," the paper quoted Ilse Marr as saying.', "Ilse Marr"),
        ('Rell said: "It is shut." "Norvik sold the crane." - Ilse Marr, Visby', "Ilse Marr"),
        ('"Not at all," Mr Rell replied. "Did Norvik sell the crane?"', None),
        ("Anyone with eyes would agree that Norvik sold the crane.", None),
        ('Rell told reporters "we will win" after Norvik sold the crane.', None),
        ('"We will pay," Rell said in Oslo. -- Norvik sold the crane.', None),
        ('Posted by: seadog | June 7, 2010 6:24 PM | Report abuse "Norvik sold the crane."', None),
        ('He passed the boys who were yelping loudly: "Norvik sold the crane."', None),
        ("His instinct told him that Norvik sold the crane.", None),
        ("The strike continues: Nobody works. Norvik sold the crane.", None),
    ],
)
def test_words_are_not_given_to_a_bystander(annotate, text, who):
    found = annotate(text)
    assert [speaker(found, fact) for fact in doing(found, "sell")] == [who]


def test_a_sentence_of_an_inner_quotation_is_the_inner_speakers(annotate):
    found = annotate("\"Rell came and said, 'Leave now. The yard is shut.' He left,\" Marr said.")
    assert speaker(found, found.sentences[1]) == "Rell"
