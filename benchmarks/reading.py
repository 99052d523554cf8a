"""Reading speed, whether its cost grows in step with the input, and language detection.

python benchmarks/reading.py [--data DIR]
"""

import argparse
import io
import json
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from kgbuild.core import jsonl
from kgbuild.core.options import ReadOptions
from kgbuild.core.records import LANGUAGES, Document
from kgbuild.documents import read_bytes
from kgbuild.documents.language import detect
from kgbuild.documents.passages import passages

SENTENCE = "Orlin Group bought the small shipyard from Borel Optics in 2019.[3] "
# Each shape is a format and the piece that is repeated to make a file of it.
SHAPES = {
    "text, paragraphs": ("text", SENTENCE * 5 + "\n\n"),
    "text, hard-wrapped": ("text", SENTENCE + "It is a manu-\nfacturer.\n"),
    "text, one line": ("text", SENTENCE),
    "text, one sentence": ("text", "cod, herring, "),
    "text, double-spaced": ("text", "Orlin Group bought the small shipyard and the docks from\n\n"),
    "text, columns": ("text", "Anna Roth       52      Chief Executive Officer\n"),
    "text, mail thread": ("text", f"From: Anna Roth\nTo: Bo Lund\n\n> {SENTENCE}\n\n"),
    "html, table": ("html", "<table><tr><th>Name<th>Age<tr><td>Anna Roth<td>52</table>"),
    "markdown": ("markdown", f"## Deals\n\n{SENTENCE * 5}\n\n- *{SENTENCE}*\n\n"),
    "html": ("html", f"<div><h2>Deals</h2><p><a href=x>It</a> grew. {SENTENCE * 5}</p></div>"),
    "jsonl": ("jsonl", json.dumps({"text": SENTENCE * 5}) + "\n"),
    "csv": ("csv", SENTENCE * 5 + "\n"),
}


def seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def read_all(format: str, data: bytes) -> None:
    for document in read_bytes("file", data, format, ReadOptions()):
        assert isinstance(document, Document), document
        passages(document)


def reading() -> None:
    print(f"{'file to passages':22}{'MB/s':>6}{'time for 10x the size':>24}")
    for name, (format, piece) in SHAPES.items():
        header = "text\n" if format == "csv" else ""
        files = [(header + piece * (size // len(piece))).encode() for size in (10**5, 10**6)]
        small, large = (seconds(partial(read_all, format, data)) for data in files)
        print(f"{name:22}{1 / large:6.1f}{large / small:23.1f}x")


def records(count: int = 10_000) -> None:
    fields = {"subject": "Orlin Group", "predicate": "bought", "object": "small shipyard"}
    fields_of = {"qualifiers": [{"role": "in", "label": "2019"}], "source": {"text": SENTENCE}}
    triple = jsonl.from_json(fields | fields_of)
    data = (jsonl.dumps(triple) + "\n").encode() * count
    write = seconds(lambda: [jsonl.dumps(triple) for _ in range(count)])
    read = seconds(lambda: sum(1 for _ in jsonl.read_records(io.BytesIO(data), "file")))
    print(f"\ntriples a second: {count / write:,.0f} written, {count / read:,.0f} read")


def languages(pud: Path) -> None:
    print("\nsingle sentences of PUD given their right language")
    for lang in LANGUAGES:
        lines = (pud / f"{lang}.conllu").read_text(encoding="utf-8").splitlines()
        texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
        print(f"{lang}: {sum(detect(text) == lang for text in texts)} of {len(texts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    data = parser.parse_args().data
    reading()
    records()
    if (data / "pud").is_dir():
        languages(data / "pud")


if __name__ == "__main__":
    main()
