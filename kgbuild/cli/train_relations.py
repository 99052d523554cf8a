"""`kgbuild train relations`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kgbuild.cli.common import Offline, Quiet, say


def command(
    *,
    examples: Annotated[
        Path | None,
        Argument(metavar="FILE", help="JSONL of sentences with your own relations, to be added."),
    ] = None,
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="The folder for --relation-model.")
    ],
    data: Annotated[
        Path | None,
        Option(metavar="DIR", help="Instead of FILE: train the standard relations on these sets."),
    ] = None,
    multilingual: Annotated[
        bool, Option("--multilingual", help="With --data: the model for the other five languages.")
    ] = False,
    start: Annotated[
        Path | None, Option("--from", metavar="DIR", help="Go on from the model in this folder.")
    ] = None,
    epochs: Annotated[int, Option(min=1, metavar="N", help="Passes over the examples.")] = 8,
    learning_rate: Annotated[
        float, Option(min=0, metavar="X", help="The encoder's, at its peak.")
    ] = 2e-4,
    seed: Annotated[int, Option(metavar="N", help="For the order and the new weights.")] = 0,
    offline: Offline = False,
    quiet: Quiet = False,
) -> None:
    """Teach the relation model relations of your own, or train it anew."""
    from kgbuild.training.relations.recipe import Settings, train

    settings = Settings(
        output=output,
        examples=examples,
        data=data,
        multilingual=multilingual,
        start=start,
        epochs=epochs,
        rate=learning_rate,
        seed=seed,
        offline=offline,
    )
    train(settings, lambda line: say(line, quiet=quiet))
    say(f"Use it with: kgbuild extract DOCS --relation-model {output}", quiet=quiet)
