"""`kgbuild atomize`."""

from typing import Annotated

from kgbuild.cli import common
from kgbuild.cli.common import OUTPUT, flag, grouped
from kgbuild.cli.outputs import STDOUT, check_files, check_jsonl, reject_line, rejecting, streaming
from kgbuild.cli.overwriting import check_paths
from kgbuild.cli.report import reporting
from kgbuild.cli.summary import Summary
from kgbuild.core.options import Options, ReadOptions
from kgbuild.runtime.options import RunOptions
from kgbuild.runtime.portion import Portion, line_of
from kgbuild.runtime.run import Run

_EXTRACTORS_OPTIONS = (
    "standard", "relation_model",
    "mode", "extractor", "extractor_model", "extractor_url", "unit", "schema", "relations",
    "schema_threshold",
)  # fmt: skip

Everything = Annotated[
    bool, flag(OUTPUT, "Include the propositions that are not stable at --depth.", "--all")
]


@grouped(without=_EXTRACTORS_OPTIONS)
def command(
    paths: common.Paths,
    options: Options,
    reading: ReadOptions,
    running: RunOptions,
    output: common.Output = None,
    everything: Everything = False,
    rejects: common.Rejects = None,
    report: common.Report = None,
    quiet: common.Quiet = False,
) -> None:
    """Split documents into atomic propositions."""
    output = output or STDOUT
    check_jsonl(output)
    check_files(rejects, report)
    check_paths([output, rejects, report], paths, reading)
    summary = Summary("propositions", quiet=quiet)
    with (
        Run(reading, running, summary.notify, summary.warn) as run,
        reporting(report, summary, options, reading, running, paths=paths, all=everything),
    ):
        stream = run.portions(paths, options, "propositions")
        summary.counts["workers"] = run.workers
        if not quiet:
            summary.bar.start(paths, reading, uses_stdout=output == STDOUT)
        with streaming([output]) as write, rejecting(rejects) as set_aside:
            for portion in summary.watch(stream, "atomize"):
                write(portion.lines if everything else _stable(portion))
                set_aside(b"".join(map(reject_line, portion.rejects)))
            summary.stop_if_all_failed()
        summary.close([output, rejects, report])


def _stable(portion: Portion) -> bytes:
    if not portion.counts.get("unstable"):
        return portion.lines
    return b"".join(line_of(record) for record in portion.records() if record.atomic)
