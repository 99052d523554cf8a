"""How well a verifier tells true triples from false, what it costs, and what filtering does.

    python benchmarks/verify.py corruptions [--verifier-model MODEL]
    python benchmarks/verify.py output [--verifier-model MODEL]
    python benchmarks/verify.py distil --folder DIR

`distil` trains the MGRN that the other two can then be given.
"""

import argparse
import random
import statistics
import time
from collections import defaultdict
from pathlib import Path

from kgbuild.cli import app
from kgbuild.core import jsonl
from kgbuild.core.options import Options
from kgbuild.core.records import Document, Qualifier, Source, Triple
from kgbuild.evaluation import carb
from kgbuild.evaluation.nli import roc_auc
from kgbuild.pipeline.stages import Pipeline
from kgbuild.scoring.verify import Verifier
from kgbuild.scoring.verify.corruptions import Corrupter
from kgbuild.scoring.verify.direction import runs_backwards
from kgbuild.scoring.verify.hypotheses import pair_of

THRESHOLDS = (0.0, 0.1, 0.5, 0.9)
RESAMPLES = 200


def gold_triples(path: Path) -> list[Triple]:
    """One of each sentence's tuples, in a random order, without CaRB's marks of time and place."""
    tuples = defaultdict(list)
    for line in path.read_text(encoding="utf-8").splitlines():
        sentence, relation, *rest = (field.strip() for field in line.strip().split("\t"))
        arguments = [
            a.removeprefix("T: ").removeprefix("L: ") for a in rest if a and "C: " not in a
        ]
        if len(arguments) > 1:
            tuples[sentence].append(as_triple(sentence, relation, *arguments))
    rng = random.Random(0)
    return rng.sample([rng.choice(own) for own in tuples.values()], len(tuples))


def as_triple(sentence: str, relation: str, subject: str, target: str, *rest: str) -> Triple:
    return Triple(
        id="",
        subject=subject,
        predicate=relation,
        object=target,
        relation=relation,
        subject_type="CONCEPT",
        object_type="CONCEPT",
        subject_text=subject,
        object_text=target,
        qualifiers=tuple(Qualifier(None, text, "CONCEPT", text) for text in rest),
        source=Source("carb", 0, len(sentence), sentence),
        confidence=1.0,
    )


def timed(verifier: Verifier, triples: list[Triple]) -> list[Triple]:
    verifier.load()
    start = time.process_time()
    scored = list(verifier.verify(triples))
    pairs, seconds = verifier.counts["pairs"], time.process_time() - start
    print(f"{verifier.model}: {pairs} pairs, {pairs / seconds:.2f} a CPU second")
    return scored


def corruptions(data: Path, verifier: Verifier, sentences: int) -> None:
    gold = gold_triples(data / "carb" / "dev.tsv")
    corrupter = Corrupter(gold)
    groups = [{"gold": triple, **corrupter.copies(triple)} for triple in gold[:sentences]]
    scored = iter(timed(verifier, [triple for group in groups for triple in group.values()]))
    scores = [{kind: next(scored).entailment or 0.0 for kind in group} for group in groups]
    report("with the check of direction", scores, list(corrupter.kinds))
    pairs = [{kind: pair_of(triple) for kind, triple in group.items()} for group in groups]
    known = verifier.scores([pair for group in pairs for pair in group.values()])
    alone = [{kind: known[pair] for kind, pair in group.items()} for group in pairs]
    report("the model alone", alone, list(corrupter.kinds))
    print(f"gold tuples found to run backwards: {sum(map(runs_backwards, gold))} of {len(gold)}")


def report(title: str, scores: list[dict[str, float]], kinds: list[str]) -> None:
    print(f"-- {title}")
    true = [row["gold"] for row in scores]
    print(f"gold      {len(true):4} tuples, {share(true):.0f}% scored 0.5 or more")
    for kind in kinds:
        if false := [row[kind] for row in scores if kind in row]:
            print(f"{kind:9} {len(false):4} copies, AUC {roc_auc(true, false):.3f}")
    rng = random.Random(0)
    resampled = [overall(rng.choices(scores, k=len(scores))) for _ in range(RESAMPLES)]
    low, *_, high = statistics.quantiles(resampled, n=40)
    print(f"all: AUC {overall(scores):.3f} (95% interval {low:.3f} to {high:.3f})")


def overall(scores: list[dict[str, float]]) -> float:
    false = [score for row in scores for kind, score in row.items() if kind != "gold"]
    return roc_auc([row["gold"] for row in scores], false)


def share(scores: list[float]) -> float:
    return 100 * statistics.mean(score >= 0.5 for score in scores)


def extract(sentences: list[str]) -> list[Triple]:
    documents = [Document(str(n), text, lang="en") for n, text in enumerate(sentences)]
    results = Pipeline(Options(propositioner="rules")).process(documents)
    return [triple for result in results for triple in result.triples]


def output(data: Path, verifier: Verifier, sentences: int) -> None:
    """CaRB's precision and recall over all that each threshold keeps of the default output."""
    gold = carb.load_gold(data / "carb" / "dev.tsv")
    sample = random.Random(0).sample(list(gold), min(sentences, len(gold)))
    triples = timed(verifier, extract(sample))
    for threshold in THRESHOLDS:
        precision, recall = [], []
        for number, sentence in enumerate(sample):
            own = [t for t in triples if t.source and t.source.doc == str(number)]
            kept = [t for t in own if (t.entailment or 0.0) >= threshold]
            precision += carb.quality(gold[sentence], kept)
            recall += carb.coverage(gold[sentence], kept)
        p, r = (100 * statistics.mean(values or [0]) for values in (precision, recall))
        print(f"at least {threshold}: {len(precision):4} triples, P {p:.1f}, R {r:.1f}")


def distil(data: Path, folder: Path, sentences: int) -> None:
    """Train on the triples of Wikipedia sentences, none of them CaRB's."""
    lines = (data / "minwiki" / "train.complex").read_text(encoding="utf-8").splitlines()
    rng, by_sentence = random.Random(0), defaultdict(list)
    for triple in extract(rng.sample(lines, sentences)):
        by_sentence[triple.source and triple.source.doc].append(triple)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "triples.jsonl"
    if not path.exists():
        chosen = (rng.choice(own) for own in by_sentence.values())
        path.write_text("".join(jsonl.dumps(t) + "\n" for t in chosen), encoding="utf-8")
    settings = ["--weakest-link", "--epochs", "1", "--head-learning-rate", "2e-3"]
    app(["train", "verifier", str(path), "-o", str(folder), *settings])


def main() -> None:
    sizes = {"corruptions": 150, "output": 60, "distil": 1500}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("task", nargs="?", choices=sizes, default="corruptions")
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--verifier-model")
    parser.add_argument("--sentences", type=int, help=f"the sample's size; by default {sizes}")
    parser.add_argument("--folder", type=Path, default=Path("build/fast-verifier"))
    args = parser.parse_args()
    sentences = args.sentences or sizes[args.task]
    if args.task == "distil":
        distil(args.data, args.folder, sentences)
    else:
        task = corruptions if args.task == "corruptions" else output
        task(args.data, Verifier(args.verifier_model), sentences)


if __name__ == "__main__":
    main()
