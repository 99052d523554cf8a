"""CaRB, and Re-OIE2016 in its format: token overlap with gold tuples, slot by slot."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from kgbuild.core.errors import InputError
from kgbuild.core.records import Triple
from kgbuild.evaluation.data import read_lines
from kgbuild.evaluation.scores import Ranking, Step

_FORMS_OF_BE = frozenset({"be", "is", "am", "are", "was", "were", "been", "being"})
_SAYING = ("said", "told", "added", "adds", "says")


class Extraction(NamedTuple):
    """A relation with one or two arguments: any further ones are joined to the second."""

    relation: str
    arguments: tuple[str, ...]
    confidence: float = 1.0

    @classmethod
    def of(cls, relation: str, arguments: Sequence[str], confidence: float = 1.0) -> "Extraction":
        joined = (arguments[0], " ".join(arguments[1:])) if len(arguments) > 1 else arguments
        return cls(relation, tuple(joined), confidence)


class Match(NamedTuple):
    precision: float
    recall: float


Gold: TypeAlias = Mapping[str, Sequence[Extraction]]
_NO_MATCH = Match(0.0, 0.0)


def load_gold(path: Path) -> dict[str, list[Extraction]]:
    """Each sentence's tuples, from lines of sentence, relation and arguments."""
    gold: dict[str, list[Extraction]] = {}
    for place, line in read_lines(path):
        fields = [field.strip() for field in line.strip().split("\t")]
        if len(fields) < 2:
            raise InputError(f"{place}: expected a sentence, a relation and arguments, with tabs")
        sentence, relation, *arguments = fields
        kept = [argument for argument in arguments if "C: " not in argument]
        gold.setdefault(sentence, []).append(Extraction.of(relation, kept))
    return gold


def load_system(path: Path) -> dict[str, list[Extraction]]:
    """Another system's output, from lines of sentence, confidence, relation and arguments."""
    found: dict[str, list[Extraction]] = {}
    for place, line in read_lines(path):
        try:
            sentence, confidence, relation, *arguments = line.strip().split("\t")
            extraction = Extraction.of(relation, arguments, float(confidence))
        except ValueError as error:
            cause = "expected a sentence, a confidence, a relation and arguments, with tabs"
            raise InputError(f"{place}: {cause}") from error
        found.setdefault(sentence.strip(), []).append(extraction)
    return found


def extraction(triple: Triple) -> Extraction:
    rest = [triple.object_text, *(part for q in triple.qualifiers for part in (q.role, q.text))]
    arguments = [triple.subject_text, *filter(None, rest)]
    return Extraction.of(triple.predicate, arguments, triple.confidence)


def match(gold: Extraction, predicted: Extraction) -> Match:
    straight = _overlap(gold, predicted)
    if not any(verb in gold.relation for verb in _SAYING):
        return straight
    return max(straight, _overlap(gold, predicted._replace(arguments=predicted.arguments[::-1])))


def _overlap(gold: Extraction, predicted: Extraction) -> Match:
    if len(predicted.arguments) < len(gold.arguments):
        return _NO_MATCH
    wanted, given = Counter(gold.relation.split()), Counter(predicted.relation.split())
    shared = (wanted & given).total()
    if given["be"] > wanted["be"] and not _FORMS_OF_BE.isdisjoint(wanted):
        shared += 1
    if not shared:
        return _NO_MATCH
    gold_size, predicted_size = wanted.total(), given.total()
    for gold_argument, argument in zip(gold.arguments, predicted.arguments, strict=False):
        wanted, given = Counter(gold_argument.split()), Counter(argument.split())
        shared += (wanted & given).total()
        gold_size += wanted.total()
        predicted_size += given.total()
    return Match(shared / predicted_size, shared / gold_size)


def _credits(table: Sequence[Sequence[Match]], kept: Sequence[int]) -> dict[int, float]:
    """Each kept prediction's precision under greedy one-to-one matching. Rows are gold tuples."""
    pairs = sorted((-row[j].precision, i, j) for i, row in enumerate(table) for j in kept)
    taken: set[int] = set()
    credit: dict[int, float] = {}
    for _, i, j in pairs:
        if i not in taken and j not in credit:
            taken.add(i)
            credit[j] = table[i][j].precision
    return credit


def quality(gold: Sequence[Extraction], triples: Sequence[Triple]) -> list[float]:
    """The precision that each of one sentence's triples earns when all of them are kept."""
    predicted = [extraction(triple) for triple in triples]
    credit = _credits([[match(g, p) for p in predicted] for g in gold], range(len(predicted)))
    return [credit.get(j, 0.0) for j in range(len(predicted))]


def coverage(gold: Sequence[Extraction], triples: Sequence[Triple]) -> list[float]:
    """The recall that each of one sentence's gold tuples gets."""
    predicted = [extraction(triple) for triple in triples]
    return [max((match(g, p).recall for p in predicted), default=0.0) for g in gold]


def _steps(gold: Sequence[Extraction], predicted: Sequence[Extraction]) -> list[Step]:
    table = [[match(g, p) for p in predicted] for g in gold]
    steps = []
    before = (0.0, 0.0, 0.0)
    for threshold in sorted({p.confidence for p in predicted}, reverse=True):
        kept = [j for j, p in enumerate(predicted) if p.confidence >= threshold]
        recall = sum(max(row[j].recall for j in kept) for row in table)
        sums = (len(kept), sum(_credits(table, kept).values()), recall)
        steps.append(Step(threshold, *(now - then for now, then in zip(sums, before, strict=True))))
        before = sums
    return steps


def score_extractions(gold: Gold, found: Mapping[str, Sequence[Extraction]]) -> Ranking:
    steps = [_steps(tuples, found.get(sentence, ())) for sentence, tuples in gold.items()]
    return Ranking(steps, [len(tuples) for tuples in gold.values()], best_threshold=True)


def score(gold: Gold, triples: Mapping[str, Sequence[Triple]]) -> Ranking:
    """Score each sentence's triples, facts or not."""
    return score_extractions(gold, {s: list(map(extraction, own)) for s, own in triples.items()})
