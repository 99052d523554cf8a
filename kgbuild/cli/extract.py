"""`kgbuild extract`."""

from typing import Annotated

import typer

from kgbuild.cli.common import complain, grouped, say
from kgbuild.options import Options, ReadOptions


@grouped()
def command(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...")],
    reading: ReadOptions,
    options: Options,
) -> None:
    """Turn documents or propositions into triples."""
    from kgbuild import documents, jsonl
    from kgbuild.outcome import Failure
    from kgbuild.pipeline import Pipeline

    pipeline = Pipeline(options, notify=say)
    for found in documents.discover(paths, reading):
        if isinstance(found, documents.Input):
            for record in documents.read_input(found, reading):
                if isinstance(record, Failure):
                    complain(str(record))
                    continue
                for result in pipeline.process([record]):
                    for triple in result.triples:
                        print(jsonl.dumps(triple))
