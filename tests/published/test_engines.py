"""Each neural engine with its published weights. Run by `make test-published`, and no other way.

They download about 6 GB. A model that cannot be fetched is a failure, not a skip.
"""

import pytest

pytestmark = pytest.mark.published

TEXT = "Marie Curie, who was born in Warsaw, founded the Curie Institute. Bosch did not buy Nokia."
RELATIONS = ("born_in", "founded", "acquired")
ENGINES = {
    "propositioner": {"propositioner": "model", "mode": "prop", "standard": False},
    "llm": {"extractor": "llm", "extractor_model": "Qwen/Qwen3-0.6B"},
    "glirel": {"extractor": "glirel", "relations": RELATIONS},
    "gliner": {"extractor": "gliner", "relations": RELATIONS},
    "gliner names": {"ner": "gliner", "standard": False},
    "stanza": {"parser": "stanza", "standard": False},
    "stanza with a treebank": {"parser": "stanza", "parser_model": "ewt", "standard": False},
}


@pytest.mark.parametrize("settings", ENGINES.values(), ids=ENGINES)
def test_it_finds_a_plain_fact_and_makes_none_of_a_denial(process, settings):
    result = process(TEXT, **settings)
    assert not result.failures
    facts = [triple for triple in result.triples if triple.fact]
    types = {end: kind for t in facts for end, kind in _ends(t)}
    assert {"Marie Curie", "Warsaw"} in [{t.subject, t.object} for t in facts]
    assert (types["Marie Curie"], types["Warsaw"]) == ("PERSON", "PLACE")
    assert "Nokia" not in types


def _ends(triple):
    return (triple.subject, triple.subject_type), (triple.object, triple.object_type)


def test_the_propositioner_splits_a_sentence_and_settles(process):
    result = process(TEXT, stage="propositions", propositioner="model")
    assert not result.counts["propositioner_failed"]
    assert sum(p.atomic and "Marie Curie" in p.text for p in result.propositions) >= 2


def test_stanza_reads_another_language(process):
    result = process("Marie Curie est née à Varsovie.", lang="fr", parser="stanza", standard=False)
    assert ("Marie Curie", "Varsovie") in [(t.subject, t.object) for t in result.triples]
