"""Reads the analyst's corrections file. Its other lines are those of an alias file.

reject Anna Roth | leads | Basko AS | doc: notes/memo.txt
add Anna Roth | works_for | Borel SA [ORG] | start: 2015
retype Halden | ORG
merge acquire | buy | purchase
"""

import json
import re
from dataclasses import dataclass, field
from typing import get_args

from kgbuild.core.errors import InputError
from kgbuild.core.records import Modality, Source
from kgbuild.graph.aliases import Rule, Selector, parse_aliases, rules_text
from kgbuild.graph.time import ROLES
from kgbuild.schema.model import built_in_type
from kgbuild.values import value_of

_SHAPES = {
    "reject": "reject SUBJECT | RELATION | OBJECT",
    "add": "add SUBJECT | RELATION | OBJECT",
    "retype": "retype NAME | TYPE",
    "merge": "merge RELATION | OTHER",
}
_STRING = r'"(?:[^"\\]|\\.)*"'
_PIECE = re.compile(rf"{_STRING}|(?<!\S)#(?!\S).*|.")
_TYPED = re.compile(r"(.*\S)\s+\[([^\[\]]+)\]")
_STANCES = {"fact", "negated", *get_args(Modality)} - {"asserted"}


@dataclass(frozen=True, slots=True)
class ClaimLine:
    """A `reject` or an `add`. `more` has its further fields, as key and value."""

    place: str  # FILE:LINE
    subject: Selector
    relation: str
    object: Selector | None
    more: tuple[tuple[str, str], ...]
    source: Source

    def values(self, key: str) -> list[str]:
        return [value for name, value in self.more if name == key]


@dataclass(slots=True)
class Corrections:
    file: str | None = None
    rejected: list[ClaimLine] = field(default_factory=list)
    added: list[ClaimLine] = field(default_factory=list)
    types: list[tuple[str, Selector, str]] = field(default_factory=list)  # place, name, type
    relations: dict[str, tuple[str, str]] = field(default_factory=dict)  # key: place, new key
    rules: list[Rule] = field(default_factory=list)

    def final(self, relation: str) -> str:
        """The key that a relation has once all merges are made."""
        while relation in self.relations:
            relation = self.relations[relation][1]
        return relation


def read_corrections(path: str | None) -> Corrections:
    if path is None:
        return Corrections()
    return parse_corrections(rules_text(path, "corrections file"), path)


def parse_corrections(text: str, file: str) -> Corrections:
    corrections, alias_lines = Corrections(file), []
    for number, found in enumerate(re.finditer(r"([^\r\n]*)(?:\r\n?|\n|\Z)", text), 1):
        line = found[1]
        verb, rest = (*line.split(None, 1), "", "")[:2]
        fields = _fields(rest if verb.lower() in _SHAPES else line)
        is_alias = bool(re.search(r"=|\s\?\s", fields[0])) or line.lstrip()[:1] in "#"
        if is_alias and (verb.lower() not in _SHAPES or len(fields) == 1):
            alias_lines.append(line)
            continue
        alias_lines.append("")
        source = Source(file, found.start(), found.start() + len(line), line)
        try:
            _take(corrections, verb.lower(), fields, f"{file}:{number}", source)
        except ValueError as error:
            raise InputError(f"{file}:{number}: this is not a correction: {error}") from error
    corrections.rules = parse_aliases("\n".join(alias_lines), file)
    return corrections


def _fields(text: str) -> list[str]:
    fields = [""]
    for piece in _PIECE.findall(text):
        if piece == "|":
            fields.append("")
        elif not re.match(r"#(\s|$)", piece) or fields[-1][-1:].strip():
            fields[-1] += piece
    return [text.strip() for text in fields]


def _take(found: Corrections, verb: str, fields: list[str], place: str, source: Source) -> None:
    if verb not in _SHAPES:
        raise ValueError(f"start it with {', '.join(_SHAPES)}, or write NAME = NAME")
    least = 3 if verb in ("reject", "add") else 2
    if len(fields) < least or not all(map(_text, fields[:2])) or (verb == "retype" and fields[2:]):
        raise ValueError(f"write {_SHAPES[verb]}")
    if verb == "retype":
        found.types.append((place, _selector(fields[0]), _type(_text(fields[1]))))
    elif verb == "merge":
        first, *others = (key_of(_text(name)) for name in fields if name)
        for other in others:
            if other in found.relations or found.final(first) == other:
                raise ValueError(f"{other} is already merged")
            found.relations[other] = place, first
    else:
        more = tuple(_setting(verb, text) for text in fields[3:] if text)
        target = _selector(fields[2]) if _text(fields[2]) else None
        line = ClaimLine(place, _selector(fields[0]), _text(fields[1]), target, more, source)
        (found.rejected if verb == "reject" else found.added).append(line)


def key_of(relation: str) -> str:
    return "_".join(relation.split())


def _text(text: str) -> str:
    if not re.fullmatch(_STRING, text):
        return text
    try:
        return json.loads(text, strict=False).strip()
    except ValueError as error:
        raise ValueError(f"the quoted field {text} has a lone \\") from error


def _selector(text: str) -> Selector:
    found = _TYPED.fullmatch(text)
    return Selector(_text(found[1]), _type(found[2])) if found else Selector(_text(text))


def _type(name: str) -> str:
    """ "org" is ORG. Any other name is a schema's type, and stays as it is."""
    return known if (known := built_in_type(name)) == name.strip().upper() else name.strip()


def _setting(verb: str, text: str) -> tuple[str, str]:
    key, _, value = _text(text).partition(":")
    key, value = key.strip().lower(), _text(value.strip())
    if not key or not value:
        raise ValueError(f"write each further field as KEY: VALUE, not '{text}'")
    if verb == "add" and key in ROLES and value_of(value, "DATE", "en")[0] is None:
        raise ValueError(f"'{value}' is not a date; write 2019, 2019-05 or 2019-05-03")
    if verb == "add" and key in ("stance", "doc"):
        raise ValueError(f"add takes no '{key}': it adds a fact, whose source is this file")
    if verb == "reject" and key not in ("stance", "with", "doc"):
        raise ValueError(f"reject takes stance, with and doc, not '{key}'")
    if key == "stance" and not set(value.replace(",", " ").split()) <= _STANCES:
        raise ValueError(f"a stance is made of {', '.join(sorted(_STANCES))}, not '{value}'")
    return key, value
