"""Amounts: a number and its unit."""

import re
from decimal import Decimal
from typing import NamedTuple

from kgbuild.core.spelling import Words, words
from kgbuild.values.lexicon import MONEY_POWERS, Lexicon, lexicon, supported

_FIGURE = re.compile(
    r"(?:(?<![\w.,])[-−]|(?<![\w.,])|(?<=\b[A-Z]{3}))[0-9](?:[0-9.,]|\s(?=[0-9]{3}\b))*(?<![.,])"
)
_ORDINAL = re.compile(r"(st|nd|rd|th|er|e|ème|\.?[ºª°])(?!\w)")
_LONGEST_UNIT = 3


class Quantity(NamedTuple):
    """It is `bare` when the label has no more than the number."""

    number: Decimal
    unit: str | None
    bare: bool


def quantity_of(label: str, lang: str) -> Quantity | None:
    """ "about $2.5 million" -> 2500000 USD. A range, a fraction or "dozens" has no one value."""
    lists = lexicon(lang)
    if not re.search("[0-9]", label):
        if not lists.vague.isdisjoint(words(label)):
            return None
        label = in_figures(label, lang)
    figures = list(_FIGURE.finditer(label))
    if len(figures) != 1 or (number := _figure(figures[0][0], lang)) is None:
        return None
    lead, trail = label[: figures[0].start()].strip(), label[figures[0].end() :]
    if _ORDINAL.match(trail):
        return None
    before, after = (words(text) if text.strip(" .") else () for text in (lead, trail))
    for _ in range(2):  # "2 mil millones"
        if after and after[0] in lists.powers:
            number, after = number.scaleb(lists.powers[after[0]]), after[1:]
    if after and after[0] in MONEY_POWERS:
        number, after = number.scaleb(MONEY_POWERS[after[0]]), after[1:]
        if _unit(lead, after, lists) in (None, "%"):
            return None
    if after and after[0] in lists.vague:
        return None
    unit = _unit(lead, after, lists) or _counted_noun(trail, after, lists)
    return Quantity(number, unit, not (before or after))


def in_figures(text: str, lang: str) -> str:
    """ "two hundred staff" -> "200 staff" """
    from text_to_num import alpha2digit

    return alpha2digit(text.encode(errors="replace").decode(), supported(lang), 0)


def _figure(text: str, lang: str) -> Decimal | None:
    thousands, point = (",", ".") if lang == "en" else (".", ",")
    whole, _, fraction = text.replace("−", "-").partition(point)
    grouped = re.fullmatch(
        rf"-?(0|[1-9][0-9]*|[1-9][0-9]{{0,2}}([\s{thousands}][0-9]{{3}})+)", whole
    )
    if len(text) > 24 or not grouped or not re.fullmatch("[0-9]*", fraction):
        return None
    return Decimal(f"{re.sub(r'[^-0-9]', '', whole)}.{fraction or 0}")


def _unit(lead: str, after: Words, lists: Lexicon) -> str | None:
    """A currency or a percentage. Only the last word counts in front: "a $5 fee" is not in A$."""
    while after and after[0] in lists.about:
        after = after[1:]
    names = [after[:size] for size in range(_LONGEST_UNIT, 0, -1)]
    if lead:
        sign = words(lead.split()[-1])
        names += [sign, sign[-1:]]
    return next((lists.units[name] for name in names if name in lists.units), None)


def _counted_noun(trail: str, after: Words, lists: Lexicon) -> str | None:
    """ "shares" in "2 million shares", as it is written."""
    rest = [word for word in trail.split() if words(word)[-1] in after]
    if len(rest) > 1 and words(rest[0])[0] in lists.about:
        rest = rest[1:]
    return " ".join(rest).strip("-.") or None if len(rest) <= _LONGEST_UNIT else None
