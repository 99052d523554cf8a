"""Given names, well-known places and everyday words, from the lists of the Faker library (MIT)."""

from collections import Counter
from functools import cache
from importlib import import_module
from typing import Any

from kgbuild.references.lexicon import name_words

NAME_LOCALES = (
    *("en", "en_US", "en_GB", "en_IE", "en_IN", "en_NZ", "de_DE", "de_CH", "fr_FR", "fr_BE"),
    *("fr_CH", "fr_DZ", "es_ES", "es_MX", "it_IT", "pt_BR", "pt_PT", "nl_NL", "sv_SE", "no_NO"),
    *("da_DK", "fi_FI", "pl_PL", "cs_CZ", "hr_HR", "ro_RO", "tr_TR"),
)
COUNTRY_LOCALES = ("en", "fr_FR", "de", "es", "it_IT", "pt_PT", "pt_BR")
WORD_LOCALES = {"en": "en_US", "fr": "fr_FR", "es": "es_ES", "it": "it_IT"}
REGIONS = (("en_US", "states"), ("en_CA", "provinces"), ("en_AU", "states"), ("de_DE", "states"))


@cache
def given_names() -> dict[str, str]:
    """Each given name's gender, "m" or "f", or "" where the locales do not clearly agree."""
    men, women = _locales_by_name()
    words = name_words().lists.not_given | common_words("en") - name_words().lists.given
    return {
        name: "m" if men[name] >= 3 * women[name] else "f" if women[name] >= 3 * men[name] else ""
        for name in (*men, *women)
        if name not in words
    }


def is_unanimous(given_name: str) -> bool:
    """Whether several locales list the name, and all for the same gender."""
    counts = sorted(locales[given_name] for locales in _locales_by_name())
    return counts[0] == 0 and counts[1] >= 3


@cache
def _locales_by_name() -> tuple[Counter[str], Counter[str]]:
    men, women = Counter[str](), Counter[str]()
    for locale in NAME_LOCALES:
        provider = _provider(f"person.{locale}")
        men.update(set(map(str.lower, getattr(provider, "first_names_male", ()))))
        women.update(set(map(str.lower, getattr(provider, "first_names_female", ()))))
    return men, women


@cache
def places() -> dict[str, str]:
    """Each well-known place's kind: "country", "region" or "city"."""
    own = name_words().lists
    world = _provider("date_time").countries
    cities = [
        *own.cities,
        *(country.capital for country in world),
        *(zone.rpartition("/")[2].replace("_", " ") for c in world for zone in c.timezones),
        *_provider("address.de_DE").cities,
    ]
    regions = [name for at, key in REGIONS for name in getattr(_provider(f"address.{at}"), key)]
    regions += own.continents
    countries = [
        *own.countries,
        *own.federations,
        *(country.name for country in world),
        *(name for at in COUNTRY_LOCALES for name in _provider(f"address.{at}").countries),
    ]
    kinds = (("city", cities), ("region", regions), ("country", countries))
    return {name.lower(): kind for kind, names in kinds for name in names}


@cache
def common_words(lang: str) -> frozenset[str]:
    """A thousand or two of the language's commonest words."""
    if lang not in WORD_LOCALES:
        return frozenset()
    provider = _provider(f"lorem.{WORD_LOCALES[lang]}")
    return frozenset(provider.word_list).union(*getattr(provider, "parts_of_speech", {}).values())


def _provider(module: str) -> Any:
    return import_module(f"faker.providers.{module}").Provider
