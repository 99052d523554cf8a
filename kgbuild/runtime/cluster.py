"""Workers on a Dask cluster. They are sent bytes, so they need no disk in common with us."""

import logging
import threading
import time
import warnings
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from kgbuild.core.errors import EngineError, require
from kgbuild.runtime.schedule import Notify, Task, Work, WorkerDied
from kgbuild.runtime.versions import code_digest

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 60
_POLL_SECONDS = 2.0


class Cluster:
    def __init__(self, address: str, notify: Notify) -> None:
        self._distributed = require("distributed", "cluster")
        self._address, self._notify = address, notify
        self._workers, self._counted = 0, -_POLL_SECONDS
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # we name its faults ourselves
        try:
            self._client = self._distributed.Client(
                address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise EngineError(
                f"no Dask scheduler answers at {address} ({error}). "
                "Start one with 'dask scheduler', and give the address that it prints."
            ) from error
        if not self.workers:
            notify(f"Waiting for workers to join {address}")

    @property
    def workers(self) -> int:
        """Counted again as the run goes, since a batch system starts them when it can."""
        if time.monotonic() - self._counted > _POLL_SECONDS:
            try:
                self._workers = len(self._client.nthreads())
            except Exception as error:  # each layer of Dask has its own errors for a lost link
                raise self._lost() from error
            self._counted = time.monotonic()
        return self._workers

    def executor(self, task: Task) -> "_Executor":
        return _Executor(self, task)

    def close(self) -> None:
        self._client.close()

    def submit(self, task: Task, items: list[Any]) -> "_Pending":
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                parcel = _Parcel(code_digest(), task, items)
                return _Pending(self, self._client.submit(_run, parcel, pure=False))
        except Exception as error:
            raise self._lost() from error

    def wait(self, future: Any, timeout: float | None) -> list[Any]:
        staffed = time.monotonic()
        while True:
            try:
                return future.result(timeout or _POLL_SECONDS)
            except TimeoutError:
                if timeout:
                    raise
            except self._distributed.KilledWorker as error:
                raise WorkerDied(f"last on {error.last_worker.address}") from None
            except (CancelledError, OSError) as error:
                raise self._lost() from error
            if self.workers:
                staffed = time.monotonic()
            elif time.monotonic() - staffed > NO_WORKER_SECONDS:
                raise EngineError(
                    f"the cluster at {self._address} has had no worker for {NO_WORKER_SECONDS} s. "
                    f"Start some with: dask worker {self._address} --nthreads 1"
                )

    def _lost(self) -> EngineError:
        return EngineError(
            f"the Dask scheduler at {self._address} was lost, or its workers cannot import kgbuild"
        )


@dataclass(frozen=True, slots=True)
class _Executor:
    cluster: Cluster
    task: Task

    @property
    def workers(self) -> int:
        return max(1, self.cluster.workers)

    def submit(self, items: list[Any]) -> "_Pending":
        return self.cluster.submit(self.task, items)


@dataclass(slots=True)
class _Pending:
    cluster: Cluster
    future: Any
    values: list[Any] | None = None

    def done(self) -> bool:
        return self.values is not None or self.future.done()

    def result(self, timeout: float | None = None) -> list[Any]:
        if self.values is None:
            self.values = self.cluster.wait(self.future, timeout)
            self.future.release()
        return self.values


class _Parcel:
    """A plain object, which Dask does not search for tasks as it would a list or a dataclass."""

    def __init__(self, code: str, task: Any, items: list[Any]) -> None:
        self.code, self.task, self.items = code, task, items


# One batch at a time in a process: its threads share the models, which are not made for that.
_turn = threading.Lock()


def _run(parcel: _Parcel) -> list[Any]:
    if parcel.code != code_digest():
        raise EngineError(
            "a worker of the cluster has another version of kgbuild, whose results could differ. "
            "Install the same one everywhere, and restart the workers."
        )
    with _turn:
        return _started(parcel.task)(parcel.items)


@lru_cache(maxsize=2)  # a run has two tasks: reading and extracting
def _started(task: Any) -> Work:
    return task.start(logging.getLogger("kgbuild").warning)
