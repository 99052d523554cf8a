"""Dates that count from the document's own: "last year", "in May", "Monday", "two years ago"."""

import datetime
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from kgbuild.core.spelling import Words, words
from kgbuild.values.iso import iso
from kgbuild.values.lexicon import Lexicon, lexicon, supported
from kgbuild.values.numbers import in_figures

_DAY = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th|er|o)?")
# A month with no year is taken to be past, unless it comes this many months on at most.
_MONTHS_AHEAD = 2
_ISO_LENGTH = {"year": 4, "month": 7, "week": 7}


def day_and_month(parts: Sequence[str], lists: Lexicon) -> tuple[int, ...]:
    """The one month that `parts` name, and the day beside it: as many of the two as they have."""
    places = [place for place, part in enumerate(parts) if part in lists.months]
    if len(places) != 1:
        return ()
    month, near = lists.months[parts[places[0]]], parts[max(places[0] - 2, 0) : places[0] + 3]
    days = [int(found[1]) for part in near if (found := _DAY.fullmatch(part))]
    return (month, days[0]) if len(days) == 1 else (month,)


def relative_date(label: str, parts: Words, lang: str, today: str) -> str | None:
    """No more exact than `today`: a document of "2019" has a last year, but no yesterday."""
    lists, said = lexicon(lang), set(parts)
    steps = ((-1, lists.last), (0, lists.this), (1, lists.next))
    step = next((step for step, cues in steps if said & cues), None)
    # "Earlier this year" counts from today; "a year earlier" and "May of that year" do not.
    pairs = {"_".join(pair) for pair in pairwise(parts)}
    if (said | pairs) & (lists.offsets if step is None else lists.offsets - lists.parts):
        return None
    known = day_and_month([part for part in parts if part not in lists.fillers], lists)
    counted = said & lists.ago or said & lists.periods
    if step is not None and said & lists.year and not counted:
        return iso(int(today[:4]) + step, *known)
    if known or (step is not None and said & lists.month and not counted):
        return _near_month(known, step, today) if len(today) >= 7 else None
    if said & lists.ago or said & lists.near_days or said & lists.weekdays or step is not None:
        return _by_library(label, lists, supported(lang), today)
    return None


def _near_month(known: tuple[int, ...], step: int | None, today: str) -> str | None:
    year, now = int(today[:4]), int(today[5:7])
    if not known:
        years, month = divmod(now - 1 + (step or 0), 12)
        return iso(year + years, month + 1)
    if step == 0:
        return iso(year, *known)
    furthest = {-1: -1, 1: 12, None: _MONTHS_AHEAD}[step]
    ahead = furthest - (furthest - (known[0] - now)) % 12
    return iso(year + (now - 1 + ahead) // 12, *known)


def _by_library(label: str, lists: Lexicon, lang: str, today: str) -> str | None:
    weekday = not lists.weekdays.isdisjoint(words(label))
    idle = lists.parts | lists.fillers if weekday else lists.parts
    text = " ".join(word for word in label.split() if words(word)[0] not in idle)
    if not lists.ago.isdisjoint(words(text)):
        text = in_figures(text, lang)
    elif re.search("[0-9]", text):  # "the last 30 days"
        return None
    found = _parser(lang, today).get_date_data(text)
    length = _ISO_LENGTH.get(found.period, 10)
    if found.date_obj is None or len(today) < (10 if found.period == "week" else length):
        return None
    # A report written on a Monday means that day by "on Monday".
    plain = weekday and (lists.last | lists.next).isdisjoint(words(text))
    if plain and found.date_obj.weekday() == _first_day(today).weekday():
        return today
    return found.date_obj.isoformat()[:length]


def _first_day(today: str) -> datetime.datetime:
    return datetime.datetime.fromisoformat(f"{today}-01-01"[:10])


@lru_cache(maxsize=64)
def _parser(lang: str, today: str) -> Any:
    from dateparser.date import DateDataParser

    settings: Any = {"RELATIVE_BASE": _first_day(today), "PREFER_DATES_FROM": "past"}
    return DateDataParser(languages=[lang], settings=settings)
