"""Resolve pronouns and descriptions within one document."""
