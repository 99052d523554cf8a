"""The program that a `Pool` runs: pickled batches in, pickled values out."""

import os
import pickle
import queue
import signal
import threading
from typing import Any, BinaryIO

from kgbuild.core.errors import KgbuildError
from kgbuild.runtime.machine import own_this_process


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    own_this_process()
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # whatever a library prints must not be taken for an answer
    lock = threading.Lock()

    def answer(kind: str, value: Any = None) -> None:
        message = pickle.dumps((kind, value))
        try:
            with lock:
                answers.write(message)
                answers.flush()
        except OSError:
            os._exit(0)

    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    task, work = inbox.get(), None
    while True:
        items = inbox.get()
        try:
            work = work or task.start(lambda line: answer("note", line))
            answer("begun")
            answer("done", work(items))
        except KgbuildError as error:
            answer("error", error)
        except MemoryError:
            os._exit(1)


def _listen(requests: BinaryIO, inbox: "queue.SimpleQueue[Any]") -> None:
    """Listen even in the middle of a batch, so that a run that is killed leaves no worker."""
    try:
        while True:
            inbox.put(pickle.load(requests))
    finally:
        os._exit(0)


if __name__ == "__main__":
    try:
        main()
    except Exception:
        import traceback

        traceback.print_exc()
        os._exit(1)  # an orderly exit would wait for the listener's lock on its file
