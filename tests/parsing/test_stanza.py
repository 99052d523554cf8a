"""Stanza's documents, read from CoNLL-U with no model, through the same rules as spaCy's."""

from types import SimpleNamespace

import pytest

from kgbuild.core.errors import EngineError
from kgbuild.core.options import Options
from kgbuild.core.records import Document
from kgbuild.parsing.registry import Parsers
from kgbuild.parsing.stanza.parser import trees_of
from kgbuild.pipeline.stages import Pipeline

stanza = pytest.importorskip("stanza")

FINITE = "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"
# Columns: id, form, lemma, part of speech, features, head, label, and the entity tag.
# A form that ends in "+" has no space after it.
SENTENCES = {
    "en": f"""
        1 President president PROPN _ 7 nsubj O
        2 Ada Ada PROPN _ 1 flat B-PERSON
        3 Roth Roth PROPN _ 1 flat E-PERSON
        4-5 didn't
        4 did do AUX {FINITE} 7 aux O
        5 n't not PART _ 7 advmod O
        6 ever ever ADV _ 7 advmod O
        7 visit visit VERB VerbForm=Inf 0 root O
        8 Bern+ Bern PROPN _ 7 obj S-GPE
        9 . . PUNCT _ 7 punct O""",
    "fr": f"""
        1 Orlin Orlin PROPN _ 3 nsubj S-ORG
        2 a avoir AUX {FINITE} 3 aux:tense O
        3 vendu vendre VERB VerbForm=Part 0 root O
        4 sa son DET Poss=Yes 5 det O
        5 mine mine NOUN Number=Sing 3 obj O
        6-7 au
        6 à à ADP _ 8 case O
        7 le le DET _ 8 det O
        8 Maroc Maroc PROPN _ 3 obl:arg S-LOC
        9 en en ADP _ 10 case O
        10 2019+ 2019 NUM _ 3 obl:mod O
        11 . . PUNCT _ 3 punct O""",
    "de": f"""
        1 Bosch Bosch PROPN _ 2 nsubj S-ORG
        2 stellte stellen VERB {FINITE} 0 root O
        3 Pumpen Pumpe NOUN Number=Plur 2 obj O
        4 und und CCONJ _ 5 cc O
        5 Ventile Ventil NOUN Number=Plur 3 conj O
        6 her+ her ADP _ 2 compound:prt O
        7 . . PUNCT _ 2 punct O""",
    "es": f"""
        1 Ana Ana PROPN _ 2 nsubj S-PER
        2 quiso querer VERB {FINITE} 0 root O
        3-4 mudarse
        3 mudar mudar VERB VerbForm=Inf 2 xcomp O
        4 se él PRON Reflex=Yes 3 expl:pv O
        5-6 al
        5 a a ADP _ 7 case O
        6 el el DET _ 7 det O
        7 Perú+ Perú PROPN _ 3 obl S-LOC
        8 . . PUNCT _ 2 punct O""",
    "it": f"""
        1 Il il DET _ 2 det O
        2 ponte ponte NOUN Number=Sing 4 nsubj:pass O
        3 fu essere AUX {FINITE} 4 aux:pass O
        4 costruito costruire VERB VerbForm=Part 0 root O
        5-6 dalla
        5 da da ADP _ 7 case O
        6 la il DET _ 7 det O
        7 Astaldi+ Astaldi PROPN _ 4 obl:agent S-ORG
        8 . . PUNCT _ 4 punct O""",
    # Stanza has no entity model for Portuguese.
    "pt": f"""
        1 Rui Rui PROPN _ 3 nsubj O
        2 Dutra Dutra PROPN _ 1 flat:name O
        3 pôde poder VERB {FINITE} 0 root O
        4 vender vender VERB VerbForm=Inf 3 xcomp O
        5 café+ café NOUN Number=Sing 4 obj O
        6 . . PUNCT _ 3 punct O""",
}
EXPECTED = {
    "en": {("Ada Roth", "visit", "Bern", False), ("Ada Roth", "is_a", "President", True)},
    "fr": {("Orlin", "vendre", "mine", True)},
    "de": {("Bosch", "herstellen", "Pumpen", True), ("Bosch", "herstellen", "Ventile", True)},
    "es": {("Ana", "mudar_a", "Perú", False)},
    "it": {("ponte", "costruito_da", "Astaldi", True)},
    "pt": {("Rui Dutra", "vender", "café", False)},
}


def stanza_document(lang):
    from stanza.utils.conll import CoNLL

    lines = []
    for row in map(str.split, SENTENCES[lang].strip().splitlines()):
        number, form, lemma, pos, feats, head, label, tag = [*row, *"_____O"][:8]
        misc = f"ner={tag}" + ("|SpaceAfter=No" if form.endswith("+") else "")
        lines.append(
            "\t".join([number, form.rstrip("+"), lemma, pos, "_", feats, head, label, "_", misc])
        )
    return CoNLL.conll2doc(input_str="\n".join(lines) + "\n\n", reconstruct_text=True)


def triples_of(lang, monkeypatch):
    document = stanza_document(lang)
    nlp = SimpleNamespace(bulk_process=lambda texts: [document])
    monkeypatch.setattr(stanza, "Pipeline", lambda *_, **__: nlp)
    pipeline = Pipeline(Options(parser="stanza", propositioner="rules", standard=False))
    [result] = pipeline.process([Document("text", document.text.strip(), lang=lang)])
    assert not result.failures
    return result.triples


@pytest.mark.parametrize("lang", SENTENCES)
def test_the_same_rules_run(lang, monkeypatch):
    found = {(t.subject, t.relation, t.object, t.fact) for t in triples_of(lang, monkeypatch)}
    assert found == EXPECTED[lang]


@pytest.mark.parametrize("lang", SENTENCES)
def test_every_word_indexes_the_text(lang):
    document = stanza_document(lang)
    [tree] = trees_of(document, lang)
    assert [document.text[w.start : w.end] for w in tree.words] == [w.text for w in tree.words]
    assert tree.text == document.text.strip()


def test_a_contraction_is_one_preposition_and_a_year_is_a_date(monkeypatch):
    [triple] = triples_of("fr", monkeypatch)
    assert [(q.role, q.label, q.type) for q in triple.qualifiers] == [
        ("au", "Maroc", "PLACE"),
        ("en", "2019", "DATE"),
    ]


def test_offline_with_no_models_says_how_to_get_them(tmp_path, monkeypatch):
    real = stanza.Pipeline
    monkeypatch.setattr(stanza, "Pipeline", lambda *a, **k: real(*a, dir=str(tmp_path), **k))
    with pytest.raises(EngineError, match=r"stanza\.download\('fr'"):
        Parsers(Options(parser="stanza", offline=True)).get("fr")


def test_missing_models_are_fetched_with_a_notice(monkeypatch):
    methods, lines = [], []

    def pipeline(lang, download_method, **_):
        methods.append(download_method)
        if download_method is None:
            raise FileNotFoundError("no resources")

    monkeypatch.setattr(stanza, "Pipeline", pipeline)
    Parsers(Options(parser="stanza"), lines.append).get("de")
    assert methods == [None, stanza.DownloadMethod.REUSE_RESOURCES] and len(lines) == 1


def test_texts_are_parsed_in_one_call(monkeypatch):
    calls = []

    def bulk_process(texts):
        calls.append(texts)
        return [stanza_document("en") for _ in texts]

    nlp = SimpleNamespace(bulk_process=bulk_process)
    monkeypatch.setattr(stanza, "Pipeline", lambda *_, **__: nlp)
    parses = Parsers(Options(parser="stanza")).get("en").parse(["One.", " ", "Two."])
    assert (calls, list(map(len, parses))) == ([["One.", "Two."]], [1, 0, 1])


def test_a_treebank_package_keeps_the_entity_recogniser(monkeypatch):
    from stanza.resources.common import maintain_processor_list, process_pipeline_parameters

    models = {
        name: {"ewt": {}, "combined": {}} for name in ("tokenize", "pos", "lemma", "depparse")
    }
    default = {**dict.fromkeys(models, "combined"), "ner": "ontonotes"}
    resources = {"en": {**models, "ner": {"ontonotes": {}}, "packages": {"default": default}}}
    chosen = {}

    def pipeline(lang, package, processors, **_):
        *_, package, processors = process_pipeline_parameters(lang, None, package, processors)
        for name, [model] in maintain_processor_list(resources, lang, package, processors):
            chosen[name] = model.package

    monkeypatch.setattr(stanza, "Pipeline", pipeline)
    Parsers(Options(parser="stanza", parser_model="ewt")).get("en")
    assert chosen == {**dict.fromkeys(models, "ewt"), "ner": "ontonotes"}
