"""Refit the schema mapper's weights, and write them to its weights.json.

It uses the first items of FewRel and Re-DocRED, and mapper_cases.txt. It takes about a minute on
one core.
"""

import argparse
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kgbuild.claims.types import Unit
from kgbuild.claims.units import direct_units
from kgbuild.core.options import Options
from kgbuild.core.outcome import Result
from kgbuild.core.records import Document
from kgbuild.evaluation import classification, docred
from kgbuild.evaluation.task import Request
from kgbuild.extractors import mapper
from kgbuild.extractors.mapper import scoring
from kgbuild.extractors.mapper.argument_pairs import Pair
from kgbuild.extractors.rules import RuleExtractor
from kgbuild.pipeline.stages import Pipeline
from kgbuild.propositions.rules import RulePropositioner
from kgbuild.schema import Relation, Schema, general_schema

FEWREL_ITEMS, DOCRED_DOCUMENTS, PLAIN_DOCUMENTS = 640, 40, 15
OPTIONS = Options(propositioner="rules", standard=False, schema_threshold=0.0)
DECAY, STATED_DECAY = 3e-4, 2e-5
RIGHT, ACCEPTABLE = 1.0, 0.5
# The few sentences in other languages bear only a few weights.
COMMON = ["bias", "wording", "behind", "typed", "concept", "value", "value to gloss"]
MULTILINGUAL = [*COMMON, "sentence", "sentence voice", "sentence behind", "empty sentence"]
# The likeness of whole phrases is left out: it is low for a synonym in the other voice.
STATED = [name for name in MULTILINGUAL if name != "wording"] + ["typed value"]
STATED += ["trigger", "quick trigger", "synonym", "voice", "emptiness", "link to gloss"]
STATED += ["sentence less names", "steps", "no lead"]
SENTENCE = ["sentence", "sentence voice", "sentence less names"]
# What else a user might call the general schema's relations. One after ~ runs the other way.
OTHER_NAMES = {
    "founded_by": "founder",
    "founded_in": "founding_date",
    "headquartered_in": "headquarters",
    "subsidiary_of": "~parent_company_of",
    "acquired": "~acquired_by",
    "owns": "~owned_by",
    "invested_in": "~investor",
    "works_for": "~employs",
    "leads": "ceo_of",
    "educated_at": "studied_at",
    "born_in": "birthplace",
    "born_on": "date_of_birth",
    "died_in": "place_of_death",
    "lives_in": "residence",
    "married_to": "spouse",
    "child_of": "~parent_of",
    "created_by": "~author_of",
    "located_in": "based_in",
    "capital_of": "~capital",
    "part_of": "~has_part",
}


@dataclass
class Sample:
    """Pairs, each with its true relations by (the subject's index, the relation's name)."""

    schema: Schema
    pairs: list[Pair]
    truths: list[dict[tuple[int, str], float]]
    weight: float

    def __post_init__(self) -> None:
        self.scorer = extractor(self.schema).scorer(self.pairs[0].lang)
        self.lists: list[list[scoring.Choice]] = []

    def graded(self) -> list[list[tuple[dict[str, float], float]]]:
        return [
            [(c.evidence, truth.get((c.subject, c.relation.name), 0.0)) for c in choices]
            for choices, truth in zip(self.lists, self.truths, strict=True)
        ]


def extractor(schema: Schema) -> mapper.SchemaExtractor:
    return mapper.SchemaExtractor(RuleExtractor(OPTIONS), schema, OPTIONS)


def pairs_of(documents, mentions=None) -> list[tuple[list[Pair], list[Pair]]]:
    """Each document's distinct pairs: those of its propositions, and those of its sentences."""

    def distinct(units: list[Unit]) -> list[Pair]:
        found = (pair for _, pair in extractor(general_schema()).pairs(units))
        return list({(p.link.text(*labels(p)), *labels(p)): p for p in found}.values())

    jobs = [(a, Result(a.document.id)) for a in Pipeline(OPTIONS).analyse(documents, mentions)]
    atoms = RulePropositioner(OPTIONS).atomize(jobs, OPTIONS.depth)
    return [
        (distinct(units), distinct(direct_units(analysis, analysis.sentences, result, "sentence")))
        for (analysis, result), units in zip(jobs, atoms, strict=True)
    ]


def labels(pair: Pair) -> list[str]:
    return [end.argument.label for end in pair.ends]


def fewrel_sample(data: Path) -> Sample:
    request = Request(data / "fewrel/val_wiki.json", limit=FEWREL_ITEMS)
    task = classification.fewrel(request)
    relations = task.schema.relations  # the items take them in turn
    pairs, truths = [], []
    for n, found in enumerate(pairs_of(task.documents, task.mentions)):
        asked = [pair for some in found for pair in some if len(pair.directions) == 1]
        for pair in asked[:1]:
            pairs.append(pair)
            truths.append({(pair.directions[0], relations[n % len(relations)].name): RIGHT})
    return Sample(task.schema, pairs, truths, 3.0)


def docred_sample(data: Path) -> Sample:
    request = Request(data / "redocred/dev_revised.json", limit=DOCRED_DOCUMENTS)
    items, names = docred.load(request)
    task = docred.task(request)
    pairs, truths = [], []
    for item, (found, _) in zip(items, pairs_of(task.documents, task.mentions), strict=True):
        for pair in (pair for pair in found if not pair.link.is_loose):
            ends = [item.entities.get(label) for label in labels(pair)]
            facts = [
                (n, r) for n in (0, 1) for s, r, o in item.facts if [s, o] == ends[:: 1 - 2 * n]
            ]
            pairs.append(pair)
            truths.append({(n, names.relations[r].name): RIGHT for n, r in facts})
    return Sample(task.schema, pairs, truths, 2.0)


def case_samples(english: bool) -> list[Sample]:
    """The sentences under the general schema and under its names alone, whole and in thirds.

    With a third, the true relation is mostly missing, as it is with a user's small schema.
    """
    lines = Path(__file__).with_name("mapper_cases.txt").read_text("utf-8").splitlines()
    cases = [line.split(" | ") for line in lines if not line.startswith("#")]
    cases = [case for case in cases if (case[0] == "en") == english]
    documents = [Document(str(n), case[1], lang=case[0]) for n, case in enumerate(cases)]
    pairs, truths = [], []
    for case, (from_props, direct) in zip(cases, pairs_of(documents), strict=True):
        for pair in (pair for pair in from_props or direct if not pair.link.is_loose):
            ends = labels(pair)
            truth = {}
            for fact in case[2:]:
                subject, relation, target = fact.lstrip("?").split(">")
                for n in (n for n in (0, 1) if subject in ends[n] and target in ends[1 - n]):
                    truth[n, relation] = ACCEPTABLE if fact.startswith("?") else RIGHT
            pairs.append(pair)
            truths.append(truth)
    labelled = {fact.split(">")[1] for line in lines for fact in line.split(" | ")[2:]}
    full = tuple(relation for relation in general_schema().relations if relation.name in labelled)
    bare = tuple(Relation(relation.name) for relation in full)
    renamed = tuple(Relation(name.lstrip("~")) for name in OTHER_NAMES.values())
    variants = [(full, truths), (bare, truths), (renamed, list(map(under_other_names, truths)))]
    parts = [slice(None), *(slice(n, None, 3) for n in range(3))]
    return [
        Sample(Schema(relations[part]), pairs, known, 0.15)
        for relations, known in variants
        for part in parts
    ]


def under_other_names(truth: dict[tuple[int, str], float]) -> dict[tuple[int, str], float]:
    named = [(n, OTHER_NAMES.get(name, name), grade) for (n, name), grade in truth.items()]
    return {(n ^ name.startswith("~"), name.lstrip("~")): grade for n, name, grade in named}


def newton(step, names: list[str], decay: float = DECAY) -> dict[str, float]:
    """Minimise a convex loss, whose gradient and curvature `step` gives, with a small penalty."""
    w = np.zeros(len(names))
    penalty = np.array([1e-9 if name == "bias" else decay for name in names])
    for _ in range(30):
        gradient, curvature = step(w)
        w -= 0.5 * np.linalg.solve(curvature + np.diag(penalty), gradient + penalty * w)
    return dict(zip(names, w.round(2).tolist(), strict=True))


def fit_ranking(groups: list[tuple[list, float]], names: list[str]) -> dict[str, float]:
    """A softmax over each pair's candidates. A group is (rows and grades by pair, its weight)."""
    kept = [([(x, y) for x, y in pairs if y.any()], weight) for pairs, weight in groups]
    sizes = np.array([len(y) for pairs, _ in kept for _, y in pairs])
    share = np.array([weight / len(pairs) for pairs, weight in kept for _ in pairs])
    x = np.concatenate([x for pairs, _ in kept for x, _ in pairs])
    right = np.concatenate([y > 0 for pairs, _ in kept for _, y in pairs])
    starts, row_share = sizes.cumsum() - sizes, share.repeat(sizes)

    def step(w):
        odds = np.exp(x @ w)
        p, q = (v / np.add.reduceat(v, starts).repeat(sizes) for v in (odds, 1.0 * right))
        means = np.add.reduceat(x * p[:, None], starts)
        return (row_share * (p - q)) @ x, (x.T * row_share * p) @ x - (means.T * share) @ means

    return newton(step, names)


def fit_shortlist(samples: list[Sample]) -> dict[str, float]:
    groups = []
    for sample in samples:
        vocabulary = sample.scorer.vocabulary
        related = [(p, t) for p, t in zip(sample.pairs, sample.truths, strict=True) if t]
        rows = []
        for pair, truth in related:
            x, y = [], []
            for subject in vocabulary.directions(pair):
                evidence, _ = vocabulary.evidence(pair, subject)
                allowed = vocabulary.allowed(pair, subject)
                x.append(np.stack(list(evidence.values()), axis=1)[allowed])
                y += [truth.get((subject, vocabulary.relations[n].name), 0) for n in allowed]
            if x:
                rows.append((np.concatenate(x), np.array(y)))
        groups.append((rows, sample.weight))
    return fit_ranking(groups, list(evidence))


def table(graded: list[tuple[dict[str, float], float]], names: list[str]):
    rows = [[evidence.get(name, 0.0) for name in names] for evidence, _ in graded]
    return np.array(rows, float).reshape(-1, len(names)), np.array([grade for _, grade in graded])


def fit_chance(
    samples: list[Sample], names: list[str] | None = None, decay: float = DECAY
) -> dict[str, float]:
    """A logistic regression over all candidates, less those that are merely acceptable."""
    groups = [[c for some in s.graded() for c in some if c[1] != ACCEPTABLE] for s in samples]
    return fit_logistic(list(zip(groups, (s.weight for s in samples), strict=True)), names, decay)


def fit_logistic(
    groups: list[tuple[list, float]], names: list[str] | None = None, decay: float = DECAY
) -> dict[str, float]:
    """A group is (evidence and grades, its weight)."""
    names = names or list(groups[0][0][0][0])
    x, y = table([row for rows, _ in groups for row in rows], names)
    share = np.array([weight / len(rows) for rows, weight in groups for _ in rows])

    def step(w):
        p = 1 / (1 + np.exp(-x @ w))
        return (share * (p - y)) @ x, (x.T * share * p * (1 - p)) @ x

    return newton(step, names, decay)


def fit(fewrel: Sample, documents: Sample, cases: list[Sample], others: list[Sample]) -> None:
    """FewRel has no unrelated pairs, so it takes part only in the rankings."""
    weights = scoring.weights()
    english = [documents, *cases]
    weights["shortlist"] = fit_shortlist([fewrel, *english])
    for sample in (fewrel, *english, *others):
        sample.lists = list(map(sample.scorer.shortlist, sample.pairs))
    weights["stated, multilingual"] = fit_chance(others, MULTILINGUAL)
    names = [*weights["shortlist"], *SENTENCE]
    groups = [([table(some, names) for some in s.graded()], s.weight) for s in (fewrel, *english)]
    weights["rank"] = fit_ranking(groups, names)
    for sample in (fewrel, *english):
        for some in sample.lists:
            scoring.rank(some, "rank")
    weights["likely"] = fit_chance(english)
    weights["stated"] = fit_chance(cases, STATED, STATED_DECAY)


def plain_sample(texts: list[str], lang: str) -> Sample:
    """Unlabelled text under the general schema."""
    documents = [Document(str(n), text, lang=lang) for n, text in enumerate(texts)]
    pairs = [p for found in pairs_of(documents) for p in found[0] if not p.link.is_loose]
    return Sample(general_schema(), pairs, [], 1.0)


def fit_glance(samples: list[Sample]) -> None:
    """It learns from the fitted mapper itself which pairs will be given a relation."""

    def graded(scorer: scoring.Scorer, pair: Pair) -> tuple[dict[str, float], float]:
        stated = scorer.settled(pair)[0].confidence >= scoring.STATED
        return scorer.vocabulary.glance(pair), RIGHT * stated

    groups = [
        ([graded(s.scorer, p) for p in s.pairs if s.scorer.vocabulary.directions(p)], s.weight)
        for s in samples
    ]
    scoring.weights()["prospect"] = fit_logistic(groups)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    data = parser.parse_args().data
    cases = case_samples(english=True), case_samples(english=False)
    fit(fewrel_sample(data), docred_sample(data), *cases)
    articles = json.loads((data / "redocred/dev_revised.json").read_bytes())[:PLAIN_DOCUMENTS]
    texts = [" ".join(word for words in a["sents"] for word in words) for a in articles]
    fit_glance([*cases[0], plain_sample(texts, "en")])
    target = Path(scoring.__file__).with_name("weights.json")
    target.write_text(json.dumps(scoring.weights(), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
