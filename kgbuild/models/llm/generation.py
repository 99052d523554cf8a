"""Sends requests to a local model or a server, and caches the replies."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeVar

from kgbuild.core.errors import require
from kgbuild.core.records import digest
from kgbuild.models import hub
from kgbuild.models.llm.messages import Generator, Reply, Request
from kgbuild.models.llm.replies import Parsed
from kgbuild.models.setup import Setup, model_for, shown

T = TypeVar("T")
REMEMBERED = 50_000


class Model:
    """The model that the options name for `role`. It is loaded for the first uncached request.

    A `bare` model was trained on plain turns, with no system message and no think block.
    """

    def __init__(self, setup: Setup, role: str, bare: bool = False) -> None:
        self._setup = setup
        self._role = role
        self._bare = bare
        self.name, self._url = model_for(role, setup.options)
        self._recent: OrderedDict[Request, Reply] = OrderedDict()

    def ask(
        self, requests: Sequence[Request], parse: Callable[[str, bool], Parsed[T]]
    ) -> list[tuple[Reply, Parsed[T]]]:
        """Each request's reply, and what `parse` makes of it."""
        replies = {request: self._recall(request) for request in requests}
        if missing := [request for request, reply in replies.items() if reply is None]:
            for request, reply in self._generator.generate(missing):
                replies[request] = reply
                if reply.error is None:
                    self._keep(request, reply, usable=not parse(reply.text, reply.cut).fault)
        return [
            (reply, Parsed(fault=reply.error) if reply.error else parse(reply.text, reply.cut))
            for reply in (replies[request] or Reply(error="no reply") for request in requests)
        ]

    def _recall(self, request: Request) -> Reply | None:
        if request in self._recent:
            return self._recent[request]
        stored = (
            None if self._setup.replies is None else self._setup.replies.get(self._key(request))
        )
        return None if stored is None else Reply(stored[1:], cut=stored[0] == "-")

    def _keep(self, request: Request, reply: Reply, usable: bool) -> None:
        self._recent[request] = reply
        if len(self._recent) > REMEMBERED:
            self._recent.popitem(last=False)
        # A local model would only say the same again; a server may be mended before the next run.
        if self._setup.replies is not None and (not self._url or (usable and not reply.cut)):
            self._setup.replies[self._key(request)] = ("-" if reply.cut else "+") + reply.text

    def _key(self, request: Request) -> str:
        # Two digests, since one is short enough to collide among billions of prompts.
        return digest(self._identity, request.prompt) + digest(request.limit, request.prompt)

    @cached_property
    def _identity(self) -> str:
        where = shown(self._url) if self._url else hub.revision(self.name)
        return digest(self.name, where, self._bare)

    @cached_property
    def _generator(self) -> Generator:
        flag = f"--{self._role}-model"
        if self._url:
            from kgbuild.models.llm.server import Server

            return Server(self._url, self.name, flag, self._setup.notify)
        from kgbuild.models.llm.local import LocalModel

        for module in ("torch", "transformers"):  # before gigabytes are fetched for them
            require(module, "neural")
        options = self._setup.options
        folder = hub.folder_of(self.name, flag, "neural", options.offline, self._setup.notify)
        self.__dict__.pop("_identity", None)  # a model that was just fetched now has a revision
        return LocalModel(folder, self._bare)
