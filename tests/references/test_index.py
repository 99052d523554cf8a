"""What `resolve` tells later stages of a document: its owner, its names and its own terms."""

import pytest

from kgbuild.core.records import LANGUAGES
from kgbuild.lang import names
from kgbuild.references import country_of, resolve
from kgbuild.references.lexicon import lexicon
from kgbuild.syntax.entities import Mention, impose


def labels(analysis, *spellings):
    return [analysis.names[spelling].label for spelling in spellings]


def test_every_spelling_of_a_name_is_in_the_index(resolved):
    analysis = resolved(
        'Orlin Marine Group, Inc. ("OMG" or the "Company") hired Janet A. Wood. Ms. Wood is new.'
    )
    firm = labels(analysis, "omg", "the company", "company", "orlin marine")
    assert set(firm) == {"Orlin Marine Group, Inc."}
    assert set(labels(analysis, "ms. wood", "wood, janet", "janet wood")) == {"Janet A. Wood"}


def test_a_shared_surname_is_not_in_the_index(resolved):
    assert "curie" not in resolved("Marie Curie married Pierre Curie.").names


def test_an_address_is_an_alias_of_the_person_shown_with_it(resolved):
    analysis = resolved(
        "Janet Wood <jw7@orlin.example> met Paul Renner. "
        "Write to paul.renner@basko.example or sales@basko.example."
    )
    found = labels(analysis, "jw7@orlin.example", "paul.renner@basko.example")
    assert found == ["Janet Wood", "Paul Renner"]
    assert "sales@basko.example" not in analysis.names


def test_a_documents_own_terms_name_no_entity(resolved):
    analysis = resolved(
        'Orlin Group plc signed an Agreement and Plan of Merger (the "Merger Agreement") with '
        "Basko AS. Under Section 3(e) of the Merger Agreement, Buyer must file Form 8-K soon."
    )
    own = {"Agreement and Plan of Merger", "Merger Agreement", "Section 3(e)", "Buyer", "Form 8-K"}
    assert analysis.terms == own
    named = {word.name.label for s in analysis.sentences for word in s.tree.words if word.name}
    assert named == {"Orlin Group plc", "Basko AS"}


@pytest.mark.parametrize(
    ("text", "title", "owner"),
    [
        ("We make valves.", "Orlin Marine Inc. Form 10-K", "Orlin Marine Inc."),
        ("We make valves for Basko AS.", "Notes", None),
        ("OSLO (PRNewswire) -- Halden Foods today announced a new soup.", None, "Halden Foods"),
        ("Halden Foods today announced a new soup. We tried it.", None, None),
    ],
)
def test_the_owner_is_known_only_where_the_document_shows_it(parsed, text, title, owner):
    analysis = parsed(text, title=title)
    resolve(analysis)
    assert (analysis.owner and analysis.owner.label) == owner


def test_a_trusted_name_keeps_its_span_and_takes_gender_from_its_honorific(parsed):
    analysis = parsed("Mrs. Tavish met Mr. Okonedo at Orlin Optics. She left early.")
    impose(analysis, [Mention(5, 11, "PERSON"), Mention(20, 27, "PERSON"), Mention(31, 36, "ORG")])
    trusted = list(analysis.sentences[0].tree.entities)
    for entity in trusted:
        entity.trusted = True
    resolve(analysis)
    assert [[w.text for w in e.words] for e in trusted] == [["Tavish"], ["Okonedo"], ["Orlin"]]
    assert analysis.sentences[1].tree.words[0].reference.label == "Tavish"


@pytest.mark.parametrize(
    ("demonym", "lang", "country"),
    [
        ("Dutch", "en", "Netherlands"),
        ("South Africans", "en", "South Africa"),
        ("français", "fr", "France"),
        ("italiennes", "fr", "Italie"),
        ("österreichischen", "de", "Österreich"),
        ("Französin", "de", "Frankreich"),
        ("alemán", "es", "Alemania"),
        ("francesa", "es", "Francia"),
        ("tedeschi", "it", "Germania"),
        ("portuguesa", "pt", "Portugal"),
        ("Catholic", "en", None),
    ],
)
def test_a_nationality_gives_its_country(demonym, lang, country):
    assert country_of(demonym, lang) == country


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_mistyped_list_is_an_error_in_the_code(lang):
    for lists in (lexicon(lang).lists, lexicon(lang).expletives, names.name_words().lists):
        with pytest.raises(AttributeError, match="artciles"):
            _ = lists.artciles


def test_a_mistyped_list_is_an_error_in_the_file(tmp_path, monkeypatch):
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "references.toml").write_text('artciles = "the"')
    monkeypatch.setattr("kgbuild.lang.files", lambda package: tmp_path)
    with pytest.raises(ValueError, match=r"references\.toml: unknown list 'artciles'"):
        lexicon.__wrapped__("en")


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Otto Keller joined in May. Keller became president in June.", "Otto Keller"),
        ("Otto Keller retired in May. Keller opened a plant in June.", "Otto Keller"),
        ("Otto Keller retired in May. Keller employs 900 people.", "Keller"),
    ],
)
def test_a_surname_tagged_as_a_firm_is_the_person_unless_it_acts_as_a_firm(parsed, text, label):
    analysis = parsed(text)
    start = text.rindex("Keller")
    impose(analysis, [Mention(0, 11, "PERSON"), Mention(start, start + 6, "ORG")])
    for sentence in analysis.sentences:
        sentence.tree.entities[0].trusted = True
    resolve(analysis)
    assert analysis.sentences[1].tree.entities[0].label == label
