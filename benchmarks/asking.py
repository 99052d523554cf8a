"""How often `kgbuild ask` is right, and how much its index saves.

With --questions, each line is {"question", "answers": [labels; empty if there is no answer]}. The
graph is made from the label files under --data, or is the one in --graph. An answer is right if it
names the same entity as a label, or has the same date or amount. Without --questions, the time of a
second `ask` and `why` is set against that of building the graph. Times are processor time.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from graph import triples as synthetic_triples

from kgbuild.core import jsonl
from kgbuild.core.records import LANGUAGES, Qualifier, Source, Triple, digest
from kgbuild.query.opening import open_index
from kgbuild.query.questions.answering import Answer, answer
from kgbuild.query.spellings import bare
from kgbuild.values import value_of

PARTICULARS = {"title": "CONCEPT", "date": "DATE", "amount": "NUMBER"}


def label_files(data: Path) -> Iterator[tuple[Path, dict]]:
    for path in sorted(data.rglob("*.json")):
        yield path, json.loads(path.read_text("utf-8"))


def labelled_triples(data: Path) -> Iterator[Triple]:
    """One standard triple a fact, and one more for each further name of its subject or object."""
    for path, labels in label_files(data):
        lang = path.parent.name if path.parent.name in LANGUAGES else "en"
        entities, unused = labels["entities"], {}
        for name, entity in entities.items():
            unused[name] = list(entity.get("names", ()))
        for number, fact in enumerate(labels["facts"]):
            ends = fact["subject"], fact["object"]
            types = [entities.get(end, {}).get("type", "DATE") for end in ends]
            texts = [unused[end].pop(0) if unused.get(end) else end for end in ends]
            start, text = number * 1000, fact["evidence"]
            yield Triple(
                id=digest(path.name, number),
                subject=ends[0],
                predicate=fact["relation"].replace("_", " "),
                object=ends[1],
                relation=fact["relation"],
                subject_type=types[0],
                object_type=types[1],
                subject_text=texts[0],
                object_text=texts[1],
                source=Source(path.stem, start, start + len(text), text, lang),
                confidence=0.7 if fact.get("optional") else 0.9,
                qualifiers=tuple(
                    Qualifier(role, fact[role], kind, fact[role])
                    for role, kind in PARTICULARS.items()
                    if fact.get(role)
                ),
                modality="asserted" if fact.get("stated", True) else "possible",
                standard=True,
            )


def other_names(data: Path) -> dict[str, set[str]]:
    names = defaultdict(set)
    for _, labels in label_files(data):
        for name, entity in labels["entities"].items():
            names[name].update(entity.get("names", ()))
    return names


def forms(label: str) -> set[object]:
    values = (
        {value_of(label, kind, lang) for kind in ("DATE", "NUMBER") for lang in LANGUAGES}
        if any(map(str.isdigit, label))
        else set()
    )
    return {bare(label), *values} - {(None, None)}


def is_right(given: Answer, labels: list[str], names: dict[str, set[str]]) -> bool:
    """A path is right if it runs through a label."""
    said = [given.label, *(given.node.aliases if given.node else given.label.split(" — ")[1:-1])]
    wanted = [name for label in labels for name in (label, *names.get(label, ()))]
    return any(forms(ours) & forms(theirs) for ours in said for theirs in wanted)


def score(graph: Path, questions: Path, data: Path, show: bool) -> None:
    index, names, counts = open_index(str(graph), None), other_names(data), Counter()
    for line in questions.read_text("utf-8").splitlines():
        case = json.loads(line)
        given = answer(index, case["question"]).answers
        if case["answers"]:
            right = bool(given) and is_right(given[0], case["answers"], names)
            counts.update(answerable=1, right=right, wrong=bool(given) and not right)
        else:
            right = not given
            counts.update(unanswerable=1, silent=right)
        if show and not right:
            print(case["question"], case["answers"][:3], "->", [a.label for a in given[:3]])
    print(f"right answer first: {counts['right']} of {counts['answerable']}", end="")
    print(f" (a wrong one first: {counts['wrong']})")
    print(f"no answer where there is none: {counts['silent']} of {counts['unanswerable']}")


def seconds(folder: str, *arguments: str) -> float:
    command = [sys.executable, "-m", "kgbuild", *arguments]
    environment = os.environ | {"KGBUILD_CACHE_DIR": folder}
    process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"kgbuild {' '.join(arguments)} failed")
    return usage.ru_utime + usage.ru_stime


def time_index(folder: str, count: int) -> None:
    records = list(synthetic_triples(count))
    Path(folder, "in.jsonl").write_text("".join(json.dumps(r) + "\n" for r in records), "utf-8")
    deals = [r for r in records if r["relation"] == "acquire"]
    buyer, bought, other = deals[0]["subject"], deals[0]["object"], deals[-1]["object"]
    build = seconds(folder, "graph", "in.jsonl", "-o", "graph.jsonl", "--quiet")
    print(f"building the graph of {count:,} triples: {build:.1f} s")
    print(f"first question: {seconds(folder, 'why', 'in.jsonl', buyer):.1f} s")
    for asked in (("ask", f"Who bought {bought}?"), ("why", buyer), ("why", buyer, other)):
        spent = seconds(folder, asked[0], "in.jsonl", *asked[1:])
        print(f"{' '.join(asked)}: {spent:.2f} s, {spent / build:.3f} of that (target: 0.1)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder that holds keyfacts/")
    parser.add_argument("--questions", type=Path)
    parser.add_argument("--graph", type=Path, help="triple records, in place of the labels")
    parser.add_argument("--show", action="store_true", help="print the questions that fail")
    parser.add_argument("--triples", type=int, default=100_000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if not args.questions:
            time_index(folder, args.triples)
            return
        data, graph = args.data / "keyfacts", args.graph or Path(folder, "labels.jsonl")
        if not args.graph:
            lines = (f"{jsonl.dumps(triple)}\n" for triple in labelled_triples(data))
            graph.write_text("".join(lines), "utf-8")
        score(graph, args.questions, data, args.show)


if __name__ == "__main__":
    main()
