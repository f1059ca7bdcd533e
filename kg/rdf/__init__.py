"""Write records as RDF in the project's vocabulary."""
