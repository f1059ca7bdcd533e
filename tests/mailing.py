"""Write mail as mail programs do."""

import mailbox
from email.message import EmailMessage

ILSE, TOMAS = "Ilse Marr <ilse@example.org>", "Tomas Rell <tomas@example.org>"
SOLD = "Norvik sold the crane yesterday."
HEADING = "From: Ilse Marr\nTo: Tomas Rell\nDate: 2024-09-17\nSubject: crane"
_HEADERS = {
    "From": ILSE,
    "To": TOMAS,
    "Date": "Tue, 17 Sep 2024 09:12:00 +0000",
    "Subject": "crane",
}


def mail(body=SOLD, headers=None, **content):
    message = EmailMessage()
    for name, value in (_HEADERS | (headers or {})).items():
        if value is not None:
            message[name] = value
    if body is not None:
        message.set_content(body, **content)
    return message


def body_of(document):
    return document.text.partition("\n\n")[2]


def boxed(path, messages):
    path.unlink(missing_ok=True)
    box = mailbox.mbox(path)
    for message in messages:
        box.add(message)
    box.close()
    return path
