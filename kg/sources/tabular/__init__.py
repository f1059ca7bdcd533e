"""Tables with a document in each row, whatever their format."""
