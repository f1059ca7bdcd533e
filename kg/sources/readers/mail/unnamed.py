"""Recognise the mail that programs keep in files without a suffix."""

import re
from pathlib import PurePath

from kg.sources.readers.mail.mbox import SEPARATOR

# The time, something unique and the host; then flags, once the message has been seen.
_MAILDIR_NAME = re.compile(r"^\d{9,10}\.(?:[a-z]\w*\d\w*|\d+_\w+)\.|^\d{9,10}\..*[:;!]2,[a-z]*$")
# Among the first lines is a header that nobody types.
_MACHINE_HEADER = re.compile(
    rb"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:mime-version:|message-id:|return-path:|received: (?:from|by) )"
)


def mail_suffix_by_name(path: PurePath) -> str:
    """Apple Mail exports a folder that holds a file named "mbox"."""
    if path.name == "mbox":
        return ".mbox"
    return ".eml" if _MAILDIR_NAME.match(path.name) else ""


def mail_suffix_by_look(start: bytes) -> str:
    if SEPARATOR.match(start.partition(b"\n")[0]) and re.match(rb".*\n[\w-]+:", start):
        return ".mbox"
    return ".eml" if _MACHINE_HEADER.match(start) else ""
