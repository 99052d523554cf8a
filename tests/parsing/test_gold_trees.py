"""The rules on correct trees, with no parser and no repair: a failure here is a rule's.

`gold.conllu` is model-labelled. Each `# claim` line is a triple that its sentence must give, and
there must be no other.
"""

from pathlib import Path

import pytest

from kgbuild.core.options import Options
from kgbuild.core.records import Document
from kgbuild.parsing import convert, registry
from kgbuild.pipeline.stages import Pipeline
from kgbuild.syntax.entities import mark
from kgbuild.syntax.tree import Tree, Word

BLOCKS = (Path(__file__).parent / "gold.conllu").read_text("utf-8").strip().split("\n\n")


def comments(block, key):
    return [line.partition(" = ")[2] for line in block.splitlines() if line.startswith(f"# {key} ")]


SENTENCES = {comments(block, "text")[0]: block for block in BLOCKS}


def tree_of(text):
    rows = [line.split("\t") for line in SENTENCES[text].splitlines() if line[0] != "#"]
    words, end = [], 0
    for i, (_, form, lemma, pos, tag, feats, _, dep, _, _) in enumerate(rows):
        start = text.index(form, end)
        end = start + len(form)
        features = dict(pair.split("=") for pair in f"{feats}|Tag={tag}".split("|") if pair != "_")
        space = text[end : end + 1] == " "
        words.append(Word(i, form, lemma.lower(), pos, features, dep, start, end, space))
    tree = Tree(words, comments(SENTENCES[text], "lang")[0])
    for word, row in zip(words, rows, strict=True):
        word.attach(words[int(row[6]) - 1] if row[6] != "0" else None)
        if row[9] != "_":
            tag, kind = row[9].removeprefix("NER=").split("-")
            mark(tree, [*(words[word.i - 1].entity.words if tag == "I" else ()), word], kind)
    convert.from_universal(tree)
    return tree


class GoldLibrary:
    def __init__(self, options):
        pass

    def name(self, lang):
        return "gold"

    def revisions(self):
        return []

    def load(self, lang, notify):
        return self

    def parse(self, texts):
        return [[tree_of(text)] for text in texts]


@pytest.mark.parametrize("text", SENTENCES)
def test_the_rules_on_a_correct_tree(text, monkeypatch):
    monkeypatch.setitem(registry.LIBRARIES, "gold", GoldLibrary)
    pipeline = Pipeline(Options(parser="gold", propositioner="rules"))
    [lang] = comments(SENTENCES[text], "lang")
    [result] = pipeline.process([Document("text", text, lang=lang)])
    found = {
        f"{t.subject}; {t.relation}; {t.object or '-'}; {'not ' * t.negated}{t.modality}"
        for t in result.triples
        if t.extractor == "rules"
    }
    assert found == set(comments(SENTENCES[text], "claim"))


def test_conversion_leaves_a_subject_after_its_verb():
    assert tree_of("En Siberia predomina la taiga.").root.child("nsubj").text == "taiga"
