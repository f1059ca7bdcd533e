"""The forms of a fact. Each is derived from what is stored, and needs no parser."""
