import pytest

from kgbuild.core.errors import InputError
from kgbuild.core.records import Document
from kgbuild.documents.language import language_of


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "The harbour was rebuilt after the storm."),
        ("fr", "Le port a été reconstruit après la tempête."),
        ("de", "Der Hafen wurde nach dem Sturm neu gebaut."),
        ("es", "El puerto fue reconstruido tras la tormenta."),
        ("it", "Il porto è stato ricostruito dopo la tempesta."),
        ("pt", "O porto foi reconstruído depois da tempestade."),
        ("de", "Orlin und Borel bauen Schiffe."),
        ("fr", "LE PORT A ÉTÉ RECONSTRUIT APRÈS LA TEMPÊTE."),
        ("en", ""),
        ("en", "1234 5678"),
        ("en", "Orlin makes valves."),
        ("en", "Vasco da Gama visited São Tomé."),
        ("en", "Ursula von Roth met José de la Peña."),
        ("en", "The word Москва is the name of the city."),
    ],
)
def test_detection(lang, text):
    assert language_of(Document("d", text)) == lang


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Dutch", "De haven werd na de storm opnieuw gebouwd en is nu de grootste van het land."),
        ("Latin", "Portus post tempestatem refectus est, et naves multae in eum iterum venerunt."),
        ("Polish", "Port został odbudowany po burzy i jest teraz największy w kraju."),
        ("Russian", "Порт был восстановлен после шторма."),
        ("Arabic", "أعيد بناء الميناء بعد العاصفة."),
        ("Arabic", "مَرْحَبًا بِكُمْ Orlinمَرْحَبًا"),
        ("Chinese", "港口在暴风雨后重建了，现在是全国最大的 Orlin 港口。"),
    ],
)
def test_an_unsupported_language_is_named(name, text):
    with pytest.raises(InputError, match=f"unsupported language: {name}.*--lang"):
        language_of(Document("d", text))


def test_a_foreign_preface_does_not_decide():
    text = "The harbour was rebuilt. " * 20 + "Der Hafen wurde nach dem Sturm neu gebaut. " * 200
    assert language_of(Document("d", text)) == "de"


@pytest.mark.parametrize(
    ("stated", "lang"),
    [
        ("en-GB", "en"),
        ("EN", "en"),
        ("pt_BR", "pt"),
        ("ger", "de"),
        ("Italian", "it"),
        ("und", "fr"),
    ],
)
def test_a_stated_language_is_honoured(stated, lang):
    assert language_of(Document("d", "Le port a été reconstruit.", lang=stated)) == lang


def test_the_option_wins_over_the_record():
    document = Document("d", "Orlin", lang="nl")
    assert language_of(document, "DE") == "de"
    with pytest.raises(InputError, match="Dutch"):
        language_of(document)
