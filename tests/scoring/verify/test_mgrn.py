import pytest

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from kgbuild.scoring.verify import mgrn  # noqa: E402
from kgbuild.scoring.verify.classifier import Classifier  # noqa: E402
from kgbuild.scoring.verify.loading import load_classifier  # noqa: E402
from kgbuild.scoring.verify.nli_pairs import (  # noqa: E402
    THREE_CLASSES,
    Pair,
)
from kgbuild.training.verifier_loop import _optimiser  # noqa: E402
from kgbuild.training.verifier_options import TrainingOptions  # noqa: E402

PAIRS = [
    Pair("the cat is here", "cat"),
    Pair("the big dog is not here . the small bird is there", "the dog bought two fish ."),
    Pair("", "the cat is here"),
    Pair("dog", "a big dog is"),
]
VARIANTS = [
    {},
    {"weakest_link": True},
    {"multi_layer": False},
    {"interaction": False},
    {"densenet": False},
    {"interaction": False, "densenet": False},
]


def build(encoder, **ablations):
    torch.manual_seed(0)
    config = mgrn.MgrnConfig(labels=THREE_CLASSES, **ablations)
    model = mgrn.Mgrn(transformers.AutoModel.from_pretrained(encoder), config)
    return Classifier(model, transformers.AutoTokenizer.from_pretrained(encoder), THREE_CLASSES)


@pytest.mark.parametrize("ablations", VARIANTS, ids=str)
def test_padding_does_not_change_a_score(encoder, ablations):
    classifier = build(encoder, **ablations)
    together = classifier.probabilities(PAIRS)
    assert len({round(scores["entailment"], 5) for scores in together}) == len(PAIRS)
    for pair, scores in zip(PAIRS, together, strict=True):
        assert classifier.probabilities([pair])[0] == pytest.approx(scores, abs=1e-5)


def test_slices_give_the_convolution_of_the_whole_stack(monkeypatch):
    torch.manual_seed(0)
    stem = mgrn.Products(layers=3, width=8, channels=4)
    premise, hypothesis = torch.randn(3, 2, 7, 8, requires_grad=True), torch.randn(3, 2, 5, 8)
    stack = torch.einsum("lbid,lbjd->bijdl", premise, hypothesis)
    whole = torch.einsum("bijdl,lcd->bijc", stack, stem.weight) * stem.scale + stem.bias
    monkeypatch.setattr(mgrn, "MAX_PRODUCTS", 2 * 2 * 5 * 8)
    kept = []
    with torch.autograd.graph.saved_tensors_hooks(lambda t: kept.append(t) or t, lambda t: t):
        sliced = stem(list(premise), list(hypothesis))
    torch.testing.assert_close(sliced, whole)
    assert max(tensor.numel() for tensor in kept) < mgrn.MAX_PRODUCTS
    gradients = [torch.autograd.grad(grid.square().sum(), premise) for grid in (sliced, whole)]
    torch.testing.assert_close(*gradients)


def test_a_checkpoint_keeps_its_ablations_and_scores(encoder, tmp_path, monkeypatch):
    monkeypatch.setattr("kgbuild.scoring.verify.loading.best_dtype", lambda: torch.float32)
    classifier = build(encoder, multi_layer=False)
    classifier.model.save_pretrained(tmp_path)
    classifier.tokenizer.save_pretrained(tmp_path)
    loaded = load_classifier(str(tmp_path))
    assert loaded.model.config == classifier.model.config
    assert loaded.probabilities(PAIRS)[1] == pytest.approx(classifier.probabilities(PAIRS)[1])


@pytest.mark.parametrize("ablations", VARIANTS, ids=str)
def test_it_overfits_a_small_batch(encoder, ablations):
    classifier = build(encoder, **ablations)
    batch = [classifier.windows(pair)[0] for pair in PAIRS if pair.premise]
    labels = torch.tensor([2, 0, 1])
    optimiser = torch.optim.Adam(classifier.model.parameters(), 3e-3)
    for _ in range(150):
        loss = torch.nn.functional.cross_entropy(classifier.logits(batch), labels)
        if loss < 0.05:
            break
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    assert loss < 0.05


def test_how_well_two_words_match_survives_the_cell_s_normalisation():
    torch.manual_seed(0)
    stem, word = mgrn.Products(layers=1, width=64, channels=32), torch.randn(1, 1, 64)
    cells = [stem([word], [strength * word]).flatten() for strength in (1, 3)]
    assert torch.corrcoef(torch.stack(cells))[0, 1] < 0.99  # 1 would normalise to the same


def test_the_stem_learns_as_fast_as_the_rest_of_the_head(encoder):
    model, options = build(encoder).model, TrainingOptions()
    peaks = {p: g["peak"] for g in _optimiser(model, options).param_groups for p in g["params"]}
    assert peaks[model.classifier.weight] == options.head_learning_rate
    assert peaks[model.stem.weight] * model.stem.scale == pytest.approx(options.head_learning_rate)


def test_bf16_gives_nearly_the_same_scores(encoder):
    classifier = build(encoder)
    exact = classifier.probabilities(PAIRS)[1]
    classifier.model.to(torch.bfloat16)
    assert classifier.probabilities(PAIRS)[1] == pytest.approx(exact, abs=0.05)


def test_a_long_premise_is_windowed_and_its_best_window_counts(encoder):
    classifier = build(encoder)
    pair = Pair("cat " + "the dog is here . " * 30 + "fish", "a bird")
    windows = classifier.windows(pair)
    texts = [classifier.tokenizer.decode(window["input_ids"]) for window in windows]
    assert {len(window["input_ids"]) for window in windows} == {classifier.max_tokens}
    assert texts[0].startswith("[CLS] cat") and texts[-1].endswith("fish [SEP] a bird [SEP]")
    [scores] = classifier.probabilities([pair])
    best = classifier.logits(windows).softmax(-1)[:, 0].max().item()
    assert scores["entailment"] == pytest.approx(best, abs=1e-5)


def test_odd_text_is_only_text(encoder):
    classifier = build(encoder)
    [window] = classifier.windows(Pair("cat [SEP] dog \ud800", "bird"))
    assert window["input_ids"].count(classifier.tokenizer.sep_token_id) == 2
    for window in classifier.windows(Pair("cat " * 100, "dog " * 100)):
        assert len(window["input_ids"]) == classifier.max_tokens
