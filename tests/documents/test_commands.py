"""Reading, as the commands use it."""

import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples" / "documents"


def test_the_examples_give_prose_in_every_format_and_no_furniture(cli):
    result = cli("read", EXAMPLES)
    text = " ".join(record["text"] for record in result.records)
    assert result.status == 0 and len(result.records) == 11
    assert {record["lang"] for record in result.records} == {"en"}
    for furniture in ("Subscribe", "cookies", "[1]", "Page 1", "ownership report", "updated:"):
        assert furniture not in text


def test_importing_the_package_loads_no_format_library():
    heavy = "{'lxml', 'pypdfium2', 'markdown_it', 'numpy', 'spellchecker'}"
    check = f"import sys, kgbuild.documents; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "[]"
