"""Time `kgbuild graph` on 50,000 and 500,000 synthetic triples, written as GraphML and N-Triples.

Names are drawn from a pool that grows with the corpus, with a few hubs and a long tail, and are
written in their short forms too, so that merging has work to do. Some sentences give a standard
triple beside the open one. Times are processor time.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

SYLLABLES = (
    "ba", "cor", "del", "en", "fi", "gra", "hol", "is", "jo", "ka", "lin", "mar", "nor", "os",
    "pel", "qui", "ros", "sta", "tur", "ul", "ven", "wik",
)  # fmt: skip
GIVEN = ("Anna", "Bruno", "Clara", "David", "Elena", "Felix", "Greta", "Hugo", "Ines", "Jonas")
FRAMES = (
    ("ORG", "acquired", "acquire", "ORG"),
    ("ORG", "was acquired by", "acquired_by", "ORG"),
    ("PERSON", "works for", "work_for", "ORG"),
    ("PERSON", "was born in", "born_in", "PLACE"),
    ("ORG", "is located in", "located_in", "PLACE"),
    ("PERSON", "met", "meet", "PERSON"),
    ("ORG", "makes", "make", "CONCEPT"),
    ("ORG", "was founded in", "founded_in", "DATE"),
)
STANDARD = {"acquire": "acquired", "work_for": "works_for", "meet": "met_with"}
TRIPLES_A_DOCUMENT = 40
MOST_TIME, MOST_GB = 13, 4


def word(number: int) -> str:
    digits = []
    while number or len(digits) < 2:
        number, digit = divmod(number, len(SYLLABLES))
        digits.append(SYLLABLES[digit])
    return "".join(digits)


def name(kind: str, pool: int, rng: random.Random) -> str:
    number = int(pool * rng.random() ** 3)
    if kind == "PERSON":
        given, surname = GIVEN[number % 7], word(number // 3).title()
        return rng.choice([f"{given} {surname}"] * 4 + [f"{given[0]}. {surname}"])
    if kind == "ORG":
        return f"{word(number).title()} Works" + rng.choice(["", "", " AG"])
    if kind == "DATE":
        return str(1900 + number % 120)
    return f"{word(number).title()}burg" if kind == "PLACE" else f"{word(number)} parts"


def triples(count: int) -> Iterator[dict]:
    return islice((each for triple in open_triples(count) for each in with_standard(triple)), count)


def with_standard(triple: dict) -> Iterator[dict]:
    yield triple
    if key := STANDARD.get(triple["relation"]):
        dates = [qualifier | {"role": "date"} for qualifier in triple["qualifiers"]]
        changes = {"id": triple["id"][::-1], "relation": key, "qualifiers": dates}
        yield triple | changes | {"standard": True}


def open_triples(count: int) -> Iterator[dict]:
    rng = random.Random(0)
    for number in range(count):
        subject_type, predicate, relation, object_type = rng.choice(FRAMES)
        subject, target = (name(kind, count // 10, rng) for kind in (subject_type, object_type))
        year = str(rng.randrange(1990, 2025))
        qualifiers = [{"role": "in", "label": year, "type": "DATE", "text": year}]
        text = (
            f"{subject} {predicate} {target} in {year}, as the quarter's filings go on to explain."
        )
        doc, start = (
            f"archive/{number // TRIPLES_A_DOCUMENT}.txt",
            number % TRIPLES_A_DOCUMENT * 150,
        )
        yield {
            "v": 1,
            "kind": "triple",
            "id": f"{rng.getrandbits(64):016x}",
            "subject": subject,
            "predicate": predicate,
            "object": target,
            "relation": relation,
            "subject_type": subject_type,
            "object_type": object_type,
            "subject_text": subject,
            "object_text": target,
            "qualifiers": qualifiers if rng.random() < 0.3 else [],
            "negated": rng.random() < 0.03,
            "modality": "reported" if rng.random() < 0.1 else "asserted",
            "confidence": round(rng.uniform(0.5, 1), 2),
            "via": "prop",
            "propositioner": "rules",
            "extractor": "rules",
            "proposition": f"{subject} {predicate} {target}.",
            "source": {"doc": doc, "start": start, "end": start + len(text), "text": text},
        }


def measure(count: int) -> tuple[float, float]:
    """Processor seconds, and gigabytes of memory at the peak."""
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "in.jsonl").open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(triple) + "\n" for triple in triples(count))
        command = ["-m", "kgbuild", "graph", "in.jsonl", "-o", "g.graphml", "-o", "g.nt", "--quiet"]
        process = subprocess.Popen([sys.executable, *command], cwd=folder)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit("kgbuild graph failed")
    unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not used: the triples are made up")
    parser.add_argument("--triples", type=int, default=500_000, help="the larger size")
    args = parser.parse_args()
    results = []
    for count in (args.triples // 10, args.triples):
        results.append(measure(count))
        print(f"{count:>9,} triples: {results[-1][0]:6.1f} s, {results[-1][1]:.2f} GB", flush=True)
    ratio = results[1][0] / results[0][0]
    print(f"ten times the triples: {ratio:.1f} times the time (target: at most {MOST_TIME})")
    print(f"peak memory: {results[1][1]:.2f} GB (target: under {MOST_GB})")


if __name__ == "__main__":
    main()
