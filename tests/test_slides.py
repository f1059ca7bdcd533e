"""Presentations, whose slides are pages."""

import io

import pptx
import pytest
from PIL import Image
from reading import converted, found_in, read

PLACE = (0, 0, 3_000_000, 1_000_000)
TITLE, BULLETS, BLANK = 0, 1, 6
SLIDES = [
    "A report to the board",
    "Prosecutors allege that:\n\n- Ilse Marr stole the money.\n\n  - Tarn hid it.\n\n"
    "Brevik closed the mill.",
    "",
    "",
    "The minister denied that Halden bribed the inspector.\n\nNorvik paid $400[2].\n\n"
    "| Price | 40 |",
]


def new_slide(deck, layout):
    return deck.slides.add_slide(deck.slide_layouts[layout])


def add_picture(slide):
    picture = io.BytesIO()
    Image.new("RGB", (40, 40)).save(picture, "PNG")
    slide.shapes.add_picture(picture, 0, 0)


def add_run(paragraph, words, **settings):
    run = paragraph.add_run()
    run.text = words
    run.font._element.attrib.update(settings)


def write_deck(path):
    deck = pptx.Presentation()
    last = new_slide(deck, BLANK)
    group = last.shapes.add_group_shape().shapes.add_group_shape()
    denial = "The minister denied that\vHalden bribed the inspector."
    group.shapes.add_textbox(*PLACE).text_frame.text = denial
    paragraph = last.shapes.add_textbox(*PLACE).text_frame.paragraphs[0]
    add_run(paragraph, "Norvik paid ")
    add_run(paragraph, "$900 ", strike="sngStrike")
    add_run(paragraph, "$400")
    add_run(paragraph, "2", baseline="30000")
    add_run(paragraph, ".")
    table = last.shapes.add_table(1, 2, *PLACE).table
    table.cell(0, 0).text, table.cell(0, 1).text = "Price", "40"

    cover = new_slide(deck, TITLE)
    cover.shapes.title.text, cover.placeholders[1].text = "The sale", "A report to the board"

    charges = new_slide(deck, BULLETS)
    charges.shapes.title.text = "Prosecutors allege that:"
    charges.placeholders[1].text = "Ilse Marr stole the money.\nTarn hid it."
    charges.placeholders[1].text_frame.paragraphs[1].level = 1
    charges.notes_slide.notes_text_frame.text = "Brevik closed the mill."
    charges.shapes[1].element.addnext(charges.shapes.title.element)

    hidden = new_slide(deck, BULLETS)
    hidden.shapes.title.text = "Karl Moe is the source."
    hidden.element.set("show", "0")
    add_picture(new_slide(deck, BLANK))
    # The first slide that was made is moved to the end, so its part's name is no guide.
    deck.slides.element.append(deck.slides.element[0])
    deck.save(path)
    return path


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    return write_deck(tmp_path_factory.mktemp("slides") / "deck.pptx")


def slides_of(document):
    ends = [*document.page_starts[1:], None]
    return [document.text[a:b].strip() for a, b in zip(document.page_starts, ends, strict=True)]


def test_each_slide_is_a_page_with_its_title_shapes_tables_and_notes(deck):
    item, hidden, pictured = found_in(deck)
    assert (item.document.title, slides_of(item.document)) == ("The sale", SLIDES)
    assert str(hidden).endswith("deck.pptx, slide 3: hidden slides are not read")
    assert "deck.pptx, slide 4: pictures are not read" in str(pictured)


def test_a_deck_that_libreoffice_saved_gives_the_same_slides(deck):
    source = deck.with_name("show.ppsx")
    source.write_bytes(deck.read_bytes())
    (document,) = read(converted([source], "pptx")[0])
    assert slides_of(document)[1:] == SLIDES[1:]


def test_citations_give_the_slide(deck, graph):
    graph.ingest(deck, workers=1)
    stolen, closed, bribed = (graph.facts(action=verb)[0] for verb in ("steal", "close", "bribe"))
    assert [fact.source.page for fact in (stolen, closed, bribed)] == [2, 2, 5]
    assert (str(stolen.speaker).lower(), bribed.factuality) == ("prosecutors", "Denied")


def test_hidden_shapes_and_footers_are_left_out(tmp_path):
    deck = pptx.Presentation()
    slide = new_slide(deck, BULLETS)
    slide.shapes.title.text, slide.placeholders[1].text = "Kept", "A footer"
    slide.placeholders[1].element.ph.set("type", "ftr")
    box = slide.shapes.add_textbox(*PLACE)
    box.text_frame.text = "Hidden"
    box.element.nvSpPr.cNvPr.set("hidden", "1")
    deck.save(tmp_path / "a.pptx")
    assert read(tmp_path / "a.pptx")[0].text == "Kept"


def test_a_deck_of_pictures_does_not_pass_for_an_empty_one(tmp_path):
    deck = pptx.Presentation()
    add_picture(new_slide(deck, BLANK))
    deck.save(tmp_path / "a.pptx")
    (reason,) = read(tmp_path / "a.pptx")
    assert "pictures or charts and no text" in reason


def test_an_old_powerpoint_file_is_refused_with_the_way_out(deck):
    (reason,) = read(converted([deck], "ppt")[0])
    assert "PowerPoint's format of before 2007; save it as .pptx" in reason
