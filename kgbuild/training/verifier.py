"""Trains a verifier, MGRN or a plain encoder, on labelled pairs or on a teacher's judgements."""

import json
import random
from collections.abc import Callable, Sequence
from dataclasses import asdict, astuple, replace
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModel, AutoModelForSequenceClassification

from kgbuild.core.errors import InputError, UsageError
from kgbuild.core.files import atomic
from kgbuild.core.records import digest
from kgbuild.scoring.verify.classifier import Classifier
from kgbuild.scoring.verify.loading import best_device, load_classifier, load_tokenizer, loading
from kgbuild.scoring.verify.mgrn import Mgrn, MgrnConfig
from kgbuild.scoring.verify.nli_pairs import Pair, as_class, classes_of
from kgbuild.training.verifier_loop import Example, Trainer
from kgbuild.training.verifier_options import TrainingOptions
from kgbuild.training.verifier_state import STATE_FILE

REPORT_FILE = "training.json"
TEACHER_FILE = "teacher.jsonl"
DEV_SHARE, MAX_DEV = 0.1, 500
TEACHER_CHUNK = 256

Notify = Callable[[str], None]


def train_verifier(
    pairs: Sequence[Pair],
    dev: Sequence[Pair],
    folder: Path,
    options: TrainingOptions,
    notify: Notify = lambda line: None,
) -> dict[str, Any]:
    """Train into `folder`, going on from where an earlier call stopped, and return the report."""
    train, dev = (pairs, dev) if dev else _hold_out(pairs, options.seed)
    everything = [*train, *dev]
    run = digest([astuple(pair) for pair in everything], asdict(replace(options, offline=False)))
    if report := _finished_report(folder, run):
        notify(f"{folder} already holds this training's model")
        return report
    folder.mkdir(parents=True, exist_ok=True)
    _write_report(folder, {"run": run})
    soft = _teach(everything, folder, options, notify)
    classes = classes_of([*(pair.label for pair in everything), *(soft[0] or ())])
    examples = [
        Example(pair, _target(pair.label, scores, classes, options.teacher_weight))
        for pair, scores in zip(everything, soft, strict=True)
    ]
    student = _student(classes, options, notify)
    notify(f"training {options.architecture} on {options.encoder}: {len(train)} pairs")
    trainer = Trainer(student, options, folder, notify)
    position = trainer.fit(examples[: len(train)], examples[len(train) :])
    report = {
        "run": run,
        "options": asdict(options),
        "labels": classes,
        "train_pairs": len(train),
        "dev_pairs": len(dev),
        "epochs": position.epochs,
        "best_epoch": position.best + 1,
        **position.epochs[position.best],
    }
    _write_report(folder, report)
    (folder / STATE_FILE).unlink(missing_ok=True)
    return report


def _write_report(folder: Path, report: dict[str, Any]) -> None:
    with atomic(folder / REPORT_FILE) as file:
        file.write(json.dumps(report, indent=2).encode() + b"\n")


def _finished_report(folder: Path, run: str) -> dict[str, Any] | None:
    """The report, if this very training has finished. Another's model is never overwritten."""
    try:
        report = json.loads((folder / REPORT_FILE).read_text(encoding="utf-8"))
    except (OSError, ValueError):
        report = None
    if isinstance(report, dict) and report.get("run") == run:
        return report if "best_epoch" in report else None
    if (folder / "config.json").exists() or (folder / STATE_FILE).exists():
        raise UsageError(
            f"{folder} holds another model, or a training on other pairs or with other options: "
            "repeat those to resume it, or choose another folder"
        )
    return None


def _hold_out(pairs: Sequence[Pair], seed: int) -> tuple[list[Pair], list[Pair]]:
    """Split by premise where there are several, so that the development pairs are unseen."""
    if len(pairs) < 2:
        raise InputError("training needs at least two pairs: one is held out to choose the epoch")
    groups: dict[str, list[Pair]] = {}
    for pair in pairs:
        groups.setdefault(pair.premise, []).append(pair)
    train = list(groups.values()) if len(groups) > 1 else [[pair] for pair in pairs]
    random.Random(seed).shuffle(train)
    dev: list[Pair] = []
    while len(train) > 1 and len(dev) < min(MAX_DEV, DEV_SHARE * len(pairs)):
        dev += train.pop()
    return [pair for group in train for pair in group], dev


def _teach(
    pairs: Sequence[Pair], folder: Path, options: TrainingOptions, notify: Notify
) -> Sequence[dict[str, float] | None]:
    """The teacher's probabilities. They cost more than the training, so they are kept."""
    if options.teacher is None:
        return [None] * len(pairs)
    path = folder / TEACHER_FILE
    known = _read_judgements(path)
    keys = [digest(options.teacher, pair.premise, pair.hypothesis) for pair in pairs]
    new = list({k: pair for k, pair in zip(keys, pairs, strict=True) if k not in known}.items())
    if new:
        teacher = load_classifier(options.teacher, options.offline, notify, "--teacher")
    for start in range(0, len(new), TEACHER_CHUNK):
        chunk = dict(new[start : start + TEACHER_CHUNK])
        scores = dict(zip(chunk, teacher.probabilities(list(chunk.values())), strict=True))
        with path.open("a", encoding="utf-8") as file:
            file.write("\n" + json.dumps(scores))
        known |= scores
        notify(f"teacher: {start + len(chunk)} of {len(new)} pairs")
    return [known[key] for key in keys]


def _read_judgements(path: Path) -> dict[str, dict[str, float]]:
    known: dict[str, dict[str, float]] = {}
    for line in path.read_bytes().splitlines() if path.exists() else ():
        try:
            known |= json.loads(line)
        except ValueError:  # cut by an interruption: those pairs are judged again
            continue
    return known


def _target(
    label: str | None, soft: dict[str, float] | None, classes: Sequence[str], weight: float
) -> tuple[float, ...]:
    share = 0.0 if soft is None else 1.0 if label is None else weight
    target = dict.fromkeys(classes, 0.0)
    if label is not None:
        target[as_class(label, classes)] += 1 - share
    for name, probability in (soft or {}).items():
        target[as_class(name, classes)] += share * probability
    return tuple(target.values())


def _student(classes: tuple[str, ...], options: TrainingOptions, notify: Notify) -> Classifier:
    torch.manual_seed(options.seed)
    name, common = options.encoder, {"trust_remote_code": False, "dtype": torch.float32}
    with loading(name, "--encoder", options.offline, notify) as source:
        tokenizer = load_tokenizer(name, source)
        if options.architecture == "plain":
            model = AutoModelForSequenceClassification.from_pretrained(
                source,
                id2label=dict(enumerate(classes)),
                label2id={label: index for index, label in enumerate(classes)},
                ignore_mismatched_sizes=True,
                **common,
            )
        else:
            encoder = AutoModel.from_pretrained(source, **common)
            if encoder.config.is_encoder_decoder:
                raise UsageError(f"MGRN needs a BERT-like encoder, and {name} has a decoder too")
            removed: dict[str, Any] = {part.replace("-", "_"): False for part in options.without}
            config = MgrnConfig(labels=classes, weakest_link=options.weakest_link, **removed)
            model = Mgrn(encoder, config)
    return Classifier(model.to(best_device()), tokenizer, classes)
