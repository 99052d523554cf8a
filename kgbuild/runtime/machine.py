"""Chooses how many workers and threads a run uses on this machine."""

import gc
import math
import os
from pathlib import Path

from kgbuild.core.options import Options
from kgbuild.parsing.spacy import process

# A worker with two languages' parsers and encoders loaded.
_WORKER_BYTES = 1_300_000_000
# Less text than this is parsed in the time that it takes another worker to start.
_INPUT_BYTES_A_WORKER = 100_000


def default_workers(options: Options, propositioner: str, input_bytes: float) -> int:
    if not is_light(options, propositioner):
        return 1
    wanted = int(min(cores(), input_bytes / _INPUT_BYTES_A_WORKER))
    return max(1, min(wanted, _free_memory() // _WORKER_BYTES)) if wanted > 1 else 1


def enough_input() -> int:
    """The amount of input past which `default_workers` no longer grows."""
    return cores() * _INPUT_BYTES_A_WORKER


def is_light(options: Options, propositioner: str) -> bool:
    """Whether nothing needs torch. A large model fills every core, or the GPU, from one process, a
    copy for each worker would cost gigabytes, and a server is already asked concurrently."""
    engines = propositioner, options.extractor, options.parser, options.ner
    transformer = "trf" in (options.parser_model or "")
    return engines == ("rules", "rules", "spacy", "parser") and not transformer


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    quota = _container_limit("cpu.max")
    return min(count or 1, math.ceil(quota[0] / quota[1])) if len(quota) == 2 else count or 1


def _free_memory() -> int:
    import psutil

    return min([psutil.virtual_memory().available, *_container_limit("memory.max")])


def _container_limit(name: str) -> list[int]:
    try:
        return [int(number) for number in Path("/sys/fs/cgroup", name).read_text().split()]
    except (OSError, ValueError):  # no container, or "max"
        return []


def own_this_process() -> None:
    """Take the shortcuts that a library may not. Only the command and its workers call this."""
    # A batch's trees all live until it ends, and by default Python would search them for garbage
    # after every 700 new objects.
    gc.set_threshold(50_000, 5, 10)
    process.SHORTCUTS.set()
