"""Given names, well-known places and everyday words."""

from functools import cache

from kgbuild.lang import load
from kgbuild.lang.names import Words, inverted, word_sets

_GENDERS = {"always_male": "m", "always_female": "f", "male": "m", "female": "f", "either": ""}
_WITH_EVERYDAY_WORDS = ("en", "fr", "es", "it")


@cache
def given_names() -> dict[str, str]:
    """Each given name's gender, "m" or "f", or "" where it is common for both."""
    return {name: _GENDERS[group] for name, group in _name_groups().items()}


def is_unanimous(given_name: str) -> bool:
    """Whether several countries know the name, and all for the same gender."""
    return _name_groups().get(given_name) in ("always_male", "always_female")


@cache
def _name_groups() -> dict[str, str]:
    return inverted(load("shared", "given_names", _GENDERS))


@cache
def places() -> dict[str, str]:
    """Each well-known place's kind: "country", "region" or "city"."""
    return inverted(load("shared", "places", ("country", "region", "city")))


@cache
def common_words(lang: str) -> Words:
    """A thousand or two of the language's commonest words."""
    if lang not in _WITH_EVERYDAY_WORDS:
        return frozenset()
    return word_sets(load(lang, "everyday", ("words",)))["words"]


def country_of(demonym: str, lang: str) -> str | None:
    """The country of a nationality, in the same language: "françaises" gives "France"."""
    return _demonyms(lang).get(demonym.lower())


@cache
def _demonyms(lang: str) -> dict[str, str]:
    """A form that ends in "-" is a stem, and takes each of the language's endings."""
    table = load(lang, "demonyms", ("endings", "countries"))
    return {
        form.removesuffix("-") + ending: country
        for country, forms in table["countries"].items()
        for form in forms.split(", ")
        for ending in (table["endings"] if form.endswith("-") else ("",))
    }
