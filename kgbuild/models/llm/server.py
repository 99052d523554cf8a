"""Generation on an OpenAI-compatible server: vLLM, llama.cpp, Ollama or a hosted one."""

import os
import re
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from multiprocessing.pool import ThreadPool
from typing import Literal

import httpx

from kgbuild.core.errors import EngineError, UsageError
from kgbuild.models.llm.dialect import Dialect, Fields
from kgbuild.models.llm.messages import Reply, Request
from kgbuild.models.llm.pacing import Throttle, retry_after
from kgbuild.models.setup import shown

KEY = "KGBUILD_API_KEY"
# Between the tries of a request that failed. Longer waits start from the first, and double.
PAUSES = (0.5, 1.0, 2.0)
LONGEST_PAUSE = 15.0
BUSY_TRIES = 24  # five minutes, in which a large model loads
START_TRIES = 4  # 7.5 s, for a server that was started together with the run
CONNECT_SECONDS = 10.0
# So many requests failing in a row, each after its retries, mean that the server is down.
GIVE_UP = 8
_TOO_LONG = re.compile(r"context[ _](length|size|window)|too (long|large)|token limit", re.I)
_UNFINISHED = ("length", "model_length", "abort", "error")


@dataclass(frozen=True, slots=True)
class _Setback:
    """Why an attempt gave no reply. `wait` is the pause that the server asks for."""

    kind: Literal["failed", "busy", "queued", "refused"]
    cause: str
    wait: float = 0.0


class Server:
    def __init__(
        self, url: str, model: str, flag: str, notify: Callable[[str], None] = lambda line: None
    ) -> None:
        self._name = shown(url)
        self._model = model
        self._flag = flag
        self._notify = notify
        self._key = os.environ.get(KEY, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise UsageError(f"{KEY} holds characters that a key cannot have")
        self._throttle = Throttle(int(_setting("KGBUILD_CONCURRENCY", 8)) or 1)
        self._seconds = _setting("KGBUILD_TIMEOUT", 120)
        address = httpx.URL(url)
        path = address.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self._chat = address.copy_with(path=f"{path}/chat/completions")
        self._models = address.copy_with(path=f"{path}/models")
        self._client = _client(address.host, self._key, self._seconds)
        self._dialect = Dialect()
        self._failures = 0
        self._said: set[str] = set()
        self._offered = self._probe()

    def generate(self, requests: Sequence[Request]) -> Iterator[tuple[Request, Reply]]:
        stop = threading.Event()
        # This pool's threads are daemons, so an interrupt need not wait for a slow reply.
        with ThreadPool(min(self._throttle.limit, len(requests))) as pool:
            try:
                yield from pool.imap_unordered(lambda r: (r, self._ask(r, stop)), requests)
            finally:
                stop.set()

    def _probe(self, tries: int = 0) -> list[str]:
        """The server's models. A server that hangs is found here, not after a long time-out."""
        try:
            response = self._client.get(self._models, timeout=min(self._seconds, CONNECT_SECONDS))
            return [str(model["id"]) for model in response.json()["data"]]
        except (httpx.ConnectError, httpx.ProxyError, httpx.TimeoutException) as error:
            if tries == START_TRIES or not isinstance(error, httpx.ConnectError):
                raise self._down(str(error) or "it does not answer") from None
        except (httpx.HTTPError, ValueError, LookupError, TypeError):
            return []
        self._say(f"Waiting for the server at {self._name} to start")
        time.sleep(_backoff(tries))
        return self._probe(tries + 1)

    def _ask(self, request: Request, stop: threading.Event) -> Reply:
        answered = self._throttle.answered
        pauses: dict[str, Iterator[float]] = {
            "failed": iter(PAUSES),
            "busy": map(_backoff, range(BUSY_TRIES)),
            "queued": repeat(0.0),  # each time the limit has fallen, so this ends
            "refused": iter(()),
        }
        while isinstance(outcome := self._attempt(request, stop), _Setback):
            if (pause := next(pauses[outcome.kind], None)) is None:
                if outcome.kind == "busy" and answered == self._throttle.answered:
                    raise self._down(outcome.cause)
                return self._give_up(outcome)
            if outcome.kind == "busy":
                self._say(f"Waiting for the server at {self._name}, which is busy: {outcome.cause}")
            stop.wait(max(pause, outcome.wait))
        return outcome

    def _give_up(self, setback: _Setback) -> Reply:
        """Fail one request, or the run if the server serves none."""
        self._failures += 1
        if self._failures >= GIVE_UP:
            if setback.kind == "refused":
                raise EngineError(
                    f"the server at {self._name} refused {GIVE_UP} requests in a row: "
                    f"{setback.cause}. {self._advice(400)}"
                )
            raise self._down(setback.cause)
        self._probe()
        return Reply(error=f"the server at {self._name} failed: {setback.cause}")

    def _attempt(self, request: Request, stop: threading.Event) -> Reply | _Setback:
        body = {"model": self._model, "messages": [{"role": "user", "content": request.prompt}]}

        def post(fields: Fields) -> httpx.Response:
            return self._client.post(self._chat, json=body | fields)

        with self._throttle.turn() as turn:
            if stop.is_set():
                return Reply(error="the run was stopped")
            try:
                return self._outcome(self._dialect.send(post, request.limit, _blames_the_fields))
            except httpx.ReadTimeout:
                cause = f"no reply in {self._seconds:g} s (KGBUILD_TIMEOUT sets the limit)"
                if self._throttle.lower(turn):
                    fewer = f"sending {self._throttle.limit} at a time"
                    self._say(f"Requests time out in the queue at {self._name}: {fewer}")
                    return _Setback("queued", cause)
                if not self._throttle.answered:
                    raise self._down(cause) from None
                return _Setback("failed", cause)
            except httpx.HTTPError as error:
                return _Setback("failed", self._scrub(str(error) or type(error).__name__))

    def _outcome(self, response: httpx.Response) -> Reply | _Setback:
        if response.is_success:
            if (reply := _completion(response)) is None:
                return _Setback("failed", "its answer is not a chat completion")
            self._failures = 0
            self._throttle.note_answer()
            return reply
        status = response.status_code
        cause = f"HTTP {status}: {self._message(response)}"
        if _blames_the_fields(response):
            return _Setback("refused", cause)
        if status in (400, 413, 422):
            return Reply(error=f"the server at {self._name} refused a request: {cause}")
        if status == 429 and "insufficient_quota" in response.text:  # waiting would not help
            raise EngineError(f"the server at {self._name} answered {cause}")
        if status in (408, 409, 429) or (status >= 500 and status != 501):
            busy = status in (429, 503)
            return _Setback("busy" if busy else "failed", cause, retry_after(response))
        raise EngineError(f"the server at {self._name} answered {cause}. {self._advice(status)}")

    def _say(self, line: str) -> None:
        """Once, however many requests meet the same thing."""
        if (topic := line.partition(": HTTP")[0]) not in self._said:
            self._said.add(topic)
            self._notify(line)

    def _advice(self, status: int) -> str:
        if status in (401, 403):
            return f"Check {KEY}." if self._key else f"Put its key in {KEY}."
        offered = f" It has: {', '.join(self._offered[:10])}" if self._offered else ""
        return f"Check the address, and that {self._flag} ({self._model}) is its model.{offered}"

    def _message(self, response: httpx.Response) -> str:
        try:
            found = response.json()
            for key in ("error", "detail", "message"):
                found = found.get(key, found) if isinstance(found, dict) else found
        except ValueError:
            found = response.reason_phrase
        return " ".join(self._scrub(str(found)).split())[:200]

    def _scrub(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key else text

    def _down(self, cause: str) -> EngineError:
        return EngineError(
            f"cannot reach a working server at {self._name}: {self._scrub(cause)}. "
            "Start it, or correct the address"
        )


def _client(host: str, key: str, seconds: float) -> httpx.Client:
    try:
        return httpx.Client(
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=httpx.Timeout(seconds, connect=CONNECT_SECONDS, pool=None),
            # Text meant for this machine must not travel through a proxy.
            trust_env=host not in ("localhost", "::1") and host[:4] != "127.",
        )
    except (ValueError, httpx.InvalidURL):  # its message may hold the proxy's password
        raise UsageError(
            "ALL_PROXY, HTTPS_PROXY and HTTP_PROXY must look like http://host:port or "
            "socks5://host:port"
        ) from None


def _backoff(tries: int) -> float:
    return min(PAUSES[0] * 2**tries, LONGEST_PAUSE)


def _blames_the_fields(response: httpx.Response) -> bool:
    """Whether it is a refusal for some other reason than the prompt's length."""
    return response.status_code in (400, 422) and not _TOO_LONG.search(response.text)


def _completion(response: httpx.Response) -> Reply | None:
    try:
        choice = response.json()["choices"][0]
        if choice.get("finish_reason") == "content_filter":
            return Reply(error="the server's content filter stopped the reply")
        content = choice["message"].get("content")
        if content is None:  # all that the model wrote was reasoning
            return Reply(cut=True)
        if isinstance(content, list):
            content = "".join(part.get("text", "") for part in content)
        text = content.encode(errors="replace").decode()
        return Reply(text, cut=choice.get("finish_reason") in _UNFINISHED)
    except (ValueError, LookupError, TypeError, AttributeError):
        return None


def _setting(name: str, default: float) -> float:
    try:
        if 0 < (value := float(os.environ.get(name) or default)) < 1e6:
            return value
    except ValueError:
        pass
    raise UsageError(f"{name} must be a positive number")
