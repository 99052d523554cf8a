"""One document a line: a user's own rows, or the records of an earlier stage."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from kgbuild.core import jsonl, limits
from kgbuild.core.errors import InputError
from kgbuild.core.options import ReadOptions
from kgbuild.core.outcome import Failure
from kgbuild.core.records import Document, Proposition, Triple
from kgbuild.documents.formats.rows import row_document


def read(
    name: str, lines: Iterator[str | InputError], options: ReadOptions
) -> Iterator[Document | Proposition | Failure]:
    # Rows are counted without the blank lines, which therefore change no id.
    for row, (line, value) in enumerate(_values(lines), 1):
        try:
            if isinstance(value, InputError):
                raise value
            record = _record(value, f"{name}#{row}", options)
        except InputError as error:
            yield jsonl.failure_at(name, line, error)
            continue
        if isinstance(record, Triple):
            raise InputError(
                f"line {line} is a triple, not a document; `kgbuild graph` reads those"
            )
        yield record


def _values(lines: Iterator[str | InputError]) -> Iterator[tuple[int, Any]]:
    """Each value, or the error in its place, with the number of its line."""
    filled = (
        (number, line)
        for number, line in enumerate(lines, 1)
        if isinstance(line, InputError) or line.strip()
    )
    first = next(filled, None)
    if first is None:
        return
    held = [first]
    opens = isinstance(first[1], str) and (first[1].strip() == "{" or first[1].lstrip()[0] == "[")
    if opens and (whole := _whole_json(held, filled)) is not None:
        yield from ((first[0], value) for value in whole)
        return
    for number, line in chain(held, filled):
        try:
            yield number, line if isinstance(line, InputError) else jsonl.parse(line)
        except InputError as error:
            yield number, error


def _whole_json(held: list[Any], rest: Iterator[tuple[int, Any]]) -> list[Any] | None:
    """The rows of an input that is one array or one indented object. What it reads is `held`."""
    size = 0
    for entry in rest:
        held.append(entry)
        if isinstance(entry[1], InputError) or (size := size + len(entry[1])) > limits.LINE_BYTES:
            return None
    try:
        whole = jsonl.parse("".join(line for _, line in held))
    except InputError:
        return None
    return whole if isinstance(whole, list) else [whole]


def _record(value: Any, row_id: str, options: ReadOptions) -> Document | Proposition | Triple:
    if not isinstance(value, dict):
        raise InputError(f'a row must be a JSON object with a "{options.text_field}"')
    return (
        jsonl.from_json(value, row_id)
        if _is_ours(value, options)
        else (row_document(value, row_id, options))
    )


def _is_ours(row: dict[str, Any], options: ReadOptions) -> bool:
    """A user's rows may have a "kind", a "v" or a "subject" of their own."""
    if row.get("kind") in jsonl.KINDS:
        return "v" in row or row["kind"] != "document" or options.text_field == "text"
    return (
        "kind" not in row and options.text_field == "text" and jsonl.implied_kind(row) != "document"
    )
