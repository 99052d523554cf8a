"""Scores whether a record's source entails it. Nothing heavy is imported until a pair is scored."""

from kgbuild.scoring.verify.verifier import DEFAULT_MODEL, Verifier

__all__ = ["DEFAULT_MODEL", "Verifier"]
