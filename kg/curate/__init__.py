"""The user's corrections and references."""
