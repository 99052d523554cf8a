"""Dated claims in order."""

from collections.abc import Sequence

from kgbuild.graph.model import Claim, Node
from kgbuild.query.index import Index
from kgbuild.query.index_tables import day_of
from kgbuild.query.paths import strength


def timeline(index: Index, nodes: Sequence[Node] = ()) -> list[Claim]:
    """The dated claims about `nodes`, or all of them. A period stands at its start."""
    claims = (
        {claim for node in nodes for claim in index.claims_of(node)} if nodes else index.dated()
    )
    dated = [claim for claim in claims if day_of(claim) and not claim.inferred]
    return sorted(dated, key=lambda claim: (day_of(claim), strength(claim)))


def when(claim: Claim) -> str:
    if claim.start and claim.end:
        return f"{claim.start} to {claim.end}"
    if claim.start:
        return f"from {claim.start}"
    return claim.date or f"until {claim.end}"
