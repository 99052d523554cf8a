from dataclasses import replace

import pytest

from kgbuild.core import limits
from kgbuild.core.records import Document
from kgbuild.documents import described
from kgbuild.documents.passages import passages


def texts(text):
    return [passage.text for passage in passages(Document("d", text))]


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        (
            "Ana was born in\nPorto and works in\r\nBern.",
            "Ana was born in Porto and works in Bern.",
        ),
        ("Orlin bought\nBorel Optics in 2019.", "Orlin bought Borel Optics in 2019."),
        ("It hired Dr.\nRoth as the head of its new laboratory.", None),
        ("The firm was founded in\n1998. It grew.", "The firm was founded in 1998. It grew."),
        ("It is a manu-\nfacturer of valves.", "It is a manufacturer of valves."),
        ("It is a state-\nowned bank.", "It is a state-owned bank."),
        ("It is a punch-\ncard system.", "It is a punch-card system."),
        (
            "It is the Oslo-\nbased rival of Rolls-\nRoyce.",
            "It is the Oslo-based rival of Rolls-Royce.",
        ),
        ("She is the co-\nfounder of Varn-\nholt.", "She is the co-founder of Varnholt."),
        ("It has short-\nand long-term debt.", "It has short- and long-term debt."),
        ("Sie ist eine Unternehmens-\nberatung.", "Sie ist eine Unternehmensberatung."),
        ("It makes ﬁne\xa0valves\u200b for Or\xadlin.", "It makes fine valves for Orlin."),
        ("Zoe\u0308 runs Cafe\u0301 Noir.", "Zoë runs Café Noir."),
        ("\x1b[32mAna left.\x1b[0m", "Ana left."),
        ("---\ntags: a\n---\nAna left.\n```sh\nmake it\n\nrun\n```\n", "Ana left."),
        (
            "Orlin bought the yard and the two docks that\n\nstood by it.",
            "Orlin bought the yard and the two docks that stood by it.",
        ),
        ("Ana\x00 left\x07.", "Ana left."),
        ("It grew.[12][3] It fell [4, 5].[citation needed]", "It grew. It fell."),
        ("It grew.[12]: 105 It fell.[a]It rose.¹²", "It grew. It fell. It rose."),
        ("It helps (Roth et al., 2021; Lund, 2019b) a lot (Figure 2).", "It helps a lot."),
        ("Orlin (/ˈɔːrlɪn/ OR-lin) is a firm.", "Orlin is a firm."),
        ("Ana Roth (German: [ˈana ʁoːt]; born 1970) sings.", "Ana Roth (born 1970) sings."),
        ("**Orlin** owns [Borel](https://example.org/b).", "Orlin owns Borel."),
    ],
)
def test_text_is_cleaned_for_the_parser(text, clean):
    assert texts(text) == [clean or text.replace("\n", " ")]


@pytest.mark.parametrize(
    "text",
    [
        "Bush 's aide , a lawyer , did n't sign ( in 1990 ) .",
        "The film (Paris, 1998) covers 40 km² of [the] land [2019].",
        "It was built by Roth (and Lund, 2001 to 2004).",
        "Rumour: Orlin bought Borel.",
        "-5 degrees is cold.",
        "23.8 % of the homes stood empty.",
        "3.5 million people live there.",
        "1. FC Orlin gewann am 3. Mai.",
    ],
)
def test_clean_text_is_left_alone(text):
    assert texts(text) == [text]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Suppliers\n- Orlin makes valves\n- Borel builds\n  small ships\nThey compete.",
            "heading:Suppliers|item:Orlin makes valves|item:Borel builds small ships"
            "|paragraph:They compete.",
        ),
        (
            "It has two aims:\n1. Sell ships\n2) Buy docks",
            "paragraph:It has two aims:|item:Sell ships|item:Buy docks",
        ),
        (
            "Orlin grew quickly after the war ended.\nRecent History\nBorel bought Orlin in 2019.",
            "paragraph:Orlin grew quickly after the war ended.|heading:Recent History"
            "|paragraph:Borel bought Orlin in 2019.",
        ),
        ("2.1 The yard grew.", "item:The yard grew."),
        ("History\n=======\nOrlin grew.", "heading:History|paragraph:Orlin grew."),
        ("## Early years\nOrlin grew.", "heading:Early years|paragraph:Orlin grew."),
        (
            "Orlin makes valves\nBorel builds ships",
            "paragraph:Orlin makes valves|paragraph:Borel builds ships",
        ),
        (
            "| Firm | Town |\n|---|---|\n| Orlin | Bern |",
            "cell:Firm|cell:Town|cell:Orlin|cell:Bern",
        ),
        ("Firm\tTown\nOrlin\tBern", "cell:Firm|cell:Town|cell:Orlin|cell:Bern"),
        (
            "- Key Dates: The yard opened in 1990.",
            "heading:Key Dates|item:The yard opened in 1990.",
        ),
        ("- Rumour: The yard opened in 1990.", "item:Rumour: The yard opened in 1990."),
        (
            "Orlin grew.\n\nReferences\n\nRoth, A. (2019). Borel buys Orlin.",
            "paragraph:Orlin grew.",
        ),
        ("Notes\n\nOrlin grew in 2019.", "heading:Notes|paragraph:Orlin grew in 2019."),
    ],
)
def test_layout_is_known_by_line_breaks(text, expected):
    assert "|".join(f"{p.kind}:{p.text}" for p in passages(Document("d", text))) == expected


def test_offsets_lead_back_to_the_text_as_given():
    text = "Title\n\n-  Zoe\u0308 is a manu-\nfacturer.[3] It grew."
    item = passages(Document("d", text))[1]
    found = {}
    for word in ("Zoë", "manufacturer.", "It grew."):
        start, end = item.locate(item.text.index(word), item.text.index(word) + len(word))
        found[word] = text[start:end]
    assert found == {
        "Zoë": "Zoe\u0308",
        "manufacturer.": "manu-\nfacturer.",
        "It grew.": "It grew.",
    }


def test_a_long_block_is_windowed_between_sentences():
    text = "Dr. Roth sold the small shipyard. " * 1000
    found = passages(Document("d", text))
    assert " ".join(p.text for p in found) == text.strip()
    assert all(p.text.endswith("shipyard.") and not p.cut for p in found)
    assert max(len(p.text) for p in found) <= limits.PASSAGE_CHARACTERS


@pytest.mark.parametrize("text", ["cod, " * 3000 + "and eel", "x" * 12_000])
def test_a_long_sentence_is_windowed_and_marked(text):
    found = passages(Document("d", text))
    assert "".join(p.text for p in found).replace(" ", "") == text.replace(" ", "")
    assert [p.cut for p in found] == [True] * (len(found) - 1) + [False]


@pytest.mark.parametrize(
    "edited", ["Ana left.", "Annabel left early.\n\nBo came.", "Ana came.\n\nBo came. Cy too."]
)
def test_blocks_are_found_again_after_the_text_was_edited(edited):
    stored = described(Document("d", "Ana came.\n\nBo came."))
    assert [p.text for p in passages(replace(stored, text=edited))] == edited.split("\n\n")
