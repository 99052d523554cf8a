"""Downloads a model into the user's folder, atomically and under a lock."""

import importlib.util
import json
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kgbuild.core.errors import EngineError, require
from kgbuild.models import catalog, hub, sources
from kgbuild.models.catalog import Model

Notify = Callable[[str], None]


def ensure_pipeline(name: str, *, offline: bool, notify: Notify) -> Path:
    """The folder of a spaCy pipeline, which is fetched if this machine lacks it."""
    if name.endswith("_trf") and not importlib.util.find_spec("spacy_curated_transformers"):
        # The later releases are for spaCy 4, and installing one breaks spaCy 3.
        raise EngineError(
            f"the parser {name} needs spaCy's transformer library, which brings torch. "
            "Run: pip install 'spacy-curated-transformers>=0.2.2,<1' (the 'trf' extra)"
        )
    if found := catalog.find_pipeline(name):
        return found
    model = catalog.lookup(name)
    if model is None or model.repos or model.name != name:
        raise EngineError(
            f"the parser '{name}' is not a spaCy pipeline's folder, an installed pipeline, or one "
            "that kgbuild can fetch. 'kgbuild models list' shows those."
        )
    if offline:
        raise EngineError(f"the parser {name} is not installed, and --offline is set. {_fix(name)}")
    target = catalog.fetched_folder(name)
    with _alone(name, notify) as scratch:
        if not catalog.find_pipeline(name):
            notify(f"Fetching {describe(model)} into {target.parent}")
            data = _fetch(name, scratch)
            shutil.rmtree(target, ignore_errors=True)  # what is there is not a pipeline
            data.rename(target)
    return target


def pull_hub_model(model: Model, origin: str | None, *, offline: bool, notify: Notify) -> Path:
    """Fetch `model`, or `origin` (a hub id or a folder) in its place."""
    # Without these it could not run, and after a pulled propositioner every run would fail.
    for module in ("torch", "transformers") if model is catalog.PROPOSITIONER else ():
        if not importlib.util.find_spec(module):
            require(module, "neural")
    flag = "--from" if model is catalog.PROPOSITIONER else ""
    folder = hub.folder_of(origin or model.repos[0], flag, "neural", offline, notify).resolve()
    if not (folder / "config.json").is_file():
        raise EngineError(f"{origin or folder} is not a model: it has no config.json")
    if model is catalog.PROPOSITIONER:
        with _alone(model.name, notify) as scratch:
            receipt = scratch / "receipt.json"
            receipt.write_text(json.dumps({"folder": str(folder)}), encoding="utf-8")
            receipt.replace(catalog.receipt_of(model.name))
    return folder


def is_here(model: Model) -> bool:
    if model is catalog.PROPOSITIONER:
        return catalog.pulled(model.name) is not None
    return (
        hub.revision(model.repos[0]) if model.repos else catalog.find_pipeline(model.name)
    ) is not None


def remove(model: Model) -> bool:
    """Forget a model that kgbuild fetched. Packages and the hub's cache are left as they are."""
    path = catalog.receipt_of(model.name) if model.repos else catalog.fetched_folder(model.name)
    if not path.exists():
        return False
    with _alone(model.name, lambda _: None) as scratch:
        path.rename(scratch / "removed")
    return True


def describe(model: Model) -> str:
    return f"{model.name} ({model.terms})"


@contextmanager
def _alone(name: str, notify: Notify) -> Iterator[Path]:
    """Hold the model's lock, and give a scratch folder from which a rename is atomic."""
    from filelock import FileLock, Timeout

    folder = catalog.models_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / f".{name}.lock")
        try:
            lock.acquire(timeout=1)
        except Timeout:
            notify(f"Waiting for another run to finish fetching {name}")
            lock.acquire()
        try:
            for leftover in folder.glob(f".{name}.partial-*"):  # of a run that was killed
                shutil.rmtree(leftover, ignore_errors=True)
            with tempfile.TemporaryDirectory(
                prefix=f".{name}.partial-", dir=folder, ignore_cleanup_errors=True
            ) as scratch:
                yield Path(scratch)
        finally:
            lock.release()
    except OSError as error:
        raise EngineError(
            f"cannot write {name} to {folder}: {error.strerror or error}. "
            f"Set {catalog.FOLDER_VARIABLE} to a folder that you can write to."
        ) from error


def _fetch(name: str, scratch: Path) -> Path:
    causes = []
    for number, (label, source) in enumerate(sources.sources_of(name)):
        try:
            return source(name, scratch / str(number))
        except sources.SourceError as error:
            causes.append(f"{label}: {error}")
    raise EngineError(f"cannot fetch the parser {name} ({'; '.join(causes)}). {_fix(name)}")


def _fix(name: str) -> str:
    return (
        f"With a network, run 'kgbuild models pull {name}' or 'python -m spacy download {name}'. "
        f"Or copy the folder {catalog.fetched_folder(name).name} from a machine that has it "
        f"into {catalog.models_folder()}."
    )
