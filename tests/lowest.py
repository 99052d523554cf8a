"""The main job, run once by `make test-lowest` at the oldest dependencies that are allowed."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pptx
import xlsxwriter

DOCUMENTS = Path(__file__).resolve().parent.parent / "examples" / "documents"
SENTENCE = "Orlin Group acquired Basko AS in 2019."


def kgbuild(folder, *arguments):
    """A command's standard output. It must succeed with no warning."""
    done = subprocess.run(
        [sys.executable, "-m", "kgbuild", *arguments],
        cwd=folder,
        env={**os.environ, "KGBUILD_CACHE_DIR": str(folder / "cache")},
        capture_output=True,
        encoding="utf-8",
    )
    print(done.stderr, end="", file=sys.stderr)
    assert done.returncode == 0, f"kgbuild {arguments[0]} failed"
    assert "warning" not in done.stderr.lower(), f"kgbuild {arguments[0]} warned"
    return done.stdout


def check_graph(folder):
    outputs = [f"--output=g.{suffix}" for suffix in ("ttl", "graphml", "html", "jsonl")]
    kgbuild(folder, "extract", DOCUMENTS, "--workers=1", *outputs)
    triples = map(json.loads, (folder / "g.jsonl").read_text("utf-8").splitlines())
    fact = next(t for t in triples if t.get("standard") and t["relation"] == "acquired")
    assert fact["subject"] in kgbuild(folder, "ask", "g.jsonl", f"Who acquired {fact['object']}?")
    labels = kgbuild(folder, "query", "g.ttl", "SELECT ?label { ?node rdfs:label ?label }")
    assert fact["subject"] in labels


def check_office_files(folder):
    with xlsxwriter.Workbook(folder / "notes.xlsx") as workbook:
        workbook.add_worksheet().write_column(0, 0, ["text", SENTENCE])
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = SENTENCE
    deck.save(folder / "notes.pptx")
    for name in ("notes.xlsx", "notes.pptx"):
        assert SENTENCE in kgbuild(folder, "read", name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check_graph(Path(scratch))
        check_office_files(Path(scratch))
