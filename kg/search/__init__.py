"""Every sentence with some words or a phrase, and documents by title and id."""
