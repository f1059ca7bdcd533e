"""SubRip and WebVTT: whole sentences, who says them, and when."""

import random
import re

import pytest
import webvtt
from conftest import column, kg
from reading import found_in, read, saved


def subtitles(folder, suffix, cues):
    """Each cue lasts two seconds. None is a pause of that length."""
    written = webvtt.WebVTT()
    for number, cue in enumerate(cues):
        if cue:
            start, end = (f"00:{n // 30:02}:{n % 30 * 2:02}.000" for n in (number, number + 1))
            written.captions.append(webvtt.Caption(start, end, cue))
    with (folder / f"talk.{suffix}").open("w", encoding="utf-8") as file:
        written.write(file, format=suffix)
    return folder / f"talk.{suffix}"


def spoken(path):
    """With the times shortened to their seconds."""
    (document,) = read(path)
    return re.sub(r"\[00:00:(\d\d)\.\d+\]", r"\1", document.text)


@pytest.mark.parametrize("suffix", ["srt", "vtt"])
@pytest.mark.parametrize(
    ("cues", "text"),
    [
        (
            ["The board denied that", None, "<i>Mr. Moe paid\nBerg &amp; Co.</i> It", "sued."],
            "00 The board denied that Mr. Moe paid Berg & Co.\n04 It sued.",
        ),
        (["Tarn sued...", "[Music]", "...Norvik."], "00 Tarn sued Norvik."),
        (["Stop!", "Stop!", "[inaudible]"], "00 Stop!\n02 Stop! [inaudible]"),
        (["tarn grew", None, "osmo fell"], "00 tarn grew\n04 osmo fell"),
        (["Tarn grew", "It fell"], "00 Tarn grew\n02 It fell"),
        (["Remember: Tarn grew."], "00 Remember: Tarn grew."),
        (
            ["&gt;&gt; ANNA BERG: Hello.", "We grew. KARL: No.", "&gt;&gt; Why?"],
            "ANNA BERG:\n00 Hello.\n02 We grew.\n\nKARL:\n02 No.\n\n04 Why?",
        ),
        (
            ["Anna Berg: We bought", "Anna Berg: the yard.", "[Karl] Why?"],
            "Anna Berg:\n00 We bought the yard.\n\nKarl:\n04 Why?",
        ),
        (
            ["- Who paid?\n- ANNA: Tarn paid", "the mayor.", "That is a lie."],
            "00 Who paid?\n\nANNA:\n00 Tarn paid the mayor.\n\n04 That is a lie.",
        ),
        (
            ["tarn bought", "tarn bought\nthe old yard", "the old yard", "the old yard\nin May."],
            "00 tarn bought the old yard in May.",
        ),
        (["Tarn", "Tarn bought", "Tarn bought it.", "It grew."], "00 Tarn bought it.\n06 It grew."),
    ],
)
def test_cues_become_turns_of_timed_sentences(tmp_path, suffix, cues, text):
    assert spoken(subtitles(tmp_path, suffix, cues)) == text


def test_notes_styles_and_the_times_of_words_are_no_speech(tmp_path):
    source = (
        "WEBVTT\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nNOTE by Osmo\n\n"
        "a1/7-0\n00:01.000 --> 00:02.000 align:start\n \n<v.loud Anna>We<00:01.400><c> grew.</c></v>"
        " <v Karl>No.\n\n00:03.000 --> 00:04.000\nThe end.\n"
    )
    expected = "Anna:\n01 We grew.\n\nKarl:\n01 No.\n\n03 The end."
    assert spoken(saved(tmp_path, "a.vtt", source)) == expected
    assert spoken(saved(tmp_path, "b.vtt", source.replace(" \n", "\n"))) == expected
    assert (
        spoken(saved(tmp_path, "unnamed", source.replace("\n", "\r\n").encode("utf-16")))
        == expected
    )


def test_a_damaged_cue_is_named_and_costs_only_itself(tmp_path):
    source = "1\n00:00:01,000 --> 00:00:02,000\nOne.\n\n2\n00:00:0x,000 --> 00:00:04,000\nTwo.\n"
    item, failure = found_in(saved(tmp_path, "a.srt", source))
    assert item.document.text == "[00:00:01.000] One."
    assert failure.place.endswith("line 5") and "valid time" in failure.reason
    assert "neither SubRip nor WebVTT" in read(saved(tmp_path, "b.srt", "Tarn grew."))[0]
    assert read(saved(tmp_path, "c.vtt", ""))[0].text == ""


def test_sentences_are_the_same_wherever_the_cues_are_cut(tmp_path):
    sentences = ["The board denied that Dr. Moe paid Tarn Holdings.", "I left in May.", "Why not?"]
    chance = random.Random(21)
    for _ in range(100):
        first, *rest = " ".join(sentences).split()
        cut = first + "".join(chance.choice("   \n|") + word for word in rest)
        path = subtitles(tmp_path, chance.choice(["srt", "vtt"]), cut.split("|"))
        assert [line[3:] for line in spoken(path).splitlines()] == sentences


def test_facts_have_their_speaker_and_time_and_no_time_is_an_entity(graph, tmp_path):
    cues = [
        "<v Berg, Anna>The board denied that",
        "<v Berg, Anna>Karl Moe bribed the mayor. I bought",
        "<v Berg, Anna>the yard.",
        "Tarn Holdings sued Norvik.",
        "<v karl77>I sold the crane.",
    ]
    graph.ingest(
        [subtitles(tmp_path, "vtt", cues), subtitles(tmp_path, "srt", ["ILSE MARR: Osmo closed."])]
    )
    facts = [graph.facts(action=verb)[0] for verb in ("buy", "sue", "sell", "close")]
    assert [(f.speaker and f.speaker.phrase, f.source.time, f.source.text) for f in facts] == [
        ("Anna Berg", "00:00:02", "I bought the yard."),
        (None, "00:00:06", "Tarn Holdings sued Norvik."),
        ("karl77", "00:00:08", "I sold the crane."),
        ("Ilse Marr", "00:00:00", "Osmo closed."),
    ]
    assert graph.facts(action="bribe")[0].factuality == "Denied"
    labels = column(graph, "SELECT ?l { ?e a kg:Entity; rdfs:label ?l }")
    assert "Anna Berg" in labels and not [label for label in labels if "00" in label]
    assert "talk.vtt, 00:00:08" in kg(graph, "search", "crane").stdout


def test_a_meeting_has_whatever_names_people_typed(tmp_path):
    cues = ["Anna Berg: I paid.", "karl (he/him): I lied.", "ola's iPad: I left."]
    assert spoken(subtitles(tmp_path, "vtt", cues)) == (
        "Anna Berg:\n00 I paid.\n\nkarl (he/him):\n02 I lied.\n\nola's iPad:\n04 I left."
    )


def test_a_quotation_is_shown_without_its_inner_times(graph, tmp_path):
    cues = ["<v Anna Berg>We bought the yard.", "<v Anna Berg>It was a good price."]
    graph.ingest(subtitles(tmp_path, "vtt", cues))
    for format in ("text", "csv"):
        shown = " ".join(kg(graph, "quotes", "--format", format).stdout.split())
        assert "We bought the yard. It was a good price." in shown
        assert "[00:" not in shown
