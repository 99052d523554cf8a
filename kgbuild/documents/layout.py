"""The headings, paragraphs, list items and table cells of plain text, known by its line breaks."""

import re
from collections.abc import Iterator
from itertools import count

from kgbuild.core.records import Block
from kgbuild.documents import headers
from kgbuild.documents.lines import (
    NEVER_WRAPPED,
    RULE,
    Line,
    could_stand_alone,
    ends_abbreviated,
    ends_sentence,
    has_marker,
    is_heading,
    is_title,
    is_typed_break,
    is_unfinished,
    starts_small,
)
from kgbuild.documents.spacing import Spacing, lines_of
from kgbuild.documents.speakers import TURN
from kgbuild.documents.text_tables import cell_blocks, find_tables

_CODE = re.compile(r"^```[^`\n]*\n.*?^```|\A---\r?\n[\w-]+:.*?^---", re.DOTALL | re.MULTILINE)
_MARKED_HEADING = re.compile(r"#{1,6}\s|==.*==\Z")
_FIELD = re.compile(r"[A-Z][\w-]{1,15}(?: \w{1,15})?:\s")
# The longest line of a signature or an address, and of "Kind regards,".
_SHORT_LINE = 45
_GREETING = 25


def find_blocks(text: str) -> Iterator[Block]:
    """Blocks that hold every word. Fenced code and front matter have the kind "code"."""
    done, tables = 0, count()
    for code in _CODE.finditer(text):
        yield from _stretch(lines_of(text, done, code.start()), tables)
        yield Block(*code.span(), "code")
        done = code.end()
    yield from _stretch(lines_of(text, done, len(text)), tables)


def _stretch(lines: list[Line], tables: Iterator[int]) -> Iterator[Block]:
    spacing, done = Spacing(lines), 0
    for start, end, rows in [*find_tables(lines), (len(lines), len(lines), [])]:
        for paragraph in spacing.paragraphs(lines[done:start]):
            yield from _blocks(paragraph)
        if rows:
            yield from cell_blocks(rows, next(tables))
        done = end


def _blocks(lines: list[Line]) -> Iterator[Block]:
    listed = sum(has_marker(line.text) for line in lines) > 1
    bare = all(could_stand_alone(line.text) for line in lines)
    run: list[Line] = []
    for i, line in enumerate(lines):
        if RULE.fullmatch(line.text):
            yield from _block(run)
            run = []
            continue
        typed = _mail_break(run, lines[i : i + 3]) if run else False
        if typed is None:
            typed = bare or _starts_block(run, line, lines[max(0, i - 3) : i + 2], listed)
        if typed:
            yield from _block(run)
            run = []
        run.append(line)
    yield from _block(run)


def _mail_break(run: list[Line], ahead: list[Line]) -> bool | None:
    """Whether a mail's header or quoting line begins or ends here; None if there is none."""
    first, last, line = run[0].text, run[-1].text, ahead[0].text
    if headers.header_key(line) or headers.is_forwarding_line(line):
        return True
    if headers.is_forwarding_line(first):
        return last.endswith(("-", ":")) or not line.endswith("-")
    if headers.header_key(first):
        more = any(headers.header_key(other.text) for other in ahead[1:])
        listing = last.endswith((",", ";")) or "@" in line or ahead[0].indent > run[0].indent
        return not (listing or (len(last) > 60 and (more or line[0].islower())))
    if headers.is_attribution(last):
        return True
    if headers.is_attribution(line):
        return not (line[0].islower() or line[0] == "<" or last.endswith("<"))
    return None


def _starts_block(run: list[Line], line: Line, nearby: list[Line], listed: bool) -> bool:
    """Whether the break between `run` and `line` was typed, and not made by wrapping."""
    first, last = run[0], run[-1]
    if _MARKED_HEADING.match(last.text) or _MARKED_HEADING.match(line.text):
        return True
    closed = ends_sentence(last.text) or last.text.endswith(":")
    if has_marker(line.text):
        wrapped = is_unfinished(last.text) or len(last.text) > 50
        return listed or closed or not wrapped or line.text[0] in "•*"
    if closed and len(last.text) > NEVER_WRAPPED:
        return True
    if starts_small(line.text):
        return False
    if len(run) == 1 and _is_signature(last.text, line.text):
        return True
    if is_unfinished(last.text) or (has_marker(first.text) and line.indent > first.indent):
        return False
    if TURN.match(line.text) and (closed or TURN.match(first.text)):
        return True
    if _FIELD.match(first.text) and _FIELD.match(line.text):
        return True
    opens = has_marker(first.text) or line.indent > last.indent + 1
    if opens and ends_sentence(last.text) and not ends_abbreviated(last.text):
        return True
    width = max(len(other.text) for other in nearby)
    return is_typed_break(last.text, line.text, width, first=len(run) == 1)


def _is_signature(last: str, line: str) -> bool:
    """ "Kind regards,", a name, a title, a firm: short lines, each a block of its own."""
    if len(last) > _SHORT_LINE or len(line) > _SHORT_LINE + _GREETING:
        return False
    if last.endswith(","):
        return len(last) < _GREETING and is_title(line)
    return (
        is_title(last) and not is_unfinished(last) and (is_title(line) or not ends_sentence(line))
    )


def _block(run: list[Line]) -> Iterator[Block]:
    if run:
        yield Block(run[0].start, run[-1].end, _kind(run))


def _kind(run: list[Line]) -> str:
    text = run[0].text
    if _MARKED_HEADING.match(text):
        return "heading"
    if has_marker(text):
        return "item"
    return "heading" if len(run) == 1 and is_heading(text) else "paragraph"
