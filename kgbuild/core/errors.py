"""The errors that a user can act on. Each message says what failed, where, and what to do."""

import importlib
from types import ModuleType


class KgbuildError(Exception):
    """The root of kgbuild's errors. The command line prints the message and exits with 1."""


class UsageError(KgbuildError):
    """Options that cannot work, alone or together. Exit status 2."""


class InputError(KgbuildError):
    """One input cannot be used; the others still can."""


class EngineError(KgbuildError):
    """A parser, model or server cannot be loaded or reached, so the run cannot go on."""


def require(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise EngineError(
            f"{module} cannot be imported ({error}). It comes with the '{extra}' extra: "
            f"in kgbuild's source folder, run: pip install '.[{extra}]'"
        ) from error
