"""Mending spaCy's tokens before the parser sees them."""

from collections.abc import Sequence
from typing import NamedTuple

# spaCy's English cuts "co-founded" in three, and its parser then finds three verbs.
PREFIXES = frozenset(
    """anti co counter cross de ex inter mid mis multi neo non out over post pre pro re self semi
    sub un under vice""".split()  # noqa: SIM905
)


class Token(NamedTuple):
    """`text` is what the document has at `start`; the parser is given `shown`."""

    start: int
    text: str
    shown: str


def need_mending(words: Sequence[str], lang: str) -> bool:
    return any(
        word.isspace()
        or word == "`"
        or _hides_full_stop(words, i)
        or (word == "-" and lang == "en" and words[i - 1].lower() in PREFIXES)
        for i, word in enumerate(words)
    )


def _hides_full_stop(words: Sequence[str], i: int) -> bool:
    """spaCy's German takes every "1998." for an ordinal, as "3." is. Only a small number is one."""
    word = words[i]
    if word[-1] != "." or not word[:-1].isdigit():
        return False
    return len(word) > 4 or all(not any(map(str.isalnum, w)) for w in words[i + 1 : i + 3])


def mended(words: Sequence[str], starts: Sequence[int], lang: str) -> list[Token]:
    """Without white space, and with "co-founded" as one token that is shown as "founded"."""
    tokens: list[Token] = []
    for i, (text, start) in enumerate(zip(words, starts, strict=True)):
        if text.isspace():
            continue
        if _hides_full_stop(words, i):
            tokens += [Token(start, text[:-1], text[:-1]), Token(start + len(text) - 1, ".", ".")]
            continue
        token = Token(start, text, text)
        if text == "`" and tokens and tokens[-1] == (start - 1, "`", "`"):
            token = Token(tokens.pop().start, "``", '"')
        elif lang == "en" and text.isalnum() and _ends_in_prefix(tokens, start):
            hyphen, prefix = tokens.pop(), tokens.pop()
            token = Token(prefix.start, prefix.text + hyphen.text + text, text)
        tokens.append(token)
    return tokens


def _ends_in_prefix(tokens: Sequence[Token], end: int) -> bool:
    if len(tokens) < 2 or tokens[-1] != (end - 1, "-", "-"):
        return False
    prefix = tokens[-2]
    return prefix.shown.lower() in PREFIXES and prefix.start + len(prefix.text) == end - 1
