"""Find the things that a sentence mentions, and which of them are the same."""
