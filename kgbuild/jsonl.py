"""The stored form of the records: one JSON object a line."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from typing import IO, Any, get_args

from kgbuild import decoding, limits
from kgbuild.errors import InputError
from kgbuild.outcome import Failure
from kgbuild.records import (
    Block,
    Document,
    Modality,
    Proposition,
    Qualifier,
    Record,
    Source,
    Triple,
    digest,
)

VERSION = 1
KINDS = ("document", "proposition", "triple")

Json = dict[str, Any]

_MODALITIES = get_args(Modality)
# Lone surrogates have no UTF-8 form, and some readers end a line at the other three.
_UNSAFE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=str).encode
# Data frames write NaN for an empty cell.
_decode = json.JSONDecoder(parse_constant=lambda _: None).decode
_NOUNS = {str: "a string", int: "a whole number", bool: "true or false", list: "a list"}
_REQUIRED: Any = object()


def dumps(record: Record) -> str:
    """The record's line, without the newline."""
    data = to_json(record)
    try:
        line = _encode(data)
    except ValueError:
        line = _encode(_finite(data))
    return line if line.isascii() else _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line)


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
        raise InputError(f"a record must be a JSON object, not {_shown(data)}")
    fields = dict(data)
    kind = fields.pop("kind", None) or implied_kind(fields)
    if kind not in KINDS:
        raise InputError(f'"kind" must be one of {", ".join(KINDS)}, not {_shown(kind)}')
    version = _take(fields, "v", int, VERSION)
    if version > VERSION:
        raise InputError(
            f'the record has "v": {version}, but this kgbuild reads only version {VERSION}; '
            "upgrade kgbuild"
        )
    if kind == "triple":
        return _triple(fields)
    return _document(fields, default_id) if kind == "document" else _proposition(fields, default_id)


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
        data.setdefault(key, value)
    return data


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
        "blocks": [{"start": b.start, "end": b.end, "kind": b.kind} for b in document.blocks],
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
            _with_extra({"role": q.role, "label": q.label, "type": q.type, "text": q.text}, q.extra)
            for q in triple.qualifiers
        ],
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
    }
    return _with_extra(data, source.extra)


# Each reader below takes the fields that it knows out of `fields`; what is left is passed on.


def _take(fields: Json, key: str, kind: type, default: Any = None) -> Any:
    value = fields.pop(key, None)
    if type(value) is kind:
        return value
    if value is None:
        if default is _REQUIRED:
            raise InputError(f'the record has no "{key}"')
        return default
    # Spreadsheets and data frames write 3 as 3.0.
    if kind is int and type(value) is float and value.is_integer():
        return int(value)
    raise InputError(f'"{key}" must be {_NOUNS.get(kind, "an object")}, not {_shown(value)}')


def _shown(value: Any) -> str:
    text = json.dumps(value, default=str)
    return text if len(text) <= 40 else f"{text[:37]}..."


def _name(fields: Json, key: str) -> str | None:
    if type(fields.get(key)) is int:
        return str(fields.pop(key))
    return _take(fields, key, str) or None


def _words(fields: Json, key: str) -> str:
    text = _take(fields, key, str, _REQUIRED)
    if not text.strip():
        raise InputError(f'"{key}" is empty')
    return text


def _share(fields: Json, key: str, default: float | None = None) -> Any:
    value = fields.pop(key, None)
    if value is None:
        return default
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise InputError(f'"{key}" must be a number from 0 to 1, not {_shown(value)}')
    return float(value)


def _modality(fields: Json) -> Any:
    modality = _take(fields, "modality", str, "asserted")
    if modality not in _MODALITIES:
        choices = ", ".join(_MODALITIES)
        raise InputError(f'"modality" must be one of {choices}, not {_shown(modality)}')
    return modality


def _each(fields: Json, key: str, kind: type) -> list[Any]:
    items = _take(fields, key, list, [])
    for item in items:
        if type(item) is not kind:
            noun = _NOUNS.get(kind, "an object")
            raise InputError(f'each of "{key}" must be {noun}, not {_shown(item)}')
    return items


def _document(fields: Json, default_id: str) -> Document:
    meta = _take(fields, "meta", dict)
    # `read` always writes `meta`; in a record without it, the other keys are the user's own.
    return Document(
        text=_take(fields, "text", str, _REQUIRED),
        id=_name(fields, "id") or default_id,
        title=_take(fields, "title", str),
        lang=_take(fields, "lang", str),
        pages=tuple(map(_page, _each(fields, "pages", list))),
        blocks=tuple(_block(dict(block)) for block in _each(fields, "blocks", dict)),
        meta=fields if meta is None else meta,
        extra={} if meta is None else fields,
    )


def _page(pair: list[Any]) -> tuple[int, int]:
    if [type(offset) for offset in pair] != [int, int]:
        raise InputError(f'each of "pages" must be a start and an end, not {_shown(pair)}')
    return pair[0], pair[1]


def _block(fields: Json) -> Block:
    start, end = _take(fields, "start", int, _REQUIRED), _take(fields, "end", int, _REQUIRED)
    return Block(start, end, _take(fields, "kind", str, "paragraph"))


def _source(data: Json, default_id: str = "", default_text: str = "") -> Source:
    fields = dict(data)
    text, start = _take(fields, "text", str, default_text), _take(fields, "start", int, 0)
    return Source(
        doc=_name(fields, "doc") or default_id,
        start=start,
        end=_take(fields, "end", int, start + len(text)),
        text=text,
        lang=_take(fields, "lang", str, "en"),
        page=_take(fields, "page", int),
        meta=_take(fields, "meta", dict, {}),
        before=_take(fields, "before", str),
        extra=fields,
    )


def _proposition(fields: Json, default_id: str) -> Proposition:
    text = _words(fields, "text")
    source = _source(_take(fields, "source", dict, {}), default_id, text)
    return Proposition(
        id=_name(fields, "id") or digest(source.doc, source.start, source.end, text),
        text=text,
        source=source,
        depth=_take(fields, "depth", int, 0),
        atomic=_take(fields, "atomic", bool, True),
        negated=_take(fields, "negated", bool, False),
        modality=_modality(fields),
        context=_take(fields, "context", str),
        propositioner=_take(fields, "propositioner", str),
        entailment=_share(fields, "entailment"),
        extra=fields,
    )


def _qualifier(data: Json) -> Qualifier:
    fields = dict(data)
    label = _words(fields, "label")
    return Qualifier(
        role=_take(fields, "role", str),
        label=label,
        type=_take(fields, "type", str, "OTHER"),
        text=_take(fields, "text", str, label),
        extra=fields,
    )


def _triple(fields: Json) -> Triple:
    subject, target = _words(fields, "subject"), _take(fields, "object", str) or None
    relation = _take(fields, "relation", str)
    if relation and fields.get("predicate") is None:
        fields["predicate"] = relation.replace("_", " ")
    predicate = _words(fields, "predicate")
    negated, modality = _take(fields, "negated", bool, False), _modality(fields)
    if not _take(fields, "fact", bool, True) and modality == "asserted" and not negated:
        raise InputError(
            '"fact" is false, but the claim is asserted and not negated; '
            'set "negated" or "modality" to say why, or remove "fact"'
        )
    stored = _take(fields, "source", dict)
    source = None if stored is None else _source(stored)
    qualifiers = tuple(map(_qualifier, _each(fields, "qualifiers", dict)))
    return Triple(
        id=_name(fields, "id")
        or digest(stored, subject, predicate, target, negated, modality, repr(qualifiers)),
        subject=subject,
        predicate=predicate,
        object=target,
        relation=relation or "_".join(predicate.lower().split()),
        subject_type=_take(fields, "subject_type", str, "OTHER"),
        object_type=_take(fields, "object_type", str, target and "OTHER"),
        subject_text=_take(fields, "subject_text", str, subject),
        object_text=_take(fields, "object_text", str, target),
        source=source,
        confidence=_share(fields, "confidence", 1.0),
        qualifiers=qualifiers,
        negated=negated,
        modality=modality,
        context=_take(fields, "context", str),
        via=_take(fields, "via", str),
        propositioner=_take(fields, "propositioner", str),
        extractor=_take(fields, "extractor", str),
        proposition=_take(fields, "proposition", str),
        entailment=_share(fields, "entailment"),
        subject_id=_take(fields, "subject_id", str),
        object_id=_take(fields, "object_id", str),
        inferred=_take(fields, "inferred", bool, False),
        premises=tuple(_each(fields, "premises", str)),
        extra=fields,
    )
