from concurrent.futures import ThreadPoolExecutor

import docx
import matplotlib
import pytest
from reading import converted, found_in, read, saved
from scanning import new_pdf, pdf_of, rotated

from kg.sources import ReadOptions
from kg.sources.readers.pdf import read_pdf

STORY = "Norvik denied that Ilse Marr bought the old harbour.\n\nHalden sold the crane."


def text_of(tmp_path, pdf):
    (document,) = read(saved(tmp_path, "a.pdf", pdf if type(pdf) is bytes else bytes(pdf.output())))
    return document.text


def story_at(angle):
    pdf = new_pdf()
    pdf.add_page()
    with pdf.rotation(angle, 300, 400):
        pdf.text(200, 400, "Norvik denied")
        pdf.text(203 + pdf.get_string_width("Norvik denied"), 400, "that")
        pdf.text(200, 412, "Ilse Marr bought the old har-")
        pdf.text(200, 424, "bour.")
        pdf.text(200, 460, "Halden sold the crane.")
    return pdf


@pytest.mark.parametrize("page_angle", [0, 90, 180, 270])
@pytest.mark.parametrize("text_angle", [0, 2, 45, 90, 180, 270])
def test_turned_pages_and_turned_text_read_as_upright_ones(tmp_path, page_angle, text_angle):
    assert text_of(tmp_path, rotated(bytes(story_at(text_angle).output()), page_angle)) == STORY


def test_a_note_up_the_margin_stays_out_of_the_sentences(tmp_path):
    pdf = new_pdf()
    pdf.add_page()
    pdf.text(50, 100, "Norvik denied that")
    with pdf.rotation(90, 30, 110):
        pdf.text(30, 110, "Filed in May")
    pdf.text(50, 112, "Ilse Marr bought the yard.")
    assert text_of(tmp_path, pdf) == "Norvik denied that Ilse Marr bought the yard.\n\nFiled in May"


def test_a_page_that_is_damaged_costs_only_itself(tmp_path):
    data = pdf_of([[(50, 50, "Norvik bought the yard.")], [(50, 50, "Halden sold the crane.")]])
    document, reason = read(saved(tmp_path, "a.pdf", data.replace(b"/Count 2", b"/Count 3")))
    assert (document.text, reason) == (
        "Norvik bought the yard. Halden sold the crane.",
        "the PDF is damaged there",
    )


def test_a_widely_spaced_passage_keeps_its_sentences(tmp_path):
    close = [(50, 100 + 12 * n, "The yard is old.") for n in range(6)]
    wide = [(50, 300, "Norvik denied that"), (50, 322, "Ilse Marr bought the yard.")]
    assert text_of(tmp_path, pdf_of([close + wide])).endswith(
        "\n\nNorvik denied that Ilse Marr bought the yard."
    )


def test_figures_at_the_foot_of_a_page_are_no_page_numbers(tmp_path):
    def page(number, year, price):
        table = [
            (50, 700, f"Norvik paid for crane {number} in May."),
            (50, 712, year),
            (300, 712, price),
        ]
        return [*table, (290, 800, str(number))]

    text = text_of(tmp_path, pdf_of([page(7, "2019", "$400"), page(8, "2015", "$35")]))
    assert (
        text == "Norvik paid for crane 7 in May. 2019 $400 Norvik paid for crane 8 in May. 2015 $35"
    )


def test_the_lines_that_form_letters_share_are_no_header(tmp_path):
    def letter(name):
        lines = ["Norvik denies", "that its agent", f"paid {name}."]
        return [(50, 30, "Norvik Shipping"), *((50, 100 + 12 * n, s) for n, s in enumerate(lines))]

    assert text_of(tmp_path, pdf_of([letter("Marr"), letter("Berg")])) == (
        "Norvik denies that its agent paid Marr. Norvik denies that its agent paid Berg."
    )


def test_footnotes_do_not_cut_a_sentence_that_runs_on_to_the_next_page(tmp_path):
    pdf = new_pdf()
    pdf.add_page()
    pdf.text(50, 700, "The yard is old.")
    pdf.text(50, 712, "In May, Norvik denied that")
    pdf.set_font_size(8)
    pdf.text(50, 760, "See the deeds.")
    pdf.set_font_size(10)
    pdf.add_page()
    pdf.text(50, 100, "Dr. Ilse Marr bought the")
    pdf.text(50, 112, "yard. Halden sold the crane.")
    (document,) = read(saved(tmp_path, "a.pdf", bytes(pdf.output())))
    first = "The yard is old. In May, Norvik denied that Dr. Ilse Marr bought the yard.\n\nSee the deeds."
    assert document.text == f"{first}\n\nHalden sold the crane."
    assert document.page_starts == [0, len(first)]


def test_raised_text_as_libreoffice_prints_it(graph, tmp_path):
    source = docx.Document()
    for text in (
        "Norvik paid Ilse Marr^12^ $400^2^ for 30 m^2^ on the 1^st^ of May.^3^ It left.",
        "^2^In cash.",
    ):
        paragraph = source.add_paragraph()
        for n, piece in enumerate(text.split("^")):
            paragraph.add_run(piece).font.superscript = n % 2 == 1
    source.save(tmp_path / "a.docx")
    (path,) = converted([tmp_path / "a.docx"], "pdf")
    assert read(path)[0].text == (
        "Norvik paid Ilse Marr[12] $400[2] for 30 m² on the 1st of May.[3] It left. [2] In cash."
    )
    graph.ingest(path)
    values = graph.query("SELECT ?value { ?amount kg:value ?value; kg:unit 'USD' }")
    assert values.rows == [{"value": 400}]


def test_a_pdf_is_read_by_columns_without_headers_and_cites_pages(graph, tmp_path):
    def page(number, *lines):
        return [(50, 30, "Annual report"), *lines, (290, 800, f"Page {number}")]

    columns = page(
        1,
        (50, 100, "Norvik bought the old har-"),
        (300, 100, "The council then hired Rolls-"),
        (50, 112, "bour from the town in May."),
        (300, 112, "Royce to mend the big engines."),
    )
    path = saved(tmp_path, "a.pdf", pdf_of([columns, page(2, (50, 100, "Halden sold the crane."))]))
    assert read(path)[0].text == (
        "Norvik bought the old harbour from the town in May. "
        "The council then hired Rolls-Royce to mend the big engines. Halden sold the crane."
    )
    graph.ingest(path)
    assert [graph.facts(action=verb)[0].source.page for verb in ("buy", "sell")] == [1, 2]


def test_a_ligature_in_a_pdf_becomes_its_letters(tmp_path):
    pdf = new_pdf()
    pdf.add_font("sans", fname=f"{matplotlib.get_data_path()}/fonts/ttf/DejaVuSans.ttf")
    pdf.set_font("sans")
    pdf.add_page()
    pdf.text(20, 20, "The o\ufb03ce closed.")
    assert text_of(tmp_path, pdf) == "The office closed."


def test_an_accent_that_is_drawn_apart_joins_its_letter(tmp_path):
    x = 50 + new_pdf().get_string_width("Ilse M")
    page = [(50, 50, "Ilse M"), (x - 0.5, 50, "¨"), (x, 50, "uller left.")]
    assert text_of(tmp_path, pdf_of([page])) == "Ilse Müller left."


def test_threads_read_pdfs_at_once_and_a_paused_reader_blocks_none(tmp_path):
    pages = [
        [(50, 100 + 12 * n, f"Norvik sold {name} crane {n}.") for n in range(20)]
        for name in "abcde"
    ]
    path = saved(tmp_path, "a.pdf", pdf_of(pages))
    expected = read(path)
    with path.open("rb") as file, ThreadPoolExecutor(8) as pool:
        paused = read_pdf(file, ReadOptions())
        next(paused)
        assert list(pool.map(read, [path] * 40, timeout=60)) == [expected] * 40
    assert expected[0].text.count("Norvik sold") == 100


def test_attached_files_and_comments_are_named_as_passed_over(tmp_path):
    pdf = story_at(0)
    pdf.link(0, 0, 50, 50, "https://example.org/", alt_text="A link is no comment.")
    pdf.add_page()
    pdf.free_text_annotation("Halden refused.", x=20, y=40, w=100, h=10)
    pdf.embed_file(bytes=b"Tarn sank.", basename="note.txt")
    item, comment, attached = found_in(saved(tmp_path, "a.pdf", bytes(pdf.output())))
    assert item.document.text.strip() == STORY
    assert (comment.part, attached.part) == ("page 2", "note.txt")
    assert "comments" in comment.reason and "pdfdetach" in attached.reason
