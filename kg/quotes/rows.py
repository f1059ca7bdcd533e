"""A quote as one flat row, for tables and spreadsheets."""

from typing import Any

from extract.text.cue_times import without_times
from kg.quotes.quote import Quote

QUOTE_COLUMNS = (
    "speaker", "role", "kind", "text", "words", "context", "match", "date", "document", "title",
    "page", "start", "end", "documents", "speaker_is_guess", "speaker_entity",
)  # fmt: skip
QUOTE_TABLE_COLUMNS = ("date", "document", "documents", "speaker", "kind", "text")


def quote_row(quote: Quote) -> dict[str, Any]:
    """A guess is marked in the speaker's own cell, which may be copied without the rest."""
    return {name: getattr(quote, name) for name in QUOTE_COLUMNS} | {
        "speaker": quote.attribution,
        "text": without_times(quote.text),
        "words": " ".join(f"“{without_times(part.text)}”" for part in quote.words),
        "context": quote.context.text if quote.context else None,
    }
