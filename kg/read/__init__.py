"""Answers read from the graph: facts, entities, paths and documents."""
