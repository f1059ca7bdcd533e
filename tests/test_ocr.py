import io
import os
import random
import shutil

import matplotlib
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from reading import found_in, read, saved
from scanning import new_pdf, pdf_of, rotated, scan_of

from kg.sources import Failure, Item, Skipped
from kg.sources.pages import ocr

LINES = [(20, 40, "Norvik Shipping denied that"), (20, 52, "Anna Marr bought the yard for $400.")]
STORY = "Norvik Shipping denied that Anna Marr bought the yard for $400."
SLIP = scan_of(*LINES, size=(220, 90))
SHEET = scan_of(*LINES)
OTHER_SLIP = scan_of((20, 40, "Halden sold the crane to the town."), size=(220, 90))
TYPED = [(50, 100, "The town keeps these papers.")]


def whole_page(picture):
    return [(0, 0, picture, 595)]


def photograph():
    noise = Image.frombytes("RGB", (30, 42), random.Random(1).randbytes(30 * 42 * 3))
    return noise.resize((300, 424), Image.Resampling.BICUBIC)


def logo():
    picture = scan_of((45, 30, "NORVIK SHIPPING"), size=(150, 50))
    ImageDraw.Draw(picture).ellipse((20, 30, 100, 110), fill=0)
    return picture


def encoded(picture, kind="PNG", **options):
    output = io.BytesIO()
    picture.save(output, kind, **options)
    return output.getvalue()


@pytest.fixture
def without_tesseract(monkeypatch):
    folders = [one for one in os.get_exec_path() if not shutil.which("tesseract", path=one)]
    return lambda: monkeypatch.setenv("PATH", os.pathsep.join(folders))


def test_scanned_pages_are_cited_and_marked(graph, tmp_path):
    stamped = [*whole_page(SHEET), (450, 820, "NORVIK-000017"), (290, 780, "3")]
    path = saved(tmp_path, "a.pdf", pdf_of([TYPED, [], stamped]))
    (document,) = read(path)
    assert document.text == f"The town keeps these papers. {STORY}\n\nNORVIK-000017"
    assert document.fields["ocr_pages"] == ["3"]
    assert document.fields["ocr_engine"][0].startswith("Tesseract ")
    assert not graph.ingest(path).failures
    (fact,) = graph.facts(action="buy", min_confidence=0)
    assert (fact.source.page, fact.factuality) == (3, "Denied")


@pytest.mark.parametrize("angle", [2, 90, 180, 270])
def test_a_scan_is_read_whichever_way_up(tmp_path, angle):
    turned = SLIP.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    assert read(saved(tmp_path, "a.png", encoded(turned)))[0].text == STORY


def test_a_scan_on_a_turned_page(tmp_path):
    path = saved(tmp_path, "a.pdf", rotated(encoded(SLIP, "PDF", resolution=200), 90))
    assert read(path)[0].text == STORY


def phone_photo():
    exif = Image.Exif()
    exif[0x0112] = 5  # Mirrored too, which no turning would mend.
    return encoded(SLIP.transpose(Image.Transpose.TRANSPOSE), "JPEG", exif=exif)


IMAGES = {
    "a.jpg": phone_photo,
    "a.webp": lambda: encoded(SLIP, "WEBP"),
    "a.gif": lambda: encoded(SLIP, "GIF"),
    "a.bmp": lambda: encoded(SLIP, "BMP"),
    "a.jp2": lambda: encoded(SLIP, "JPEG2000"),
    "clear.png": lambda: encoded(
        Image.merge("LA", [Image.new("L", SLIP.size), ImageOps.invert(SLIP)])
    ),
    "deep.png": lambda: encoded(SLIP.convert("I").point(lambda v: v * 200 + 9000).convert("I;16")),
    "screen.png": lambda: encoded(ImageOps.invert(scan_of(*LINES, size=(220, 90), dpi=96))),
    "fax.tif": lambda: encoded(
        SLIP.resize((SLIP.width, SLIP.height // 2)).convert("1", dither=Image.Dither.NONE),
        "TIFF",
        dpi=(204, 98),
        compression="group3",
    ),
}


@pytest.mark.parametrize("name", IMAGES)
def test_images_as_they_are_saved(tmp_path, name):
    (document,) = read(saved(tmp_path, name, IMAGES[name]()))
    assert (document.text, document.page_starts, document.fields["ocr_pages"]) == (
        STORY,
        [0],
        ["1"],
    )


def test_each_picture_in_a_tiff_is_a_page(graph, tmp_path):
    others = [Image.new("L", SLIP.size, 255), OTHER_SLIP]
    path = saved(tmp_path, "a.tif", encoded(SLIP, "TIFF", save_all=True, append_images=others))
    report = graph.ingest(path)
    assert not report.failures and not report.skipped
    assert graph.facts(action="sell")[0].source.page == 3
    assert read(path)[0].fields["ocr_pages"] == ["1, 3"]


def test_a_font_that_does_not_name_its_letters_is_read_by_ocr(tmp_path):
    pdf = new_pdf()
    pdf.add_font("sans", fname=f"{matplotlib.get_data_path()}/fonts/ttf/DejaVuSans.ttf")
    pdf.set_font("sans")
    pdf.add_page(format=(250, 90))
    for line in LINES:
        pdf.text(*line)
    data = bytes(pdf.output()).replace(b"/ToUnicode", b"/NoUnicode")
    assert read(saved(tmp_path, "a.pdf", data))[0].text == STORY


def test_the_labels_of_a_figure_stay_out_of_the_text(tmp_path):
    labels = [
        (20, 20 + 25 * n, name) for n, name in enumerate(["Cranes Sold", "Ships Built", "Yards"])
    ]
    caption = "Figure 1 shows what the yard did in its first ten years."
    figure = [(0, 50, scan_of(*labels, size=(150, 100)), 595), (50, 500, caption)]
    (document,) = read(saved(tmp_path, "a.pdf", pdf_of([figure])))
    assert (document.text, document.fields) == (caption, {})


def test_text_that_another_ocr_laid_over_a_scan_is_taken_once(tmp_path):
    pdf = new_pdf()
    pdf.add_page()
    pdf.image(SHEET, 0, 0, 595)
    pdf.text_mode = "INVISIBLE"
    for line in LINES:
        pdf.text(*line)
    (document,) = read(saved(tmp_path, "a.pdf", bytes(pdf.output())))
    assert (document.text, document.fields) == (STORY, {"ocr_pages": ["1"]})


@pytest.mark.parametrize("has_tesseract", [True, False])
def test_photographs_and_logos_fail_only_when_asked_for(tmp_path, without_tesseract, has_tesseract):
    if not has_tesseract:
        without_tesseract()
    (folder := tmp_path / "in").mkdir()
    saved(folder, "photo.jpg", encoded(photograph(), "JPEG"))
    saved(folder, "dot.gif", encoded(Image.new("L", (1, 1)), "GIF"))
    path = saved(folder, "logo.png", encoded(logo()))
    assert [type(item) for item in found_in(folder)] == [Skipped] * 3
    assert ("no text" if has_tesseract else "install Tesseract") in read(path)[0]


def test_without_tesseract_scanned_pages_are_named_and_the_rest_is_read(
    tmp_path, without_tesseract
):
    without_tesseract()
    scan, blank = whole_page(SHEET), whole_page(Image.new("L", (595, 842), 250))
    figure = [(50, 50, logo(), 400), (50, 300, "Figure 1")]
    cover = [*whole_page(photograph()), (50, 300, "The harbour")]
    pages = [TYPED, scan, [*scan, (450, 820, "NORVIK-000017")], blank, figure, cover, [], scan]
    found = found_in(saved(tmp_path, "a.pdf", pdf_of(pages)))
    (failure,) = (item for item in found if isinstance(item, Failure))
    assert failure.place.endswith("a.pdf, pages 2-3, 8")
    assert "apt install tesseract-ocr" in failure.reason
    assert found[0].document.text.startswith("The town keeps these papers.")


def test_writing_that_cannot_be_made_out_is_a_loss_and_gives_no_text(tmp_path):
    lines = [(20, 20 + 12 * n, STORY) for n in range(4)]
    blurred = scan_of(*lines, size=(340, 65)).filter(ImageFilter.GaussianBlur(4))
    (reason,) = read(saved(tmp_path, "a.png", encoded(blurred)))
    assert "could not make out" in reason


def test_an_unchanged_scan_is_not_read_again(graph, tmp_path, monkeypatch, without_tesseract):
    path = saved(tmp_path, "a.png", encoded(SLIP))
    graph.ingest(path)
    with monkeypatch.context() as patch:
        patch.setattr(ocr, "MAX_PAGE_SECONDS", 0)  # So any OCR fails.
        assert graph.ingest(path).unchanged == 1
        path.write_bytes(encoded(OTHER_SLIP))
        assert "OCR took more than 0 s" in graph.ingest(path).failures[0].reason
    assert graph.ingest(path).changed == 1
    without_tesseract()
    assert graph.ingest(path).unchanged == 1
    assert graph.facts(action="sell")


def test_a_scan_with_no_suffix_gives_the_same_document_each_time(tmp_path):
    sentence = "In May I sold the crane to the town."
    path = saved(tmp_path, "scan", encoded(scan_of((20, 40, sentence), size=(220, 90))))
    (document,) = read(path)
    assert document.text == sentence
    assert read(path) == [document]


def test_pictures_that_are_damaged_or_too_large(tmp_path):
    whole = encoded(SLIP)
    assert "damaged" in read(saved(tmp_path, "a.png", whole[: len(whole) // 2]))[0]
    assert "no image" in read(saved(tmp_path, "a.jpg", STORY))[0]
    huge = Image.new("1", (13_000, 13_000))
    assert "150 million pixels" in read(saved(tmp_path, "a.png", encoded(huge)))[0]
    saved(tmp_path, "thumbnail.png", whole[: len(whole) // 2])
    assert [type(found) for found in found_in(tmp_path)] == [Skipped] * 3


def test_a_page_of_any_size_is_drawn_within_the_limit(tmp_path):
    pdf = new_pdf()
    pdf.add_page(format=(14_000, 200))
    pdf.image(SLIP, 0, 0, 440)
    (item,) = found_in(saved(tmp_path, "a.pdf", bytes(pdf.output())))
    assert isinstance(item, Item) and item.document.text == STORY
