"""The words that the rules know, from `lang/LANG/grammar.toml`. The English file explains them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache

from kgbuild.lang import load
from kgbuild.syntax.tree import Word


class Words:
    """Words and fixed expressions. Each part matches a word's lower-case form or its lemma."""

    def __init__(self, entries: Iterable[str]) -> None:
        self.single: set[str] = set()
        self._parts: dict[str, list[tuple[int, list[str]]]] = {}
        for entry in entries:
            parts = entry.split()
            if len(parts) == 1:
                self.single.add(entry)
                continue
            for offset, part in enumerate(parts):
                self._parts.setdefault(part, []).append((offset, parts))

    def __contains__(self, word: Word) -> bool:
        if word.lower in self.single or word.lemma in self.single:
            return True
        return (word.lower in self._parts or word.lemma in self._parts) and bool(self.span(word))

    def span(self, word: Word) -> list[Word]:
        """The words of the fixed expression that `word` is part of, if there is one."""
        for key in (word.lower, word.lemma):
            for offset, parts in self._parts.get(key, ()):
                start = word.i - offset
                found = word.tree.words[start : start + len(parts)] if start >= 0 else []
                if len(found) == len(parts) and all(
                    part in (w.lower, w.lemma) for part, w in zip(parts, found, strict=True)
                ):
                    return found
        return []


@dataclass(frozen=True)
class Grammar:
    """What the rules need in order to write a sentence."""

    copula: list[str]
    copula_lemma: str
    have: str
    passive: list[str]
    progressive: list[str]
    locative_copula: str
    locative: str
    of: str
    possessor: str
    indefinite: list[list[str]]
    singular: Mapping[str, str]
    singular_present: list[list[str]]
    singular_past: list[list[str]]
    commas_mark_asides: bool
    verb_second: bool
    hearsay_moods: list[str]
    contractions: Mapping[str, str] = field(default_factory=dict)


def rewrite(text: str, rules: list[list[str]]) -> str:
    """Apply the first of the [pattern, replacement] rules that matches."""
    for pattern, replacement in rules:
        if re.search(pattern, text):
            return re.sub(pattern, replacement, text, count=1)
    return text


@dataclass(frozen=True)
class Lexicon:
    grammar: Grammar
    # Coordination
    disjunctions: Words
    negative_conjunctions: Words
    contrastives: Words
    exclusions: Words
    exceptives: Words
    universals: Words
    correlatives: Words
    respectively: Words
    collective_prepositions: Words
    collective_adverbs: Words
    collective_of_subject: Words
    collective_of_object: Words
    collective_nouns: Words
    # Negation
    negators: Words
    false_negators: Words
    negative_determiners: Words
    negative_pronouns: Words
    negative_markers: Words
    # Hedges
    modals: Words
    hearsay_modals: Words
    doubt_adverbs: Words
    hearsay_adverbs: Words
    doubt_adjectives: Words
    hearsay_adjectives: Words
    attributions: Words
    conditions: Words
    unreal_markers: Words
    real_markers: Words
    time_markers: Words
    sequence_markers: Words
    comments: Words
    settings: Words
    suppositions: Words
    accounts: Words
    sources: Words
    accusers: Words
    proceedings: Words
    turns: Words
    # What a verb, adjective or noun does to the clause under it
    reporting: Words
    denying: Words
    factive: Words
    implicative: Words
    preventing: Words
    directing: Words
    resulting: Words
    unattached: Words
    # Noun phrases
    articles: Words
    definites: Words
    demonstratives: Words
    restricting: Words
    free_choice: Words
    privative: Words
    examples: Words
    vague_nouns: Words
    naming_nouns: Words
    naming_verbs: Words
    summaries: Words
    others: Words
    # Predicates
    connectives: Words
    sequence_adverbs: Words
    complex_prepositions: Words
    idioms: Words
    place_prepositions: Words
    genitives: Words
    locating: Words
    seats: Words
    parts: Words
    captions: Words


@cache
def lexicon(lang: str) -> Lexicon:
    data = load(lang, "grammar", [entry.name for entry in fields(Lexicon)])
    lists = {
        entry.name: Words(filter(None, map(str.strip, data.get(entry.name, "").split(","))))
        for entry in fields(Lexicon)[1:]
    }
    return Lexicon(Grammar(**data["grammar"]), **lists)


def words_for(word: Word) -> Lexicon:
    return lexicon(word.tree.lang)
