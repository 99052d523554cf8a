"""The cost of the default path, as ratios, on Re-DocRED's text.

Every time is a whole process's, from start to exit, and the least of `--rounds` runs.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from kgbuild.models.download import ensure_pipeline

# What a user of spaCy alone would run. It times the parse itself, so that the ratio can also be
# given against that alone, with none of the start-up that kgbuild's time includes.
BARE = """
import json, sys, time, spacy
nlp = spacy.load(sys.argv[1])
texts = [json.loads(line)["text"] for line in open(sys.argv[2], encoding="utf-8")]
start = time.perf_counter()
for doc in nlp.pipe(texts):
    pass
print(time.perf_counter() - start)
"""
WORDS = 1_000_000 * 500
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float
    printed: str


def measure(command: Sequence[object], folder: Path) -> Cost:
    """Memory is the peak of the process and its children together."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        list(map(str, command)), cwd=folder, stdout=subprocess.PIPE, env=os.environ | ONE_THREAD
    )
    while True:
        with suppress(psutil.Error):
            family = [process, *process.children()]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with suppress(subprocess.TimeoutExpired):
            printed, _ = process.communicate(timeout=0.2)
            break
    if process.returncode:
        sys.exit(f"{command} ended with status {process.returncode}")
    return Cost(time.perf_counter() - start, peak / 1e6, printed.decode())


def extract(folder: Path, source: str, output: str, *flags: object) -> Cost:
    command = [sys.executable, "-m", "kgbuild", "extract", source, "-o", output, "--quiet"]
    return measure([*command, "--mode", "comb", "--propositioner", "rules", *flags], folder)


def write_inputs(texts: list[str], folder: Path) -> None:
    """No text is repeated within an input, so nothing is gained by remembering one."""
    tenth = texts[: len(texts) // 10]
    inputs = {"all": texts, "tenth": tenth}
    for name, some in inputs.items():
        rows = "".join(json.dumps({"text": text}) + "\n" for text in some)
        (folder / f"{name}.jsonl").write_text(rows, "utf-8")
        (folder / f"{name}-paragraphs.txt").write_text("\n\n".join(some), "utf-8")
        (folder / f"{name}-line.txt").write_text(" ".join(some), "utf-8")


def one_round(folder: Path, parser: Path, number: int) -> dict[str, Cost]:
    alone, cached = ("--workers", 1, "--no-cache"), ("--cache-dir", f"cache{number}")
    costs = {
        "bare": measure([sys.executable, "-c", BARE, parser, "all.jsonl"], folder),
        "one": extract(folder, "all.jsonl", "one.jsonl", *alone),
        "open": extract(folder, "all.jsonl", "out.jsonl", *alone, "--no-standard"),
        "two": extract(folder, "all.jsonl", "two.jsonl", "--workers", 2, "--no-cache"),
        "first": extract(folder, "all.jsonl", "first.jsonl", *cached),
        "rerun": extract(folder, "all.jsonl", "rerun.jsonl", *cached),
        "tenth-rerun": extract(folder, "tenth.jsonl", "out.jsonl", *cached),
        "tenth": extract(folder, "tenth.jsonl", "out.jsonl", *alone),
    }
    for name in ("tenth-paragraphs", "all-paragraphs", "tenth-line", "all-line"):
        costs[name] = extract(folder, f"{name}.txt", "out.jsonl", *alone)
    outputs = {(folder / f"{name}.jsonl").read_bytes() for name in ("one", "two", "first", "rerun")}
    if len(outputs) > 1:
        sys.exit("the workers or the cache changed the output")
    return costs


def print_ratios(costs: dict[str, Cost], parsing: float) -> None:
    time_of = {name: cost.seconds for name, cost in costs.items()}
    memory = costs["one"].megabytes, costs["tenth"].megabytes
    rows = [
        ("`comb`, one worker, no cache, against a bare `nlp.pipe`",
         time_of["one"], time_of["bare"], "s", "at most 1.6"),
        ("the same with `--no-standard`", time_of["open"], time_of["bare"], "s", "at most 0.9"),
        ("the default job against the `nlp.pipe` call without its start-up",
         time_of["one"], parsing, "s", "none"),
        ("one worker against two", time_of["one"], time_of["two"], "s", "at least 1.6"),
        ("a first run against a rerun", time_of["first"], time_of["rerun"], "s", "at least 15"),
        ("ten times the documents: time", time_of["one"], time_of["tenth"], "s", "at most 11"),
        ("ten times the documents: memory", *memory, "MB", "at most 1.5"),
        ("one document ten times as long",
         time_of["all-paragraphs"], time_of["tenth-paragraphs"], "s", "at most 12"),
        ("the same, with no line break", time_of["all-line"], time_of["tenth-line"], "s",
         "at most 12"),
    ]  # fmt: skip
    print("| measure | measured | ratio | target |\n|---|---|---|---|")
    for name, first, second, unit, target in rows:
        pair = " / ".join(f"{x:.{2 if unit == 's' else 0}f} {unit}" for x in (first, second))
        print(f"| {name} | {pair} | {first / second:.2f} | {target} |")


def print_million(costs: dict[str, Cost], texts: list[str], folder: Path) -> None:
    """From the difference between two sizes, which leaves out the start-up."""
    words = sum(len(text.split()) for text in texts)
    more_words = words - sum(len(text.split()) for text in texts[: len(texts) // 10])
    rate = more_words / (costs["one"].seconds - costs["tenth"].seconds)
    scale = WORDS / words
    hours = WORDS / rate / 3600
    # A rerun is all the main process's own work, which no number of workers can share.
    floor = (costs["rerun"].seconds - costs["tenth-rerun"].seconds) / more_words * WORDS / 3600
    cache = sum(path.stat().st_size for path in (folder / "cache0").iterdir())
    rows = {
        f"one worker, at {rate:,.0f} words a second": f"{hours:.1f} hours",
        "8 workers": f"{max(hours / 8, floor):.1f} hours",
        "32 workers": f"{max(hours / 32, floor) * 60:.0f} minutes",
        "a rerun with nothing changed": f"{floor * 60:.0f} minutes",
        "JSONL": f"{(folder / 'one.jsonl').stat().st_size * scale / 1e9:.0f} GB",
        "cache": f"{cache * scale / 1e9:.0f} GB",
    }
    print("| a million documents of 500 words | worked out |\n|---|---|")
    for name, value in rows.items():
        print(f"| {name} | {value} |")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, default=Path("../shared/data"))
    options.add_argument("--rounds", type=int, default=2)
    options.add_argument("--documents", type=int, default=500, help="fewer, for a quick look")
    arguments = options.parse_args()
    source = arguments.data / "redocred" / "dev_revised.json"
    if not source.is_file():
        sys.exit(f"{source} is missing; name the data folder with --data")
    articles = json.loads(source.read_bytes())[: arguments.documents]
    texts = [" ".join(word for words in item["sents"] for word in words) for item in articles]
    parser = ensure_pipeline("en_core_web_md", offline=False, notify=print)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_inputs(texts, folder)
        rounds = [one_round(folder, parser, number) for number in range(arguments.rounds)]
        costs = {name: min(costs[name] for costs in rounds) for name in rounds[0]}
        words = sum(len(text.split()) for text in texts)
        print(f"{len(texts):,} documents, {words:,} words, {os.cpu_count()} cores\n")
        print_ratios(costs, min(float(costs["bare"].printed) for costs in rounds))
        print()
        print_million(costs, texts, folder)


if __name__ == "__main__":
    main()
