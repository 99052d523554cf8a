"""Hashes of kgbuild's code and versions of its libraries, for the cache key."""

import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

# These folders come after the cached stages, so a change in them costs no rerun.
_LATER = frozenset(
    {"cli", "evaluation", "export", "graph", "mcp", "query", "scoring/verify", "training"}
)
# The libraries whose release can change a document's text or its records.
_LIBRARIES = frozenset({
    "spacy", "thinc", "numpy", "stanza", "torch", "transformers", "tokenizers", "gliner", "glirel",
    "onnxruntime", "dateparser", "text2num",
    "lxml", "markdown_it_py", "py3langid", "pypdfium2", "python_calamine", "python_pptx",
    "rapidocr",
})  # fmt: skip


@cache
def code_digest() -> str:
    """A hash of kgbuild's own rules, word lists and prompts, which a version number is not."""
    root = Path(__file__).parent.parent
    total = sha256()
    for folder, folders, files in os.walk(root):
        here = Path(folder).relative_to(root)
        folders[:] = sorted(
            name
            for name in folders
            if name != "__pycache__" and (here / name).as_posix() not in _LATER
        )
        for path in (Path(folder, name) for name in sorted(files) if not name.startswith(".")):
            total.update(path.relative_to(root).as_posix().encode() + b"\0")
            total.update(path.read_bytes().replace(b"\r\n", b"\n") + b"\0")
    return total.hexdigest()[:16]


@cache
def library_versions() -> dict[str, str]:
    """Read off the names of their metadata folders, which is ten times as quick as opening them."""
    versions: dict[str, str] = {}
    for entry in sys.path:
        with suppress(OSError):
            for folder in os.listdir(entry):
                name, _, version = folder.removesuffix(".dist-info").lower().partition("-")
                if name in _LIBRARIES and folder.endswith(".dist-info"):
                    versions.setdefault(name, version)
    return dict(sorted(versions.items()))
