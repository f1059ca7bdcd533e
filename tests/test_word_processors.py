"""Word, OpenDocument and RTF files give the text that their reader sees."""

import io
import shutil
import zipfile
from pathlib import Path

import docx
import pytest
from conftest import kg
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from reading import converted, found_in, read, saved

from kg.sources import ReadOptions, Sources

KINDS = ["docx", "odt", "rtf"]
MINUTES = [
    "What was agreed",
    "Norvik owns the mill.",
    "Norvik bought the yard from Tarn.",
    "Norvik paid a fee of $400[2] on the 1st of May for 90 m² and $50 for CO2.",
    "The minister denied that Halden bribed the inspector.",
    "Ostby closed the plant.",
    "Zoë’s “café” in Łódź – a non-profit – took €5 from a shipyard {of Ελλάδα} \\ 東京 😀.",
    "Tarn has sold:",
    "- Two ferries",
    "  - One in Oslo",
    "- A tug",
    "| Price | 40 |",
    "Dispute",
    "Tarn Holdings sued Norvik Shipping in Oslo.",
    "| Claim | 12 |",
    "Signed:\tIlse Marr",
    "Brevik lent the money.",
    "The bank kept the receipt.",
]


def pictured(path, words=""):
    picture = io.BytesIO()
    Image.new("RGB", (40, 40)).save(picture, "PNG")
    document = docx.Document()
    document.add_paragraph(words)
    document.add_picture(picture)
    document.save(path)
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The same documents in each format."""
    folder = tmp_path_factory.mktemp("documents")
    minutes = Path(shutil.copy(Path(__file__).parent / "data/minutes.fodt", folder))
    scans = [pictured(folder / "scan.docx"), pictured(folder / "exhibit.docx", "Exhibit A")]
    for kind in ("odt", "rtf"):
        converted([minutes, *scans], kind)
    for kind in ("docx", "doc"):
        converted([minutes], kind)
    return folder


def rewritten(source, target, edit):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)))
    return target


def paragraphs(path):
    (document,) = read(path)
    return document.text.split("\n\n")


@pytest.mark.parametrize("kind", KINDS)
def test_every_format_gives_the_text_that_shows(folder, kind):
    (document,) = read(folder / f"minutes.{kind}")
    assert document.text.split("\n\n") == MINUTES
    assert (document.title, document.fields) == ("The sale", {"author": ["Zoë Marr"]})


def test_the_facts_are_those_that_the_reader_sees(folder, graph):
    graph.ingest(folder / "minutes.docx", workers=1)
    assert [fact.factuality for fact in graph.facts(action="bribe")] == ["Denied"]
    assert [len(graph.facts(action=verb)) for verb in ("guarantee", "close", "lend")] == [0, 1, 1]
    assert "4002" not in str(graph.facts(action="pay"))


def test_a_strict_word_file_is_read_as_any_other(folder, tmp_path):
    def strict(data):
        for name in (b"wordprocessingml", b"officeDocument", b"drawingml"):
            usual = b"http://schemas.openxmlformats.org/%s/2006/" % name
            data = data.replace(usual, b"http://purl.oclc.org/ooxml/%s/" % name)
        return data

    assert paragraphs(rewritten(folder / "minutes.docx", tmp_path / "a.docx", strict)) == MINUTES


@pytest.mark.parametrize(("kind", "name"), [("rtf", "a.doc"), ("docx", "a.doc"), ("odt", "a.docx")])
def test_the_content_counts_and_not_the_suffix(folder, tmp_path, kind, name):
    path = saved(tmp_path, name, (folder / f"minutes.{kind}").read_bytes())
    assert paragraphs(path) == MINUTES


def test_rtf_without_a_name_is_not_taken_for_json(folder, monkeypatch, tmp_path):
    with (folder / "minutes.rtf").open() as piped:
        monkeypatch.setattr("sys.stdin", piped)
        (item,) = Sources(["-"], tmp_path, ReadOptions())
    assert item.document.text.split("\n\n") == MINUTES


def test_a_web_page_that_was_saved_for_word_is_read(tmp_path):
    page = "<!DOCTYPE html>\n<html><body><p>Norvik bought the yard from Tarn.</p></body></html>"
    assert paragraphs(saved(tmp_path, "a.doc", page)) == ["Norvik bought the yard from Tarn."]


def test_an_old_file_in_a_folder_is_named_with_the_remedy_and_fails_nothing(
    folder, graph, tmp_path
):
    (tmp_path / "in").mkdir()
    saved(tmp_path / "in", "a.doc", (folder / "minutes.doc").read_bytes())
    saved(tmp_path / "in", "b.mp3", "x")
    said = kg(graph, "extract", tmp_path / "in").stderr
    assert "a.doc: it is in Word's format of before 2007" in said and "1 unsupported" in said


@pytest.mark.parametrize("name", ["a.doc", "a.docx", "a.rtf"])
def test_an_old_word_file_is_refused_with_the_way_out(folder, tmp_path, name):
    (reason,) = read(saved(tmp_path, name, (folder / "minutes.doc").read_bytes()))
    assert "Word's format of before 2007; save it as .docx" in reason


@pytest.mark.parametrize("kind", KINDS)
def test_pictures_do_not_pass_for_an_empty_document(folder, kind):
    (reason,) = read(folder / f"scan.{kind}")
    assert "pictures or charts and no text" in reason
    item, passed_over = found_in(folder / f"exhibit.{kind}")
    assert item.document.text == "Exhibit A"
    assert "pictures are not read" in passed_over.reason


@pytest.mark.parametrize("kind", ["docx", "odt"])
def test_half_a_package_is_called_damaged(folder, tmp_path, kind):
    data = (folder / f"minutes.{kind}").read_bytes()
    (reason,) = read(saved(tmp_path, f"a.{kind}", data[: len(data) // 2]))
    assert "damaged" in reason


def test_an_rtf_file_that_is_cut_short_gives_its_start_and_says_so(folder, tmp_path):
    data = (folder / "minutes.rtf").read_bytes()
    document, reason = read(saved(tmp_path, "a.rtf", data.partition(b"Tarn has sold")[0]))
    assert document.text.startswith("\n\n".join(MINUTES[:7]))
    assert reason == "the file is cut short"


def test_an_rtf_file_that_closes_early_says_so(tmp_path):
    document, reason = read(saved(tmp_path, "a.rtf", r"{\rtf1 One.\par} Two.\par}"))
    assert (document.text, reason) == ("One.", "a stray brace closes the document early")


def run(words, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{words}</w:t></w:r>'


def paragraph(*runs, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{''.join(runs)}</w:p>"


def control(content, settings=""):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def table(*cells, settings=""):
    row = "".join(f"<w:tc>{paragraph(run(cell))}</w:tc>" for cell in cells)
    return f"<w:tbl><w:tr><w:trPr>{settings}</w:trPr>{row}</w:tr></w:tbl>"


def field(code, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")
    )
    return begin + code + separate + result + end


def box(words):
    return f"<w:r><w:pict><w:txbxContent>{paragraph(run(words))}</w:txbxContent></w:pict></w:r>"


def styled(name):
    return f'<w:pStyle w:val="{name}"/>'


def word_file(folder, body):
    document = docx.Document()
    styles = document.styles
    styles.add_style("Cut", WD_STYLE_TYPE.PARAGRAPH).font.strike = True
    styles.add_style("Heir", WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Cut"]
    styles.add_style("Mark", WD_STYLE_TYPE.CHARACTER).font.superscript = True
    styles.add_style("Flip", WD_STYLE_TYPE.CHARACTER).font.strike = True
    styles.add_style("Void", WD_STYLE_TYPE.TABLE).font.hidden = True
    styles.add_style("toc 1", WD_STYLE_TYPE.PARAGRAPH)
    loop = styles.add_style("Loop", WD_STYLE_TYPE.PARAGRAPH)
    loop.base_style = loop
    document.element.body[:0] = parse_xml(f"<w:body {nsdecls('w')}>{body}</w:body>")
    document.save(folder / "a.docx")
    return folder / "a.docx"


WORD = {
    "nested controls": (
        control(control(paragraph(run("One."))) + table("Two", "2")),
        ["One.", "| Two | 2 |"],
    ),
    "a control's prompt": (
        paragraph(run("Name: "), control(run("Click here."), "<w:showingPlcHdr/>")),
        ["Name:"],
    ),
    "an inherited style": (
        paragraph(run("Cut. "), run("Kept.", '<w:strike w:val="0"/>'), settings=styled("Heir")),
        ["Kept."],
    ),
    "two styles that cancel": (
        paragraph(run("Kept.", '<w:rStyle w:val="Flip"/>'), settings=styled("Cut")),
        ["Kept."],
    ),
    "a style based on itself": (paragraph(run("Kept."), settings=styled("Loop")), ["Kept."]),
    "a mark in two runs": (
        paragraph(run("$400"), *(run(digit, '<w:rStyle w:val="Mark"/>') for digit in "12")),
        ["$400[12]"],
    ),
    "a mark lifted by hand": (
        paragraph(run("$400"), run("2", '<w:position w:val="7"/><w:sz w:val="14"/>')),
        ["$400[2]"],
    ),
    "a fraction": (
        paragraph(run("2"), run("1", '<w:vertAlign w:val="superscript"/>'), run("/2 tons")),
        ["2 1/2 tons"],
    ),
    "a strike that was taken back": (
        paragraph(run("Kept.", "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>")),
        ["Kept."],
    ),
    "moved text": (
        paragraph(f"<w:moveFrom>{run('One.')}</w:moveFrom><w:moveTo>{run('One.')}</w:moveTo>"),
        ["One."],
    ),
    "a deleted paragraph mark": (
        paragraph(run("He denied that"), settings="<w:rPr><w:del/></w:rPr>")
        + paragraph(run("Tarn paid.")),
        ["He denied that Tarn paid."],
    ),
    "a deleted row": (
        table("Cut", "1", settings="<w:del/>") + table("Kept", "2"),
        ["| Kept | 2 |"],
    ),
    "a field in a field's code": (
        paragraph(
            field(field("<w:r><w:instrText>REF a</w:instrText></w:r>", run("1")), run("May"))
        ),
        ["May"],
    ),
    "a field that is never closed": (
        paragraph('<w:r><w:fldChar w:fldCharType="begin"/></w:r>') + paragraph(run("Kept.")),
        ["Kept."],
    ),
    "a drop cap": (
        paragraph(run("N"), settings='<w:framePr w:dropCap="drop"/>') + paragraph(run("o one.")),
        ["No one."],
    ),
    "a table's style": (
        table("Cut", "1").replace("<w:tr>", '<w:tblPr><w:tblStyle w:val="Void"/></w:tblPr><w:tr>')
        + paragraph(run("Kept.")),
        ["Kept."],
    ),
    "a table of contents": (
        paragraph(run("Tarn sells 12"), settings=styled("toc1")) + paragraph(run("Tarn sells")),
        ["Tarn sells"],
    ),
    "the Symbol font": (
        paragraph(run("5 "), '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>', run("g")),
        ["5 μg"],
    ),
    "a box between a lead-in and its list": (
        paragraph(run("Tarn sold:"), box("Aside."))
        + paragraph(run("A tug"), settings=styled("ListBullet")),
        ["Tarn sold:", "- A tug", "Aside."],
    ),
    "breaks that were meant": (
        paragraph(run("Ilse Marr"), "<w:r><w:br/></w:r>", run("Oslo")),
        ["Ilse Marr\nOslo"],
    ),
}


@pytest.mark.parametrize(("body", "expected"), WORD.values(), ids=WORD)
def test_what_only_word_writes(tmp_path, body, expected):
    assert paragraphs(word_file(tmp_path, body)) == expected


@pytest.mark.parametrize(
    ("body", "cause"),
    [(paragraph(run("Secret.", "<w:vanish/>")), "hidden"), ("<w:altChunk/>", "open and save")],
)
def test_a_word_file_with_nothing_to_read_says_why(tmp_path, body, cause):
    (reason,) = read(word_file(tmp_path, body))
    assert cause in reason


OPEN_DOCUMENT = {
    "a hidden section": '<text:section text:display="none"><text:p>Cut.</text:p></text:section>',
    "a table of contents": "<text:table-of-content><text:p>Cut 1</text:p></text:table-of-content>",
    "a hidden paragraph": '<text:p><text:hidden-paragraph text:is-hidden="true"/>Cut.</text:p>',
    "a deletion left in place": (
        '<text:changed-region text:id="x"><text:deletion/></text:changed-region><text:p>'
        '<text:change-start text:change-id="x"/>Cut.<text:change-end text:change-id="x"/></text:p>'
    ),
}


@pytest.mark.parametrize("unseen", OPEN_DOCUMENT.values(), ids=OPEN_DOCUMENT)
def test_what_only_open_document_hides(folder, tmp_path, unseen):
    def added(data):
        return data.replace(b"</office:text>", unseen.encode() + b"</office:text>")

    assert paragraphs(rewritten(folder / "minutes.odt", tmp_path / "a.odt", added)) == MINUTES


FONTS = (
    r"{\fonttbl{\f0\fnil Arial;}{\f1\fcharset238 Arial CE;}{\f2\fcharset128 Mincho;}"
    r"{\f3\fcharset2{\*\panose 0505}Symbol;}}"
)
RTF = {
    "Windows": (r"\ansi Zo\'eb\rquote s \'805", "Zoë’s €5"),
    "the file's code page": (r"\ansicpg1250 \'a3\'f3d\'9f", "Łódź"),
    "an old Mac": (r"\mac caf\'8e", "café"),
    "a font's code page": (FONTS + r"{\f1 \'a3\'f3d\'9f} \'a35", "Łódź £5"),
    "two bytes to a character": (FONTS + r"\f2 \'93\'8c\'8b\'9e\'83A", "東京ア"),
    "the Symbol font": (FONTS + r"5 {\f3 m}g {\f3\u-3917\'b3} 4", "5 μg ≥ 4"),
    "stand-ins": (r"\u321?\uc2\u243\'6f\'27d{\uc0\u378}\u8364 EU5", "Łódź€5"),
    "a pair of surrogates": (r"Fine \u-10179?\u-8704?", "Fine 😀"),
    "text given twice": (r"{\upr{Lodz}{\*\ud{\u321?\u243?d\u378?}}}", "Łódź"),
    "TextEdit's line ends": ("One.\\\nTw\r\no.", "One.\n\nTwo."),
    "switches": (r"A \strike cut \strike0 b \v cut \v0 c \deleted cut \plain d", "A b c d"),
    "a style": (r"{\stylesheet{\s1\v Cut;}{\s2\sbasedon1 Heir;}}\s2 Cut.\par\pard\plain A", "A"),
    "a deleted paragraph mark": (
        r"He denied that{\deleted\par}Tarn paid.",
        "He denied that Tarn paid.",
    ),
    "raised by hand": (
        r"$400\up6 2\up0  and $50{\super\up0 3} or {\up1 60}",
        "$400[2] and $50[3] or 60",
    ),
    "a field": (r'{\field{\*\fldinst HYPERLINK "x"}{\fldrslt Tarn}} paid.', "Tarn paid."),
    "binary data": (r"{\*\blob\bin3 }}{}Tarn paid.", "Tarn paid."),
    "a box and its stand-in": (
        r"A.{\shp{\*\shpinst{\shptxt B.\par}}{\shprslt{\*\do{\dptxbxtext B.\par}}}}",
        "A.\n\nB.",
    ),
    "WordPad's list": (r"{\pntext\'b7\tab}{\*\pn\pnlvlblt}One\par\pard Two", "- One\n\nTwo"),
}


@pytest.mark.parametrize(("body", "expected"), RTF.values(), ids=RTF)
def test_rtf_as_other_programs_write_it(tmp_path, body, expected):
    (document,) = read(saved(tmp_path, "a.rtf", "{\\rtf1" + body + "}\r\n\0"))
    assert document.text == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (r"{\rtf1\ansicpg77777 a}", "code page, 77777"),
        (r"{\rtf1" + "{" * 2000, "nested over 1,000"),
        (r"{\rtf1{\header Tarn paid.\par}}", "header"),
        ('<?xml version="1.0"?><?mso-application progid="Word.Document"?>', "save it as .docx"),
        ("", "empty"),
    ],
    ids=range(5),
)
def test_a_document_that_cannot_be_read_is_refused_with_its_cause(tmp_path, content, cause):
    (reason,) = read(saved(tmp_path, "a.doc", content))
    assert cause in reason


def test_a_sentence_that_was_pasted_line_by_line_is_whole(tmp_path):
    lines = ["The minister denied that", "Halden of Norvik Shipping had", "bribed the inspector."]
    document = docx.Document()
    document.add_heading("We never said that")
    for line in lines:
        document.add_paragraph(line)
    document.save(tmp_path / "pasted.docx")
    (pasted,) = read(tmp_path / "pasted.docx")
    assert pasted.text == "We never said that\n\n" + " ".join(lines)
