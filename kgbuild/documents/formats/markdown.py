"""Markdown is rendered and then read as HTML, which it may also contain."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt

from kgbuild.core import limits
from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document
from kgbuild.documents.formats import html
from kgbuild.documents.formats.text import decoded
from kgbuild.documents.prose import compose

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=[\w\"#\[-][^\n]*[:=\]]|\1|#)(.*?)^(?:\1|\.\.\.)[ \t]*$",
    re.DOTALL | re.MULTILINE,
)
_TITLE = re.compile(r"^title\s*[:=](.*)", re.MULTILINE)
_FOOTNOTE = re.compile(r"^\[\^[\w-]{1,30}\]:", re.MULTILINE)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{1,200}\|)?([^\[\]|\n]{1,200})\]\](?!\()")
# "**From:** Ana" on a line of its own is meant as one, though Markdown would run it on.
_FIELD_LINE = re.compile(r"\n(?=<strong>[^<]{1,30}(?::</strong>|</strong>:))")
_ODD_SPACE = re.compile("[\xa0\u202f]")


def read(name: str, data: bytes, options: ReadOptions) -> Iterator[Document]:
    # Markdown's own syntax knows only plain spaces.
    text = _ODD_SPACE.sub(" ", decoded(data, options.encoding)).replace("\0", "")
    title = None
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        title = (found := _TITLE.search(front[2])) and found[1].strip(" \t\"'")
    text = _WIKI_LINK.sub(r"\1", _FOOTNOTE.sub("\n", text))
    page = html.parse(_FIELD_LINE.sub("<br>", _render(text)))
    yield compose(name, html.pieces(page), title or html.title_of(page))


def _render(text: str) -> str:
    parser = _parser()
    try:
        tokens = parser.parse(text)
    except RecursionError as error:
        raise limits.too_deep() from error
    # Past its own limit the parser drops text without a word.
    if any(token.level >= limits.NESTING - 1 for token in tokens):
        raise limits.too_deep()
    return parser.renderer.render(tokens, parser.options, {})


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING})
    return parser.enable(["table", "strikethrough"])
