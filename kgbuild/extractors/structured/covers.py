"""The cover page of a filing, where each value stands above its caption in brackets."""

import re
from collections.abc import Iterator
from functools import cache

from kgbuild.claims.types import Argument
from kgbuild.core.records import Triple
from kgbuild.extractors.structured.facts import fact
from kgbuild.extractors.structured.page import Line, Page
from kgbuild.extractors.structured.splitting import separate, town
from kgbuild.extractors.structured.words import any_of

CONFIDENCE = 0.96
_COVER = 12_000  # characters
_EXCHANGE_LINES = 25
_CODES = re.compile(r"\(?\d{3}\)?[ -]*\d{3}-\d{4}|\b\d{1,3}-\d{4,7}\b")


@cache
def _caption(name: str) -> re.Pattern[str]:
    return re.compile(rf"\(\s*{any_of(f'cover_{name}')}")


def read(page: Page) -> Iterator[Triple]:
    filer = None
    for above, _ in _captioned("name", page):
        filer = page.names.organisation(above[-1].text, sure=True) if above else None
    if filer is None:
        return
    for name, relation, reader in (
        ("state", "incorporated_in", _state),
        ("address", "headquartered_in", _town),
        ("former", "formerly_named", _former_name),
    ):
        for above, caption in _captioned(name, page):
            if above and (value := reader(above, page)):
                claims = [fact(filer, relation, value)]
                yield from page.cite(claims, above[0].start, caption.end, CONFIDENCE)
    yield from _exchanges(filer, page)


def _captioned(name: str, page: Page) -> Iterator[tuple[list[Line], Line]]:
    """The first such caption's line, and the values between it and the captions before."""
    if found := _caption(name).search(page.text, 0, _COVER):
        n = page.line_at(found.start())
        caption = page.lines[n]
        before = _caption(name).split(caption.text)[0].strip()
        if before and "(" not in before and ")" not in before:
            yield [caption._replace(text=before)], caption
            return
        above: list[Line] = []
        for line in page.lines[max(0, n - 6) : n][::-1]:
            text = _CODES.sub("", line.text).strip()
            if text.endswith(")") or text.startswith("("):
                if above:
                    break
            elif any(map(str.isalpha, text)):
                above.insert(0, line._replace(text=text))
        yield above, caption


def _state(above: list[Line], page: Page) -> Argument | None:
    for line in above[::-1]:
        text = re.sub(r"(?i)\A(?:state|commonwealth) of |[\d\t].*|\s{3,}.*", "", line.text).strip()
        if place := page.names.of_type("PLACE", text.title() if text.isupper() else text):
            return place
    return None


def _town(above: list[Line], page: Page) -> Argument | None:
    return town("\n".join(line.text for line in above[-4:]), page.names)


def _former_name(above: list[Line], page: Page) -> Argument | None:
    name = separate(above[0].text, page.names)[0]
    return None if name[0].isdigit() else page.names.organisation(name)


def _exchanges(filer: Argument, page: Page) -> Iterator[Triple]:
    if found := re.compile(any_of("cover_exchange")).search(page.text, 0, _COVER):
        n = page.line_at(found.start())
        exchange = re.compile(rf"\b{any_of('exchanges')}\b")
        for line in page.lines[n : n + _EXCHANGE_LINES]:
            if line.text.startswith("Indicate") or "12(g)" in line.text:
                return
            if named := exchange.search(line.text):
                name = " ".join(named[0].split())
                claims = [fact(filer, "listed_on", Argument(name, "ORG", name))]
                yield from page.cite(claims, line.start, line.end, CONFIDENCE)
