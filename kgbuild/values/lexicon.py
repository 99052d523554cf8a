"""The word lists of `lang/LANG/values.toml`."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache

from kgbuild.core.records import LANGUAGES
from kgbuild.core.spelling import Words
from kgbuild.lang import load


@dataclass(frozen=True, slots=True)
class Lexicon:
    months: Mapping[str, int]  # of all the languages, since a table may name them in any
    powers: Mapping[str, int]
    units: Mapping[Words, str]
    weekdays: frozenset[str]
    fillers: frozenset[str]
    last: frozenset[str]
    this: frozenset[str]
    next: frozenset[str]
    year: frozenset[str]
    month: frozenset[str]
    periods: frozenset[str]
    near_days: frozenset[str]
    ago: frozenset[str]
    offsets: frozenset[str]
    parts: frozenset[str]
    vague: frozenset[str]
    about: frozenset[str]


def _powers(table: Mapping[str, str]) -> dict[str, int]:
    return {word: int(power) for power, text in table.items() for word in text.split()}


_SHARED = load("shared", "values", ("codes", "money_powers", "units"))
MONEY_POWERS = _powers(_SHARED["money_powers"])


def supported(lang: str) -> str:
    """A stored record may name any language; the others are read as English."""
    return lang if lang in LANGUAGES else "en"


@cache
def _table(lang: str) -> dict:
    return load(lang, "values", [field.name for field in fields(Lexicon)])


@cache
def lexicon(lang: str) -> Lexicon:
    table = _table(supported(lang))
    months = {
        name: number
        for each in LANGUAGES
        for number, names in enumerate(_table(each)["months"], 1)
        for name in names.split()
    }
    units: dict[Words, str] = {(code,): code.upper() for code in _SHARED["codes"].split()}
    for unit, names in (*_SHARED["units"].items(), *table["units"].items()):
        units |= {tuple(name.split()): unit for name in names.split(",")}
    lists = {key: frozenset(text.split()) for key, text in table.items() if isinstance(text, str)}
    return Lexicon(months, _powers(table["powers"]), units, **lists)
