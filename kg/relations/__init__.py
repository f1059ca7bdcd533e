"""One row for one thing: the sentences that tell of the same relation, gathered over documents."""
