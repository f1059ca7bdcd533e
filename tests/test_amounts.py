"""Sums, shares and counts have the value that their words have, or none."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extract.annotations import Amount
from extract.entities.amounts import count_in
from kg.display import row_of

M = 1_000_000


def amounts(found):
    return [mention.amount for mention in found.mentions if mention.amount]


def one(value, unit=None, per=None):
    return Amount(str(value), unit, per)


def between(lowest, highest, unit, per=None):
    return Amount(str(lowest), unit, per, str(highest))


NOTATIONS = {
    "Norvik paid Rs 25 crore for the yard.": one(250 * M, "INR"),
    "Norvik paid ₹45 lakh for the crane.": one(4_500_000, "INR"),
    "The court fined Norvik 3 crore rupees.": one(30 * M, "INR"),
    "The state spent Rs 2.5 lakh crore on roads.": one(2_500_000 * M, "INR"),
    "Norvik paid ₹12,34,567 for the boat.": one(1_234_567, "INR"),
    "The firm earned 4.5 crores.": one(45 * M),
    "Norvik paid Rs. 500 for the rope.": one(500, "INR"),
    "The scheme reached 12 lakh farmers.": one(1_200_000, "farmer"),
    "Pakistan lent the firm Rs 25 crore.": one(250 * M, "rupee"),
    "Norvik paid €1.250.000 for the yard.": one(1_250_000, "EUR"),
    "The ferry cost EUR 3.400.000,50.": one("3400000.5", "EUR"),
    "The ticket costs €3,50.": one("3.5", "EUR"),
    "Norvik paid CHF 1'250'000 for the yard.": one(1_250_000, "CHF"),
    "Norvik shipped 640 000 tonnes of ore.": one(640_000, "tonne"),
    "Norvik shipped 640\u202f000 tonnes of ore to Visby.": one(640_000, "tonne"),
    "The bank lent the harbour company $12 500 000 for the new quay.": one(12_500_000, "USD"),
    "The mill exported 85 000 tonnes of paper to its buyers.": one(85_000, "tonne"),
    "Norvik paid 70 mln common shares for the yard.": one(70 * M, "share"),
    "Norvik paid 7.205 billion dlrs for the yard.": one(7205 * M, "USD"),
    "The bond pays 9.375 pct.": one("9.375", "percent"),
    "The bank cut its rate by 1/2 pct.": one("0.5", "percent"),
    "The bank cut its rate by a quarter of one percent.": one("0.25", "percent"),
    "Norvik paid two hundred and fifty thousand dollars.": one(250_000, "USD"),
    "Norvik paid half a million pounds for the yard.": one(500_000, "GBP"),
    "Norvik paid one and a half million euros for the yard.": one(1_500_000, "EUR"),
    "Norvik shipped 1985 tonnes.": one(1985, "tonne"),
    "Norvik hired 2000 workers.": one(2000, "worker"),
    "Norvik paid a$ 50,000 fine.": one(50_000, "USD"),
    "Norvik paid A$50,000 in fines.": one(50_000, "AUD"),
    "Norvik sold two dozen cranes.": one(24, "crane"),
    "The show drew 5m viewers.": one(5 * M, "viewer"),
    "Norvik pumps 150,000 barrels per day.": one(150_000, "barrel", "day"),
    "The park covers 125 square kilometres.": one(125, "square kilometre"),
}
SIGNS = {
    "Norvik reported a cash flow of -$4.2 million.": one(-4_200_000, "USD"),
    "Net income was $(2.1) million.": one(-2_100_000, "USD"),
    "Net income was ($2.1) million.": one(-2_100_000, "USD"),
    "Norvik reported a result of ($2.1 million).": one(-2_100_000, "USD"),
    "The balance fell to minus €400,000.": one(-400_000, "EUR"),
    "The margin was (3.2)%.": one("-3.2", "percent"),
    "Growth was −0.3 per cent.": one("-0.3", "percent"),
    "The temperature fell to -5 degrees.": one(-5, "degree"),
    "The error is plus or minus 3%.": one(3, "percent"),
    "Norvik paid the fee ($300) in cash.": one(300, "USD"),
    "Norvik kept the price minus $300.": one(300, "USD"),
}
RANGES = {
    "Norvik will pay $3-5 million for the yard.": between(3 * M, 5 * M, "USD"),
    "The repairs cost between $2 and $4 million.": between(2 * M, 4 * M, "USD"),
    "Norvik will invest $20 to $30 billion in ports.": between(20_000 * M, 30_000 * M, "USD"),
    "The quay will cost £3m-£5m to build.": between(3 * M, 5 * M, "GBP"),
    "The quay will cost $900,000 to $1.2 million.": between(900_000, 1_200_000, "USD"),
    "Prices range from $3 to $5 million.": between(3 * M, 5 * M, "USD"),
    "Norvik expects growth of 10–15%.": between(10, 15, "percent"),
    "Sales will rise 3 to 5 percent.": between(3, 5, "percent"),
    "Growth will be between -1% and 2%.": between(-1, 2, "percent"),
    "Norvik will offer 11 to 12 dlrs a share.": between(11, 12, "USD", "share"),
    "Norvik will pay 10 to 15 cents.": between("0.1", "0.15", "USD"),
    "Norvik will cut 3,000 to 4,000 jobs.": between(3000, 4000, "job"),
    "Norvik will raise $20 million to $30 million.": between(20 * M, 30 * M, "USD"),
    "The scheme will cost Rs 5-6 lakh per house.": between(500_000, 600_000, "INR", "house"),
    "Norvik will hire between 200 and 300 workers.": between(200, 300, "worker"),
    "Norvik will hire two or three hundred workers.": between(200, 300, "worker"),
}
WORDS_WITH_TWO_SENSES = {
    "She lost 10 marks in the exam.": one(10, "mark"),
    "Norvik paid 16 billion marks for the yard.": one(16_000 * M, "DEM"),
    "The court fined him 500 pounds.": one(500, "GBP"),
    "The mine produced 5 million pounds of copper.": one(5 * M, "pound"),
    "Norvik paid 5 billion won for the yard.": one(5000 * M, "KRW"),
    "Norvik bought three Boeing 747 jets.": one(3, "jet"),
}


@pytest.mark.parametrize(
    ("text", "expected"), (NOTATIONS | SIGNS | RANGES | WORDS_WITH_TWO_SENSES).items()
)
def test_the_value_of_an_amount(annotate, text, expected):
    assert amounts(annotate(text)) == [expected]


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("Sales rose from $3 to $5 million.", one(3 * M, "USD"), one(5 * M, "USD")),
        ("Sales fell from 5 to 3 million dollars.", one(5 * M, "USD"), one(3 * M, "USD")),
        ("Inflation rose from 3 to 5 percent.", one(3, "percent"), one(5, "percent")),
        ("The shares rose $2 to $43.25.", one(2, "USD"), one("43.25", "USD")),
        ("The rate rose 0.2% to 5.4%.", one("0.2", "percent"), one("5.4", "percent")),
        ("Profits rose 5% to £801m in the end.", one(5, "percent"), one(801 * M, "GBP")),
        ("It revised the loan by $20m to $165m today.", one(20 * M, "USD"), one(165 * M, "USD")),
        ("The price went from $3 to $5.", one(3, "USD"), one(5, "USD")),
        ("Norvik gave $3 million to 20 workers.", one(3 * M, "USD"), one(20, "worker")),
        ("It is the gap between $2 and $4.", one(2, "USD"), one(4, "USD")),
        ("Norvik paid £7bn ($13bn) for it.", one(7000 * M, "GBP"), one(13_000 * M, "USD")),
        ("It paid €1.250 for oil and €3.400.000 for a ship.", one(1250, "EUR"), one(3_400_000, "EUR")),
        ("The euro went from $1.25 to $1.364.", one("1.25", "USD"), one("1.364", "USD")),
    ],
)  # fmt: skip
def test_two_amounts_that_are_no_range(annotate, text, first, second):
    assert amounts(annotate(text)) == [first, second]


def test_each_end_of_a_change_keeps_its_preposition(annotate):
    found = annotate("Sales rose from $3 to $5 million.")
    (fact,) = found.facts
    assert [found.mentions[n].preposition for n in fact.arguments] == ["from", "to"]


@pytest.mark.parametrize(
    "text",
    [
        "Norvik paid €1.250 for the crane.",
        "Norvik shipped 1.250 tonnes of ore.",
        "Norvik paid $1,25,0 for the crane.",
        "The photograph sold for $110,00 in Visby.",
        "The site had 500.000 hits.",
        "The dollar stood at 1.7770-80 marks.",
        "It closed during the 2003 SARS outbreak.",
        "Norvik restated 1985 shares.",
        "The march drew 20-30,000 people.",
        "Call money traded at 3.85/95 pct.",
        "Norvik paid several hundred thousand dollars.",
        "He paid £3 10s. 6d. for the horse.",
        "The board met at 5 p.m. in Visby.",
        "She won the 60m hurdles.",
        "Norvik signed a 21 mln contract.",
        "Norvik sells three-wheelers.",
        "Sales passed the 2 million mark.",
    ],
)
def test_no_value_where_the_words_do_not_settle_one(annotate, text):
    assert amounts(annotate(text)) == []


@pytest.mark.parametrize(
    ("text", "is_money"),
    [
        ("She lost 10 marks in the exam.", False),
        ("The question is worth 10 marks.", False),
        ("The dentist fitted two crowns.", False),
        ("She has won three crowns.", False),
        ("The boxer lost 20 pounds.", False),
        ("The king paid 500 crowns for the horse.", True),
        ("The abbot was fined 100 marks.", True),
        ("Norvik lost 40 million crowns.", True),
    ],
)
def test_marks_and_crowns_are_not_always_money(annotate, text, is_money):
    assert any(entity.type == "Money" for entity in annotate(text).entities) == is_money


def test_a_score_is_no_number(annotate):
    assert amounts(annotate("Visby beat Halden by 2-1, and then lost to Lumen by 1-3.")) == []


def test_amounts_that_differ_only_in_their_marks_keep_their_own_words(graph):
    graph.ingest(
        [{"text": "Sales rose 1.5%. Costs rose 15%. Cash was -$4m in all. Debt was $4m in all."}]
    )
    assert [row_of(fact)["amount"] for fact in graph.facts()] == ["1.5%", "15%", "-$4m", "$4m"]


def test_a_number_that_names_something_takes_no_scale_from_its_neighbour(annotate):
    found = annotate("It bought bills in band one and two mln stg in band two.")
    assert [amount for amount in amounts(found) if amount.unit] == [one(2 * M, "GBP")]


def indian(number):
    head, tail = str(number // 1000), f"{number % 1000:03}"
    pairs = [head[max(end - 2, 0) : end] for end in range(len(head), 0, -2)]
    return ",".join([*reversed(pairs), tail])


def spelled(number):
    units = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen""".split()
    tens = "twenty thirty forty fifty sixty seventy eighty ninety".split()
    for size, name in ((M, "million"), (1000, "thousand"), (100, "hundred")):
        if number >= size:
            count, rest = divmod(number, size)
            link = " and " if rest < 100 else " "
            return f"{spelled(count)} {name}" + (link + spelled(rest) if rest else "")
    if number < 20:
        return units[number - 1]
    return tens[number // 10 - 2] + (f"-{units[number % 10 - 1]}" if number % 10 else "")


# The separator of thousands, and the decimal mark.
CONVENTIONS = st.sampled_from([",.", ".,", " ,", " .", "'."])


def written(value, convention):
    return f"{value:,}".translate(str.maketrans(",.", convention))


@given(st.decimals(0, 10**12, places=2), CONVENTIONS)
def test_digits_in_each_convention_read_back(value, convention):
    assert Decimal(count_in(written(value, convention))) == value


@given(st.integers(1, 10**12), CONVENTIONS)
def test_whole_numbers_read_back_unless_they_are_ambiguous(value, convention):
    is_ambiguous = convention == ".," and 1000 <= value < M
    assert count_in(written(value, convention)) == (None if is_ambiguous else str(value))


@given(st.integers(1000, 10**11))
def test_indian_groups_read_back(value):
    assert count_in(indian(value)) == str(value)


@given(st.integers(1, 999_999) | st.integers(1, 999_999).map(lambda n: n * 1000))
def test_words_read_back(value):
    assert count_in(spelled(value).replace("million and", "million")) == str(value)


@settings(max_examples=40)
@given(
    st.decimals("0.01", 10**7, places=2),
    CONVENTIONS,
    st.sampled_from([("", 1), (" million", M), ("bn", 1000 * M), (" crore", 10 * M)]),
    st.sampled_from([("€{}{}", 1), ("{}{} euros", 1), ("-€{}{}", -1), ("EUR ({}){}", -1)]),
)
def test_a_sum_in_a_sentence_reads_back(annotate, value, convention, scale, form):
    words = form[0].format(written(value, convention), scale[0])
    (amount,) = amounts(annotate(f"The result that the firm has reported was {words} in all."))
    assert (Decimal(amount.value), amount.unit) == (value * scale[1] * form[1], "EUR")


@pytest.mark.parametrize("rest", ["", " It rained."])
def test_a_sum_leaves_the_full_stop_to_its_sentence(annotate, rest):
    text = f"Norvik Shipping bought Osmo Foods for $16m.{rest}"
    (price,) = (mention for mention in annotate(text).mentions if mention.amount)
    assert text[price.start : price.end] == "$16m"
