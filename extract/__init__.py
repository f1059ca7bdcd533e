"""Text in, typed annotations out. Importing this package does not import spaCy."""
