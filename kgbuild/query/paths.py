"""Finding an entity by its name, and the shortest ways from one entity to another."""

import difflib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from kgbuild.graph.model import Claim, KnowledgeGraph, Node
from kgbuild.graph.name_parts import Words, name_key, split_legal_form, without_titles
from kgbuild.graph.words import GROUP_WORDS


class Step(NamedTuple):
    """Every claim that has both nodes among its arguments, the strongest first."""

    start: Node
    end: Node
    claims: Sequence[Claim]


def find(graph: KnowledgeGraph, name: str) -> list[Node]:
    """The nodes with this id or name. A namesake, such as a person and a place, gives several."""
    spellings: list[Callable[[str], object]] = [str, name_key, _bare]
    for named in (True, False):
        nodes = [node for node in graph.members.values() if node.named == named]
        for spelling in spellings:
            wanted = spelling(name)
            if found := [n for n in nodes if wanted in map(spelling, (n.label, *n.aliases))]:
                return sorted(found, key=lambda node: -node.mentions)
    return [graph.members[name]] if name in graph.members else []


def _bare(name: str) -> Words:
    stem = split_legal_form(without_titles(name_key(name), person=True))[0]
    return stem[:-1] if len(stem) > 1 and stem[-1] in GROUP_WORDS else stem


def near_names(graph: KnowledgeGraph, name: str, count: int = 5) -> list[str]:
    """The labels most like `name`: as a whole, or in any run of as many words."""
    wanted = name_key(name)
    matcher = difflib.SequenceMatcher(b=" ".join(wanted))

    def likeness(parts: Words) -> float:
        matcher.set_seq1(" ".join(parts))
        return matcher.ratio() if matcher.real_quick_ratio() > 0.7 < matcher.quick_ratio() else 0

    scored = []
    for node in graph.members.values():
        if node.named or node.type == "CONCEPT":
            keys = [name_key(label) for label in (node.label, *node.aliases)]
            runs = [key[n : n + len(wanted)] for key in keys for n in range(len(key))]
            score = max(*map(likeness, keys), 0.9 * max(map(likeness, runs)))
            if score > 0.7:
                scored.append((not node.named, -round(score, 1), -node.mentions, node.label))
    return list(dict.fromkeys(label for *_, label in sorted(scored)))[:count]


def arguments(claim: Claim) -> list[Node]:
    nodes = (claim.subject, claim.object, *(detail.node for detail in claim.details))
    return [node for node in dict.fromkeys(nodes) if node]


def strength(claim: Claim) -> tuple[object, ...]:
    """Sorts facts first, then what is stated before what is inferred, then the best attested."""
    return not claim.fact, claim.inferred, -len(claim.evidence), -claim.confidence, claim.id


def shortest_paths(
    claims: Sequence[Claim],
    starts: Collection[Node],
    ends: Collection[Node],
    *,
    through_nouns: bool = False,
) -> Iterator[list[Step]]:
    """Follow claims in either direction, by way of named entities only unless `through_nouns`."""
    touching: dict[Node, list[Claim]] = defaultdict(list)
    for claim in sorted(claims, key=strength):
        for node in arguments(claim):
            touching[node].append(claim)
    before: dict[Node, dict[Node, list[Claim]]] = {start: {} for start in starts}
    frontier = list(starts)
    while frontier:
        level: dict[Node, dict[Node, list[Claim]]] = defaultdict(lambda: defaultdict(list))
        for node in frontier:
            for claim in touching[node]:
                for other in arguments(claim):
                    if other not in before:
                        level[other][node].append(claim)
        before.update(level)
        if reached := [end for end in ends if end in level]:
            for end in reached:
                yield from _paths_to(end, before)
            return
        frontier = [n for n in level if n.named or (through_nouns and n.type == "CONCEPT")]


def _paths_to(end: Node, before: dict[Node, dict[Node, list[Claim]]]) -> Iterator[list[Step]]:
    pending: list[tuple[Node, list[Step]]] = [(end, [])]
    while pending:
        node, rest = pending.pop()
        if not before[node]:
            yield rest
        steps = [Step(earlier, node, claims) for earlier, claims in before[node].items()]
        steps.sort(key=lambda step: strength(step.claims[0]), reverse=True)
        pending += [(step.start, [step, *rest]) for step in steps]
