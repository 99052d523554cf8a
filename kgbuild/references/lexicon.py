"""The word lists in `lang/LANG/references.toml`. The English file explains each."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache

from kgbuild.lang import load
from kgbuild.lang.names import Words, inverted, word_sets
from kgbuild.syntax.tree import Word

_TABLES = ("pronouns", "descriptions", "nouns", "expletives", "dropped", "terms", "voice")
_NONE: Words = frozenset()  # a list that a language lacks


@dataclass(frozen=True, slots=True)
class Agreement:
    """What a pronoun may stand for: the genders that fit one thing, and those that fit several."""

    singular: str = ""
    plural: str = ""
    human: bool | None = None  # None where both persons and things fit


@dataclass(frozen=True, slots=True)
class Lists:
    """The lists at the top of the file."""

    articles: Words = _NONE
    definite: Words = _NONE
    pointers: Words = _NONE
    indefinite: Words = _NONE
    quantifiers: Words = _NONE
    negators: Words = _NONE
    spatial: Words = _NONE
    partitives: Words = _NONE
    speakers: Words = _NONE
    demonstratives: Words = _NONE
    other_pronouns: Words = _NONE
    reflexives: Words = _NONE
    copulas: Words = _NONE
    conjunctions: Words = _NONE
    genitives: Words = _NONE
    locatives: Words = _NONE
    calendar: Words = _NONE
    vague: Words = _NONE
    collectives: Words = _NONE
    thinking: Words = _NONE
    human_verbs: Words = _NONE
    company_verbs: Words = _NONE
    founding_verbs: Words = _NONE
    career_verbs: Words = _NONE
    businesses: Words = _NONE
    settlements: Words = _NONE
    placing_verbs: Words = _NONE
    titles: Words = _NONE
    title_modifiers: Words = _NONE
    ranks: Words = _NONE


@dataclass(frozen=True, slots=True)
class ExpletiveLists:
    """For "it rains" and "il faut"."""

    forms: Words = _NONE
    weather: Words = _NONE
    raising: Words = _NONE
    existential: Words = _NONE
    happenings: Words = _NONE
    idioms: Words = _NONE
    personal: Words = _NONE
    decisions: Words = _NONE
    causatives: Words = _NONE
    clause_openers: Words = _NONE
    question_adverbs: Words = _NONE
    abstract: Words = _NONE
    judgements: Words = _NONE
    verdicts: Words = _NONE


@dataclass(frozen=True, slots=True)
class DroppedLists:
    """For subjects that are left out."""

    impersonal: Words = _NONE
    plural_endings: Words = _NONE
    inverting: Words = _NONE
    idioms: Words = _NONE
    reflexive: Words = _NONE
    pronominal: Words = _NONE
    relatives: Words = _NONE


@dataclass(frozen=True, slots=True)
class TermLists:
    """For the terms that a contract or a filing defines."""

    roles: Words = _NONE
    also_names: Words = _NONE
    litigants: Words = _NONE
    things: Words = _NONE
    bodies: Words = _NONE
    parts: Words = _NONE
    modifiers: Words = _NONE
    naming: Words = _NONE
    meaning: Words = _NONE
    each: Words = _NONE
    group: Words = _NONE
    collective: Words = _NONE
    joining: Words = _NONE
    describing: Words = _NONE
    addressing: Words = _NONE
    opening: Words = _NONE


@dataclass(frozen=True, slots=True)
class VoiceLists:
    """For who "I" and "we" are."""

    singular: Words = _NONE
    plural: Words = _NONE
    owners: Words = _NONE
    assets: Words = _NONE
    speech: Words = _NONE
    officers: Words = _NONE
    former: Words = _NONE


@dataclass(frozen=True, slots=True)
class Lexicon:
    """One language's lists."""

    lang: str
    lists: Lists
    expletives: ExpletiveLists
    dropped: DroppedLists
    terms: TermLists
    voice: VoiceLists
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
def lexicon(lang: str) -> Lexicon:
    table = load(lang, "references", [*(field.name for field in fields(Lists)), *_TABLES])
    dropped = table.get("dropped", {})
    open_subjects = dropped.pop("labels", {})
    nouns = inverted(table["nouns"])
    genders = {noun: kind for noun, kind in nouns.items() if kind in ("m", "f")}
    persons = [*genders, *table["titles"].split(), *table["ranks"].split()]
    return Lexicon(
        lang=lang,
        lists=Lists(**word_sets({key: table[key] for key in table.keys() - _TABLES})),
        expletives=ExpletiveLists(**word_sets(table.get("expletives", {}))),
        dropped=DroppedLists(**word_sets(dropped)),
        terms=TermLists(**word_sets(table.get("terms", {}))),
        voice=VoiceLists(**word_sets(table["voice"])),
        open_subjects=open_subjects,
        pronouns={form: _agreement(key) for form, key in inverted(table["pronouns"]).items()},
        descriptions=inverted(table["descriptions"]),
        noun_types=nouns | dict.fromkeys(persons, "PERSON"),
        noun_genders=genders,
    )


def _agreement(key: str) -> Agreement:
    genders, number, *rest = key.split()
    if number == "p":
        return Agreement(plural=genders)
    human = True if "human" in rest else False if "thing" in rest else None
    return Agreement(genders, "mfn" if "plural" in rest else "", human)
