from pathlib import Path

import pytest


def configure(text):
    Path("kgbuild.toml").write_text(text)


def test_standing_options_apply_and_flags_win(cli, notes):
    plain, chosen = cli("extract", notes), cli("extract", notes, "--mode=direct", "--facts-only")
    configure('mode = "direct"\nfacts_only = true\n')
    assert cli("extract", notes).stdout == chosen.stdout != plain.stdout
    assert cli("extract", notes, "--mode", "comb", "--no-facts-only").stdout == plain.stdout


def test_a_table_is_for_one_command_and_outputs_are_extracts(cli, notes):
    configure('output = ["g.ttl", "g.jsonl"]\nexclude = "deals*"\n[read]\nexclude = []\n')
    assert len(cli("read", notes).records) == 2
    assert cli("extract", notes).out == ""
    assert "Europe" in Path("g.ttl").read_text("utf-8")
    assert "Orlin" not in Path("g.jsonl").read_text("utf-8")


def test_paths_start_from_the_files_folder(cli, notes, monkeypatch):
    monkeypatch.delenv("KGBUILD_CACHE_DIR")
    Path("project").mkdir()
    Path("project/kg.toml").write_text('cache-dir = "kept"')
    cli("extract", notes, "--config", "project/kg.toml")
    [info] = cli("cache", "info", "--json", "--config", "project/kg.toml").records
    assert (info["folder"], info["results"]) == (str(Path("project/kept").absolute()), 2)


@pytest.mark.parametrize("setting", ["cache = false", "no-cache = true"])
def test_a_switch_may_be_given_by_either_name(cli, notes, setting):
    configure(setting)
    cli("extract", notes)
    assert cli("cache", "info", "--json").records[0]["results"] == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("min_confidense = 0.5", "unknown key 'min_confidense'; did you mean 'min-confidence'?"),
        ('[graph]\nmode = "comb"', "unknown key 'mode' in [graph]"),
        ("[extrakt]", "unknown key 'extrakt'"),
        ('mode = "both"', "bad value for 'mode'"),
        ("depth = 2.5", "bad value for 'depth'"),
        ("min-confidence = 7", "bad value for 'min-confidence'"),
        ('closure = "yes"', "'closure' must be true or false"),
        ('mode = ["comb"]', "'mode' must be a string"),
        ("mode = comb", "line 1"),
    ],
)
def test_a_faulty_file_is_refused_by_name(cli, notes, text, message):
    configure(text)
    result = cli("extract", notes)
    assert result.status == 2
    assert "kgbuild.toml" in result.err and message in result.err
