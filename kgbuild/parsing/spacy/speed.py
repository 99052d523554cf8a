"""Load and run a spaCy pipeline at a fraction of its usual cost, with the same annotations."""

import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import Any

from kgbuild.parsing.spacy import process

# The components of spaCy's small, medium and large pipelines. A pipeline with any other is run
# as it comes, since that one may need torch.
STOCK = frozenset({
    "tok2vec", "tagger", "morphologizer", "parser", "senter", "attribute_ruler", "lemmatizer",
    "trainable_lemmatizer", "ner",
})  # fmt: skip
# Enough to hide the cost of a call, and little enough for the arrays to stay near the processor.
BATCH_WORDS = 3000


def load(folder: Path) -> Any:
    """The pipeline in `folder`, for use with `pipe`."""
    config = (folder / "config.cfg").read_text("utf-8")
    components = set(re.findall(r'^factory = "(.+)"', config, re.MULTILINE))
    stock = components <= STOCK and "Torch" not in config
    # The string store lists every word that has a vector, but vectors are found by hash, and a
    # text's own words are added as it is read. Only edit trees need more than the labels.
    unread = ["strings"] if stock and "trainable_lemmatizer" not in components else []
    with process.collector_paused():
        nlp = process.import_spacy(with_torch=not stock).load(folder, exclude=["senter", *unread])
    for labels in nlp.pipe_labels.values():
        for part in "||".join(labels).split("||"):
            nlp.vocab.strings.add(part)
    if stock:
        from kgbuild.parsing.spacy import embedding, layers, ruler

        layers.tune(nlp)
        embedding.tune(nlp)
        ruler.tune(nlp)
        _index_lemmas(nlp)
    return nlp


def _index_lemmas(nlp: Any) -> None:
    """The lemmatizer asks whether a form is among tens of thousands, which it keeps in lists."""
    index = _lemma_index(nlp)
    for part_of_speech, lemmas in list(index.items()):
        index[part_of_speech] = frozenset(lemmas)


def dictionary(nlp: Any) -> frozenset[str]:
    """The lemmas of the common words, where the pipeline has a list of them."""
    return frozenset().union(*_lemma_index(nlp).values())


def _lemma_index(nlp: Any) -> Any:
    lookups = getattr(dict(nlp.pipeline).get("lemmatizer"), "lookups", None)
    return {} if lookups is None else lookups.get_table("lemma_index", {})


def pipe(nlp: Any, texts: Iterable[Any]) -> Iterator[Any]:
    """Each text's, or tokenized `Doc`'s, parse.

    With stock components it does not depend on the other texts. A transformer pads a batch to its
    longest text, which can move the last bits of its sums.
    """
    stock = STOCK.issuperset(nlp.pipe_names)
    for batch in _batches(nlp.make_doc(t) if isinstance(t, str) else t for t in texts):
        # More threads gain little on matrices this small, and change the order of summing.
        with _blas().limit(limits=1) if stock else nullcontext():
            docs = list(nlp.pipe(batch, batch_size=4 * len(batch)))  # the parser quarters it
        yield from docs


def _batches(docs: Iterable[Any]) -> Iterator[list[Any]]:
    batch, words = [], 0
    for doc in docs:
        batch.append(doc)
        words += len(doc)
        if words >= BATCH_WORDS:
            yield batch
            batch, words = [], 0
    if batch:
        yield batch


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
