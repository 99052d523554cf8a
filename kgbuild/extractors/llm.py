"""Triples from a prompted model: open ones, or a schema's relation for each pair of entities."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

from kgbuild.claims.recording import set_aside
from kgbuild.claims.reply_counts import account, limit_for
from kgbuild.claims.types import Claim, Unit
from kgbuild.extractors.bare_claims import bare_claim
from kgbuild.extractors.entity_pairs import Span, closed_claim, fits, named, spans_in
from kgbuild.models.llm import prompts, replies
from kgbuild.models.llm.generation import Model
from kgbuild.models.llm.messages import Request
from kgbuild.models.llm.replies import Parsed, Row
from kgbuild.models.setup import Setup
from kgbuild.schema import Relation, Schema, load_schema

# A model gives no score; grounding lowers this one as far as a claim strays from the source.
CONFIDENCE = 0.85
MOST_PAIRS = 300

Pair = tuple[Span, Span]


class LlmExtractor:
    name = "llm"

    def __init__(self, setup: Setup) -> None:
        self._schema = load_schema(setup.options)
        default = prompts.shipped("relation" if self._schema else "triples")
        self._template = prompts.for_run(setup.options) or default
        self._model = Model(setup, "extractor")

    def extract(self, units: Sequence[Unit]) -> list[list[Claim]]:
        return self._closed(units, self._schema) if self._schema else self._open(units)

    def _open(self, units: Sequence[Unit]) -> list[list[Claim]]:
        requests = [
            Request(prompts.fill(self._template, text=unit.text), limit_for(unit.text))
            for unit in units
        ]
        claims = []
        for unit, (reply, parsed) in zip(
            units, self._model.ask(requests, replies.rows), strict=True
        ):
            account(unit, "extractor", reply, parsed)
            claims.append([bare_claim(row, CONFIDENCE) for row in parsed.items])
        return claims

    def _closed(self, units: Sequence[Unit], schema: Schema) -> list[list[Claim]]:
        spans = {unit: spans_in(unit) for unit in units}
        questions = [(unit, p) for unit in units for p in self._pairs(unit, spans[unit], schema)]
        requests = [self._request(unit, pair, schema) for unit, pair in questions]
        claims: dict[Unit, list[Claim]] = {unit: [] for unit in units}
        answers = self._model.ask(requests, partial(_choice, schema))
        for (unit, pair), (reply, parsed) in zip(questions, answers, strict=True):
            account(unit, "extractor", reply, parsed)
            for row in parsed.items:
                outcome = _checked(row, pair, spans[unit], schema)
                if isinstance(outcome, str):
                    set_aside(unit, "extractor", outcome, triple=row)
                else:
                    claims[unit].append(outcome)
        return [claims[unit] for unit in units]

    def _pairs(self, unit: Unit, spans: list[Span], schema: Schema) -> Sequence[Pair | None]:
        """The pairs that some relation fits. A prompt that names no pair is asked just once."""
        if "{head}" not in self._template:
            return [None]
        nearest: dict[frozenset[str], Pair] = {}
        for pair in sorted(combinations(spans, 2), key=lambda p: p[1].start - p[0].end):
            nearest.setdefault(frozenset(span.label for span in pair), pair)
        pairs = [pair for pair in nearest.values() if _candidates(schema, pair)]
        if len(pairs) > MOST_PAIRS:
            reason = (
                f"of its {len(pairs)} pairs of entities, the nearest {MOST_PAIRS} were asked about"
            )
            set_aside(unit, "extractor", reason)
        return sorted(pairs[:MOST_PAIRS], key=lambda pair: (pair[0].start, pair[1].start))

    def _request(self, unit: Unit, pair: Pair | None, schema: Schema) -> Request:
        relations = _candidates(schema, pair) if pair else schema.relations
        listed = "\n".join(f"- {r.name}: {r.description or r.words}" for r in relations)
        head, tail = (span.text for span in pair) if pair else ("", "")
        prompt = prompts.fill(
            self._template, text=unit.text, relations=listed, head=head, tail=tail
        )
        return Request(prompt, limit_for(head + tail if pair else unit.text))


def _candidates(schema: Schema, pair: Pair) -> list[Relation]:
    return [r for r in schema.relations if fits(schema, r, *pair) or fits(schema, r, *pair[::-1])]


def _choice(schema: Schema, reply: str, cut: bool) -> Parsed[Row]:
    """Lines of triples, or a relation's name alone, which leaves both ends empty."""
    parsed = replies.rows(reply, cut)
    name = replies.answer(reply).rpartition(":")[2]
    return Parsed((("", name, ""),)) if parsed.fault and not cut and named(schema, name) else parsed


def _checked(row: Row, pair: Pair | None, spans: list[Span], schema: Schema) -> Claim | str:
    if not row[0] and pair and (relation := named(schema, row[1])):
        subject, target = pair if fits(schema, relation, *pair) else pair[::-1]
        row = subject.text, row[1], target.text
    return closed_claim(schema, row, [*(pair or ()), *spans], CONFIDENCE)
