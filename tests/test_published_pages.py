import re
import shutil
from itertools import product

import pytest
import rdflib
from crawling import Page, crawl, crawl_folder
from rdflib import DCAT, DCTERMS, VOID, URIRef
from starlette.testclient import TestClient
from test_ontology import KG
from test_publish import BASE, TERMS, all_text, dumped, files_in

from kg import Graph, ontology_terms
from kg.server import create_app

CC0 = "https://creativecommons.org/publicdomain/zero/1.0/"
ROOT_NODE = URIRef(BASE + "void.ttl#dataset")


@pytest.fixture(scope="module")
def yards(tmp_path_factory):
    """Norvik Group has facts for three pages."""
    graph = Graph(tmp_path_factory.mktemp("yards") / "store")
    deeds = product(("bought", "sold", "painted", "leased", "repaired"), range(2, 46))
    lines = [f"Norvik Group quietly {verb} {number} cranes." for verb, number in deeds]
    texts = [" ".join(lines[start : start + 20]) for start in range(0, len(lines), 20)]
    texts += [
        "Norvik Group bought Halden Marine for $40 million. Ilse Marr sued Norvik Group. "
        "Norvik Group said that the harbour was unspeakably shallow. "
        "Ilse Marr, a famously tireless welder, sold a tug to Norvik Group.",
        "Karl Moe met Ilse Marr. She wrote <script>alert(1)</script> on a wall.",
        "Norvik Holding hired Karl Moe.",
    ]
    graph.ingest([{"id": f"d{n}", "text": text} for n, text in enumerate(texts)])
    graph.merge("Norvik Holding", into="Norvik Group")
    return graph


@pytest.fixture(scope="module", params=[True, False], ids=["text", "no-text"])
def site(request, yards, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (edition,) = yards.publish(folder, pages=True, text=request.param, **TERMS)
    return folder, edition


def slug_of(iri):
    return iri.rpartition("/")[2]


def text_of(path):
    return Page(path.read_text()).text


def test_a_publication_has_no_dead_link_and_needs_no_server(site):
    pages, dead = crawl_folder(site[0], BASE)
    assert dead == [] and len(pages) > 10
    for url, page in pages.items():
        assert not page.tags & {"script", "form"}, url
        assert len(page.ids) == len(set(page.ids)), url
        assert "localhost" not in "".join([page.text, *page.links]), url
        assert " 0 sentences" not in page.text, url
        assert "iMisc" not in page.text or url.endswith("ontology.html"), url


def test_an_entitys_pages_and_turtle_hold_all_its_facts(site, yards):
    folder, slug = site[0], slug_of(yards.entity("Norvik Group").iri)
    roles = ("subject", "object", "speaker")
    found = (yards.facts(**{role: "Norvik Group"}, min_confidence=0) for role in roles)
    facts = {slug_of(fact.iri) for some in found for fact in some}
    listed = {slug_of(f.iri) for role in roles for f in yards.facts(**{role: "Norvik Group"})}
    pages = [Page(path.read_text()) for path in (folder / "entity" / slug).glob("*.html")]
    shown = [name[5:] for page in pages for name in page.ids if name.startswith("fact-")]
    assert len(pages) == 3 and len(shown) == len(set(shown)) and len(listed) > 220
    assert listed <= set(shown)
    assert any(re.search(r"Other facts with it 1 Ilse Marr .* tug", page.text) for page in pages)
    assert "Next" not in text_of(folder / "entity" / slug / "page-3.html")

    turtle = rdflib.Graph().parse(folder / f"entity/{slug}.ttl")
    held = set(turtle.subjects(rdflib.RDF.type, KG.ActionContext))
    assert facts | set(shown) <= set(map(slug_of, held))
    assert set(turtle) <= set(dumped(folder))
    for fact in held:
        assert turtle.value(fact, KG.factuality)
        assert any(turtle.objects(fact, KG.action / rdflib.RDFS.label))
        assert any(turtle.objects(fact, KG.context / KG.document / DCTERMS.identifier))


def test_an_amount_has_its_sentence_and_its_fact(site):
    (page,) = site[0].glob("entity/*40_million*/index.html")
    assert "Money, in 1 sentence of 1 document" in text_of(page) and "Halden Marine" in text_of(
        page
    )


def test_a_merged_name_leads_to_the_facts(site, yards):
    folder, slug = site[0], slug_of(yards.entity("Norvik Group").iri)
    (alias,) = (path for path in folder.glob("entity/norvik*/") if path.name != slug)
    assert f"../{slug}/" in Page((alias / "index.html").read_text()).links
    assert "kg:ActionContext" in alias.with_suffix(".ttl").read_text()


def test_pages_without_text_have_no_wording_of_their_own(site):
    folder, edition = site
    content = all_text(folder)
    for words in ("quietly", "unspeakably", "famously tireless welder", "on a wall."):
        assert (words in content) == edition.has_text, words


def test_further_pages_go_with_their_facts(yards, tmp_path):
    yards.publish(tmp_path, pages=True, **TERMS)
    yards.publish(tmp_path, pages=False)
    assert not (tmp_path / "entity").exists()


def test_the_served_description_and_ontology_have_no_dead_link(yards, site):
    base = "http://localhost:8123/"
    starts = [base + "ontology", base + ".well-known/void"]
    with TestClient(create_app(yards), base_url=base) as client:

        def fetch(url):
            response = client.get(url, headers={"Accept": "text/html,*/*;q=0.8"})
            is_page = response.headers["content-type"].startswith("text/html")
            return None if response.status_code != 200 else response.text if is_page else ""

        pages, dead = crawl(fetch, base, starts, starts.__contains__)
        turtle = client.get(".well-known/void?format=turtle", headers={"Accept": "text/html"}).text
        start_page = Page(fetch(base)).text
    assert dead == []
    count = yards.status().entities
    assert f"Entities{count:,}" in pages[starts[1]].text and f"{count:,} entities" in start_page
    assert f"void:entities {count} " in turtle
    assert f"on {count:,} entities" in text_of(site[0] / "index.html")


def test_every_property_shows_its_domain_and_range(site):
    properties = [term for term in ontology_terms() if term["kind"] == "Properties"]
    assert [term["name"] for term in properties if not (term["domain"] and term["range"])] == []
    text = text_of(site[0] / "ontology.html")
    assert "Domainkg:ActionContext Rangekg:Action " in text
    assert "Domainkg:Context or kg:ActionContext or kg:RelationContext" in text


def described(folder, edition):
    void = rdflib.Graph().parse(folder / "editions" / edition.name / "void.ttl")
    node = void.value(None, rdflib.RDF.type, VOID.Dataset)
    assert node == URIRef(edition.folder + "#dataset")
    return str(void.value(node, DCTERMS.title)), str(void.value(node, DCTERMS.license))


def entry_in_index(folder, edition):
    html = (folder / "index.html").read_text()
    return Page(html.partition(f'id="edition-{edition.name}">')[2].partition("</section>")[0]).text


@pytest.fixture
def small(graph):
    graph.ingest([{"id": "a", "text": "Ilse Marr sold Halden Marine."}])
    return graph


def test_each_edition_keeps_its_own_terms(small, tmp_path):
    folder = tmp_path / "site"
    small.publish(folder, title="First", pages=True, **TERMS)
    small.publish(folder, text=False)
    new, old = small.publish(folder, title="Second", license=CC0)
    assert described(folder, new) == ("Second", CC0)
    assert described(folder, old) == ("First", TERMS["license"])
    for edition, other, words in ((new, old, "are left out"), (old, new, "hold the sentences")):
        own_page = text_of(folder / "editions" / edition.name / "index.html")
        for text in (entry_in_index(folder, edition), own_page):
            assert all(one in text for one in (edition.name, edition.title, edition.license, words))
            assert f"{edition.issued[:10]} at {edition.issued[11:19]}" in text
            assert other.title not in text and other.license not in text
    assert new.issued > old.issued
    assert text_of(folder / "index.html").count("left out") == 1
    entity = text_of(folder / "entity/ilse_marr/index.html")
    assert "Second" in entity and CC0 in entity
    assert crawl_folder(folder, BASE)[1] == []


def test_the_modified_time_moves_on_with_each_change_and_only_then(small, tmp_path):
    folder, times = tmp_path / "site", []
    for options in (TERMS, {"text": False}, {"text": True}, {"license": CC0}):
        editions = small.publish(folder, **options)
        times.append(rdflib.Graph().parse(folder / "void.ttl").value(ROOT_NODE, DCTERMS.modified))
    assert [time.value for time in times] == sorted({time.value for time in times})
    assert editions[0].issued == times[0].value.isoformat()
    before = files_in(folder)
    small.publish(folder)
    assert files_in(folder) == before


@pytest.mark.parametrize("whole_folder", [True, False])
def test_a_deleted_edition_is_named_nowhere(small, tmp_path, whole_folder):
    folder = tmp_path / "site"
    (first,) = small.publish(folder, **TERMS)
    small.publish(folder, text=False)
    small.ingest([{"id": "b", "text": "Karl Moe met Anna Berg."}])
    small.publish(folder)
    if whole_folder:
        shutil.rmtree(folder / "editions" / first.name)
    for path in folder.glob(f"editions/{first.name}/*.gz"):
        path.unlink()
    assert len(small.publish(folder)) == 2
    assert first.name not in all_text(folder)


def test_the_descriptions_name_only_files_that_are_there(small, tmp_path):
    folder, moved = tmp_path / "site", "https://example.net/moved/"
    (first,) = small.publish(folder, pages=True, **TERMS)
    (folder / "editions" / first.name / "graph.nt.gz").unlink()
    assert small.publish(folder, base=moved)[1].triples == first.triples
    for path in folder.rglob("void.ttl"):
        void = rdflib.Graph().parse(path)
        assert any(void.objects(None, DCAT.downloadURL))
        for iri in (node for node in void.all_nodes() if isinstance(node, URIRef)):
            assert not iri.startswith(BASE)
            if iri.startswith(moved):
                assert (folder / iri.removeprefix(moved).partition("#")[0]).exists(), iri
    assert crawl_folder(folder, moved)[1] == []


def test_an_entitys_pages_hold_all_its_relations(examples, tmp_path):
    examples.publish(tmp_path, pages=True, **TERMS)
    for name in ("Norvik Shipping", "Halden Marine", "Ingrid Solberg"):
        folder = tmp_path / "entity" / slug_of(examples.lookup(name).taken.iri)
        ids = (one for path in folder.glob("*.html") for one in Page(path.read_text()).ids)
        shown = sorted(one for one in ids if one.startswith("relation-"))
        relations = examples.relations(entity=name)
        assert shown == sorted(f"relation-{slug_of(one.iri)}" for one in relations) != []
