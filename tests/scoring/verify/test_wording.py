import pytest

from kgbuild.core.errors import InputError
from kgbuild.core.records import LANGUAGES, Proposition, Source
from kgbuild.scoring.verify.hypotheses import pair_of


@pytest.mark.parametrize(
    ("predicate", "negated", "modality", "context", "expected"),
    [
        ("bought", False, "asserted", None, "Orlin bought Borel."),
        ("did not buy", True, "asserted", None, "Orlin did not buy Borel."),
        ("didn’t buy", True, "asserted", None, "Orlin didn’t buy Borel."),
        ("bought", True, "asserted", None, "It is not true that Orlin bought Borel."),
        ("failed to buy", True, "asserted", "Orlin failed", "Orlin failed to buy Borel."),
        (
            "had bought",
            False,
            "conditional",
            "had Orlin bought Borel",
            "It is possible that Orlin had bought Borel.",
        ),
        ("may buy", False, "possible", "may", "Orlin may buy Borel."),
        ("may not buy", True, "possible", "may", "Orlin may not buy Borel."),
        ("plans to buy", False, "possible", "the firm plans", "Orlin plans to buy Borel."),
        ("bought", False, "possible", "question", "It is possible that Orlin bought Borel."),
        ("bought", False, "possible", "perhaps", "It is possible that Orlin bought Borel."),
        ("bought", False, "reported", None, "It is said that Orlin bought Borel."),
        ("bought", False, "reported", "Ilse said", "Ilse said that Orlin bought Borel."),
        ("bought", True, "reported", "Ilse denied", "Ilse denied that Orlin bought Borel."),
        (
            "bought",
            False,
            "reported",
            "according to Ilse",
            "According to Ilse, Orlin bought Borel.",
        ),
        ("may buy", False, "reported", "Ilse said; may", "Ilse said that Orlin may buy Borel."),
        ("will buy", False, "conditional", "if it pays; will", "If it pays, Orlin will buy Borel."),
        (
            "buys",
            False,
            "conditional",
            "if Orlin buys Borel",
            "It is possible that Orlin buys Borel.",
        ),
        (
            "bought",
            False,
            "alternative",
            "Basko or Borel",
            "It is possible that Orlin bought Borel.",
        ),
        (
            "buys",
            True,
            "conditional",
            "if sales do not rise",
            "If sales do not rise, it is not true that Orlin buys Borel.",
        ),
    ],
)
def test_stance_is_worded_once(triple, predicate, negated, modality, context, expected):
    record = triple(f"Orlin|{predicate}|Borel", negated=negated, modality=modality, context=context)
    assert pair_of(record).hypothesis == expected


@pytest.mark.parametrize(
    ("lang", "denial", "saying", "expected"),
    [
        ("fr", "n'a pas acheté", "Ilse a dit", "Ilse a dit que Orlin n'a pas acheté Borel."),
        ("de", "kaufte nicht", "Ilse sagte", "Ilse sagte: Orlin kaufte nicht Borel."),
        ("es", "no compró", "según Ilse", "Según Ilse, Orlin no compró Borel."),
        ("it", "non comprò", "Ilse disse", "Ilse disse che Orlin non comprò Borel."),
        ("pt", "não comprou", "Ilse disse", "Ilse disse que Orlin não comprou Borel."),
    ],
)
def test_other_languages(triple, lang, denial, saying, expected):
    stance = {"negated": True, "modality": "reported", "context": saying}
    assert pair_of(triple(f"Orlin|{denial}|Borel", lang=lang, **stance)).hypothesis == expected


@pytest.mark.parametrize(
    "stance", [{"negated": True}, {"modality": "possible"}, {"modality": "reported"}]
)
def test_each_language_has_its_own_frames(triple, stance):
    worded = {pair_of(triple("A|x|B", lang=lang, **stance)).hypothesis for lang in LANGUAGES}
    assert len(worded) == len(LANGUAGES) and "A x B." not in worded


def test_qualifiers_and_the_earlier_text(triple):
    record = triple(
        "Ilse Varnholt|sold|small firm",
        "She sold her\nsmall firm to Orlin in 2019.",
        before="Ilse Varnholt retired.",
        subject_text="She",
        object_text="her small firm",
        qualifiers=[
            {"role": "to", "label": "Orlin Group", "text": "Orlin", "type": "ORG"},
            {"role": "in", "label": "2019", "type": "DATE"},
        ],
    )
    pair = pair_of(record)
    assert pair.premise == "Ilse Varnholt retired. She sold her small firm to Orlin in 2019."
    assert pair.hypothesis == "Ilse Varnholt sold her small firm to Orlin in 2019."


def test_an_acronym_stands_for_a_name_that_the_premise_lacks(triple):
    record = triple("Orlin Steel Works|closed|", "OSW closed.", subject_text="OSW")
    assert pair_of(record).hypothesis == "OSW closed."


def test_a_wrong_label_is_not_hidden_by_the_right_wording(triple):
    record = triple("Keller|bought|Borel", subject_text="Orlin", proposition="Orlin bought Borel.")
    assert pair_of(record).hypothesis == "Keller bought Borel."


def test_a_proposition_gets_back_its_hedge():
    source = Source("notes.txt", 0, 35, "If Acme buys Borel, Lina will resign.")
    record = Proposition(
        "1", "Lina will resign.", source, modality="conditional", context="If Acme buys Borel; will"
    )
    assert pair_of(record).hypothesis == source.text


def test_no_evidence(triple):
    with pytest.raises(InputError, match="no evidence"):
        pair_of(triple(text=" "))
