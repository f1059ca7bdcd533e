"""A corpus's topics, and the concepts that terms stand for."""
