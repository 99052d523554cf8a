"""Corrects the parser's named entities: truncated, missed and spurious ones."""

import re
from collections.abc import Iterator, Sequence

from kgbuild.core.records import VALUE_TYPES
from kgbuild.lang.names import name_words
from kgbuild.references import edges, personal
from kgbuild.references.capitals import MISSED, QUOTES, Capitals
from kgbuild.references.edges import respan
from kgbuild.references.gazetteer import given_names, places
from kgbuild.references.lexicon import Lexicon, bare
from kgbuild.references.referents import NAME_PARTS, SUBJECTS, Name
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.tree import Entity, Tree, Word, spell

_STOP_AFTER_FORM = re.compile(r"(?:(?<=GmbH)|(?<= AG)|(?<= LLC)|(?<= plc))\.$")


class Mender:
    """Mends the names of one document."""

    def __init__(self, sentences: Sequence[Sentence], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.lists = lexicon.lists
        self.shared = name_words()
        self.capitals = Capitals(sentences, lexicon)
        prose = self.capitals.prose
        self.pairs = {pair for tree in prose for pair in _singular_pairs(tree, lexicon)}

    def mend(self, sentence: Sentence) -> list[Name]:
        tree = sentence.tree
        for entity in tree.entities:
            if entity.type not in VALUE_TYPES and not entity.trusted:
                respan(entity, edges.trimmed(entity, self.lexicon))
        for word in [word for word in tree.words if not word.text.islower()]:
            if (
                word.pos in ("PRON", "X")
                and word.dep in SUBJECTS
                and self.capitals.is_foreign(word)
            ):
                word.pos = "PROPN"
            if word.entity is None and self.capitals.is_missed(word):
                word.entity = Entity([word], MISSED, word.text)
                tree.entities.append(word.entity)
        tree.entities = sorted((e for e in tree.entities if e.words), key=lambda e: e.words[0].i)
        for entity in tree.entities:
            if entity.words and entity.type not in VALUE_TYPES and not entity.trusted:
                self._grow(entity)
        personal.join_pieces(sentence)
        names = []
        for entity in tree.entities:
            if entity.words and entity.type not in VALUE_TYPES:
                if not entity.trusted and self.capitals.is_common(entity, sentence):
                    self._unname(entity)
                else:
                    names.append(self._name(entity, sentence))
        tree.entities = [entity for entity in tree.entities if entity.words]
        return names

    def _grow(self, entity: Entity) -> None:
        while added := self._continuation(entity):
            if any(word.entity is not None and word.entity.trusted for word in added):
                break
            other = added[-1].entity
            if other is not None and other.type != MISSED and entity.type != "PERSON":
                entity.type = other.type if added[0].entity is other else entity.type
            elif entity.type == "PLACE":
                entity.type = "OTHER"  # "Bergen Kino" is no longer a city
            for piece in {word.entity for word in added if word.entity is not None}:
                respan(piece, [])
            respan(entity, [*entity.words, *added])
            edges.hang_together(entity)
        if self.lexicon.lang == "en" and self.capitals.is_weak(entity.words):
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
        if self.capitals.is_title(piece[-1]) and other is None:
            return False
        if not _same_phrase(entity.words, piece):
            return False
        if other is None:
            return self.lexicon.lang == "en" and piece[0].pos == "NOUN" and entity.type != "PERSON"
        if other.type == "PERSON" and not self.capitals.is_weak(piece):
            return entity.type == "PERSON" or last.lower in given_names()
        if other.type == MISSED:
            return True
        return self.capitals.is_weak(piece) or (entity.type == MISSED and last.i > 0)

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
            found = entity.type != MISSED and second.entity and second.entity.type != MISSED
            return tight and not found
        given = entity.type == "PERSON" or entity.words[0].lower in given_names()
        if first.text in QUOTES:  # a nickname
            closed = len(after) == 4 and after[2].text in QUOTES and after[3].pos == "PROPN"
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
            return MISSED in (entity.type, other.type) and gap
        hangs = other.head.head is entity.words[-1]
        weak = len(entity.words) == 1 and self.capitals.is_weak(entity.words)
        return gap if hangs and weak and first.text in self.lists.genitives else 0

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
        entity.type = "OTHER" if entity.type == MISSED else entity.type
        ordinary = len(words) > 1 and self.capitals.is_ordinary(words[-1])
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
