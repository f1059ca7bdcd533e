"""What pronouns, descriptions and defined terms stand for, on the real parser."""

import pytest

from tests.statements import doing, label, speaker


def mention_of(found, text, words):
    """The mention that ends with the last `words` in the text, if it was kept."""
    end = text.rindex(words) + len(words)
    return next((n for n, mention in enumerate(found.mentions) if mention.end == end), None)


def meant(found, text, words):
    number = mention_of(found, text, words)
    is_resolved = number is not None and found.mentions[number].antecedent is not None
    return label(found, number) if is_resolved else None


@pytest.mark.parametrize(
    ("text", "words", "name"),
    [
        (
            "Ilse Marr joined the port in 2010. The weather was poor that year. "
            "She later cancelled the dredging contract.",
            "She",
            "Ilse Marr",
        ),
        ("Tomas Rell ran the mill. The river froze in May. He sold it.", "He", "Tomas Rell"),
        ("After she resigned, Karin Holt moved to Tartu.", "she", "Karin Holt"),
        ("Ilse Marr thanked the dockers. They had worked all night.", "They", "dockers"),
        ("Norvik Corp opened a yard. It is ready to hire welders.", "It", "Norvik Corp"),
        ("Norvik Corp opened a yard. It is unlikely to make a profit.", "It", "Norvik Corp"),
        ("Norvik Corp opened a yard. It took steps to cut costs.", "It", "Norvik Corp"),
        ("Norvik Corp opened a yard. It was told that the mayor came.", "It", "Norvik Corp"),
        ("Norvik Corp said it lost money. The Company will cut jobs.", "Company", "Norvik Corp"),
        (
            "Kestrel Corp said it had no comment on Norvale Corp's offer; "
            "the company's own offer for Brell Air stands.",
            "company",
            "Kestrel Corp",
        ),
        (
            "Dorran, who heads Norvale Airlines Inc, made the admission in a filing Norvale was "
            "required to make with the SEC disclosing its 14.8 pct stake in Kestrel Group.",
            "its",
            "Norvale Airlines Inc",
        ),
        ("Norvik Corp agreed to buy the company.", "company", None),
        ("Tomas Rell built the mill. He was the son of Tomas Rell.", "He", None),
        ("Howard Marr quit the party. Mr Howard said he was glad.", "said he", "Howard"),
        ("Tomas Rell, a director, joined the Director's Guild.", "Director", None),
        ("Tomas Rell met the president.", "president", None),
        ("The storm began in Tartu on Monday. He was not hurt.", "He", None),
        ("Karin Holt challenged the order. The judge dismissed the appeal.", "judge", None),
        ("Norvik Corp opposed the motion. The court awarded costs.", "court", None),
        ('"We will appeal," said Norvik Corp chairman Tomas Rell.', "We", "Norvik Corp"),
        ('"We face a recession," said Tomas Rell, an analyst at Ostby Bank.', "We", None),
    ],
)
def test_antecedents(annotate, text, words, name):
    assert meant(annotate(text), text, words) == name


def test_a_quotation_goes_to_the_one_who_was_speaking(annotate):
    found = annotate(
        "Peter Dorran spoke about Colin Harkle. He told the radio that Mr Harkle had been reported "
        'to be less keen. "Why do we need this law?" he asked.'
    )
    assert [label(found, fact.subjects[0]) for fact in doing(found, "ask")] == ["Peter Dorran"]
    assert label(found, found.sentences[-1].speaker) == "Peter Dorran"
    assert {speaker(found, fact) for fact in doing(found, "need")} <= {"Peter Dorran"}


@pytest.mark.parametrize(
    "text",
    [
        "Tomas Rell and Karin Holt founded the mill. They later sold the sawdust patent.",
        "Ingrid Solberg met Peter Lund in Tartu. They signed the lease.",
        "Norvik Corp merged with Halden Ltd in May. They closed the Visby yard.",
        "Norvik Corp and Halden Ltd bid for the quay. They lost the auction.",
        "Norvik Corp sued Halden Ltd in May. They settled in June.",
        "Ilse Marr married Tomas Rell in 1990. They had three children.",
        "Ilse Marr and her two sons own the mill. They bought it in 1990.",
        "Brevik hired Karin Holt and Peter Lund. They start in May.",
        "Ilse Marr travelled to Tartu with Peter Lund. They signed the lease.",
        "The union and the council held talks. They reached a deal.",
    ],
)
def test_they_is_never_one_of_two(annotate, text):
    assert meant(annotate(text), text, "They") is None


@pytest.mark.parametrize(
    "sentence",
    [
        "It is clear that demand is rising.",
        "It rained all day.",
        "It is hard to find welders.",
        "It is unlikely that the town will object.",
        "It took three years to build the dock.",
        "The rules made it difficult to hire welders.",
        "The firm would find it easier to attract money.",
        "It was Ilse Marr who cut the ribbon.",
        "It was reported that the mayor came.",
        "It seems that the mayor came.",
        "It looks like the market is improving.",
        "It is now two years since the fire.",
        "When it comes to safety, Visby leads.",
        "It is important for workers to wear helmets.",
        "It remains to be seen whether orders will come.",
        "It is a shame that the mayor left.",
        "It is up to the council to decide.",
        "It is time to hire.",
        "It came a day after the mayor resigned.",
        "The firm left it up to the council to decide.",
        "It was cold that morning.",
    ],
)
def test_an_empty_it_has_no_antecedent(annotate, sentence):
    found = annotate(f"Norvik Corp opened a yard. {sentence}")
    assert [m for m in found.mentions if m.form == "pronoun" and m.antecedent is not None] == []


def test_a_chance_falls_with_a_rival(annotate):
    def chance(text):
        found = annotate(text)
        return found.mentions[mention_of(found, text, "She")].reference_chance

    assert chance("Karin Holt runs the port. She sold the crane.") >= 0.95
    assert chance("Karin Holt wrote to Ingrid Solberg. She sold the crane.") < 0.95


def test_a_description_that_the_text_does_not_bear_out_is_a_guess(annotate):
    def is_guess(text):
        found = annotate(text)
        return found.mentions[mention_of(found, text, "minister")].is_guess

    assert is_guess("Karin Holt visited Tartu. The minister opened a school.")
    assert not is_guess("Karin Holt, a minister, visited Tartu. The minister opened a school.")


@pytest.mark.parametrize(
    ("text", "parties"),
    [
        (
            "ILSE MARR, Petitioner, v. NORVIK CORP, Respondent.\n\n"
            "Petitioner worked for the respondent until May.",
            {"Petitioner": "ILSE MARR", "respondent": "NORVIK CORP"},
        ),
        (
            'Norvik AB (the "Company") employs Ilse Marr (the "Executive"). '
            "The Company shall pay the Executive a salary.",
            {"Company": "Norvik AB", "Executive": "Ilse Marr"},
        ),
        (
            "This Agreement is made between Norvik Shipping AB, a Swedish corporation with offices "
            'in Visby ("Seller"), and Halden Marine Ltd, a Delaware corporation ("Buyer"). '
            "Seller shall deliver the vessel to Buyer.",
            {"Seller": "Norvik Shipping AB", "Buyer": "Halden Marine Ltd"},
        ),
        (
            'Kestrel Holdings Ltd (hereinafter referred to as "the Landlord") lets the shop to '
            "Tomas Rell (hereinafter the Tenant). The Tenant shall pay the rent to the Landlord.",
            {"Landlord": "Kestrel Holdings Ltd", "Tenant": "Tomas Rell"},
        ),
        (
            "Ostby Bank plc (“Lender”) lends $4 million to Brevik Mills LLC (“Borrower”). "
            "Borrower shall repay Lender in May.",
            {"Lender": "Ostby Bank plc", "Borrower": "Brevik Mills LLC"},
        ),
        (
            'Norvik Corp ("Norvik" or the "Issuer") announced results. The Issuer made a profit.',
            {"Issuer": "Norvik Corp"},
        ),
        (
            'Ilse Marr of 4 Quay Street, Visby (the "Employee") works for Norvik. '
            "The Employee shall keep the secrets.",
            {"Employee": "Ilse Marr"},
        ),
        (
            "Petitioner Ilse Marr was convicted of fraud. Respondent Norvik Corp opposed the motion. "
            "Petitioner appealed the judgment, and the respondent paid the costs.",
            {"Petitioner": "Ilse Marr", "respondent": "Norvik Corp"},
        ),
        (
            "The plaintiff, Tomas Rell, sued the defendant, Halden Marine Ltd, in May. "
            "The defendant dismissed the plaintiff in June.",
            {"plaintiff": "Tomas Rell", "defendant": "Halden Marine Ltd"},
        ),
        (
            'Norvik AB and Halden Ltd (the "Parties") own the yard. The Parties share the costs.',
            {"Parties": None},
        ),
        (
            'Norvik Corp buys all shares of Halden Ltd (the "Shares"). The Shares carry votes.',
            {"Shares": None},
        ),
        (
            "Defendant Tomas Rell drove the car. Defendant Karin Holt kept watch. "
            "The defendant fled the town.",
            {"defendant": None},
        ),
    ],
)
def test_defined_terms_are_their_parties(annotate, text, parties):
    found = annotate(text)
    assert {term: meant(found, text, term) for term in parties} == parties


@pytest.mark.parametrize(
    ("text", "words", "name"),
    [
        ("Norvik and Halden bid for the yard. The former withdrew its offer.", "former", "Norvik"),
        ("Norvik and Halden bid for the yard. The former withdrew its offer.", "its", "Norvik"),
        ("Ilse Marr met Tomas Rell in Oslo. The latter sold a crane.", "latter", "Tomas Rell"),
        ("Norvik sued Halden, but the latter won the case.", "latter", "Halden"),
        ("Norvik, Halden and Brevik bid. The latter won the yard.", "latter", "Brevik"),
        ("Norvik, Halden and Brevik bid. The former won the yard.", "former", None),
        ("Sales rose in Norway and Sweden. The latter country cut taxes.", "country", "Sweden"),
        ("Norvik and Halden bid. The former minister left.", "former", None),
        ('"We are all better off," said Norvik Corp chairman Tomas Rell.', "We", None),
    ],
)
def test_one_of_two_and_all_of_us(annotate, text, words, name):
    assert meant(annotate(text), text, words) == name


@pytest.mark.parametrize(
    ("text", "words", "wrong"),
    [
        ("Ola ran a mill. The son of Tomas Rell, he went to sea.", "he", "Tomas Rell"),
        ("Rell drew the letter out, and with a quick movement hid it.", "it", "movement"),
        ("The dockers left. Prices righted themselves.", "themselves", "dockers"),
        ('Rell told reporters "they cannot keep us out".', "they", "reporters"),
        ("Mr Orm said he left. He said he was sad. Orm met the press. She wept.", "She", "Orm"),
    ],
)
def test_what_a_pronoun_cannot_mean(annotate, text, words, wrong):
    assert meant(annotate(text), text, words) != wrong
