"""Learns which optional fields of a request a server accepts."""

from collections.abc import Callable
from typing import Any

import httpx

# Servers differ in which of the two switches turns thinking off, and some refuse the other.
# OpenAI's reasoning models refuse the temperature.
_OPTIONAL: dict[str, Any] = {
    "reasoning_effort": "none",
    "chat_template_kwargs": {"enable_thinking": False},
    "temperature": 0,
}
_LIMIT = "max_tokens"
# What to leave out, in turn, when a refusal names no field.
_GUESSES = (
    {"reasoning_effort"},
    {"chat_template_kwargs"},
    {"reasoning_effort", "chat_template_kwargs"},
)
# Extra tokens for a model whose reasoning cannot be turned off, and counts against its limit.
_REASONING_ROOM = 4096

Fields = dict[str, Any]


class Dialect:
    """The first request that succeeds settles it. After that, a refusal is its prompt's fault."""

    def __init__(self) -> None:
        self._refused: frozenset[str] | None = None

    def send(
        self,
        post: Callable[[Fields], httpx.Response],
        limit: int,
        may_mend: Callable[[httpx.Response], bool],
    ) -> httpx.Response:
        """Post with fewer and fewer fields, for as long as `may_mend` holds of the response."""
        named: frozenset[str] = frozenset()
        tried: list[frozenset[str]] = []
        left_out: frozenset[str] | None = self._refused or named
        while left_out is not None:
            response = post(_fields(left_out, limit))
            tried.append(left_out)
            if response.is_success and self._refused is None:
                self._refused = left_out
            if not may_mend(response):
                break
            blamed = [f for f in (*_OPTIONAL, _LIMIT) if f in response.text and f not in left_out]
            named = named.union(blamed[:1])
            choices = [named, *(named | guess for guess in _GUESSES)]
            if self._refused is not None:
                choices = [self._refused]
            left_out = next((choice for choice in choices if choice not in tried), None)
        return response


def _fields(left_out: frozenset[str], limit: int) -> Fields:
    fields = {name: value for name, value in _OPTIONAL.items() if name not in left_out}
    if _LIMIT not in left_out:
        return fields | {_LIMIT: limit}
    room = _REASONING_ROOM if "reasoning_effort" in left_out else 0
    return fields | {"max_completion_tokens": limit + room}
