import json
import os
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from kgbuild.pipeline.stages import Pipeline
from kgbuild.runtime import run
from kgbuild.runtime.cache import FILE, Cache, Replies


@pytest.fixture
def folder():
    Path("docs").mkdir()
    Path("docs/a.txt").write_text("Ilse Varnholt founded Orlin Group. She lives in Lyon.")
    Path("docs/b.txt").write_text("Siemens did not buy Keller Optics.")
    Path("docs/c.txt").write_text("Acme opened a plant in Dover and closed another.")
    return Path("docs")


@pytest.fixture
def update(cli):
    """Run with the cache, check the bytes against a clean build, and say how many were cached."""

    def check(*arguments):
        result = cli("extract", *arguments, "--report", "report.json")
        assert (result.status, result.stdout) == (
            0,
            cli("extract", *arguments, "--no-cache").stdout,
        )
        assert result.records
        return json.loads(Path("report.json").read_text())["counts"]["cached"]

    return check


def database():
    return Path(os.environ["KGBUILD_CACHE_DIR"], FILE)


def test_an_update_equals_a_clean_build_and_costs_only_what_changed(folder, update):
    assert update(folder) == 0
    assert update(folder) == 3
    (folder / "d.txt").write_text("Borel hired Lina Marsh.")
    assert update(folder) == 3
    (folder / "a.txt").rename(folder / "z.txt")
    assert update(folder) == 4
    (folder / "c.txt").unlink()
    assert update(folder) == 3


def test_an_edit_is_seen_though_the_size_and_time_stay(folder, update):
    update(folder)
    file = folder / "b.txt"
    before = file.stat()
    file.write_text(file.read_text().replace("Keller", "Kellar"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert update(folder) == 2


def test_rows_are_cached_one_by_one_even_when_they_move(update):
    rows = [json.dumps({"text": f"Orlin bought {n} mills.", "n": n}) + "\n" for n in range(2, 9)]
    Path("rows.jsonl").write_text("".join(rows[1:]))
    update("rows.jsonl")
    Path("rows.jsonl").write_text("".join(rows).replace('"n": 5', '"n": "five"'))
    assert update("rows.jsonl") == 5


def test_options_that_matter_are_in_the_key_and_others_are_not(folder, update):
    update(folder)
    assert update(folder, "--mode", "direct") == 0
    assert update(folder, "--depth", "1") == 0
    assert update(folder, "--facts-only", "--offline", "--workers", "3") == 3


@pytest.mark.parametrize(("owner", "name"), [(run, "code_digest"), (Pipeline, "fingerprint")])
def test_new_rules_or_models_are_not_served_old_results(folder, update, monkeypatch, owner, name):
    update(folder)
    monkeypatch.setattr(owner, name, lambda *_: "another")
    assert update(folder) == 0


def test_a_failure_is_not_remembered_as_no_facts(cli, folder, update, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Pipeline, "_find_triples", lambda *_: 1 / 0)
        assert cli("extract", folder).status == 1
    assert update(folder) == 0


def test_the_cache_is_private_and_no_cache_leaves_nothing(cli, folder):
    cli("extract", folder, "--cache-dir", "kept", "--no-cache")
    assert not Path("kept").exists()
    cli("extract", folder, "--cache-dir", "kept")
    modes = {
        p.name: stat.S_IMODE(p.stat().st_mode) for p in [Path("kept"), *Path("kept").iterdir()]
    }
    assert modes == {"kept": 0o700, FILE: 0o600}


def garble_header(path):
    path.write_bytes(b"not a database" * 100)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:5000])


def garble_values(path):
    connection = sqlite3.connect(path, isolation_level=None)
    connection.execute("UPDATE entries SET value = substr(value, 1, 60)")
    connection.close()


@pytest.mark.parametrize("damage", [garble_header, cut_short, garble_values])
def test_a_damaged_cache_is_set_aside_with_a_warning(cli, folder, update, damage):
    clean = cli("extract", folder)
    damage(database())
    result = cli("extract", folder, "--quiet")
    assert (result.status, result.stdout) == (0, clean.stdout)
    assert "warning: the cache is damaged" in result.err
    assert Path(f"{database()}.damaged").exists()
    assert update(folder) == 3


def test_a_cache_that_cannot_be_made_does_not_stop_the_run(cli, folder):
    result = cli("extract", folder, "--cache-dir", folder / "a.txt" / "cache")
    assert result.status == 0 and result.records
    assert result.err.count("going on without it") == 1


def test_several_runs_can_make_and_share_one_cache(tmp_path):
    def fill(name):
        cache = Cache(tmp_path / "shared", warn=pytest.fail)
        for n in range(50):
            cache.put("results", f"{name}{n}", b"value")
        cache.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(fill, "abcd"))
    assert Cache(tmp_path / "shared", warn=pytest.fail).counts()["results"] == 200


def test_replies_outlive_the_run(tmp_path):
    first = Cache(tmp_path, warn=pytest.fail)
    Replies(first).update({"prompt": "Šafov \ud800", "silent": ""})
    first.close()
    replies = Replies(Cache(tmp_path, warn=pytest.fail))
    assert [replies.get(key) for key in ("prompt", "silent", "new")] == ["Šafov \ud800", "", None]


def test_info_counts_and_clear_removes_only_the_cache(cli, folder):
    cli("extract", folder, "--cache-dir", folder)
    assert cli("cache", "info", "--json", "--cache-dir", folder).records[0]["results"] == 3
    assert cli("cache", "clear", "--cache-dir", folder).status == 0
    assert "Results:  0" in cli("cache", "info", "--cache-dir", folder).out
    assert sorted(path.name for path in folder.iterdir()) == ["a.txt", "b.txt", "c.txt"]
