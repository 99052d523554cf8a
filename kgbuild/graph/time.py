"""Reads the period in which a claim holds from its qualifiers."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kgbuild.core.records import Qualifier, Triple
from kgbuild.core.spelling import words
from kgbuild.graph import words as lists
from kgbuild.schema.standard import EVENTS
from kgbuild.values import value_of
from kgbuild.values.iso import checked, precedes

ROLES = ("start", "end", "date")
_OPENING = lists.RANGE_FROM | lists.SINCE


class Period(NamedTuple):
    """Dates in ISO 8601, as far as known. `ended` is true when the text says that it is over.

    `written` is the date of the earliest document that says so, which it had ended by.
    """

    start: str | None = None
    end: str | None = None
    date: str | None = None
    ended: bool = False
    written: str | None = None

    def holds_at(self, date: str) -> bool:
        """False if it had not begun by `date`, or had ended before it. The undated always hold."""
        begun = self.start or (None if self.end else self.date)
        if begun and precedes(date, begun):
            return False
        if self.end:
            return not precedes(self.end, date)
        if not self.ended or (begun and not precedes(begun, date)):
            return True
        return self.written is not None and precedes(date, self.written)

    def agrees(self, other: "Period") -> bool:
        """False when one of the two was over before the other began."""
        pairs = (self, other), (other, self)
        ends = ((a.end or a.written, b.start or b.date) for a, b in pairs)
        starts = ((a.date, b.start) for a, b in pairs)
        return not any(a and b and precedes(a, b) for a, b in (*ends, *starts))


ALWAYS = Period()


def period_of(records: Iterable[Triple]) -> Period:
    """Each date in the most exact form that any record of one claim gives it."""
    dates: dict[str, str] = {}
    endings: list[str | None] = []
    ongoing: list[str | None] = []
    for triple in records:
        found = _one_each(dates_of(triple))
        for role, date in found.items():
            if role not in dates or date.startswith(dates[role]):
                dates[role] = date
        written = checked(triple.source.date) if triple.source else None
        # "Holds office until 2030" has an end, but is not over.
        over = "end" in found and not (written and precedes(written, found["end"]))
        (endings if triple.ended or over else ongoing).append(written)
    # Without an end, a later document that still states it overrules "former".
    latest = max(filter(None, ongoing), default=None)
    if latest and "end" not in dates and all(day and precedes(day, latest) for day in endings):
        endings = []
    if not dates and not endings:
        return ALWAYS
    start, end, when = (dates.get(role) for role in ROLES)
    return Period(start, end, when, bool(endings), min(filter(None, endings), default=None))


def _one_each(dates: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Of a record's dates in one role, the first; but of its ends, the latest."""
    found: dict[str, str] = {}
    for role, date in dates:
        if role not in found or (role == "end" and date > found[role]):
            found[role] = date
    return found


def dates_of(triple: Triple) -> Iterator[tuple[str, str]]:
    """Each date of a record with its role, one of `ROLES`."""
    dated = [
        (_preposition(qualifier), date)
        for qualifier in _with_object(triple)
        if (date := date_in(qualifier, triple))
    ]
    said = {preposition for preposition, _ in dated}
    paired = len(said) > 1 and not said.isdisjoint(_OPENING)
    closed = paired and not said.isdisjoint({*lists.RANGE_TO, *lists.UNTIL})
    for preposition, date in dated:
        first, _, last = date.partition("/")
        if triple.standard and triple.relation in EVENTS:
            yield "date", first
        elif last:
            yield from (("start", first), ("end", last))
        elif preposition in ROLES:
            yield preposition, date
        elif preposition in lists.SINCE or (closed and preposition in lists.RANGE_FROM):
            yield "start", date
        elif preposition in lists.UNTIL or (closed and preposition in lists.RANGE_TO):
            yield "end", date
        elif preposition not in lists.BEFORE:
            yield "date", date


def date_in(qualifier: Qualifier, triple: Triple) -> str | None:
    """Its stored value; for a record without values, what its label says."""
    if (
        qualifier.type != "DATE"
        and qualifier.role not in ROLES
        and not _ends_range(qualifier, triple)
    ):
        return None
    if isinstance(qualifier.value, str):
        ends = [checked(part) for part in qualifier.value.split("/", 1)]
        if all(ends):
            return "/".join(filter(None, ends))
    source = triple.source
    lang, written = (source.lang, source.date) if source else ("en", None)
    value = value_of(qualifier.label, "DATE", lang, written)[0]
    return value if isinstance(value, str) else None


def _ends_range(qualifier: Qualifier, triple: Triple) -> bool:
    """A parser may take the second year of "from 2010 to 2015" for a number."""
    year = qualifier.type == "NUMBER" and len(qualifier.label) == 4 and qualifier.label.isdigit()
    return (
        year
        and _preposition(qualifier) in lists.RANGE_TO | lists.UNTIL
        and any(q.type == "DATE" and _preposition(q) in _OPENING for q in _with_object(triple))
    )


def _with_object(triple: Triple) -> tuple[Qualifier, ...]:
    """A date may be the object, with its preposition in the relation: `serve_until` 2010."""
    if triple.object is None or triple.object_type != "DATE":
        return triple.qualifiers
    role = triple.relation.partition("_")[2].rpartition("_")[2]
    return (Qualifier(role, triple.object, "DATE", triple.object), *triple.qualifiers)


def _preposition(qualifier: Qualifier) -> str:
    """The word that tells: "partir" in "à partir de". A label may open with it: "since 2017"."""
    parts = words(qualifier.role) if qualifier.role else words(qualifier.label)[:1]
    telling = (p for p in parts if p in lists.SINCE or p in lists.UNTIL or p in lists.BEFORE)
    return next(telling, parts[0])
