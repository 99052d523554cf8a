"""Finds an entity by its name, an alias, an acronym, part of its name or a near spelling."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

from kgbuild.core.errors import KgbuildError
from kgbuild.core.spelling import Words
from kgbuild.graph import words as lists
from kgbuild.graph.model import Node
from kgbuild.graph.name_parts import acronym, given_name_first, name_key, split_legal_form
from kgbuild.query.index import Index
from kgbuild.query.spellings import bare, names_of

# Words that this many names share pick out none of them.
_COMMON = 200


class Fit(IntEnum):
    EXACT = 0
    PART = 1
    NEAR = 2


class Match(NamedTuple):
    """Namesakes, such as a person and a place, give several nodes; the most mentioned first."""

    nodes: list[Node]
    fit: Fit


class Names:
    def __init__(self, index: Index) -> None:
        self._index = index

    def find(self, name: str, worst: Fit = Fit.NEAR) -> Match | None:
        if not name.strip():
            return None
        for fit, finder in zip(Fit, (self._exact, self._part, self._near), strict=True):
            if fit <= worst and (nodes := finder(name)):
                return Match([node for node in nodes if node.named] or nodes, fit)
        return None

    def resolve(self, name: str, file: str) -> list[Node]:
        """The nodes that a name or an id means, or an error that lists the names it may mean."""
        if match := self.find(name, Fit.EXACT):
            spelt = [node for node in match.nodes if name in (node.label, *node.aliases, node.id)]
            return spelt or match.nodes
        if nodes := self._index.with_id(name):
            return nodes
        if (match := self.find(name)) and len({node.label for node in match.nodes}) == 1:
            return match.nodes
        near = list(dict.fromkeys(node.label for node in self.search(name)))[:5]
        hint = f" Did you mean: {'; '.join(near)}?" if near else ""
        raise KgbuildError(f'{file} has no entity named "{name}".{hint}')

    def search(self, text: str) -> list[Node]:
        """Every node that `text` may mean, the likeliest first."""
        if not text.strip():
            return []
        key, match = name_key(text), self.find(text)
        found = [*(match.nodes if match else ()), *self._index.with_words(key, 5 * _COMMON)]
        if not found:
            telling = [part for part in key if part not in lists.SMALL_WORDS]
            parts = [near for part in telling for near in self._spellings(part, slack=1)]
            lists_ = sorted((self._index.with_words([part], _COMMON) for part in parts), key=len)
            found = [node for nodes in lists_ for node in nodes]
        return sorted(dict.fromkeys(found), key=lambda node: not node.named)

    def _exact(self, name: str) -> list[Node]:
        key = name_key(name)
        nodes = self._index.with_key("".join(key))
        spelt = [node for node in nodes if key in map(name_key, names_of(node))]
        nodes += self._index.with_key("".join(bare(name)))
        nodes = spelt + [
            n for n in dict.fromkeys(nodes) if n not in spelt and not _differs_in_form(key, n)
        ]
        if not nodes and (letters := acronym(name)):
            return self._index.with_key(letters.upper())
        return nodes

    def _part(self, name: str) -> list[Node]:
        return self._having(_without_titles(name_key(given_name_first(name))))

    def _having(self, key: Words) -> list[Node]:
        """ "Varnholt" is Ilse Varnholt, and "Keller" Keller Optics before Otto Keller Trust."""
        stem = split_legal_form(key)[0]
        stem = tuple(part for n, part in enumerate(stem) if len(part) > 1 or n == len(stem) - 1)
        initial = key[0] if key[0] not in stem else ""
        nodes = self._index.with_words(stem, _COMMON)
        if len(nodes) == _COMMON or set(stem) <= lists.SMALL_WORDS:
            return []
        ranked = {
            node: min(ranks)
            for node in nodes
            if node.label.lower().startswith(initial) and not _differs_in_form(key, node)
            if (ranks := list(_part_ranks(stem, node)))
        }
        best = min(ranked.values(), default=0)
        return [node for node, rank in ranked.items() if rank == best]

    def _near(self, name: str) -> list[Node]:
        """A slip of the keys in a long word. A short word may slip only beside a right one."""
        key = _without_titles(name_key(given_name_first(name)))
        choices = [self._spellings(part, beside=len(key) > 1) for part in key]
        guesses = sorted(islice(product(*choices), 200), key=lambda guess: _slips(guess, key))
        for guess in guesses:
            slipped = 0 < _slips(guess, key) <= 2
            if slipped and (nodes := self._exact(" ".join(guess)) or self._having(guess)):
                return [node for node in nodes if node.named]
        return []

    def _spellings(self, word: str, *, beside: bool = False, slack: int = 0) -> list[str]:
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        edits = (len(word) >= 5 - beside) + (len(word) >= 9) + (slack if len(word) > 4 else 0)
        if not edits or not word.isalpha():
            return [word]
        near = extract(word, self._words, scorer=OSA.distance, score_cutoff=edits, limit=6)
        return list(dict.fromkeys([word, *(found for found, _, _ in near)]))

    @cached_property
    def _words(self) -> list[str]:
        return self._index.note("words")


def _slips(guess: Words, key: Words) -> int:
    return sum(ours != theirs for ours, theirs in zip(guess, key, strict=True))


def _without_titles(key: Words) -> Words:
    while len(key) > 1 and key[0] in lists.TITLES:
        key = key[1:]
    return key


def _differs_in_form(key: Words, node: Node) -> bool:
    """Orlin Ltd is not Orlin Inc, nor is Orlin Holdings plain Orlin; but Orlin may be any."""
    stem, form = split_legal_form(key)
    own = [split_legal_form(name_key(name)) for name in names_of(node)]
    forms = {other for _, other in own if other}
    groups = {other[-1] for other, _ in own} & lists.GROUP_WORDS
    if (
        stem[-1] in lists.GROUP_WORDS
        and len(stem) > 1
        and stem[-1][:2] not in {g[:2] for g in groups}
    ):
        return True
    return form not in (None, "co") and bool(forms) and form not in forms


def _part_ranks(key: Words, node: Node) -> Iterator[int]:
    """0 for a surname or a name's opening words. "Texas" is no name of the University of Texas."""
    for name in names_of(node):
        own = split_legal_form(_without_titles(name_key(given_name_first(name))))[0]
        rest = iter(own)
        if not all(part in rest for part in key):
            continue
        start = own.index(key[0])
        if not node.named:
            if own[-1] == key[-1]:
                yield 3
        elif node.type == "PERSON":
            surname = [part for part in own if part not in lists.GENERATIONS][-1:]
            yield 0 if len(key) > 1 or list(key) == surname else 1
        elif start == 0:
            yield 0 if own[: len(key)] == key else 2
        elif own[start - 1] not in lists.SMALL_WORDS and own[start : start + len(key)] == key:
            yield 2
