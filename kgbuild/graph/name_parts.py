"""Splits a name into its parts: words, initials, legal form and acronym."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from kgbuild.core.spelling import Words, words
from kgbuild.graph import words as lists


def name_key(label: str) -> Words:
    """What spellings of one name share. "The U.S. Navy's" -> us, navy"""
    parts = words(label.removesuffix("'s").removesuffix("’s"))
    if parts[0] == "the" and len(parts) > 1:
        parts = parts[1:]
    if min(map(len, parts)) > 1:
        return parts
    key: list[str] = []
    for letters, run in groupby(parts, key=lambda part: len(part) == 1 and part.isalpha()):
        found = list(run)
        key += ["".join(found)] if letters else found
    return tuple(key)


def given_name_first(label: str) -> str:
    """ "Varnholt, Ilse" -> "Ilse Varnholt" """
    surname, comma, given = label.partition(",")
    if not comma or "," in given or len(surname.split()) > 2 or not 0 < len(given.split()) < 3:
        return label
    suffix = name_key(given)
    if suffix in lists.LEGAL_FORMS or suffix[0] in lists.GENERATIONS | lists.TITLES | lists.DEGREES:
        return label
    return f"{given.strip()} {surname}"


def without_titles(key: Words, person: bool) -> Words:
    """Drop the titles from a full name. "Mrs Varnholt" keeps hers: it is all that she has."""
    titles = lists.TITLES if person else lists.HONORIFICS
    start = 0
    while start < len(key) - 1 and key[start] in titles:
        start += 1
    rest = key[start:]
    return rest if len(rest) > 1 and len(rest[0]) > 1 and rest[0] not in lists.PARTICLES else key


@dataclass(frozen=True, slots=True)
class PersonName:
    titles: Words
    given: Words
    surname: Words
    generation: str | None

    @classmethod
    def parse(cls, label: str) -> "PersonName":
        """ "Dr. Ilse M. van Varnholt Jr." -> dr; ilse, m; van, varnholt; jr"""
        label = given_name_first(label)
        parts = list(words(_ungroup_initials(label)))
        titles = []
        while len(parts) > 1 and parts[0] in lists.TITLES:
            titles.append(parts.pop(0))
        generation = None
        if len(parts) > 1 and parts[-1] in lists.GENERATIONS:
            generation = {"junior": "jr", "senior": "sr"}.get(parts[-1], parts[-1])
            parts.pop()
        start = (
            max(len(parts) - len(words(label.split()[-1])), 0) if "-" in label else len(parts) - 1
        )
        while start and parts[start - 1] in lists.PARTICLES:
            start -= 1
        return cls(tuple(titles), tuple(parts[:start]), tuple(parts[start:]), generation)

    @property
    def gender(self) -> str | None:
        if not lists.FEMALE_TITLES.isdisjoint(self.titles):
            return "female"
        return None if lists.MALE_TITLES.isdisjoint(self.titles) else "male"

    @property
    def fullness(self) -> tuple[int, ...]:
        return sum(map(len, self.given)), len(self.surname), len(self.titles)

    def shortens(self, full: "PersonName") -> bool:
        """Whether this may be a shorter form of `full`, as "I. Varnholt" is of "Ilse Varnholt"."""
        if self.fullness >= full.fullness or self.surname != full.surname[-len(self.surname) :]:
            return False
        if self.gender and full.gender and self.gender != full.gender:
            return False
        if not self.given:
            return self.generation in (None, full.generation)
        if self.generation != full.generation or not full.given:
            return False
        middle = iter(full.given[1:])
        return _abbreviates(self.given[0], full.given[0]) and all(
            any(_abbreviates(name, other) for other in middle) for name in self.given[1:]
        )


def _ungroup_initials(label: str) -> str:
    """ "JR Smith" -> "J R Smith" """
    first, _, rest = label.partition(" ")
    grouped = 1 < len(first) <= 3 and first.isupper() and rest and not rest.isupper()
    return f"{' '.join(first)} {rest}" if grouped and first.lower() not in lists.TITLES else label


def _abbreviates(short: str, full: str) -> bool:
    return short == full or short == full[0]


def split_legal_form(key: Words) -> tuple[Words, str | None]:
    """keel, and, sons, limited -> keel, and, sons; ltd"""
    for size in range(min(4, len(key) - 1), 0, -1):
        if form := lists.LEGAL_FORMS.get(key[-size:]):
            return key[:-size], form
    return key, None


def acronym(label: str) -> str | None:
    """The letters of a name that is written as an acronym. "I.B.M." -> ibm"""
    letters = label.removeprefix("the ").removeprefix("The ").replace(".", "").replace(" ", "")
    if not (2 <= len(letters) <= 8 and letters.isalpha() and letters.isupper()):
        return None
    key = name_key(label)
    return key[0] if len(key) == 1 else None


def acronyms_of(key: Words) -> Iterator[str]:
    """The acronyms that a name may have, with or without its small words and its legal form."""
    for parts in (key, split_legal_form(key)[0]):
        for kept in (parts, [part for part in parts if part not in lists.SMALL_WORDS]):
            if len(kept) > 1:
                yield "".join(part[0] for part in kept)


def is_short_form(text: str, label: str) -> bool:
    """Whether a sentence's wording is a name for `label`, not a pronoun or a description."""
    if not text[:1].isupper():
        return False
    short, full = name_key(text), name_key(label)
    if len(short) == 1 and short[0] in lists.DEFINITE | lists.SMALL_WORDS:
        return False
    named = [part for part in short if part not in lists.TITLES]
    if named and set(named) <= set(full):
        return True
    letters = acronym(text)
    return letters is not None and letters in acronyms_of(full)
