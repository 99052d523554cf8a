"""One document's results, already written as JSONL.

Workers write the lines, the cache keeps them and the output takes them as they are, so a rerun
never has to build a record, and the main process has little to do for each.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from kgbuild.core import jsonl
from kgbuild.core.identity import proposition_id, triple_id
from kgbuild.core.outcome import Failure, Reject, Result
from kgbuild.core.records import Proposition, Triple


@dataclass(frozen=True, slots=True)
class Portion:
    doc: str
    lang: str | None
    lines: bytes
    counts: Mapping[str, int]
    rejects: list[Reject]
    warnings: list[str]
    failures: list[Failure] = field(default_factory=list)
    complete: bool = True  # no engine failed on any of it
    cached: bool = False
    doubtful: Sequence[int] = ()  # the numbers of the lines that are left out by default

    @classmethod
    def of(cls, result: Result) -> "Portion":
        from kgbuild.claims.recording import UNUSABLE

        complete = not result.failures and not any(result.counts[name] for name in UNUSABLE)
        lines = b"".join(map(line_of, [*result.propositions, *result.triples]))
        found = dict(result.counts), result.rejects, result.warnings, result.failures
        return cls(result.doc, result.lang, lines, *found, complete, doubtful=result.doubtful)

    @property
    def size(self) -> int:
        return len(self.lines)

    def records(self) -> Iterator[Any]:
        return (jsonl.from_json(json.loads(line)) for line in self.lines.splitlines())

    def without_doubtful(self, *, listed: bool) -> "Portion":
        """With `listed`, each triple that is left out becomes a reject."""
        if not self.doubtful:
            return self
        lines, doubtful = self.lines.splitlines(keepends=True), set(self.doubtful)
        rejects = [
            Reject(self.doc, "scoring", "its confidence is low", {"triple": json.loads(lines[n])})
            for n in (self.doubtful if listed else ())
        ]
        return replace(
            self,
            lines=b"".join(line for n, line in enumerate(lines) if n not in doubtful),
            counts={
                **self.counts,
                "triples": len(lines) - len(doubtful),
                "doubtful": len(doubtful),
            },
            rejects=[*self.rejects, *rejects],
            doubtful=(),
        )

    def pack(self) -> bytes:
        rejects = [(reject.stage, reject.reason, dict(reject.item)) for reject in self.rejects]
        head = [self.doc, self.lang, self.counts, rejects, self.warnings, self.doubtful]
        return json.dumps(head, default=str).encode() + b"\n" + self.lines

    @classmethod
    def unpack(cls, packed: bytes, doc: str) -> "Portion | None":
        """What was stored for the same content, perhaps under another name, as `doc`'s."""
        head, _, lines = packed.partition(b"\n")
        was, lang, counts, rejected, warnings, doubtful = json.loads(head)
        rejects = [Reject(doc, *reject) for reject in rejected]
        portion = cls(doc, lang, lines, counts, rejects, warnings, cached=True, doubtful=doubtful)
        if was == doc:
            return portion
        if json.dumps(was)[1:-1] in json.dumps([rejected, warnings]):
            return None  # the old name is in free text, where it cannot safely be replaced
        return replace(portion, lines=b"".join(line_of(_moved(r, doc)) for r in portion.records()))


def line_of(record: Any) -> bytes:
    return jsonl.dumps(record).encode() + b"\n"


def _moved(record: Proposition | Triple, doc: str) -> Proposition | Triple:
    assert record.source is not None
    moved = replace(record, source=replace(record.source, doc=doc))
    return replace(
        moved, id=triple_id(moved) if isinstance(moved, Triple) else proposition_id(moved)
    )
