"""`kgbuild extract`."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from kgbuild.cli import common
from kgbuild.cli.common import Targets, grouped
from kgbuild.cli.flags import RUNNING, flag
from kgbuild.cli.outputs import STDOUT, Outputs, Write, check_files, reject_line, rejecting
from kgbuild.cli.overwriting import check_paths
from kgbuild.cli.report import reporting
from kgbuild.cli.summary import Summary
from kgbuild.core.options import Options, ReadOptions
from kgbuild.core.records import Triple
from kgbuild.graph import GraphOptions, keep
from kgbuild.runtime.cache import Replies
from kgbuild.runtime.options import RunOptions
from kgbuild.runtime.portion import Portion
from kgbuild.runtime.run import Run
from kgbuild.scoring.verify import Verifier

DryRun = Annotated[
    bool,
    flag(
        RUNNING, "Say what the run would read, download and cost, and write nothing.", "--dry-run"
    ),
]


@grouped()
def command(
    paths: common.Paths,
    targets: Targets,
    options: Options,
    reading: ReadOptions,
    shaping: GraphOptions,
    running: RunOptions,
    verify: common.Verify = False,
    verifier_model: common.VerifierModel = None,
    min_entailment: common.MinEntailment = None,
    rejects: common.Rejects = None,
    report: common.Report = None,
    dry_run: DryRun = False,
    quiet: common.Quiet = False,
) -> None:
    """Turn documents or propositions into triples, and with -o into a graph."""
    if dry_run:
        from kgbuild.cli import dry_run as preview

        preview.report(paths, options, reading, running)
        return
    outputs = Outputs(targets, shaping, stream_jsonl=True)
    check_files(rejects, report)
    check_paths([*outputs.paths, rejects, report], paths, reading)
    verify = verify or bool(verifier_model) or min_entailment is not None
    summary = Summary("triples", quiet=quiet)
    with Run(reading, running, summary.notify, summary.warn) as run:
        groups = targets, options, reading, shaping, running
        more = {"paths": paths, "verify": verify, "min_entailment": min_entailment}
        with reporting(report, summary, *groups, **more):
            stream = run.portions(
                paths,
                options,
                "triples",
                keep_doubtful=shaping.min_confidence is not None,
                list_doubtful=rejects is not None,
            )
            summary.counts["workers"] = run.workers
            verifier = _verifier(verifier_model, options, run, summary) if verify else None
            if not quiet:
                summary.bar.start(paths, reading, uses_stdout=STDOUT in outputs.paths)
            with outputs.open() as write, rejecting(rejects) as set_aside:
                portions = _noting_rejects(summary.watch(stream, "extract"), set_aside)
                if verifier or outputs.needs_graph or _filters(shaping):
                    triples = _kept(portions, shaping, summary)
                    if verifier:
                        triples = _verified(triples, verifier, min_entailment, set_aside, summary)
                    outputs.deliver(triples, write, summary)
                else:
                    for portion in portions:
                        write(portion.lines)
                summary.stop_if_all_failed()
            summary.close([*outputs.paths, rejects, report])


def _filters(shaping: GraphOptions) -> bool:
    return any(
        (shaping.facts_only, shaping.entities_only, shaping.standard_only, shaping.min_confidence)
    )


def _noting_rejects(portions: Iterable[Portion], set_aside: Write) -> Iterator[Portion]:
    for portion in portions:
        set_aside(b"".join(map(reject_line, portion.rejects)))
        yield portion


def _kept(portions: Iterable[Portion], shaping: GraphOptions, summary: Summary) -> Iterator[Triple]:
    for portion in portions:
        for triple in portion.records():
            if keep(triple, shaping):
                yield triple
            else:
                summary.counts["filtered"] += 1


def _verifier(model: str | None, options: Options, run: Run, summary: Summary) -> Verifier:
    scores = Replies(run.cache) if run.cache.folder else None
    verifier = Verifier(
        model, options.offline, notify=summary.notify, warn=summary.warn, cache=scores
    )
    if model:
        verifier.load()  # a wrong name should not wait for the first triple
    summary.engines["verifier"] = verifier.model
    return verifier


def _verified(
    triples: Iterable[Triple],
    verifier: Verifier,
    minimum: float | None,
    set_aside: Write,
    summary: Summary,
) -> Iterator[Triple]:
    yield from verifier.verify(triples, minimum, lambda reject: set_aside(reject_line(reject)))
    summary.counts["verified"] = verifier.counts["scored"]
    summary.counts["not_entailed"] = verifier.counts["dropped"]
