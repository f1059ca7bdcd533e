"""What kind of thing a name is, what it is called, and which like names are other things."""

import pytest
from test_identity import entity_at

from kg import Graph
from kg.identity.guises import namesakes
from kg.identity.types import type_among
from kg.identity.wording import is_contracted, is_misprint
from kg.index.entities import Tally


def types_in(annotate, text):
    return {entity.label: entity.type for entity in annotate(text).entities}


@pytest.mark.parametrize(
    ("text", "label", "kind"),
    [
        ("The film Anna Holt won a prize.", "Anna Holt", "Work"),
        ("In the film Anna Holt plays a nurse.", "Anna Holt", "Person"),
        ("After the play Gil Marsh thanked the cast.", "Gil Marsh", "Person"),
        ("He joined the band Gil Marsh in 2001.", "Gil Marsh", "Organization"),
        ("The company Anna Holt runs makes boats.", "Anna Holt", "Person"),
        ("The tanker Norvik Star sank off Visby.", "Norvik Star", "Product"),
        ("The Tarn Horizon drilling rig sank.", "Tarn Horizon", "Product"),
        ("A trawler sank near the North Sea rig.", "North Sea", "Location"),
        ("They moved to the town of Varlo.", "Varlo", "Location"),
        ("A faulty heat pump (HP) caused the fire. The HP was replaced.", "HP", "iMisc"),
        ("He met the central bank (ECB) yesterday.", "ECB", "Organization"),
        (
            "The notes are rated A by Brindle's and B by Marr and Holt's.",
            "Brindle's",
            "Organization",
        ),
        ("The notes are rated A by Marr and Holt's.", "Marr and Holt's", "Organization"),
        ("Its profit was dwarfed by Norvik's.", "Norvik", "Organization"),
        ("Guardsman Joseph Tarvik was cleared.", "Joseph Tarvik", "Person"),
        ("Lord Tarvik opposed the bill.", "Lord Tarvik", "Person"),
        ('He said: "We will miss (Paul) Tarvik."', "Paul Tarvik", "Person"),
        ("French Finance Minister Anna Holt resigned.", "France", "Location"),
        ("Senate Minority leader Anna Holt resigned.", "Senate", "Organization"),
        (
            "Norvik bought U.S.-based Halden Marine Corp in May.",
            "Halden Marine Corp",
            "Organization",
        ),
        (
            "Madeira Inc grew. Sales rose in Madeira. Madeira is sunny.",
            "Madeira Inc",
            "Organization",
        ),
        ("The striker will miss Sweden's match.", "Sweden", "Location"),
        ("He converted to Islam.", "Islam", "iMisc"),
        ("Sterling fell against the dollar.", "Sterling", "iMisc"),
        ("Lawmakers on Capitol Hill met.", "Capitol Hill", "Location"),
        ("Tarn United won the Baltic League.", "Baltic League", "Event"),
        ("They bought a million doses of Zentra.", "Zentra", "Product"),
        ("The Duchess of Visby opened the yard.", "Duchess of Visby", "Person"),
        ("The Tarn City striker scored.", "Tarn City", "Organization"),
        ("Chelsea Rell, 17, left. Chelsea won. Chelsea paid.", "Chelsea Rell", "Person"),
        ("Ministers want ID cards.", "ID cards", "iMisc"),
        ("Norvik recalled its Zentra console.", "Zentra", "Product"),
        ("Norvik sells a Norvik console. Norvik said it would hire.", "Norvik", "Organization"),
        ("Brindle is a sitcom. The last episode of Brindle was long.", "Brindle", "Work"),
        ("The USS Tarn left port.", "USS Tarn", "Product"),
        (
            "Brindle shares fell. A Brindle spokeswoman declined to comment.",
            "Brindle",
            "Organization",
        ),
        ("Zentra's mother wept. Zentra was diagnosed in May.", "Zentra", "Person"),
        ("Melvik, Norway (CNN) Snow fell all day.", "Melvik", "Location"),
        ("The CCTV showed a van.", "CCTV", "iMisc"),
    ],
)
def test_a_name_has_the_label_and_type_that_its_words_give(annotate, text, label, kind):
    assert types_in(annotate, text)[label] == kind


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Trade and Industry Secretary Anna Holt resigned.", ["Anna Holt"]),
        ("Norvik's notes are rated CCC.", ["Norvik"]),
        ("Anna Holt clicked on Comments and then on Reply.", ["Anna Holt"]),
        (
            "Mr Marr sued Mr Holt. Mr Holt sued Mr Marr. The Marr-Holt feud went on.",
            ["Marr", "Holt", "Marr-Holt"],
        ),
        (
            "She lives in Rhoslan. He came from Rhoslan too. Mary Ann Rhoslan was their aunt.",
            ["Rhoslan", "Mary Ann Rhoslan"],
        ),
    ],
)
def test_only_names_are_names(annotate, text, names):
    assert [entity.label for entity in annotate(text).entities if entity.forms] == names


def test_a_work_is_not_the_first_name_of_its_hero(annotate):
    found = annotate("The film Anna is about the singer Anna Holt. Anna won two prizes.").entities
    assert {e.label: e.forms for e in found if e.forms} == {
        "Anna": ["Anna"],
        "Anna Holt": ["Anna Holt"],
    }


def test_a_plural_term_has_its_own_singular(annotate):
    keys = {entity.key for entity in annotate("The council raised taxes and sold data.").entities}
    assert keys == {"council", "tax", "data"}


def test_a_new_name_is_not_given_to_a_source_that_was_quoted(annotate):
    text = (
        'Norvik lost money. Norvik sued its auditor. Norvik settled. "It is over," said the Tarn '
        "Gazette. Two directors remain defendants. The company changed its name to Halden Inc."
    )
    assert "Tarn Gazette" in types_in(annotate, text)


@pytest.mark.parametrize(
    ("label", "tally", "kind"),
    [
        ("Zentra", Tally(types={"Organization": 20, "Product": 7}), "Product"),
        ("Zentra", Tally(types={"Organization": 3, "Product": 2}), "Organization"),
        ("Zentra Inc", Tally(types={"Organization": 20, "Product": 7}), "Organization"),
        ("Zentra", Tally(types={"Organization": 5, "iMisc": 30}), "iMisc"),
        ("Baltic Timber Agreement", Tally(types={"Organization": 5}), "Law"),
        ("Gross Regional Product", Tally(types={"Organization": 5}), "iMisc"),
        ("UN Habitat Programme", Tally(types={"Organization": 5}), "Organization"),
        ("Class B", Tally(types={"Organization": 5}), "iMisc"),
        ("HP", Tally(types={"Organization": 9, "iMisc": 1}, forms={"heat pump": 1}), "iMisc"),
        (
            "Gil Marsh",
            Tally(types={"Organization": 7, "Person": 4}, offices={"chair": 3}),
            "Person",
        ),
    ],
)
def test_the_type_that_is_shown_weighs_the_votes(label, tally, kind):
    assert type_among([tally], label) == kind


def test_like_words_are_not_all_misprints_or_contractions():
    assert is_misprint("haliburton", "halliburton") and is_misprint("bundesbnak", "bundesbank")
    assert not is_misprint("politico", "politics") and not is_misprint("changchun", "cancun")
    assert is_contracted("tw", "tarnwerke") and is_contracted("tarnisk", "tarniskneftegas")
    assert not is_contracted("wt", "tarnwerke") and not is_contracted("tarn", "tarnwerke")


@pytest.mark.parametrize(
    ("guises", "parted"),
    [
        ({"as_club": 9, "as_town": 2}, ["as_town"]),
        ({"as_club": 9, "as_town": 1}, []),
        ({"in_football": 9, "in_rugby": 3, "near_rugby": 1}, ["in_rugby", "near_rugby"]),
        ({"in_football": 9, "in_rugby": 2}, []),
        ({"in_football": 9, "in_rugby": 3, "as_thing": 20}, []),
        ({"=mexico": 9, "=italy": 3, "?italy": 2, "^italy": 2}, ["=italy", "?italy"]),
        ({"=mexico": 2, "=italy": 2, "?peru": 1, "^peru": 1}, ["=italy", "=mexico", "?peru"]),
    ],
)
def test_clubs_and_national_bodies_are_parted_on_evidence(guises, parted):
    assert sorted(namesakes("name", guises)) == parted


ROWS = [
    ("1987-03-02", "West Germany sold ships to Oslo."),
    ("1987-03-03", "Germany raised rates, officials in Bonn said."),
    ("1987-03-04", "Germany was ruled by Hitler, a historian in Bonn said."),
    ("2005-03-02", "Germany cut taxes, officials in Bonn said."),
    ("2005-03-03", "Oil from the Gulf reached Louisiana."),
    ("2005-03-04", "Storms crossed the Gulf of Mexico."),
    ("2005-03-05", "Ships left the Gulf for fear of Iran."),
    ("2005-03-06", "Floods closed schools in Hubei and Wuhan."),
    ("2005-03-07", "Drought ruined crops in Hebei and Wuhan."),
    ("2005-04-01", "Leeds signed a striker."),
    ("2005-04-02", "Leeds sold their goalkeeper."),
    ("2005-04-03", "A mill closed in Leeds."),
    ("2005-04-04", "A school opened in Leeds."),
    ("2005-04-05", "A bank failed in Leeds."),
    ("2005-05-01", "The U.S. Tidal Survey measured the wave."),
    ("2005-05-02", "The United States Tidal Survey issued a warning."),
    ("2005-05-03", "The Health Department shut a cafe in Lima."),
    ("2005-05-04", "The Department of Health hired nurses in Tartu."),
]


@pytest.fixture(scope="module")
def places(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("places") / "store")
    graph.ingest({"id": n, "text": text, "date": day} for n, (day, text) in enumerate(ROWS))
    return graph


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Germany raised", "West Germany sold", True),
        ("Germany was ruled", "West Germany sold", False),
        ("Germany cut", "West Germany sold", False),
        ("U.S. Tidal Survey measured", "United States Tidal Survey issued", True),
        ("Health Department shut", "Department of Health hired", False),
        ("Gulf reached", "Gulf of Mexico", True),
        ("Gulf for fear", "Gulf of Mexico", False),
        ("Hubei", "Hebei", False),
        ("Leeds signed", "Leeds sold", True),
    ],
)
def test_a_short_place_name_means_what_its_document_shows(places, one, other, is_same):
    assert (entity_at(places, one) == entity_at(places, other)) == is_same


def test_a_club_is_not_its_town(places):
    rows = places.query('SELECT ?type { ?e rdfs:label "Leeds" ; kg:canonical ?e ; a ?type }')
    types = {row["type"].rpartition("#")[2] for row in rows}
    assert {"Location", "Organization"} <= types


@pytest.mark.parametrize(
    ("text", "per"),
    [
        ("It bought the shares at 3.50 dlrs each.", "each"),
        ("They paid $4 apiece for the shares.", "each"),
        ("He earns $5 each week.", None),
    ],
)
def test_a_price_for_each_is_no_total(annotate, text, per):
    assert [m.amount.per for m in annotate(text).mentions if m.amount] == [per]


@pytest.mark.parametrize("surnames", [("Landry", "Landrieu"), ("Kerrow", "Currow")])
def test_two_people_whose_surnames_sound_alike_stay_two(graph, surnames):
    texts = [
        f"Ilse {surname} spoke in Tartu about Norvik and Halden Marine on day {n}."
        for surname in surnames
        for n in range(3)
    ]
    graph.ingest([{"id": str(n), "text": text} for n, text in enumerate(texts)])
    assert len({graph.lookup(f"Ilse {surname}").taken.iri for surname in surnames}) == 2


def test_a_word_before_a_ticker_is_no_country(annotate):
    found = annotate("The note was withdrawn.", title="TARN AMERICAN <TAM> NOTE ISSUE CANCELED")
    assert "United States" not in [entity.label for entity in found.entities]


def test_where_someone_was_born_is_not_their_other_name(annotate):
    found = annotate("New Zealand-born DJ Gil Marsh takes over the show.")
    assert {"New Zealand", "Gil Marsh"} <= {entity.label for entity in found.entities}
