"""Reads the records to be verified, and names the line of each that cannot be."""

from collections.abc import Iterator
from typing import IO, Any

from kgbuild.core import decoding, jsonl
from kgbuild.core.errors import InputError
from kgbuild.core.outcome import Failure
from kgbuild.core.records import Document, Proposition, Triple


def read_claims(stream: IO[bytes], name: str) -> Iterator[Triple | Proposition | Failure]:
    for number, line in enumerate(decoding.lines(stream), 1):
        try:
            if isinstance(line, InputError):
                raise line
            if line.strip():
                yield _claim(jsonl.parse(line))
        except InputError as error:
            yield jsonl.failure_at(name, number, error)


def _claim(data: Any) -> Triple | Proposition:
    record = jsonl.from_json(data)
    if isinstance(record, Document):
        raise InputError("a document, not a triple or proposition: run kgbuild extract on it first")
    # The stored form is what tells: a proposition that is read with no source becomes its own.
    evidence = (data.get("source") or {}).get("text") or ""
    if not evidence.strip() and not (isinstance(record, Triple) and record.inferred):
        raise InputError(
            'no evidence to verify the record against: it needs "source" with its "text", '
            "as extract and atomize write it"
        )
    return record
