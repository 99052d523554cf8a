"""The lists of `lang/*/graph.toml`. A corpus may mix languages, so most are joined into one."""

from collections.abc import Mapping

from kgbuild.core.records import LANGUAGES
from kgbuild.core.spelling import Words, words
from kgbuild.lang import load
from kgbuild.lang.names import name_words

_KEYS = """
definite indefinite articles generic since until before range_from range_to no_longer never present
past genitive and auxiliaries inside located_in part_of is_a agent endings"""
_NAME_KEYS = "offices generations degrees small_words institution_words legal_forms cues"

_TABLES = {lang: load(lang, "graph", _KEYS.split()) for lang in LANGUAGES}
_NAMES = load("shared", "graph", _NAME_KEYS.split())


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _phrases(text: str) -> frozenset[Words]:
    return frozenset(tuple(phrase.split()) for phrase in text.split(","))


def _joined(key: str) -> frozenset[str]:
    return _set(" ".join(table[key] for table in _TABLES.values()))


def _joined_phrases(key: str) -> frozenset[Words]:
    return _phrases(",".join(table[key] for table in _TABLES.values()))


def _by_language(key: str) -> dict[str, frozenset[str]]:
    lists = {lang: _phrases(table[key]) for lang, table in _TABLES.items()}
    return {lang: frozenset(" ".join(p) for p in phrases if p) for lang, phrases in lists.items()}


def _cues(table: Mapping[str, str]) -> frozenset[tuple[str, str]]:
    return frozenset((relation, kind) for kind, text in table.items() for relation in text.split())


def _honorifics(gender: str) -> frozenset[str]:
    """ "M. Varnholt" is more often an initial than a Monsieur, so single letters are left out."""
    found = name_words().honorifics
    return frozenset(words(title)[0] for title in found if found[title] == gender and title[1:])


MALE_TITLES, FEMALE_TITLES, HONORIFICS = map(_honorifics, ("m", "f", ""))
TITLES = MALE_TITLES | FEMALE_TITLES | HONORIFICS | _set(_NAMES["offices"])
GENERATIONS = _set(_NAMES["generations"])
DEGREES = _set(_NAMES["degrees"])
PARTICLES = name_words().lists.particles
SMALL_WORDS = _set(_NAMES["small_words"])
GROUP_WORDS = name_words().lists.group_words
INSTITUTION_WORDS = _set(_NAMES["institution_words"])
LEGAL_FORMS = {p: form for form, text in _NAMES["legal_forms"].items() for p in _phrases(text)}
SUBJECT_CUES = _cues(_NAMES["cues"]["subject"])
OBJECT_CUES = _cues(_NAMES["cues"]["object"])

DEFINITE = _joined("definite")
INDEFINITE = _joined("indefinite")
ARTICLES = _joined("articles")
GENERIC = _joined("generic")

SINCE = _joined("since")
UNTIL = _joined("until")
BEFORE = _joined("before")
RANGE_FROM = _joined("range_from")
RANGE_TO = _joined("range_to")
NO_LONGER, NEVER, PRESENT, PAST = map(_by_language, ("no_longer", "never", "present", "past"))
GENITIVE = _joined("genitive")
AND = _joined("and")

AUXILIARIES = _joined("auxiliaries")
INSIDE = _joined_phrases("inside")
CANONICAL = {
    phrase: relation
    for relation in ("located_in", "part_of", "is_a")
    for phrase in _joined_phrases(relation)
}
AGENTS = {lang: _set(table["agent"]) for lang, table in _TABLES.items()}
ENDINGS = {
    lang: [pair.split(">") for pair in table["endings"].split()] for lang, table in _TABLES.items()
}
