"""The stored form of the records: one JSON object a line."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from typing import IO, Any

from kgbuild.core import decoding, limits, stored
from kgbuild.core.errors import InputError
from kgbuild.core.outcome import Failure
from kgbuild.core.records import Document, Proposition, Record, Source, Triple
from kgbuild.core.stored import Json

VERSION = 1
KINDS = ("document", "proposition", "triple")
# A record from before these fields may hold a user's own value under one of their names.
_LATER_FLAGS = ("standard", "clear", "ended")

# Lone surrogates have no UTF-8 form, terminals obey the C1 controls, and some readers end a line
# at U+2028 and U+2029.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=str).encode
# Data frames write NaN for an empty cell.
_decode = json.JSONDecoder(parse_constant=lambda _: None).decode


def dumps(record: Record) -> str:
    """The record's line, without the newline."""
    data = to_json(record)
    try:
        line = _encode(data)
    except ValueError:
        line = _encode(_finite(data))
    return (
        line
        if line.isascii() and "\x7f" not in line
        else _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
    )


def to_json(record: Record) -> Json:
    if isinstance(record, Triple):
        data = _triple_json(record)
    elif isinstance(record, Proposition):
        data = _proposition_json(record)
    else:
        data = _document_json(record)
    return _with_extra(data, record.extra)


def from_json(data: Mapping[str, Any], default_id: str = "") -> Record:
    """The record in `data`. A document, or a proposition's source, with no id gets `default_id`."""
    if not isinstance(data, Mapping):
        raise InputError(f"a record must be a JSON object, not {stored.shown(data)}")
    fields = dict(data)
    kind = fields.pop("kind", None) or implied_kind(fields)
    if kind not in KINDS:
        raise InputError(f'"kind" must be one of {", ".join(KINDS)}, not {stored.shown(kind)}')
    version = stored.take(fields, "v", int, VERSION)
    if version > VERSION:
        raise InputError(
            f'the record has "v": {version}, but this kgbuild reads only version {VERSION}; '
            "upgrade kgbuild"
        )
    if kind == "triple":
        return stored.triple(fields)
    return (
        stored.document(fields, default_id)
        if kind == "document"
        else stored.proposition(fields, default_id)
    )


def implied_kind(data: Mapping[str, Any]) -> str:
    """What a record is that does not say so."""
    if "subject" in data and ("predicate" in data or "relation" in data) and "text" not in data:
        return "triple"
    return "proposition" if "atomic" in data and "source" in data else "document"


def read_records(stream: IO[bytes], name: str) -> Iterator[Record | Failure]:
    """Each line's record, or a failure that names the line."""
    for number, line in enumerate(decoding.lines(stream), 1):
        try:
            if isinstance(line, InputError):
                raise line
            if line.strip():
                yield from_json(parse(line), f"{name}#{number}")
        except InputError as error:
            yield failure_at(name, number, error)


def failure_at(name: str, line: int, cause: object) -> Failure:
    return Failure(f"{name}:{line}", str(cause))


def parse(line: str) -> Any:
    """The JSON value on one line."""
    try:
        value = _decode(line)
    except json.JSONDecodeError as error:
        reason = error.msg.removesuffix(" at")
        raise InputError(f"not valid JSON ({reason} at column {error.pos + 1})") from error
    except RecursionError as error:
        raise limits.too_deep() from error
    except ValueError as error:
        raise InputError("not valid JSON (a number has too many digits)") from error
    if line.count("{") + line.count("[") > limits.NESTING:
        _check_depth(value)
    return value


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(limits.NESTING + 1):
        level = [item for item in level if isinstance(item, dict | list)]
        if not level:
            return
        level = [x for item in level for x in (item.values() if isinstance(item, dict) else item)]
    raise limits.too_deep()


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _with_extra(data: Json, extra: Mapping[str, Any]) -> Json:
    for key, value in extra.items():
        if key in _LATER_FLAGS:
            data[key] = value
        else:
            data.setdefault(key, value)
    return data


def _given(record: object, *names: str) -> Json:
    """The optional fields that are set."""
    return {name: value for name in names if (value := getattr(record, name)) not in (None, ())}


def _document_json(document: Document) -> Json:
    return {
        "v": VERSION,
        "kind": "document",
        "id": document.id,
        "title": document.title,
        "lang": document.lang,
        "meta": dict(document.meta),
        "text": document.text,
        "pages": [list(page) for page in document.pages],
        "blocks": [
            {"start": b.start, "end": b.end, "kind": b.kind}
            | _given(b, "table", "row", "column", "header", "speaker")
            for b in document.blocks
        ],
        **_given(document, "date", "author", "parties"),
    }


def _proposition_json(proposition: Proposition) -> Json:
    data: Json = {
        "v": VERSION,
        "kind": "proposition",
        "id": proposition.id,
        "text": proposition.text,
        "depth": proposition.depth,
        "atomic": proposition.atomic,
        "negated": proposition.negated,
        "modality": proposition.modality,
        "context": proposition.context,
        "propositioner": proposition.propositioner,
        "source": _source_json(proposition.source),
    }
    if proposition.entailment is not None:
        data["entailment"] = proposition.entailment
    return data


def _triple_json(triple: Triple) -> Json:
    data: Json = {
        "v": VERSION,
        "kind": "triple",
        "id": triple.id,
        "subject": triple.subject,
        "predicate": triple.predicate,
        "object": triple.object,
        "relation": triple.relation,
        "subject_type": triple.subject_type,
        "object_type": triple.object_type,
        "subject_text": triple.subject_text,
        "object_text": triple.object_text,
        "qualifiers": [
            _with_extra(
                {"role": q.role, "label": q.label, "type": q.type, "text": q.text}
                | _given(q, "value", "unit"),
                q.extra,
            )
            for q in triple.qualifiers
        ],
        **_given(triple, "lemma", "voice"),
        "standard": triple.standard,
        "clear": triple.clear,
        "ended": triple.ended,
        "fact": triple.fact,
        "negated": triple.negated,
        "modality": triple.modality,
        "context": triple.context,
        "confidence": triple.confidence,
        "via": triple.via,
        "propositioner": triple.propositioner,
        "extractor": triple.extractor,
        "proposition": triple.proposition,
        "source": triple.source and _source_json(triple.source),
    }
    if triple.entailment is not None:
        data["entailment"] = triple.entailment
    if triple.subject_id is not None:
        data.update(subject_id=triple.subject_id, object_id=triple.object_id)
    if triple.inferred:
        data.update(inferred=True, premises=list(triple.premises))
    return data


def _source_json(source: Source) -> Json:
    data = {
        "doc": source.doc,
        "page": source.page,
        "start": source.start,
        "end": source.end,
        "lang": source.lang,
        "meta": dict(source.meta),
        "text": source.text,
        "before": source.before,
        **_given(source, "date"),
    }
    return _with_extra(data, source.extra)
