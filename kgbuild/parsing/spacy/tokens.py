"""Corrects spaCy's tokenization before parsing."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kgbuild.parsing.convert.forms import Forms

_CODE = re.compile(r"[A-Z]*\d[A-Z\d]*[A-Z]\.")
_DOTTED = re.compile(r"([A-Za-z]\.){3,}")  # "S.p.A.", which the tokenizers cut at "p.A"


class Token(NamedTuple):
    """`text` is what the document has at `start`; the parser is given `shown`."""

    start: int
    text: str
    shown: str
    norm: int = 0  # spaCy's key for the "not" of "n't"; 0 leaves it to the vocabulary

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def mended(
    words: Sequence[str], starts: Sequence[int], norms: Sequence[int], forms: Forms
) -> list[Token]:
    """Without white space, with each full stop apart, and with each word in one piece."""
    tokens: list[Token] = []
    for i, (text, start, norm) in enumerate(zip(words, starts, norms, strict=True)):
        if text.isspace():
            continue
        token = Token(start, text, text, norm)
        if text[-1] == "." and _hides_full_stop(words, i, forms):
            tokens.append(Token(start, text[:-1], text[:-1]))
            token = Token(token.end - 1, ".", ".")
        elif tokens and tokens[-1].end == start:
            token = _joined(tokens, token, words[i + 1 : i + 2], forms)
        tokens.append(token)
    return tokens


def _hides_full_stop(words: Sequence[str], i: int, forms: Forms) -> bool:
    """The tokenizers take "D." for an initial, and in German "1998." for an ordinal."""
    word, following = words[i][:-1], words[i + 1 : i + 3]
    if word.isdigit():
        return len(word) > 3 or not any(map(str.isalnum, "".join(following)))
    if following and not following[0][0].isupper():
        return False
    if len(word) == 1 and word.isupper():
        return i > 0 and words[i - 1].lower() in forms.lettered
    return bool(_CODE.fullmatch(words[i]))


def _joined(before: list[Token], token: Token, after: Sequence[str], forms: Forms) -> Token:
    """`token`, with those that it completes, which are taken off `before`."""
    last, text = before[-1], token.text
    if text[0] == "’" and text[1:].isalpha():  # the lemmatizer knows only "'s" and "'re"
        return token._replace(shown=f"'{text[1:]}")
    if text == "`" and last.text == "`":
        return Token(before.pop().start, "``", '"')
    if text == ")" and last.text.count("(") > last.text.count(")") and last.text[0].isalnum():
        return Token(before.pop().start, last.text + text, last.text + text)  # "Section 2(a)"
    if text == "." and last.text.lower() in forms.stopped and not last.text.istitle():
        return Token(before.pop().start, last.text + text, last.text + text)  # "INC.", "mr."
    if text == "." and last.text.lower() in forms.abbreviations and after:
        if after[0][0].isupper():
            return token
        return Token(before.pop().start, last.text + text, forms.abbreviations[last.text.lower()])
    if last.text == "." and before[1:] and before[-2].end == last.start:
        whole = f"{before[-2].text}.{text}"
        if _DOTTED.fullmatch(whole):
            del before[-2:]
            return Token(token.end - len(whole), whole, whole)
    if text.isalnum() and last.text == "-" and before[1:] and before[-2].end == last.start:
        prefix = before[-2]
        if prefix.shown.lower() in forms.prefixes:  # "co-founded" is shown as "founded"
            del before[-2:]
            return Token(prefix.start, f"{prefix.text}-{text}", text)
    return token
