"""Typed relations: what the data files in `types/` define, however a sentence words it."""
