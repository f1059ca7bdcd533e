"""Transcripts and mail: who speaks, who "I" and "you" are, and which day "yesterday" is."""

from datetime import date

import pytest
from statements import doing, label, speaker, told

TODAY = date(2024, 9, 17)


def reading(found, action):
    """Who does it, who says so, and on which days."""
    (fact,) = doing(found, action)
    days = [period.earliest for n in fact.times if (period := found.mentions[n].period)]
    return label(found, fact.subjects[0]), speaker(found, fact), *days


@pytest.mark.parametrize(
    ("marr", "rell"),
    [
        ("ILSE MARR:", "TOMAS RELL:"),
        ("Ilse Marr:", "Tomas Rell:"),
        ("[00:01:02] Ilse Marr:", "[00:01:09] Tomas Rell (CFO):"),
        ("ILSE MARR\n", "\nTOMAS RELL\n"),
        ("Ms. ILSE MARR.", "Senator TOMAS RELL."),
        ("Ilse Marr  0:05\n", "Tomas Rell  0:19\n"),
        ("Hon. Ilse Marr (Visby, Lib.):", "Tomas Rell MP:"),
        ("The Chair (Ms. Ilse Marr):", "Tomas Rell, Halden Bank:"),
    ],
)
def test_a_turn_gives_its_speaker(annotate, marr, rell):
    found = annotate(
        f"{marr} I sold the crane to Norvik.\n"
        f"{rell} Norvik bribed the inspector. You forged the permit.\n{marr} That is false."
    )
    assert reading(found, "sell") == ("Ilse Marr", "Ilse Marr")
    assert reading(found, "bribe") == ("Norvik", "Tomas Rell")
    assert reading(found, "forge") == ("Ilse Marr", "Tomas Rell")


def test_two_turns_are_a_transcript_and_the_story_goes_on_after_them(annotate):
    found = annotate(
        "Ilse Marr: I signed the lease in May.\nTomas Rell: Brevik forged the permit.\n\n"
        "Norvik closed the yard."
    )
    assert reading(found, "sign")[:2] == ("Ilse Marr", "Ilse Marr")
    assert reading(found, "forge") == ("Brevik", "Tomas Rell")
    assert reading(found, "close") == ("Norvik", None)


def test_one_who_is_quoted_in_a_turn_keeps_the_words(annotate):
    found = annotate('Marr: Rell said, "I sold the crane."\nInterviewer: Why?\nMarr: I left.')
    assert reading(found, "sell") == ("Rell", "Rell")


def test_you_is_not_guessed_among_three_nor_when_it_is_anybody(annotate):
    three = annotate("Ilse Marr: You sold the yard.\nTomas Rell: No.\nAnna Berg: I agree.")
    two = annotate("Ilse Marr: You can sell a yard.\nTomas Rell: I agree.")
    assert reading(three, "sell")[0] == reading(two, "sell")[0] == "?"


def test_you_is_the_one_whom_a_short_turn_names(annotate):
    found = annotate("Mr. Rell: I object.\nJudge Berg: Ms. Marr, you sold the yard.\nMs. Marr: No.")
    assert reading(found, "sell") == ("Marr", "Berg")


def test_a_chat_message_has_its_own_day(annotate):
    found = annotate(
        "[17/09/2021, 09:12] Ilse Marr: I sold the crane yesterday.\n"
        "[17/09/2021, 09:13] Tomas Rell: Why?"
    )
    assert reading(found, "sell") == ("Ilse Marr", "Ilse Marr", "2021-09-16")


def test_who_is_spoken_to_has_no_part_in_the_fact(annotate):
    text = "Ilse Marr: Mr. Chair, Norvik sold the crane.\nThe Chair: I thank you."
    assert "Norvik | sold | the crane" in told(annotate(text), text)


def test_questions_assert_nothing(annotate):
    found = annotate(
        "Q. Did you meet the inspector?\nA. No.\nQ. Norvik paid you $5,000, correct?\n"
        "A. No, it did not.\nQ. You signed the lease.\nA. No."
    )
    facts = [fact for action in ("meet", "pay", "sign") for fact in doing(found, action)]
    assert [fact.factuality for fact in facts] == ["Denied", "Denied", "Possible"]


def test_answers_are_those_of_the_witness(annotate):
    found = annotate(
        "Deposition of Ilse Marr\n\nBY MR. RELL:\nQ. Did you meet the inspector?\n"
        "A. I paid the inspector. Brevik forged the permit."
    )
    assert reading(found, "meet") == ("Ilse Marr", "Rell")
    assert reading(found, "pay") == ("Ilse Marr", "Ilse Marr")
    assert reading(found, "forge") == ("Brevik", "Ilse Marr")


@pytest.mark.parametrize(
    "text",
    [
        "Note: Norvik sold the crane.\nWarning: We closed the yard.",
        "Oslo: Norvik sold the crane.\nBergen: Brevik closed a mill.",
        "Halden Marine: Norvik sold the firm.\nTarn Logistics: The firm owns ten trucks.",
        "Refunds: You get your money.\nShipping: Norvik sold the crane, and we ship it.",
        "PAYMENT: Norvik sold the crane.\nTERM: The lease ends in May.",
        "Substitutes: Berg, Dahl.\nSubstitutes: Marr, Rell.\nNorvik sold the crane.",
        "RENT. Norvik sold the crane.\nREPAIRS. We fix the roof.\nKEYS. You get two.",
        "Q: Who has the crane?\nA: Norvik sold the crane.",
    ],
)
def test_other_labels_are_no_speakers(annotate, text):
    assert reading(annotate(text), "sell") == ("Norvik", None)


def test_readers_comments_are_not_the_story(annotate):
    found = annotate(
        "Brevik closed. At 3:31 pm on 02 Jun 2009, seadog wrote: Norvik sold the crane."
    )
    assert reading(found, "sell") == ("Norvik", "seadog")


def test_quoted_mail_keeps_its_own_author_and_date(annotate):
    found = annotate(
        "From: Ilse Marr <ilse@example.org>\nTo: Tomas Rell <tomas@example.org>\n"
        "Date: Tue, 17 Sep 2024 09:12:00 +0000\nSubject: Re: crane\n\n"
        "I approved the payment yesterday.\n\nOn 2 May 2024, Tomas Rell wrote:\n"
        "> Norvik sold the crane to Halden\n> Marine yesterday.\n",
        published=None,
    )
    assert reading(found, "approve") == ("Ilse Marr", "Ilse Marr", "2024-09-16")
    assert reading(found, "sell") == ("Norvik", "Tomas Rell", "2024-05-01")
    assert "Halden Marine" in [label(found, n) for n in doing(found, "sell")[0].participants]


@pytest.mark.parametrize(
    "frame",
    [
        "From: Ilse Marr\nTo: Tomas Rell\nSubject: lease\n\nTomas,\n\n{}\n\nRegards,\nIlse",
        'From: "Marr, Ilse" <ilse@example.org>\nTo: Tomas Rell\n\n{}',
        "Dear Tomas Rell,\n\n{}\n\nYours sincerely,\n\nIlse Marr",
    ],
)
def test_the_writer_is_i_and_the_reader_you(annotate, frame):
    found = annotate(frame.format("I signed the lease. You owe Norvik $4,000."), published=TODAY)
    assert reading(found, "sign") == ("Ilse Marr", "Ilse Marr")
    assert reading(found, "owe") == ("Tomas Rell", "Ilse Marr")


def test_a_forwarded_message_has_its_own_headers(annotate):
    found = annotate(
        "From: Ilse Marr\nTo: Anna Berg; Ola Dahl\n\nYou owe the bank a report.\n\n"
        "-----Original Message-----\nFrom: Tomas Rell [mailto:tomas@example.org]\n"
        "Sent: Friday, February 2, 2024 4:00 PM\nTo: Ilse Marr\n\nI sold the crane yesterday.",
        published=TODAY,
    )
    assert reading(found, "owe") == ("?", "Ilse Marr")
    assert reading(found, "sell") == ("Tomas Rell", "Tomas Rell", "2024-02-01")


def test_each_depth_of_quoting_is_one_message(annotate):
    found = annotate(
        "On Tue, Sep 10, 2024 at 9:12 AM Tomas Rell <tomas@example.org>\nwrote:\n\n"
        "> On Mon, 9 Sep 2024 at 10:00, Anna Berg <anna@example.org> wrote:\n"
        ">> I sent the invoice yesterday.\n>\n> I called the bank today.\n\n"
        "Norvik closed the account yesterday.",
        published=TODAY,
    )
    assert reading(found, "send") == ("Anna Berg", "Anna Berg", "2024-09-08")
    assert reading(found, "call") == ("Tomas Rell", "Tomas Rell", "2024-09-10")
    assert reading(found, "close") == ("Norvik", None, "2024-09-16")


def test_quote_marks_break_no_name_and_unsigned_words_are_not_asserted(annotate):
    text = (
        "I disagree.\n\n> The auditors found that Brevik\n> Marine had hidden the\n"
        "> losses from the bank.\n"
    )
    fact = told(annotate(text), text)["Brevik Marine | had hidden | the losses from the bank"]
    assert fact.factuality == "Possible"


@pytest.mark.parametrize("suffix", [".txt", ".md"])
def test_a_transcript_is_stored_with_its_speakers(graph, tmp_path, suffix):
    path = tmp_path / f"hearing{suffix}"
    path.write_text("**Ilse Marr:** I sold the crane.\n**Tomas Rell:** Brevik forged the permit.\n")
    graph.ingest(path, workers=1)
    assert str(graph.facts(subject="Ilse Marr", action="sell")[0].speaker) == "Ilse Marr"
    assert str(graph.facts(action="forge")[0].speaker) == "Tomas Rell"


@pytest.mark.parametrize(
    ("marr", "rell", "names"),
    [
        ("<imarr>", "<trell>", ("imarr", "trell")),
        ("<Ilse>", "<TOMAS>", ("Ilse", "TOMAS")),
        ("[09:12] <@ilse>", "[09:13] *** ola has joined\n[09:14] < tomas>", ("ilse", "tomas")),
        ("2024-03-01 09:12:44\tilse\t", "2024-03-01 09:13:02\ttomas\t", ("ilse", "tomas")),
        ("[10:01] ilse.marr:", "[10:02] tomas_r:", ("ilse.marr", "tomas_r")),
        ("ilse:", "tomas:", ("ilse", "tomas")),
        ("Mar 01 09:12:44 <ilse>", "Mar 01 09:13:02 <tomas>", ("ilse", "tomas")),
        ("Marr (Norvik):", "Rell (Halden):", ("Marr", "Rell")),
        ("09:12:01 From Ilse Marr to Everyone:", "09:12:40 From Rell to Everyone:", None),
        ("Ilse Marr — Today at 9:12 AM\n", "Rell — Today at 9:14 AM\n", None),
        ("00:01.000 --> 00:04.000\n<v Ilse Marr>", "00:05.000 --> 00:08.000\n<v Rell>", None),
        ("\x1b[1mIlse Marr\x1b[0m:", "\x1b[1;38;5;208mRell:\x1b[0m", None),
    ],
)
def test_a_chat_message_gives_its_speaker(annotate, marr, rell, names):
    first, second = names or ("Ilse Marr", "Rell")
    found = annotate(f"{marr} I sold the crane\n{rell} you forged the permit\n{marr} why?")
    assert reading(found, "sell") == (first, first)
    assert reading(found, "forge") == (first, second)


def test_you_is_the_one_whom_a_chat_message_hails(annotate):
    found = annotate("<ilse> hello\n<ola> hi\n<tomas> ilse: you broke the build")
    assert reading(found, "break") == ("ilse", "tomas")


@pytest.mark.parametrize(
    "text",
    [
        "10:01:02 kernel: Norvik sold the crane.\n10:01:03 cron: The job ended.",
        "Mercury (Planet): Norvik sold the crane.\nGranite (Rock): It is hard.",
        "owner: Norvik sold the crane.\nstate: sold\nstate: shipped",
        "<p> Norvik sold the crane. </p>\n<div> The yard closed. </div>",
        "Halden Marine (Oslo): Norvik sold the firm.\nTarn Logistics (TL): It owns ten trucks.",
        "Ilse Marr - Chief Executive\nNorvik sold her the yard.\n\nOla Dahl - Director\nHe sails.",
    ],
)
def test_logs_settings_and_directories_have_no_speakers(annotate, text):
    assert [fact.speaker for fact in doing(annotate(text), "sell")] == [None]


@pytest.mark.parametrize(
    ("note", "we"),
    [
        ("Norvik", "Norvik"),
        ("Ostby Bank", "Ostby Bank"),
        ("CEO, Tarn Marine", "Tarn Marine"),
        ("Visby South, Lib.", "?"),
        ("Norway", "?"),
        ("Interpreter", "?"),
    ],
)
def test_we_is_the_firm_beside_a_speakers_name(annotate, note, we):
    found = annotate(f"Kwabena Osei ({note}): We sold the crane.\nZoltan Feher (Halden): Why not?")
    assert reading(found, "sell") == (we, "Kwabena Osei")


def test_a_call_names_its_speakers_with_their_offices(annotate):
    found = annotate(
        "Tomas Rell -- Ostby Bank -- Analyst\n\nWhat did you do?\n\n"
        "Ilse Marr -- Chief Executive Officer\n\nI sold the crane."
    )
    assert reading(found, "sell") == ("Ilse Marr", "Ilse Marr")


@pytest.mark.parametrize(
    ("question", "answer", "factuality", "who"),
    [
        ("Did you sell the crane?", "I did not.", "Denied", "Ilse Marr"),
        ("Did you sell the crane?", "No, sir, I didn't.", "Denied", "Ilse Marr"),
        ("Did you sell the crane?", "No. Brevik did.", "Denied", "Ilse Marr"),
        ("Have you ever sold a crane?", "Never.", "Denied", "Ilse Marr"),
        ("Has Norvik sold the crane?", "It has.", "Asserted", "Ilse Marr"),
        ("You sold the crane, correct?", "That's correct.", "Asserted", "Ilse Marr"),
        ("Did you sell the crane?", "I don't recall.", "Possible", "Tomas Rell"),
        ("Didn't you sell the crane?", "No.", "Possible", "Tomas Rell"),
        ("Did you sell the crane or the yard?", "Yes.", "Possible", "Tomas Rell"),
        ("Would you sell the crane?", "Yes.", "Possible", "Tomas Rell"),
        ("Did you hear that Norvik sold the crane?", "Yes.", "Possible", "Tomas Rell"),
    ],
)
def test_a_short_answer_settles_its_question(annotate, question, answer, factuality, who):
    found = annotate(f"Tomas Rell: {question}\nIlse Marr: {answer}")
    (fact,) = doing(found, "sell")
    assert (fact.factuality, speaker(found, fact)) == (factuality, who)


def test_the_last_comment_does_not_run_on_for_ever(annotate):
    filler = "The port was busy. "
    found = annotate(
        f"At 3:31 pm on 02 Jun 2009, seadog wrote: {filler * 4}Norvik sold the crane. "
        f"{filler * 8}Brevik closed the mill."
    )
    (sale,), (closing,) = doing(found, "sell"), doing(found, "close")
    assert (speaker(found, sale), sale.speaker_is_guess) == ("seadog", True)
    assert (speaker(found, closing), closing.factuality) == (None, "Possible")


def test_a_note_with_no_headers_has_its_writer_and_what_it_quotes(annotate):
    found = annotate(
        "Hi Tomas,\n\nYou owe Norvik $4,000.\n\nThanks,\nIlse\n\n"
        "Tomas Rell wrote on 2 May 2023 14:02:\n> I sold the crane yesterday."
    )
    assert reading(found, "owe") == ("Tomas Rell", "Ilse")
    assert reading(found, "sell") == ("Tomas Rell", "Tomas Rell", "2023-05-01")
