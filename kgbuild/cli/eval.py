"""`kgbuild eval`: a benchmark's file through the pipeline, and its scores."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal, get_args

from typer import Argument, Exit, Option

from kgbuild.cli.common import Json, Quiet, complain, grouped, printable, say
from kgbuild.core.errors import KgbuildError, UsageError
from kgbuild.core.options import Mode, Options

Name = Literal[
    "keyfacts", "knowledgenet", "carb", "benchie", "fewrel", "docred", "smiler", "relx", "gap"
]
_SECONDS_BETWEEN_LINES = 20


@grouped()
def command(
    benchmark: Annotated[
        Name,
        Argument(
            metavar="BENCHMARK",
            help="keyfacts, knowledgenet, "
            "carb (also for Re-OIE), benchie, fewrel, docred, smiler, relx, gap, or nli.",
            case_sensitive=False,
        ),
    ],
    data: Annotated[Path, Option(metavar="PATH", help="The benchmark's file, or its folder.")],
    options: Options,
    labels: Annotated[
        Path | None,
        Option(metavar="FILE", help="Relation names; by default the file that lies by the data."),
    ] = None,
    names_only: Annotated[
        bool,
        Option("--names-only", help="For docred: leave out our descriptions of its relations."),
    ] = False,
    all_modes: Annotated[
        bool, Option("--all-modes", help="Compare the four modes, with a paired bootstrap test.")
    ] = False,
    limit: Annotated[
        int | None, Option(min=1, metavar="N", help="Score only the first N items.")
    ] = None,
    system: Annotated[
        Path | None, Option(metavar="FILE", help="Score another system's output instead.")
    ] = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw precision against recall: PNG, SVG or PDF.")
    ] = None,
    as_json: Json = False,
    quiet: Quiet = False,
) -> None:
    """Score the engines on a benchmark."""
    from kgbuild.evaluation import benchmarks, report
    from kgbuild.evaluation.task import Request

    known = benchmarks.BENCHMARKS[benchmark]
    if labels and not known.has_labels:
        raise UsageError(f"--labels has no effect on {benchmark}, which has no relation names")
    if names_only and benchmark != "docred":
        raise UsageError("--names-only works with docred alone")
    if system and (all_modes or benchmark not in ("carb", "benchie")):
        raise UsageError("--system works with carb and benchie, and without --all-modes")
    if plot and not known.has_curve:
        raise UsageError(f"{benchmark} has no precision-recall curve: carb, benchie and docred do")
    if plot:
        report.check_plot(plot)
    file = benchmarks.data_file(data, known.suffix, options.lang)
    request = Request(file, options.lang, limit, labels, names_only)
    chosen: str = "system" if system else options.mode
    if system:
        done = benchmarks.Evaluation({chosen: benchmarks.score_system(benchmark, request, system)})
    else:
        runner = benchmarks.Runner(options, lambda line: say(line, quiet=quiet), _progress(quiet))
        done = runner.evaluate(benchmark, request, get_args(Mode) if all_modes else [chosen])

    items = len(done.modes[chosen])
    failures = list(dict.fromkeys(done.failures))
    for failure in failures:
        complain(f"{file}, item {failure}")
    if len({failure.name for failure in failures}) == items:
        raise KgbuildError("every item failed")
    figures = report.figures(done.modes, chosen, known.metric)
    title = ", ".join([f"{benchmark}: {file.name}", f"{items:,} items", *done.languages])
    if plot:
        report.plot(done.modes, title, plot)
    if as_json:
        about = {"benchmark": benchmark, "data": str(file), "items": items, "mode": chosen}
        print(json.dumps(about | figures | {"languages": done.languages, "engines": done.engines}))
    else:
        print(f"{printable(title)}\n\n{report.table(figures, chosen)}")
    if failures:
        raise Exit(3)


def _progress(quiet: bool) -> Callable[[str, int, int], None]:
    reported = time.monotonic()

    def show(what: str, done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() - reported > _SECONDS_BETWEEN_LINES:
            say(f"{what}: {done:,} of {total:,} items", quiet=quiet)
            reported = time.monotonic()

    return show
