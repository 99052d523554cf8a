"""The options of a verifier's training. Light, so that the command line can show the defaults."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from kgbuild.core.errors import UsageError

Architecture: TypeAlias = Literal["mgrn", "plain"]
ABLATIONS = ("multi-layer", "interaction", "densenet")


@dataclass(frozen=True, slots=True, kw_only=True)
class TrainingOptions:
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    architecture: Architecture = "mgrn"
    without: tuple[str, ...] = ()
    weakest_link: bool = False
    teacher: str | None = None
    teacher_weight: float = 0.5
    epochs: int = 3
    batch_size: int = 16
    learning_rate: float = 5e-5
    head_learning_rate: float = 1e-3
    patience: int = 2
    seed: int = 0
    offline: bool = False

    def __post_init__(self) -> None:
        if unknown := [part for part in self.without if part not in ABLATIONS]:
            raise UsageError(f"--without takes {', '.join(ABLATIONS)}, not {unknown[0]!r}")
        if (self.without or self.weakest_link) and self.architecture != "mgrn":
            raise UsageError("--without and --weakest-link need --architecture mgrn")
        for name in ("teacher_weight", "learning_rate", "head_learning_rate"):
            if not 0 <= getattr(self, name) <= 1:
                raise UsageError(f"--{name.replace('_', '-')} must be between 0 and 1")
