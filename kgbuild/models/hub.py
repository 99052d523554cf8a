"""Finding a model's files: in a folder, in the Hugging Face cache, or on the hub."""

import fnmatch
import json
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from kgbuild.core.errors import EngineError, require
from kgbuild.models import catalog

# In a folder that `kgbuild train propositioner` made.
STUDENT_CARD = "propositioner.json"

_ID = re.compile(r"[\w.-]+(/[\w.-]+)?")
# Configs, the index of the shards, tokenizers, and the cards that kgbuild's own training writes.
_SMALL_FILES = (
    "*config*.json", "*.index.json", "*token*.json", "vocab*", "merges.txt", "*.model", "*.jinja",
    STUDENT_CARD, "mgrn.json",
)  # fmt: skip
# In order of preference. DeBERTa's `pytorch_model.generator.bin` is not among them: none reads it.
_WEIGHTS = ("*.safetensors", "pytorch_model.bin", "pytorch_model-*-of-*.bin")
# For the first request, so that a network which swallows it does not hold up the run.
_ANSWER_SECONDS = 5.0


def folder_of(
    model: str, flag: str, extra: str, offline: bool, notify: Callable[[str], None]
) -> Path:
    """The folder of a model, which is fetched if this machine lacks it.

    `flag` is the option that names another model, if there is one. A cached model is not updated:
    the results cached for it would no longer be its own.
    """
    if found := _on_disk(model):
        return found
    if not _ID.fullmatch(model) or model.startswith(".") or Path(model).exists():
        advice = f". Name one with {flag}" if flag else ""
        raise EngineError(f"{model} is not a model's folder or hub id{advice}")
    fix = f"run: {pull_command(model)}"
    if flag:
        fix += f". Or name another id or a folder with {flag}"
    if offline:
        raise EngineError(
            f"the model {model} is not on this machine, and --offline is set. With a network, {fix}"
        )
    hub = require("huggingface_hub", extra)
    listed = catalog.by_repo(model)
    notify(f"Fetching {model}{f' ({listed.terms})' if listed else ''} from the Hugging Face hub")
    causes = []
    for name in _spellings(model):
        try:
            return _fetch(hub, name)
        except hub.errors.GatedRepoError:
            raise EngineError(
                f"the model {name} is gated. Accept its terms on its page on the Hugging Face hub, "
                "then log in with 'hf auth login' or set HF_TOKEN"
            ) from None
        except Exception as error:  # the hub raises its own errors, its HTTP client's and OSError
            causes.append(f"{name}: {first_line(error)}")
    check = "the network" if listed else "its name and the network"
    raise EngineError(f"cannot fetch the model ({'; '.join(causes)}). Check {check}, then {fix}")


def pull_command(model: str) -> str:
    listed = catalog.by_repo(model)
    return f"kgbuild models pull {listed.name}" if listed else f"hf download {model}"


def _spellings(model: str) -> tuple[str, ...]:
    listed = catalog.by_repo(model)
    return listed.repos if listed else (model,)


def _fetch(hub: Any, name: str) -> Path:
    """File by file, since some mirrors lack the listing that `snapshot_download` asks for.

    The weights come last, so a model that has them is whole.
    """
    info = hub.model_info(name, timeout=_ANSWER_SECONDS)
    files = [file.rfilename for file in info.siblings or () if "/" not in file.rfilename]
    weights = next(filter(None, (fnmatch.filter(files, kind) for kind in _WEIGHTS)), None)
    if weights is None:
        raise EngineError("it has no weights in safetensors or in pytorch_model.bin")
    small = [file for file in files if any(fnmatch.fnmatch(file, kind) for kind in _SMALL_FILES)]
    paths = [hub.hf_hub_download(name, file) for file in (*small, *weights)]
    return Path(paths[-1]).parent


def backbone(model: str, beside: Path, offline: bool, notify: Callable[[str], None]) -> Path:
    """The encoder that a GLiREL or GLiNER checkpoint is built on, which its config names."""
    if (beside / model).is_dir():
        return beside / model
    return folder_of(model, f"model_name in the config in {beside}", "gliner", offline, notify)


def revision(model: str) -> object:
    """What changes when the model's files do. It loads nothing and reaches no network."""
    folder = _on_disk(model)
    if folder is None:
        return None
    if folder.parent.name == "snapshots":
        return folder.name
    files = sorted(path for path in folder.iterdir() if path.is_file())
    return [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]


def student_card(model: str) -> dict[str, Any]:
    """How a student was trained. Any other model has no card."""
    folder = _on_disk(model)
    try:
        return dict(json.loads((folder / STUDENT_CARD).read_bytes())) if folder else {}
    except (OSError, ValueError, TypeError):
        return {}


def first_line(error: BaseException) -> str:
    return next(filter(None, str(error).splitlines()), type(error).__name__).strip()[:300]


def _on_disk(model: str) -> Path | None:
    if os.path.isdir(path := os.path.expanduser(model)):
        return Path(path)
    return next(filter(None, map(_cached, _spellings(model))), None)


def cache_folder() -> Path:
    """The hub's cache, by its documented variables: its library takes too long to import."""
    setting = os.environ.get
    home = setting("HF_HOME") or Path(setting("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    cache = setting("HF_HUB_CACHE") or setting("HUGGINGFACE_HUB_CACHE") or Path(home, "hub")
    return Path(os.path.expandvars(os.path.expanduser(cache)))


def _cached(model: str) -> Path | None:
    repo = cache_folder() / f"models--{model.replace('/', '--')}"
    try:
        folder = repo / "snapshots" / (repo / "refs" / "main").read_text(encoding="utf-8").strip()
    except (OSError, ValueError):
        return None
    return folder if _has_weights(folder) else None


def _has_weights(folder: Path) -> bool:
    """False too after an interrupted download, which leaves some of the shards."""
    for pattern in _WEIGHTS:
        if files := list(folder.glob(pattern)):
            shard = re.search(r"-of-(\d+)\.", files[0].name)
            return not shard or len(files) >= int(shard[1])
    return False
