"""A row of JSONL or CSV as a document. Its text is never rewritten."""

from collections.abc import Iterable, Mapping
from typing import Any

from kgbuild.core.errors import InputError
from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document


def row_document(row: Mapping[str, Any], row_id: str, options: ReadOptions) -> Document:
    meta = dict(row)
    text_key = key_like(options.text_field, meta)
    if text_key is None:
        raise missing_text("key", meta, options)
    text = meta.pop(text_key)
    if not isinstance(text, str):
        raise InputError(f'"{text_key}" must be a string, not {_json_type(text)}')
    name = _take(meta, options.id_field, (str, int, float))
    title, lang = _take(meta, "title", (str,)), _take(meta, "lang", (str,))
    if isinstance(meta.get("meta"), dict):
        meta = {**meta.pop("meta"), **meta}
    return Document(name or row_id, text, title, lang, meta)


def key_like(wanted: str, keys: Iterable[str]) -> str | None:
    """The key that is `wanted`, if need be in another case or with spaces round it."""
    alike = [key for key in keys if key.strip().casefold() == wanted.strip().casefold()]
    return wanted if wanted in alike else next(iter(alike), None)


def missing_text(noun: str, keys: Iterable[str], options: ReadOptions) -> InputError:
    found = ", ".join(key[:30] for key in list(keys)[:12]) or "none"
    return InputError(
        f'there is no "{options.text_field}" {noun} (found: {found}); '
        "name the one that holds the text with --text-field"
    )


def _take(row: dict[str, Any], wanted: str, kinds: tuple[type, ...]) -> str | None:
    """A field as a string. One of another type is the user's own, and stays in `meta`."""
    key = key_like(wanted, row)
    if key is None or (row[key] is not None and type(row[key]) not in kinds):
        return None
    value = row.pop(key)
    return None if value is None else str(value).strip() or None


def _json_type(value: Any) -> str:
    names = {type(None): "null", bool: "true or false", list: "a list", dict: "an object"}
    return names.get(type(value), "a number")
