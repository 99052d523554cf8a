"""Truecasing: gives the parser ordinary capitals where a sentence has all, none or a headline's.

The sentence is first tagged in lower case, to find which of its words are names.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import Any

from kgbuild.lang.names import name_words
from kgbuild.parsing.convert.forms import forms_of
from kgbuild.parsing.repairs.conjugation import Conjugation
from kgbuild.parsing.spacy.tokens import Token
from kgbuild.syntax.entities import TYPES, VALUES

FEWEST_WORDS = 3
LONGEST_ACRONYM = 3
# Headlines leave words up to this long in lower case: "of", "with".
LONGEST_MINOR_WORD = 4
_STOPS = (".", "!", "?")
_CONTENT = ("NOUN", "PROPN", "ADJ", "X")


class Truecaser:
    """`dictionary` has the lemmas of the common words, and is empty where a pipeline has none."""

    def __init__(
        self,
        lang: str,
        function_words: Container[str],
        dictionary: frozenset[str],
        conjugation: Conjugation,
    ) -> None:
        self._lang = lang
        self._forms = forms_of(lang)
        self._function_words = function_words
        self._dictionary = dictionary
        self._conjugation = conjugation

    def restore(
        self, texts: Sequence[list[Token]], tag: Callable[[list[list[Token]]], Iterator[Any]]
    ) -> None:
        """Change the texts in place. `tag` gives a spaCy `Doc` for each list of tokens."""
        jobs = [(tokens, span) for tokens in texts for span in self._miscased(tokens)]
        lowered = [[_cased(token, str.lower) for token in tokens[span]] for tokens, span in jobs]
        for (tokens, span), doc in zip(jobs, tag(lowered), strict=True):
            states = self._is_verb if _is_closed(tokens[span]) else self._is_tensed
            if any(map(states, doc[1:])):
                tokens[span] = self._recased(tokens[span], doc)

    def _miscased(self, tokens: list[Token]) -> Iterator[slice]:
        """The sentences whose capitals say nothing about their names."""
        no_capitals = "".join(token.text for token in tokens).islower()
        start = 0
        for end, token in enumerate(tokens, 1):
            if token.text in _STOPS or end == len(tokens):
                sentence = tokens[start:end]
                words = [token.text for token in sentence if token.text[0].isalpha()]
                odd = len(words) >= FEWEST_WORDS and (no_capitals or self._is_capitalised(words))
                if odd and (_is_closed(sentence) or self._may_have_verb(words)):
                    yield slice(start, end)
                start = end

    def _is_capitalised(self, words: list[str]) -> bool:
        minor = [word for word in words if word.islower()]
        if self._lang != "en":  # only English has title case
            return all(map(str.isupper, words))
        return len(words) - len(minor) >= FEWEST_WORDS and all(
            len(word) <= LONGEST_MINOR_WORD
            and word in self._function_words
            and word not in self._forms.auxiliaries
            for word in minor
        )

    def _may_have_verb(self, words: list[str]) -> bool:
        """A line with no stop is mostly a title, whose capitals are the only sign of its names."""
        return any(
            word in self._forms.auxiliaries or word == "to" or self._is_inflected(word)
            for word in map(str.lower, words[1:-1])
        )

    def _is_verb(self, word: Any) -> bool:
        """The tagger may take a verb between two names for a third."""
        inner = word.i + 2 < len(word.doc)
        return word.pos_ in ("VERB", "AUX") or (inner and self._is_inflected(word.text))

    def _is_inflected(self, word: str) -> bool:
        return any(r.feats.get("Number") == "Sing" for r in self._conjugation.readings(word))

    def _is_tensed(self, word: Any) -> bool:
        """Headlines are in the present tense: "Consolidated Statements" is none."""
        if word.text in self._forms.headline_verbs:
            return bool(word.i + 1 < len(word.doc) and word.nbor().text != "of")
        if word.tag_ == "VB":  # "Orlin To Buy Basko"
            return bool(word.i > 1 and word.nbor(-1).text == "to" and self._is_name(word.nbor(-2)))
        finite = word.morph.get("VerbForm") == ["Fin"]
        return bool(finite and (word.pos_ == "AUX" or word.morph.get("Tense") != ["Past"]))

    def _recased(self, tokens: list[Token], doc: Any) -> list[Token]:
        recased = []
        after_name = False
        for token, word in zip(tokens, doc, strict=True):
            after_name = self._is_name(word) or (after_name and self._ends_name(token, word))
            text = token.text
            if not text.istitle() and not text.islower() and not text.isupper():
                recased.append(token)  # "eBay"
            elif text.lower() == "i" or (after_name and self._is_acronym(token, word)):
                recased.append(_cased(token, str.upper))
            else:
                capital = after_name or not word.i or (self._lang == "de" and word.pos_ == "NOUN")
                recased.append(_cased(token, str.capitalize if capital else str.lower))
        return recased

    def _is_name(self, word: Any) -> bool:
        if word.text in self._forms.months:
            return self._lang == "en" and word.pos_ in _CONTENT
        if word.text in self._function_words or word.text in self._forms.headline_verbs:
            return False
        if word.pos_ in _CONTENT and TYPES.get(word.ent_type_, "DATE") not in VALUES:
            return True
        if self._dictionary and word.text[0].isalpha() and not self._is_common(word):
            return not self._conjugation.readings(word.text) or not word.i
        return bool(word.pos_ == "PROPN" and not self._is_verb_after_name(word))

    def _is_verb_after_name(self, word: Any) -> bool:
        readings = self._conjugation.readings(word.text)
        return bool(word.i) and any(reading.feats.get("Tense") == "Past" for reading in readings)

    def _is_common(self, word: Any) -> bool:
        return word.text in self._dictionary or word.lemma_.lower() in self._dictionary

    def _ends_name(self, token: Token, word: Any) -> bool:
        """The "GROUP" of "ORLIN GROUP"."""
        lists = name_words().lists
        if any(word.text in kind for kind in (lists.legal_forms, lists.group_words, lists.trades)):
            return True
        singular = word.pos_ == "NOUN" and word.morph.get("Number") == ["Sing"]
        return singular and token.text[0].isupper() and word.nbor(-1).head == word

    def _is_acronym(self, token: Token, word: Any) -> bool:
        if token.text.istitle() or self._is_common(word):
            return False
        return not word.is_alpha or (len(word) <= LONGEST_ACRONYM and word.ent_type_ != "PERSON")


def _is_closed(sentence: list[Token]) -> bool:
    return sentence[-1].text.endswith(_STOPS)


def _cased(token: Token, change: Callable[[str], str]) -> Token:
    text = change(token.text)
    return (
        token._replace(text=text, shown=change(token.shown))
        if len(text) == len(token.text)
        else token
    )
