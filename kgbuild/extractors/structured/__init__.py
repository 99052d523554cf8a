"""Facts that a document states by its layout: tables, lists, headers, captions and signatures."""

from kgbuild.core.records import Triple
from kgbuild.extractors.structured import (
    courts,
    covers,
    infoboxes,
    lists,
    mail,
    officers,
    preambles,
    sign_offs,
    signatures,
    tables,
)
from kgbuild.extractors.structured.page import Page
from kgbuild.syntax.analysis import Analysis

__all__ = ["find"]

CONSTRUCTIONS = (
    tables, infoboxes, lists, officers, mail, sign_offs, signatures, covers, courts, preambles,
)  # fmt: skip


def find(analysis: Analysis) -> list[Triple]:
    """The document's triples in the order of their sources, each claim once."""
    page = Page(analysis)
    first: dict[object, Triple] = {}
    for construction in CONSTRUCTIONS:
        for t in construction.read(page):
            particulars = frozenset((q.role, q.label) for q in t.qualifiers)
            first.setdefault((t.subject, t.relation, t.object, t.fact, t.ended, particulars), t)
    return sorted(first.values(), key=lambda t: t.source.start if t.source else 0)
