"""The word lists in `words/`, read once for each language."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from kgbuild.syntax.tree import Word


@dataclass(frozen=True, slots=True)
class Agreement:
    """What a pronoun may stand for: the genders that fit one thing, and those that fit several."""

    singular: str = ""
    plural: str = ""
    human: bool | None = None  # None where both persons and things fit


class Lists:
    """A table of word lists, each an attribute. A list that a language lacks is empty."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        for name, value in table.items():
            if not isinstance(value, dict):
                setattr(self, name, frozenset(value.split() if isinstance(value, str) else value))

    def __getattr__(self, name: str) -> frozenset[str]:
        setattr(self, name, frozenset())
        return frozenset()


@dataclass(frozen=True, slots=True)
class NameWords:
    """The words found inside names, in any language."""

    lists: Lists
    heads: Mapping[str, str]  # to a type
    honorifics: Mapping[str, str]  # to a gender, or ""


@dataclass(frozen=True, slots=True)
class Lexicon:
    """One language's lists. `words/en.toml` explains them."""

    lang: str
    lists: Lists
    expletives: Lists
    dropped: Lists
    open_subjects: Mapping[str, str]
    pronouns: Mapping[str, Agreement]
    descriptions: Mapping[str, str]
    noun_types: Mapping[str, str]
    noun_genders: Mapping[str, str]

    def noun(self, word: Word) -> str:
        """The form under which a noun is listed. Lemmas may lose the gender: "hija", "hijo"."""
        if word.lower in self.noun_types:
            return word.lower
        if self.lang == "de" and word.lemma not in self.noun_types:
            # A compound is what its last part is: "Chemiekonzern".
            tails = (word.lemma[cut:] for cut in range(3, len(word.lemma) - 4))
            return next((tail for tail in tails if tail in self.noun_types), word.lemma)
        return word.lemma


def bare(word: Word) -> str:
    """A word as the lists spell it."""
    return word.lower.replace(".", "")


@cache
def name_words() -> NameWords:
    table = _read("names")
    honorifics = {w: "" if g == "any" else g for w, g in _inverted(table["honorifics"]).items()}
    return NameWords(Lists(table), _inverted(table["heads"]), honorifics)


@cache
def lexicon(lang: str) -> Lexicon:
    table = _read(lang)
    nouns = _inverted(table["nouns"])
    genders = {noun: kind for noun, kind in nouns.items() if kind in ("m", "f")}
    persons = [*genders, *table["titles"].split(), *table["ranks"].split()]
    return Lexicon(
        lang=lang,
        lists=Lists(table),
        expletives=Lists(table.get("expletives", {})),
        dropped=Lists(table.get("dropped", {})),
        open_subjects=table.get("dropped", {}).get("labels", {}),
        pronouns={form: _agreement(key) for form, key in _inverted(table["pronouns"]).items()},
        descriptions=_inverted(table["descriptions"]),
        noun_types=nouns | dict.fromkeys(persons, "PERSON"),
        noun_genders=genders,
    )


def _agreement(key: str) -> Agreement:
    genders, number, *rest = key.split()
    if number == "p":
        return Agreement(plural=genders)
    human = True if "human" in rest else False if "thing" in rest else None
    return Agreement(genders, "mfn" if "plural" in rest else "", human)


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(
        (
            files("kgbuild.lang")
            / ("shared/names.toml" if name == "names" else f"{name}/references.toml")
        ).read_text("utf-8")
    )


def _inverted(table: Mapping[str, str]) -> dict[str, str]:
    return {word: key for key, words in table.items() for word in words.split()}
