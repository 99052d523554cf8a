"""The word lists of `lang/*/reading.toml`. Most are merged: the language is not yet known."""

import re
from collections.abc import Iterable

from kgbuild.core.records import LANGUAGES
from kgbuild.lang import load

_KEYS = """
    function_words openers compound_heads compound_tails after_suspended_hyphen doubting_labels
    reference_headings note_headings months date_labels column_words value_headers wrote forwarded
    spoken not_speakers title_links also_foreign mail_keys
"""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_LISTS = {lang: load(lang, "reading", word_set(_KEYS)) for lang in LANGUAGES}


def _merged(key: str) -> frozenset[str]:
    return frozenset(word for lists in _LISTS.values() for word in lists.get(key, ()))


def either(words: Iterable[str]) -> str:
    """A regular expression for any of the words, longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"


FUNCTION_WORDS = {lang: frozenset(lists["function_words"]) for lang, lists in _LISTS.items()}
ANY_FUNCTION_WORD = _merged("function_words")
OPENERS = _merged("openers")
COMPOUND_HEADS = _merged("compound_heads")
COMPOUND_TAILS = _merged("compound_tails")
AFTER_SUSPENDED_HYPHEN = _merged("after_suspended_hyphen")
DOUBTING_LABEL = re.compile(rf"\b{either(_merged('doubting_labels'))}", re.IGNORECASE)
REFERENCE_HEADINGS = _merged("reference_headings")
NOTE_HEADINGS = _merged("note_headings")
DATE_LABELS = _merged("date_labels")
COLUMN_WORDS = _merged("column_words")
VALUE_HEADERS = _merged("value_headers")
WROTE = _merged("wrote")
FORWARDED = _merged("forwarded")
SPOKEN = _merged("spoken")
NOT_SPEAKERS = _merged("not_speakers")
TITLE_LINKS = _merged("title_links")
# English function words that no neighbouring language shares.
ONLY_ENGLISH = FUNCTION_WORDS["en"] - _merged("also_foreign")
MONTHS = {name: i for lists in _LISTS.values() for i, name in enumerate(lists["months"], 1)}
MAIL_KEYS = {
    spelling: key
    for lists in _LISTS.values()
    for key, spellings in lists["mail_keys"].items()
    for spelling in spellings
}
