"""Sentences and the propositions that the rules cut them into. The labels are model-labelled."""

import pytest

from kgbuild.core.limits import PROPOSITIONS_PER_SENTENCE

CUTS = {
    "The fox and the owl are in the barn.": ["The fox is in the barn.", "The owl is in the barn."],
    "Anna Roth and Peter Vogel are chemists.": [
        "Anna Roth is a chemist.",
        "Peter Vogel is a chemist.",
    ],
    "Tara Nolan wrote and directed the film.": [
        "Tara Nolan wrote the film.",
        "Tara Nolan directed the film.",
    ],
    "Lena Ortiz was born in Cadiz and died in Quito.": [
        "Lena Ortiz was born in Cadiz.",
        "Lena Ortiz died in Quito.",
    ],
    "Ravi Menon and Sara Lind teach physics and chemistry, respectively.": [
        "Ravi Menon teaches physics.",
        "Sara Lind teaches chemistry.",
    ],
    "Bosch, which Anna Roth joined in 2019, makes valves.": [
        "Bosch makes valves.",
        "Anna Roth joined Bosch in 2019.",
    ],
    "Anna Roth, whose firm supplies Airbus, lives in Graz.": [
        "Anna Roth lives in Graz.",
        "Anna Roth's firm supplies Airbus.",
    ],
    "Ivan Petrov, a banker, lives in Riga.": [
        "Ivan Petrov lives in Riga.",
        "Ivan Petrov is a banker.",
    ],
    "Swedish architect Karin Holm designed the library.": [
        "Karin Holm designed the library.",
        "Karin Holm is a Swedish architect.",
    ],
    "Built in 1932, the bridge carries eight lanes.": [
        "The bridge carries eight lanes.",
        "The bridge was built in 1932.",
    ],
    "Bosch is a company that makes valves.": ["Bosch is a company.", "Bosch makes valves."],
    "Chile exports metals such as copper.": ["Chile exports metals.", "Chile exports copper."],
    "Anna Roth retired in May. She sold her firm to Bosch.": [
        "Anna Roth retired in May.",
        "Anna Roth sold her firm to Bosch.",
    ],
}

WHOLE = [
    "Nora Beck or Ivan Petrov leaked the memo.",
    "Bosch bought the mine or sold the port.",
    "If prices fall and demand drops, Bosch will close the mine.",
    "Bosch did not buy the mine and the port.",
    "Neither Chile nor Peru signed the accord.",
    "Ernst & Young audited the bank.",
    "The road runs between Bern and Basel.",
    "Siemens and Bosch merged in 2001.",
    "The tunnel links England and France.",
    "Anna Roth and Peter Vogel wrote the book together.",
    "Siemens and Bosch employ 500 people.",
    "Students who failed the exam left the school.",
]


@pytest.mark.parametrize("text", CUTS)
def test_safe_cuts_give_grammatical_sentences(atoms, text):
    assert atoms(text) == CUTS[text]


@pytest.mark.parametrize("text", WHOLE)
def test_an_unsafe_cut_is_not_made(atoms, text):
    assert atoms(text) == [text]


@pytest.mark.parametrize("text", CUTS)
def test_propositions_are_fixed_points_when_read_afresh(atoms, text):
    for proposition in CUTS[text]:
        assert atoms(proposition) == [proposition]


def test_a_heading_is_no_proposition(atoms):
    assert atoms("Suppliers\n\nBosch makes valves.") == ["Bosch makes valves."]


def test_depth_limits_the_recursion(atoms):
    text = "Bosch, which sells pumps and valves in Chile and Peru, hired Anna Roth."
    assert len(atoms(text)) == 5
    assert atoms(text, depth=1) == ["Bosch hired Anna Roth."]


def test_lists_that_would_multiply_past_the_limit_stay_whole(atoms):
    text = (
        "Anna, Peter, Maria, Jonas, Clara, Henrik and Sofia sold apples, pears, plums, figs, "
        "lemons and grapes in Chile, Peru, Spain, Italy, France and Norway."
    )
    assert PROPOSITIONS_PER_SENTENCE < 7 * 6 * 6
    assert atoms(text) == [text]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Bosch bought Osram in 2019 and Krups in 2021.",
            ["Bosch bought Osram in 2019.", "Bosch bought Krups in 2021."],
        ),
        (
            "Peru exports zinc to Japan and coffee to Spain.",
            ["Peru exports zinc to Japan.", "Peru exports coffee to Spain."],
        ),
        (
            "Tom Hale works for Siemens and Mira Holt for Airbus.",
            ["Tom Hale works for Siemens.", "Mira Holt works for Airbus."],
        ),
        (
            "Bosch sold pumps to Siemens and Airbus in 2019.",
            ["Bosch sold pumps to Siemens in 2019.", "Bosch sold pumps to Airbus in 2019."],
        ),
    ],
)
def test_a_verb_that_is_left_out_is_put_back(atoms, text, expected):
    assert atoms(text) == expected
