"""Turns propositions and claims into records, each with the span of its source text."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from kgbuild.claims.types import Claim, Found, Unit
from kgbuild.core.identity import proposition_id, triple_id
from kgbuild.core.limits import PASSAGE_CHARACTERS, PROPOSITIONS_PER_SENTENCE
from kgbuild.core.outcome import Failure, Reject, Result
from kgbuild.core.records import (
    UNNAMED_TYPES,
    VALUE_TYPES,
    Document,
    Proposition,
    Qualifier,
    Source,
    Triple,
)
from kgbuild.core.stance import Stance
from kgbuild.documents import removed
from kgbuild.syntax.analysis import Analysis
from kgbuild.syntax.tree import Word
from kgbuild.values import value_of

# The counts of model replies that could not be used. A result with either is not to be cached.
UNUSABLE = ("propositioner_failed", "extractor_failed")
# The rejects that no engine produced, by their stage.
_COUNTED_APART = {"reading": "removed", "sentence": "barren"}


def propositions(units: Sequence[Unit], propositioner: str) -> list[Proposition]:
    records: dict[str, Proposition] = {}
    for unit in units:
        source = unit.analysis.source(unit.sentences, antecedents(unit))
        stance = unit.stance or Stance()
        record = Proposition(
            id="",
            text=unit.text,
            source=source,
            depth=unit.depth,
            atomic=unit.atomic,
            negated=stance.negated,
            modality=stance.modality,
            context=stance.context,
            propositioner=propositioner,
            extra={"names": names} if (names := names_in(unit)) else {},
        )
        record = replace(record, id=proposition_id(record))
        records.setdefault(record.id, record)
    return list(records.values())


def triples(found: Sequence[Found], propositioner: str, extractor: str) -> list[Triple]:
    return distinct(
        triple(
            claim,
            unit.analysis.source(unit.sentences, claim.rests_on),
            extractor,
            *((unit.text, propositioner) if unit.proposition else ()),
        )
        for unit, claim in found
    )


def triple(
    claim: Claim,
    source: Source,
    extractor: str,
    proposition: str | None = None,
    propositioner: str | None = None,
) -> Triple:
    stance = claim.stance or Stance()
    target = claim.object
    qualifiers = tuple(Qualifier(q.role, q.label, q.type, q.text) for q in claim.qualifiers)
    record = Triple(
        id="",
        subject=claim.subject.label,
        predicate=claim.predicate,
        object=target.label if target else None,
        relation=claim.relation,
        subject_type=claim.subject.type,
        object_type=target.type if target else None,
        subject_text=claim.subject.text,
        object_text=target.text if target else None,
        source=source,
        confidence=round(claim.confidence, 3),
        qualifiers=qualifiers,
        negated=stance.negated,
        modality=stance.modality,
        context=stance.context,
        via="direct" if proposition is None else "prop",
        propositioner=propositioner,
        extractor=extractor,
        proposition=proposition,
        standard=claim.standard,
        clear=claim.clear,
        ended=claim.ended,
        lemma=claim.lemma,
        voice=claim.voice,
    )
    return replace(record, id=triple_id(record))


def with_values(record: Triple) -> Triple:
    """Give each qualifier that is a date or an amount its `value`."""
    source = record.source
    if source is None or not any(q.type in VALUE_TYPES for q in record.qualifiers):
        return record
    qualifiers = []
    for qualifier in record.qualifiers:
        if qualifier.type in VALUE_TYPES and qualifier.value is None:
            value, unit = value_of(qualifier.label, qualifier.type, source.lang, source.date)
            qualifier = replace(qualifier, value=value, unit=unit)
        qualifiers.append(qualifier)
    return replace(record, qualifiers=tuple(qualifiers))


def distinct(records: Iterable[Triple]) -> list[Triple]:
    first: dict[str, Triple] = {}
    for record in records:
        first.setdefault(record.id, record)
    return list(first.values())


def antecedents(unit: Unit) -> list[Word]:
    """The earlier mentions behind the names that a proposition has and its sentence lacks."""
    worded = " ".join(sentence.tree.text for sentence in unit.sentences)
    return [
        antecedent
        for label, _, antecedent in _meanings(unit)
        if antecedent and label in unit.text and label not in worded
    ]


def names_in(unit: Unit) -> dict[str, str]:
    """The type of each of the source's names that a proposition holds."""
    return {
        label: kind
        for label, kind, _ in _meanings(unit)
        if kind not in UNNAMED_TYPES and label in unit.text
    }


def _meanings(unit: Unit) -> Iterator[tuple[str, str, Word | None]]:
    """The label, type and antecedent of all that a unit's sentences name or refer to."""
    for sentence in unit.sentences:
        for entity in sentence.tree.entities:
            yield entity.label, entity.type, entity.antecedent
        for word in sentence.tree.words:
            for reference in filter(None, (word.reference, word.dropped)):
                yield reference.label, reference.type, reference.antecedent


def count_sentences(result: Result, analysis: Analysis) -> None:
    result.counts["sentences"] = len(analysis.sentences)
    if any(sentence.passage.cut for sentence in analysis.sentences):
        result.warnings.append(
            f"a sentence of over {PASSAGE_CHARACTERS:,} characters was read in windows"
        )


def count_propositions(result: Result, units: Sequence[Unit]) -> None:
    for unit in units:
        result.counts["propositions" if unit.atomic else "unstable"] += 1
    if result.counts["unstable"] > PROPOSITIONS_PER_SENTENCE:
        crowded = Counter(unit.sentences[0] for unit in units if not unit.atomic)
        if max(crowded.values()) > PROPOSITIONS_PER_SENTENCE:
            result.warnings.append(
                f"a sentence is over the limit of {PROPOSITIONS_PER_SENTENCE} propositions, "
                "so only its direct triples can be used"
            )


def set_aside(unit: Unit, stage: str, reason: str, **item: object) -> None:
    """Record what an engine gave for `unit` and why it is not used."""
    span = {"start": unit.sentences[0].start, "end": unit.sentences[-1].end, "text": unit.text}
    unit.result.rejects.append(Reject(unit.result.doc, stage, reason, {**span, **item}))


def note_removed(result: Result, document: Document) -> None:
    """What reading took out of the document, such as menus and running heads."""
    for text, reason in removed(document):
        result.rejects.append(Reject(result.doc, "reading", reason, {"text": text}))


def note_barren(result: Result, analysis: Analysis) -> None:
    """The sentences that no triple comes from, and that no other reject accounts for."""
    spans = [(t.source.start, t.source.end) for t in result.triples if t.source]
    spans += [(r.item["start"], r.item["end"]) for r in result.rejects if r.stage == "extractor"]
    spans.sort()
    reach = list(accumulate((end for _, end in spans), max))
    for sentence in analysis.sentences:
        before = bisect_left(spans, (sentence.end, 0))
        if not before or reach[before - 1] <= sentence.start:
            start, end = sentence.start, sentence.end
            item = {"start": start, "end": end, "text": analysis.document.text[start:end]}
            result.rejects.append(Reject(result.doc, "sentence", "it gave no triple", item))


def tally(result: Result) -> None:
    """Close a result's counts, and say where an engine failed, so that it is not "no facts"."""
    for count in UNUSABLE:
        if (failed := result.counts[count]) and not result.failures:
            role = count.removesuffix("_failed")
            reason = next(r.reason for r in result.rejects if "reply" in r.item and r.stage == role)
            note = f"the {role} failed on {failed} of its texts ({reason})"
            if result.triples or result.propositions:
                result.warnings.append(note)
            else:
                result.failures.append(Failure(result.doc, note))
    result.counts["triples"] = len(result.triples)
    for reject in result.rejects:
        result.counts[_COUNTED_APART.get(reject.stage, "rejected")] += 1
    result.counts = +result.counts
