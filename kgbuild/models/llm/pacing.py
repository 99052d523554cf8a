"""How many requests a server is sent at once, and how long it asks to be left alone."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz

import httpx

_LONGEST_WAIT = 300.0


@dataclass(frozen=True, slots=True)
class Turn:
    """A `Throttle`'s limit and counts as one request began."""

    limit: int
    ended: int
    answered: int


class Throttle:
    """Limits the requests in flight. The limit falls when they time out in the server's queue."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.answered = 0
        self._begun = self._ended = 0
        self._change = threading.Condition()

    @contextmanager
    def turn(self) -> Iterator[Turn]:
        with self._change:
            self._change.wait_for(lambda: self._begun - self._ended < self.limit)
            self._begun += 1
            turn = Turn(self.limit, self._ended, self.answered)
        try:
            yield turn
        finally:
            with self._change:
                self._ended += 1
                self._change.notify_all()

    def note_answer(self) -> None:
        with self._change:
            self.answered += 1

    def lower(self, turn: Turn) -> bool:
        """After a time-out: whether other requests may have held this one up.

        The limit becomes half of what the server got through while this one waited.
        """
        with self._change:
            if self._begun - turn.ended > 1:
                self.limit = max(1, min(self.limit, (self.answered - turn.answered) // 2))
            return self.limit < turn.limit


def retry_after(response: httpx.Response) -> float:
    """The seconds that `Retry-After` asks for, as a number or as a date; else 0."""
    value = response.headers.get("Retry-After", "")
    seconds = 0.0
    with suppress(ValueError, OverflowError):
        date = parsedate_tz(value)
        seconds = mktime_tz(date) - time.time() if date else float(value)
    return min(seconds, _LONGEST_WAIT) if seconds > 0 else 0.0
