"""Summaries in sections: timelines and opinions."""
