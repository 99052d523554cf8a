"""The prose of a web page, block by block."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lxml import etree

from kgbuild.core import decoding, limits
from kgbuild.core.errors import InputError
from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document
from kgbuild.documents.formats.html_text import pieces
from kgbuild.documents.formats.text import decoded
from kgbuild.documents.items import Notice
from kgbuild.documents.origin import iso_date
from kgbuild.documents.prose import compose

_CHARSET = re.compile(rb"<(?:meta|\?xml)[^>]{0,200}?(?:charset|encoding)\s?=\s?[\"']?([\w-]{2,30})")
_UNPARSABLE = re.compile(r"\x1b\[[\d;]{0,20}m|" "[\x00-\x08\x0b\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_DATE = """
    //meta[@property='article:published_time' or @itemprop='datePublished' or @name='date'
        or @name='DC.date' or @name='dcterms.date' or @name='citation_publication_date']/@content
    | //time[@pubdate or @itemprop='datePublished']/@datetime
"""
_AUTHOR = "//meta[@name='author' or @name='DC.creator' or @property='article:author']/@content"
_LINKED_DATA = "//script[@type='application/ld+json']/text()"
_DATED = re.compile(r'"date(Published|Modified)"\s*:\s*"([^"]{4,40})"')
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)


def read(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Notice]:
    text, notices = decoded(name, data, options.encoding or _declared_encoding(data))
    page = parse(text)
    document = compose(name, pieces(page), title_of(page))
    dates = filter(None, map(iso_date, page.xpath(_DATE) + _published(page)))
    authors = (str(found).strip() for found in page.xpath(_AUTHOR) if "/" not in found)
    yield replace(document, date=next(dates, None), author=next(authors, None) or None)
    yield from notices


def parse(text: str) -> Any:
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    # Browsers show what follows </html>; this parser would drop it.
    markup = _PAGE_END.sub("", _UNPARSABLE.sub("", text)).encode()
    try:
        page = etree.fromstring(markup or b" ", parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"it is not valid HTML ({error.msg})") from error
    if any("depth" in entry.message for entry in parser.error_log.filter_from_fatals()):
        raise limits.too_deep(limits.ELEMENT_NESTING)
    return etree.Element("html") if page is None else page


def title_of(page: Any) -> str | None:
    for path in ("head/title", ".//h1"):
        if (found := page.find(path)) is not None and (text := "".join(found.itertext()).strip()):
            return text
    return None


def _published(page: Any) -> list[str]:
    """The date in the page's JSON-LD, unless it was rewritten years later, as a wiki's is."""
    dates = dict(_DATED.findall("".join(page.xpath(_LINKED_DATA)))[::-1])
    first = dates.get("Published", "")
    return [first] if dates.get("Modified", first)[:4] == first[:4] else []


def _declared_encoding(data: bytes) -> str | None:
    """The page's own word, where detection cannot do better: saved pages often misstate it."""
    found = _CHARSET.search(data[:4096])
    if not found or decoding.is_utf8(data):
        return None
    try:
        name = codecs.lookup(found[1].decode()).name
        name = "cp1252" if name == "iso8859-1" else name  # as browsers read it
        data.decode(name)
    except (LookupError, ValueError):
        return None
    return None if name.startswith("utf") else name
