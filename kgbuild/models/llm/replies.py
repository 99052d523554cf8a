"""Reading a model's reply: mended where that is safe, and otherwise refused with the reason."""

import ast
import json
import re
import warnings
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

T = TypeVar("T")
# Subject, predicate, object (which may be empty), then any further arguments.
Row: TypeAlias = tuple[str, ...]

LONGEST = 100_000
_FENCE = re.compile(r"```[\w-]*[ \t]*\n?(.*?)(?:```|\Z)", re.DOTALL)
_BULLET = re.compile(r"(?:[-*•]|\d{1,3}[.)])\s+")
_NOTHING = re.compile(
    r"\W*(none|nothing|null|n/a|no[ _](relation|triple|triplet|fact|claim)s?( found)?)\W*", re.I
)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_COLUMNS = (("subject", "head"), ("predicate", "relation"), ("object", "tail"))


@dataclass(frozen=True, slots=True)
class Parsed(Generic[T]):
    """With a `fault` the engine failed; with no fault and no items it found nothing.

    `partial` means that the reply broke off, so that there may have been more.
    """

    items: tuple[T, ...] = ()
    mended: bool = False
    partial: bool = False
    fault: str | None = None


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
    return Parsed(items, mended=not _is_just(reply, items), partial=not closed and not looped)


def rows(reply: str, cut: bool = False) -> Parsed[Row]:
    """Lines of `subject | predicate | object`, or the same in JSON."""
    body, open_ended = _unwrap(reply, cut)
    if not body and (cut or _is_thinking(reply)):
        return _empty(reply, cut)
    if not body or _NOTHING.fullmatch(body):  # no lines is a list of lines too
        return Parsed()
    lines = body.splitlines()[: -1 if open_ended else None]
    cells = [_cells(line) for line in lines if "|" in line]
    if not cells and (found := _array(body)):
        values, closed = found
        if closed and not values:
            return Parsed()
        nested = [values] if closed and all(isinstance(v, str) for v in values) else values
        cells = [_columns(value) for value in nested]
    elif not cells:
        cells = [_columns(_loads(line.rstrip(","))) for line in lines if line[:1] in ("{", "(")]
    items = tuple(dict.fromkeys(filter(None, map(_row, cells))))
    if not items:
        if any(len(row) > 1 and _NOTHING.fullmatch(row[1]) for row in cells):
            return Parsed()
        return Parsed(fault="the reply was cut off" if cut else "the reply holds no triples")
    return Parsed(
        items, mended=body != reply.strip() or cut or len(items) != len(lines), partial=cut
    )


def answer(reply: str) -> str:
    """A reply without its wrapping."""
    return _unwrap(reply, False)[0]


def _unwrap(reply: str, cut: bool) -> tuple[str, bool]:
    """The reply less its think block and fence, and whether its last line may be unfinished."""
    cut = cut or len(reply) > LONGEST
    body = reply[:LONGEST].rpartition("</think>")[2].partition("<think>")[0]
    if (fence := _FENCE.search(body)) and not body.lstrip().startswith("["):
        body, cut = fence[1], cut and not fence[0].endswith("```")
    return body.strip(), cut and not body.endswith("\n")


def _is_thinking(reply: str) -> bool:
    return "<think>" in reply.rpartition("</think>")[2]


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
    if row[0].lower() in _COLUMNS[0] and row[1].lower() in _COLUMNS[1]:
        return None
    if _NOTHING.fullmatch(row[1]):
        return None
    target = row[2] if any(map(str.isalnum, row[2])) and row[2].lower() != "null" else ""
    return (row[0], row[1], target, *filter(None, row[3:]))


def _tidy(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())
