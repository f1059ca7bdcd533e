"""The kinds of reference that entities are linked to."""
