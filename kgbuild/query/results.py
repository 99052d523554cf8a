"""Results as JSON values: what `--json` prints, the API returns and the MCP server sends."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from kgbuild.core.jsonl import to_json
from kgbuild.graph.model import Claim, Node
from kgbuild.query.paths import Connection, Path, proof, rests_on_facts, worded
from kgbuild.query.questions.answering import Answer, Outcome
from kgbuild.query.retrieval import Passage

Json: TypeAlias = dict[str, Any]


def entity(node: Node) -> Json:
    return _term(node) | {"aliases": list(node.aliases), "mentions": node.mentions}


def claim(stated: Claim) -> Json:
    shared = (
        "relation standard fact negated modality context inferred confidence start end date ended"
    )
    return {
        "id": stated.id,
        "text": worded(stated),
        "subject": _term(stated.subject),
        "object": stated.object and _term(stated.object),
        "qualifiers": [
            {"role": d.role, "label": d.label, "type": d.type, "id": d.node and d.node.id}
            for d in stated.details
        ],
        **{name: getattr(stated, name) for name in shared.split()},
        "conflicts": [other.id for other in stated.conflicts],
        "evidence": _evidence([stated]),
    }


def paths(connection: Connection) -> list[Json]:
    found = [_path(path, connection.weak) for path in connection.paths]
    return found + [_path(path, False) for path in connection.of_facts or ()]


def outcome(found: Outcome, passages: Sequence[Passage]) -> Json:
    return {
        "answers": list(map(_answer, found.answers)),
        "hedged": list(map(_answer, found.hedged)),
        "passages": list(map(_passage, passages)),
        "names": {text: list(map(_term, nodes)) for text, nodes in found.names.items()},
        "unknown": found.unknown,
    }


def _term(node: Node) -> Json:
    return {"id": node.id, "label": node.label, "type": node.type}


def _evidence(claims: Iterable[Claim]) -> list[Json]:
    """An inferred claim's record is followed by those of its premises."""
    parts = dict.fromkeys(part for stated in claims for part in (stated, *proof(stated)))
    return [to_json(triple) for part in parts for triple in part.evidence]


def _answer(found: Answer) -> Json:
    id_ = found.node and found.node.id
    return {"label": found.label, "id": id_, "evidence": _evidence(found.claims)}


def _path(path: Path, weak: bool) -> Json:
    steps = [
        {"from": _term(step.start), "to": _term(step.end), "claims": list(map(claim, step.claims))}
        for step in path
    ]
    return {"fact": rests_on_facts(path), "through_nouns": weak, "steps": steps}


def _passage(passage: Passage) -> Json:
    names = ("doc", "page", "start", "end", "lang", "text")
    source = {name: getattr(passage.source, name) for name in names}
    return source | {"meta": dict(passage.source.meta), "extracted": passage.extracted}
