"""Builds claims, with the dates, shares and hedges given beside them in a cell or in brackets."""

import re
from dataclasses import dataclass
from functools import cache

from kgbuild.claims.types import Argument, Claim
from kgbuild.core.stance import ASSERTED, Stance
from kgbuild.extractors.structured.words import any_of, has, plain, unbracketed

_SHARE = re.compile(r"(?<![\d.,])\d{1,3}(?:[.,]\d+)? ?%")
_SCALE = r"(?: ?(?:[mb]ill\w+|milh\w+|mili\w+|mio|mrd|bn|[mbk])\b)?"
_CURRENCY = r"(?:(?:US|[AC])?[$€£¥]|\b(?:USD|EUR|GBP|CHF|NOK|SEK|DKK)\b)"
_FIGURE = r"\d(?:[\d.,]{0,20}\d)?"
_AMOUNT = re.compile(rf"{_CURRENCY} ?{_FIGURE}{_SCALE}|{_FIGURE}{_SCALE} ?{_CURRENCY}", re.I)


@dataclass(frozen=True, slots=True)
class Notes:
    """What is said of a fact besides its two ends."""

    qualifiers: tuple[Argument, ...] = ()
    ended: bool = False
    stance: Stance = ASSERTED

    def __or__(self, other: "Notes") -> "Notes":
        """Both together. Of two qualifiers with one role, the first is kept."""
        roles = {qualifier.role for qualifier in self.qualifiers}
        added = tuple(q for q in other.qualifiers if q.role not in roles)
        stance = other.stance if self.stance.fact else self.stance
        return Notes(self.qualifiers + added, self.ended or other.ended, stance)


NONE = Notes()


def noted(role: str, label: str | None, kind: str) -> Notes:
    return Notes((Argument(label, kind, label, role),), role == "end") if label else NONE


def fact(subject: Argument, relation: str, target: Argument, notes: Notes = NONE) -> Claim:
    """A standard claim. A "~" before the relation turns its ends round."""
    if relation.startswith("~"):
        return fact(target, relation[1:], subject, notes)
    return _claim(subject, relation.replace("_", " "), target, notes, standard=True)


def open_fact(subject: Argument, key: str, target: Argument, notes: Notes = NONE) -> Claim:
    """A claim named after its header or key."""
    return _claim(subject, key.lower().rstrip(":"), target, notes, standard=False)


def _claim(
    subject: Argument, predicate: str, target: Argument, notes: Notes, standard: bool
) -> Claim:
    relation = "_".join(re.findall(r"[^\W_]+", unbracketed(predicate))) or plain(predicate)
    return Claim(
        subject, predicate, target, relation, 1.0, notes.qualifiers, notes.stance,
        standard=standard, ended=notes.ended,
    )  # fmt: skip


@cache
def date_pattern() -> re.Pattern[str]:
    month = rf"{any_of('months')}\.?"
    day = r"\d{1,2}(?:st|nd|rd|th|er|º|\.)?"
    year = r"(?:1\d|20)\d\d"
    return re.compile(
        rf"(?<![\w$€£.,])(?:{year}-\d\d-\d\d|\d\d?[/.]\d\d?[/.](?:{year}|\d\d)"
        rf"|(?:{day} (?:day of |de )?)?{month},? (?:{day}, ?|{day} |de )?{year}|{year})(?![\d%])"
    )


def date_in(text: str) -> str | None:
    """The fullest of the first two dates: an infobox may give the year, and then the day."""
    found = date_pattern().findall(text)[:2]
    if len(found) == 2 and found[0] in found[1]:
        return str(found[1])
    return str(found[0]) if found else None


def standing(text: str) -> Notes:
    """`Proposed acquisitions` is hedged, and `Former directors` has ended."""
    if has(text, "denials"):
        return Notes(stance=Stance(negated=True, context=text))
    stance = Stance(modality="possible", context=text) if has(text, "hedges") else ASSERTED
    return Notes((), has(text, "past"), stance)


def period(text: str) -> Notes:
    """`2001–2005` has ended; `since 2019` and `2019–present` have begun; `2019` is a date."""
    dates = list(date_pattern().finditer(text))
    if not dates:
        return NONE
    first = dates[0]
    before, after = text[: first.start()], text[first.end() :]
    if len(dates) > 1:
        between = text[first.end() : dates[1].start()].strip()
        if between in ("-", "–", "—") or has(between, "until"):
            return noted("start", first[0], "DATE") | noted("end", dates[1][0], "DATE")
    cue = " ".join(before.split()[-1:])
    if has(cue, "since") or after.lstrip().startswith(("-", "–", "—")):
        return noted("start", first[0], "DATE")
    return noted("end" if has(cue, "until") or has(cue, "past") else "date", first[0], "DATE")


def particulars(text: str) -> Notes:
    """All that a remark such as `60%, since 2019` says."""
    if not text:
        return NONE
    share, amount = _SHARE.search(text), _AMOUNT.search(text)
    return (
        standing(text)
        | period(_AMOUNT.sub("", text))
        | noted("share", share[0] if share else None, "NUMBER")
        | noted("amount", amount[0] if amount else None, "NUMBER")
    )
