"""The scoring rules, on cases small enough to work out by hand."""

import numpy as np
import pytest

from kgbuild.core.records import Qualifier, Triple
from kgbuild.evaluation import benchie, carb
from kgbuild.evaluation.carb import Extraction
from kgbuild.evaluation.scores import Counts, paired_bootstrap

SENTENCE = "Ada sold the old mill to Orlin in 1990 ."
BENCHIE = f"""sent_id:7\t{SENTENCE}
7--> Cluster 1:
Ada --> sold --> [the] [old] mill
7-> Cluster 2:
Ada --> sold [the old] mill to --> Orlin
7--> Cluster 3:
Ada --> sold [the] [old] mill in --> 1990[,]  1990
"""


def triple(subject, predicate, target, *qualifiers, confidence=0.5):
    further = tuple(Qualifier(role, "label", "OTHER", text) for role, text in qualifiers)
    return Triple(
        "id", "label", predicate, "label", "key", "OTHER", "OTHER", subject, target, None,
        confidence, further,
    )  # fmt: skip


def tuple_(relation, *arguments, confidence=1.0):
    return Extraction.of(relation, arguments, confidence)


@pytest.mark.parametrize(
    ("gold", "predicted", "expected"),
    [
        (("sold", "Ada", "the mill", "to Orlin"), ("sold", "Ada", "the mill"), (1, 4 / 6)),
        (("sold", "Ada", "the mill"), ("sold", "ada", "the the mill"), (3 / 5, 3 / 4)),
        (("sold", "Ada", "the mill"), ("bought", "Ada", "the mill"), (0, 0)),
        (("sold", "Ada", "the mill"), ("sold", "Ada"), (0, 0)),
        (("left", "Ada"), ("left", "Ada", "in a hurry"), (1, 1)),
        (("was", "Ada", "chair"), ("be", "Ada", "chair"), (1, 1)),
        (("said", "Ada", "it fell"), ("said", "it fell", "Ada"), (1, 1)),
        (("saw", "Ada", "it fall"), ("saw", "it fall", "Ada"), (1 / 4, 1 / 4)),
    ],
)
def test_carb_matches_slot_by_slot(gold, predicted, expected):
    assert carb.match(tuple_(*gold), tuple_(*predicted)) == pytest.approx(expected)


def test_carb_drops_contexts_and_joins_arguments(tmp_path):
    (tmp_path / "gold").write_text("s\tsold\tAda\tit\tC: Tom said\tto Orlin\n")
    assert carb.load_gold(tmp_path / "gold") == {"s": [tuple_("sold", "Ada", "it to Orlin")]}


def test_carb_scores_a_record_by_its_wording():
    record = triple("Ada", "sold", "it", ("to", "Orlin"), (None, "today"))
    assert carb.extraction(record) == ("sold", ("Ada", "it to Orlin today"), 0.5)


def test_carb_credits_one_prediction_for_each_gold_tuple():
    gold = [tuple_("sold", "Ada", "it"), tuple_("left", "Tom")]
    records = [triple("Ada", "sold", "it all"), triple("Ada", "sold", "it")]
    assert carb.quality(gold, records) == [0, 1]
    assert carb.coverage(gold, records) == [1, 0]


def test_carb_reports_the_best_threshold_and_the_area():
    gold = {"a": [tuple_("sold", "Ada", "it")], "b": [tuple_("left", "Tom")]}
    found = {
        "a": [tuple_("sold", "Ada", "it", confidence=0.8)],
        "b": [tuple_("ran", "Tom", confidence=0.9), tuple_("sang", "Tom", confidence=0.1)],
    }
    # The points (R, P) are (0, 1), (0, 0), (1/2, 1/2) and (1/2, 1/3).
    expected = {"precision": 50, "recall": 50, "f1": 50, "auc": 12.5}
    assert carb.score_extractions(gold, found).figures() == pytest.approx(expected)
    assert carb.score_extractions(gold, {}).figures() == dict.fromkeys(expected, 0)


@pytest.fixture
def facts(tmp_path):
    (tmp_path / "gold").write_text(BENCHIE)
    return benchie.load_gold(tmp_path / "gold")


@pytest.mark.parametrize(
    ("slots", "cluster"),
    [
        (("Ada", "sold", "old mill"), 0),
        (("Ada", "sold", "old the mill"), None),
        (("Ada", "sold mill to", "Orlin"), 1),
        (("Ada", "sold the mill to", "Orlin"), None),
        (("Ada", "sold mill in", "1990"), 2),
        (("Ada", "sold mill in", "1990, 1990"), 2),
        (("Ada", "sold mill in", "1990 1990"), None),
    ],
)
def test_benchie_keeps_or_drops_a_group_whole(facts, slots, cluster):
    assert facts[SENTENCE].cluster_of(slots) == cluster


def test_benchie_counts_clusters_once_and_leaves_out_implicit_triples(facts):
    records = [
        triple("Ada", "sold", "the old mill", ("to", "Orlin")),
        triple("Ada", "sold", "mill"),
        triple("Ada", "sold", "Orlin"),
        triple("the mill", "is", "old"),
    ]
    figures = benchie.score(facts, {SENTENCE: records}).figures()
    assert (figures["precision"], figures["recall"]) == pytest.approx((200 / 3, 200 / 3))


def accuracy(rights):
    return Counts.of([{"right": r} for r in rights], lambda t: {"accuracy": t["right"]})


def test_the_bootstrap_tells_a_lead_from_noise():
    baseline = accuracy([1] * 50 + [0] * 50)
    clear = paired_bootstrap(accuracy([1] * 70 + [0] * 30), baseline, "accuracy")
    assert clear.low < clear.difference == 20 < clear.high and clear.p < 0.01
    assert paired_bootstrap(accuracy([0] * 49 + [1] * 51), baseline, "accuracy").p > 0.5
    assert paired_bootstrap(baseline, baseline, "accuracy") == (0, 0, 0, 1)


def test_a_weight_counts_an_item_that_many_times():
    gold = {"a": [tuple_("left", "Tom")], "b": [tuple_("sang", "Ada")]}
    scores = carb.score_extractions(gold, {"a": gold["a"]})
    assert scores.figures(np.array([3, 1]))["recall"] == 75
