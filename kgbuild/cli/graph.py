"""`kgbuild graph`."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from typing import Annotated

import typer

from kgbuild import export
from kgbuild.cli import common
from kgbuild.cli.common import Targets, grouped
from kgbuild.cli.outputs import Outputs, check_files
from kgbuild.cli.overwriting import check_paths
from kgbuild.cli.report import reporting
from kgbuild.cli.summary import Summary
from kgbuild.core import jsonl
from kgbuild.core.errors import UsageError
from kgbuild.core.outcome import Failure
from kgbuild.core.records import Triple
from kgbuild.documents.discovery import STDIN, cause_of
from kgbuild.graph import GraphOptions, keep

Files = Annotated[
    list[str] | None,
    typer.Argument(metavar="FILE", help="Triple records as JSONL; by default standard input."),
]


@grouped()
def command(
    *,
    files: Files = None,
    targets: Targets,
    shaping: GraphOptions,
    report: common.Report = None,
    offline: common.Offline = False,
    quiet: common.Quiet = False,
) -> None:
    """Build a graph from triple records."""
    if not files and sys.stdin.isatty():
        raise UsageError("name a file of triples, or pipe them in: kgbuild extract DOCS | ...")
    files = files or ["-"]
    outputs = Outputs(targets, shaping, stream_jsonl=False)
    check_files(report)
    check_paths([*outputs.paths, report], files)
    summary = Summary("triples", quiet=quiet)
    with reporting(report, summary, targets, shaping, paths=files):
        records = summary.watch((item for file in files for item in _triples_in(file)), "read")
        outputs.deliver(_counted(records, shaping, summary), lambda lines: None, summary)
        summary.close([*outputs.paths, report])


def _triples_in(file: str) -> Iterator[Triple | Failure]:
    name = STDIN if file == "-" else file
    if export.format_of(file) not in (None, "jsonl"):
        yield Failure(name, "a graph is built from triple records in JSONL, which this is not")
        return
    strays = set()
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else open(file, "rb") as stream:
            for place, record in enumerate(jsonl.read_records(stream, name)):
                if isinstance(record, Triple | Failure):
                    yield record
                elif (kind := type(record).__name__.lower()) not in strays:
                    strays.add(kind)
                    cause = f"record {place + 1} is a {kind}, not a triple; 'kgbuild extract' "
                    yield Failure(name, f"{cause}turns {kind}s into triples")
    except IsADirectoryError:
        yield Failure(name, f"it is a folder; for documents, use: kgbuild extract {name} -o FILE")
    except OSError as error:
        yield Failure(name, cause_of(error))


def _counted(
    triples: Iterable[Triple], shaping: GraphOptions, summary: Summary
) -> Iterator[Triple]:
    for triple in triples:
        summary.counts["triples"] += 1
        summary.counts["filtered"] += not keep(triple, shaping)
        yield triple
