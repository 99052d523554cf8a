"""Each language's closed word classes and verb endings, from `lang/LANG/forms.toml`.

These serve the converters and repairs. What words mean is in `lang/LANG/grammar.toml`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from kgbuild.lang import load
from kgbuild.lang.names import name_words

Words = frozenset[str]


@dataclass(frozen=True, slots=True, kw_only=True)
class Forms:
    # Sets, written as words between spaces.
    articles: Words = frozenset()
    relatives: Words = frozenset()
    only_relatives: Words = frozenset()  # inside a sentence these can be nothing else
    relative_adverbs: Words = frozenset()
    conditions: Words = frozenset()  # conjunctions that can only open a subordinate clause
    reflexives: Words = frozenset()
    clitics: Words = frozenset()  # pronouns that are written on to the end of a verb
    negations: Words = frozenset()
    second_negations: Words = frozenset()  # French: the words that complete "ne"
    object_forms: Words = frozenset()  # German: articles and pronouns that no subject has
    first_subjunctives: Words = frozenset()  # German: these report
    second_subjunctives: Words = frozenset()  # and these suppose
    also_infinitives: Words = frozenset()  # past forms that are another verb's infinitive
    impersonal_verbs: Words = frozenset()  # their subject may be an expletive
    copulas: Words = frozenset()
    modals: Words = frozenset()
    future_auxiliaries: Words = frozenset()
    passive_auxiliaries: Words = frozenset()
    agent_markers: Words = frozenset()
    genitive_markers: Words = frozenset()
    recipient_markers: Words = frozenset()
    intransitives: Words = frozenset()  # no passive; their subject may follow them
    transitives: Words = frozenset()  # these never go without an object
    speech_verbs: Words = frozenset()  # their subject may follow them too
    transfer_verbs: Words = frozenset()
    genitive_verbs: Words = frozenset()  # French: after these, "des" is no article
    wondering_verbs: Words = frozenset()  # after these, "si" is "whether"
    complex_prepositions: Words = frozenset()  # their parts joined by "_"
    verbal_prepositions: Words = frozenset()
    titles: Words = frozenset()  # with the spelt honorifics of `lang/shared/names.toml`
    ministers: Words = frozenset()  # titles that a portfolio follows
    offspring: Words = frozenset()
    nobility: Words = frozenset()
    months: Words = frozenset()
    days: Words = frozenset()
    periods: Words = frozenset()  # nouns that make a date of the number beside them
    date_links: Words = frozenset()
    multipliers: Words = frozenset()
    units: Words = frozenset()
    auxiliaries: Words = frozenset()  # as they are spelt
    particles: Words = frozenset()  # adverbs that make one verb with the verb before them
    prefixes: Words = frozenset()  # the tokenizer cuts these off at their hyphen
    stopped: Words = frozenset()  # the tokenizer knows these abbreviations only with one capital
    lettered: Words = frozenset()  # after these nouns a capital is no initial: "plan B"
    openers: Words = frozenset()  # these have a capital only at the start of a sentence
    recitals: Words = frozenset()  # these open a contract's clause, and are no part of it
    fillers: Words = frozenset()  # legal adverbs that add nothing, and that pass for verbs
    before_nicknames: Words = frozenset()  # a quotation mark after these opens a name, not speech
    headline_verbs: Words = frozenset()  # the tagger takes these for nouns
    # Tables, written as `value = "key key key"`.
    abbreviations: Mapping[str, str] = field(default_factory=dict)  # to what the parser is shown
    contractions: Mapping[str, str] = field(default_factory=dict)  # to the bare preposition
    possessives: Mapping[str, str] = field(default_factory=dict)  # to the owner's person
    irregular: Mapping[str, str] = field(default_factory=dict)  # a verb form to its infinitive
    future_stems: Mapping[str, str] = field(default_factory=dict)
    kinds: Mapping[str, str] = field(default_factory=dict)  # a word in or by a name to its type
    # Read by `conjugation` and `retry`, as they stand.
    conjugation: Mapping[str, Any] = field(default_factory=dict)
    stand_ins: Mapping[str, str] = field(default_factory=dict)


@cache
def forms_of(lang: str) -> Forms:
    fields: dict[str, Any] = {}
    for name, value in load(lang, "forms", Forms.__annotations__).items():
        if isinstance(value, str):
            fields[name] = frozenset(value.split())
        elif name in ("conjugation", "stand_ins"):
            fields[name] = value
        else:
            fields[name] = {key: meaning for meaning, keys in value.items() for key in keys.split()}
    fields["titles"] = fields.get("titles", frozenset()) | name_words().spelt.get(lang, frozenset())
    return Forms(**fields)
