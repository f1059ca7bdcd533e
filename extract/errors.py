"""Failures that the user can act on."""


class ModelError(Exception):
    """A language model or lexicon is missing, damaged or unsuitable."""
