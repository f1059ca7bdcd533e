"""The shipped queries, and running SPARQL with a time limit."""
