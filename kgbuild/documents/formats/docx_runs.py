"""The characters of a Word paragraph as Word shows them, with tracked changes accepted."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from lxml import etree

from kgbuild.documents.cleaning import raised_text

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_CODE_FONT = re.compile(r"Consolas|Menlo|Monaco|Mono\b|Lucida Console")
_OFF = ("0", "false", "off")
# What the Symbol font draws for these codes. Word stores them as they are, or from U+F000.
_SYMBOL = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-\xa3\xa5\xae\xb3\xb4\xb7\xb8\xb9\xbb"
    "\xd2\xd3\xd4\xe2\xe3\xe4\xa2\xb2\xbe",
    "αβχδεφγηιϕκλµνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ−≤∞→≥×•÷≠≈®©™®©™′″—",
)


def attribute(element: Any, name: str = "val") -> str:
    """An attribute in either dialect's namespace; empty if it, or the element, is missing."""
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.endswith("}" + name)), "")


class Styles:
    def __init__(self, part: Any) -> None:
        found = () if part is None else part.iter("{*}style")
        self._styles = {attribute(style, "styleId"): style for style in found}
        self._formats: dict[str, dict[str, Any]] = {}

    def name(self, paragraph: Any) -> str:
        """Ids are in the author's language ("berschrift1"), names always in English."""
        key = attribute(paragraph.find("{*}pPr/{*}pStyle"))
        style = self._styles.get(key)
        return (key if style is None else attribute(style.find("{*}name"))).lower()

    def runs(self, paragraph: Any) -> Iterator["Run"]:
        """The paragraph's own runs; those of a text box in it belong to other paragraphs."""
        inherited = self._format(attribute(paragraph.find("{*}pPr/{*}pStyle")))
        walk = etree.iterwalk(paragraph, events=("start",), tag="{*}r")
        for _, run in walk:
            walk.skip_subtree()
            own = _properties(run)
            yield Run(run, inherited | self._format(attribute(own.get("rStyle"))) | own)

    def _format(self, key: str) -> dict[str, Any]:
        if key not in self._formats:
            self._formats[key] = {}  # a style may be based on itself
            if (style := self._styles.get(key)) is not None:
                base = self._format(attribute(style.find("{*}basedOn")))
                self._formats[key] = base | _properties(style)
        return self._formats[key]


def _properties(element: Any) -> dict[str, Any]:
    return {child.tag.rpartition("}")[2]: child for child in element.iterfind("{*}rPr/{*}*")}


class Run:
    def __init__(self, element: Any, properties: dict[str, Any]) -> None:
        on = {name for name, value in properties.items() if attribute(value) not in _OFF}
        font = attribute(properties.get("rFonts"), "ascii")
        text = "".join(map(_characters, element.iterchildren("{*}*")))
        self.text = _in_symbol_font(text) if font == "Symbol" else text
        self.removed = (
            "hidden" if "vanish" in on else "struck out" if on & {"strike", "dstrike"} else None
        )
        self.raised = attribute(properties.get("vertAlign")) == "superscript"
        self.bold = "b" in on
        self.fixed_width = bool(_CODE_FONT.search(font))


def text_of(runs: list[Run]) -> str:
    text = ""
    for raised, group in groupby((run for run in runs if run.text), lambda run: run.raised):
        more = "".join(run.text for run in group)
        text += raised_text(text, more) if raised else more
    return text


def _characters(element: Any) -> str:
    tag = element.tag.rpartition("}")[2]
    if tag == "br" and attribute(element, "type") in ("page", "column"):
        return " "
    if tag == "sym" and re.fullmatch(r"[\da-fA-F]{2,4}", code := attribute(element, "char")):
        character = chr(int(code, 16))
        return _in_symbol_font(character) if attribute(element, "font") == "Symbol" else character
    return element.text or "" if tag == "t" else _CHARACTERS.get(tag, "")


def _in_symbol_font(text: str) -> str:
    codes = (chr(ord(c) - 0xF000) if "\uf020" <= c <= "\uf0ff" else c for c in text)
    return "".join(codes).translate(_SYMBOL)
