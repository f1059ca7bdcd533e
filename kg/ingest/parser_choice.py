"""The caller's choice of parser, over the one that the store remembers."""

from pathlib import Path
from typing import NamedTuple

from extract.models import DEFAULT_MODEL
from kg.errors import UsageError
from kg.settings import Settings


class ParserChoice(NamedTuple):
    """None keeps the store's setting."""

    model: str | None = None
    accurate: bool | None = None

    def apply_to(self, settings: Settings) -> None:
        model = _from_anywhere(self.model) if self.model else settings.model
        accurate = settings.accurate if self.accurate is None else self.accurate
        if accurate and model != DEFAULT_MODEL:
            raise UsageError(
                f"Accurate parsing works only with the default model, not with {model}. "
                f"Give --no-accurate, or --model {DEFAULT_MODEL}."
            )
        settings.model, settings.accurate = model, accurate


def _from_anywhere(model: str) -> str:
    """A path must still find its model from another working directory."""
    return str(Path(model).resolve()) if Path(model).is_dir() else model
