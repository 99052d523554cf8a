"""Embed each distinct word once. A spaCy pipeline's first layer does not look at the context."""

from typing import Any

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model

# A word's text, its norm and the space after it decide all of these.
_OF_THE_WORD = frozenset(
    {"ORTH", "LOWER", "NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"}
)
_KEY = ["ORTH", "NORM", "SPACY"]
_WORDS_KEPT = 30_000


def tune(nlp: Any) -> None:
    for _, component in nlp.pipeline:
        model: Any = getattr(component, "model", None)
        for node in list(model.walk()) if isinstance(model, Model) else ():
            if node.has_ref("embed") and _ignores_context(embed := node.get_ref("embed")):
                model.replace_node(embed, Model("embed_once", _Memo(embed)))


def _ignores_context(embed: Any) -> bool:
    features = [node.attrs["columns"] for node in embed.walk() if node.name == "extract_features"]
    names = {node.name for node in embed.walk()}
    plain = "hashembed" in names and not names & {"expand_window", "charembed"}
    return plain and len(features) == 1 and _OF_THE_WORD.issuperset(features[0])


class _Memo:
    def __init__(self, embed: Any) -> None:
        self._embed = embed
        self._rows: dict[tuple[int, ...], int] = {}
        self._vectors = np.empty((_WORDS_KEPT, embed.get_dim("nO")), np.float32)

    def __call__(self, model: Any, docs: list[Any], is_train: bool) -> tuple[list[Any], None]:
        texts = [list(map(tuple, doc.to_array(_KEY).tolist())) for doc in docs]
        words = dict.fromkeys(word for text in texts for word in text)
        if len(words) > _WORDS_KEPT:
            return self._embed.predict(docs), None
        if len(self._rows) + len(words) > _WORDS_KEPT:
            self._rows.clear()
        if new := [word for word in words if word not in self._rows]:
            self._learn(new, docs[0].vocab)
        return [self._vectors[[self._rows[word] for word in text]] for text in texts], None

    def _learn(self, words: list[tuple[int, ...]], vocab: Any) -> None:
        texts, norms, spaces = zip(*words, strict=True)
        doc = Doc(vocab, [vocab.strings[text] for text in texts], list(map(bool, spaces)))
        doc.from_array("NORM", np.array(norms, np.uint64))
        rows = range(len(self._rows), len(self._rows) + len(words))
        [self._vectors[rows.start : rows.stop]] = self._embed.predict([doc])
        self._rows.update(zip(words, rows, strict=True))
