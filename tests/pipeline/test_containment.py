"""A fault costs as little as it can, and what gave nothing can be seen."""

import json
from pathlib import Path

from kgbuild.core.options import Options
from kgbuild.core.records import Document
from kgbuild.extractors.rules import RuleExtractor
from kgbuild.pipeline.stages import Pipeline


def test_a_sentence_that_breaks_an_engine_costs_only_itself(monkeypatch):
    extract = RuleExtractor.extract

    def brittle(self, units):
        if any("Zork" in unit.text for unit in units):
            raise RecursionError("too deep")
        return extract(self, units)

    monkeypatch.setattr(RuleExtractor, "extract", brittle)
    text = "Greta Lunde bought a boat. Zork sold a mill. She sold the boat."
    pipeline = Pipeline(Options(propositioner="rules", standard=False))
    [result] = pipeline.process([Document("notes", text, lang="en")])
    assert [(t.subject, t.relation) for t in result.triples] == [
        ("Greta Lunde", "buy"),
        ("Greta Lunde", "sell"),
    ]
    assert all(text[t.source.start : t.source.end] == t.source.text for t in result.triples)
    [failure] = result.failures
    assert "the sentence at offset 27 (RecursionError: too deep)" in failure.cause


def test_offline_a_missing_parser_costs_only_its_documents(cli, monkeypatch):
    from kgbuild.models import catalog

    Path("a.txt").write_text("Greta Lunde bought a boat in the harbour of Bergen.")
    Path("b.txt").write_text("Greta Lunde hat im Hafen von Bergen ein neues Boot gekauft.")
    assert cli("extract", "a.txt").status == 0  # the English parser is at hand
    monkeypatch.setitem(catalog.PARSERS, "de", "de_core_news_lg")
    result = cli("extract", "a.txt", "b.txt", "--offline", "--workers", 1)
    assert result.status == 3 and "b.txt" in result.err
    assert {record["source"]["doc"] for record in result.records} == {"a.txt"}


def test_rejects_show_what_was_removed_and_what_gave_nothing(cli):
    page = "<nav><a href=/>Home page</a></nav><p>Greta Lunde bought a boat. Many thanks.</p>"
    Path("a.html").write_text(page)
    assert cli("extract", "a.html", "--rejects", "r.jsonl").status == 0
    rejects = [json.loads(line) for line in Path("r.jsonl").read_text().splitlines()]
    assert {(r["stage"], r["item"]["text"]) for r in rejects} == {
        ("reading", "Home page"),
        ("sentence", "Many thanks."),
    }
