"""Mending the parser's names: those it cut short, those it missed, and those that are no names."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kgbuild.core.records import VALUE_TYPES
from kgbuild.lang.names import name_words
from kgbuild.references import edges, personal
from kgbuild.references.edges import respan
from kgbuild.references.gazetteer import common_words, given_names, places
from kgbuild.references.lexicon import Lexicon, bare
from kgbuild.references.referents import NAME_PARTS, SUBJECTS, Name
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.tree import Entity, Tree, Word, spell

_QUOTES = frozenset('"“”«»„')
_OPENERS = _QUOTES | {":", "‘", "¿", "¡", "•", "—", "."}
_NO_ARTICLE = ("PERSON", "PLACE")  # few of these have one
_STOP_AFTER_FORM = re.compile(r"(?:(?<=GmbH)|(?<= AG)|(?<= LLC)|(?<= plc))\.$")
_MISSED = "MISSED"  # the type of an entity that we found, until its sentence is mended


class Mender:
    """Mends one document, whose own spelling shows which capitals mark a name."""

    def __init__(self, sentences: Sequence[Sentence], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.lists = lexicon.lists
        self.shared = name_words()
        self.titles = self.lists.titles | self.lists.ranks
        self.common = common_words(lexicon.lang)
        self.title_cased = {sentence for sentence in sentences if _in_title_case(sentence)}
        prose = [sentence.tree for sentence in sentences if sentence not in self.title_cased]
        self.spellings = {word.text for tree in prose for word in _inner_words(tree.words)}
        self.pairs = {pair for tree in prose for pair in _singular_pairs(tree, lexicon)}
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

    def mend(self, sentence: Sentence) -> list[Name]:
        tree = sentence.tree
        for entity in tree.entities:
            if entity.type not in VALUE_TYPES and not entity.trusted:
                respan(entity, edges.trimmed(entity, self.lexicon))
        for word in [word for word in tree.words if not word.text.islower()]:
            if word.pos in ("PRON", "X") and word.dep in SUBJECTS and self._is_foreign(word):
                word.pos = "PROPN"
            if word.entity is None and self._is_missed(word):
                word.entity = Entity([word], _MISSED, word.text)
                tree.entities.append(word.entity)
        tree.entities = sorted((e for e in tree.entities if e.words), key=lambda e: e.words[0].i)
        for entity in tree.entities:
            if entity.words and entity.type not in VALUE_TYPES and not entity.trusted:
                self._grow(entity)
        personal.join_pieces(sentence)
        names = []
        for entity in tree.entities:
            if entity.words and entity.type not in VALUE_TYPES:
                if not entity.trusted and self._is_common(entity, sentence):
                    self._unname(entity)
                else:
                    names.append(self._name(entity, sentence))
        tree.entities = [entity for entity in tree.entities if entity.words]
        return names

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

    def _is_missed(self, word: Word) -> bool:
        if word.pos == "NOUN":
            if self.lexicon.lang == "de" or not word.text.istitle() or self._is_title(word):
                return False
            named = word.text in self.short_forms or word.text in self.spellings
            return named and not self.is_ordinary(word)
        if word.pos != "PROPN" or word.dep == "amod" or word.lower in self.shared.lists.joiners:
            return False
        return word.text[0].isalpha() and not self._is_title(word)

    def _is_foreign(self, word: Word) -> bool:
        """The tagger may take a name that it has never seen, such as `Šafov`, for a pronoun."""
        if self.lexicon.lang != "en" or not word.text.istitle() or self.is_ordinary(word):
            return False
        known = self.lexicon.pronouns.keys() | self.lists.speakers | self.lists.other_pronouns
        return word.lower not in known and not word.lower.endswith(("one", "body", "thing", "ever"))

    def _is_title(self, word: Word) -> bool:
        form = bare(word)
        return form in self.titles or form in self.shared.honorifics or form in self.lists.calendar

    def _grow(self, entity: Entity) -> None:
        while added := self._continuation(entity):
            if any(word.entity is not None and word.entity.trusted for word in added):
                break
            other = added[-1].entity
            if other is not None and other.type != _MISSED and entity.type != "PERSON":
                entity.type = other.type if added[0].entity is other else entity.type
            elif entity.type == "PLACE":
                entity.type = "OTHER"  # "Bergen Kino" is no longer a city
            for piece in {word.entity for word in added if word.entity is not None}:
                respan(piece, [])
            respan(entity, [*entity.words, *added])
            edges.hang_together(entity)
        if self.lexicon.lang == "en" and self._is_weak(entity.words):
            self._take_modifiers(entity)
        while entity.words and self._dangles(entity.words[-1]):
            respan(entity, entity.words[:-1])

    def _dangles(self, word: Word) -> bool:
        return word.text in self.shared.lists.joiners or word.text == "The"

    def _continuation(self, entity: Entity) -> list[Word]:
        """The words after the name that belong to it."""
        last = entity.words[-1]
        after = last.tree.words[last.i + 1 : last.i + 5]
        if not after:
            return []
        if len(after) > 1 and after[0].text == "." and not last.space and self._is_suffix(last):
            return [] if after[0].entity else after[:1]
        if not after[0].text.islower() and after[0].text[0].isalpha():
            piece = _piece(after[0])
            return piece if piece and self._runs_on(entity, piece) else []
        if len(after) < 2 or not (gap := self._connector(entity, after)):
            return []
        return [*after[:gap], *piece] if (piece := _piece(after[gap])) else []

    def _runs_on(self, entity: Entity, piece: list[Word]) -> bool:
        """`Keller` and `Optics`, or `Basko` and `Ltd`; not `Orlin` and `CEO`."""
        last, other = entity.words[-1], piece[0].entity
        if len(piece) == 1 and self._is_suffix(piece[0]):
            return True
        if last.text in self.shared.lists.joiners:
            return True
        if self._is_title(piece[-1]) and other is None:
            return False
        if not _same_phrase(entity.words, piece):
            return False
        if other is None:
            return self.lexicon.lang == "en" and piece[0].pos == "NOUN" and entity.type != "PERSON"
        if other.type == "PERSON" and not self._is_weak(piece):
            return entity.type == "PERSON" or last.lower in given_names()
        if other.type == _MISSED:
            return True
        return self._is_weak(piece) or (entity.type == _MISSED and last.i > 0)

    def _is_suffix(self, word: Word) -> bool:
        form, lists = bare(word), self.shared.lists
        return word.text[0].isupper() and (form in lists.legal_forms or form in ("jr", "sr"))

    def _connector(self, entity: Entity, after: list[Word]) -> int:
        """How many words stand between two parts of one name: `, Inc.`, `-`, `of the`."""
        first, second, lists = after[0], after[1], self.shared.lists
        if first.text == ",":
            return self._is_suffix(second) and (len(second.text) > 2 or "r" in second.lower)
        if first.text == "-":
            tight = not entity.words[-1].space and not first.space and second.text[0].isupper()
            found = entity.type != _MISSED and second.entity and second.entity.type != _MISSED
            return tight and not found
        given = entity.type == "PERSON" or entity.words[0].lower in given_names()
        if first.text in _QUOTES:  # a nickname
            closed = len(after) == 4 and after[2].text in _QUOTES and after[3].pos == "PROPN"
            return 3 if closed and given and len(entity.words) <= 2 else 0
        gap = 1 + (len(after) > 2 and second.text in (*self.lists.articles, "der", "den"))
        if first.text not in lists.joiners and first.text not in lists.particles:
            return 0
        if (other := after[gap].name) is None:
            return 0
        if first.text in lists.particles and self.lexicon.lang == "en":
            return gap
        whole = [*entity.words, *after[:gap], *_piece(after[gap])]
        spelling = " ".join(word.lower for word in whole)
        if spelling in places() or spelling in self.pairs:
            return gap  # "Trinidad and Tobago"
        if first.text == "&":
            return _MISSED in (entity.type, other.type) and gap
        hangs = other.head.head is entity.words[-1]
        weak = len(entity.words) == 1 and self._is_weak(entity.words)
        return gap if hangs and weak and first.text in self.lists.genitives else 0

    def _is_weak(self, words: list[Word]) -> bool:
        """`Parliament` and `Public License` need the words round them to name anything."""
        if words[0].lower in given_names() and len(words) > 1:
            return False
        return all(w.lower in self.shared.heads or self.is_ordinary(w) for w in words)

    def _take_modifiers(self, entity: Entity) -> None:
        """`League` takes in `Norwegian Premier`."""
        words, start = entity.words[0].tree.words, entity.words[0].i
        if entity.type == "PERSON" and not entity.head.child("det"):
            return
        while start > 1 and words[start - 1].entity is None and words[start - 1].text.istitle():
            word = words[start - 1]
            if word.dep not in (*NAME_PARTS, "amod") or word.head is None or word.head.i < word.i:
                break
            start -= 1
        if start < entity.words[0].i:
            respan(entity, words[start : entity.words[-1].i + 1])
            edges.hang_together(entity)

    def _is_common(self, entity: Entity, sentence: Sentence) -> bool:
        """A noun that has no capital, or has one only as a title or at the start of a line."""
        words = entity.words
        capitals = [w for w in words if not w.text.islower() and w.text[0].isalpha()]
        if not capitals:
            return all(word.text.isalpha() or word.pos != "PROPN" for word in words)
        if bare(words[-1]) in self.lists.titles and self._is_weak(words):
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
        if entity.type != _MISSED or word.lower in places():
            return False
        if word.head is not None and word.head.i == word.i + 1 and bare(word.head) in self.titles:
            return self.is_ordinary(word) or word.lower in self.lists.title_modifiers
        argument = word.dep != "compound" and not word.child("det", "cop")
        return len(word.text) == 1 or (self.is_ordinary(word) and not argument)

    def _is_ordinary_here(self, word: Word, entity: Entity) -> bool:
        """Where any word may have a capital. The parser's verdict stands for a lone `Apple`."""
        if word.text in self.spellings or not word.text.istitle():
            return False
        if word.pos == "PROPN" and len(entity.words) == 1 and entity.type != _MISSED:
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

    def _unname(self, entity: Entity) -> None:
        head = entity.head
        if head.pos == "PROPN" and head.lower in self.lexicon.descriptions:
            head.pos = "NOUN"
        respan(entity, [])

    def _name(self, entity: Entity, sentence: Sentence) -> Name:
        words, honorific = edges.split_honorific(entity, self.lexicon)
        entity.label = _STOP_AFTER_FORM.sub("", spell(words))
        if entity.type == "PERSON" and len(words) > 2:
            words = personal.name_proper(words)
            entity.label = spell(personal.without_nickname(words))
        entity.type = "OTHER" if entity.type == _MISSED else entity.type
        ordinary = len(words) > 1 and self.is_ordinary(words[-1])
        return Name(entity, words, entity.head, sentence.index, honorific, ordinary)


def _piece(word: Word) -> list[Word]:
    """The word, or the whole name that it opens."""
    entity = word.entity
    if entity is None:
        return [word]
    return entity.words if entity.words[0] is word and entity.type not in VALUE_TYPES else []


def _same_phrase(left: list[Word], right: list[Word]) -> bool:
    """Whether two neighbouring runs are parts of one noun phrase."""
    for word in right:
        if word.head in left:
            return word.dep in (*NAME_PARTS, "nmod", "appos") and not word.child("case")
    return any(
        word.dep in (*NAME_PARTS, "amod") and word.head is not None and word.head.i >= right[0].i
        for word in left
    )


def _singular_pairs(tree: Tree, lexicon: Lexicon) -> Iterator[str]:
    """`Marks and Spencer sells clothes`: the verb shows that the two names are one."""
    for word in tree.words[1:-2]:
        if word.dep != "cc" or word.lower not in lexicon.lists.conjunctions or word.head is None:
            continue
        last, first = word.head, word.head.head
        if first is None or first.dep not in SUBJECTS or (verb := first.head) is None:
            continue
        if first.i != word.i - 1 or last.i != word.i + 1 or verb.i < last.i:
            continue
        named = all(w.pos == "PROPN" and not w.child(*NAME_PARTS) for w in (first, last))
        finite = next(iter(verb.kids("aux", "aux:pass", "cop")), verb).feats
        if named and (finite.get("VerbForm"), finite.get("Number")) == ("Fin", "Sing"):
            yield f"{first.lower} {word.lower} {last.lower}"


def _in_title_case(sentence: Sentence) -> bool:
    if sentence.passage.kind == "heading":
        return True
    words = sentence.tree.words
    return not any(w.pos in ("VERB", "AUX", "NOUN", "ADJ") and w.text.islower() for w in words)


def _inner_words(words: list[Word]) -> list[Word]:
    """Those whose capital, if they have one, is not due to their place."""
    return [word for before, word in pairwise(words) if before.text not in _OPENERS]
