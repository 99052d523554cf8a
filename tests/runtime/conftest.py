import json
import sys
from pathlib import Path

import pytest

import kgbuild
from kgbuild.core import jsonl


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    """A folder with several batches of work, in rows and in files."""
    folder = tmp_path_factory.mktemp("archive")
    (folder / "memo.html").write_text("<p>Siemens denied that it had bought Keller Optics.</p>")
    (folder / "note.md").write_text("# Note\n\nIlse Varnholt founded Orlin Group in Lyon.")
    story = "Lina Marsh, who chairs Borel, sold {} barges to Acme and moved to Dover. "
    filler = "The new owner, who runs a yard, sold {} barges to a rival and moved away. "
    texts = ([story.format(n), *(filler.format(20 * n + k) for k in range(19))] for n in range(44))
    rows = ({"text": "".join(text), "lang": "en"} for text in texts)
    (folder / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return folder


@pytest.fixture(scope="session")
def undisturbed(archive):
    """The archive's JSONL, from one worker and no cache."""
    triples = kgbuild.extract(archive, cache=False)
    return "".join(jsonl.dumps(triple) + "\n" for triple in triples).encode()


@pytest.fixture
def command(archive):
    return [sys.executable, "-m", "kgbuild", "extract", str(archive)]


@pytest.fixture
def earlier():
    """Two output files of an earlier run; the function says whether they are as they were."""
    files = [Path("out.jsonl"), Path("out.ttl")]
    for file in files:
        file.write_text("earlier")
    return lambda: [file.read_text() for file in files] == ["earlier"] * 2
