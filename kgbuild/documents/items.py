"""The types, other than records and failures, that discovery and the readers yield."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file or folder that was passed over."""

    name: str
    reason: str


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning about an input that was read all the same."""

    name: str
    text: str

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"
