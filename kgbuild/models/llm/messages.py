"""What is sent to a language model, and what comes back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Request:
    """One user message, and the most tokens that its reply may have.

    `guess` is a likely reply. It changes nothing but the speed.
    """

    prompt: str
    limit: int
    guess: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Reply:
    """`cut` means that the model had not finished. With an `error` there was no reply at all."""

    text: str = ""
    cut: bool = False
    error: str | None = None


class Generator(Protocol):
    def generate(self, requests: Sequence[Request]) -> Iterator[tuple[Request, Reply]]:
        """Greedy replies, as they become ready."""
