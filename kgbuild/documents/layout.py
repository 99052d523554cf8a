"""The headings, paragraphs, list items and table cells of plain text, known by its line breaks."""

import re
from collections.abc import Iterator
from itertools import count, groupby
from typing import NamedTuple

from kgbuild.core.records import Block
from kgbuild.documents import headers, words
from kgbuild.documents.cleaning import BULLET, NUMBERING
from kgbuild.documents.speakers import TURN
from kgbuild.documents.tables import Cell, arrange

_LINE = re.compile(r"([^\n\r\x0b\x0c\x85\u2028\u2029]*)(?:\r\n|.|\Z)", re.DOTALL)
_MARKER = re.compile(f"{BULLET}|{NUMBERING}")
_CODE = re.compile(r"^```[^`\n]*\n.*?^```|\A---\r?\n[\w-]+:.*?^---", re.DOTALL | re.MULTILINE)
_MARKED_HEADING = re.compile(r"#{1,6}\s|==.*==\Z")
_RULE = re.compile(r"[-=_*~+|: ─═]{3,}")
_FIELD = re.compile(r"[A-Z][\w-]{1,15}(?: \w{1,15})?:\s")
_CELL_BORDER = re.compile(r"\S\t|\|")
_CELL = re.compile(r"([^|\t]*)(?:\||\t+|\Z)")
_INDENT = re.compile(r"\s*(?:>(?![\d=])\s*)*")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’»)\]]*(?: ?\[[\w ,–-]{1,20}\])*\Z")
# "Dr." or "U.S." may not end the sentence, so the parser is left to decide.
_ABBREVIATION = re.compile(r"\b(?:[A-Z][a-z]{0,3}|[a-z]|vs)\.\Z")
_UNFINISHED = tuple(",;-–—(/&\xad")
_NEVER_WRAPPED = 200
_HEADING_WORDS = 12
_TITLE_LINKS = frozenset({"a", "and", "for", "in", "of", "on", "the", "to", "with"})


class _Line(NamedTuple):
    start: int
    text: str
    indent: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def find_blocks(text: str) -> Iterator[Block]:
    """Blocks that hold every word. Fenced code and front matter have the kind "code"."""
    done, tables = 0, count()
    for code in _CODE.finditer(text):
        yield from _prose(text, done, code.start(), tables)
        yield Block(*code.span(), "code")
        done = code.end()
    yield from _prose(text, done, len(text), tables)


def _prose(text: str, start: int, end: int, tables: Iterator[int]) -> Iterator[Block]:
    for lines in _paragraphs(text, start, end):
        tabular = sum(map(_is_row, lines)) > max(1, len(lines) / 2)
        for is_table, run in groupby(lines, _is_row) if tabular else [(False, iter(lines))]:
            yield from _table(list(run), next(tables)) if is_table else _blocks(list(run))


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-80:]))


def is_unfinished(text: str) -> bool:
    """Whether the line stops where nothing can end: after a comma, "in" or "the"."""
    last = text[-30:].split()[-1]
    return last.endswith(_UNFINISHED) or last in words.ANY_FUNCTION_WORD


def _paragraphs(text: str, start: int, end: int) -> Iterator[list[_Line]]:
    """Runs of lines between blank ones."""
    lines: list[_Line] = []
    parted, depth = False, 0
    for found in _LINE.finditer(text, start, end):
        margin = _INDENT.match(found[1])
        indent = margin.end() if margin else 0
        if content := found[1][indent:].rstrip():
            above, depth = depth, found[1].count(">", 0, indent)
            if lines and (above != depth or (parted and not _runs_on(lines[-1].text, content))):
                yield lines
                lines = []
            lines.append(_Line(found.start() + indent, content, indent))
        parted = not content or found[0].endswith("\u2029")
    if lines:
        yield lines


def _runs_on(last: str, line: str) -> bool:
    """Double spacing, or a page's end, puts a blank line in the middle of a sentence."""
    open_ended = len(last) > 40 and not (ends_sentence(last) or last.endswith(":"))
    return open_ended and line[0].islower() and not has_marker(line)


def _blocks(lines: list[_Line]) -> Iterator[Block]:
    listed = sum(has_marker(line.text) for line in lines) > 1
    bare = all(could_stand_alone(line.text) for line in lines)
    run: list[_Line] = []
    for i, line in enumerate(lines):
        if _RULE.fullmatch(line.text):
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


def _mail_break(run: list[_Line], ahead: list[_Line]) -> bool | None:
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


def has_marker(text: str) -> bool:
    return bool(_MARKER.match(text))


def could_stand_alone(text: str) -> bool:
    """A line of a list that has neither bullets nor full stops."""
    return not (text[0].islower() or ends_sentence(text) or is_unfinished(text))


def _starts_block(run: list[_Line], line: _Line, nearby: list[_Line], listed: bool) -> bool:
    """Whether the break between `run` and `line` was typed, and not made by wrapping."""
    last = run[-1]
    if _MARKED_HEADING.match(last.text) or _MARKED_HEADING.match(line.text):
        return True
    closed = ends_sentence(last.text) or last.text.endswith(":")
    if has_marker(line.text):
        wrapped = is_unfinished(last.text) or len(last.text) > 50
        return listed or closed or not wrapped or line.text[0] in "•*"
    if closed and len(last.text) > _NEVER_WRAPPED:
        return True
    if line.text[0].islower() or is_unfinished(last.text):
        return False
    if has_marker(run[0].text) and line.indent > run[0].indent:
        return False
    if TURN.match(line.text) and (closed or TURN.match(run[0].text)):
        return True
    if _FIELD.match(run[0].text) and _FIELD.match(line.text):
        return True
    if has_marker(run[0].text) and ends_sentence(last.text):
        return True
    width = max(len(other.text) for other in nearby)
    return is_typed_break(last.text, line.text, width, first=len(run) == 1)


def is_typed_break(last: str, line: str, width: int, first: bool) -> bool:
    """Whether `last`, perhaps its block's `first` line, ended with room to spare in `width`."""
    reach = len(last) + 1 + len(line[:40].split()[0])
    early = reach <= width * 0.7 or len(last) > _NEVER_WRAPPED
    if ends_sentence(last):
        titled = len(line) <= width * 0.6 and not (ends_sentence(line) or is_unfinished(line))
        return (early or titled) and not _ABBREVIATION.search(last[-10:])
    if reach <= width and ((first and _is_title(last)) or opens_sentence(line)):
        return True
    return early and width >= 30 and not last.endswith("ed")


def opens_sentence(text: str) -> bool:
    return text[:40].split()[0].rstrip(",") in words.OPENERS


def is_heading(text: str) -> bool:
    """Whether a line by itself is a title. In lower case it may be a sentence with no stop."""
    if len(text) > _NEVER_WRAPPED or ends_sentence(text):
        return False
    return _is_title(text) and all(not w[0].islower() or w in _TITLE_LINKS for w in text.split())


def _is_title(text: str) -> bool:
    parts = text.split()
    return len(parts) <= _HEADING_WORDS and all(
        not part[0].islower() or part in words.ANY_FUNCTION_WORD for part in parts
    )


def _block(run: list[_Line]) -> Iterator[Block]:
    if run:
        yield Block(run[0].start, run[-1].end, _kind(run))


def _kind(run: list[_Line]) -> str:
    text = run[0].text
    if _MARKED_HEADING.match(text):
        return "heading"
    if has_marker(run[0].text):
        return "item"
    return "heading" if len(run) == 1 and is_heading(text) else "paragraph"


def _is_row(line: _Line) -> bool:
    return bool(_CELL_BORDER.search(line.text)) and not headers.header_key(line.text)


def _table(lines: list[_Line], number: int) -> Iterator[Block]:
    ruled = len(lines) > 1 and bool(_RULE.fullmatch(lines[1].text))
    rows = [list(_cells(line, ruled and line is lines[0])) for line in lines]
    for cell, row, column, header in arrange(rows):
        yield Block(
            cell.content, cell.content + len(cell.text), "cell", number, row, column, header
        )


def _cells(line: _Line, marked: bool) -> Iterator[Cell]:
    """Each cell, with its offset as its content."""
    for found in _CELL.finditer(line.text):
        text = found[1].strip()
        yield Cell(text, line.start + found.start() + found[1].index(text), marked)
