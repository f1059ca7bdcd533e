"""Which entities are one, and what each is called, by the votes of the documents."""
