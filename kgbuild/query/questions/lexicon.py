"""The words of questions, from `lang/*/questions.toml`.

`verbs`, `states` and `nouns` list cues under their senses. A verb's agent is its sense's subject,
and so is what a noun denotes. `asking` has the question words, `kinds` the nouns that say what
sort of answer is wanted, and `times` the words that narrow it. A `light` verb yields to any other
cue, `fillers` are skipped, and `small` words mean nothing. In a language that `inverts`, a name
after the verb may be its subject. The other lists are function words and inflections.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from kgbuild.core.spelling import Words, words
from kgbuild.lang import load

CUES = ("verbs", "states", "nouns")
_TABLES = (*CUES, "asking", "kinds", "times")
_FUNCTION_WORDS = """
articles prepositions of agent to source as and employed possessive relatives passive perfect
negation deputy small""".split()  # noqa: SIM905
_OTHER_KEYS = """
inverts capitalises_nouns infix endings infinitives plurals participles plural_verbs irregular light
fillers""".split()  # noqa: SIM905

_Places: TypeAlias = tuple[int, ...]


class Phrase(NamedTuple):
    """Words of a text that one of the tables lists. `at` is the one that carries the meaning."""

    table: str
    meanings: tuple[str, ...]
    at: int
    places: _Places

    @property
    def start(self) -> int:
        return min(self.places)

    @property
    def stop(self) -> int:
        return max(self.places) + 1


class Lexicon:
    def __init__(self, lang: str) -> None:
        data = load(lang, "questions", [*_TABLES, *_FUNCTION_WORDS, *_OTHER_KEYS])
        self.lang = lang
        self.inverts: bool = data["inverts"]
        self.capitalises_nouns: bool = data.get("capitalises_nouns", False)
        self.lists = {key: frozenset(_split(data.get(key, ""))) for key in _FUNCTION_WORDS}
        self.function_words = frozenset().union(*self.lists.values())
        self.which = words(data["asking"]["which"])[-1]
        self.participles = _split(data["participles"])
        self.plural_verbs = _split(data.get("plural_verbs", ""))
        self._infix = data.get("infix", "")
        self._endings = _split(data["endings"])
        self._infinitives = _split(data["infinitives"])
        self._plurals = [ending.partition(">")[::2] for ending in data["plurals"].split()]
        pairs = (_split(pair.replace(">", " ")) for pair in data["irregular"].split())
        self._irregular = {form: self._stem(verb) for form, verb in pairs}
        self.light = frozenset(map(self._stem, _split(data["light"])))
        self.stems = lru_cache(maxsize=1 << 12)(self._stems)
        self._entries: dict[str, list[tuple[str, Words, str]]] = defaultdict(list)
        tables = {name: data[name] for name in _TABLES} | {"fillers": {"": data["fillers"]}}
        for table, lists in tables.items():
            for meaning, listed in lists.items():
                for phrase in map(words, listed.split(",")):
                    for key in {
                        phrase[0],
                        self._stem(phrase[0]) if table == "verbs" else phrase[0],
                    }:
                        self._entries[key].append((table, phrase, meaning))

    def phrases(self, text: Sequence[str]) -> list[Phrase]:
        """The listed phrases in these words. Of two that overlap, the longer wins."""
        found: dict[tuple[str, _Places], dict[str, None]] = defaultdict(dict)
        for start in range(len(text)):
            for table, places, meaning in self._starting(text, start):
                found[table, places][meaning] = None
        chosen: list[Phrase] = []
        for (table, places), meanings in sorted(found.items(), key=lambda item: -len(item[0][1])):
            telling = [n for n in places if text[n] not in self.function_words] or places
            rivals = [p for p in chosen if len(p.places) > len(places) and _beats(p.table, table)]
            if not any(n in rival.places for rival in rivals for n in telling):
                chosen.append(Phrase(table, tuple(meanings), telling[0], places))
        return sorted(chosen, key=lambda phrase: phrase.at)

    def is_plural(self, noun: str) -> bool:
        return noun not in self._entries

    def same_word(self, one: str, other: str) -> bool:
        """Whether the two may be forms of one verb or noun."""
        return not self.stems(one).isdisjoint(self.stems(other))

    def _starting(self, text: Sequence[str], start: int) -> Iterator[tuple[str, _Places, str]]:
        word = text[start]
        for key in sorted(self.stems(word) | self._singulars(word)):
            for table, phrase, meaning in self._entries.get(key, ()):
                conjugated = table == "verbs" and key in self.stems(word)
                if conjugated and len(phrase) == 1 and word in self.function_words:
                    continue
                opens = conjugated if table == "verbs" else self._is(word, phrase[0], table)
                if opens and (places := self._places(text, start, phrase, table)):
                    yield table, places, meaning

    def _places(self, text: Sequence[str], start: int, phrase: Words, table: str) -> _Places:
        """A verb's other words may stand anywhere: "Who took Orlin over?", "For whom...?"."""
        fixed = self.lists["prepositions"] | self.lists["articles"]
        loose = table == "verbs" or (table == "states" and phrase[0] not in fixed)
        places = [start]
        for part in phrase[1:]:
            order = list(range(places[-1] + 1, len(text)))
            order = [*order, *reversed(range(places[-1]))] if loose else order[:1]
            fitting = [n for n in order if n not in places and self._is(text[n], part, table)]
            if not fitting:
                return ()
            places.append(fitting[0])
        return tuple(places)

    def _is(self, word: str, listed: str, table: str) -> bool:
        """A noun may be plural, and "de" may be "du"."""
        if word == listed:
            return True
        if listed in self.function_words or word in self.function_words:
            return table in CUES and any({word, listed} <= self.lists[key] for key in ("of", "to"))
        return table in (*CUES, "kinds") and listed in self._singulars(word)

    def _singulars(self, word: str) -> set[str]:
        return {word} | {
            word.removesuffix(ending) + singular
            for ending, singular in self._plurals
            if word.endswith(ending) and len(word) - len(ending) + len(singular) > 2
        }

    def _stem(self, verb: str) -> str:
        ending = next((e for e in self._infinitives if verb.endswith(e) and len(verb) > 3), "")
        return verb.removesuffix(ending)

    def _stems(self, word: str) -> frozenset[str]:
        forms = {word, word.replace(self._infix, "", 1)}
        stems = {f.removesuffix(e) for f in forms for e in self._endings if len(f) - len(e) > 2}
        return frozenset({word, self._irregular.get(word, word), *stems})


def _beats(longer: str, shorter: str) -> bool:
    """ "Which" still asks inside "which place"."""
    return shorter != "asking" or longer in ("asking", "fillers")


def _split(text: str) -> tuple[str, ...]:
    return tuple("".join(words(word)) for word in text.split())


@cache
def lexicon(lang: str) -> Lexicon:
    return Lexicon(lang)
