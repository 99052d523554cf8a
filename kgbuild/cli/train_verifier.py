"""`kgbuild train verifier`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kgbuild.cli.common import Json, Offline, Quiet, commas, say
from kgbuild.core.errors import UsageError, require
from kgbuild.training.verifier_options import Architecture, TrainingOptions

DEFAULT = TrainingOptions()


def command(
    files: Annotated[
        list[Path],
        Argument(
            metavar="FILE...",
            help="TSV or JSONL of premise, hypothesis and label; or the triples from extract, "
            "which are set against corrupted copies.",
        ),
    ],
    output: Annotated[
        Path,
        Option("--output", "-o", metavar="DIR", help="The model's folder. Run again to resume."),
    ],
    dev: Annotated[
        Path | None,
        Option(metavar="FILE", help="Pairs that choose the epoch; else a tenth is held out."),
    ] = None,
    encoder: Annotated[
        str, Option(metavar="MODEL", help="A BERT-like encoder: a hub id or a folder.")
    ] = DEFAULT.encoder,
    architecture: Annotated[
        Architecture, Option(help="MGRN, or the encoder with a plain classifier.")
    ] = DEFAULT.architecture,
    without: Annotated[
        list[str] | None,
        Option(metavar="PART", help="Ablate multi-layer, interaction or densenet. Repeatable."),
    ] = None,
    weakest_link: Annotated[
        bool,
        Option("--weakest-link", help="Also classify by the worst matched word. Best for triples."),
    ] = False,
    teacher: Annotated[
        str | None, Option(metavar="MODEL", help="An NLI classifier that gives soft labels.")
    ] = None,
    teacher_weight: Annotated[
        float, Option(metavar="X", help="The teacher's share of a labelled pair's target.")
    ] = DEFAULT.teacher_weight,
    epochs: Annotated[int, Option(min=1, metavar="N", help="At most.")] = DEFAULT.epochs,
    patience: Annotated[
        int, Option(min=1, metavar="N", help="Stop after this many epochs with no gain.")
    ] = DEFAULT.patience,
    batch_size: Annotated[
        int, Option(min=1, metavar="N", help="Pairs a step.")
    ] = DEFAULT.batch_size,
    learning_rate: Annotated[
        float, Option(metavar="X", help="The encoder's peak rate.")
    ] = DEFAULT.learning_rate,
    head_learning_rate: Annotated[
        float, Option(metavar="X", help="The peak rate of the layers above it.")
    ] = DEFAULT.head_learning_rate,
    seed: Annotated[
        int, Option(min=0, max=2**32, metavar="N", help="The same seed gives the same model.")
    ] = DEFAULT.seed,
    as_json: Json = False,
    offline: Offline = False,
    quiet: Quiet = False,
) -> None:
    """Train an MGRN verifier on NLI pairs, or on your own triples."""
    from kgbuild.training.verifier_data import read_training_pairs

    options = TrainingOptions(
        encoder=encoder,
        architecture=architecture,
        without=commas(without),
        weakest_link=weakest_link,
        teacher=teacher,
        teacher_weight=teacher_weight,
        epochs=epochs,
        patience=patience,
        batch_size=batch_size,
        learning_rate=learning_rate,
        head_learning_rate=head_learning_rate,
        seed=seed,
        offline=offline,
    )
    if output.exists() and not output.is_dir():
        raise UsageError(f"{output} is a file; -o names the model's folder")
    pairs = [pair for path in files for pair in read_training_pairs(path, options)]
    held_out = read_training_pairs(dev, options) if dev else []
    require("torch", "neural")
    require("transformers", "neural")
    from kgbuild.training.verifier import train_verifier

    report = train_verifier(pairs, held_out, output, options, lambda s: say(s, quiet=quiet))
    kept = f"epoch {report['best_epoch']} ({report['dev_accuracy']:.1f}% on the development pairs)"
    say(f"Kept {kept}. Use it with: kgbuild verify --verifier-model {output}", quiet=quiet)
    if as_json:
        print(json.dumps(report))
