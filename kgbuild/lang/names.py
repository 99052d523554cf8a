"""The words found inside names, in any language. `shared/names.toml` explains each list."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, TypeAlias

from kgbuild.lang import load

Words: TypeAlias = frozenset[str]


@dataclass(frozen=True, slots=True)
class NameLists:
    legal_forms: Words
    group_words: Words
    trades: Words
    institutions: Words
    surnames: Words
    short_acronyms: Words
    particles: Words
    generations: Words
    post_nominals: Words
    joiners: Words
    with_article: Words
    saints: Words


@dataclass(frozen=True, slots=True)
class NameWords:
    lists: NameLists
    heads: Mapping[str, str]  # to a type
    honorifics: Mapping[str, str]  # to a gender, "m" or "f", or ""
    spelt: Mapping[str, Words]  # each language's honorifics, with their full stops


@cache
def name_words() -> NameWords:
    keys = [*(f.name for f in fields(NameLists)), "heads", "honorifics", "spelt_honorifics"]
    table = load("shared", "names", keys)
    spelt = word_sets(table.pop("spelt_honorifics"))
    heads, genders = inverted(table.pop("heads")), inverted(table.pop("honorifics"))
    honorifics = {word: "" if gender == "any" else gender for word, gender in genders.items()}
    return NameWords(NameLists(**word_sets(table)), heads, honorifics, spelt)


def word_sets(table: Mapping[str, Any]) -> dict[str, Words]:
    """Each list of a table as a set. One written as a string is split at white space."""
    return {
        name: frozenset(words.split() if isinstance(words, str) else words)
        for name, words in table.items()
    }


def inverted(table: Mapping[str, Any]) -> dict[str, str]:
    """From each word to the name of its list."""
    return {word: name for name, words in word_sets(table).items() for word in words}
