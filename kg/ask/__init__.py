"""From a question to a short answer, with the sentences that it rests on."""
