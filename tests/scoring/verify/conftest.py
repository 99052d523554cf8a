"""Real model classes with tiny random weights, and records to put through them."""

import string

import pytest

from kgbuild.core import jsonl

WORDS = "the a cat dog bird fish is not here there big small two three bought sold orlin borel"
VOCABULARY = [
    *("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "."),
    *WORDS.split(),
    *string.ascii_lowercase[1:],
    *(f"##{letter}" for letter in string.ascii_lowercase),
]


@pytest.fixture(scope="session")
def make_model(tmp_path_factory):
    """`make_model(labels)` is a classifier's folder; with no labels, a bare encoder's."""
    torch = pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")

    def make(labels=(), name="model"):
        folder = tmp_path_factory.mktemp(name)
        vocabulary = {word: index for index, word in enumerate(VOCABULARY)}
        transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
        config = transformers.BertConfig(
            vocab_size=len(VOCABULARY),
            hidden_size=16,
            num_hidden_layers=2,
            num_attention_heads=2,
            intermediate_size=32,
            max_position_embeddings=66,
            initializer_range=0.4,
            **({"id2label": dict(enumerate(labels))} if labels else {}),
        )
        torch.manual_seed(0)
        kind = transformers.BertForSequenceClassification if labels else transformers.BertModel
        kind(config).save_pretrained(folder)
        return str(folder)

    return make


@pytest.fixture(scope="session")
def encoder(make_model):
    return make_model()


@pytest.fixture(scope="session")
def nli_model(make_model):
    return make_model(["CONTRADICTION", "NEUTRAL", "ENTAILMENT"])


@pytest.fixture(scope="session")
def triple():
    """`triple("Orlin|bought|Borel", "Orlin bought Borel.", negated=True)`."""

    def make(
        claim="Orlin|bought|Borel", text="Orlin bought Borel.", lang="en", before=None, **rest
    ):
        subject, predicate, target = claim.split("|")
        source = {"doc": "notes.txt", "text": text, "lang": lang, "before": before}
        ends = {"subject": subject, "predicate": predicate, "object": target}
        return jsonl.from_json({"kind": "triple", **ends, "source": source, **rest})

    return make
