from kgbuild.evaluation import nli
from kgbuild.scoring.verify.corruptions import Corrupter, training_pairs
from kgbuild.scoring.verify.hypotheses import pair_of
from kgbuild.scoring.verify.nli_pairs import Pair


def test_each_kind_changes_one_thing(triple):
    year = [{"role": "in", "label": "2019"}]
    true = triple("Orlin|has sold|Borel", "Orlin has sold Borel in 2019.", qualifiers=year)
    copies = Corrupter([true, triple(text="It went to Keller.")]).copies(true)
    worded = {kind: pair_of(copy).hypothesis for kind, copy in copies.items()}
    assert worded.pop("number") in {f"Orlin has sold Borel in 201{n}." for n in range(9)}
    assert worded == {
        "swapped": "Borel has sold Orlin in 2019.",
        "entity": "Orlin has sold Keller in 2019.",
        "negation": "Orlin has not sold Borel in 2019.",
    }


def test_changes_that_leave_a_claim_true_are_not_made(triple):
    same, hedged = triple("Ilse|is|chair"), triple("Orlin|may buy|Borel", modality="possible")
    corrupter = Corrupter([same, hedged])
    assert corrupter.swap_arguments(same) is None
    assert corrupter.flip_negation(hedged) is None


def test_a_denial_is_corrupted_into_an_assertion(triple):
    denial = triple("Orlin|never bought|Borel", negated=True)
    assert pair_of(Corrupter([denial]).flip_negation(denial)).hypothesis == "Orlin bought Borel."


def test_training_pairs_are_balanced_and_seeded(triple):
    triples = [triple(), triple("Ilse|met|Lina", "Then Ilse met Lina.")]
    pairs = list(training_pairs(triples, seed=3))
    assert [pair.label for pair in pairs] == ["entailment", "not_entailment"] * 2
    assert pairs == list(training_pairs(triples, seed=3))


def test_perturbations_break_only_entailments():
    pairs = [
        Pair("In 1990 a tall man met Ilse.", "A tall person met Ilse in 1990.", "entailment"),
        Pair("A tall man met Lina.", "A tall man left Lina.", "neutral"),
    ]
    broken = {kind: [p.hypothesis for p in some] for kind, some in nli.perturb(pairs).items()}
    assert broken["antonym"] == ["A short person met Ilse in 1990."]
    assert broken["name"] == ["A tall person met Lina in 1990."]
    assert broken["number"][0] in {f"A tall person met Ilse in 199{n}." for n in range(1, 10)}


def test_a_three_class_model_is_merged_for_two_class_data():
    scores = [{"entailment": 0.4, "neutral": 0.3, "contradiction": 0.3}]
    assert nli.accuracy([Pair("a", "b", "not_entailment")], scores) == 100
    assert nli.accuracy([Pair("a", "b", "neutral")], scores) == 0


def test_roc_auc_counts_a_tie_as_half():
    assert nli.roc_auc([0.9, 0.5], [0.5, 0.1]) == 3.5 / 4
