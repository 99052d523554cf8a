"""ISO 8601 dates that are known only as far as their year, month or day."""

import datetime
import re

_ISO = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2})(?:[T ][0-9].*)?)?)?")


def iso(year: int, month: int | None = None, day: int | None = None) -> str | None:
    """None when the calendar has no such date."""
    try:
        date = datetime.date(year, 1 if month is None else month, 1 if day is None else day)
    except ValueError:
        return None
    return date.isoformat()[: 4 if month is None else 7 if day is None else 10]


def checked(text: str | None) -> str | None:
    """`text` without its time of day, if it is such a date."""
    found = _ISO.fullmatch(text or "")
    return iso(*(int(part) for part in found.groups() if part)) if found else None


def precedes(first: str, second: str) -> bool:
    """Whether all of `first` is before all of `second`: 2019 does not precede 2019-05."""
    shared = min(len(first), len(second))
    return first[:shared] < second[:shared]
