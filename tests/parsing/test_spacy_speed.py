import subprocess
import sys

import numpy
import pytest

from kgbuild.models.download import ensure_pipeline
from kgbuild.parsing.spacy import speed

TEXTS = [
    "Let's go, y'all; I ain't gonna  do nothin' about it.",
    "",
    "There are two mills that Orlin Group, which has no debts, did not buy from them in 2019.",
    *(f"Keel & Sons sold {n} barges to Ilse Varnholt after she moved to Lyon." for n in range(40)),
]


@pytest.fixture(scope="module")
def folder():
    return ensure_pipeline("en_core_web_md", offline=False, notify=print)


@pytest.fixture(scope="module")
def nlp(folder):
    return speed.load(folder)


def annotations(doc):
    return [(t.lemma_, t.pos_, t.tag_, str(t.morph), t.dep_, t.head.i, t.ent_type_) for t in doc]


def test_the_annotations_are_those_of_plain_spacy(nlp, folder):
    import spacy

    expected = [annotations(doc) for doc in spacy.load(folder).pipe(TEXTS)]
    assert [annotations(doc) for doc in speed.pipe(nlp, TEXTS)] == expected


def test_a_texts_vectors_are_the_same_to_the_bit_in_any_batch(nlp):
    together = list(speed.pipe(nlp, TEXTS))
    backwards = list(speed.pipe(nlp, TEXTS[::-1]))[::-1]
    alone = [next(speed.pipe(nlp, [text])) for text in TEXTS]
    for first, second, third in zip(together, backwards, alone, strict=True):
        if len(first):
            assert numpy.array_equal(first.tensor, second.tensor)
            assert numpy.array_equal(first.tensor, third.tensor)


def test_forgetting_embedded_words_changes_nothing(nlp, monkeypatch):
    from kgbuild.parsing.spacy import embedding

    expected = [doc.tensor.tobytes() for doc in speed.pipe(nlp, TEXTS[:6])]
    monkeypatch.setattr(embedding, "_WORDS_KEPT", 18)
    assert [next(speed.pipe(nlp, [t])).tensor.tobytes() for t in TEXTS[:6]] == expected


def test_in_our_own_process_spacy_is_imported_without_torch_and_can_still_be_given_it():
    pytest.importorskip("torch")
    script = """
import sys
from kgbuild.parsing.spacy.process import import_spacy
from kgbuild.runtime.machine import own_this_process
own_this_process()
import_spacy(with_torch=False)
assert "torch" not in sys.modules
import_spacy(with_torch=True)
import numpy, torch
from thinc.api import PyTorchWrapper
print(PyTorchWrapper(torch.nn.Linear(2, 3)).predict(numpy.ones((1, 2), "f")).shape)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "(1, 3)\n", done.stderr


def test_another_programs_process_is_left_as_it_was():
    pytest.importorskip("torch")
    script = """
import gc
from kgbuild.core.options import Options
from kgbuild.parsing.registry import Parsers
before = gc.get_threshold(), gc.get_freeze_count()
Parsers(Options()).get("en").parse(["Ada left."])
import thinc.compat
print(thinc.compat.has_torch, (gc.get_threshold(), gc.get_freeze_count()) == before)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "True True\n", done.stderr


def test_a_pipeline_with_other_components_is_batched_too():
    import spacy

    batches = []

    class Recorder:
        def __call__(self, doc):
            return doc

        def pipe(self, docs, batch_size):
            batches.append(list(docs))
            return batches[-1]

    spacy.Language.factory("recorder", func=lambda nlp, name: Recorder())
    nlp = spacy.blank("en")
    nlp.add_pipe("recorder")
    assert [doc.text for doc in speed.pipe(nlp, TEXTS)] == TEXTS and len(batches) == 1
