import pytest

from kgbuild.scoring.verify import Verifier
from kgbuild.scoring.verify.direction import runs_backwards
from kgbuild.scoring.verify.hypotheses import pair_of


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        ("Borel|bought|Orlin", "Orlin bought Borel in May."),
        ("Ghent|was born in|Ilse Varnholt", "Varnholt was born in Ghent."),
        ("Orlin|was bought by|small plant", "The small plant was\nbought by Orlin."),
    ],
)
def test_backwards(triple, claim, text):
    assert runs_backwards(triple(claim, text))


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        ("Orlin|bought|Borel", "Orlin bought Borel."),
        ("Orlin|bought|Borel", "Borel was bought in May by Orlin."),
        ("Orlin|bought|Borel", "Borel is the firm that Orlin bought."),
        ("Orlin|sued|Borel", "Borel sued Orlin, and Orlin sued Borel."),
        ("Ilse|said|sales rose", '"Sales rose," said Ilse.'),
        ("Ilse|is|chair", "The chair is Ilse."),
        ("Lina|has mother|Ilse", "Ilse is the mother of Lina."),
    ],
)
def test_not_backwards(triple, claim, text):
    assert not runs_backwards(triple(claim, text))


def test_a_mutual_relation_has_no_direction(triple):
    assert not runs_backwards(triple("Jan|married|Ilse", "Ilse married Jan.", relation="marry"))


def test_a_language_with_freer_order_is_left_to_the_model(triple):
    assert not runs_backwards(triple("Orlin|kaufte|Verlag", "Den Verlag kaufte Orlin.", lang="de"))


def test_it_lowers_the_score(triple, nli_model):
    record, verifier = triple("Borel|bought|Orlin"), Verifier(nli_model)
    [scored] = verifier.verify([record])
    [alone] = verifier.scores([pair_of(record)]).values()
    assert alone > 0.01 and scored.entailment == pytest.approx(alone / 4, abs=0.001)
