"""The library's words, put for a reader of the pages."""

import re

_TYPE_NAMES = {"iMisc": "other", "Organization": "organisation", "Location": "place"}
_COMMAND = re.compile(r"`kg |(?<!\S)`?--[a-z]")
# "Narrow it, or raise --timeout" keeps its first half.
_OTHER_WAY = re.compile(r", or [a-z ]{0,20}(--[a-z-]+|`kg [^`]*`)[a-z ]*(?=\.$)")


def type_name(entity_type: str | None) -> str:
    """A user's own type, such as OilField, is parted into words."""
    name = entity_type or "iMisc"
    return _TYPE_NAMES.get(name) or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()


def for_web(message: str) -> str:
    """A note or an error, without its advice for the command line."""
    sentences = re.split(r"(?<=[.?]) (?=[A-Z`])", message.replace("(iMisc, ", "(other, "))
    shortened = (_OTHER_WAY.sub("", sentence) for sentence in sentences)
    return " ".join(sentence for sentence in shortened if not _COMMAND.search(sentence))
