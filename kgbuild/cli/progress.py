"""The progress bar, shown only on a terminal."""

import math
import sys
import threading
from collections.abc import Iterable
from typing import Any

from kgbuild.cli.terminal import interactive
from kgbuild.core.options import ReadOptions
from kgbuild.runtime import intake


class Bar:
    """Does nothing until it is started."""

    def __init__(self) -> None:
        self._progress: Any = None

    def start(self, paths: Iterable[str], reading: ReadOptions, *, uses_stdout: bool) -> None:
        if not interactive() or (uses_stdout and sys.stdout.isatty()):
            return  # records scrolling past are progress enough, and a bar would cut into them
        from rich import progress as rich
        from rich.console import Console

        self._progress = rich.Progress(
            rich.TextColumn("{task.description}"),
            rich.BarColumn(),
            rich.TaskProgressColumn(),
            rich.TimeElapsedColumn(),
            rich.TimeRemainingColumn(),
            console=Console(stderr=True, soft_wrap=True, highlight=False, emoji=False),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        )
        self._task = self._progress.add_task("Starting", total=None)
        self._progress.start()
        # Listing a large archive takes a while, and the work need not wait for it.
        threading.Thread(target=self._measure, args=(paths, reading), daemon=True).start()

    def _measure(self, paths: Iterable[str], reading: ReadOptions) -> None:
        total = sum(map(intake.size_of, intake.find(paths, reading)))
        if 0 < total < math.inf:
            self._progress.update(self._task, total=total)

    def advance(self, amount: int, documents: int) -> None:
        if self._progress:
            done = f"{documents:,} document{'s' * (documents != 1)}"
            self._progress.update(self._task, advance=amount, description=done)

    def finish(self) -> None:
        if self._progress:
            self._progress.update(self._task, description="Writing", refresh=True)

    def stop(self) -> None:
        if self._progress:
            self._progress.stop()
