"""The model propositioner and the LLM extractor, with a scripted model."""

import json
from collections import Counter

import pytest

from kgbuild.core.errors import UsageError

STORY = "Ilse Varnholt retired in May. She sold Halden Foods and Borel to Orlin."
SOLD = "Ilse Varnholt sold Halden Foods and Borel to Orlin."
SPLITS = {
    STORY: ["Ilse Varnholt retired in May.", SOLD],
    SOLD: ["Ilse Varnholt sold Halden Foods to Orlin.", "Ilse Varnholt sold Borel to Orlin."],
}


@pytest.fixture
def splitting(server, process):
    def run(text, splits, **settings):
        server.script = lambda call: json.dumps(splits.get(call.text, [call.text]))
        return process(text, propositioner="model", propositioner_url=server.url, **settings)

    return run


@pytest.fixture
def extracting(server, process):
    def run(text, reply, **settings):
        server.script = lambda call: reply
        return process(text, mode="direct", extractor="llm", extractor_url=server.url, **settings)

    return run


def test_a_passage_is_split_until_stable_and_aligned_to_its_sentences(splitting, server):
    found = splitting(STORY, SPLITS, stage="propositions").propositions
    assert [p.text for p in found] == [SPLITS[STORY][0], *SPLITS[SOLD]]
    assert [p.depth for p in found] == [0, 1, 1]
    assert [p.source.text[:8] for p in found] == ["Ilse Var", "She sold", "She sold"]
    assert found[1].source.before == "Ilse Varnholt retired in May."
    assert server.calls[0].prompt == f"Atomize: {STORY}"
    assert set(Counter(call.prompt for call in server.calls).values()) == {1}


def test_its_triples_have_the_source_s_wording_and_evidence(splitting):
    triple = splitting(STORY, SPLITS).triples[-1]
    assert (triple.subject, triple.subject_text) == ("Ilse Varnholt", "She")
    assert (triple.relation, triple.object, triple.propositioner) == ("sell", "Borel", "model")
    assert [(q.role, q.label) for q in triple.qualifiers] == [("to", "Orlin")]
    assert triple.source.before == "Ilse Varnholt retired in May."


def test_a_general_model_gets_instructions(splitting, server):
    splitting(STORY, SPLITS, propositioner_model="Qwen/Qwen3-32B")
    assert "JSON array" in server.calls[0].prompt


def test_a_heading_is_not_sent(splitting, server):
    splitting("# Early years\n\nSiemens bought Borel.", {})
    assert [call.text for call in server.calls] == ["Siemens bought Borel."]


@pytest.mark.parametrize(
    ("text", "parts", "modality", "negated"),
    [
        ("Siemens or Bosch bought Borel.", ["Siemens bought Borel."], "alternative", False),
        ("Siemens or Bosch bought Borel.", ["Siemens or Bosch bought Borel."], "asserted", False),
        ("Siemens denied that it bought Borel.", ["Siemens bought Borel."], "reported", True),
        ("Siemens did not buy Borel.", ["Siemens bought Borel."], "asserted", True),
        ("If Bosch agrees, Siemens will buy Borel.", ["Siemens buys Borel."], "conditional", False),
    ],
)
def test_a_bad_cut_makes_no_fact(splitting, text, parts, modality, negated):
    [proposition] = splitting(text, {text: parts}, stage="propositions").propositions
    [triple] = splitting(text, {text: parts}, mode="prop").triples
    for record in (proposition, triple):
        assert (record.modality, record.negated) == (modality, negated)


@pytest.mark.parametrize(
    "invention", ["Nokia bought Borel.", "Siemens bought Borel in 1999.", "Cats purr loudly."]
)
def test_an_invented_proposition_is_rejected(splitting, invention):
    text = "Siemens bought Borel."
    result = splitting(text, {text: [invention]})
    assert [reject.item["text"] for reject in result.rejects] == [invention]
    assert [(t.via, t.object) for t in result.triples] == [("direct", "Borel")]


def test_a_name_may_replace_a_pronoun_but_not_another_name(splitting):
    text = "Bosch makes drills. Siemens bought Borel."
    result = splitting(text, {text: ["Bosch bought Borel."]}, stage="propositions")
    assert not result.propositions
    assert "Siemens" in result.rejects[0].reason


def test_what_never_settles_is_counted_and_gives_no_triple(server, process):
    server.script = lambda call: json.dumps([call.text.replace(".", " again.")])
    result = process("Siemens bought Borel.", propositioner="auto", propositioner_url=server.url)
    assert (result.counts["unstable"], len(server.calls)) == (1, 7)
    assert [triple.via for triple in result.triples] == ["direct"]


@pytest.mark.parametrize("reply", ["", "I cannot.", '["Siemens bou', "<think>Well", (500, {})])
def test_in_comb_a_failed_passage_gets_direct_triples(server, process, reply):
    server.script = lambda call: reply
    result = process("Siemens bought Borel.", propositioner="auto", propositioner_url=server.url)
    assert [(t.via, t.object) for t in result.triples] == [("direct", "Borel")]
    assert result.counts["propositioner_failed"] == 1
    assert bool(result.failures) == (reply == (500, {}))
    assert bool(result.warnings) != bool(result.failures)


@pytest.mark.parametrize(("unit", "calls"), [("sentence", 3), ("passage", 2), ("document", 1)])
def test_unit_sets_how_much_the_extractor_sees(extracting, server, unit, calls):
    text = f"{STORY}\n\nBosch makes drills."
    result = extracting(text, "Bosch | makes | drills", unit=unit)
    assert len(server.calls) == calls
    assert [triple.source.text for triple in result.triples] == ["Bosch makes drills."]


def test_a_prompt_file_replaces_the_prompt(extracting, server, tmp_path):
    (tmp_path / "own.txt").write_text('As {"json": 1}, from: {text}')
    extracting("Bosch makes drills.", "none", prompt=str(tmp_path / "own.txt"))
    assert server.calls[0].prompt == 'As {"json": 1}, from: Bosch makes drills.'
    (tmp_path / "own.txt").write_text("No place for it")
    with pytest.raises(UsageError, match=r"own\.txt needs \{text\}"):
        extracting("Bosch makes drills.", "none", prompt=str(tmp_path / "own.txt"))


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("Siemens | founded_by | Anna Roth", True),
        ("Founded by", True),
        ("Anna Roth | founded_by | Siemens", False),
        ("Siemens | admires | Anna Roth", False),
        ("none", False),
    ],
)
def test_with_a_schema_it_chooses_a_relation_for_each_pair(extracting, server, reply, kept):
    result = extracting("Anna Roth founded Siemens.", reply, schema="general")
    [call] = server.calls
    assert "- founded_by:" in call.prompt
    assert "founded_in" not in call.prompt  # its types do not fit the pair
    found = [(t.subject, t.relation, t.object) for t in result.triples]
    assert found == [("Siemens", "founded_by", "Anna Roth")] * kept
    why = "sentence" if reply == "none" else "extractor"
    assert [reject.stage for reject in result.rejects] == [why] * (not kept)


def test_a_schema_s_relation_that_runs_against_the_verb_is_doubted(extracting):
    def confidence(reply):
        [triple] = extracting("Siemens acquired Nokia.", reply, relations=("acquired",)).triples
        return triple.confidence

    assert confidence("Nokia | acquired | Siemens") < 0.5 < confidence("Siemens | acquired | Nokia")
