"""Claims in words, each with its quotations or its proof: for `why`, `ask` and `timeline`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from kgbuild.graph.model import Claim, Node, citation
from kgbuild.query.paths import Connection, Path, proof, route, worded
from kgbuild.query.questions.answering import Answer, Outcome
from kgbuild.query.retrieval import Passage
from kgbuild.query.timeline import when


class Line(NamedTuple):
    """`kind` is heading, claim, hedge, quotation or note."""

    depth: int
    kind: str
    text: str


GAP = Line(0, "note", "")
_HEDGED = "Denied, hedged or only reported"


def about(node: Node, claims: Sequence[Claim]) -> Iterator[Line]:
    """An entity's facts, then what is denied, doubted or only reported of it."""
    also = f"; also {', '.join(node.aliases)}" if node.aliases else ""
    yield Line(
        0, "heading", f"{node.label} ({node.type}, {_count(node.mentions, 'mention')}{also})"
    )
    for title, fact in (("Facts", True), (_HEDGED, False)):
        if chosen := [claim for claim in claims if claim.fact == fact]:
            yield GAP
            yield Line(0, "heading", f"{title} ({len(chosen)})")
            for claim in chosen:
                yield from _explained(claim, 1)


def between(start: Node, end: Node, connection: Connection, limit: int) -> Iterator[Line]:
    """Each list of paths may hold one more than `limit`, which shows that there are more."""
    if start is end:
        yield Line(0, "note", f"Both names are {start.label}.")
    elif not connection.paths:
        yield Line(0, "note", f"No path connects {start.label} and {end.label}.")
    elif connection.weak:
        yield Line(0, "note", "Only common nouns link these two, so the link may mean little.")
    yield from _paths(connection.paths, limit, "Path")
    if connection.of_facts is not None:
        yield GAP
        yield from _paths(connection.of_facts, limit, "Path of facts")
        if not connection.of_facts:
            yield Line(0, "note", "Facts alone do not connect them.")


def answered(outcome: Outcome, passages: Sequence[Passage], limit: int) -> Iterator[Line]:
    """The answers with their claims. Without one, the nearest sentences."""
    for text, nodes in outcome.names.items():
        if any(node.label.casefold() != text.casefold() for node in nodes):
            labels = " or ".join(dict.fromkeys(node.label for node in nodes[:limit]))
            yield Line(0, "note", f'"{text}" is taken to be {labels}.')
    for name in outcome.unknown:
        yield Line(0, "note", f'The graph has no entity named "{name}".')
    yield from _answers(outcome.answers, limit, 0)
    if not outcome.answers:
        yield Line(0, "heading", "No fact in the graph answers that.")
    if outcome.hedged:
        yield from (GAP, Line(0, "heading", _HEDGED))
        yield from _answers(outcome.hedged, limit, 1)
    if passages and not outcome.answers:
        yield from (GAP, Line(0, "heading", "Nearest sentences"))
        for source, extracted in passages:
            yield Line(1, "quotation", f'"{" ".join(source.text.split())}"')
            yield Line(1, "note", citation(source) + ("" if extracted else "  (gave no claim)"))


def phrased(text: str, cited: Mapping[int, Claim]) -> Iterator[Line]:
    yield Line(0, "heading", "In a language model's words")
    yield Line(1, "quotation", text)
    for number, claim in cited.items():
        places = "; ".join(dict.fromkeys(citation(source) for source, _ in claim.quotations()))
        yield Line(1, "note", f"[{number}] {worded(claim)}  ({places or 'inferred'})")


def in_order(claims: Sequence[Claim]) -> Iterator[Line]:
    for date, same in groupby(claims, key=when):
        yield Line(0, "heading", date)
        for claim in same:
            yield from _explained(claim, 1)


def _answers(answers: Sequence[Answer], limit: int, depth: int) -> Iterator[Line]:
    for answer in answers[:limit]:
        yield Line(depth, "hedge" if depth else "heading", answer.label)
        for claim in answer.claims:
            yield from _explained(claim, depth + 1)
    if len(answers) > limit:
        yield Line(depth, "note", f"({_count(len(answers) - limit, 'more answer')}; see --limit)")


def _paths(paths: Sequence[Path], limit: int, title: str) -> Iterator[Line]:
    for number, path in enumerate(paths[:limit], 1):
        if number > 1:
            yield GAP
        yield Line(0, "heading", f"{title} {number}, {_count(len(path), 'step')}: {route(path)}")
        for step in path:
            for claim in step.claims[:limit]:
                yield from _explained(claim, 1)
            if (more := len(step.claims) - limit) > 0:
                yield Line(1, "note", f"({_count(more, 'more claim')} for this step; see --limit)")
    if len(paths) > limit:
        yield Line(0, "note", "There are more paths of this length; raise --limit to see them.")


def _explained(claim: Claim, depth: int) -> Iterator[Line]:
    yield _stated(claim, depth)
    for premise in proof(claim):
        yield from _explained(premise, depth + 1)
    yield from _quoted(claim, depth + 1)
    for other in claim.conflicts:
        yield Line(depth + 1, "hedge", f"conflicts with: {_stated(other, 0).text}")
        yield from _quoted(other, depth + 2)


def _stated(claim: Claim, depth: int) -> Line:
    notes = ", ".join(claim.hedges) + (f": {claim.context}" if claim.context else "")
    if claim.inferred:
        notes = "inferred"
    elif claim.ended and claim.fact and not claim.end:
        notes = "ended"
    text = worded(claim) + (f"  [{notes}]" if notes else "")
    return Line(depth, "claim" if claim.fact else "hedge", text)


def _quoted(claim: Claim, depth: int) -> Iterator[Line]:
    score = "" if claim.entailment is None else f", entailment {claim.entailment:.2f}"
    scores = f"  (confidence {claim.confidence:.2f}{score})"
    quotations = sorted(claim.quotations(), key=lambda pair: (pair[0].doc, pair[0].start))
    for number, (source, _) in enumerate(quotations, 1):
        yield Line(depth, "quotation", f'"{" ".join(source.text.split())}"')
        if source.before:
            yield Line(depth, "note", f'after "{" ".join(source.before.split())}"')
        yield Line(depth, "note", citation(source) + (scores if number == len(quotations) else ""))


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
