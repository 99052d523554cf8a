"""Deduplication: merges the records that state the same thing into one claim."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kgbuild.core.records import digest
from kgbuild.graph.model import Claim, Placed
from kgbuild.graph.pairing import end_of, partners
from kgbuild.graph.qualifiers import alike, combined, open_variants, standard_variants
from kgbuild.graph.time import ALWAYS, period_of
from kgbuild.schema.standard import EITHER_ORDER

# The sentence's own verb ("is", "lies in the") says these less well than their key does.
_WORDINGS = {"located_in": "located in", "part_of": "part of", "is_a": "is a"}


def fold(placed: Sequence[Placed]) -> list[Claim]:
    """The claims, with each row's `claim` set. An open claim joins the standard one it words."""
    variants = list(_variants(placed))
    standard = {id_: _claim(id_, rows, True) for id_, rows, is_standard in variants if is_standard}
    hosts = partners(
        [row for id_, rows, _ in variants if id_ in standard for row in rows],
        [row for id_, rows, _ in variants if id_ not in standard for row in rows],
    )
    claims = []
    for id_, rows, is_standard in variants:
        if is_standard:
            claims.append(standard[id_])
            continue
        for host, part in _by_host(rows, hosts).items():
            claim = _claim(digest(id_, host.id) if host else id_, part, False)
            if host is None:
                claims.append(claim)
            else:
                absorb(host, claim)
                for row in part:
                    row.claim = host
    return claims


def _variants(placed: Sequence[Placed]) -> Iterator[tuple[str, list[Placed], bool]]:
    """Each distinct claim's id and rows, and whether it is standard."""
    groups: dict[tuple[object, ...], list[Placed]] = defaultdict(list)
    symmetric = {r.statement.relation for r in placed if r.statement.triple.standard} & EITHER_ORDER
    for row in placed:
        triple, relation = row.statement.triple, row.statement.relation
        first, second = row.subject.id, row.object.id if row.object else None
        if relation in symmetric and second and second < first:
            first, second = second, first
        groups[first, relation, second, triple.negated, triple.modality, triple.context].append(row)
    for key, group in groups.items():
        standard = any(row.statement.triple.standard for row in group)
        for particulars, rows in (standard_variants if standard else open_variants)(group):
            yield digest(*key, sorted(particulars)), rows, standard


def _by_host(rows: list[Placed], hosts: dict[Placed, Placed]) -> dict[Claim | None, list[Placed]]:
    """An open claim's other sentences go with it, unless it words several standard claims."""
    found = {hosts[row].claim for row in rows if row in hosts}
    if len(found) < 2:
        return {next(iter(found), None): rows}
    parts: dict[Claim | None, list[Placed]] = defaultdict(list)
    for row in rows:
        parts[hosts[row].claim if row in hosts else None].append(row)
    return parts


def absorb(host: Claim, wording: Claim) -> None:
    """Make an open claim part of a standard one, whose edge takes its key if it runs that way."""
    ends = wording.subject, wording.object
    if host.relation == host.standard:
        if host.standard in EITHER_ORDER and wording.object and ends == (host.object, host.subject):
            host.subject, host.object = wording.subject, wording.object
        if host.subject is wording.subject and end_of(host.object) == end_of(wording.object):
            host.relation, host.wording = wording.relation, wording.wording
    host.wordings = (*host.wordings, wording)
    host.evidence = [*host.evidence, *wording.evidence]
    host.details += tuple(
        detail
        for detail in wording.details
        if not (detail.node and detail.node in (host.subject, host.object))
        and not any(alike(detail, own) for own in host.details)
    )
    if host.period == ALWAYS:
        host.period = wording.period


def _claim(id_: str, rows: list[Placed], standard: bool) -> Claim:
    rows = sorted(rows, key=lambda row: -row.statement.triple.confidence)
    first, relation = rows[0], rows[0].statement.relation
    wordings = (row.statement.triple.predicate for row in rows if not row.statement.swapped)
    wording = next(wordings, None) or _active_wording(first)
    if first.statement.triple.fact:
        wording = _WORDINGS.get(relation, wording)
    details = max((row.details for row in rows), key=len)
    if standard and len(rows) > 1:
        details = combined([*details, *dict.fromkeys(d for row in rows for d in row.details)])
    evidence = [row.statement.triple for row in rows]
    claim = Claim(id_, first.subject, relation, first.object, wording, evidence, details)
    claim.standard, claim.period = relation if standard else None, period_of(evidence)
    for row in rows:
        row.claim = claim
    return claim


def _active_wording(row: Placed) -> str:
    """For a claim that was only put in the passive: "is run by" -> "runs". Else just the key."""
    verb, *rest = row.statement.relation.split("_")
    said = row.statement.triple.predicate.lower().split() or [""]
    participle = row.statement.triple.relation.split("_")[0]
    if row.statement.lang == "en" and row.statement.triple.fact:
        if said[0] in ("is", "are") and row.subject.named:
            verb = re.sub(r"(?<=[^aeiou])y$", "ie", verb)
            verb += "es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s"
        elif said[0] in ("was", "were", "has", "have", "had") and participle in said[1:]:
            verb = participle if participle.endswith(("d", "t")) else f"has {participle}"
    return " ".join([verb, *rest])
