"""What the readers of word processors and slides share."""
