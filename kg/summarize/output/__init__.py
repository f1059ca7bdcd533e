"""A summary as text, as RDF, and saved in the store."""
