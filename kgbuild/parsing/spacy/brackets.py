"""Takes brackets out of a sentence before it is parsed, and hangs them back on its tree.

The parsers lose a sentence's subject across `(born 3 May 1951; died 2020)` or `(the "Buyer")`. An
item's number, "WHEREAS,", "hereto" and an unclosed quotation mark mislead them in the same way.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from kgbuild.parsing.convert.edit import SUBJECTS, finite_verb, form_of, set_features
from kgbuild.parsing.convert.forms import Forms
from kgbuild.parsing.spacy.tokens import Token
from kgbuild.syntax.entities import mark
from kgbuild.syntax.tree import Tree, Word

LONGEST = 60  # tokens
# An acronym or a year does no harm, and is recognised better in its sentence.
SHORTEST = 3
_NUMBERING = re.compile(r"[a-zA-Z]|[ivx]{1,4}|\d{1,2}")
_STOPS = (".", "!", "?")


@dataclass(frozen=True, slots=True)
class Insertion:
    """Each of its `parts` is parsed alone; its `marks` are not parsed."""

    marks: list[Token]
    parts: list[list[Token]]

    @property
    def start(self) -> int:
        return self.marks[0].start


def set_aside(tokens: list[Token], forms: Forms) -> tuple[list[Token], list[Insertion]]:
    kept: list[Token] = []
    insertions = []
    at = 0
    while at < len(tokens):
        length = 0
        if not kept:
            length = _opening(tokens, at, forms)
        elif tokens[at].text == "(" and kept[-1].text not in _STOPS:
            length = _bracket(tokens[at : at + LONGEST])
        elif tokens[at].text.lower() in forms.fillers:
            length = 1
        elif tokens[at].text in ('"', "“") and kept[-1].text.lower() in forms.before_nicknames:
            length = int(_is_never_closed(tokens, at))
        if length:
            insertions.append(_insertion(tokens[at : at + length]))
        else:
            kept.append(tokens[at])
        at += length or 1
    return (kept, insertions) if kept else (tokens, [])


def _opening(tokens: list[Token], at: int, forms: Forms) -> int:
    """How many tokens the "(a)" or the "WHEREAS," at the start of a passage has."""
    texts = [token.text for token in tokens[at : at + 3]]
    if texts[::2] == ["(", ")"] and _NUMBERING.fullmatch(texts[1]):
        return 3
    return 2 if texts[0].lower() in forms.recitals and texts[1:2] == [","] else 0


def _bracket(tokens: list[Token]) -> int:
    """How many tokens the bracket that `tokens` start with has, or 0 if it is to stay."""
    depth = 0
    for at, token in enumerate(tokens):
        depth += (token.text == "(") - (token.text == ")")
        if not depth:
            numbered = at == 2 and _NUMBERING.fullmatch(tokens[1].text)
            return at + 1 if at > SHORTEST or numbered else 0
    return 0


def _is_never_closed(tokens: list[Token], at: int) -> bool:
    if at + 1 == len(tokens) or tokens[at].end != tokens[at + 1].start:
        return False
    for before, token in zip(tokens[at:], tokens[at + 1 :], strict=False):
        if token.text in ('"', "“", "”"):
            return token.text == "“" or (token.text == '"' and before.end < token.start)
    return True


def _insertion(tokens: list[Token]) -> Insertion:
    if tokens[0].text != "(" or len(tokens) <= SHORTEST:
        return Insertion(tokens, [])
    marks: list[Token] = [tokens[0]]
    parts: list[list[Token]] = [[]]
    for token in tokens[1:-1]:
        if token.text == ";":
            marks.append(token)
            parts.append([])
        else:
            parts[-1].append(token)
    return Insertion([*marks, tokens[-1]], [part for part in parts if part])


def put_back(trees: list[Tree], insertion: Insertion, parts: Sequence[Tree], text: str) -> None:
    """Add the insertion, whose parts were parsed as `parts`, to the sentence that it stood in."""
    tree = next((t for t in reversed(trees) if t.words[0].start < insertion.start), trees[0])
    at = bisect_left(tree.words, insertion.start, key=lambda word: word.start)
    host = _host(tree, at)
    marks = [_mark(token, text) for token in insertion.marks]
    roots = [part.root for part in parts] or marks[:1]
    tree.words[at:at] = sorted([*marks, *(w for part in parts for w in part.words)], key=_start)
    for i, word in enumerate(tree.words):
        word.i, word.tree = i, tree
    for root in roots:
        role = "acl" if _is_participle(root) else "appos"
        root.attach(_bearer(host) if role == "acl" else host, role if parts else "dep")
        set_features(root, Bracketed="Yes")
    for word in marks:
        if word not in roots:
            word.attach(next((r for r in reversed(roots) if r.i < word.i), roots[0]))
    for entity in list(tree.entities):
        if entity.words[0].i < at < entity.words[-1].i:  # a name's words must be adjacent
            mark(tree, [word for word in entity.words if word.i < at], entity.type)
    tree.entities += [entity for part in parts for entity in part.entities]
    tree.entities.sort(key=lambda entity: entity.words[0].i)


def _start(word: Word) -> int:
    return word.start


def _mark(token: Token, text: str) -> Word:
    space = text[token.end : token.end + 1].isspace()
    lemma = token.text.lower()
    return Word(0, token.text, lemma, "PUNCT", {"Tag": ""}, "punct", token.start, token.end, space)


def _host(tree: Tree, at: int) -> Word:
    """The noun before the insertion, or else the word that heads the phrase there."""
    word = next((w for w in reversed(tree.words[:at]) if w.pos != "PUNCT"), tree.root)
    if word.entity is not None:
        return word.entity.head
    minor = word.dep in ("case", "cc", "det", "mark", "aux", "aux:pass", "cop")
    return word.head if minor and word.head else word


def _bearer(name: Word) -> Word:
    """In "Leopold of Arden (born 1948)" it is Leopold who was born."""
    return name.head if name.dep == "nmod" and name.head and name.head.name else name


def _is_participle(root: Word) -> bool:
    return form_of(root) == "Part" and not finite_verb(root) and not root.child(*SUBJECTS)
