"""Dossiers, neighbours and paths, on one small store of news."""

import html
import json

import msgspec
import pytest
from conftest import kg, running_server

from benchmarks.dossiers import first_lines
from kg import Graph

NEWS = {
    "fire-1": ("03-04", "Norvik Shipping closed its Kalmar shipyard after a fire on Monday."),
    "fire-2": ("03-05", "Norvik Shipping has closed the Kalmar shipyard, where a fire broke out."),
    "fire-3": ("06-20", "Profits fell. In March Norvik Shipping closed its Kalmar shipyard after a fire."),
    "ferries": ("04-02", "Swedish ferry operator Norvik Shipping launched an electric catamaran."),
    "denial": ("04-03", "Norvik Shipping did not launch an electric catamaran."),
    "offer": ("04-10", "Norvik Shipping offered to buy Halden Marine Ltd for $40 million."),
    "deal": ("05-02", "Swedish ferry operator Norvik Shipping bought Halden Marine Ltd for $45 million."),
    "chair-1": ("02-01", "Norvik Shipping chairman Ilse Marr opened a terminal in London."),
    "chair-2": ("05-09", "Ilse Marr, the chairman of Norvik Shipping, won an export prize."),
    "claim": ("05-20", 'Tomas Rell was angry. "Brevik Bank hid the losses. Brevik Bank bribed an auditor," he said.'),
    "founder": ("01-15", "Jonas Berg founded Halden Marine Ltd in 1998."),
    "party": ("01-20", "The guests at the opera included Ilse Marr, Petra Lind and Jonas Berg."),
    "scrap": ("01-21", "It rained all day, as it does in Ystad."),
    **{
        f"london-{n}": (f"07-0{n}", f"{name} opened an office in London.")
        for n, name in enumerate(("Osmo Foods Ltd", "Lumen Optics Ltd", "Tarn Steel Ltd", "Vela Air Ltd"), 1)
    },
}  # fmt: skip
ROWS = [{"id": id, "date": f"2024-{day}", "text": text} for id, (day, text) in NEWS.items()]


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("dossiers") / "store")
    graph.ingest(ROWS)
    return graph


@pytest.fixture(scope="module")
def norvik(news):
    return news.entity("Norvik Shipping")


def event_of(view, document):
    (event,) = (e for e in view.events if document in [source.document for source in e.sources])
    return event


@pytest.mark.parametrize(
    ("name", "summary"),
    [
        ("Norvik Shipping", "Swedish ferry operator"),
        ("London", "City"),
        ("Petra Lind", ""),
    ],
)
def test_the_first_line_says_what_it_is(news, name, summary):
    assert news.entity(name).summary == summary


def test_an_office_told_twice_is_one_line_with_its_dates(news):
    view = news.entity("Ilse Marr")
    (office,) = view.relations
    assert (office.text, office.documents) == ("Ilse Marr, chairman of Norvik Shipping", 2)
    assert office.note == "reported 2024-02 to 2024-05"
    assert {event.fact.action for event in view.events[:2]} == {"open", "win"}
    assert "be" not in [event.fact.action for event in view.events]


def test_a_deal_shows_its_outcome_and_is_no_event_as_well(norvik):
    (deal,) = (line for line in norvik.relations if line.type == "acquisition")
    assert deal.text == "Acquisition of Halden Marine Ltd by Norvik Shipping for $45 million"
    assert deal.note == "completed 2024-05-02; earlier offered 2024-04-10"
    assert deal.source.document == "deal"
    assert not [event for event in norvik.events if "Halden" in event.text]


def test_the_event_of_the_most_documents_comes_first_and_once(norvik):
    first, *others = norvik.events
    assert first.documents == 3
    assert {source.document for source in first.sources} == {"fire-1", "fire-2", "fire-3"}
    assert first.text == first.sources[0].text
    assert not [event for event in others if "shipyard" in event.text]


def test_a_denial_is_not_folded_into_what_it_denies(norvik):
    launch, denial = event_of(norvik, "ferries"), event_of(norvik, "denial")
    assert (launch.documents, launch.fact.factuality) == (1, "Asserted")
    assert (denial.documents, denial.fact.factuality) == (1, "Denied")


def test_a_claim_is_shown_with_its_denial(examples):
    events = examples.entity("Norvik").events
    assert sorted(e.fact.factuality for e in events if e.fact.action == "ignore") == [
        "Asserted",
        "Denied",
    ]


def test_a_quoted_claim_names_its_speaker(news):
    (hiding,) = (event for event in news.entity("Brevik Bank").events if "hid" in event.text)
    assert hiding.text == '"Brevik Bank hid the losses."'
    assert hiding.note == "according to Tomas Rell"


def test_an_entity_without_facts_has_its_documents(news):
    view = news.entity("Ystad")
    assert (view.events, view.relations, view.documents) == ([], [], 1)
    assert (
        f"{NEWS['scrap'][1]}  (1 sentence; scrap, 2024-01-21)" in kg(news, "entity", "Ystad").stdout
    )


def test_documents_come_in_pages(news):
    pages = [news.entity("London", limit=2, page=page) for page in (1, 2, 3)]
    named = [document.source.document for view in pages for document in view.named_in]
    assert sorted(named) == ["chair-1", "london-1", "london-2", "london-3", "london-4"]
    assert [view.has_more for view in pages] == [True, True, False]


def test_neighbours_come_from_all_sentences_and_all_names(graph):
    openings = [
        {"id": f"a{n}", "text": f"Norvik Ltd hired Ilse Marr for job {n}."} for n in range(125)
    ]
    late = "It rained. " + " ".join(f"Norvik Ltd sent crate {n} to France." for n in range(130))
    graph.ingest([*openings, {"id": "late", "text": late + " Norvik Ltd met Gaul Inc in France."}])
    graph.merge("Gaul Inc", into="France")
    assert [(one.label, one.sentences) for one in graph.neighbours("Norvik")[1:]] == [
        ("France", 131),
        ("Ilse Marr", 125),
    ]


def test_text_json_and_pages_show_one_dossier(news, norvik, tmp_path):
    as_json = json.loads(kg(news, "entity", "Norvik Shipping", "--format", "json").stdout)
    assert as_json == json.loads(msgspec.json.encode(norvik))
    news.publish(
        tmp_path,
        base="https://example.org/",
        license="https://example.org/l",
        pages=True,
        text=True,
    )
    with running_server(news) as client:
        assert client.get("api/entity", params={"name": "Norvik Shipping"}).json() == as_json
        served = client.get("page/entity/norvik_shipping").text
    static = (tmp_path / "entity/norvik_shipping/index.html").read_text()
    lines = [norvik.summary, *(r.note for r in norvik.relations), *(e.text for e in norvik.events)]
    for shown in (kg(news, "entity", "Norvik Shipping").stdout, served, static):
        rest = html.unescape(shown)
        for line in filter(None, lines):
            assert line in rest
            rest = rest.partition(line)[2]


def test_a_path_prefers_relations_to_a_shared_sentence(news):
    best, *others = news.path("Ilse Marr", "Halden Marine")
    assert best.entities == ["Ilse Marr", "Norvik Shipping", "Halden Marine Ltd"]
    assert [(hop.relation.type, hop.relation.status) for hop in best.hops] == [
        ("affiliation", "asserted"),
        ("acquisition", "completed"),
    ]
    assert best.hubs == []
    assert ["Ilse Marr", "Jonas Berg", "Halden Marine Ltd"] in [path.entities for path in others]
    shown = kg(news, "path", "Ilse Marr", "Halden Marine")
    assert "for $45 million [completed 2024-05-02" in shown.stdout
    assert "deal, 2024-05-02" in shown.stdout and "hub" not in shown.stderr


def test_a_path_says_when_two_meet_only_through_a_hub(news):
    found = news.path("Osmo Foods", "Vela Air")
    assert [(path.entities[1], path.hubs) for path in found] == [("London", ["London"])]
    (note,) = found.notes
    assert "meet only through a hub: London, which 5 of 17 documents name" in note
    assert note in kg(news, "path", "Osmo Foods", "Vela Air").stderr


def test_a_step_that_ties_three_is_printed_once(examples):
    shown = kg(examples, "path", "Norvik", "Halden").stdout
    assert "Norvik Shipping – European Commission – Halden Marine" in shown
    assert shown.count("→ opened → an inquiry") == 1


def test_play_leaning_lines_and_rewordings_give_way(graph):
    texts = {
        "match": "Visby Rovers won the Baltic Cup on Sunday. Visby Rovers hit the crossbar in the 33rd minute.",
        "bill": "Ministers want a tax on stadiums. Visby Rovers rejected the plan on Monday.",
        "fund-1": "Visby Rovers set up a $20m fund for young players on Friday.",
        "fund-2": "Visby Rovers pledged $20 million to help children into football.",
        "ground": "The town is growing. In 2019 Visby Rovers built a stadium in Gotland.",
    }  # fmt: skip
    graph.ingest([{"id": id, "date": "2024-05-06", "text": text} for id, text in texts.items()])
    lines = [event.text for event in graph.entity("Visby Rovers").events]
    assert sum("$20" in line for line in lines) == 1
    for words in ("Baltic Cup", "$20", "built a stadium"):
        assert any(words in line for line in lines[:3])


def ingest(graph, texts):
    graph.ingest([{"id": str(n), "date": "2024-05-06", "text": t} for n, t in enumerate(texts)])


CLUB_NEWS = [
    "Visby Rovers have sacked their coach after a row over wages.",
    "Visby Rovers won the Baltic Cup for the first time in their history.",
    "Visby Rovers have reported a record loss of $4m.",
    "Visby Rovers have sued a builder over a collapsed roof.",
    "Visby Rovers have filed a lawsuit against the builder of a roof that collapsed.",
    "Visby Rovers will play Ystad on Saturday.",
    "Tomas Rell believes Visby Rovers can improve.",
    "Ystad, Kalmar, Visby Rovers and Lund entered a raffle.",
    "Visby Rovers striker Jonas Berg enjoys fishing with his uncle.",
]


def test_news_comes_before_fixtures_views_and_passing_mentions(graph):
    ingest(graph, CLUB_NEWS)
    lines = [event.text for event in graph.entity("Visby Rovers", limit=4).events]
    assert set(CLUB_NEWS[:3]) < set(lines) < set(CLUB_NEWS[:5])
    assert sum("roof" in event.text for event in graph.entity("Visby Rovers").events) == 1


def test_a_whole_sentence_needs_no_note_that_it_is_a_plan(graph):
    ingest(graph, ["Norvik Shipping will close its Kalmar shipyard next year."])
    (event,) = graph.entity("Norvik Shipping").events
    assert (event.fact.factuality, event.note) == ("Planned", "")


def test_a_lone_office_of_a_much_named_person_is_no_line_and_no_hop(graph):
    mentions = [f"Ilse Marr opened school number {n}." for n in range(30)]
    ingest(graph, [*mentions, "Ilse Marr, the president of Brevik Bank, smiled."])
    assert not graph.entity("Ilse Marr").relations
    (hop,) = graph.path("Ilse Marr", "Brevik Bank")[0].hops
    assert hop.relation is None


def test_the_lines_for_labelling_are_those_that_the_command_prints(news, norvik):
    lines = list(first_lines(norvik))
    shown = kg(news, "entity", "Norvik Shipping").stdout
    places = [shown.index(line["line"]) for line in lines if line["part"] != "missing"]
    assert len(lines) == 10
    assert places == sorted(places)


def test_a_chain_with_no_one_who_acts_is_in_the_passive(graph):
    ingest(graph, ["The Kalmar shipyard was closed on Monday."])
    (sentence,) = graph.summarize("shipyard").sentences
    assert sentence.chain[1:] == ["was closed", "on Monday"]


def test_a_description_that_needs_its_document_is_not_the_first_line(graph):
    texts = ["Norvik Shipping, the owner of the wrecked vessel, paid a fine."] * 2
    ingest(graph, [*texts, "Norvik Shipping, a Swedish ferry operator, hired a pilot."])
    assert graph.entity("Norvik Shipping").summary == "Swedish ferry operator"


def test_a_headline_stands_in_for_a_lead_that_does_not_name_it(graph):
    ingest(graph, CLUB_NEWS)
    title = "Visby Rovers clinch promotion in extra-time"
    graph.ingest([{"id": "final", "title": title, "text": "Jonas Berg scored twice in the rain."}])
    assert title in [event.text for event in graph.entity("Visby Rovers").events]


def test_a_document_about_it_outranks_a_mention_in_another(graph):
    own = "Norvik Shipping has opened a terminal for timber in Kalmar."
    passing = "Norvik Shipping sold a crane to a scrap merchant in Ystad on Monday."
    rain = [f"It rained on day {n}. The quay of Norvik Shipping was wet." for n in range(8)]
    ingest(graph, [own, f"Steel is dear. Scrap is scarce. Prices are up. {passing}", *rain])
    assert [event.text for event in graph.entity("Norvik Shipping", limit=1).events] == [own]


def test_a_club_is_known_by_its_players(graph):
    ingest(graph, [f"Visby Rovers striker {name} scored." for name in ("Jonas Berg", "Tomas Rell")])
    assert graph.entity("Visby Rovers").summary == "Football club"


def test_the_office_in_the_first_line_has_its_dates(graph):
    text = "Treasury Secretary Ilse Marr opened school number {}."
    graph.ingest(
        [{"id": str(n), "date": f"2024-0{n}-01", "text": text.format(n)} for n in range(1, 10)]
    )
    view = graph.entity("Ilse Marr")
    assert view.summary == "Treasury Secretary [reported 2024-01 to 2024-09]"
    assert not view.relations


FIRM_NEWS = [
    "Norvik Shipping has painted its ferries green to please its passengers.",
    "Norvik Shipping has warned its crews against smoking on the car decks.",
]
# They make an entity well known, and tell nothing of it.
RAIN = [f"It rained on day {n}. It was wet at the quay of Norvik Shipping." for n in range(8)]


@pytest.mark.parametrize(
    "lesser",
    [
        "Timber exports reached a record in March after a mild winter, Norvik Shipping said.",
        "Osmo Foods Ltd has closed its largest dairy, its lawyer told Norvik Shipping.",
        "Norvik Shipping will win the largest contract in its history, analyst Tomas Rell said.",
        "Norvik Shipping accepted bids for 6 billion crowns at today's tender.",
        "Norvik Shipping will sell 2 billion crowns of ten-year bonds in Oslo.",
        "Norvik Shipping sold 18,610 tickets in March, up from 15,520 a year earlier.",
        "Norvik Shipping exported 612,000 tonnes of timber to Germany in February.",
        "Norvik Shipping has appointed Petra Lind vice president for catering.",
        "Norvik Shipping will not announce any changes to its summer timetable.",
        "Norvik Shipping opens a new terminal for timber in the port of Kalmar.",
        "But Norvik Shipping has sold its largest ferry to a buyer in Greece.",
    ],
    ids=(
        "source", "hearer", "analyst", "tender", "bonds", "figures", "cargo", "staffing", "no event",
        "caption", "sequel",
    ),
)  # fmt: skip
def test_its_own_small_news_outranks_a_lead_that_is_no_news_of_it(graph, lesser):
    ingest(graph, [lesser, *FIRM_NEWS, *RAIN])
    assert {e.text for e in graph.entity("Norvik Shipping", limit=2).events} == set(FIRM_NEWS)


@pytest.mark.parametrize(
    "diary",
    [
        "Ilse Marr was meeting her advisers in the capital this afternoon.",
        "Ilse Marr will testify to the harbour committee in Stockholm.",
        "Ilse Marr has arrived in Oslo after a night on the train.",
    ],
)
def test_what_someone_said_outranks_where_they_are(graph, diary):
    said = "Ilse Marr said that harbour dues were too high for small ships."
    ingest(graph, [diary, said])
    assert [event.text for event in graph.entity("Ilse Marr", limit=1).events] == [said]


def test_the_steps_of_one_long_story_outrank_a_stray_remark(graph):
    setting = (
        " The ferry Aurora sank off Gotland in a storm, and oil from the wreck fouled beaches."
    )
    steps = [
        "Norvik Shipping has admitted blame for the wreck of the Aurora.",
        "Norvik Shipping has sacked the captain of the Aurora.",
        "Norvik Shipping has paid fishermen on Gotland for their ruined nets.",
        "Norvik Shipping has hired Dutch divers to pump out the tanks.",
    ]
    stray = "Cranes are dear. Steel is scarce. Norvik Shipping rented a crane in Ystad in May."
    ingest(graph, [*(step + setting for step in steps), stray, *RAIN])
    assert {e.text for e in graph.entity("Norvik Shipping", limit=4).events} == set(steps)


def test_a_remark_on_an_event_does_not_take_its_place(graph):
    told = "Norvik Shipping suspended interest payments on its bank debt in February."
    remark = "Norvik Shipping would not have suspended interest payments on its bank debt if it had won aid."
    ingest(graph, [remark, *(f"Bank {n} is worried. Loans are dear. {told}" for n in range(12))])
    assert graph.entity("Norvik Shipping").events[0].text == told


def test_a_resignation_is_one_line_in_whatever_clause(graph):
    texts = [
        "Before she resigned on Monday, Ilse Marr had run the harbours and the railways.",
        "Ilse Marr, who has resigned, built her name as a plain speaker.",
    ]
    ingest(graph, texts)
    assert len(graph.entity("Ilse Marr").events) == 1


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("Visby Rovers boss Ilse Marr", "Ilse Marr, the manager of Visby Rovers,"),
        ("Swedish leader Ilse Marr", "Ilse Marr, the leader of Sweden,"),
    ],
)
def test_the_office_in_the_first_line_is_not_listed_in_other_words(graph, usual, other):
    texts = [f"{usual} opened school number {n}." for n in range(4)] + [f"{other} smiled."]
    graph.ingest([{"id": str(n), "text": text} for n, text in enumerate(texts)])
    view = graph.entity("Ilse Marr")
    assert (view.summary, view.relations) == (usual.removesuffix(" Ilse Marr"), [])


def test_an_international_body_is_no_owner_of_its_agencies(graph):
    text = "The United Nations' World Food Programme sent rice to camp number {}."
    ingest(graph, [text.format(n) for n in range(10)])
    view = graph.entity("United Nations")
    assert (view.relation_count, view.relations) == (1, [])


def test_a_club_s_own_news_outranks_that_of_its_players(graph):
    own = "Tomas Rell has criticised the high price of tickets at Visby Rovers."
    player = "Visby Rovers striker Jonas Berg has won a record prize for his poems."
    ingest(graph, [player, own, *CLUB_NEWS[:3], *CLUB_NEWS[5:8], *CLUB_NEWS[3:5]])
    lines = [event.text for event in graph.entity("Visby Rovers").events]
    assert lines.index(own) < lines.index(player)


@pytest.mark.parametrize(
    "aside",
    [
        "The loan was approved by Norvik Shipping in May.",
        "Prices in Ystad rose in May when Norvik Shipping closed a yard.",
        "Norvik Shipping had ordered a survey in May.",
    ],
    ids=("unnamed subject", "side clause", "bare"),
)
def test_a_passing_mention_that_reads_alone_comes_first(graph, aside):
    whole = "Norvik Shipping moved its head office from Kalmar to Visby in May."
    opening = "Steel is dear. Scrap is scarce. Wages are up."
    ingest(graph, [f"{opening} {aside}", f"{opening} {whole}"])
    assert [event.text for event in graph.entity("Norvik Shipping", limit=1).events] == [whole]


def test_a_deal_s_row_is_not_retold_as_what_a_firm_said(graph):
    offer = "Osmo Foods Ltd offered to buy Norvik Shipping for $40 million."
    answer = "Norvik Shipping said its board has rejected Osmo Foods Ltd's offer to buy it."
    ingest(graph, [offer, "Norvik Shipping rejected a takeover bid from Osmo Foods Ltd.", answer])
    view = graph.entity("Norvik Shipping")
    assert ([row.type for row in view.relations], view.events) == (["acquisition"], [])


def test_a_departure_recalled_late_in_a_document_does_not_take_its_date(graph):
    opening = "Steel is dear. Scrap is scarce. Wages are up. Orders are few. Yards are idle."
    ingest(graph, [f"{opening} Norvik Shipping's chairman, Ilse Marr, stepped down after a row."])
    (office,) = graph.entity("Norvik Shipping").relations
    assert office.note == "departed; reported 2024-05"


def test_a_bare_alliance_is_no_description(graph):
    texts = ["Norvik Shipping, an alliance, paid a fine."] * 2
    ingest(graph, [*texts, "Norvik Shipping, a Swedish ferry operator, hired a pilot."])
    assert graph.entity("Norvik Shipping").summary == "Swedish ferry operator"
