"""Whose words are whose in a mail file."""

from datetime import date

import pytest
from mailing import mail
from reading import read, saved
from statements import doing, label, speaker

OWN, EARLIER = "I approved the payment yesterday.", "I sold the crane."
SENT = "Sent: Friday, February 2, 2024 4:00 PM\nTo: Ilse Marr\nSubject: crane"
NOTES = "02/13/2001 10:00 AM\n\nTo: Ilse Marr/HOU/ECT@ECT\ncc:\nSubject: crane"


@pytest.fixture
def annotated(annotate, tmp_path):
    def annotated(message):
        (one,) = read(saved(tmp_path, "a.eml", bytes(message)))
        return annotate(one.text, one.title, one.date and date.fromisoformat(one.date))

    return annotated


def credit(found, action):
    (fact,) = doing(found, action)
    return label(found, fact.subjects[0]), speaker(found, fact), fact.factuality


def by(name):
    return name, name, "Asserted"


def days(found, action):
    periods = (found.mentions[n].period for n in doing(found, action)[0].times)
    return [period.earliest for period in periods if period and period.earliest]


@pytest.mark.parametrize(
    ("sender", "name"),
    [
        ("Ilse Marr <ilse@example.org>", "Ilse Marr"),
        ('"Marr, Ilse (Norvik)" <ilse@example.org>', "Ilse Marr"),
        ('"Dr. Ilse Marr, CFO" <ilse@example.org>', "Ilse Marr"),
        ("\"'Ilse Marr' via Finance\" <list@example.org>", "Ilse Marr"),
        ('"Ilse Marr (ilse@example.org)" <ilse@example.org>', "Ilse Marr"),
        ("Åse Ødegård <ase@example.org>", "Åse Ødegård"),
        ("ilse marr <ilse@example.org>", "ilse marr"),
        ("Ilse.Marr@example.org", "Ilse.Marr@example.org"),
    ],
)
def test_i_is_the_sender(annotated, sender, name):
    found = annotated(mail(f"{OWN} You owe Norvik $400.", {"From": sender}))
    assert credit(found, "approve") == by(name)
    assert credit(found, "owe")[0] == "Tomas Rell"
    assert days(found, "approve") == ["2024-09-16"]


def test_you_is_nobody_among_several_recipients(annotated):
    found = annotated(mail("You owe Norvik $400.", {"To": "Ola Dahl <o@x.org>, a@x.org"}))
    assert credit(found, "owe") == ("?", "Ilse Marr", "Asserted")


def test_a_body_that_begins_like_a_header_changes_none(annotated):
    found = annotated(mail(f"Date: 2 May 2020\nTo: Anna Berg\n\n{OWN} You owe Norvik $400."))
    assert (days(found, "approve"), credit(found, "owe")[0]) == (["2024-09-16"], "Tomas Rell")


@pytest.mark.parametrize(
    "opening",
    [
        "On Monday Tomas Rell wrote:\n> ",
        "On Monday, Tomas Rell wrote:\n\n",
        "On 2 May, Tomas Rell wrote:\n> ",
        "On Tue, Sep 10, 2024 at 9:12\u202fAM Tomas Rell <\ntomas@example.org> wrote:\n\n> ",
        "> On 2 May 2024, at 10:00, Tomas Rell <tomas@example.org> wrote:\n>\n> ",
        "On 5/2/24 10:00, Rell, Tomas (Halden) wrote:\n> ",
        "--- Tomas Rell <tomas@example.org> wrote:\n> ",
        "---- On Thu, 02 May 2024 10:00:00 +0200 Tomas Rell <t@example.org> wrote ----\n\n",
        "Tomas Rell <tomas@example.org> writes:\n\n> ",
        f"-----Original Message-----\nFrom: Tomas Rell\n[mailto:tomas@example.org]\n{SENT}\n\n",
        f"Thanks,\nIlse\n-----Original Message-----\nFrom: Tomas Rell\n{SENT}\n\n",
        f"{'_' * 32}\nFrom: Tomas Rell <t@example.org<mailto:t@example.org>>\n{SENT}\n\n",
        f"From: list@example.org [mailto:list@example.org] On Behalf Of Tomas Rell\n{SENT}\n\n",
        f"*From:* Tomas Rell <Tomas@Example.org>\n{SENT}\n\n",
        f"From: Tomas Rell {SENT.replace(chr(10), ' ')}\n\n",
        "Von: Tomas Rell <t@example.org>\nGesendet: Freitag\nAn: Ilse Marr\nBetreff: crane\n\n",
        "发件人：Tomas Rell\n收件人：Ilse Marr\n主题：crane\n\n",
        "De : Tomas Rell\nEnvoyé : vendredi\nÀ : Ilse Marr\nObjet : crane\n\n",
        "---------- Forwarded message ---------\nFrom: Tomas Rell <t@x.org>\nSubject: crane\n\n",
        "Begin forwarded message:\n\n> From: Tomas Rell <t@example.org>\n> Subject: crane\n>\n> ",
        f"----- Forwarded by Ilse Marr/HOU/ECT on 02/14/2001 -----\n\nTomas Rell@ECT\n{NOTES}\n\n",
        f'"Tomas Rell" <tomas@example.org> on {NOTES}\n\n',
    ],
)
def test_earlier_mail_is_its_own_authors(annotated, opening):
    found = annotated(mail(f"{OWN}\n\n{opening}{EARLIER}"))
    assert credit(found, "approve") == by("Ilse Marr")
    assert credit(found, "sell") == by("Tomas Rell")


@pytest.mark.parametrize(
    "opening",
    [
        "> ",
        "-----Original Message-----\n",
        "Cheers,\nIlse\n-------- Forwarded Message --------\n\n",
        "Tomas Rell kirjoitti 2.5.2024 klo 10.00:\n> ",
        "Here is what the auditor wrote:\n\n",
        "On 2 May 2024, Anna Berg wrote:\n> Why?\n\nAnd the auditor wrote:\n> ",
        "To: Ilse Marr\ncc:\nSubject: crane\n\n",
    ],
)
def test_earlier_mail_with_no_author_is_nobodys_and_only_possible(annotated, opening):
    found = annotated(mail(f"{OWN}\n\n{opening}{EARLIER}"))
    assert credit(found, "approve") == by("Ilse Marr")
    subject, *standing = credit(found, "sell")
    assert subject in ("?", "auditor") and standing == [None, "Possible"]


@pytest.mark.parametrize(
    "earlier",
    [
        f"On 2 May 2024, Tomas Rell wrote:\n> {EARLIER}\n",
        f"Begin forwarded message:\n\n> From: Tomas Rell\n> Subject: crane\n>\n> {EARLIER}\n\n",
        f"--- Forwarded message ---\nFrom: Tomas Rell\n{SENT}\n\n{EARLIER}\n"
        "--- End forwarded message ---\n",
    ],
)
def test_the_sender_goes_on_below_earlier_mail(annotated, earlier):
    found = annotated(mail(earlier + OWN))
    assert (credit(found, "sell"), credit(found, "approve")) == (by("Tomas Rell"), by("Ilse Marr"))


@pytest.mark.parametrize(
    "quoted",
    [
        "> It is done.\n>2 brokers sold the crane.",
        "> After the long winter in the northern yards of the firm, the brokers\nsold\n> the crane.",
    ],
)
def test_a_badly_marked_line_stays_in_its_quote(annotated, quoted):
    found = annotated(mail(f"On 2 May 2024, Tomas Rell wrote:\n{quoted}"))
    assert credit(found, "sell")[1] == "Tomas Rell"


def test_an_earlier_author_may_have_no_proper_name(annotated):
    found = annotated(
        mail(f"On Apr 3, 2024, at 4:19 PM, trell <t@example.org> wrote:\n\n{EARLIER}")
    )
    assert credit(found, "sell") == by("trell")


def test_an_undated_forward_does_not_take_the_mails_date(annotated):
    found = annotated(mail(f"From: Tomas Rell\nTo: Ilse Marr\n\n{OWN}"))
    assert (credit(found, "approve"), days(found, "approve")) == (by("Tomas Rell"), [])


@pytest.mark.parametrize(
    "html",
    [
        "<div>{own}</div><div class=gmail_quote><div class=gmail_attr>On Thu, May 2, 2024 at 9:12 AM "
        "Tomas Rell &lt;<a>t@example.org</a>&gt; wrote:<br></div>"
        "<blockquote class=gmail_quote><div>{earlier}</div></blockquote></div>",
        "<blockquote type=cite><div>On 2 May 2024, at 10:00, Tomas Rell wrote:</div><br>"
        "<div>{earlier}</div></blockquote>{own}",
        "<p>{own}</p><hr><div id=divRplyFwdMsg><b>From:</b> Tomas Rell &lt;t@example.org&gt;<br>"
        "<b>Sent:</b> 02 May 2024 10:00<br><b>To:</b> Ilse Marr<br><b>Subject:</b> crane</div>"
        "<p>{earlier}</p>",
        "{own}<br>On 2 May 2024, Tomas Rell wrote:<br><blockquote>{earlier}</blockquote>",
        "{own}<div>-------- Forwarded Message --------<table><tr><th>Subject:</th><td>crane</td></tr>"
        "<tr><th>From:</th><td>Tomas Rell &lt;t@example.org&gt;</td></tr></table>{earlier}</div>",
        "<blockquote style='margin:0 0 0 40px;border:none'>{own}</blockquote>"
        "<p>From: Tomas Rell</p><p>Subject: crane</p><p>To: Ilse Marr</p><p>{earlier}</p>",
    ],
)
def test_quotes_in_html(annotated, html):
    found = annotated(mail(html.format(own=OWN, earlier=EARLIER), subtype="html"))
    assert (credit(found, "sell"), credit(found, "approve")) == (by("Tomas Rell"), by("Ilse Marr"))


def test_a_bare_blockquote_is_not_the_senders(annotated):
    found = annotated(mail(f"<blockquote>{EARLIER}</blockquote>{OWN}", subtype="html"))
    assert credit(found, "sell") == ("?", None, "Possible")


@pytest.mark.parametrize("mark", ["", "> "])
@pytest.mark.parametrize(
    "opening",
    [
        "Am 02.05.2024 um 10:00 schrieb Karl Moe <karl@example.org>:",
        "Am Do., 2. Mai 2024 um 10:00 Uhr schrieb Karl Moe <\nkarl@example.org>:",
        "Karl Moe schrieb am 02.05.2024 um 10:00:",
        "Le 2 mai 2024 à 10:00, Karl Moe <karl@example.org> a écrit\xa0:",
        "El jue, 2 may 2024 a las 10:00, Karl Moe (<karl@example.org>) escribió:",
        "Il giorno 2 mag 2024, alle ore 10:00, Karl Moe <karl@example.org> ha scritto:",
        "Op 2 mei 2024 om 10:00 heeft Karl Moe <karl@example.org> het volgende geschreven:",
        "Karl Moe <karl@example.org> skrev:",
        "2024-05-02 10:00 GMT+02:00 Karl Moe <karl@example.org>:",
    ],
)
def test_a_program_in_another_language_names_the_earlier_author(annotated, opening, mark):
    found = annotated(mail(f"{OWN} It was for the town.\n\n{opening}\n\n{mark}{EARLIER}"))
    assert (credit(found, "approve"), credit(found, "sell")) == (by("Ilse Marr"), by("Karl Moe"))


def test_a_time_and_an_address_alone_name_no_author(annotated):
    found = annotated(mail(f"At 10:00 send this to Karl Moe <karl@example.org>:\n\n{EARLIER}"))
    assert credit(found, "sell") == by("Ilse Marr")


def test_a_bare_name_and_a_phones_line_are_no_quotes(graph, tmp_path):
    message = mail(f"{EARLIER}\n\nIlse\n\nSent from my iPhone")
    graph.ingest(saved(tmp_path, "a.eml", bytes(message)), workers=1)
    assert [quote.text for quote in graph.quotes()] == [EARLIER]
