"""What the words around a name say of its link, with the built-in table and with a reference."""

import pytest
from conftest import DBR, column

from extract.lexicon import table
from extract.lexicon.known import countries_in, demonyms, known_name
from kg import Graph

# A title, its class, and its description. All but the small towns are much linked to.
FAMOUS = [
    ("Paris", "City", "capital of France"),
    ("Athens", "City", "capital of Greece"),
    ("Moscow", "City", "capital of Russia"),
    ("Sydney", "City", "largest city of Australia"),
    ("Florence", "City", "city in Tuscany, Italy"),
    ("Toledo", "City", "city in Spain"),
    ("Leeds", "City", "city in England"),
    ("Leicester", "City", "city in England"),
    ("Georgia (country)", "Country", "country in the Caucasus"),
    ("Scotland", "Country", "country in the United Kingdom"),
    ("World Health Organization", "Organisation", "agency of the United Nations"),
    ("Federal Bureau of Investigation", "GovernmentAgency", "police agency"),
    ("Gil H. Marsh", "Politician", "American politician"),
    ("J. R. Varlo", "Writer", "English novelist"),
    ("Ilse Quenby", "Writer", "Estonian poet and novelist"),
    ("Tomas Rell", "Athlete", "Swedish runner (born 1995)"),
    ("Halden", "City", "town in Norway"),
    ("Leeds United F.C.", "SoccerClub", "football club in England, known for its striker"),
    ("Hydra", "Thing", "serpent of Greek myth"),
    ("Law society", "Thing", "association of lawyers"),
    ("Militia", "Organisation", "Armed force. A militia is a force of civilians"),
    ("Master of Laws", "University", "postgraduate academic degree"),
    ("Marxism", "Thing", "political philosophy"),
    ("Baltic Games", "Event", "sports competition"),
    ("Leicester Airport", "Airport", "airport in England, near Leeds"),
    ("Varlo College, Leeds", "College", "college in England"),
]
SMALL = [
    ("Paris, Texas", "City", "city in Texas"),
    ("Athens, Georgia", "City", "city in Georgia, United States"),
    ("Varlo College, Dublin", "College", "college in Ireland"),
    ("Dayton, Nevada", "City", "town in Nevada"),
]
ALIASES = {
    "World Health Organization": "WHO",
    "Federal Bureau of Investigation": "FBI",
    "Scotland": "Scot",
    "Marxism": "Marxists",
    "Leicester Airport": "Leicester",
    "Leeds United F.C.": "Leeds",
}


def iri(title):
    return f"<{DBR}{title.replace(' ', '_')}>"


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return Graph(tmp_path_factory.mktemp("plain") / "store")


@pytest.fixture(scope="module")
def referenced(tmp_path_factory):
    folder = tmp_path_factory.mktemp("referenced")
    lines = [
        "@prefix dbo: <http://dbpedia.org/ontology/> .",
        "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .",
        "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .",
    ]
    for title, kind, text in FAMOUS + SMALL:
        lines.append(
            f'{iri(title)} a dbo:{kind} ; rdfs:label "{title}" ; dbo:description "{text}" .'
        )
    for title, _, _ in FAMOUS:
        lines += [f"{iri(f'Page {n}')} dbo:wikiPageWikiLink {iri(title)} ." for n in range(200)]
    for title, alias in ALIASES.items():
        lines.append(f'{iri(title)} skos:altLabel "{alias}" .')
    (folder / "dump.ttl").write_text("\n".join(lines))
    graph = Graph(folder / "store")
    graph.add_reference(folder / "dump.ttl")
    return graph


@pytest.fixture(params=["plain", "referenced"])
def either(request):
    return request.getfixturevalue(request.param)


def linked(graph, text, date=None):
    """The titles that a text's names are the same as."""
    (found,) = graph.extract([{"text": text, "date": date}])
    targets = (target for mention in found.mentions for target in mention.same_as)
    return {target.removeprefix(DBR).replace("_", " ") for target in targets}


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("Norvik opened a depot in Paris, Texas.", "Paris"),
        ("Ilse Marr teaches in Athens, Georgia, in the United States.", "Athens"),
        ("Ilse Marr teaches in Athens, Georgia, in the United States.", "Georgia (country)"),
        ("The depot in Moscow, Idaho, closed in May.", "Moscow"),
        ("The firm, based in Paris, Tenn., makes valves.", "Paris"),
        ("She grew up in London, Ontario, and left at 18.", "London"),
        ("A tornado hit Athens, Ohio. Nobody in Athens was hurt.", "Athens"),
        ("The plant in Dublin, Ohio employs 300 people.", "Dublin"),
        ("He was born in Lebanon, Pennsylvania.", "Lebanon"),
        ("The Birmingham, Ala.-based bank raised its dividend.", "Birmingham"),
        ("They married in Perth, Scotland, in 1990.", "Perth"),
        ("The mill stands in Florence, South Carolina.", "Florence"),
        ("Norvik has a yard in Toledo, Ohio.", "Toledo"),
        ("Norvik has a yard in Dayton, Ohio.", "Dayton, Nevada"),
        ("Boats left Venice at dawn as oil neared the coast of Louisiana.", "Venice"),
        ("Alabama lost jobs when the works in Birmingham closed.", "Birmingham"),
        ("Its smelter at Goldendale, Washington, is idle.", "Washington, D.C."),
        ("The state of Washington sued Norvik.", "Washington, D.C."),
        ("She is a native of Auburn, New York.", "New York City"),
        ("Norvik opened an office in Batumi, Georgia.", "Georgia (U.S. state)"),
    ],
)
def test_a_town_is_not_its_famous_namesake(either, text, wrong):
    assert wrong not in linked(either, text)


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("Sydney Varlo runs the port. Sydney hired two auditors.", "Sydney"),
        ("Sofia Marr joined in May. The board gave Sofia a bonus.", "Sofia"),
        ("Chad Berg founded the firm. Investors trust Chad.", "Chad"),
        ("Georgia Lind wrote the report. Georgia's findings were ignored.", "Georgia (country)"),
        ("Florence Rell is a nurse. Patients adore Florence.", "Florence"),
        ("Anna Houston chairs the fund. Houston declined to comment.", "Houston"),
        ('Critics praised "Chicago" for its songs.', "Chicago"),
        ("Mr Jordan resigned on Monday.", "Jordan"),
        ("Dr Paris examined the crew.", "Paris"),
        ("The striker scored twice as Leeds beat Leicester.", "Leeds"),
        ("The striker scored twice as Leeds beat Leicester.", "Leicester"),
        ("The 31-year-old Scot won the race.", "Scotland"),
        ("Halden Inc raised its dividend.", "Halden"),
        ("Hydra Corp raised its dividend.", "Hydra"),
        ("The Law Society criticised the bill.", "Law society"),
        ("The Militia closed the port on Monday.", "Militia"),
        ("She received her Master of Laws in 1990.", "Master of Laws"),
        ("The Marxists won three seats.", "Marxism"),
        ("She won a medal at the 2018 Baltic Games.", "Baltic Games"),
        ("The striker scored twice as Leeds beat Leicester.", "Leicester Airport"),
        ("Senator Gil W. Marsh opposed the bill.", "Gil H. Marsh"),
    ],
)
def test_a_person_or_a_body_is_not_what_shares_its_name(either, text, wrong):
    assert wrong not in linked(either, text)


@pytest.mark.parametrize(
    "text",
    [
        "The Western Harbour Office (WHO) fined Norvik. The WHO closed the quay.",
        "The WHO (Western Harbour Office) fined Norvik.",
        "The Western Harbour Office, or WHO, fined Norvik.",
        "The Western Harbour Office fined Norvik. The WHO also closed the quay.",
        "Staff must file a written hazard order (WHO). The WHO goes to the master.",
        "The Inland Marine Fund (IMF) paid the claim. The IMF has few reserves.",
        "The England and Wales Cricket Board (ECB) banned him. The ECB met on Monday.",
        "The Disability Rights Commission sued Norvik. The DRC won.",
        "The Ferry Builders Institute (FBI) trains welders. The FBI has 40 pupils.",
        "The Ferry Builders Institute trains welders. The FBI has 40 pupils.",
        "Eastern Utilities (EU) raised its rates. EU blamed the price of coal.",
    ],
)
def test_an_acronym_that_the_text_spells_out_is_not_the_famous_one(either, text):
    assert linked(either, text) <= {"England", "Wales"}


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Norvik opened a depot in Paris, France.", "Paris"),
        ("Norvik has offices in Paris, Texas and Spain.", "Paris"),
        ("The depot in Houston, Texas, closed in May.", "Houston"),
        ("The depot in Moscow, Idaho, closed in May.", "Idaho"),
        ("Ilse Marr teaches in Athens, Georgia, in the United States.", "Georgia (U.S. state)"),
        ("Its smelter at Goldendale, Washington, is idle.", "Washington (state)"),
        ("She is a native of Auburn, New York.", "New York (state)"),
        ("The bank has branches in Boston, New York and Chicago.", "New York City"),
        ("Ministers met in Tbilisi, Georgia.", "Georgia (country)"),
        ("A firm from Texas bought a hotel in Venice, Italy.", "Venice"),
        ("The striker was born in Leeds.", "Leeds"),
        ("Sydney Varlo runs the port. She lives in Sydney.", "Sydney"),
        ("The WHO declared a pandemic.", "World Health Organization"),
        ("The World Health Organisation (WHO) met. The WHO agreed.", "World Health Organization"),
        ("The UN health agency (WHO) warned of cholera.", "World Health Organization"),
        ("The Organisation of Oil Exporting Countries met. OPEC cut its output.", "OPEC"),
        ("United Steel sells most of its pipes in the US.", "United States"),
    ],
)
def test_the_famous_one_is_still_linked(either, text, title):
    assert title in linked(either, text)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Norvik opened a depot in Paris, Texas.", "Paris, Texas"),
        ("The firm, based in Paris, Tex., makes valves.", "Paris, Texas"),
        ("Ilse Marr teaches in Athens, Georgia, in the United States.", "Athens, Georgia"),
        ("The novelist J.R. Varlo wrote the play.", "J. R. Varlo"),
        ("The poet Quenby published her first novel in 1950.", "Ilse Quenby"),
        ("She studied at Varlo College, Dublin, until 1990.", "Varlo College, Dublin"),
        ("She studied at Varlo College in Dublin.", "Varlo College, Dublin"),
        ("She won a medal at the Baltic Games.", "Baltic Games"),
        ("The FBI arrested two men.", "Federal Bureau of Investigation"),
        ("Senator Gil H. Marsh opposed the bill.", "Gil H. Marsh"),
    ],
)
def test_a_reference_links_other_wordings_of_a_name(referenced, text, title):
    assert title in linked(referenced, text)


def test_a_club_and_its_town_are_two_entities(referenced):
    texts = ["The striker scored twice for Leeds.", "Anna Marr lives in Leeds."]
    referenced.ingest([{"text": text} for text in texts])
    targets = column(referenced, 'SELECT ?t { ?e rdfs:label "Leeds" ; owl:sameAs ?t }')
    assert targets == [DBR + "Leeds", DBR + "Leeds_United_F.C."]


def test_a_document_names_nobody_who_is_not_yet_born(referenced):
    text = "The Swedish runner Tomas Rell won the race."
    assert linked(referenced, text, "2020-05-01") == {"Tomas Rell"}
    assert linked(referenced, text, "1987-05-01") == set()


def test_the_tables_speak_only_of_known_places():
    signs = table("namesakes.toml").values()
    named = {
        place for sign in signs if "also_in" in sign for place in sign["cues"] + sign["also_in"]
    }
    for place in named - {"a state"}:
        assert place in [known.title for known in known_name(place.partition(" (")[0])]
    assert all(map(known_name, demonyms().values()))


def test_a_title_shows_its_country():
    assert countries_in("House of Commons of Canada") == countries_in("Canadian Army") == {"Canada"}
    assert countries_in("Labour Party (UK)") == {"United Kingdom"}
