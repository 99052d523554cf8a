"""`kgbuild train propositioner`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kgbuild.cli.common import Lang, Offline, Quiet, complain, grouped, say
from kgbuild.core.errors import UsageError, require
from kgbuild.core.options import Options, ReadOptions
from kgbuild.core.outcome import Failure

SERVED_TEACHER = "Qwen/Qwen3-32B"


@grouped()
def command(
    output: Annotated[
        Path, Option("--output", "-o", metavar="FOLDER", help="Where the student is saved.")
    ],
    reading: ReadOptions,
    paths: Annotated[
        list[str] | None, Argument(metavar="[PATH]...", help="Documents for the teacher to label.")
    ] = None,
    pairs: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Ready pairs: JSONL with text and propositions. Repeatable."),
    ] = None,
    teacher: Annotated[
        str | None,
        Option(
            metavar="MODEL", help=f"rules (the default), or a model; {SERVED_TEACHER} if served."
        ),
    ] = None,
    teacher_url: Annotated[
        str | None, Option(metavar="URL", help="An OpenAI-compatible server for the teacher.")
    ] = None,
    student: Annotated[
        str, Option(metavar="MODEL", help="The model to fine-tune: a hub id or a folder.")
    ] = "Qwen/Qwen3-0.6B",
    epochs: Annotated[int, Option(min=1, metavar="N", help="Passes over the pairs.")] = 2,
    batch_size: Annotated[int, Option(min=1, metavar="N", help="Examples in a step.")] = 8,
    learning_rate: Annotated[
        float, Option(min=0, max=1, metavar="X", help="The learning rate at its peak.")
    ] = 5e-5,
    fixed_points: Annotated[
        float,
        Option(min=0, max=100, metavar="X", help="Examples that need no split, for each pair."),
    ] = 0.5,
    seed: Annotated[int, Option(min=0, metavar="N", help="Fixes the order of the examples.")] = 0,
    save_every: Annotated[int, Option(min=1, metavar="N", help="Steps between checkpoints.")] = 200,
    lang: Lang = None,
    offline: Offline = False,
    quiet: Quiet = False,
) -> None:
    """Distil a small propositioner, for --propositioner-model.

    If it is interrupted, the same command resumes it.
    """
    from kgbuild.training.propositioner import Recipe, check_folder, train
    from kgbuild.training.propositioner_pairs import read_pairs

    if not paths and not pairs:
        raise UsageError("give documents for the teacher to label, or --pairs FILE")
    if (teacher or teacher_url) and not paths:
        raise UsageError("a teacher needs documents to label")
    if teacher == "rules" and teacher_url:
        raise UsageError("--teacher-url has no effect with --teacher rules")
    notify = partial(say, quiet=quiet)
    found = [pair for path in pairs or () for pair in read_pairs(path)]
    require("torch", "neural")
    check_folder(output)
    failures: list[Failure] = []
    if paths:
        from kgbuild.training.propositioner_labels import label

        model = teacher or (SERVED_TEACHER if teacher_url else "rules")
        options = Options(
            propositioner="rules" if model == "rules" else "model",
            propositioner_model=None if model == "rules" else model,
            propositioner_url=teacher_url,
            lang=lang,
            offline=offline,
        )
        labelled, failures = label(paths, reading, options, output, notify)
        found += labelled
    for failure in failures:
        complain(str(failure))
    recipe = Recipe(
        student=student,
        epochs=epochs,
        batch_size=batch_size,
        learning_rate=learning_rate,
        fixed_points=fixed_points,
        seed=seed,
    )
    train(found, output, recipe, save_every=save_every, offline=offline, notify=notify)
    notify(f"Saved. Use it with: --propositioner-model {output}")
    if failures:
        raise typer.Exit(3)
