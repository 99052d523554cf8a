"""Carries what the model found in a proposition back to the words of its source sentence."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kgbuild.extractors.standard.model import Proposal, Reading
from kgbuild.extractors.standard.segments import Segment
from kgbuild.extractors.standard.tokens import OWNER, UNSPOKEN, Span


def aligned(reading: Reading, source: Segment) -> Iterator[Proposal]:
    """A proposal with an end that the source neither words nor refers to is dropped."""
    for proposal in reading.proposals:
        subject, target = (_in(source, reading, end) for end in (proposal.subject, proposal.object))
        if subject and target:
            particulars = [
                (role, found)
                for role, span in proposal.particulars
                if (found := _in(source, reading, span))
            ]
            yield replace(proposal, subject=subject, object=target, particulars=particulars)


def _in(source: Segment, reading: Reading, span: Span) -> Span | None:
    if span.kind in (OWNER, UNSPOKEN):
        return span
    wording = reading.text[span.start : span.end]
    if found := re.search(rf"(?<!\w){re.escape(wording)}(?!\w)", source.text, re.IGNORECASE):
        return Span(*found.span(), span.kind)
    for word in source.words:
        if word.name and word.name.label == wording:
            return source.span_of([w for w in word.name.words if w in source.words], span.kind)
        if word.reference and word.reference.label == wording:
            return source.span_of([word], "REFERENCE")
        if word.dropped and word.dropped.label == wording:
            return Span(0, 0, UNSPOKEN)
    return None
