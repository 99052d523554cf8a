"""Generation on an OpenAI-compatible server: vLLM, llama.cpp, Ollama or a hosted one."""

import os
import threading
from collections.abc import Iterator, Sequence
from multiprocessing.pool import ThreadPool
from typing import Any

import httpx

from kgbuild.core.errors import EngineError, UsageError
from kgbuild.models.llm.messages import Reply, Request
from kgbuild.models.setup import shown

KEY = "KGBUILD_API_KEY"
PAUSES = (0.5, 1.0, 2.0)
LONGEST_PAUSE = 60.0
CONNECT_SECONDS = 10.0
# So many requests failing in a row, each after its retries, mean that the server is down.
GIVE_UP = 8
# Servers differ in which of these they read, and some refuse both.
NO_THINKING = {"chat_template_kwargs": {"enable_thinking": False}, "reasoning_effort": "none"}


class Server:
    def __init__(self, url: str, model: str, flag: str) -> None:
        self._name = shown(url)
        self._model = model
        self._flag = flag
        self._key = os.environ.get(KEY, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise UsageError(f"{KEY} holds characters that a key cannot have")
        self._threads = int(_setting("KGBUILD_CONCURRENCY", 8)) or 1
        self._seconds = _setting("KGBUILD_TIMEOUT", 120)
        address = httpx.URL(url)
        path = address.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self._chat = address.copy_with(path=f"{path}/chat/completions")
        self._models = address.copy_with(path=f"{path}/models")
        self._client = httpx.Client(
            headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=httpx.Timeout(self._seconds, connect=CONNECT_SECONDS, pool=None),
            # Text meant for this machine must not travel through a proxy.
            trust_env=address.host not in ("localhost", "::1") and address.host[:4] != "127.",
        )
        self._extras: dict[str, Any] = NO_THINKING
        self._failures = 0
        self._answered = False
        self._offered = self._probe()

    def generate(self, requests: Sequence[Request]) -> Iterator[tuple[Request, Reply]]:
        stop = threading.Event()
        # This pool's threads are daemons, so an interrupt need not wait for a slow reply.
        with ThreadPool(min(self._threads, len(requests))) as pool:
            try:
                yield from pool.imap_unordered(lambda r: (r, self._ask(r, stop)), requests)
            finally:
                stop.set()

    def _probe(self) -> list[str]:
        """The server's models. A server that hangs is found here, not after a long time-out."""
        try:
            response = self._client.get(self._models, timeout=min(self._seconds, CONNECT_SECONDS))
            return [str(model["id"]) for model in response.json()["data"]]
        except (httpx.ConnectError, httpx.TimeoutException) as error:
            raise self._down(str(error) or "it does not answer") from None
        except (httpx.HTTPError, ValueError, LookupError, TypeError):
            return []

    def _ask(self, request: Request, stop: threading.Event) -> Reply:
        for pause in (*PAUSES, None):
            outcome = self._attempt(request)
            if isinstance(outcome, Reply):
                self._failures, self._answered = 0, True
                return outcome
            cause, wanted = outcome
            if pause is None or stop.wait(min(max(pause, wanted), LONGEST_PAUSE)):
                break
        self._failures += 1
        if self._failures >= GIVE_UP:
            raise self._down(cause)
        self._probe()
        return Reply(error=f"the server at {self._name} failed: {cause}")

    def _attempt(self, request: Request) -> Reply | tuple[str, float]:
        """A reply, or why it is worth trying again and how long the server asks us to wait."""
        try:
            response = self._post(request)
        except httpx.ReadTimeout:
            cause = f"no reply in {self._seconds:g} s (KGBUILD_TIMEOUT sets the limit)"
            if not self._answered:
                raise self._down(cause) from None
            return cause, 0
        except httpx.HTTPError as error:
            return self._scrub(str(error) or type(error).__name__), 0
        status = response.status_code
        if response.is_success:
            return _completion(response) or ("its answer is not a chat completion", 0)
        cause = f"HTTP {status}: {self._message(response)}"
        if status in (408, 409, 429) or (status >= 500 and status != 501):
            wait = response.headers.get("Retry-After", "")
            return cause, float(wait) if wait.isdecimal() else 0
        if status in (400, 413, 422):
            return Reply(error=f"the server at {self._name} refused a request: {cause}")
        raise EngineError(f"the server at {self._name} answered {cause}. {self._advice(status)}")

    def _post(self, request: Request) -> httpx.Response:
        body = {
            "model": self._model,
            "messages": [{"role": "user", "content": request.prompt}],
            "temperature": 0,
            "max_tokens": request.limit,
        }
        extras = self._extras
        response = self._client.post(self._chat, json=body | extras)
        if extras and response.status_code in (400, 422):
            response = self._client.post(self._chat, json=body)
            if response.is_success:
                self._extras = {}
        return response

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


def _completion(response: httpx.Response) -> Reply | None:
    try:
        choice = response.json()["choices"][0]
        content = choice["message"].get("content")
        if content is None:  # all that the model wrote was reasoning
            return Reply(cut=True)
        if isinstance(content, list):
            content = "".join(part.get("text", "") for part in content)
        text = content.encode(errors="replace").decode()
        return Reply(text, cut=choice.get("finish_reason") == "length")
    except (ValueError, LookupError, TypeError, AttributeError):
        return None


def _setting(name: str, default: float) -> float:
    try:
        if 0 < (value := float(os.environ.get(name) or default)) < 1e6:
            return value
    except ValueError:
        pass
    raise UsageError(f"{name} must be a positive number")
