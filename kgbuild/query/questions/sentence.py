"""A question's grammar, as far as word lists and word order show it."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from kgbuild.query.questions.lexicon import CUES, Lexicon, Phrase
from kgbuild.query.questions.mentions import Token


class Sentence:
    """`names` has the places of its names, and `cues` the phrases that may name a relation."""

    def __init__(self, tokens: Sequence[Token], language: Lexicon) -> None:
        phrases = language.phrases([token.word for token in tokens])
        skipped = {n for phrase in phrases if phrase.table == "fillers" for n in phrase.places}
        self.tokens = [token for n, token in enumerate(tokens) if n not in skipped]
        self.words = [token.word for token in self.tokens]
        self.language = language
        self._phrases = language.phrases(self.words) if skipped else phrases
        self._phrases = sorted([*self._phrases, *self._described_nouns()], key=lambda p: p.at)
        self.names = [n for n, token in enumerate(self.tokens) if token.nodes]
        self.asking = next((p for p in self.phrases("asking") if not self.is_relative(p.at)), None)
        self.asks = self.asking.meanings[0] if self.asking else None
        self.cues = self._cues()

    def phrases(self, *tables: str) -> list[Phrase]:
        return [phrase for phrase in self._phrases if phrase.table in tables]

    def places(self, *tables: str) -> set[int]:
        return {place for phrase in self.phrases(*tables) for place in phrase.places}

    def has(self, place: int, *lists: str) -> bool:
        """Whether the word there is in one of these lists of function words."""
        word = self.words[place] if 0 <= place < len(self.words) else None
        return any(word in self.language.lists[name] for name in lists)

    def before(self, place: int) -> int:
        """The word before a phrase, past its article and a noun such as "firm"."""
        nouns = {n for p in self.phrases("kinds") if self.describes_name(p) for n in p.places}
        place -= 1
        while place in nouns or self.has(place, "articles") > self.has(place, "prepositions"):
            place -= 1
        return place

    def is_marked(self, place: int) -> bool:
        return self.has(self.before(place), "prepositions")

    @cached_property
    def content(self) -> list[int]:
        """The places of the words that are neither names nor grammar."""
        skipped, small = self.places("asking", "times"), self.language.function_words
        words = enumerate(self.words)
        return [n for n, w in words if w and not (w in small or n in skipped or is_year(w))]

    @cached_property
    def unlisted(self) -> list[int]:
        return sorted(set(self.content) - self.places(*CUES, "kinds"))

    @cached_property
    def asked_noun(self) -> Phrase | None:
        """The noun after "which", with at most two words between: "which Swiss firm"."""
        if not self.asking or self.asks not in ("which", "count"):
            return None
        after = self.asking.stop
        plain = {*self.unlisted, *self.places("times"), *self.names[:-1]}
        plain.update(n for n in self.content if self.tokens[n].capital)
        plain.update(n for n in range(after, after + 2) if self.has(n, "small"))
        for phrase in self.phrases("kinds", "nouns"):
            between = range(after, phrase.start)
            if phrase.at >= after and len(between) <= 2 and plain.issuperset(between):
                return phrase
        return None

    def is_asked(self, phrase: Phrase) -> bool:
        return self.asked_noun is not None and phrase.at == self.asked_noun.at

    @cached_property
    def preposition(self) -> str | None:
        """The one that goes with the question word: "To whom...?", "Who did... to?"."""
        if self.asking and self.has(self.asking.start - 1, "prepositions", "to"):
            return self.words[self.asking.start - 1]
        if self.language.inverts:
            return None
        breaks = {len(self.words), *(p.start for p in self.phrases("times"))}
        for place, word in enumerate(self.words):
            stranded = place + 1 in breaks or self.has(place + 1, "prepositions")
            is_noun = place + 2 in self.content or place + 2 in self.names
            if (
                self.has(place, "prepositions")
                and stranded
                and not (is_noun and place + 1 in breaks)
            ):
                return word
        return None

    def describes_name(self, phrase: Phrase) -> bool:
        """ "The firm Orlin", and beside a second name, "Orlin's president Ilse Roth"."""
        if phrase.stop not in self.names or self.is_asked(phrase):
            return False
        return phrase.table == "kinds" or (phrase.table == "nouns" and len(self.names) > 1)

    def is_relative(self, place: int) -> bool:
        """Whether a relative pronoun stands here, after its noun."""
        if not self.has(place, "relatives"):
            return False
        noun = place - 1 - self.has(place - 1, "prepositions")
        if noun not in self.places("kinds", "nouns"):
            return False
        # German's look like articles, but follow a comma.
        return (
            not self.has(place, "articles")
            or self.tokens[noun + 1].start > self.tokens[noun].end + 1
        )

    def is_passive(self, verb: int) -> bool:
        if not self.words[verb].endswith(self.language.participles):
            return False
        openings = [n for n in range(verb) if self.is_relative(n) or self._opens_clause(n)]
        opening = max(openings, default=0)
        verb_last = self.language.capitalises_nouns
        clause = range(opening, verb + 3 if verb_last else verb)
        if any(self.has(n, "passive") for n in clause):
            return True
        perfect = any(self.has(n, "perfect") for n in clause) or self.words[verb - 1] == "a"
        return self.has(verb + 1, "agent") and not (perfect or verb_last)

    def is_light(self, cue: Phrase) -> bool:
        """ "Serves as", "is located", "is behind": these say little beside another cue."""
        if cue.table != "verbs":
            return cue.meanings == ("locate",) or self.has(cue.at, "prepositions")
        alone = all(self.has(n, "prepositions") for n in cue.places if n != cue.at)
        return alone and not self.language.light.isdisjoint(self.language.stems(self.words[cue.at]))

    def follows_which(self, place: int) -> bool:
        return self.asks in ("which", "count", "whose") and bool(
            self.asking and self.asking.stop == place
        )

    def _described_nouns(self) -> Iterator[Phrase]:
        """Any word is a noun in "the mill that..." and "the mill sold by..."."""
        listed = {place for phrase in self._phrases for place in phrase.places}
        for n, word in enumerate(self.words):
            relative = self.has(n + 1, "relatives") > self.has(n + 1, "articles")
            described = relative or (n + 1 in self.places("verbs") and self.has(n + 2, "agent"))
            if word and described and n not in listed and self.has(n - 1, "articles"):
                yield Phrase("kinds", ("any",), n, (n,))

    def _opens_clause(self, place: int) -> bool:
        """ "...when Orlin bought it", "What is the firm Orlin bought?"."""
        if place in self.places("asking") or self.has(place, "relatives") > self.has(
            place, "articles"
        ):
            return True
        bare_which = self.asks == "which" and not self.asked_noun and not self.preposition
        return bare_which and place in self.names and place - 1 in self.places("kinds")

    def _cues(self) -> list[Phrase]:
        """One cue a word: after an article or before "of" it is a noun, else a verb."""
        rivals: dict[int, list[Phrase]] = {}
        for phrase in self.phrases(*CUES):
            rivals.setdefault(phrase.at, []).append(phrase)
        cues = []
        for phrases in rivals.values():
            start, stop = phrases[0].start, phrases[0].stop
            before = start - 1 - (start - 1 in self.places("times"))
            nominal = (
                self.has(before, "articles", "possessive", "as", "of")
                or self.tokens[start].capital
                or (self.follows_which(start) and stop not in self.names)
                or (self.has(stop, "of") and not self.language.capitalises_nouns)
            )
            order = ("nouns", "states", "verbs") if nominal else ("states", "verbs", "nouns")
            cues.append(min(phrases, key=lambda phrase: order.index(phrase.table)))
        return cues


def is_year(word: str) -> bool:
    return len(word) == 4 and word.isdigit() and "1000" <= word < "2200"
