"""`kgbuild models`: what is installed, and fetching more."""

import json
from typing import Annotated, Any

import typer

from kgbuild.cli.common import Json, Offline, Quiet, say
from kgbuild.core.errors import EngineError, UsageError
from kgbuild.models import catalog, download
from kgbuild.models.catalog import Model

app = typer.Typer(
    help="List the models, with size and licence, or download one.", no_args_is_help=True
)

Names = Annotated[
    list[str],
    typer.Argument(
        metavar="NAME...",
        help="A name from 'models list', or a language's code for its default parser.",
    ),
]


@app.command("list")
def show(as_json: Json = False) -> None:
    """Show each model's size, licence and whether it is here."""
    rows = [_row(model) for model in _known()]
    if as_json:
        print(json.dumps({"folder": str(catalog.models_folder()), "models": rows}))
        return
    table = [("NAME", "STATUS", "SIZE", "LICENCE", "PURPOSE")]
    for row in rows:
        size = f"{row['megabytes']} MB" if row["megabytes"] else "-"
        table.append((row["name"], row["status"], size, row["licence"], row["purpose"]))
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for cells in table:
        print("  ".join(c.ljust(width) for c, width in zip(cells, widths, strict=True)).rstrip())
    say(f"Downloads go to {catalog.models_folder()}; {catalog.FOLDER_VARIABLE} moves them.")


@app.command()
def pull(
    names: Names,
    origin: Annotated[
        str | None,
        typer.Option("--from", metavar="MODEL", help="Another propositioner: a hub id or folder."),
    ] = None,
    offline: Offline = False,
    quiet: Quiet = False,
) -> None:
    """Download models. Parsers and encoders also arrive by themselves, on first need."""
    models = [_named(name) for name in names]
    if origin and models != [catalog.PROPOSITIONER]:
        raise UsageError("--from goes with 'models pull propositioner' alone")

    def notify(message: str) -> None:
        say(message, quiet=quiet)

    for model in models:
        if not model.repos:
            folder = download.ensure_pipeline(model.name, offline=offline, notify=notify)
        else:
            folder = download.pull_hub_model(model, origin, offline=offline, notify=notify)
        notify(f"{origin or download.describe(model)} is ready in {folder}")
        if model is catalog.PROPOSITIONER:
            notify("--propositioner auto now uses it; 'models remove propositioner' undoes that.")


@app.command()
def remove(names: Names, quiet: Quiet = False) -> None:
    """Delete a fetched parser, or stop using the pulled propositioner."""
    for model in [_named(name) for name in names]:
        if download.remove(model):
            say(f"Removed {model.name}", quiet=quiet)
        elif model.repos and download.is_here(model):
            raise EngineError(
                f"{model.name} is in the Hugging Face cache, which other programs share. "
                f"Run: hf cache rm model/{model.repos[0]}"
            )
        elif not model.repos and catalog.installed_pipeline(model.name):
            raise EngineError(f"{model.name} is a package. Run: pip uninstall {model.name}")
        else:
            say(f"{model.name} was not here", quiet=quiet)


def _named(name: str) -> Model:
    model = catalog.lookup(name)
    if model is None:
        raise UsageError(f"unknown model '{name}'. The models are: {', '.join(catalog.MODELS)}")
    return model


def _known() -> list[Model]:
    """The catalogue, and any other pipeline that has been fetched."""
    suffix = f"-{catalog.PIPELINE_VERSION}"
    fetched = [p.name.removesuffix(suffix) for p in catalog.models_folder().glob(f"*{suffix}")]
    names = dict.fromkeys([*catalog.MODELS, *sorted(fetched)])
    return [model for name in names if (model := catalog.lookup(name))]


def _row(model: Model) -> dict[str, Any]:
    return {
        "name": model.name,
        "status": "installed" if download.is_here(model) else "absent",
        "megabytes": model.megabytes,
        "licence": model.licence,
        "purpose": model.purpose,
    }
