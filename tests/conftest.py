"""What every test gets: a folder and a cache of its own, and engines that are loaded once."""

import json
from dataclasses import dataclass

import pytest

from kgbuild.core.options import Options
from kgbuild.core.records import Document

pytest_plugins = ["tests.small_engines"]


@pytest.fixture(autouse=True)
def own_state(tmp_path, tmp_path_factory, monkeypatch):
    """Work in `tmp_path`, with an empty cache of results. Downloaded models stay shared."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KGBUILD_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.delenv("KGBUILD_API_KEY", raising=False)


@pytest.fixture(scope="session")
def pipeline_for():
    """`pipeline_for(mode="direct")`: one Pipeline for each set of options.

    It gives the rules' triples alone, unless `standard=True` is set.
    """
    from kgbuild.pipeline.stages import Pipeline

    built = {}

    def get(**settings):
        options = Options(**{"propositioner": "rules", "standard": False, **settings})
        if options not in built:
            built[options] = Pipeline(options)
        return built[options]

    return get


@pytest.fixture(scope="session")
def pipeline(pipeline_for):
    return pipeline_for()


@pytest.fixture(scope="session")
def triples(pipeline_for):
    """`triples("Orlin bought Borel.", lang="en", mode="comb")`: the text's triple records."""

    def extract(text, lang="en", **settings):
        [result] = pipeline_for(**settings).process([Document("text", text, lang=lang)])
        assert not result.failures
        return result.triples

    return extract


@pytest.fixture(scope="session")
def atoms(pipeline_for):
    """`atoms("Ada sang and danced.")`: the texts of the propositions."""

    def atomize(text, **settings):
        document = Document("text", text, lang="en")
        [result] = pipeline_for(**settings).process([document], stage="propositions")
        return [proposition.text for proposition in result.propositions if proposition.atomic]

    return atomize


@pytest.fixture(scope="session")
def facts(triples):
    """A text's facts, as (subject, relation, object)."""
    return lambda text: {(t.subject, t.relation, t.object) for t in triples(text) if t.fact}


@dataclass
class Outcome:
    status: int
    stdout: bytes
    err: str

    @property
    def out(self):
        return self.stdout.decode()

    @property
    def records(self):
        return [json.loads(line) for line in self.stdout.splitlines()]


@pytest.fixture(scope="session")
def cli():
    """`cli("extract", "-", stdin="Orlin bought Borel.")`: the command, run in this process."""
    from typer.testing import CliRunner

    from kgbuild.cli import app

    def run(*arguments, stdin=b""):
        result = CliRunner().invoke(
            app, [str(a) for a in arguments], input=stdin, catch_exceptions=False
        )
        return Outcome(result.exit_code, result.stdout_bytes, result.stderr)

    return run
