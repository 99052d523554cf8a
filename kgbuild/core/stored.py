"""Records from JSON objects, which may have been written or edited by hand.

Each function takes the fields that it knows out of `fields`; what is left is passed on.
"""

import json
from typing import Any, get_args

from kgbuild.core.errors import InputError
from kgbuild.core.records import (
    Block,
    Document,
    Modality,
    Proposition,
    Qualifier,
    Source,
    Triple,
    digest,
)

Json = dict[str, Any]

_MODALITIES = get_args(Modality)
_NOUNS = {str: "a string", int: "a whole number", bool: "true or false", list: "a list"}
_REQUIRED: Any = object()


def take(fields: Json, key: str, kind: type, default: Any = None) -> Any:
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
    raise InputError(f'"{key}" must be {_NOUNS.get(kind, "an object")}, not {shown(value)}')


def _later(fields: Json, key: str, *kinds: type, default: Any = None) -> Any:
    """A field that the first release lacked. A value of another type is the user's, and stays."""
    return fields.pop(key) if type(fields.get(key)) in kinds else default


def shown(value: Any) -> str:
    text = json.dumps(value, default=str)
    return text if len(text) <= 40 else f"{text[:37]}..."


def _name(fields: Json, key: str) -> str | None:
    if type(fields.get(key)) is int:
        return str(fields.pop(key))
    return take(fields, key, str) or None


def _words(fields: Json, key: str) -> str:
    text = take(fields, key, str, _REQUIRED)
    if not text.strip():
        raise InputError(f'"{key}" is empty')
    return text


def _share(fields: Json, key: str, default: float | None = None) -> Any:
    value = fields.pop(key, None)
    if value is None:
        return default
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise InputError(f'"{key}" must be a number from 0 to 1, not {shown(value)}')
    return float(value)


def _modality(fields: Json) -> Any:
    modality = take(fields, "modality", str, "asserted")
    if modality not in _MODALITIES:
        choices = ", ".join(_MODALITIES)
        raise InputError(f'"modality" must be one of {choices}, not {shown(modality)}')
    return modality


def _each(fields: Json, key: str, kind: type) -> list[Any]:
    items = take(fields, key, list, [])
    for item in items:
        if type(item) is not kind:
            noun = _NOUNS.get(kind, "an object")
            raise InputError(f'each of "{key}" must be {noun}, not {shown(item)}')
    return items


def document(fields: Json, default_id: str) -> Document:
    meta = take(fields, "meta", dict)
    own = {} if meta is None else fields
    parties = own.get("parties")
    listed = type(parties) is list and parties and all(type(name) is str for name in parties)
    # `read` always writes `meta`; in a record without it, the other keys are the user's own.
    return Document(
        text=take(fields, "text", str, _REQUIRED),
        id=_name(fields, "id") or default_id,
        title=take(fields, "title", str),
        lang=take(fields, "lang", str),
        pages=tuple(map(_page, _each(fields, "pages", list))),
        blocks=tuple(_block(dict(block)) for block in _each(fields, "blocks", dict)),
        date=_later(own, "date", str),
        author=_later(own, "author", str),
        parties=tuple(own.pop("parties")) if listed else (),
        meta=fields if meta is None else meta,
        extra=own,
    )


def _page(pair: list[Any]) -> tuple[int, int]:
    if [type(offset) for offset in pair] != [int, int]:
        raise InputError(f'each of "pages" must be a start and an end, not {shown(pair)}')
    return pair[0], pair[1]


def _block(fields: Json) -> Block:
    start, end = take(fields, "start", int, _REQUIRED), take(fields, "end", int, _REQUIRED)
    return Block(
        start,
        end,
        take(fields, "kind", str, "paragraph"),
        *(_later(fields, key, int) for key in ("table", "row", "column")),
        *(_later(fields, key, str) for key in ("header", "speaker")),
    )


def _source(data: Json, default_id: str = "", default_text: str = "") -> Source:
    fields = dict(data)
    text, start = take(fields, "text", str, default_text), take(fields, "start", int, 0)
    return Source(
        doc=_name(fields, "doc") or default_id,
        start=start,
        end=take(fields, "end", int, start + len(text)),
        text=text,
        lang=take(fields, "lang", str, "en"),
        page=take(fields, "page", int),
        meta=take(fields, "meta", dict, {}),
        before=take(fields, "before", str),
        date=_later(fields, "date", str),
        extra=fields,
    )


def proposition(fields: Json, default_id: str) -> Proposition:
    text = _words(fields, "text")
    source = _source(take(fields, "source", dict, {}), default_id, text)
    return Proposition(
        id=_name(fields, "id") or digest(source.doc, source.start, source.end, text),
        text=text,
        source=source,
        depth=take(fields, "depth", int, 0),
        atomic=take(fields, "atomic", bool, True),
        negated=take(fields, "negated", bool, False),
        modality=_modality(fields),
        context=take(fields, "context", str),
        propositioner=take(fields, "propositioner", str),
        entailment=_share(fields, "entailment"),
        extra=fields,
    )


def _qualifier(data: Json) -> Qualifier:
    fields = dict(data)
    label = _words(fields, "label")
    return Qualifier(
        role=take(fields, "role", str),
        label=label,
        type=take(fields, "type", str, "OTHER"),
        text=take(fields, "text", str, label),
        value=_later(fields, "value", str, int, float),
        unit=_later(fields, "unit", str),
        extra=fields,
    )


def _as_first_released(qualifiers: tuple[Qualifier, ...]) -> str:
    """A record with no id keeps the one that it was always given, whatever fields were added."""
    return repr(qualifiers).replace(", value=None, unit=None)", ")")


def triple(fields: Json) -> Triple:
    subject, target = _words(fields, "subject"), take(fields, "object", str) or None
    relation = take(fields, "relation", str)
    if relation and fields.get("predicate") is None:
        fields["predicate"] = relation.replace("_", " ")
    predicate = _words(fields, "predicate")
    negated, modality = take(fields, "negated", bool, False), _modality(fields)
    if not take(fields, "fact", bool, True) and modality == "asserted" and not negated:
        raise InputError(
            '"fact" is false, but the claim is asserted and not negated; '
            'set "negated" or "modality" to say why, or remove "fact"'
        )
    evidence = take(fields, "source", dict)
    source = None if evidence is None else _source(evidence)
    qualifiers = tuple(map(_qualifier, _each(fields, "qualifiers", dict)))
    return Triple(
        id=_name(fields, "id")
        or digest(
            evidence, subject, predicate, target, negated, modality, _as_first_released(qualifiers)
        ),
        subject=subject,
        predicate=predicate,
        object=target,
        relation=relation or "_".join(predicate.lower().split()),
        subject_type=take(fields, "subject_type", str, "OTHER"),
        object_type=take(fields, "object_type", str, target and "OTHER"),
        subject_text=take(fields, "subject_text", str, subject),
        object_text=take(fields, "object_text", str, target),
        source=source,
        confidence=_share(fields, "confidence", 1.0),
        qualifiers=qualifiers,
        negated=negated,
        modality=modality,
        context=take(fields, "context", str),
        via=take(fields, "via", str),
        propositioner=take(fields, "propositioner", str),
        extractor=take(fields, "extractor", str),
        proposition=take(fields, "proposition", str),
        entailment=_share(fields, "entailment"),
        subject_id=take(fields, "subject_id", str),
        object_id=take(fields, "object_id", str),
        inferred=take(fields, "inferred", bool, False),
        premises=tuple(_each(fields, "premises", str)),
        standard=_later(fields, "standard", bool, default=False),
        clear=_later(fields, "clear", bool, default=True),
        ended=_later(fields, "ended", bool, default=False),
        lemma=_later(fields, "lemma", str),
        voice=_later(fields, "voice", str),
        extra=fields,
    )
