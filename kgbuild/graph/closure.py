"""The transitive closure of the facts, with a proof for each new edge."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from kgbuild.core.errors import KgbuildError
from kgbuild.core.records import VALUE_TYPES, Triple, digest
from kgbuild.graph import words as lists
from kgbuild.graph.model import Claim, Node
from kgbuild.graph.name_parts import words

TRANSITIVE = frozenset({"located_in", "part_of"})
# A longer proof names the inferred edge before it, or the proofs would outgrow the closure.
LONGEST_PROOF = 10

Steps = dict[str, dict[Node, list[Claim]]]


def infer(claims: Sequence[Claim], relations: Collection[str], limit: int) -> list[Claim]:
    """The facts that follow from `claims` and that no source states."""
    steps: Steps = defaultdict(lambda: defaultdict(list))
    for claim in claims:
        if (claim.relation in relations or claim.relation == "part_of") and _chains(claim):
            steps[claim.relation][claim.subject].append(claim)
    starts = [(r, start) for r in sorted(relations) for start in list(steps[r])]
    stated = {
        (c.subject, c.relation, c.object) for c in claims if c.fact and c.relation in relations
    }

    # Counting is far cheaper than building, so a closure that is too large is refused at once.
    new = (
        1 for r, s in starts for step in _reach(s, r, steps) if (s, r, step.object) not in stated
    )
    if sum(islice(new, limit + 1)) > limit:
        raise KgbuildError(
            f"the closure over {', '.join(sorted(relations))} would add more than the limit of "
            f"{limit:,} edges; raise it with --closure-limit N"
        )
    return [claim for r, start in starts for claim in _conclusions(start, r, steps, stated)]


def _chains(claim: Claim) -> bool:
    if not claim.fact or claim.object is None or claim.object.type in VALUE_TYPES:
        return False
    ended = any(
        d.type == "DATE" and words(d.role or "")[0] in lists.UNTIL | lists.BEFORE
        for d in claim.details
    )
    return not ended and "UNRESOLVED" not in (claim.subject.type, claim.object.type)


def _reach(start: Node, relation: str, steps: Steps) -> Iterator[Claim]:
    """Breadth first, the last step to each node that `start` reaches."""
    seen, queue = {start}, deque([start])
    while queue:
        node = queue.popleft()
        onward = steps[relation].get(node, [])
        if relation == "located_in" and node is not start and node in steps["part_of"]:
            # What lies in a district lies in the country that the district is part of.
            wholes = steps["part_of"][node]
            onward = [*onward, *(s for s in wholes if s.object and s.object.type == "PLACE")]
        for step in onward:
            if step.object and step.object not in seen:
                seen.add(step.object)
                queue.append(step.object)
                yield step


def _conclusions(
    start: Node, relation: str, steps: Steps, stated: Collection[tuple[Node, str, Node | None]]
) -> Iterator[Claim]:
    proofs: dict[Node | None, tuple[Claim, ...]] = {start: ()}
    for step in _reach(start, relation, steps):
        proof = proofs[step.object] = (*proofs[step.subject], step)
        if step.object and (start, relation, step.object) not in stated:
            claim = _conclusion(start, relation, step.object, proof)
            if len(proof) >= LONGEST_PROOF:
                proofs[step.object] = (claim,)
            yield claim


def _conclusion(subject: Node, relation: str, target: Node, proof: Sequence[Claim]) -> Claim:
    id_, wording = digest("inferred", subject.id, relation, target.id), proof[0].wording
    record = Triple(
        id=id_,
        subject=subject.label,
        predicate=wording,
        object=target.label,
        relation=relation,
        subject_type=subject.type,
        object_type=target.type,
        subject_text=subject.label,
        object_text=target.label,
        source=None,
        confidence=min(step.confidence for step in proof),
        via=None,
        subject_id=subject.id,
        object_id=target.id,
        inferred=True,
        premises=tuple(step.evidence[0].id for step in proof),
    )
    return Claim(id_, subject, relation, target, wording, [record], premises=proof)
