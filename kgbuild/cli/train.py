"""`kgbuild train`."""

import typer

from kgbuild.cli import Command, train_propositioner, train_verifier

app = typer.Typer(help="Distil a propositioner, or train a verifier.")
app.command("propositioner", cls=Command)(train_propositioner.command)
app.command("verifier", cls=Command)(train_verifier.command)
