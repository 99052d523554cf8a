"""Markdown is rendered and then read as HTML, which it may also contain."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from kgbuild.core import limits
from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document
from kgbuild.documents.formats import html
from kgbuild.documents.formats.html_text import pieces
from kgbuild.documents.formats.text import decoded, normalised
from kgbuild.documents.items import Notice
from kgbuild.documents.origin import iso_date
from kgbuild.documents.prose import compose

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=[\w\"#\[-][^\n]*[:=\]]|\1|#)(.*?)^(?:\1|\.\.\.)[ \t]*$",
    re.DOTALL | re.MULTILINE,
)
_PROPERTY = re.compile(r"^(title|date|author)[ \t]*[:=](.*)", re.MULTILINE)
_FOOTNOTE = re.compile(r"^\[\^[\w-]{1,30}\]:", re.MULTILINE)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{1,200}\|)?([^\[\]|\n]{1,200})\]\](?!\()")
# "**From:** Ana" on a line of its own is meant as one, though Markdown would run it on.
_FIELD_LINE = re.compile(r"\n(?=<strong>[^<]{1,30}(?::</strong>|</strong>:))")
# Opened at the start of a line, these run to their closing tag, or else to the end of the file.
_RAW_BLOCK = re.compile(r"^<((?:script|style|pre|textarea|title)\b|!--)", re.MULTILINE)
_OPENING_TAG = re.compile(r"<([\w-]+)")
_EMPTY_TAGS = ("br", "img", "hr", "wbr", "input", "a", "p", "li")
# "doesn`t" opens no code span.
_NEGATION = re.compile(r"(?<=[a-z]n)`(?=t\b)")
_ODD_SPACE = re.compile("[\xa0\u202f]")


def read(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Notice]:
    text, notices = decoded(name, data, options.encoding)
    # Markdown's own syntax knows only plain spaces.
    text = _ODD_SPACE.sub(" ", normalised(text)).replace("\0", "")
    given: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        given = {key: value.strip(" \t\"'") for key, value in _PROPERTY.findall(front[2])}
    text = _WIKI_LINK.sub(r"\1", _FOOTNOTE.sub("\n", text))
    text = _RAW_BLOCK.sub(_escaped_if_unclosed, _NEGATION.sub("'", text))
    page = html.parse(_FIELD_LINE.sub("<br>", _render(text)))
    document = compose(name, pieces(page), given.get("title") or html.title_of(page))
    yield replace(
        document, date=iso_date(given.get("date", "")), author=given.get("author") or None
    )
    yield from notices


def _escaped_if_unclosed(found: re.Match[str]) -> str:
    end = "-->" if found[1] == "!--" else f"</{found[1]}"
    return found[0] if found.string.find(end, found.end()) >= 0 else f"\\{found[0]}"


def _render(text: str) -> str:
    parser = _parser()
    try:
        tokens = parser.parse(text)
    except RecursionError as error:
        raise limits.too_deep() from error
    # Past its own limit the parser silently drops text.
    if any(token.level >= limits.NESTING - 1 for token in tokens):
        raise limits.too_deep()
    for token in tokens:
        _show_unclosed_tags(token.children or [])
    return parser.renderer.render(tokens, parser.options, {})


def _show_unclosed_tags(inline: list[Token]) -> None:
    """In "Wrap it in a <script> tag", the tag is a word."""
    tags = [token for token in inline if token.type == "html_inline"]
    closed = {token.content.lower().strip("</ >") for token in tags if token.content[1] == "/"}
    for token in tags:
        found = _OPENING_TAG.match(token.content.lower())
        if found and found[1] not in closed and found[1] not in _EMPTY_TAGS:
            token.type = "text"


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING})
    return parser.enable(["table", "strikethrough"])
