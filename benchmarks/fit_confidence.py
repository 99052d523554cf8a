"""Refit `confidence` and `clear` to the judged facts in fact_labels.tsv, and print how they do.

usage: python benchmarks/fit_confidence.py [--data DIR] [--write]

The labels are model-labelled, as good, vague or wrong. Each names a pool document and a hash of
one triple, so this script extracts the triples again; a label whose triple is no longer given is
left out. The figures come from five-fold cross-validation, split by document.
"""

import argparse
import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from kgbuild.core.options import Options
from kgbuild.core.records import Document, digest
from kgbuild.pipeline.stages import Pipeline
from kgbuild.scoring import confidence
from kgbuild.scoring.defaults import LEAST_CONFIDENCE

LABELS = Path(__file__).with_name("fact_labels.tsv")
FOLDS = 5
RIDGE = {"right": 10.0, "clear": 4.0}
# A feature that few documents show would only learn those documents.
FEWEST_DOCUMENTS = 4


@dataclass
class Row:
    doc: str
    kind: str
    features: dict
    label: str


def key_of(start, claim):
    """A standard fact keeps its label when a new model changes its particulars."""
    ends = [argument.label for argument in claim.arguments[: 2 if claim.standard else None]]
    return digest(start, claim.relation, ends, claim.standard, claim.stance.fact)


def observed(documents):
    """Each claim that scoring sees, as (document, key, unit, claim, features)."""
    seen, features = [], confidence.features

    def watch(unit, claim, others):
        found = features(unit, claim, others)
        seen.append((unit.result.doc, key_of(unit.sentences[0].start, claim), unit, claim, found))
        return found

    pipeline = Pipeline(Options(propositioner="rules"))
    with patch.object(confidence, "features", watch):
        for start in range(0, len(documents), 16):
            pipeline.process(documents[start : start + 16])
            yield from seen
            seen.clear()


def labelled_rows(pool):
    labels = defaultdict(dict)
    for line in LABELS.read_text("utf-8").splitlines():
        doc, *judged = line.split("\t")
        labels[doc] = dict(item.split() for item in judged)
    records = [json.loads(line) for file in sorted(pool.glob("*.jsonl")) for line in file.open()]
    documents = [
        Document(r["id"], r["text"], r.get("title"), r["lang"])
        for r in records
        if r["id"] in labels
    ]
    rows = [
        Row(doc, "standard" if claim.standard else "open", features, labels[doc][key])
        for doc, key, _, claim, features in observed(documents)
        if key in labels[doc]
    ]
    print(f"{len(rows):,} of {sum(map(len, labels.values())):,} labelled facts are still given")
    return rows


def fit(rows, target):
    """Ridge logistic regression. `clear` is learned from the right facts."""
    rows = [row for row in rows if target == "right" or row.label != "wrong"]
    y = np.array(
        [row.label != "wrong" if target == "right" else row.label == "good" for row in rows]
    )
    shown = Counter(name for name, _ in {(name, row.doc) for row in rows for name in row.features})
    names = sorted(name for name, count in shown.items() if count >= FEWEST_DOCUMENTS)
    # A feature that is scaled up is hardly held back by the ridge.
    scale = np.array([30.0 if name in ("bias", "model's log-odds") else 1.0 for name in names])
    x = DictVectorizer().fit([dict.fromkeys(names, 1)]).transform(row.features for row in rows)
    model = LogisticRegression(C=1 / RIDGE[target], fit_intercept=False, solver="newton-cg")
    weights = model.fit(x.multiply(scale).tocsr(), y).coef_[0] * scale
    return {n: round(float(w), 2) for n, w in zip(names, weights, strict=True) if abs(w) >= 0.02}


def fit_all(rows):
    """A standard triple is between names, so it is clear unless a reference stayed open."""
    open_, standard = ([row for row in rows if row.kind == kind] for kind in ("open", "standard"))
    return {
        "open": {target: fit(open_, target) for target in RIDGE},
        "standard": {"right": fit(standard, "right")},
    }


def cross_validated(rows):
    """Each row's chances of being right and of being clear, from weights that never saw it."""
    folds = [int(digest(row.doc), 16) % FOLDS for row in rows]
    models = [
        fit_all([row for row, own in zip(rows, folds, strict=True) if own != fold])
        for fold in range(FOLDS)
    ]
    chances = np.ones((len(rows), 2))
    for number, (row, fold) in enumerate(zip(rows, folds, strict=True)):
        for column, model in enumerate(models[fold][row.kind].values()):
            chances[number, column] = confidence.chance(model, row.features)
        if any(f"{end} type UNRESOLVED" in row.features for end in ("subject", "object")):
            chances[number, 1] = 0
    return chances


def report(name, labels, chances):
    right, good = labels != "wrong", labels == "good"
    ranks = chances[:, 0].argsort().argsort() + 1
    auc = (ranks[right].mean() - (right.sum() + 1) / 2) / (~right).sum()
    kept = (chances[:, 0] >= LEAST_CONFIDENCE) & (chances[:, 1] >= confidence.LEAST_CLARITY)
    print(
        f"{name}: {len(labels):,} facts, {good.mean():.0%} good, {1 - right.mean():.0%} wrong; "
        f"AUC {auc:.2f}; kept and clear: {good[kept].mean():.0%} good, "
        f"{1 - right[kept].mean():.0%} wrong, {kept[good].mean():.0%} of the good ones"
    )
    fifths = np.minimum(chances[:, 0] * 5, 4).astype(int)
    for fifth in np.unique(fifths):
        own = fifths == fifth
        print(f"  {own.sum():5} at {chances[own, 0].mean():.2f}: {right[own].mean():.2f} right")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--write", action="store_true", help="replace kgbuild's weights")
    arguments = parser.parse_args()
    rows = labelled_rows(arguments.data / "pool")
    chances = cross_validated(rows)
    labels, kinds = (np.array([getattr(row, name) for row in rows]) for name in ("label", "kind"))
    report("all", labels, chances)
    for kind in ("open", "standard"):
        report(kind, labels[kinds == kind], chances[kinds == kind])
    if arguments.write:
        path = Path(confidence.__file__).with_name("weights.json")
        path.write_text(json.dumps(fit_all(rows), indent=0, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
