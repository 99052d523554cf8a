"""The analyst's alias file.

IBM = Big Blue
Jordan [PERSON] != Jordan [ORG]
Smith @ notes/memo.txt != Smith
I. Varnholt ? Ilse Varnholt
"""

import codecs
import json
import re
from dataclasses import dataclass
from pathlib import Path

from kgbuild.core.errors import InputError

MERGE, APART, UNDECIDED = "=", "!=", "?"

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|\[[^\[\]]+\](?!\S)|!=|=|(?:(?!!=)[^\s=])+')
_SHAPE = "write NAME = NAME to merge, or NAME != NAME to keep apart"


@dataclass(frozen=True, slots=True)
class Selector:
    """A name, or only its mentions of one type or in one document."""

    name: str
    type: str | None = None
    doc: str | None = None

    def __str__(self) -> str:
        kind = f" [{self.type}]" if self.type else ""
        return _quoted(self.name) + kind + (f" @ {_quoted(self.doc)}" if self.doc else "")


@dataclass(frozen=True, slots=True)
class Rule:
    place: str  # FILE:LINE
    sign: str
    names: tuple[Selector, ...]

    @property
    def anchor(self) -> Selector:
        """The entity that a merge is about: its first name that no document confines."""
        return next((name for name in self.names if name.doc is None), self.names[0])


def read_aliases(path: str | None) -> list[Rule]:
    return [] if path is None else parse_aliases(rules_text(path), path)


def rules_text(path: str, kind: str = "alias file") -> str:
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{path}: the {kind} cannot be read: {error.strerror}") from error
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def parse_aliases(text: str, file: str) -> list[Rule]:
    rules = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        try:
            if tokens := _tokens(line):
                rules.append(_rule(tokens, f"{file}:{number}"))
        except ValueError as error:
            raise InputError(f"{file}:{number}: line {number} is not a rule: {error}") from error
    return rules


def _tokens(line: str) -> list[str]:
    tokens = _TOKEN.findall(line)
    comments = (
        n for n, token in enumerate(tokens) if token.startswith("#") and (n == 0 or token == "#")
    )
    return tokens[: next(comments, len(tokens))]


def _rule(tokens: list[str], place: str) -> Rule:
    signs: set[str] = set()
    sides: list[list[str]] = [[]]
    for token in tokens:
        if token in (MERGE, APART, UNDECIDED):
            signs.add(token)
            sides.append([])
        else:
            sides[-1].append(token)
    if len(signs) != 1:
        raise ValueError("it mixes signs; give each its own line" if signs else _SHAPE)
    return Rule(place, signs.pop(), tuple(map(_selector, sides)))


def _selector(tokens: list[str]) -> Selector:
    doc = kind = None
    if "@" in tokens:
        at = tokens.index("@")
        tokens, doc = tokens[:at], _text(tokens[at + 1 :], "a document is missing after @")
    if len(tokens) > 1 and tokens[-1].startswith("[") and tokens[-1].endswith("]"):
        tokens, kind = tokens[:-1], tokens[-1][1:-1].strip()
    return Selector(_text(tokens, f"a name is missing; {_SHAPE}"), kind, doc)


def _text(tokens: list[str], missing: str) -> str:
    text = " ".join(tokens)
    if len(tokens) == 1 and text.startswith('"'):
        try:
            text = json.loads(text, strict=False)
        except ValueError as error:
            raise ValueError(f"the quoted name {text!r} is not closed, or has a lone \\") from error
    if not text:
        raise ValueError(missing)
    return text


def _quoted(text: str) -> str:
    if text.isprintable() and text == " ".join(text.split()) and not set(text) & set('"=?@#[]'):
        return text
    return json.dumps(text, ensure_ascii=not text.isprintable())
