"""Refit the rule extractor's confidence on CaRB and Re-OIE, and print its calibration.

usage: python benchmarks/fit_confidence.py [--data DIR] [--write]

The target is the share of a triple's words that its gold tuple confirms. The scores that are
printed come from five-fold cross-validation, so no sentence is scored by a model that saw it.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from kgbuild.claims import recording
from kgbuild.core.options import Options
from kgbuild.core.outcome import Result
from kgbuild.core.records import Document
from kgbuild.evaluation import carb
from kgbuild.extractors import rules
from kgbuild.pipeline import modes
from kgbuild.pipeline.stages import Pipeline
from kgbuild.propositions.rules import RulePropositioner

FOLDS = 5
RIDGE = 1.5
SETS = {"en": {"en": "carb/dev.tsv"}, "other": {"es": "reoie/es.tsv", "pt": "reoie/pt.tsv"}}


def examples(gold, lang):
    """Yield each triple with its sentence, its traits and its precision."""
    options = Options()
    documents = [Document(str(n), sentence, lang=lang) for n, sentence in enumerate(gold)]
    for analysis in Pipeline(options).analyse(documents):
        sentence = analysis.document.text
        [units] = RulePropositioner(options).atomize([(analysis, Result(""))], options.depth)
        claims = rules.RuleExtractor(options).extract(units)
        pairs = [(unit, claim) for unit, own in zip(units, claims, strict=True) for claim in own]
        found = modes.combine("prop", pairs, [])
        triples = [recording.triples([one], "rules", "rules")[0] for one in found]
        qualities = carb.quality(gold[sentence], triples)
        for (_, claim), triple, quality in zip(found, triples, qualities, strict=True):
            yield sentence, triple, claim.traits, quality


def fit(x, y):
    """Ridge logistic regression, by Newton's method."""
    weights = np.zeros(x.shape[1])
    for _ in range(25):
        p = predict(x, weights)
        curvature = (x.T * (p * (1 - p))) @ x + RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, x.T @ (p - y) + RIDGE * weights)
    return weights


def predict(x, weights):
    return 1 / (1 + np.exp(-x @ weights))


def refit(golds):
    """One family's coefficients. Prints what they score on sentences that they did not see."""
    rows = [(lang, *row) for lang, gold in golds.items() for row in examples(gold, lang)]
    langs, sentences, triples, traits, qualities = zip(*rows, strict=True)
    names = sorted({name for own in traits for name in own})
    x = np.array([[own.get(name, 0.0) for name in names] for own in traits])
    y = np.array(qualities)
    fold_of = {sentence: n % FOLDS for gold in golds.values() for n, sentence in enumerate(gold)}
    folds = np.array([fold_of[sentence] for sentence in sentences])
    held_out = np.zeros(len(y))
    for fold in range(FOLDS):
        test = folds == fold
        held_out[test] = predict(x[test], fit(x[~test], y[~test]))

    scored = {lang: {} for lang in golds}
    for lang, sentence, triple, chance in zip(langs, sentences, triples, held_out, strict=True):
        scored[lang].setdefault(sentence, []).append(replace(triple, confidence=round(chance, 3)))
    for lang, gold in golds.items():
        figures = carb.score(gold, scored[lang]).figures()
        print(f"{lang}, cross-validated: F1 {figures['f1']:.1f}, AUC {figures['auc']:.1f}")
    print("| confidence | triples | words confirmed |\n|---|---|---|")
    for low, high in ((0, 0.4), (0.4, 0.6), (0.6, 0.8), (0.8, 1)):
        band = (held_out >= low) & (held_out < high)
        print(f"| {low} to {high} | {band.sum()} | {y[band].mean():.0%} |")
    return dict(zip(names, fit(x, y).round(3).tolist(), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--write", action="store_true", help="replace the shipped coefficients")
    args = parser.parse_args()

    weights = {
        family: refit({lang: carb.load_gold(args.data / name) for lang, name in files.items()})
        for family, files in SETS.items()
    }
    if args.write:
        path = Path(rules.__file__).with_name("confidence.json")
        path.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
