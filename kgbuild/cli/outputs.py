"""A command's output files: checked before the run, and replaced only when it has finished."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeAlias

import typer

from kgbuild import export, graph
from kgbuild.cli.common import Targets
from kgbuild.cli.summary import Summary
from kgbuild.cli.terminal import destination, silence, warn
from kgbuild.core.errors import KgbuildError, UsageError
from kgbuild.core.files import check_output, is_stream
from kgbuild.core.outcome import Reject
from kgbuild.core.records import Triple
from kgbuild.graph import GraphOptions
from kgbuild.runtime.portion import line_of

STDOUT = Path("-")
Write: TypeAlias = Callable[[bytes], None]


def check_files(*paths: Path | None) -> None:
    for path in paths:
        if path and path != STDOUT:
            check_output(path)


def check_jsonl(path: Path | None) -> None:
    """For the commands that write records and no graph."""
    if path and export.format_of(path) not in (None, "jsonl"):
        raise UsageError(f"this command writes JSONL; for {path}, use: kgbuild extract -o {path}")
    check_files(path)


@contextmanager
def streaming(paths: Sequence[Path], *, files_follow: bool = False) -> Iterator[Write]:
    """Write lines to all of `paths`; whoever reads a pipe gets them at once.

    A closed pipe ends the run, unless there are files to be written too.
    """
    with ExitStack() as stack:
        files = [(path, stack.enter_context(destination(path))) for path in paths]

        def write(lines: bytes) -> None:
            for path, file in files:
                try:
                    file.write(lines)
                    file.flush()
                except BrokenPipeError:
                    if path != STDOUT or not files_follow:
                        raise
                    silence(sys.stdout)
                except OSError as error:
                    name = "standard output" if path == STDOUT else path
                    raise KgbuildError(f"cannot write {name}: {error.strerror}") from error

        yield write


@contextmanager
def rejecting(path: Path | None) -> Iterator[Write]:
    """`--rejects` is kept even when every input failed, since it shows why."""
    stop = None
    with streaming([path] if path else []) as write:
        try:
            yield write
        except typer.Exit as exit:
            stop = exit
    if stop:
        raise stop


def reject_line(reject: Reject) -> bytes:
    record = {"v": 1, "kind": "reject", **asdict(reject)}
    text = json.dumps(record, ensure_ascii=False, default=str)
    return text.encode(errors="backslashreplace") + b"\n"


class Outputs:
    """`streams` take the triple records as they come; `exports` wait for the whole graph."""

    def __init__(self, targets: Targets, options: GraphOptions, *, stream_jsonl: bool) -> None:
        self._options, self._suggestions = options, targets.suggest_aliases
        paths = list(dict.fromkeys(targets.output)) or [STDOUT]
        planned = [(path, _format(path, targets.format, len(paths))) for path in paths]
        for path, format in planned:
            export.check(None if path == STDOUT else path, format)
        check_files(self._suggestions)
        stream_jsonl = stream_jsonl and not options.needs_whole_graph
        self.streams = [path for path, format in planned if stream_jsonl and format == "jsonl"]
        self.exports = [(path, format) for path, format in planned if path not in self.streams]
        self.paths = [*paths, *filter(None, [self._suggestions])]
        if self.needs_graph:
            graph.check(options)

    @property
    def needs_graph(self) -> bool:
        return bool(self.exports or self._suggestions)

    def open(self) -> AbstractContextManager[Write]:
        return streaming(self.streams, files_follow=len(self.paths) > 1)

    def deliver(self, triples: Iterable[Triple], write: Write, summary: Summary) -> None:
        """Stream `triples` to `write`, then export their graph, unless every input failed."""
        passing = _copied(triples, write) if self.streams else triples
        if not self.needs_graph:
            for _ in passing:
                pass
            return
        built = graph.build(passing, self._options)
        summary.lap("graph")
        summary.stop_if_all_failed()
        for warning in built.warnings:
            warn(warning)
        summary.graph = built.counts()
        if any(format == "graphml" for _, format in self.exports):
            _note_parallel_edges(built, summary)
        for path, format in self.exports:
            if path == STDOUT:
                self._print(built, format)
            else:
                export.save(built, path, format)
        if self._suggestions:
            summary.counts["suggested_aliases"] = export.save_suggestions(built, self._suggestions)
        summary.lap("export")

    def _print(self, built: Any, format: str) -> None:
        try:
            with destination(None) as file:
                export.write(built, format, file)
        except BrokenPipeError:
            if len(self.paths) == 1:
                raise
            silence(sys.stdout)


def _note_parallel_edges(built: Any, summary: Summary) -> None:
    from kgbuild.export.networks import mixed_pairs

    if mixed_pairs(built):
        summary.notify(
            "Note: Gephi merges GraphML's parallel edges, which here would mix facts with hedged "
            'or denied claims. Choose "Don\'t merge" as you import it, or write GEXF.'
        )


def _copied(triples: Iterable[Triple], write: Write) -> Iterator[Triple]:
    for triple in triples:
        write(line_of(triple))
        yield triple


def _format(path: Path, named: str | None, count: int) -> str:
    """`-f` rules a lone output; among several, only those whose names do not tell."""
    implied = export.format_of(path)
    if format := (named or implied) if count == 1 else (implied or named):
        return format
    if path == STDOUT or is_stream(path):
        return "jsonl"
    if path.is_dir():
        check_output(path)
    raise UsageError(
        f"cannot tell a format from the name {path}. End it in one of these, or give one with -f: "
        + ", ".join(export.FORMATS)
    )
