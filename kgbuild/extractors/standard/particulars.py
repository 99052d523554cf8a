"""A fact's title, dates, amount, share and seller, and whether it has ended."""

import re
from collections.abc import Sequence

from kgbuild.extractors.standard.ends import End, Ends
from kgbuild.extractors.standard.model import Proposal
from kgbuild.extractors.standard.segments import Segment
from kgbuild.extractors.standard.tokens import word_list

_AGE = re.compile(r"\d\d?")
# A title beside one of these is the person's, and says nothing of the relation.
_UNTITLED = (
    "member_of_party",
    "citizen_of",
    "lives_in",
    "married_to",
    "child_of",
    "sibling_of",
    "took_part_in",
    "won",
)


def particulars_of(segment: Segment, proposal: Proposal, ends: Ends) -> list[tuple[str, End]]:
    return [
        (_role(role, end), end)
        for role, span in proposal.particulars
        if (end := ends.find(segment, span, proposal.subject, ()))
        and end.argument.type != "UNRESOLVED"
        and not (span.kind == "DATE" and _AGE.fullmatch(end.argument.text))
        and (role != "title" or proposal.relation not in _UNTITLED)
    ]


def has_ended(proposal: Proposal, particulars: Sequence[tuple[str, End]]) -> bool:
    if any(role == "start" and _follows(end, "since") for role, end in particulars):
        return False
    has_end = any(role == "end" for role, _ in particulars)
    return proposal.marks["ended"] > (0.2 if has_end else 0.5)


def _role(role: str, end: End) -> str:
    """The model says which dates belong to a fact; their prepositions say which is the start."""
    if role not in ("start", "end"):
        return role
    if _follows(end, "since") or _follows(end, "beginning"):
        return "start"
    return "end" if _follows(end, "ending") else role


def _follows(end: End, name: str) -> bool:
    first = end.words[0]
    return first.i > 0 and first.tree.words[first.i - 1].lower in word_list(first.tree.lang, name)
