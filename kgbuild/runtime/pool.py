"""Worker processes on this machine.

The standard pools give up all their work when one process dies, cannot stop a single task, and
re-import the caller's script. Here each process is a plain child with a thread to wait on it.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from kgbuild.runtime.machine import cores
from kgbuild.runtime.schedule import Notify, Task, TookTooLong, WorkerDied

_THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


class Pool:
    """At most `workers` processes, each started only when a batch finds the others busy.

    A batch that takes longer than `timeout` seconds loses its process.
    """

    def __init__(
        self, task: Task, workers: int, notify: Notify, timeout: float | None = None
    ) -> None:
        self.workers = workers
        self._task, self._notify, self._timeout = task, notify, timeout
        self._threads = ThreadPoolExecutor(workers, initializer=_ignore_interrupts)
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._all: set[_Worker] = set()
        self._closed = False

    def submit(self, items: list[Any]) -> Future[list[Any]]:
        return self._threads.submit(self._call, items)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._all:
                worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._all:
            worker.bury()

    def _call(self, items: list[Any]) -> list[Any]:
        worker = self._take()
        try:
            return worker.call(items, self._timeout)
        finally:
            with self._lock:
                if worker.alive:
                    self._idle.append(worker)
                else:
                    self._all.remove(worker)
                    worker.bury()

    def _take(self) -> "_Worker":
        with self._lock:
            if self._closed:
                raise WorkerDied("the run was stopped")
            if self._idle:
                return self._idle.pop()
            worker = _Worker(self._task, self._notify, max(1, cores() // self.workers))
            self._all.add(worker)
            return worker


def _ignore_interrupts() -> None:
    """Children inherit this, so Ctrl-C reaches only the main thread, which then stops them."""
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


class _Worker:
    def __init__(self, task: Task, notify: Notify, threads: int) -> None:
        environment = dict.fromkeys(_THREAD_SETTINGS, str(threads)) | dict(os.environ)
        environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "kgbuild.runtime.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
        )
        self._unsent: list[Any] = [task]
        self._notify = notify
        self._late = False

    @property
    def alive(self) -> bool:
        return not self._late and self._process.poll() is None

    def call(self, items: list[Any], timeout: float | None) -> list[Any]:
        alarm = threading.Timer(timeout or 0, self._give_up)
        try:
            kind, value = self._exchange(items, alarm if timeout else None)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.kill()
            status = self._process.wait()
            if self._late:
                raise TookTooLong(
                    f"reading it took over the limit of {timeout:g} s (--read-timeout)"
                ) from None
            raise WorkerDied(_cause(status)) from None
        finally:
            alarm.cancel()
        if kind == "error":
            raise value
        return value

    def _exchange(self, items: list[Any], alarm: threading.Timer | None) -> tuple[str, Any]:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests is not None and answers is not None
        for message in (*self._unsent, items):
            pickle.dump(message, requests)
            requests.flush()
        self._unsent = []
        while True:
            kind, value = pickle.load(answers)
            if kind == "note":
                self._notify(value)
            elif kind != "begun":
                return kind, value
            elif alarm:  # the time that a process takes to start is not the file's
                alarm.start()

    def _give_up(self) -> None:
        self._late = True
        self.kill()

    def kill(self) -> None:
        self._process.kill()

    def bury(self) -> None:
        with suppress(OSError), self._process:
            pass


def _cause(status: int) -> str:
    if status == -getattr(signal, "SIGKILL", 9):
        return "killed, perhaps for lack of memory"
    return (status < 0 and signal.strsignal(-status)) or f"exit status {status}"
