"""What every converter promises of its trees."""

import random
import subprocess
import sys

import pytest

from kgbuild.core.errors import EngineError
from kgbuild.core.options import Options
from kgbuild.core.records import Document
from kgbuild.models import catalog
from kgbuild.parsing.registry import Parsers
from kgbuild.syntax.entities import Mention, impose
from tests.lang.meaning import CASES, read_cases

LABELS = frozenset(
    """root nsubj nsubj:pass csubj obj iobj obl obl:agent ccomp xcomp advcl advmod aux aux:pass cop
    mark case det amod nummod nmod nmod:poss appos acl acl:relcl conj cc cc:preconj compound
    compound:prt flat fixed expl expl:pv parataxis punct dep discourse vocative dislocated orphan
    goeswith list reparandum""".split()  # noqa: SIM905
)
PARSERS = Parsers(Options())


def parse(lang, text):
    [trees] = PARSERS.get(lang).parse([text])
    return trees


def word(lang, text, wanted):
    return next(w for tree in parse(lang, text) for w in tree.words if w.text == wanted)


@pytest.mark.parametrize("lang", ["fr", "de", "es", "it", "pt"])
def test_any_words_give_a_well_formed_tree(lang):
    chance = random.Random(lang)
    texts = [text for text, _ in read_cases(CASES / f"{lang}.txt")]
    words = " ".join(texts).split()
    texts += [" ".join(chance.sample(words, chance.randint(1, 20))) for _ in range(300)]
    texts += ["", " ", "...", "a  b\n c", "( )"]
    for text, trees in zip(texts, PARSERS.get(lang).parse(texts), strict=True):
        found = [w for tree in trees for w in tree.words]
        assert "".join(text[w.start : w.end] for w in found) == "".join(text.split())
        for tree in trees:
            assert tree.root.subtree() == tree.words, text
            assert [w.i for w in tree.words] == list(range(len(tree.words)))
            assert [w for w in tree.words if w.dep == "root"] == [tree.root], text
            assert {w.dep for w in tree.words} <= LABELS, text
            assert all(w.entity is e for e in tree.entities for w in e.words)


@pytest.mark.parametrize(
    ("lang", "text", "wanted", "dep", "head"),
    [
        ("de", "Bosch hat das Werk verkauft.", "hat", "aux", "verkauft"),
        ("de", "Das Werk ist von Bosch gebaut worden.", "Bosch", "obl:agent", "gebaut"),
        ("de", "Anna wohnt im Süden.", "im", "case", "Süden"),
        ("de", "Anna ist Chemikerin.", "ist", "cop", "Chemikerin"),
        ("de", "Bosch verkauft seine Anteile.", "seine", "nmod:poss", "Anteile"),
        ("fr", "Renault peut vendre son usine.", "peut", "aux", "vendre"),
        ("fr", "Le Chili exporte du cuivre.", "cuivre", "obj", "exporte"),
        ("fr", "Le Chili dépend du cuivre.", "cuivre", "obl", "dépend"),
        ("fr", "Il est très riche.", "Il", "nsubj", "riche"),
        ("es", "La torre fue diseñada por Gaudí.", "Gaudí", "obl:agent", "diseñada"),
        ("es", "Viajó a Lima a través de Bolivia.", "través", "fixed", "a"),
        ("es", "Conoce al hombre que compró la casa.", "compró", "acl:relcl", "hombre"),
        ("it", "Anna si è trasferita a Roma.", "si", "expl:pv", "trasferita"),
        ("pt", "A Vale deve fechar a mina.", "deve", "aux", "fechar"),
        ("en", "Ada Roth co-founded Basko.", "Roth", "nsubj", "co-founded"),
        ("en", "Norvale supplies Basko.", "Basko", "obj", "supplies"),
    ],
)
def test_heads_and_labels(lang, text, wanted, dep, head):
    found = word(lang, text, wanted)
    assert (found.dep, found.head.text) == (dep, head)


@pytest.mark.parametrize(
    ("lang", "text", "wanted", "lemma", "feats"),
    [
        ("fr", "Peugeot fabrique des vélos.", "fabrique", "fabriquer", {"Tense": "Pres"}),
        ("fr", "Peugeot rachèterait Opel.", "rachèterait", "racheter", {"Mood": "Cnd"}),
        ("it", "Anna lascerà Roma.", "lascerà", "lasciare", {"Tense": "Fut"}),
        ("it", "Anna ha corrotto il giudice.", "corrotto", "corrompere", {"VerbForm": "Part"}),
        ("es", "Ana quería una casa.", "quería", "querer", {"Mood": "Ind", "Person": "3"}),
        ("pt", "Rui mudou-se para Braga.", "mudou-se", "mudar", {"Reflex": "Yes"}),
        ("de", "Bosch stellt Pumpen her.", "stellt", "herstellen", {"VerbForm": "Fin"}),
        ("de", "Bosch hätte Osram gekauft.", "hätte", "haben", {"Mood": "Cnd"}),
    ],
)
def test_verbs(lang, text, wanted, lemma, feats):
    found = word(lang, text, wanted)
    assert found.lemma == lemma and feats.items() <= found.feats.items()


@pytest.mark.parametrize(
    ("lang", "text", "values"),
    [
        (
            "fr",
            "Le 1er mai 2004, il a versé 3 millions d'euros.",
            ["1er mai 2004", "3 millions d'euros"],
        ),
        ("de", "Am 3. März kamen 1500 Gäste.", ["3. März", "1500"]),
        ("de", "Die Stadt entstand um 700 v. Chr. am Rhein.", ["700 v. Chr."]),
        ("es", "En el siglo XIX subió un 12 %.", ["siglo XIX", "12 %"]),
        ("it", "Nel giugno del 2012 vendette 40 navi.", ["giugno del 2012", "40"]),
        (
            "pt",
            "Em 25 de abril de 1974 havia 300 mil soldados.",
            ["25 de abril de 1974", "300 mil"],
        ),
    ],
)
def test_a_date_and_then_a_number(lang, text, values):
    [tree] = parse(lang, text)
    found = [(e.label, e.type) for e in tree.entities if e.type in ("DATE", "NUMBER")]
    assert found == list(zip(values, ("DATE", "NUMBER"), strict=False))


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "Orlin Group annual reports"),
        ("en", "Siemens plants in Germany"),
        ("fr", "La nouvelle politique de la ville."),
        ("es", "Compra de acciones."),
        ("it", "La nuova fabbrica di Torino."),
        ("pt", "A conta de luz."),
    ],
)
def test_a_heading_is_not_given_a_verb(lang, text, triples):
    assert not triples(text, lang)


@pytest.mark.parametrize(
    ("lang", "text", "count"),
    [
        ("en", "Dr. Roth joined Basko Ltd. in May. She left.", 2),
        ("en", 'He said: "It closed." The town shrank.', 2),
        ("fr", "Marie Keller Optique Orlin Basko vend des verres", 1),
        ("de", "Am 3. Mai kam Prof. Roth. Sie blieb.", 2),
        ("es", "Nació en Granada. Vivió en París.", 2),
    ],
)
def test_sentences_end_only_at_their_stops(lang, text, count):
    assert len(parse(lang, text)) == count


def test_a_nationality_is_no_name():
    [tree] = parse("en", "The Polish chemist won Marie Curie's first prize.")
    assert [entity.label for entity in tree.entities] == ["Marie Curie"]


def test_given_mentions_replace_the_names_and_keep_the_dates(pipeline):
    text = "Intro.\n\nThe blue whale met Ada Roth in Bern in 1990."
    [analysis] = pipeline.analyse([Document("text", text, lang="en")])
    whale, ada = text.index("blue"), text.index("Ada")
    impose(
        analysis,
        [
            Mention(whale + 5, whale + 10, "WORK"),
            Mention(whale, whale + 10, "ANIMAL", "Blue Whale", role="subject"),
            Mention(ada, ada + 8, ""),
        ],
    )
    assert [(e.label, e.type, e.role) for e in analysis.sentences[-1].tree.entities] == [
        ("Blue Whale", "ANIMAL", "subject"),
        ("Ada Roth", "PERSON", ""),
        ("1990", "DATE", ""),
    ]


def test_a_chosen_pipeline_serves_its_own_language_only():
    parsers = Parsers(Options(parser_model="en_core_web_sm,fr_core_news_lg"))
    names = [parsers.name(lang) for lang in ("en", "fr", "de")]
    assert names == ["en_core_web_sm", "fr_core_news_lg", "de_core_news_md"]
    assert parsers.fingerprint() != PARSERS.fingerprint()


def test_a_pipeline_can_be_a_folder():
    PARSERS.get("en")
    parser = Parsers(Options(parser_model=str(catalog.find_pipeline("en_core_web_md")))).get("en")
    assert parser.parse(["Ada left."])[0][0].root.lemma == "leave"


@pytest.mark.parametrize("name", ["no_such_pipeline", "ja_core_news_md", "./nowhere", "json"])
def test_a_pipeline_that_cannot_serve_is_an_error(name):
    with pytest.raises(EngineError, match=name):
        Parsers(Options(parser_model=name, offline=True)).get("en")


def test_a_damaged_pipeline_names_its_folder(tmp_path):
    (tmp_path / "config.cfg").write_text("[nlp")
    (tmp_path / "meta.json").write_text('{"lang": "en"}')
    with pytest.raises(EngineError, match="cannot be loaded"):
        Parsers(Options(parser_model=str(tmp_path))).get("en")


def test_the_fingerprint_needs_no_spacy():
    code = (
        "import sys; from kgbuild.core.options import Options;"
        "from kgbuild.parsing.registry import Parsers;"
        "print(Parsers(Options()).fingerprint(), 'spacy' in sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "en_core_web_md-3.8.0" in printed and printed.endswith("False\n")
