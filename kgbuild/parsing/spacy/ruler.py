"""A faster matcher for spaCy's attribute ruler, which tries every pattern on every word.

Each token of each pattern is one bit. An attribute's value is looked up for the bits that it
allows, so a word costs one look-up for each attribute, however many patterns there are.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

_STRING_ATTRIBUTES = frozenset({"ORTH", "LOWER", "TAG", "POS", "DEP"})


def tune(nlp: Any) -> None:
    """Replace the ruler's matcher, unless a pattern uses more than is understood here."""
    if nlp.has_pipe("attribute_ruler"):
        ruler = nlp.get_pipe("attribute_ruler")
        patterns = [(n, p) for n, rule in enumerate(ruler.patterns) for p in rule["patterns"]]
        tests = [test for _, pattern in patterns for token in pattern for test in token.items()]
        if tests and all(_is_plain(*test) for test in tests):
            ruler.match = _Matcher(patterns, nlp.vocab.strings)


def _is_plain(attribute: str, test: Any) -> bool:
    if attribute == "IS_SPACE":
        return isinstance(test, bool)
    if isinstance(test, dict):
        plain = test.keys() in ({"IN"}, {"NOT_IN"}) or isinstance(test.get("REGEX"), str)
        return attribute in _STRING_ATTRIBUTES and len(test) == 1 and plain
    return attribute in _STRING_ATTRIBUTES and isinstance(test, str)


class _Matcher:
    def __init__(self, patterns: list[tuple[int, list[dict[str, Any]]]], strings: Any) -> None:
        tokens = [token for _, pattern in patterns for token in pattern]
        self._attributes = sorted({attribute for token in tokens for attribute in token})
        self._allowed = [_allowed_bits(a, tokens, strings) for a in self._attributes]
        self._starts = 0
        self._ends: dict[int, tuple[int, int, int]] = {}
        bit = 0
        for rule, pattern in patterns:
            self._starts |= 1 << bit
            bit += len(pattern)
            self._ends[1 << (bit - 1)] = rule, strings[str(rule)], len(pattern)
        self._all_ends = sum(self._ends)

    def __call__(self, doc: Any) -> list[tuple[int, int, int, int]]:
        """As `AttributeRuler.match`: each match's rule, label, start and end, by rule."""
        columns = doc.to_array(self._attributes).reshape(len(doc), len(self._attributes)).T.tolist()
        masks = zip(*map(map, self._allowed, columns), strict=True)
        matches = []
        alive = 0  # the pattern tokens that the last word matched, with all those before them
        for end, allowed in enumerate(masks, 1):
            alive = alive << 1 | self._starts
            for mask in allowed:
                alive &= mask
            finished = alive & self._all_ends
            while finished:
                bit = finished & -finished
                finished ^= bit
                rule, label, length = self._ends[bit]
                matches.append((rule, label, end - length, end))
        return sorted(matches)


def _allowed_bits(
    attribute: str, tokens: list[dict[str, Any]], strings: Any
) -> Callable[[int], int]:
    """From a value of `attribute` to the pattern tokens that accept it."""
    free = 0
    listed: dict[Any, int] = defaultdict(int)
    others: list[tuple[int, Callable[[Any], Any]]] = []
    for place, token in enumerate(tokens):
        bit, test = 1 << place, token.get(attribute)
        if test is None:
            free |= bit
        elif not isinstance(test, dict) or "IN" in test:
            for value in test["IN"] if isinstance(test, dict) else [test]:
                listed[value] |= bit
        elif "NOT_IN" in test:
            others.append((bit, partial(_is_not_in, test["NOT_IN"])))
        else:
            others.append((bit, re.compile(test["REGEX"]).search))

    @lru_cache(maxsize=50_000)
    def allowed(key: int) -> int:
        value = bool(key) if attribute == "IS_SPACE" else strings[key]
        return free | listed.get(value, 0) | sum(bit for bit, accepts in others if accepts(value))

    return allowed


def _is_not_in(values: list[str], value: str) -> bool:
    return value not in values
