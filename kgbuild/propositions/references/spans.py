"""Mending the parser's names: their edges, those it missed, and those that are no names."""

from collections.abc import Sequence

from kgbuild.propositions.references.gazetteer import given_names
from kgbuild.propositions.references.lexicon import Lexicon, bare, name_words
from kgbuild.propositions.references.referents import NAME_PARTS, Name
from kgbuild.records import VALUE_TYPES
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.tree import Entity, Tree, Word, spell

POSSESSIVES = frozenset({"'s", "’s", "'", "’"})
CLOSERS = {"(": ")", "[": "]", "“": "”", "«": "»", "„": "“", "‘": "’", '"': '"'}
EDGE_MARKS = frozenset([*CLOSERS, *CLOSERS.values(), *"'’,;:.-–—/*•|", "--"])


class Mender:
    """Mends one document, whose own spelling shows which capitals mark a name."""

    def __init__(self, sentences: Sequence[Sentence], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.lists = lexicon.lists
        self.shared = name_words()
        self.titles = self.lists.titles | self.lists.ranks
        self.spellings = {
            word.text
            for sentence in sentences
            if sentence.passage.kind != "heading"
            for word in sentence.tree.words[1:]
        }

    def mend(self, sentence: Sentence) -> list[Name]:
        tree = sentence.tree
        for entity in tree.entities:
            if entity.type not in VALUE_TYPES:
                respan(entity, self._trimmed(entity))
                if entity.words and self._is_common(entity, sentence):
                    respan(entity, [])
        self._add_missed(sentence)
        for entity in tree.entities:
            if entity.words and entity.type not in VALUE_TYPES:
                self._extend(entity, tree)
        names = [
            self._name(entity, sentence)
            for entity in tree.entities
            if entity.words and entity.type not in VALUE_TYPES
        ]
        tree.entities = sorted((e for e in tree.entities if e.words), key=lambda e: e.words[0].i)
        return sorted(names, key=lambda name: name.head.i)

    def _trimmed(self, entity: Entity) -> list[Word]:
        """`the "Orlin Group's` gives `Orlin Group`."""
        words = entity.words
        while words:
            if self._is_stray(words[-1], words) or _is_possessive(words[-1]):
                words = words[:-1]
            elif self._is_stray(words[0], words) or self._opens_with_function_word(words):
                words = words[1:]
            elif (unclosed := _unclosed(words)) is not None:
                words = words[:unclosed]
            else:
                break
        return self._without_title(words, entity.type) if len(words) > 1 else words

    @staticmethod
    def _is_stray(word: Word, words: list[Word]) -> bool:
        if word.text not in EDGE_MARKS:
            return False
        if word.text == "." and len(words) > 1 and word is words[-1]:
            return "." not in words[-2].text  # the last stop of "S.A."
        return not any(CLOSERS.get(w.text) == word.text for w in words[1:-1] if word is words[-1])

    def _opens_with_function_word(self, words: list[Word]) -> bool:
        first = words[0]
        if first.lower not in self.lists.articles:
            return first.pos == "ADP" and first.text.islower() and not self._is_particle(first)
        if len(words) == 1:
            return not first.text.isupper() or len(first.text) == 1
        if " ".join(w.lower for w in words) in self.shared.lists.with_article:
            return False
        return first.text.islower() or first.i == 0 or self.lexicon.lang == "en"

    def _is_particle(self, word: Word) -> bool:
        return self.lexicon.lang == "en" and word.lower in self.shared.lists.particles

    def _without_title(self, words: list[Word], kind: str) -> list[Word]:
        """`Chief Executive Greta Lunde` gives `Greta Lunde`; `General Motors` stays."""
        for cut in range(len(words) - 1, 0, -1):
            title = bare(words[cut - 1])
            if title in self.lists.titles or (cut == 1 and title in self.lists.ranks):
                rest = words[cut + (words[cut].text == ".") :]
                if rest and self._is_personal(rest, kind):
                    _free_from_title(rest, words)
                    return rest
        return words

    def _is_personal(self, words: list[Word], kind: str) -> bool:
        if not words[0].text[0].isupper() or self._is_institution(words):
            return False
        return kind == "PERSON" or (len(words) > 1 and words[0].lower in given_names())

    def _is_institution(self, words: list[Word]) -> bool:
        last, lists = bare(words[-1]), self.shared.lists
        return last in self.shared.heads or last in lists.legal_forms or last in lists.trades

    def _is_common(self, entity: Entity, sentence: Sentence) -> bool:
        """A noun that has no capital, or has one only because it opens a sentence or a heading."""
        words = entity.words
        if all(word.text.islower() for word in words):
            return any(word.pos != "PROPN" for word in words) or words[0].text.isalpha()
        if len(words) == 1 and (bare(words[0]) in self.lists.titles or words[0].pos == "PRON"):
            return not words[0].text.isupper() or bare(words[0]) in self.lists.titles
        if self.lexicon.lang == "de":
            return self._is_german_noun(words)
        capitals = [word for word in words if not word.text.islower()]
        if sentence.passage.kind != "heading" and capitals[-1].i > 0:
            return False
        return all(self._is_ordinary(word) for word in capitals)

    def _is_ordinary(self, word: Word) -> bool:
        if word.text in self.spellings or not word.text.istitle():
            return False
        listed = word.lemma in self.lexicon.noun_types and word.pos == "NOUN"
        return listed or word.lower in self.spellings

    def _is_german_noun(self, words: list[Word]) -> bool:
        """Every noun has a capital, so it takes a listed noun or "ein" to tell."""
        last = words[-1]
        if last.pos != "NOUN" or any(w.pos != "ADJ" for w in words[:-1]) or last.text.isupper():
            return False
        article = last.child("det")
        listed = len(words) == 1 and last.lemma in self.lexicon.noun_types
        return listed or (article is not None and article.lower in self.lists.indefinite)

    def _add_missed(self, sentence: Sentence) -> None:
        runs: list[list[Word]] = []
        for word in sentence.tree.words:
            if word.pos == "PROPN" and self._is_free(word):
                if runs and _joins(runs[-1], word):
                    runs[-1].append(word)
                else:
                    runs.append([word])
        for run in runs:
            entity = Entity(run, "OTHER", spell(run))
            if not self._is_common(entity, sentence) and not _modifies_title(run, self.titles):
                sentence.tree.entities.append(entity)
                respan(entity, run)

    def _is_free(self, word: Word) -> bool:
        """A capitalised word that no entity holds and that could be part of a name."""
        if word.entity is not None or word.text.islower() or not word.text[0].isalpha():
            return False
        form = bare(word)
        return not (
            form in self.titles or form in self.shared.honorifics or form in self.lists.calendar
        )

    def _extend(self, entity: Entity, tree: Tree) -> None:
        """`Keller` takes in `Optics`, and `Basko` takes in `, Inc.`."""
        while (following := entity.words[-1].i + 1) < len(tree.words):
            after = tree.words[following : following + 2]
            skip = after[0].text == "," and len(after) == 2
            word = after[skip]
            other = word.entity
            if other is not None and (other.type in VALUE_TYPES or other.words[0] is not word):
                return
            rest = other.words if other else [word]
            if not self._continues(entity, rest, after_comma=skip):
                return
            if other is not None:
                other.words = []
                known = entity.type == "OTHER" and entity.words[0].lower in given_names()
                entity.type = other.type if known or other.type != "OTHER" else entity.type
                if other.type == "OTHER" and entity.type == "PLACE":
                    entity.type = "OTHER"
            respan(entity, [*entity.words, *after[:skip], *rest])
            _hang_together(entity)

    def _continues(self, entity: Entity, rest: list[Word], *, after_comma: bool) -> bool:
        first, lists = rest[0], self.shared.lists
        if len(rest) == 1 and not first.text.islower() and bare(first) in lists.legal_forms:
            return not after_comma or len(bare(first)) > 2
        if after_comma or first.entity is None or entity.words[-1].pos != "PROPN":
            return False
        if first.entity.type == "OTHER" and first.pos == "PROPN":
            return _joins(entity.words, first) or _joins(entity.words, rest[-1], gap=len(rest))
        given = len(entity.words) == 1 and entity.words[0].lower in given_names()
        return given and first.entity.type == "PERSON" and _joins(entity.words, rest[-1], len(rest))

    def _name(self, entity: Entity, sentence: Sentence) -> Name:
        """`Dr. Ilse Varnholt` is one mention, whose name is `Ilse Varnholt`."""
        words, honorific = entity.words, None
        if not self._is_institution(words):
            tree, start = sentence.tree, words[0].i
            while (width := self._honorific_before(tree, start)) > 0:
                start -= width
            if start < words[0].i:
                respan(entity, words := tree.words[start : words[-1].i + 1])
                _hang_together(entity)
            while len(words) > 1 and self._is_honorific(words[0]):
                rest = words[1 + (words[1].text == ".") :]
                if not rest:
                    break
                honorific, words = honorific or self.shared.honorifics[bare(words[0])], rest
        entity.label = spell(words)
        return Name(entity, words, entity.head, sentence.index, honorific)

    def _honorific_before(self, tree: Tree, start: int) -> int:
        width = 2 if start > 1 and tree.words[start - 1].text == "." else 1
        word = tree.words[start - width]
        return width if start and word.entity is None and self._is_honorific(word) else 0

    def _is_honorific(self, word: Word) -> bool:
        form = bare(word)
        if form in ("m", "don", "dom", "dona"):  # elsewhere an initial or a given name
            return self.lexicon.lang in (("fr",) if form == "m" else ("es", "it", "pt"))
        return form in self.shared.honorifics and word.text.istitle() and not word.child("det")


def respan(entity: Entity, words: list[Word]) -> None:
    for word in entity.words:
        word.entity = None
    entity.words = words
    for word in words:
        word.entity = entity


def _is_possessive(word: Word) -> bool:
    """The ending of `Curie's notes`, but not that of `ate at McDonald's`."""
    return word.lower in POSSESSIVES and word.head is not None and word.head.dep == "nmod:poss"


def _unclosed(words: list[Word]) -> int | None:
    """The place of an opening bracket or quote that the name does not close."""
    for place, word in enumerate(words):
        if word.text in CLOSERS:
            closed = any(later.text == CLOSERS[word.text] for later in words[place + 1 :])
            return None if closed else place
    return None


def _joins(run: list[Word], word: Word, gap: int = 1) -> bool:
    """Whether the word comes right after the run, in the same noun phrase."""
    last = run[-1]
    if word.i != last.i + gap:
        return False
    if word.head in run:
        return word.dep in (*NAME_PARTS, "nmod", "appos") and not word.child("case")
    return last.dep in NAME_PARTS and last.head is not None and last.head.i > last.i


def _modifies_title(run: list[Word], titles: frozenset[str]) -> bool:
    """The `Prime` of `Prime Minister`."""
    head = run[-1].head
    single = len(run) == 1 and run[0].text.istitle()
    return single and head is not None and head.i == run[-1].i + 1 and bare(head) in titles


def _free_from_title(name: list[Word], span: list[Word]) -> None:
    """Where a title heads its name, the name becomes one apposition to it."""
    outer = [word for word in name if word.head not in name]
    if all(word.head in span for word in outer):
        outer[0].dep = "appos"
        for word in outer[1:]:
            word.attach(outer[0], "flat")


def _hang_together(entity: Entity) -> None:
    """Give a grown entity one head: its word nearest to the root."""
    outer = [word for word in entity.words if word.head is None or word.head.entity is not entity]
    top = min(reversed(outer), key=lambda w: (w.pos == "PUNCT", sum(1 for _ in w.ancestors())))
    for word in outer:
        if word is not top and word not in top.ancestors():
            word.attach(top, "punct" if word.pos == "PUNCT" else "flat")
