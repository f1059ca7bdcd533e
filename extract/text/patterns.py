"""Regular expressions made from the lexicon."""

import re

from extract.lexicon import words


def any_of(section: str) -> str:
    """Matches each entry of the section, with either sort of apostrophe."""
    return "|".join(map(re.escape, sorted(words(section)))).replace("'", "['’]")
