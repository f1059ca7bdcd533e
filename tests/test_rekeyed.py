"""Corrections outlast a change in how names become keys."""

from extract.entities import identity
from extract.entities.namesakes import Bearer
from extract.keys import name_words

TEXTS = {
    "a": "Søren Løkke bought a yard in Paris, Texas. Bjørn Shipping sued Norvik Ltd.",
    "b": "Søren Løkke won a race.",
}


def test_corrections_follow_entities_to_their_new_keys(graph, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(identity, "name_key", lambda name: " ".join(name_words(name)))
        older.setattr(identity, "bearers_of", lambda key, group: [Bearer(key, group)])
        graph.ingest([{"id": name, "text": text} for name, text in TEXTS.items()], workers=1)
    graph.split("Søren Løkke", documents=["b"], label="Søren Løkke (runner)")
    graph.merge("Bjørn Shipping", into="Norvik")
    graph.rename("Paris", "Paris (the town)")
    before = graph.entity("Paris (the town)").iri

    graph.rebuild()

    assert graph.entity("Paris (the town)").iri != before
    assert [fact.action for fact in graph.entity("Søren Løkke (runner)").did] == ["win"]
    assert graph.entity("Bjorn Shipping").iri == graph.entity("Norvik").iri
