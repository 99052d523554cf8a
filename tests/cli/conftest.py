from pathlib import Path

import pytest


@pytest.fixture
def notes():
    folder = Path("notes")
    folder.mkdir()
    texts = {
        "deals.txt": "Ilse Varnholt founded Orlin Group and sold a mill. She did not buy Borel.",
        "Šafov.txt": "Zürich is located in Switzerland. Switzerland is located in Europe.",
    }
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")
    return folder
