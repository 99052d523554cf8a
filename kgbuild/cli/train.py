"""`kgbuild train`."""

import typer

from kgbuild.cli import Command, train_propositioner, train_relations, train_verifier

app = typer.Typer(help="Train the relation model or a verifier, or distil a propositioner.")
app.command("relations", cls=Command)(train_relations.command)
app.command("propositioner", cls=Command)(train_propositioner.command)
app.command("verifier", cls=Command)(train_verifier.command)
