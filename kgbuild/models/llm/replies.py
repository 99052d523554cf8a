"""Parses a model's reply, and repairs it where that is safe."""

import ast
import json
import re
import warnings
from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias, TypeVar

T = TypeVar("T")
# Subject, predicate, object (which may be empty), then any further arguments.
Row: TypeAlias = tuple[str, ...]

LONGEST = 100_000
_FENCE = re.compile(r"```[\w-]*[ \t]*\n?(.*?)(?:```|\Z)", re.DOTALL)
# A think block opens a reply. The same tags in a row or a string are quoted from the source.
_THINKING = re.compile(r"\s*<think>(?![ \t]*\|)")
_END_OF_THINKING = re.compile(r'^[^|"\n]*?</think>(?![ \t]*\|)', re.MULTILINE)
_BULLET = re.compile(r"(?:[-*•]|\d{1,3}[.)])\s+")
_NOTHING = re.compile(
    r"\W*(none|nothing|null|n/a|no[ _](relation|triple|triplet|fact|claim)s?( found)?)\W*", re.I
)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_COLUMNS = (("subject", "head"), ("predicate", "relation"), ("object", "tail"))


@dataclass(frozen=True, slots=True)
class Parsed(Generic[T]):
    """With a `fault` the engine failed; with no fault and no items it found nothing.

    `partial` means that the reply broke off, so that there may have been more. `malformed`
    has what stood beside the items and could not be read.
    """

    items: tuple[T, ...] = ()
    mended: bool = False
    partial: bool = False
    fault: str | None = None
    malformed: tuple[str, ...] = field(default=(), compare=False)


def sentences(reply: str, cut: bool = False) -> Parsed[str]:
    """A JSON array of strings, or what can safely be taken for one."""
    body, open_ended = _unwrap(reply, cut)
    if not body:
        return _empty(reply, cut)
    found = _array(body)
    values, closed = found or (_listed(body, open_ended), not open_ended)
    texts = [_sentence(value) for value in values]
    items = tuple(dict.fromkeys(filter(None, texts)))
    if not items and not (found and closed and not values):
        return Parsed(fault="the reply was cut off" if cut else "the reply is not a JSON array")
    looped = len(texts) > 2 and texts.count(texts[-1]) > 2
    malformed = [value for value, text in zip(values, texts, strict=True) if value and not text]
    return Parsed(
        items,
        mended=not _is_just(reply, items),
        partial=not closed and not looped,
        malformed=tuple(map(_shown, malformed)),
    )


def rows(reply: str, cut: bool = False) -> Parsed[Row]:
    """Lines of `subject | predicate | object`, or the same in JSON."""
    body, open_ended = _unwrap(reply, cut)
    if not body and (cut or _is_thinking(reply)):
        return _empty(reply, cut)
    if not body or _NOTHING.fullmatch(body):  # no lines is a list of lines too
        return Parsed()
    lines = body.splitlines()[: -1 if open_ended else None]
    given: list[Any] = lines
    cells = [_cells(line) if "|" in line else [] for line in lines]
    broke_off = cut
    if not any(cells) and (found := _array(body)):
        values, closed = found
        if closed and not values:
            return Parsed()
        given = [values] if closed and all(isinstance(v, str) for v in values) else values
        cells, broke_off = list(map(_columns, given)), cut or not closed
    elif not any(cells):
        cells = [_columns(_loads(x.rstrip(","))) if x[:1] in ("{", "(") else [] for x in lines]
    read = list(map(_row, cells))
    items = tuple(dict.fromkeys(filter(None, read)))
    if not items:
        if any(len(row) > 1 and _NOTHING.fullmatch(row[1]) for row in cells):
            return Parsed()
        return Parsed(fault="the reply was cut off" if cut else "the reply holds no triples")
    unread = [(_shown(x), some) for x, some, row in zip(given, cells, read, strict=True) if not row]
    return Parsed(
        items,
        mended=body != reply.strip() or cut or len(items) != len(lines),
        partial=broke_off,
        malformed=tuple(text for text, some in unread if not _is_filler(text, some)),
    )


def answer(reply: str) -> str:
    """A reply without its wrapping."""
    return _unwrap(reply, False)[0]


def _unwrap(reply: str, cut: bool) -> tuple[str, bool]:
    """The reply less its think block and fence, and whether its last line may be unfinished."""
    cut = cut or len(reply) > LONGEST
    body = _after_thinking(reply[:LONGEST])
    if (fence := _FENCE.search(body)) and not body.lstrip().startswith("["):
        body, cut = fence[1], cut and not fence[0].endswith("```")
    return body.strip(), cut and not body.endswith("\n")


def _after_thinking(reply: str) -> str:
    if _THINKING.match(reply):
        return reply.partition("</think>")[2]
    # Some chat templates open the block themselves, so the reply has only its end.
    end = _END_OF_THINKING.search(reply)
    return reply[end.end() :] if end else reply


def _is_thinking(reply: str) -> bool:
    return bool(_THINKING.match(reply)) and "</think>" not in reply


def _empty(reply: str, cut: bool) -> Parsed[Any]:
    if _is_thinking(reply):
        return Parsed(fault="the reply ends inside a think block")
    return Parsed(fault="the reply was cut off" if cut else "the reply is empty")


def _loads(text: str) -> Any:
    """JSON, or the Python literal that small models write in its place."""
    if len(text) > LONGEST or text.count("[") + text.count("{") + text.count("(") > 5000:
        return None
    for read in (json.loads, ast.literal_eval):
        try:
            with warnings.catch_warnings(action="ignore"):
                return read(text.strip())
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return None


def _is_just(reply: str, items: tuple[str, ...]) -> bool:
    try:
        return bool(json.loads(reply) == list(items))
    except (ValueError, RecursionError):
        return False


def _array(body: str) -> tuple[list[Any], bool] | None:
    """The whole items of the first array, and whether it was closed."""
    start = re.search(r"""\[\s*(?=["'{(\[])|\A\[\s*(?=\])|(?<=:)\s?\[\s*(?=\])""", body)
    if start is None:
        return None
    whole = _loads(body[start.start() : body.rfind("]") + 1])
    if isinstance(whole, list):
        return whole, True
    decoder = json.JSONDecoder(strict=False)
    values: list[Any] = []
    at = start.end()
    while not body.startswith("]", at):
        try:
            value, at = decoder.raw_decode(body, at)
        except (ValueError, RecursionError):
            return values, False
        # A string that runs into more text ended early, at a quotation mark inside it.
        if not (gap := re.compile(r"\s*(,\s*|(?=\])|\Z)").match(body, at)):
            return values, False
        values.append(value)
        at = gap.end()
    return values, True


def _listed(body: str, open_ended: bool) -> list[str]:
    """The items of a bulleted or numbered list. Unmarked prose may well be a refusal."""
    lines = [line.strip() for line in body.splitlines()[: -1 if open_ended else None]]
    return [line[mark.end() :] for line in lines if (mark := _BULLET.match(line))]


def _sentence(value: Any) -> str:
    if isinstance(value, dict):
        value = value.get("proposition") or value.get("text") or value.get("sentence")
    text = _tidy(value) if isinstance(value, str) else ""
    return text if any(map(str.isalnum, text)) else ""


def _cells(line: str) -> list[str]:
    line = line.strip()
    if mark := _BULLET.match(line):
        line = line[mark.end() :]
    if line[:1] + line[-1:] in ("()", "||", "[]"):
        line = line[1:-1]
    return line.split("|")


def _columns(value: Any) -> list[str]:
    if isinstance(value, dict):
        value = [value.get(name, value.get(other)) for name, other in _COLUMNS]
    if isinstance(value, list | tuple) and all(map(_is_cell, value)):
        return ["" if cell is None else str(cell) for cell in value]
    return []


def _is_cell(value: Any) -> bool:
    return isinstance(value, str | None) or (isinstance(value, int | float) and abs(value) < 1e18)


def _row(cells: list[str]) -> Row | None:
    row = [_tidy(cell).strip('"*` ') for cell in cells]
    if len(row) < 3 or not all(any(map(str.isalnum, cell)) for cell in row[:2]):
        return None
    if _is_heading_or_nothing(row):
        return None
    target = row[2] if any(map(str.isalnum, row[2])) and row[2].lower() != "null" else ""
    return (row[0], row[1], target, *filter(None, row[3:]))


def _is_heading_or_nothing(cells: list[str]) -> bool:
    first, second, *_ = (cell.strip('"*` ').lower() for cell in (*cells, "", ""))
    return (first in _COLUMNS[0] and second in _COLUMNS[1]) or bool(_NOTHING.fullmatch(second))


def _is_filler(text: str, cells: list[str]) -> bool:
    """A line that was never meant as a triple: a table's rule or heading, or "Here they are:"."""
    empty = not any(map(str.isalnum, text)) or bool(_NOTHING.fullmatch(text))
    return empty or (text.endswith(":") and not cells) or _is_heading_or_nothing(cells)


def _shown(value: Any) -> str:
    try:
        return _tidy(str(value))[:500]
    except ValueError:  # a number of thousands of digits
        return "a number"


def _tidy(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())
