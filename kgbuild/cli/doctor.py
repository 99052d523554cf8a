"""`kgbuild doctor`."""

import json
import os
import platform
import shlex
from collections.abc import Iterator
from dataclasses import asdict
from importlib import metadata
from pathlib import Path

import typer

from kgbuild import __version__
from kgbuild.cli.common import CacheDir, Json
from kgbuild.cli.terminal import printable
from kgbuild.models import catalog, download, hub, needs
from kgbuild.models.needs import Need
from kgbuild.runtime.cache import cache_folder

# The groups without which no run works. A model comes by itself, and an extra is a choice.
_REQUIRED = ("install", "folders")
_TITLES = {
    "install": "Install",
    "folders": "Folders",
    "models": "Models (each is fetched on first use, but for the propositioner)",
    "extras": "Extras (run pip in kgbuild's source folder)",
}


def command(cache_dir: CacheDir = None, as_json: Json = False) -> None:
    """Show what is installed and what is missing, with the command that mends it."""
    groups = {
        "install": [_libraries()],
        "folders": list(_folders(cache_dir)),
        "models": list(map(_model, catalog.MODELS.values())),
        "extras": list(map(needs.extra, needs.EXTRAS)),
    }
    healthy = all(need.here for group in _REQUIRED for need in groups[group])
    if as_json:
        rows = {group: list(map(asdict, some)) for group, some in groups.items()}
        print(json.dumps({"version": __version__, "ok": healthy, **rows}))
    else:
        print(f"kgbuild {__version__}, Python {platform.python_version()}, {platform.system()}")
        print("\n".join(map(printable, _lines(groups))))
        print("\nkgbuild can run." if healthy else "\nkgbuild needs the FAULTs above mended.")
    if not healthy:
        raise typer.Exit(1)


def _lines(groups: dict[str, list[Need]]) -> Iterator[str]:
    for group, some in groups.items():
        yield from ("", _TITLES[group])
        width = max(len(need.name) for need in some)
        for need in some:
            status = "ok" if need.here else "FAULT" if group in _REQUIRED else "absent"
            yield f"  {status:6}  {need.name:{width}}  {need.detail}"
            if not need.here:
                yield f"  {'':6}  {'':{width}}  -> {need.fix}"


def _libraries() -> Need:
    """The core install's dependencies, by kgbuild's own metadata."""
    from packaging.requirements import Requirement

    try:
        listed = [line for line in metadata.requires("kgbuild") or () if "extra ==" not in line]
    except metadata.PackageNotFoundError:
        return Need("libraries", "kgbuild itself is not installed", False, "pip install .")
    unmet = []
    for wanted in map(Requirement, listed):
        found = next(iter(metadata.distributions(name=wanted.name)), None)
        if not (found and wanted.specifier.contains(found.version, prereleases=True)):
            unmet.append(wanted)
    names = ", ".join(wanted.name for wanted in unmet)
    detail = f"missing or of another version: {names}" if unmet else f"all {len(listed)} are here"
    return Need("libraries", detail, not unmet, shlex.join(["pip", "install", *map(str, unmet)]))


def _folders(cache_dir: Path | None) -> Iterator[Need]:
    folders = (
        ("results", cache_folder(cache_dir), "KGBUILD_CACHE_DIR", True),
        ("parsers", catalog.models_folder(), catalog.FOLDER_VARIABLE, False),
        ("encoders", hub.cache_folder(), "HF_HUB_CACHE", False),
    )
    for name, folder, variable, always_written in folders:
        nearest = next(p for p in (folder, *folder.absolute().parents) if os.path.exists(p))
        # A folder of models may be read-only, as it is in many a container's image.
        mode = os.W_OK if always_written or nearest != folder else os.R_OK
        usable = nearest.is_dir() and os.access(nearest, mode)
        yield Need(name, str(folder), usable, f"set {variable} to a folder that you can write to")


def _model(model: catalog.Model) -> Need:
    detail = f"{model.purpose} ({model.terms})"
    return Need(model.name, detail, download.is_here(model), f"kgbuild models pull {model.name}")
