"""Shortcuts in loading spaCy that change the whole process. They are off until the process is
declared to be kgbuild's own, so a program that imports kgbuild is left as it was."""

import gc
import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event
from typing import Any

SHORTCUTS = Event()


def import_spacy(*, with_torch: bool) -> Any:
    """Thinc imports torch wherever it is installed, which takes longer than the rest together."""
    if not SHORTCUTS.is_set():
        return importlib.import_module("spacy")
    if with_torch or "torch" in sys.modules or "thinc" in sys.modules:
        spacy = importlib.import_module("spacy")
        if with_torch and not sys.modules["thinc.compat"].has_torch:
            _show_torch_to_thinc()
        return spacy
    sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        return importlib.import_module("spacy")
    finally:
        del sys.modules["torch"]


def _show_torch_to_thinc() -> None:
    """Repeat the check that Thinc made while torch was hidden, and hand on its new answers."""
    compat = importlib.reload(sys.modules["thinc.compat"])
    answers = {k: v for k, v in vars(compat).items() if "torch" in k or k == "has_gpu"}
    for name, module in list(sys.modules.items()):
        if name.startswith(("thinc.", "spacy.", "spacy_")):
            vars(module).update({k: v for k, v in answers.items() if k in vars(module)})


@contextmanager
def collector_paused() -> Iterator[None]:
    """Loading makes a million objects that all stay; searching them for garbage is wasted."""
    if not SHORTCUTS.is_set():
        yield
        return
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()
