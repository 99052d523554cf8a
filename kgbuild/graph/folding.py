"""Records that say the same thing become one claim, and claims that disagree are flagged."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kgbuild.core.records import VALUE_TYPES, digest
from kgbuild.graph.literals import read_value
from kgbuild.graph.model import Claim, Detail, Placed
from kgbuild.graph.placing import noun
from kgbuild.graph.time import period_of

Particulars = frozenset[tuple[str, str]]

# The sentence's own verb ("is", "lies in the") says these less well than their key does.
_WORDINGS = {"located_in": "located in", "part_of": "part of", "is_a": "is a"}


def fold(placed: Sequence[Placed]) -> list[Claim]:
    groups: dict[tuple[object, ...], list[Placed]] = defaultdict(list)
    for row in placed:
        triple = row.statement.triple
        ends = row.subject.id, row.statement.relation, row.object.id if row.object else None
        groups[*ends, triple.negated, triple.modality, triple.context].append(row)
    claims = []
    for key, group in groups.items():
        for particulars, rows in _by_particulars(group):
            claims.append(_claim(digest(*key, sorted(particulars)), rows))
            for row in rows:
                row.claim = claims[-1]
    return claims


def _particulars(details: Sequence[Detail], lang: str) -> Particulars:
    def identity(detail: Detail) -> str:
        if detail.type in VALUE_TYPES:
            return read_value(detail.label, detail.type, lang).text
        return detail.node.id if detail.node else " ".join(noun(detail.label))

    return frozenset(((detail.role or "").lower(), identity(detail)) for detail in details)


def _by_particulars(group: list[Placed]) -> Iterator[tuple[Particulars, list[Placed]]]:
    """ "Sold it to Orlin" and "sold it to Borel" are two claims, but the fact "sold it" is further
    evidence for "sold it to Orlin" when nothing else is said."""
    variants: dict[Particulars, list[Placed]] = defaultdict(list)
    for row in group:
        variants[_particulars(row.details, row.statement.lang)].append(row)
    fullest = max(variants, key=len)
    if group[0].statement.triple.fact and all(variant <= fullest for variant in variants):
        yield fullest, group
    else:
        yield from variants.items()


def _claim(id_: str, rows: list[Placed]) -> Claim:
    rows = sorted(rows, key=lambda row: -row.statement.triple.confidence)
    first, relation = rows[0], rows[0].statement.relation
    wordings = (row.statement.triple.predicate for row in rows if not row.statement.swapped)
    wording = next(wordings, None) or _active_wording(first)
    if first.statement.triple.fact:
        wording = _WORDINGS.get(relation, wording)
    return Claim(
        id_,
        first.subject,
        relation,
        first.object,
        wording,
        [row.statement.triple for row in rows],
        max((row.details for row in rows), key=len),
        standard=relation if any(row.statement.triple.standard for row in rows) else None,
        period=period_of(row.statement.triple for row in rows),
    )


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


def flag_conflicts(claims: Sequence[Claim]) -> None:
    """A fact conflicts with another sentence that negates it, or reports its denial."""
    denials: dict[tuple[object, ...], list[Claim]] = defaultdict(list)
    for claim in claims:
        if claim.negated and claim.modality in ("asserted", "reported"):
            denials[_topic(claim)].append(claim)
    relations = {denial[0].relation for denial in denials.values()}
    for fact in claims:
        if fact.relation in relations and fact.fact:
            for denial in denials.get(_topic(fact), ()):
                if _contradicts(denial, fact):
                    fact.conflicts = (*fact.conflicts, denial)
                    denial.conflicts = (*denial.conflicts, fact)


def _topic(claim: Claim) -> tuple[object, ...]:
    """Two documents' "the plant" are two nodes, but one firm's closing it is one question."""
    target = claim.object
    loose = target is not None and target.type == "CONCEPT"
    return claim.subject, claim.relation, noun(target.label) if target and loose else target


def _contradicts(denial: Claim, fact: Claim) -> bool:
    """ "Did not buy it in 2018" leaves "bought it in 2019" standing."""
    if not _particulars(denial.details, denial.lang) <= _particulars(fact.details, fact.lang):
        return False
    sentences = {(s.doc, s.start, s.text) for c in (denial, fact) for s, _ in c.quotations()}
    return fact.inferred or len(sentences) != 1
