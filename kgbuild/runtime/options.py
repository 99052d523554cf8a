"""The options that affect how a run is carried out, but never its results."""

import os
from dataclasses import dataclass

from kgbuild.core.errors import UsageError


@dataclass(frozen=True, slots=True, kw_only=True)
class RunOptions:
    workers: int | None = None  # None: chosen from the cores, the memory and the amount of work
    cluster: str | None = None
    cache: bool = True
    cache_dir: str | os.PathLike[str] | None = None
    read_timeout: float = 120

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise UsageError("--workers must be at least 1")
        if not 0 < self.read_timeout <= 1_000_000:
            raise UsageError("--read-timeout must be a number of seconds from above 0 to a million")
