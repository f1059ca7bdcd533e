"""Images: the text that OCR finds in them. Each picture in a TIFF is a page."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from kg.sources.options import Costly, NoDocumentError, ReadOptions, Unread
from kg.sources.pages.assembly import document_of
from kg.sources.pages.lines import Page
from kg.sources.pages.ocr import DPI, MAX_PICTURE_PIXELS, TOO_LARGE, bounded_scale, recognised
from kg.sources.text import read_whole

if TYPE_CHECKING:
    from PIL.Image import Image

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".gif", ".webp", ".jp2")
IMAGE_MAGICS = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*")
# Pillow knows more, and hands some of them to other programs.
_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP", "JPEG2000")
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError)
_PAGE_INCHES = 11
_MOST_ENLARGEMENT = 3


def read_image(file: IO[bytes], options: ReadOptions) -> Iterator[Costly]:
    data = read_whole(file)
    yield document_of(data, lambda: _pages(data), {})


def _pages(data: bytes) -> Iterator[Page]:
    image = _opened(data)
    count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    is_scan = count > 1  # A lone picture may as well be a photograph.
    for index in range(count):
        try:
            yield recognised(*_picture(image, index), is_scan=is_scan)
        except NoDocumentError as error:
            if not is_scan:
                raise
            yield Page(unread=Unread(str(error)))


def _picture(image: Image, index: int) -> tuple[Image, float]:
    try:
        image.seek(index)
        if image.width * image.height > MAX_PICTURE_PIXELS:
            raise NoDocumentError(TOO_LARGE.reason)
        return _prepared(image)
    except _DAMAGE:
        raise NoDocumentError("the image is damaged") from None


def _opened(data: bytes) -> Image:
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            return Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise NoDocumentError(TOO_LARGE.reason) from None
    except _DAMAGE:
        raise NoDocumentError("the image is damaged, or is no image") from None


def _prepared(image: Image) -> tuple[Image, float]:
    """Grey, with square pixels, and about as fine as OCR needs; and its dots an inch."""
    from PIL import Image, ImageOps

    # A fax has half as many dots down as across. Else the stated resolution is often a mere default.
    across, down = (float(dots) for dots in image.info.get("dpi", (1, 1)))
    stretch = across / down if down and 0.2 < across / down < 5 else 1
    width, height = image.width, image.height * stretch
    dpi = across if 100 <= across <= 1200 else max(max(width, height) / _PAGE_INCHES, 100)
    scale = bounded_scale(width, height, min(DPI / dpi, _MOST_ENLARGEMENT))
    size = (max(round(width * scale), 1), max(round(height * scale), 1))
    grey = _grey(image).resize(size, Image.Resampling.LANCZOS)
    return ImageOps.exif_transpose(grey) or grey, dpi * scale


def _grey(image: Image) -> Image:
    from PIL import Image

    if image.mode.startswith("I"):  # Pillow would clip 16 bits to 8, and so lose all but black.
        return image.convert("I").point(lambda shade: shade * (1 / 257)).convert("L")
    if image.has_transparency_data:
        return Image.alpha_composite(
            Image.new("RGBA", image.size, "white"), image.convert("RGBA")
        ).convert("L")
    return image.convert("L")
