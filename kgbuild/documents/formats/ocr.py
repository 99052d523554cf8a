"""Scans: pictures of pages are turned into lines by RapidOCR, and then read as a PDF's are."""

import io
import re
from collections.abc import Iterator
from functools import cache
from statistics import median
from typing import Any

from kgbuild.core import limits
from kgbuild.core.errors import InputError
from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document
from kgbuild.documents.formats import NEEDS_OCR, has_ocr
from kgbuild.documents.formats.pdf_flow import pieces
from kgbuild.documents.formats.pdf_lines import Line
from kgbuild.documents.items import Skipped
from kgbuild.documents.prose import compose

# The longer side of a page as it is recognised, in pixels: about 170 dots an inch.
PAGE_PIXELS = 2000
_WORD = re.compile(r"[^\W\d_]{3}")


def read(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Skipped]:
    if not has_ocr():
        raise InputError(f"it is a picture; {NEEDS_OCR}")
    pages = [recognise(picture, number) for number, picture in enumerate(_pictures(data))]
    if any(pages):
        yield compose(name, pieces(pages))
    else:
        yield Skipped(name, "picture with no text")


def _pictures(data: bytes) -> Iterator[Any]:
    """A TIFF file may hold many pages; the frames of other pictures are an animation."""
    from PIL import Image, ImageOps, ImageSequence

    too_large = InputError(f"it is over the limit of {limits.PIXELS:,} pixels; scale it down")
    try:
        with Image.open(io.BytesIO(data)) as file:
            for frame in ImageSequence.Iterator(file) if file.format == "TIFF" else [file]:
                if frame.width * frame.height > limits.PIXELS:
                    raise too_large
                upright = ImageOps.exif_transpose(frame).convert("RGBA")
                yield Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise InputError("it is corrupt, or not a picture") from error


def recognise(picture: Any, page: int) -> list[Line]:
    """The lines in a Pillow image, from the top down."""
    if min(picture.size) < 16 or max(picture.size) > min(picture.size) * 50:
        return []
    found = _engine()(picture.convert("RGB"))
    boxes = [(b, t.strip()) for b, t in zip(found.boxes, found.txts, strict=True)] if found else []
    boxes = [(box, text) for box, text in boxes if text]
    # The shapes of a drawing are often taken for a letter or two.
    if not any(_WORD.search(text) for _, text in boxes):
        return []
    usual = median(box[3][1] - box[0][1] for box, _ in boxes)
    slope = median((box[1][1] - box[0][1]) / max(box[1][0] - box[0][0], 1) for box, _ in boxes)
    lines = []
    for box, text in boxes:
        (left, top), (right, _), _, (_, bottom) = box.tolist()
        # A box's height varies with its letters, so only a clear difference is another type size.
        height = bottom - top if abs(bottom - top - usual) > usual * 0.45 else usual
        y = (top + bottom) / 2 - left * slope
        lines.append(Line(text, page, left, right, float(y), max(height * 0.75, 1), False, False))
    return _in_rows(lines)


def _in_rows(lines: list[Line]) -> list[Line]:
    """Row by row, with the parts of a line that was recognised in pieces put together."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if rows and line.beside(rows[-1][0]):
            rows[-1].append(line)
        else:
            rows.append([line])
    joined: list[Line] = []
    for row in rows:
        for i, line in enumerate(sorted(row, key=lambda line: line.left)):
            if i and line.left - joined[-1].right < line.size * 0.6:
                joined[-1].text += f" {line.text}"
                joined[-1].right = line.right
            else:
                joined.append(line)
    return joined


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical", "Global.max_side_len": PAGE_PIXELS})
