import io
import json
import pickle
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from conftest import ROOT

from extract.errors import ModelError
from extract.parsing import Parsed, cascade
from extract.parsing.cascade import CascadeParser
from extract.parsing.large import files
from extract.parsing.large.checkpoint import Checkpoint
from extract.parsing.large.encoder import WINDOW
from extract.parsing.large.parser import LargeParser


@pytest.fixture(scope="module")
def large():
    return LargeParser(files.large_model_folder())


@pytest.fixture(scope="module")
def published():
    """What en_core_web_trf 3.8.0 gives for each segment in spaCy, on torch and in float32."""
    lines = (ROOT / "tests/data/large-model-parses.jsonl").read_text("utf-8").splitlines()
    return {segment: Parsed(*fields) for segment, fields in map(json.loads, lines)}


def tokens(parsed):
    names = {i: (i == a, label) for a, b, label in parsed.entities for i in range(a, b)}
    return [(*token, names.get(i)) for i, token in enumerate(zip(*parsed[:5], strict=True))]


@pytest.mark.parametrize("is_long", [False, True])
def test_it_agrees_with_the_published_model(large, published, is_long):
    segments = [s for s, parsed in published.items() if (len(parsed.words) > WINDOW) == is_long]
    same = [
        ours == theirs
        for segment, parsed in zip(segments, large.parse(segments), strict=True)
        for ours, theirs in zip(tokens(parsed), tokens(published[segment]), strict=True)
    ]
    assert sum(same) / len(same) >= 0.97


def test_the_batch_does_not_change_a_parse(large, published):
    segments = list(published)[:6]
    assert [large.parse([s])[0] for s in reversed(segments)][::-1] == large.parse(segments)


def test_odd_segments_get_a_chance_for_each_tag(large):
    segments = [".", "\x00 \u200b", "<s> </s> <pad>", "😀" * 60]
    for segment, parsed in zip(segments, large.parse(segments), strict=True):
        assert "".join(parsed.words) == segment.replace(" ", "")
        assert len(parsed.tag_chances) == len(parsed.words)
        assert all(0 < chance <= 1 for chance in parsed.tag_chances)
    assert large.parse([]) == []


def test_weights_cannot_run_code(capsys):
    class Talks:
        def __reduce__(self):
            return print, ("ran",)

    with ZipFile(io.BytesIO(), "w") as archive:
        archive.writestr("archive/data.pkl", pickle.dumps(Talks()))
        with pytest.raises(pickle.UnpicklingError, match=r"builtins\.print"):
            Checkpoint(archive)
    assert capsys.readouterr().out == ""


def test_workers_that_start_together_fetch_once(tmp_path, monkeypatch):
    fetchers = []

    def fetch(scratch):
        fetchers.append(threading.get_ident())
        time.sleep(0.1)
        (scratch / "converted").mkdir()
        return scratch / "converted"

    monkeypatch.setenv("KG_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(files, "_fetch", fetch)
    with ThreadPoolExecutor(4) as pool:
        (folder,) = set(pool.map(lambda _: files.large_model_folder(), range(4)))
    assert folder.is_dir() and len(fetchers) == 1


def test_a_damaged_entry_says_what_to_do(tmp_path):
    with pytest.raises(ModelError, match="kg models fetch --accurate"):
        LargeParser(tmp_path)


class Given:
    def __init__(self, **parses):
        self.parses, self.read = parses, []

    def parse(self, segments):
        self.read += segments
        return [self.parses[segment] for segment in segments]


PLAIN = Parsed(["Ada", "left"], ["NNP", "VBD"], ["Ada", "leave"], [1, 1], ["nsubj", "ROOT"], [])


def test_only_doubtful_segments_go_on():
    quick = Given(
        sure=PLAIN._replace(arc_chances=[1, 1], name_chances=[1, 1]),
        arc=PLAIN._replace(arc_chances=[0.5, 1], name_chances=[1, 1]),
        name=PLAIN._replace(arc_chances=[1, 1], name_chances=[0.5, 1]),
        silent=PLAIN,
    )
    large = Given(arc=PLAIN, name=PLAIN, silent=PLAIN)
    parses = CascadeParser(quick, large).parse(["arc", "sure", "name", "silent"])
    assert large.read == ["arc", "name", "silent"]
    assert [parsed.by_large_model for parsed in parses] == [True, False, True, True]
    assert parses[1] == quick.parses["sure"]


def test_agreement_sets_the_chances():
    better = PLAIN._replace(labels=["dobj", "ROOT"], entities=[(0, 1, "PERSON")])
    (parsed,) = CascadeParser(Given(a=PLAIN), Given(a=better)).parse(["a"])
    assert parsed[:6] == better[:6]
    assert parsed.arc_chances == [cascade.DISPUTED_ARC_CHANCE, cascade.AGREED_ARC_CHANCE]
    assert parsed.name_chances == [cascade.DISPUTED_NAME_CHANCE, cascade.AGREED_NAME_CHANCE]
