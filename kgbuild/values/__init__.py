"""Reads dates and amounts from their wording, in the six languages."""

from functools import lru_cache

from kgbuild.values.dates import date_of
from kgbuild.values.numbers import quantity_of

__all__ = ["value_of"]


@lru_cache(maxsize=1 << 15)
def value_of(
    label: str, type: str, lang: str, reference: str | None = None
) -> tuple[str | int | float | None, str | None]:
    """A DATE in ISO 8601 as far as known, or a NUMBER and its unit; else None, None.

    `reference` is the document's ISO date, which "last year" and "Monday" count from.
    A range of dates is an interval: "2010/2015".
    """
    if type == "DATE":
        return date_of(label, lang, reference), None
    if type == "NUMBER" and (found := quantity_of(label, lang)):
        whole = found.number == found.number.to_integral_value()
        return int(found.number) if whole else float(found.number), found.unit
    return None, None
