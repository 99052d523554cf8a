import pytest

from kgbuild.core.options import Options
from kgbuild.core.records import Document
from kgbuild.pipeline.analyser import Analyser
from kgbuild.references import resolve


@pytest.fixture(scope="session")
def parsed():
    """`parsed("Orlin bought Borel.", "en")`: an analysis with nothing resolved yet."""
    analyser = Analyser(Options(), lambda message: None)

    def parse(text, lang="en", title=None):
        return analyser.parse([Document("text", text, title)], [lang])[0]

    return parse


@pytest.fixture(scope="session")
def resolved(parsed):
    def analyse(text, lang="en"):
        analysis = parsed(text, lang)
        resolve(analysis)
        return analysis

    return analyse
