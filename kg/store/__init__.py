"""Oxigraph and the text indexes, kept in generations that commit by one rename."""
