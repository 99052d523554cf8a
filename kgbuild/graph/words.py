"""The lists in words.toml, in the shapes that the code looks them up in."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files

_DATA = tomllib.loads(files("kgbuild.graph").joinpath("words.toml").read_text(encoding="utf-8"))


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _phrases(text: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(phrase.split()) for phrase in text.split(","))


def _inverse(table: Mapping[str, str]) -> dict[str, int]:
    return {word: int(value) for value, text in table.items() for word in text.split()}


def _cues(table: Mapping[str, str]) -> frozenset[tuple[str, str]]:
    return frozenset((relation, kind) for kind, text in table.items() for relation in text.split())


MALE_TITLES = _set(_DATA["male_titles"])
FEMALE_TITLES = _set(_DATA["female_titles"])
HONORIFICS = _set(_DATA["honorifics"])
TITLES = MALE_TITLES | FEMALE_TITLES | HONORIFICS | _set(_DATA["offices"])
GENERATIONS = _set(_DATA["generations"])
DEGREES = _set(_DATA["degrees"])
PARTICLES = _set(_DATA["particles"])
SMALL_WORDS = _set(_DATA["small_words"])
GROUP_WORDS = _set(_DATA["group_words"])
INSTITUTION_WORDS = _set(_DATA["institution_words"])
LEGAL_FORMS = {p: form for form, text in _DATA["legal_forms"].items() for p in _phrases(text)}

DEFINITE = _set(_DATA["definite"])
INDEFINITE = _set(_DATA["indefinite"])
ARTICLES = _set(_DATA["articles"])
GENERIC = _set(_DATA["generic"])
UNTIL = _set(_DATA["until"])

SUBJECT_CUES = _cues(_DATA["cues"]["subject"])
OBJECT_CUES = _cues(_DATA["cues"]["object"])

AUXILIARIES = _set(_DATA["relations"]["auxiliaries"])
INSIDE = _phrases(_DATA["relations"]["inside"])
CANONICAL = {
    phrase: relation
    for relation in ("located_in", "part_of", "is_a")
    for phrase in _phrases(_DATA["relations"][relation])
}
AGENTS = {lang: _set(table["agent"]) for lang, table in _DATA["passives"].items()}
ENDINGS = {
    lang: [pair.split(">") for pair in table["endings"].split()]
    for lang, table in _DATA["passives"].items()
}

MONTHS = _inverse(_DATA["months"])
NUMBERS = _inverse(_DATA["numbers"])
POWERS = _inverse(_DATA["powers"])
ENGLISH_POWERS = POWERS | _inverse(_DATA["english_powers"])
