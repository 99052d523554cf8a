"""Dates and numbers as typed literals, by which the graph tells whether two are the same."""

from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from kgbuild.values.dates import exact_date
from kgbuild.values.numbers import quantity_of

_DATE_KINDS = {4: "gYear", 7: "gYearMonth", 10: "date"}


class Value(NamedTuple):
    """`kind` is an XSD datatype's name, or "period" or "quantity" for text that fits none."""

    text: str
    kind: str


@lru_cache(maxsize=1 << 14)
def read_value(label: str, type_: str, lang: str) -> Value:
    """Read "3 May 2019" as 2019-05-03. "$5 million" stays whole: its unit is part of it."""
    if type_ == "DATE":
        date = exact_date(label, lang)
        return date_literal(date) if date else Value(label, "period")
    found = quantity_of(label, lang)
    return number_literal(found.number) if found and found.bare else Value(label, "quantity")


def amount(label: str, lang: str) -> Value | None:
    """The number in a quantity. "$5 million" -> 5000000"""
    found = quantity_of(label, lang)
    return None if found is None else number_literal(found.number)


def date_literal(date: str) -> Value:
    return Value(date, "period" if "/" in date else _DATE_KINDS[len(date)])


def number_literal(number: Decimal) -> Value:
    if number == number.to_integral_value():
        return Value(str(int(number)), "integer")
    return Value(f"{number:f}".rstrip("0"), "decimal")
