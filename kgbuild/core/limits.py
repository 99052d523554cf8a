"""Size limits. An input past one is refused at once, with the limit named."""

from kgbuild.core.errors import InputError

MEGABYTE = 1_000_000

# A file that is read whole. JSONL and CSV are streamed, so only their lines are limited.
FILE_BYTES = 500 * MEGABYTE
# The XML that is unpacked from one Office file; its pictures are never unpacked.
UNPACKED_BYTES = 200 * MEGABYTE
# All that is read out of one archive, mailbox or mail, at any depth.
CONTENTS_BYTES = 1_000 * MEGABYTE
ARCHIVE_FILES = 50_000
# Archives and attachments inside one another.
CONTAINER_NESTING = 5
# A workbook, or a CSV file that is read as one table.
CELLS = 2_000_000
PIXELS = 80_000_000
# One line of JSONL, or one row of CSV.
LINE_BYTES = 100 * MEGABYTE
# Arrays and objects in JSON; lists and quotes in Markdown.
NESTING = 200
# Tables inside one another in DOCX.
TABLE_NESTING = 50
# Elements in HTML and DOCX, where tags that were never closed pile up.
ELEMENT_NESTING = 2_000
PROPOSITIONS_PER_SENTENCE = 200
# Not a refusal: a longer block is handed to the parser in windows.
PASSAGE_CHARACTERS = 5_000


def too_large(what: str, limit: int) -> InputError:
    return InputError(f"{what} is over the limit of {limit / MEGABYTE:g} MB; split it into parts")


def too_deep(limit: int = NESTING) -> InputError:
    return InputError(f"its nesting is over the limit of {limit} levels")


def check_container_depth(depth: int) -> None:
    if depth > CONTAINER_NESTING:
        raise too_deep(CONTAINER_NESTING)


def check_contents_size(size: int) -> None:
    if size > CONTENTS_BYTES:
        raise too_large("its unpacked size", CONTENTS_BYTES)


def check_cells(count: int) -> None:
    if count > CELLS:
        raise InputError(f"it is over the limit of {CELLS:,} cells; split it into parts")


def check_file_size(size: int) -> None:
    if size > FILE_BYTES:
        raise too_large("its file size", FILE_BYTES)
