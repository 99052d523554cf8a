"""`kgbuild extract --dry-run`: what a run would read, download and cost."""

from collections.abc import Iterable, Iterator

import typer

from kgbuild.cli.summary import Summary, number
from kgbuild.cli.terminal import printable
from kgbuild.core.errors import InputError
from kgbuild.core.options import Options, ReadOptions
from kgbuild.core.outcome import Failure
from kgbuild.models.needs import EXTRAS
from kgbuild.models.setup import model_for, shown
from kgbuild.runtime import estimate
from kgbuild.runtime.estimate import Work
from kgbuild.runtime.intake import Given
from kgbuild.runtime.options import RunOptions
from kgbuild.runtime.run import Run


def report(
    paths: Iterable[Given], options: Options, reading: ReadOptions, running: RunOptions
) -> None:
    """Read the inputs and print the plan. No model is loaded or fetched, and no server asked."""
    summary = Summary("documents", quiet=False)
    work = Work()
    with Run(reading, running, summary.notify, summary.warn) as run:
        for item, cached in run.preview(paths, options):
            for records in summary.watch([item], "read"):
                try:
                    work.add(records, options, cached)
                except InputError as error:
                    summary.fail(Failure(records.id, str(error)))
    print("\n".join(map(printable, _lines(work, summary, options, running))))
    if summary.failures:
        raise typer.Exit(3 if work.documents else 1)


def _lines(work: Work, summary: Summary, options: Options, running: RunOptions) -> Iterator[str]:
    languages = ", ".join(f"{count:,} {lang}" for lang, count in work.documents.most_common())
    yield f"Documents: {work.documents.total():,}" + (f" ({languages})" if languages else "")
    yield f"Words:     {work.words:,}"
    if summary.skipped:
        reasons = ", ".join(f"{n:,} {reason}" for reason, n in summary.skipped.most_common())
        yield f"Skipped:   {reasons}"
    if summary.failures:
        yield f"Failed:    {number(len(summary.failures), 'inputs')}, named above"
    left = f"{number(work.words_left, 'words')} to do"
    yield f"Cached:    {number(work.cached, 'documents')}, which leaves {left}"
    missing = [need for need in estimate.needs_of(work, options) if not need.here]
    if not missing:
        yield "Downloads: none"
    for need in missing:
        label = "Install:  " if need.name in EXTRAS else "Download: "
        yield f"{label} {need.name} ({need.detail}): {need.fix}"
    for role, count in estimate.requests(work, options).items():
        url = model_for(role, options)[1]
        where = shown(url) if url else "the local model"
        yield f"Requests:  about {count:,} to {where}, as the {role}"
    workers = running.workers or estimate.workers(work, options)
    time = f"about {_duration(estimate.seconds(work, workers))}"
    time += f" on {number(workers, 'workers')}"
    if not estimate.is_timed(options):
        time += " with the default engines. Those chosen add to that; time them on a few documents"
    yield f"Time:      {time}"


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} minutes" if seconds < 6000 else f"{seconds / 3600:,.1f} hours"
