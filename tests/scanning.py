"""PDFs and scans of them, as a printer and a scanner would make them."""

import io
from contextlib import closing

import pypdfium2
from fpdf import FPDF


def new_pdf():
    pdf = FPDF(unit="pt")
    pdf.set_font("Helvetica", size=10)
    return pdf


def pdf_of(pages, password=None):
    """A page has lines, as (x, y, words), and pictures, as (x, y, picture, width)."""
    pdf = new_pdf()
    if password:
        pdf.set_encryption(password, password)
    for things in pages:
        pdf.add_page()
        for x, y, thing, *width in things:
            pdf.image(thing, x, y, *width) if width else pdf.text(x, y, thing)
    return bytes(pdf.output())


def scan_of(*lines, size=(595, 842), dpi=200):
    with closing(pypdfium2.PdfDocument(pdf_of([lines]))) as pdf:
        page = pdf[0].render(scale=dpi / 72, grayscale=True).to_pil()
        return page.crop((0, 0, *(points * dpi // 72 for points in size)))


def rotated(data, angle):
    """As a viewer saves it after turning the pages."""
    with closing(pypdfium2.PdfDocument(data)) as pdf:
        for page in pdf:
            page.set_rotation(angle)
        output = io.BytesIO()
        pdf.save(output)
        return output.getvalue()
