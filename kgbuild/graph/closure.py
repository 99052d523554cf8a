"""The transitive closure of the facts, with a proof for each new edge."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from kgbuild.core.errors import KgbuildError
from kgbuild.core.records import VALUE_TYPES, Triple, digest
from kgbuild.graph import words as lists
from kgbuild.graph.model import Claim, Node
from kgbuild.graph.name_parts import words
from kgbuild.schema.standard import IMPLIED

TRANSITIVE = frozenset({"located_in", "part_of"})
# A longer proof names the inferred edge before it, or the proofs would outgrow the closure.
LONGEST_PROOF = 10


class Step(NamedTuple):
    """A claim as a link of a chain, which may be in the ends of one of its open wordings."""

    subject: Node
    object: Node
    claim: Claim


Steps = dict[str, dict[Node, list[Step]]]


def infer(claims: Sequence[Claim], relations: Collection[str], limit: int) -> list[Claim]:
    """The facts that follow from `claims` and that no source states."""
    steps: Steps = defaultdict(lambda: defaultdict(list))
    stated: set[tuple[Node, str, Node | None]] = set()
    for claim in claims:
        for relation, step in _links(claim):
            if relation in relations or relation == "part_of":
                stated.add((step.subject, relation, step.object))
                if _chains(step):
                    steps[relation][step.subject].append(step)
    starts = [(r, start) for r in sorted(relations) for start in list(steps[r])]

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


def _links(claim: Claim) -> Iterator[tuple[str, Step]]:
    """A fact under each of its keys. A firm that is headquartered in a place is located there."""
    for said in (claim, *claim.wordings) if claim.fact else ():
        if said.object:
            step = Step(said.subject, said.object, claim)
            yield said.standard or said.relation, step
            if "located_in" in IMPLIED.get(said.standard or "", ()):
                yield "located_in", step


def _chains(step: Step) -> bool:
    claim, types = step.claim, (step.subject.type, step.object.type)
    if claim.ended or step.object.type in VALUE_TYPES or "UNRESOLVED" in types:
        return False
    roles = (words(detail.role or "")[0] for detail in claim.details if detail.type == "DATE")
    return bool(claim.end) or (lists.UNTIL | lists.BEFORE).isdisjoint(roles)


def _reach(start: Node, relation: str, steps: Steps) -> Iterator[Step]:
    """Breadth first, the last step to each node that `start` reaches."""
    seen, queue = {start}, deque([start])
    while queue:
        node = queue.popleft()
        onward = steps[relation].get(node, [])
        if relation == "located_in" and node is not start and node in steps["part_of"]:
            # What lies in a district lies in the country that the district is part of.
            wholes = steps["part_of"][node]
            onward = [*onward, *(s for s in wholes if s.object.type == "PLACE")]
        for step in onward:
            if step.object not in seen:
                seen.add(step.object)
                queue.append(step.object)
                yield step


def _conclusions(
    start: Node, relation: str, steps: Steps, stated: Collection[tuple[Node, str, Node | None]]
) -> Iterator[Claim]:
    proofs: dict[Node, tuple[Claim, ...]] = {start: ()}
    for step in _reach(start, relation, steps):
        proof = proofs[step.object] = (*proofs[step.subject], step.claim)
        if (start, relation, step.object) not in stated:
            claim = _conclusion(start, relation, step.object, proof)
            if len(proof) >= LONGEST_PROOF:
                proofs[step.object] = (claim,)
            yield claim


def _conclusion(subject: Node, relation: str, target: Node, proof: Sequence[Claim]) -> Claim:
    id_, first = digest("inferred", subject.id, relation, target.id), proof[0]
    same = first.relation == relation and first.subject is subject
    wording = first.wording if same else relation.replace("_", " ")
    standard = relation in (first.standard, *IMPLIED.get(first.standard or "", ()))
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
        standard=standard,
        clear=all(step.clear for step in proof),
        premises=tuple(step.evidence[0].id for step in proof),
    )
    claim = Claim(id_, subject, relation, target, wording, [record], premises=proof)
    claim.standard = relation if standard else None
    return claim
