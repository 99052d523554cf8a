"""`--report`: a JSON summary of a run, written whether it succeeded or not."""

import json
import platform
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, is_dataclass
from pathlib import Path
from typing import Any

import typer

import kgbuild
from kgbuild.cli.summary import Summary
from kgbuild.cli.terminal import destination
from kgbuild.core.errors import KgbuildError, UsageError
from kgbuild.models.setup import shown
from kgbuild.runtime.versions import code_digest, library_versions

_ALWAYS = ("documents", "cached", "sentences", "propositions", "triples", "rejected")


@contextmanager
def reporting(path: Path | None, summary: Summary, *groups: Any, **more: Any) -> Iterator[None]:
    """Round a command's work. `groups` and `more` are its options."""
    try:
        yield
    except BaseException as error:
        summary.bar.stop()
        if isinstance(error, typer.Exit):
            _write(path, summary, _options(groups, more), error.exit_code, None)
        else:
            with suppress(KgbuildError):  # the first fault is the one to tell of
                _write(path, summary, _options(groups, more), *_ending(error))
        raise
    _write(path, summary, _options(groups, more), 0, None)


def _ending(error: BaseException) -> tuple[int, str]:
    if isinstance(error, BrokenPipeError):
        return 0, "the output's pipe was closed"
    if isinstance(error, KeyboardInterrupt | SystemExit):
        return getattr(error, "code", 130), "interrupted"
    return 2 if isinstance(error, UsageError) else 1, str(error)


def _options(groups: tuple[Any, ...], more: dict[str, Any]) -> dict[str, Any]:
    options = {k: v for group in groups if is_dataclass(group) for k, v in asdict(group).items()}  # type: ignore[arg-type]
    # A server's address may carry a password.
    urls = {name: shown(url) for name, url in options.items() if url and name.endswith("_url")}
    return options | urls | more


def _write(
    path: Path | None, summary: Summary, options: dict[str, Any], status: int, error: str | None
) -> None:
    if path is None:
        return
    software = {"kgbuild": kgbuild.__version__, "rules": code_digest()}
    counts = dict.fromkeys(_ALWAYS, 0) | dict(sorted(summary.counts.items()))
    report = {
        "v": 1,
        "kind": "report",
        "status": status,
        "error": error,
        "versions": {**software, "python": platform.python_version(), **library_versions()},
        "engines": summary.engines,
        "options": options,
        "counts": counts | {"skipped": summary.skipped.total(), "failed": len(summary.failures)},
        "languages": summary.languages,
        "graph": summary.graph or None,
        "timings": {**summary.seconds, "total": round(summary.elapsed, 3)},
        "skipped": summary.skipped,
        "gave_nothing": summary.barren,
        "failures": [asdict(failure) for failure in summary.failures],
    }
    with destination(path) as file:
        text = json.dumps(report, indent=2, ensure_ascii=False, default=str)
        file.write(text.encode(errors="backslashreplace") + b"\n")
