"""Finding a model's files: in a folder, in the Hugging Face cache, or on the hub."""

import fnmatch
import json
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from kgbuild.core.errors import EngineError, require
from kgbuild.models.catalog import PROPOSITIONER

# In a folder that `kgbuild train propositioner` made.
STUDENT_CARD = "propositioner.json"

_ID = re.compile(r"[\w.-]+(/[\w.-]+)?")
# Configs, the index of the shards, tokenizers, and the cards that kgbuild's own training writes.
_SMALL_FILES = (
    "*config*.json", "*.index.json", "*token*.json", "vocab*", "merges.txt", "*.model", "*.jinja",
    STUDENT_CARD, "mgrn.json",
)  # fmt: skip
_WEIGHTS = ("*.safetensors", "pytorch_model*.bin")  # in order of preference


def folder_of(
    model: str, flag: str, extra: str, offline: bool, notify: Callable[[str], None]
) -> Path:
    """The folder of a model, which is fetched if this machine lacks it.

    A cached model is not updated: the results cached for it would no longer be its own.
    """
    if found := _on_disk(model):
        return found
    if not _ID.fullmatch(model) or model.startswith(".") or Path(model).exists():
        raise EngineError(f"{model} is not a model's folder or hub id. Name one with {flag}")
    names = PROPOSITIONER.repos if model in PROPOSITIONER.repos else (model,)
    fix = "kgbuild models pull propositioner" if len(names) > 1 else f"hf download {model}"
    if offline:
        raise EngineError(
            f"the model {model} is not on this machine, and --offline is set. "
            f"With a network, run: {fix}. Or name a folder with {flag}"
        )
    hub = require("huggingface_hub", extra)
    notify(f"Fetching {model} from the Hugging Face hub")
    causes = []
    for name in names:
        try:
            return _fetch(hub, name)
        except Exception as error:  # the hub raises its own errors, its HTTP client's and OSError
            causes.append(f"{name}: {first_line(error)}")
    raise EngineError(
        f"cannot fetch the model ({'; '.join(causes)}). Check its name and the network, then "
        f"run: {fix}. Or name another id or a folder with {flag}"
    )


def _fetch(hub: Any, name: str) -> Path:
    """File by file, since some mirrors lack the listing that `snapshot_download` asks for.

    The weights come last, so a model that has them is whole.
    """
    files = [f.rfilename for f in hub.model_info(name).siblings or () if "/" not in f.rfilename]
    weights = next(filter(None, (fnmatch.filter(files, kind) for kind in _WEIGHTS)), None)
    if weights is None:
        raise EngineError(f"it has no weights named {' or '.join(_WEIGHTS)}")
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
    names = PROPOSITIONER.repos if model in PROPOSITIONER.repos else (model,)
    return next(filter(None, map(_cached, names)), None)


def _cached(model: str) -> Path | None:
    """Read the hub's documented cache layout, since its library takes too long to import."""
    home = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    cache = os.environ.get("HF_HUB_CACHE") or Path(os.environ.get("HF_HOME") or home, "hub")
    repo = Path(cache).expanduser() / f"models--{model.replace('/', '--')}"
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
