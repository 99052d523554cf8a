"""BenchIE: a triple is right only if it is, word for word, one wording of a gold fact."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from kgbuild.core.errors import InputError
from kgbuild.core.records import Triple
from kgbuild.evaluation.data import read_lines
from kgbuild.evaluation.scores import Ranking, Step

Slots: TypeAlias = tuple[str, str, str]

_SENTENCE = re.compile(r"sent_id:\s*(\S+)\t(.+)")
_CLUSTER = re.compile(r"\S+\s*-+>\s*Cluster\b")
# A bracketed group with whatever is attached to it, or else one word.
_GROUP = re.compile(r"(?:[^\s\[]*\[[^\]]*\])+\S*|\S+")


class Extraction(NamedTuple):
    slots: Slots
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Annotation:
    """One sentence's facts. Each is a cluster of patterns: "served as --> [the] minister"."""

    id: str
    clusters: list[list[Slots]] = field(default_factory=list)

    def cluster_of(self, slots: Slots) -> int | None:
        for number, patterns in enumerate(self.clusters):
            if any(all(map(_fits, pattern, slots)) for pattern in patterns):
                return number
        return None


Gold: TypeAlias = Mapping[str, Annotation]


@lru_cache(maxsize=1 << 16)
def _fits(pattern: str, text: str) -> bool:
    words = text.split()
    reached = {0}
    for group in _GROUP.findall(pattern):
        optional = "[" in group and "]" in group
        own = (re.sub(r"[\[\]]", "", group) if optional else group).split()
        after = {at + len(own) for at in reached if words[at : at + len(own)] == own}
        reached = reached | after if optional else after
        if not reached:
            return False
    return len(words) in reached


def load_gold(path: Path) -> dict[str, Annotation]:
    gold: dict[str, Annotation] = {}
    clusters = None
    for place, line in read_lines(path):
        slots = [slot.strip() for slot in line.split(" --> ")]
        if sentence := _SENTENCE.match(line):
            clusters = gold.setdefault(sentence[2].strip(), Annotation(sentence[1])).clusters
        elif clusters is None:
            raise InputError(f"{place}: expected 'sent_id:N', a tab and the sentence")
        elif len(slots) == 3 and clusters:
            clusters[-1].append((slots[0], slots[1], slots[2]))
        elif _CLUSTER.match(line):
            clusters.append([])
        # The published files have a few misprinted patterns. No triple could match one.
    return gold


def load_system(path: Path, gold: Gold) -> dict[str, list[Extraction]]:
    """Another system's output, from lines of sentence id, subject, relation and object."""
    sentences = {annotation.id: sentence for sentence, annotation in gold.items()}
    found: dict[str, list[Extraction]] = {}
    for place, line in read_lines(path):
        fields = line.split("\t")
        if len(fields) != 4:
            raise InputError(f"{place}: expected an id, a subject, a relation and an object")
        if fields[0] in sentences:
            slots = (fields[1], fields[2], fields[3])
            found.setdefault(sentences[fields[0]], []).append(Extraction(slots))
    return found


def extractions(triple: Triple, sentence: str) -> list[Extraction]:
    """A record's triples, one more for each qualifier, less those with words the sentence lacks."""
    subject, predicate, object_ = triple.subject_text, triple.predicate, triple.object_text
    candidates = [(subject, predicate, object_ or "")]
    for qualifier in triple.qualifiers:
        relation = " ".join(filter(None, (predicate, object_, qualifier.role)))
        candidates.append((subject, relation, qualifier.text))
    # The German sentences are not tokenised, so punctuation cannot count as part of a word.
    known = {*re.findall(r"\w+", sentence)}
    return [
        Extraction(slots, triple.confidence)
        for slots in candidates
        if known.issuperset(re.findall(r"\w+", " ".join(slots)))
    ]


def _steps(annotation: Annotation, predicted: Sequence[Extraction]) -> list[Step]:
    steps = []
    hit: set[int] = set()
    for slots, confidence in sorted(predicted, key=lambda found: -found.confidence):
        cluster = annotation.cluster_of(slots)
        if cluster is None:
            steps.append(Step(confidence, 1, 0, 0))
        elif cluster not in hit:
            hit.add(cluster)
            steps.append(Step(confidence, 1, 1, 1))
    return steps


def score_extractions(gold: Gold, found: Mapping[str, Sequence[Extraction]]) -> Ranking:
    steps = [_steps(annotation, found.get(sentence, ())) for sentence, annotation in gold.items()]
    return Ranking(steps, [len(a.clusters) for a in gold.values()], best_threshold=False)


def score(gold: Gold, triples: Mapping[str, Sequence[Triple]]) -> Ranking:
    found = {s: [e for t in own for e in extractions(t, s)] for s, own in triples.items()}
    return score_extractions(gold, found)
