"""Whether a model or an optional extra is on this machine, and the command that brings it."""

import importlib.util
from dataclasses import dataclass

from kgbuild.models import catalog, hub

# Each optional extra: what it is for, and the modules that show it to be installed.
EXTRAS = {
    "neural": ("local language models, verify and train", ("torch", "transformers")),
    "gliner": ("GLiNER and GLiREL", ("gliner", "glirel", "loguru")),
    "stanza": ("--parser stanza", ("stanza",)),
    "trf": ("the transformer parser", ("spacy_curated_transformers",)),
    "ocr": ("scanned pages", ("rapidocr",)),
    "mcp": ("kgbuild mcp", ("mcp",)),
    "cluster": ("--cluster", ("distributed",)),
    "plot": ("eval --plot", ("matplotlib",)),
}


@dataclass(frozen=True, slots=True)
class Need:
    """A model or an extra. `fix` is the command that brings it."""

    name: str
    detail: str
    here: bool
    fix: str


def extra(name: str) -> Need:
    purpose, modules = EXTRAS[name]
    here = all(map(importlib.util.find_spec, modules))
    return Need(name, purpose, here, f"pip install '.[{name}]'")


def parser(name: str) -> Need:
    listed = catalog.lookup(name)
    here = catalog.find_pipeline(name) is not None
    return Need(name, listed.terms if listed else "", here, f"kgbuild models pull {name}")


def hub_model(name: str) -> Need:
    listed = catalog.by_repo(name)
    here = hub.revision(name) is not None
    return Need(name, listed.terms if listed else "size not known", here, hub.pull_command(name))
