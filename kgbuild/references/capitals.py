"""Which capitalised words are names, going by the document's own spelling."""

from collections.abc import Sequence
from itertools import pairwise

from kgbuild.core.records import VALUE_TYPES
from kgbuild.lang.names import name_words
from kgbuild.references.gazetteer import common_words, given_names, places
from kgbuild.references.lexicon import Lexicon, bare
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.tree import Entity, Word

MISSED = "MISSED"  # the type of a name that the parser missed, until its sentence is mended
QUOTES = frozenset('"“”«»„')
_OPENERS = QUOTES | {":", "‘", "¿", "¡", "•", "—", "."}
_NO_ARTICLE = ("PERSON", "PLACE")  # few of these have one


class Capitals:
    def __init__(self, sentences: Sequence[Sentence], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.lists = lexicon.lists
        self.shared = name_words()
        self.titles = self.lists.titles | self.lists.ranks
        self.common = common_words(lexicon.lang)
        self.title_cased = {sentence for sentence in sentences if _in_title_case(sentence)}
        self.prose = prose = [
            sentence.tree for sentence in sentences if sentence not in self.title_cased
        ]
        self.spellings = {word.text for tree in prose for word in _inner_words(tree.words)}
        # A short form is a name wherever it stands, though the tagger may take it for a noun.
        self.short_forms = {
            entity.words[-1 if entity.type == "PERSON" else 0].text
            for tree in prose
            for entity in tree.entities
            if entity.type not in VALUE_TYPES
        }
        # So is a heading that opens a sentence, and is never written without its capital.
        headings = {s.tree.text for s in sentences if s.passage.kind == "heading"}
        self.short_forms |= headings.intersection(tree.words[0].text for tree in prose)

    def is_ordinary(self, word: Word) -> bool:
        """Whether the word, without its capital, is an everyday one."""
        if self.lexicon.lang == "de":
            return word.lemma in self.lexicon.noun_types
        lower = word.lower
        if lower in self.spellings or lower in self.common or lower in self.lexicon.noun_types:
            return True
        return lower.endswith("s") and (
            lower[:-1] in self.common or word.lemma in self.lexicon.noun_types
        )

    def is_missed(self, word: Word) -> bool:
        if word.pos == "NOUN":
            if self.lexicon.lang == "de" or not word.text.istitle() or self.is_title(word):
                return False
            named = word.text in self.short_forms or word.text in self.spellings
            return named and not self.is_ordinary(word)
        if word.pos != "PROPN" or word.dep == "amod" or word.lower in self.shared.lists.joiners:
            return False
        return word.text[0].isalpha() and not self.is_title(word)

    def is_foreign(self, word: Word) -> bool:
        """The tagger may take a name that it has never seen, such as `Šafov`, for a pronoun."""
        if self.lexicon.lang != "en" or not word.text.istitle() or self.is_ordinary(word):
            return False
        known = self.lexicon.pronouns.keys() | self.lists.speakers | self.lists.other_pronouns
        return word.lower not in known and not word.lower.endswith(("one", "body", "thing", "ever"))

    def is_title(self, word: Word) -> bool:
        form = bare(word)
        return form in self.titles or form in self.shared.honorifics or form in self.lists.calendar

    def is_weak(self, words: list[Word]) -> bool:
        """`Parliament` and `Public License` need the words round them to name anything."""
        if words[0].lower in given_names() and len(words) > 1:
            return False
        return all(w.lower in self.shared.heads or self.is_ordinary(w) for w in words)

    def is_common(self, entity: Entity, sentence: Sentence) -> bool:
        """A noun that has no capital, or has one only as a title or at the start of a line."""
        words = entity.words
        capitals = [w for w in words if not w.text.islower() and w.text[0].isalpha()]
        if not capitals:
            return all(word.text.isalpha() or word.pos != "PROPN" for word in words)
        if bare(words[-1]) in self.lists.titles and self.is_weak(words):
            return True
        if len(words) == 1 and self._heads_section(entity, sentence):
            return True
        if self.lexicon.lang == "de":
            return self._is_german_noun(words)
        if len(words) == 1 and self._is_lone_noun(words[0], entity):
            return True
        if capitals[-1].i > 0 and sentence not in self.title_cased:
            return False
        return all(self._is_ordinary_here(word, entity) for word in capitals)

    def _heads_section(self, entity: Entity, sentence: Sentence) -> bool:
        """`Biografía`, which the parser takes for a person, and no sentence speaks of."""
        word, block = entity.words[0], sentence.passage.block
        if sentence.passage.kind != "heading" or len(word.tree.words) > 1 or sentence.index == 0:
            return False
        known = word.lower in given_names() or word.lower in places() or (block and block.speaker)
        used = word.text in self.spellings or word.text in self.short_forms
        return entity.type in _NO_ARTICLE and not known and not used

    def _is_lone_noun(self, word: Word, entity: Entity) -> bool:
        """`the Company`, `a Producer`, and the `Prime` of `Prime Minister`."""
        if word.pos == "PRON":
            return not word.text.isupper()
        if word.lower in self.lexicon.descriptions:
            return True
        if entity.type != MISSED or word.lower in places():
            return False
        if word.head is not None and word.head.i == word.i + 1 and bare(word.head) in self.titles:
            return self.is_ordinary(word) or word.lower in self.lists.title_modifiers
        argument = word.dep != "compound" and not word.child("det", "cop")
        return len(word.text) == 1 or (self.is_ordinary(word) and not argument)

    def _is_ordinary_here(self, word: Word, entity: Entity) -> bool:
        """Where any word may have a capital. The parser's verdict stands for a lone `Apple`."""
        if word.text in self.spellings or not word.text.istitle():
            return False
        if word.pos == "PROPN" and len(entity.words) == 1 and entity.type != MISSED:
            return word.lower in self.spellings and word.lower not in places()
        return self.is_ordinary(word)

    def _is_german_noun(self, words: list[Word]) -> bool:
        """Every noun has a capital, so it takes a listed noun or an article to tell."""
        last = words[-1]
        if last.pos != "NOUN" or any(w.pos != "ADJ" for w in words[:-1]) or last.text.isupper():
            return False
        article = last.child("det")
        listed = len(words) == 1 and self.lexicon.noun(last) in self.lexicon.noun_types
        if last.lower in places():
            return False
        if article is None:
            return listed
        guessed = len(words) == 1 and last.entity is not None and last.entity.type in _NO_ARTICLE
        return listed or guessed or article.lower in self.lists.indefinite


def _in_title_case(sentence: Sentence) -> bool:
    if sentence.passage.kind == "heading":
        return True
    words = sentence.tree.words
    return not any(w.pos in ("VERB", "AUX", "NOUN", "ADJ") and w.text.islower() for w in words)


def _inner_words(words: list[Word]) -> list[Word]:
    """Those whose capital, if they have one, is not due to their place."""
    return [word for before, word in pairwise(words) if before.text not in _OPENERS]
