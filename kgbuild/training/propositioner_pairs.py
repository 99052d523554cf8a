"""A student's training pairs: a text, and the propositions that it should be split into."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kgbuild.core.errors import InputError


@dataclass(frozen=True, slots=True)
class Pair:
    text: str
    propositions: tuple[str, ...]


def read_pairs(path: Path) -> list[Pair]:
    """JSONL, each line with a `text` and a list of `propositions`."""
    try:
        lines = path.read_bytes().splitlines()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    return [_pair(line, f"{path}:{n}") for n, line in enumerate(lines, 1) if line.strip()]


def _pair(line: bytes, where: str) -> Pair:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{where}: not JSON ({error})") from error
    text, parts = (row.get("text"), row.get("propositions")) if isinstance(row, dict) else ("", "")
    if not isinstance(parts, list) or not all(isinstance(s, str) and s for s in (text, *parts)):
        raise InputError(f'{where}: a pair needs a "text" and a list of "propositions", as strings')
    return Pair(" ".join(str(text).split()), tuple(" ".join(part.split()) for part in parts))


def with_fixed_points(pairs: Sequence[Pair], share: float, chance: random.Random) -> list[Pair]:
    """Add `share` times as many pairs that give a proposition back as it is.

    A student that has only seen texts being split never stops splitting, so proves nothing atomic.
    """
    texts = {pair.text for pair in pairs}
    atoms = list(dict.fromkeys(p for pair in pairs for p in pair.propositions if p not in texts))
    chosen = chance.sample(atoms, min(len(atoms), round(share * len(pairs))))
    return [*pairs, *(Pair(atom, (atom,)) for atom in chosen)]
