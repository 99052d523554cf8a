import os
from pathlib import Path

import pytest

from kgbuild.core.errors import UsageError
from kgbuild.core.options import ReadOptions
from kgbuild.core.outcome import Failure
from kgbuild.documents import Input, Skipped, discover, read_input


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def found(*paths, **options):
    return list(discover(paths, ReadOptions(**options)))


def inputs(*paths, **options):
    return [item.name for item in found(*paths, **options) if isinstance(item, Input)]


def test_a_folder_gives_its_documents_by_name_and_counts_the_rest():
    write(dict.fromkeys(["d/b.TXT", "d/a/z.md", "d/.git/x.txt", "d/~$b.docx", "d/c.rtf"], "x"))
    assert found("d") == [
        Skipped("d/.git", "hidden"),
        Input("d/a/z.md", "markdown", Path("d/a/z.md")),
        Input("d/b.TXT", "text", Path("d/b.TXT")),
        Skipped("d/c.rtf", ".rtf"),
        Skipped("d/~$b.docx", "hidden"),
    ]


def test_own_outputs_are_passed_over_but_a_users_rows_are_not():
    write(
        {
            "d/g.jsonl": '{"v": 1, "kind": "triple", "id": "a"}',
            "d/read.jsonl": '{"v": 1, "kind": "document", "id": "a", "title": null, '
            '"lang": "en", "meta": {}}',
            "d/g.csv": "\ufeffclaim_id,subject,relation,object,",
            "d/g.html": '<!DOCTYPE html><meta name="generator" content="kgbuild">',
            "d/mine.jsonl": '{"v": 1, "kind": "memo", "text": "Hello."}',
            "d/written.jsonl": '{"v": 1, "kind": "document", "id": "a", "text": "Hello."}',
        }
    )
    assert inputs("d") == ["d/mine.jsonl", "d/written.jsonl"]
    assert {item.reason for item in found("d") if isinstance(item, Skipped)} == {"kgbuild output"}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"include": ("*.md",)}, ["d/a.md", "d/old/c.MD"]),
        ({"include": ("**/*.txt",)}, ["d/b.txt"]),
        ({"include": ("old/*",)}, ["d/old/c.MD"]),
        ({"exclude": ("old",)}, ["d/a.md", "d/b.txt"]),
        ({"include": ("*.md",), "exclude": ("d/old/**",)}, ["d/a.md"]),
    ],
)
def test_globs(options, expected):
    write(dict.fromkeys(["d/a.md", "d/b.txt", "d/old/c.MD"], "x"))
    assert inputs("d", **options) == expected


def test_a_file_is_read_once_under_one_name():
    write({"d/a.txt": "x"})
    os.symlink(Path.cwd() / "d", "d/loop")
    assert inputs(Path.cwd() / "d/a.txt", "./d/../d/a.txt", "d") == ["d/a.txt"]


def test_a_missing_path_is_a_failure_and_the_rest_goes_on():
    write({"a.txt": "x"})
    assert found("gone.txt", "a.txt")[0] == Failure("gone.txt", "no such file or directory")
    assert inputs("gone.txt", "a.txt") == ["a.txt"]


def test_a_named_file_of_no_known_type_is_judged_by_its_bytes():
    write({"README": "Orlin grew.", "rows.json": '[{"text": "Borel fell."}]', "b.epub": "PK"})
    a, b, c = (next(read_input(i, ReadOptions())) for i in found("README", "rows.json", "b.epub"))
    assert (a.text, b.text) == ("Orlin grew.", "Borel fell.")
    assert "does not read .epub" in c.cause


@pytest.mark.parametrize(
    "options", [{"input_format": "rtf"}, {"encoding": "klingon"}, {"encoding": "hex"}]
)
def test_bad_options_are_refused_at_once(options):
    with pytest.raises(UsageError):
        discover(["."], ReadOptions(**options))
