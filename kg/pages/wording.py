"""The library's words, put for a reader of the pages."""

import re

_TYPE_NAMES = {"iMisc": "other", "Organization": "organisation", "Location": "place"}


def type_name(entity_type: str | None) -> str:
    """A user's own type, such as OilField, is parted into words."""
    name = entity_type or "iMisc"
    return _TYPE_NAMES.get(name) or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()


def for_web(message: str) -> str:
    """A note or an error, without its advice for the command line."""
    sentences = re.split(r"(?<=[.?]) (?=[A-Z`])", message)
    return " ".join(one for one in sentences if not re.search(r"`kg |(?<!\S)`?--[a-z]", one))
