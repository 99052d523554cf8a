"""The most that kgbuild takes. Past a limit an input is refused at once, with the limit named."""

from kgbuild.core.errors import InputError

MEGABYTE = 1_000_000

# A file that is read whole. JSONL and CSV are streamed, so only their lines are limited.
FILE_BYTES = 500 * MEGABYTE
# The XML that is unpacked from one DOCX; its pictures are never unpacked.
UNPACKED_BYTES = 200 * MEGABYTE
# One line of JSONL, or one row of CSV.
LINE_BYTES = 100 * MEGABYTE
# Arrays and objects in JSON; lists and quotes in Markdown.
NESTING = 200
# Elements in HTML and DOCX, where tags that were never closed pile up.
ELEMENT_NESTING = 2_000
PROPOSITIONS_PER_SENTENCE = 200
# Not a refusal: a longer block is handed to the parser in windows.
PASSAGE_CHARACTERS = 5_000


def too_large(what: str, limit: int) -> InputError:
    return InputError(f"{what} is over the limit of {limit / MEGABYTE:g} MB; split it into parts")


def too_deep(limit: int = NESTING) -> InputError:
    return InputError(f"its nesting is over the limit of {limit} levels")


def check_file_size(size: int) -> None:
    if size > FILE_BYTES:
        raise too_large("its file size", FILE_BYTES)
