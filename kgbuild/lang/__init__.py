"""Word lists: one folder for each language, and `shared` for those that serve all of them."""

import tomllib
from collections.abc import Collection
from importlib.resources import files
from typing import Any


def load(lang: str, topic: str, keys: Collection[str] | None = None) -> dict[str, Any]:
    """The table in `LANG/TOPIC.toml`. A list that is not among `keys` is a mistyped name.

    A reader of only one part of a topic gives no `keys`; the topic's owner checks them.
    """
    path = files(__package__) / lang / f"{topic}.toml"
    table = tomllib.loads(path.read_text("utf-8"))
    if keys is not None and (unknown := sorted(set(table) - set(keys))):
        raise ValueError(f"{path}: unknown list '{unknown[0]}'")
    return table
