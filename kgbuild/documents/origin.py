"""Finds a document's date and author in its text."""

import datetime
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any

from kgbuild.core.records import Document
from kgbuild.documents import headers, words
from kgbuild.documents.layout import find_blocks
from kgbuild.documents.speakers import with_speakers

_MONTHS = {name[:n]: i for name, i in reversed(words.MONTHS.items()) for n in (3, 4, len(name))}
_MONTH = rf"{words.either(_MONTHS)}\b\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|er|º|\.)?"
_YEAR = r"(?:1[6-9]|20)\d\d"
_DATE = rf"""(?:
    {_YEAR}[-/]\d\d?[-/]\d\d?(?!\d) | \d\d?[./]\d\d?[./]{_YEAR}
    | {_DAY}[\s-]+(?:(?:de|of|day\s+of)\s+)?{_MONTH},?[\s-]+(?:de\s+)?{_YEAR}
    | {_MONTH}\s*{_DAY}\s*,?\s*{_YEAR}
)"""
_FLAGS = re.IGNORECASE | re.VERBOSE
_ANY_DATE = re.compile(rf"\b{_DATE}", _FLAGS)
_YEAR_OR_MONTH = re.compile(rf"{_YEAR}(?:-(?:0[1-9]|1[0-2]))?")
_LABEL = words.either(words.DATE_LABELS).replace(r"\ ", r"\s+")
_PHRASE = words.either(
    label for label in words.DATE_LABELS if " " in label or label == "dated"
).replace(r"\ ", r"\s+")
_WEEKDAY = r"(?:[^\W\d]{3,10}[.,]\s)?"
# The surest come first.
_OWN_DATES = (
    re.compile(rf"date\s+of\s+report\s*(?:\([^()]{{1,60}}\))?[\s:]*({_DATE})", _FLAGS),
    re.compile(rf"\b({_DATE})[\s(]+date\s+of\s+(?:report|earliest)", _FLAGS),
    # A line of its own.
    re.compile(
        rf"^[ \t]*(?:[^\W\d][\w -]{{1,25}},[ ])?(?:{_LABEL}[ \t:]+)?{_WEEKDAY}({_DATE})[ \t.]*$",
        _FLAGS | re.MULTILINE,
    ),
    # A dateline: "OSLO, Norway, May 3, 2020 /PRNewswire/ --".
    re.compile(
        rf"""^[ \t]*(?-i:[A-ZÀ-Þ][\w.]{{1,30}}(?:[ ,&]{{1,3}}[A-ZÀ-Þ][\w.]{{1,30}}){{0,6}})
        (?:,\s+|\s*[-–—]+\s*(?:\([\w ]{{1,20}}\)[-–— ]+)?|(?-i:(?<![a-z]))\s\()
        {_WEEKDAY}({_DATE})\)?\s*(?:[-–—/](?!\s*{_DATE})|\((?-i:[A-Z]))""",
        _FLAGS | re.MULTILINE,
    ),
    re.compile(rf"\b{_PHRASE}\s+({_DATE})\s*\(this\s", _FLAGS),
    # A contract's first sentence: "This Agreement is made as of May 3, 2020".
    re.compile(
        rf"^[ \t]*this\s[^.]{{0,200}}?{_PHRASE}\s+(?:the\s+)?({_DATE})",
        _FLAGS | re.MULTILINE,
    ),
)
_INDENT = re.compile(r"[ \t\xa0]+")
# How far into a document its date and its header lines are looked for.
_TOP = 2_500


def with_origin(document: Document) -> Document:
    """The document with its `date` and `author`; those that it already has stay."""
    top = document.text[:_TOP]
    fields = _own_headers(top)
    date = iso_date(_given(document.meta, "date") or fields.get("Date", "")) or _date_in(document)
    author = _given(document.meta, "author") or headers.name_in(fields.get("From", ""))
    return replace(document, date=document.date or date, author=document.author or author)


def iso_date(text: str) -> str | None:
    """ "Friday, 3rd May 2019" -> "2019-05-03"; None for 03/05/2019, which may be either month."""
    found = _ANY_DATE.search(text)
    if not found:
        return text.strip() if _YEAR_OR_MONTH.fullmatch(text.strip()) else None
    numbers = list(map(int, re.findall(r"\d+", found[0])))
    names = [word for word in re.findall(r"[^\W\d]+", found[0].lower()) if word in _MONTHS]
    if names:
        (day, year), month = numbers, _MONTHS[names[0]]
    elif numbers[0] > 31:
        year, month, day = numbers
    else:
        day, month, year = numbers
        if "/" in found[0] and day != month and max(day, month) <= 12:
            return None
        day, month = (month, day) if month > 12 else (day, month)
    with suppress(ValueError):
        return datetime.date(year, month, day).isoformat()
    return None


def _given(meta: Mapping[str, Any], key: str) -> str | None:
    values = (value for name, value in meta.items() if str(name).strip().lower() == key)
    return next((value.strip() for value in values if isinstance(value, str)), None)


def _date_in(document: Document) -> str | None:
    top = document.text[: _TOP * 3]
    if not _ANY_DATE.search(top):
        return None
    for block in takewhile(lambda block: block.end <= _TOP * 3, document.blocks):
        # "Born | 25 May 1879" is about the document's subject.
        if block.kind in ("cell", "item") and (block.header or "").lower() not in words.DATE_LABELS:
            top = top[: block.start] + "*" * (block.end - block.start) + top[block.end :]
    top = _INDENT.sub(" ", top)[:_TOP]
    found = (match for pattern in _OWN_DATES if (match := pattern.search(top)))
    return next((iso_date(match[1]) for match in found), None)


def _own_headers(top: str) -> dict[str, str]:
    """The header lines of a mail or a memo, with at most a letterhead above them."""
    if not any(headers.header_key(line.strip()) for line in top.splitlines()):
        return {}
    blocks = with_speakers(top, list(find_blocks(top)))
    above = list(takewhile(lambda block: block.kind == "heading", blocks))
    return {
        block.header or "": headers.header_value(top[block.start : block.end])
        for block in takewhile(lambda block: block.kind == "field", blocks[len(above) :])
    }
