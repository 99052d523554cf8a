"""`kgbuild read`."""

from kgbuild.cli import common
from kgbuild.cli.common import grouped
from kgbuild.cli.outputs import STDOUT, check_files, check_jsonl, streaming
from kgbuild.cli.overwriting import check_paths
from kgbuild.cli.report import reporting
from kgbuild.cli.summary import Summary
from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document
from kgbuild.documents import described
from kgbuild.runtime.options import RunOptions
from kgbuild.runtime.portion import line_of
from kgbuild.runtime.run import Run


@grouped()
def command(
    paths: common.Paths,
    reading: ReadOptions,
    running: RunOptions,
    lang: common.Lang = None,
    output: common.Output = None,
    report: common.Report = None,
    offline: common.Offline = False,
    quiet: common.Quiet = False,
) -> None:
    """Turn files into document records: the text that kgbuild sees."""
    output = output or STDOUT
    check_jsonl(output)
    check_files(report)
    check_paths([output, report], paths, reading)
    summary = Summary("documents", quiet=quiet)
    with (
        Run(reading, running, summary.notify, summary.warn) as run,
        reporting(report, summary, reading, running, paths=paths, lang=lang),
    ):
        stream = run.documents(paths)
        if not quiet:
            summary.bar.start(paths, reading, uses_stdout=output == STDOUT)
        with streaming([output]) as write:
            for record in summary.watch(stream, "read"):
                is_document = isinstance(record, Document)
                summary.counts["documents" if is_document else "propositions"] += 1
                write(line_of(described(record, lang) if is_document else record))
            summary.stop_if_all_failed()
        summary.close([output, report])
