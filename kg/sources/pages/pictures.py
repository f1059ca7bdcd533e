"""Whether a PDF's page may hold text as a picture, and that picture."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from ctypes import c_float, c_uint
from typing import TYPE_CHECKING, Any, NamedTuple

from kg.sources.pages.ocr import DPI, bounded_scale

if TYPE_CHECKING:
    from PIL.Image import Image

_DEEPEST_FORM = 15


class Contents(NamedTuple):
    """What a page has besides its visible text."""

    share_in_images: float
    most_pixels: int
    curves: int
    has_invisible_text: bool


def contents_of(page: Any) -> Contents:
    from pypdfium2 import raw

    area, most_pixels, curves, has_invisible_text = 0.0, 0, 0, False
    for thing, kind, scale in _objects(page.raw):
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            left, bottom, right, top = edges = [c_float() for _ in range(4)]
            raw.FPDFPageObj_GetBounds(thing, *edges)
            area += scale * (right.value - left.value) * (top.value - bottom.value)
            width, height = c_uint(), c_uint()
            raw.FPDFImageObj_GetImagePixelSize(thing, width, height)
            most_pixels = max(most_pixels, width.value * height.value)
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            curves += raw.FPDFPath_CountSegments(thing)
        elif kind == raw.FPDF_PAGEOBJ_TEXT:
            mode = raw.FPDFTextObj_GetTextRenderMode(thing)
            has_invisible_text |= mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE
    share = area / max(page.get_width() * page.get_height(), 1)
    return Contents(share, most_pixels, curves, has_invisible_text)


def picture_of(page: Any, *, with_text: bool) -> tuple[Image, float]:
    """In grey, and its dots an inch. Text that is known already is best left out."""
    from pypdfium2 import raw

    for thing, kind, _ in _objects(page.raw):
        if kind == raw.FPDF_PAGEOBJ_TEXT and not with_text:
            raw.FPDFTextObj_SetTextRenderMode(thing, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
    scale = bounded_scale(page.get_width(), page.get_height(), DPI / 72)
    with closing(page.render(scale=scale, grayscale=True)) as bitmap:
        return bitmap.to_pil().copy(), scale * 72


def _objects(holder: Any, depth: int = 0, scale: float = 1) -> Iterator[tuple[Any, int, float]]:
    """Each object of a page, its kind, and how much the forms around it enlarge its area."""
    from pypdfium2 import raw

    count = raw.FPDFFormObj_CountObjects if depth else raw.FPDFPage_CountObjects
    get = raw.FPDFFormObj_GetObject if depth else raw.FPDFPage_GetObject
    for n in range(count(holder)):
        thing = get(holder, n)
        kind = raw.FPDFPageObj_GetType(thing)
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield thing, kind, scale
        elif depth < _DEEPEST_FORM:
            matrix = raw.FS_MATRIX()
            raw.FPDFPageObj_GetMatrix(thing, matrix)
            enlarged = scale * abs(matrix.a * matrix.d - matrix.b * matrix.c)
            yield from _objects(thing, depth + 1, enlarged)
