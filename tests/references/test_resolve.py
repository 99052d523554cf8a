"""What `resolve` promises of any text."""

import random
import sys
from pathlib import Path

import pytest

from kgbuild.core.records import LANGUAGES
from kgbuild.references import resolve
from kgbuild.references.lexicon import lexicon
from kgbuild.syntax.entities import Mention, impose


def words_of(analysis):
    return [word for sentence in analysis.sentences for word in sentence.tree.words]


def word(analysis, text):
    return next(word for word in words_of(analysis) if word.text == text)


def test_a_chain_of_pronouns_ends_at_the_name(resolved):
    analysis = resolved("Nora Lindqvist runs a mill. She lives in Lyon. Her son is a pilot.")
    reference = word(analysis, "Her").reference
    assert (reference.label, reference.type) == ("Nora Lindqvist", "PERSON")
    assert reference.antecedent.name is word(analysis, "Nora").name


def test_a_common_noun_is_a_concept(resolved):
    reference = word(resolved("The old bridge was closed in May. It reopened."), "It").reference
    assert (reference.type, reference.antecedent.text) == ("CONCEPT", "bridge")


def test_an_open_reference_keeps_its_words_and_has_no_antecedent(resolved):
    reference = word(resolved("The company employs 900 people."), "company").reference
    assert (reference.label, reference.type) == ("The company", "UNRESOLVED")
    assert reference.antecedent is None


def test_a_rival_lowers_the_certainty(resolved):
    alone = word(resolved("Paul Renner visited the plant. He left in May."), "He").reference
    rivalled = word(resolved("Paul Renner visited Thomas Frey. He left in May."), "He").reference
    assert 0.5 <= rivalled.certainty < alone.certainty <= 1


def test_a_short_name_rests_on_the_nearest_full_one_before_it(resolved):
    analysis = resolved(
        "Victor Hale owns a yacht. Victor Hale lives in Malta. Hale sails. Victor Hale paints."
    )
    first, _, short, _ = (sentence.tree.entities[0] for sentence in analysis.sentences)
    assert first.antecedent is None
    assert analysis.sentence_of(short.antecedent).index == 1


def test_given_names_are_kept_and_pronouns_point_to_them(parsed):
    analysis = parsed("Dr. Ilse Varnholt runs the laboratory. Varnholt retired. She paints.")
    impose(analysis, [Mention(0, 17, "PERSON", "Q1"), Mention(39, 47, "PERSON", "Q1")])
    resolve(analysis, keep_names=True)
    names = [entity for sentence in analysis.sentences for entity in sentence.tree.entities]
    assert [(name.label, len(name.words)) for name in names] == [("Q1", 3), ("Q1", 1)]
    assert word(analysis, "She").reference.label == "Q1"


def test_an_empty_document_is_no_error(resolved):
    assert resolved("").sentences == []


def test_the_work_grows_in_step_with_the_length(parsed):
    def calls(paragraphs):
        text = "\n\n".join(
            f"John Dahl{chr(97 + n % 26)}{chr(97 + n // 26)} leads Orlin Group. He says that it "
            "grows. John owns the firm, and they like him."
            for n in range(paragraphs)
        )
        analysis, events = parsed(text), []
        sys.setprofile(lambda frame, event, argument: events.append(event))
        try:
            resolve(analysis)
        finally:
            sys.setprofile(None)
        return len(events)

    calls(1)  # loads the word lists
    assert calls(80) < 4.6 * calls(20)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_scrambled_text_leaves_sound_trees(resolved, lang):
    """Names are regrouped and words moved, so nonsense must not break the tree or its entities."""
    cases = (Path(__file__).with_name("cases") / f"{lang}.txt").read_text("utf-8")
    tokens = [token.partition("{")[0] for token in cases.split() if "}" not in token[1:-1]]
    tokens += ["(", ")", '"', "-", "&", ",", "Dr.", "Ltd", "of", "(WHO)", "'s"] * (
        len(tokens) // 99
    )
    chance = random.Random(lang)
    text = "\n\n".join(" ".join(chance.choices(tokens, k=25)) for _ in range(25))
    for sentence in resolved(text, lang).sentences:
        tree = sentence.tree
        assert tree.root.subtree() == tree.words
        held = [w for entity in tree.entities for w in entity.words]
        assert held == [w for w in tree.words if w.entity is not None]
        assert all(w.entity is entity for entity in tree.entities for w in entity.words)
        assert all(entity.label.strip() for entity in tree.entities)
        for reference in filter(None, (w.dropped or w.reference for w in tree.words)):
            assert reference.label
            assert (reference.antecedent is None) == (reference.type == "UNRESOLVED")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_description_is_a_typed_noun(lang):
    words = lexicon(lang)
    assert {words.noun_types.get(noun) for noun in words.descriptions} == {"ORG", "PLACE"}
