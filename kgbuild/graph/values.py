"""Dates and numbers, read from their wording in any of the six languages."""

import datetime
import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from kgbuild.graph import words as lists
from kgbuild.graph.name_parts import words

_FILLERS = frozenset({"the", "of", "on", "in", "le", "am", "den", "el", "de", "del", "il", "year"})
_DAY = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th|er|o)?")
_FIGURE = re.compile(r"(?<![\w.,])[-−]?[0-9](?:[0-9.,]|\s(?=[0-9]{3}\b))*(?<![.,])")


class Value(NamedTuple):
    """`kind` is an XSD datatype's name, or "period" or "quantity" for text that fits none."""

    text: str
    kind: str


@lru_cache(maxsize=1 << 14)
def read_value(label: str, type_: str, lang: str) -> Value:
    """Read "3 May 2019" as 2019-05-03. "$5 million" stays whole: its unit is part of it."""
    if type_ == "DATE":
        return _date(label) or Value(label, "period")
    found = _number(label, lang)
    if found is None or found[1]:
        return Value(label, "quantity")
    return _numeric(found[0])


def amount(label: str, lang: str) -> Value | None:
    """The number in a quantity. "$5 million" -> 5000000"""
    found = _number(label, lang)
    return None if found is None else _numeric(found[0])


def _numeric(number: Decimal) -> Value:
    if number == number.to_integral_value():
        return Value(str(int(number)), "integer")
    return Value(f"{number:f}".rstrip("0"), "decimal")


def _date(label: str) -> Value | None:
    if found := re.fullmatch(r"([0-9]{4})-([0-9]{2})-([0-9]{2})", label):
        return _day(*map(int, found.groups()))
    # Only with dots is the day known to come first.
    if found := re.fullmatch(r"([0-9]{1,2})\.([0-9]{1,2})\.([0-9]{4})", label):
        return _day(*map(int, reversed(found.groups())))
    parts = [part for part in words(label) if part not in _FILLERS]
    if not parts or not re.fullmatch("[1-9][0-9]{2,3}", parts[-1]):
        return None
    year = int(parts.pop())
    months = [lists.MONTHS[part] for part in parts if part in lists.MONTHS]
    days = [int(found[1]) for part in parts if (found := _DAY.fullmatch(part))]
    match len(parts), months, days:
        case 0, _, _:
            return Value(f"{year:04}", "gYear")
        case 1, [month], []:
            return Value(f"{year:04}-{month:02}", "gYearMonth")
        case 2, [month], [day]:
            return _day(year, month, day)
    return None


def _day(year: int, month: int, day: int) -> Value | None:
    try:
        return Value(datetime.date(year, month, day).isoformat(), "date")
    except ValueError:
        return None


def _number(label: str, lang: str) -> tuple[Decimal, bool] | None:
    """The one number in `label`, and whether other words stand round it."""
    figures = list(_FIGURE.finditer(label))
    if len(figures) > 1:
        return None
    if figures:
        number, before = _figure(figures[0][0], lang), label[: figures[0].start()].strip()
        after = label[figures[0].end() :].strip()
        rest = list(words(after)) if after else []
    else:
        first, *rest = words(label)
        number, before = (Decimal(lists.NUMBERS[first]) if first in lists.NUMBERS else None), ""
    if number is None:
        return None
    powers = lists.ENGLISH_POWERS if lang == "en" else lists.POWERS
    for _ in range(3):
        if rest and rest[0] in powers:
            number = number.scaleb(powers[rest.pop(0)])
    if rest and not figures:  # "one third", "two hundred and fifty"
        return None
    # "5m", "2 dozen" and "3 Billionen" are not 5, 2 and 3.
    if rest and re.fullmatch(r"m|k|b|mn|dozen|\w*illion\w*|\w*illon\w*|\w*ilion\w*", rest[0]):
        return None
    return number, bool(before or rest)


def _figure(text: str, lang: str) -> Decimal | None:
    thousands, point = (",", ".") if lang == "en" else (".", ",")
    whole, _, fraction = text.replace("−", "-").partition(point)
    grouped = re.fullmatch(
        rf"-?(0|[1-9][0-9]*|[1-9][0-9]{{0,2}}([\s{thousands}][0-9]{{3}})+)", whole
    )
    if len(text) > 24 or not grouped or not re.fullmatch("[0-9]*", fraction):
        return None
    return Decimal(f"{re.sub(r'[^-0-9]', '', whole)}.{fraction or 0}")
