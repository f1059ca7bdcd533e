"""From raw text to the sentences that the parser sees."""
