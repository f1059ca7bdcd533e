"""Query-focused summaries: retrieve, score, select, order, then build by SPARQL."""
