"""What `scoring` weighs of a standard triple, beside the model's own probability."""

from collections.abc import Mapping, Sequence
from math import log, sqrt

from kgbuild.extractors.standard.ends import End
from kgbuild.extractors.standard.model import Proposal
from kgbuild.schema import Relation
from kgbuild.syntax.tree import Word

Key = tuple[str, str, str]
_PARTS = ("subject", "relation", "object")


def traits(proposal: Proposal, relation: Relation, subject: End, target: End) -> dict[str, float]:
    hedged = proposal.marks["hedged"]
    found = {
        f"subject {proposal.subject.kind}": 1.0,
        f"object {proposal.object.kind}": 1.0,
        f"{relation.name} from {proposal.subject.kind} to {proposal.object.kind}": 1.0,
        "odd type": sum(
            bool(wanted) and end.argument.type not in (*wanted, "UNRESOLVED")
            for end, wanted in ((subject, relation.subject_types), (target, relation.object_types))
        ),
        "longest name": max(len(end.argument.label.split()) for end in (subject, target)) / 4,
        "far apart": log(1 + abs(proposal.subject.start - proposal.object.start) / 40),
        "hedge unsure": 2 * sqrt(min(hedged, 1 - hedged)),
        "reference unsure": 1 - subject.certainty * target.certainty,
        **{f"doubt of {part}": 2 * sqrt(doubt) for part, doubt in proposal.doubts.items()},
    }
    if subject.words and target.words:
        found |= _of_path(subject.words, target.words)
    return found


def _of_path(first: Sequence[Word], second: Sequence[Word]) -> dict[str, float]:
    """The words between two ends in the tree."""
    if first[-1].tree is not second[-1].tree:
        return {"ends in two trees": 1.0}
    steps = first[-1].path_to(second[-1])
    between = {*steps, *(word.head for word in steps if word.head)} - {*first, *second}
    return {
        "path length": log(1 + len(between)),
        "verbs on the path": log(1 + sum(word.pos == "VERB" for word in between)),
        "a name on the path": any(word.name for word in between),
        **{f"path takes {word.dep}": 1.0 for word in steps},
    }


def rivalry(own: Key, chances: Mapping[Key, float]) -> dict[str, float]:
    """By how much the sentence's likeliest claim that differs in one part is likelier."""
    found: dict[str, float] = {}
    for other, chance in chances.items():
        differing = [part for part, a, b in zip(_PARTS, own, other, strict=True) if a != b]
        if len(differing) == 1:
            found[f"rival {differing[0]}"] = 1.0
            lead = f"lead of a rival {differing[0]}"
            found[lead] = max(found.get(lead, 0.0), _sureness(chance) - _sureness(chances[own]))
    return found


def _sureness(chance: float) -> float:
    return -log(1.001 - chance) / 3
