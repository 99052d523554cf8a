"""Refit the weights that rank an anaphor's candidates, and print cross-validated scores.

usage: python benchmarks/fit_references.py [--data DIR] [--write]

The data is GAP's development set, and the model-labelled anaphors in references_labels.tsv and
references_texts.txt, which add "it", "they", descriptions and the easy cases that GAP leaves out.
Each printed score comes from weights that were fitted without the documents being scored.
"""

import argparse
import json
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from kgbuild.core.options import Options
from kgbuild.core.records import Document
from kgbuild.evaluation import gap
from kgbuild.evaluation.task import joined
from kgbuild.pipeline.analyser import Analyser
from kgbuild.references import labels, name_groups, ranking
from kgbuild.references.lexicon import lexicon
from kgbuild.references.resolver import Resolver
from kgbuild.references.roles import Cast
from kgbuild.syntax.analysis import Analysis

LABELS = Path(__file__).with_name("references_labels.tsv")
TEXTS = Path(__file__).with_name("references_texts.txt")
MARK = re.compile(r"(\w+)\{(.*?)\}")
WEIGHTS = Path(ranking.__file__).with_name("weights.toml")
FOLDS, ROUNDS, RIDGE = 5, 3, 1.0
# GAP holds only hard pronouns, so each one from ordinary text counts for this many.
ORDINARY = 3


@dataclass
class Case:
    """A document, and for some of its anaphors a test of whether a mention is the right one."""

    analysis: Analysis
    referents: list
    answers: dict
    item: gap.Item | None = None

    def decisions(self, weights):
        """The resolver learns genders and types as it goes, so each run gets its own referents."""
        referents = [replace(referent) for referent in self.referents]
        found = Resolver(self.analysis, referents, lexicon("en"), weights, Cast()).decisions()
        return [decision for decision in found if decision.anaphor.word in self.answers]


def named(analysis):
    referents, _ = name_groups.find_referents(analysis, lexicon("en"))
    for referent in referents:
        name_groups.write_back(referent)
    return referents


def gap_case(item, analysis):
    referents = named(analysis)

    def labels_of(candidate):
        end = candidate.start + len(candidate.name)
        return {
            referent.label
            for referent in referents
            for name in referent.names
            if candidate.start <= analysis.sentences[name.sentence].passage.locate(
                name.head.start, name.head.end
            )[0] < end
        }  # fmt: skip

    meant = set().union(*(labels_of(c) for c in item.candidates if c.meant))
    offered = set().union(*map(labels_of, item.candidates))

    def is_right(mention):
        label = mention and mention.referent and mention.referent.label
        return label in meant if any(c.meant for c in item.candidates) else label not in offered

    return Case(analysis, referents, {gap.pronoun_of(item, analysis): is_right}, item)


def labelled_case(rows, analysis):
    words = defaultdict(list)
    for word in chain.from_iterable(sentence.tree.words for sentence in analysis.sentences):
        words[word.lower].append(word)
    answers = {
        words[form][int(nth) - 1]: matcher(answer.split("|"))
        for form, nth, answer in rows
        if int(nth) <= len(words[form])
    }
    return Case(analysis, named(analysis), answers)


def matcher(answers):
    def squeezed(text):
        return re.sub(r"[^\w+]", "", text)

    def is_right(mention):
        if mention is None:
            return "-" in answers
        final = mention.final
        if final.referent is None:
            return ("+" if final.kind == "list" else "") + final.word.text in answers
        return any(a != "-" and squeezed(a) in squeezed(final.referent.label) for a in answers)

    return is_right


def load(data):
    items = gap.load_gold(data / "gap" / "gap-development.tsv")
    rows = defaultdict(list)
    for line in LABELS.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            number, *row = line.split("\t")
            rows[int(number)].append(row)
    entries = json.loads((data / "redocred" / "dev_revised.json").read_text("utf-8"))
    texts = [joined(list(chain.from_iterable(entries[number]["sents"])))[0] for number in rows]
    own = [line for line in TEXTS.read_text("utf-8").splitlines() if not line.startswith("#")]
    texts += [MARK.sub(r"\1", line) for line in own]
    documents = [*(item.document for item in items), *(Document("", text) for text in texts)]
    analyses = Analyser(Options(), print).parse(documents, ["en"] * len(documents))
    return items, [*rows.values(), *map(marked_rows, own)], analyses


def marked_rows(line):
    """`it{Orlin}` as a row of references_labels.tsv."""
    rows = []
    for mark in MARK.finditer(line):
        before = MARK.sub(r"\1", line[: mark.end()])
        nth = len(re.findall(rf"\b{mark[1]}\b", before, re.IGNORECASE))
        rows.append((mark[1].lower(), nth, mark[2]))
    return rows


def cases_of(items, rows, analyses):
    return [
        *map(gap_case, items, analyses),
        *map(labelled_case, rows, analyses[len(items) :]),
    ]


def examples(case, weights, features):
    """For each labelled anaphor, its options' features and which options are right."""
    for decision in case.decisions(weights):
        if len(decision.options) > 1:
            is_right = case.answers[decision.anaphor.word]
            right = np.array([bool(is_right(option.mention)) for option in decision.options])
            if right[0]:  # "neither of the two" does not vouch for a name of the other gender
                right &= ["other_gender" not in option.features for option in decision.options]
            right[0] |= not right.any()  # the first option is "none of these"
            values = [[o.features.get(name, 0.0) for name in features] for o in decision.options]
            yield from [(np.array(values), right)] * (1 if case.item else ORDINARY)


def fit(data):
    """Maximise the probability of the right options, by Fisher scoring with a ridge penalty."""
    values = np.concatenate([x for x, _ in data])
    right = np.concatenate([y for _, y in data])
    sizes = [len(y) for _, y in data]
    starts = np.cumsum([0, *sizes[:-1]])
    weights = np.zeros(values.shape[1])

    def shares(odds):
        return odds / np.repeat(np.add.reduceat(odds, starts), sizes)

    for _ in range(15):
        odds = np.exp(values @ weights)
        predicted = shares(odds)
        slope = values.T @ (shares(odds * right) - predicted) - RIDGE * weights
        means = np.add.reduceat(values * predicted[:, None], starts)
        curvature = values.T @ (values * predicted[:, None]) - means.T @ means
        weights += np.linalg.solve(curvature + RIDGE * np.eye(len(weights)), slope)
    return weights


def cross_validate(cases):
    """The weights from all the cases, and each case's decisions under those from the others."""
    tables = ranking.weight_tables()
    features, weights = list(tables["fitted"]), ranking.default_weights()

    def fitted(groups):
        values = fit(list(chain.from_iterable(groups))).round(2).tolist()
        return {**tables["set"], **dict(zip(features, values, strict=True))}

    # Earlier pronouns are candidates for later ones, so the examples depend on the weights.
    for _ in range(ROUNDS):
        data = [list(examples(case, weights, features)) for case in cases]
        weights = fitted(data)
    folds = [fitted(d for n, d in enumerate(data) if n % FOLDS != fold) for fold in range(FOLDS)]
    return weights, [case.decisions(folds[n % FOLDS]) for n, case in enumerate(cases)]


def report(cases, decided):
    outcomes = defaultdict(list)
    for case, decisions in zip(cases, decided, strict=True):
        for decision in decisions:
            labels.apply(decision, lexicon("en"))
            kind = "GAP" if case.item else decision.anaphor.kind
            right = bool(case.answers[decision.anaphor.word](decision.mention))
            outcomes[kind].append((decision.certainty, right))
    scored = [case for case in cases if case.item]
    answers = [gap.answer(case.item, case.analysis) for case in scored]
    figures = gap.score([case.item for case in scored], answers).figures()
    print("GAP:", ", ".join(f"{name} {value:.1f}" for name, value in figures.items()))
    print("anaphors     count  certainty  resolved  right")
    for kind, pairs in outcomes.items():
        for low, high in ((0.01, 1.0), (0.01, 0.7), (0.7, 0.9), (0.9, 1.0)):
            rights = [right for certainty, right in pairs if low < certainty <= high]
            share = len(rights) / len(pairs)
            row = f"{kind:12} {len(pairs):5}  {low:.1f} - {high}  {share:8.0%}"
            print(f"{row}  {np.mean(rights):5.0%}")


def write(weights):
    def refitted(line):
        return f"{line[1]} = {weights[line[1]]}"

    text = re.sub(r"^(\w+) = \S+", refitted, WEIGHTS.read_text("utf-8"), flags=re.MULTILINE)
    WEIGHTS.write_text(text, "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--write", action="store_true", help=f"store the weights in {WEIGHTS.name}")
    arguments = parser.parse_args()
    cases = cases_of(*load(arguments.data))
    weights, decided = cross_validate(cases)
    report(cases, decided)
    if arguments.write:
        write(weights)


if __name__ == "__main__":
    main()
