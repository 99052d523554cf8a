"""Counts a model's replies, so that "no facts" and "the engine failed" stay apart."""

from typing import Any

from kgbuild.claims.recording import set_aside
from kgbuild.claims.types import Unit
from kgbuild.core.outcome import Failure
from kgbuild.models.llm.messages import Reply
from kgbuild.models.llm.replies import Parsed

MOST_NEW_TOKENS = 2048


def limit_for(text: str) -> int:
    """Room for a reply about four times as long as the text."""
    return min(MOST_NEW_TOKENS, 96 + len(text))


def account(unit: Unit, role: str, reply: Reply, parsed: Parsed[Any]) -> None:
    """Count a reply about `unit` on its document's result."""
    result = unit.result
    fault = parsed.fault or (parsed.partial and "the reply was cut off; its whole items were kept")
    if fault:
        result.counts[f"{role}_failed"] += 1
        set_aside(unit, role, fault, reply=reply.text[:2000])
    elif not parsed.items:
        result.counts[f"{role}_empty"] += 1
    for item in parsed.malformed:
        set_aside(unit, role, "an item of the reply is malformed", reply=item)
    if parsed.mended:
        result.counts["replies_mended"] += 1
    failure = Failure(result.doc, f"the {role} failed: {reply.error}")
    if reply.error and failure not in result.failures:
        result.failures.append(failure)
