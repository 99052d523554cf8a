"""Dates that name their year. `relative_dates` has those that count from the document's."""

import re

from kgbuild.core.spelling import Words, words
from kgbuild.values.iso import checked, iso
from kgbuild.values.lexicon import Lexicon, lexicon
from kgbuild.values.relative_dates import day_and_month, relative_date

_FIGURES = re.compile(r"(?<![0-9])([0-9]{1,2})([./-])([0-9]{1,2})\2([0-9]{4}|[0-9]{2})(?![0-9])")
_YEAR_FIRST = re.compile(r"(?<![0-9])([0-9]{4})([./-])([0-9]{1,2})\2([0-9]{1,2})(?![0-9])")
_SHORT_RANGE = re.compile(r"\b([12][0-9])([0-9]{2})\s?[/–-]\s?([0-9]{2})$")
_YEAR = re.compile(r"(?:fy)?(1[0-9]{3}|2[01][0-9]{2})")
_CLOCK = re.compile(r"\b[0-9]{1,2}:[0-9]{2}(:[0-9]{2})?(\s*[+-][0-9]{4})?")


def date_of(label: str, lang: str, reference: str | None) -> str | None:
    """ "the end of May 2019" -> 2019-05; "2010 to 2015" -> 2010/2015; "30 days" -> None"""
    if exact := exact_date(label, lang):
        return exact
    # Some programs write 0001-01-01 or 9999-12-31 for a document that has no date.
    today = checked(reference) if reference and _YEAR.fullmatch(reference[:4]) else None
    if found := _YEAR_FIRST.search(label):
        return iso(int(found[1]), int(found[3]), int(found[4]))
    if found := _FIGURES.search(label):
        return _in_figures(found, lang, today)
    if (found := _SHORT_RANGE.search(label)) and found[2] < found[3]:
        return f"{found[1]}{found[2]}/{found[1]}{found[3]}"
    lists, parts = lexicon(lang), words(_CLOCK.sub(" ", label))
    years = [place for place, part in enumerate(parts) if _YEAR.fullmatch(part)]
    if not years:
        return relative_date(label, parts, lang, today) if today else None
    if _is_length(parts, years[0], lists) or len(years) > 2:
        return None
    if len(years) == 1:
        return _with_year(parts, years[0], lists)
    first = _with_year(parts[: years[0] + 1], years[0], lists)
    second = _with_year(parts[years[0] + 1 :], years[1] - years[0] - 1, lists)
    return f"{first}/{second}" if first and second and first < second else None


def exact_date(label: str, lang: str) -> str | None:
    """A label that is a date and nothing more: "Monday, 3 May 2019", but not "early 2019"."""
    if found_iso := checked(label):
        return found_iso
    # Only with dots is the day known to come first.
    if (found := _FIGURES.fullmatch(label)) and found[2] == "." and len(found[4]) == 4:
        return iso(int(found[4]), int(found[3]), int(found[1]))
    lists = lexicon(lang)
    parts = [p for p in words(label) if p not in lists.fillers and p not in lists.weekdays]
    if not parts or not re.fullmatch("[1-9][0-9]{2,3}", parts[-1]):
        return None
    year = int(parts.pop())
    known = day_and_month(parts, lists)
    return iso(year, *known) if len(known) == len(parts) else None


def _in_figures(found: re.Match[str], lang: str, reference: str | None) -> str | None:
    """English writes 03/05/2019 for March and for May, so only the year is known."""
    first, second, year = int(found[1]), int(found[3]), int(found[4])
    if len(found[4]) == 2:
        if reference is None:
            return None
        latest = int(reference[:4]) + 20
        year = latest - (latest - year) % 100
    if lang != "en" or found[2] == "." or first > 12 or first == second:
        return iso(year, second, first)
    return iso(year, first, second) if second > 12 else iso(year)


def _is_length(parts: Words, year: int, lists: Lexicon) -> bool:
    """ "2000 years", "les années 1990" and "two years after 2010" name no year."""
    lengths = lists.periods | lists.year | lists.month
    if not lists.periods.isdisjoint(parts[max(year - 1, 0) : year + 2]) or parts[-1] == "s":
        return True
    return not lengths.isdisjoint(parts) and not lists.offsets.isdisjoint(parts)


def _with_year(parts: Words, year: int, lists: Lexicon) -> str | None:
    rest = [part for part in (*parts[:year], *parts[year + 1 :]) if part not in lists.fillers]
    return iso(int(parts[year].removeprefix("fy")), *day_and_month(rest, lists))
