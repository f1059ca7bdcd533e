"""Give a document's entities their IRIs in DBpedia, Wikidata or the user's vocabulary."""
