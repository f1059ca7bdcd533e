"""Text in, typed annotations out. Importing this package does not import spaCy."""

# Stored with each document. Raise it when the same text would give other annotations.
VERSION = 1
