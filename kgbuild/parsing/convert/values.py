"""Tags dates and numbers in the languages whose entity models do not: all but English."""

import re

from kgbuild.parsing.convert.edit import NOMINAL, is_date, is_name
from kgbuild.parsing.convert.forms import Forms
from kgbuild.syntax.entities import mark
from kgbuild.syntax.tree import Tree, Word

_YEAR = re.compile(r"(1\d|20)\d\d([-–/]\d{2,4})?")
_DAY = re.compile(r"([12]?\d|3[01]|0\d)(\.|er|º|°)?|premier|primero|primo|primeiro")
_WRITTEN_DATE = re.compile(r"\d{1,2}([./-])\d{1,2}\1\d{2,4}|\d{4}-\d\d-\d\d")
_ORDINAL = re.compile(r"[IVX]+(e|ème)?|\d{1,2}(\.|e|ème|º|°)|\d{3}0er")
_ERA = re.compile(r"[vn]\.chr\.?|(av|apr)(ant|ès|\.)j\.-?c\.?|[ad]\.c\.?")
_DIGITS = re.compile(r"[-−+]?\d[\d.,]*%?")

# One letter a word, so that a value is a regular expression over its sentence:
# Year, Day, Month, Link ("de"), Weekday, Period ("siglo"), Ordinal, written date (F), Number,
# multiplier (X), Unit, Genitive.
_DATES = re.compile("W?DL?M(L?Y)?|ML?Y|M|F|W|PL?Y|PO|OP|Y")
_NUMBERS = re.compile("U?[NDY]+X*([LG]?U)?")


def mark_values(tree: Tree, forms: Forms) -> None:
    words = tree.words
    shape = "".join(_letter(word, forms) for word in words)
    if not shape.strip(".LG"):
        return
    for found in _DATES.finditer(shape):
        span = words[found.start() : found.end()]
        if not _inside_name(span) and not (found[0] == "Y" and _counts(tree, span[0], shape)):
            mark(tree, span, "DATE")
    for word in words:
        if word.text.isdigit() and (era := _era_after(tree, word)):
            mark(
                tree,
                [*(word.entity.words if is_date(word) and word.entity else [word]), *era],
                "DATE",
            )
    shape = "".join("." if w.entity else letter for w, letter in zip(words, shape, strict=True))
    for found in _NUMBERS.finditer(shape):
        mark(tree, words[found.start() : found.end()], "NUMBER")


def _letter(word: Word, forms: Forms) -> str:
    text = word.lower
    if text[0].isdigit():
        for letter, pattern in (("Y", _YEAR), ("F", _WRITTEN_DATE), ("D", _DAY), ("O", _ORDINAL)):
            if pattern.fullmatch(text):
                return letter
        return "N" if _DIGITS.fullmatch(text) else "."
    for letter, members in (
        ("M", forms.months),
        ("W", forms.days),
        ("P", forms.periods),
        ("L", forms.date_links),
        ("X", forms.multipliers),
        ("U", forms.units),
        ("G", forms.genitive_markers),
    ):
        if text in members:
            return letter
    if text in ("d'", "d’"):
        return "G"
    if _ORDINAL.fullmatch(word.text):
        return "O"
    return "N" if word.pos == "NUM" and text not in forms.articles else "."


def _era_after(tree: Tree, year: Word) -> list[Word]:
    """ "v. Chr.", however the tokeniser cut it."""
    for length in range(6, 0, -1):
        span = tree.words[year.i + 1 : year.i + 1 + length]
        if _ERA.fullmatch("".join(word.lower for word in span)):
            return span
    return []


def _inside_name(span: list[Word]) -> bool:
    """ "Plaza de Mayo", "Expo 2015", and Julio, who is no month."""
    names = [word.entity for word in span if is_name(word) and word.entity]
    if len(span) == 1 and names:
        return len(names[0].words) > 1 or names[0].type == "PERSON"
    return any(set(name.words) - set(span) for name in names)


def _counts(tree: Tree, number: Word, shape: str) -> bool:
    """ "1500 personas" is no year. German puts a bare year before a noun: "kaufte 2019 Rover"."""
    if shape[number.i + 1 : number.i + 2] in ("U", "X"):
        return True
    noun = number.head
    if noun is None or noun.pos not in NOMINAL or noun.i < number.i or is_name(noun):
        return False
    return number.dep in ("nummod", "det") and noun.feats.get("Number") != "Sing"
