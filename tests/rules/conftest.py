import pytest

from kgbuild.records import Document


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
