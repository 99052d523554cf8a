"""The uses of a document's own terms: "Buyer", "Merger Agreement", "Exhibit B"."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from kgbuild.references import captions
from kgbuild.references.definitions import Definition, DefinitionFinder
from kgbuild.references.edges import mark_over, respan
from kgbuild.references.gazetteer import places
from kgbuild.references.lexicon import Lexicon
from kgbuild.references.referents import Name, key_of
from kgbuild.references.titles import generic_titles, is_generic
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.tree import Entity, Word, spell


@dataclass(slots=True, eq=False)
class RoleUse:
    """One "Buyer" in the text. With no `names`, the document does not say who that is."""

    head: Word
    sentence: int
    term: str
    names: list[Name]


@dataclass(slots=True, eq=False)
class Terms:
    """What a document's terms turned out to mean."""

    aliases: list[tuple[Name, Name]] = field(default_factory=list)  # a coined name, and its meaning
    roles: dict[str, list[Name]] = field(default_factory=dict)  # by casefolded term, "we" included
    uses: list[RoleUse] = field(default_factory=list)
    things: set[str] = field(default_factory=set)


class TermMarker:
    """Takes roles and generic titles out of the names, and adds the coined short names."""

    def __init__(self, sentences: Sequence[Sentence], names: list[Name], lexicon: Lexicon) -> None:
        self.sentences = sentences
        self.names = names
        self.lexicon = lexicon
        self.lists = lexicon.terms
        self.finder = DefinitionFinder(names, lexicon)
        self.terms = Terms()
        self.defined: dict[tuple[str, ...], list[Definition]] = defaultdict(list)
        self.defining: set[Word] = set()
        self.targets: set[Entity] = set()
        self.things: list[Entity] = []
        self.openers: set[str] = set()

    def mark(self) -> Terms:
        """Changes `names` in place."""
        for definition in self.finder.find(self.sentences):
            self._note(definition)
        litigants = captions.litigants(self.names, self.sentences, self.lists.litigants)
        for definition in [d for d in litigants if (d.words[0].lower,) not in self.defined]:
            self._note(definition)
        self.openers = {key[0] for key in self.defined} | self.lists.roles | self.lists.litigants
        for sentence in self.sentences:
            self._mark_sentence(sentence)
        self.names[:] = [name for name in self.names if name.entity.words and name.head.name]
        self.names.sort(key=lambda name: (name.sentence, name.head.i))
        self.terms.things = {thing.label for thing in self.things if thing.words}
        return self.terms

    def _note(self, definition: Definition) -> None:
        words = definition.words
        if self.finder.is_role(words) and definition.names:
            self.terms.roles.setdefault(definition.term.casefold(), definition.names)
        if words[-1].lower not in self.lexicon.voice.plural or words[-1].text == "US":
            self.defined[tuple(word.lower for word in words)].append(definition)
        self.defining.update(words)
        self.targets.update(name.entity for name in definition.names)

    def _mark_sentence(self, sentence: Sentence) -> None:
        tree, done = sentence.tree, 0
        for word in [word for word in tree.words if word.lower in self.openers]:
            if word.i >= done and (use := self._use_at(word, sentence)):
                words, definition = use
                done = words[-1].i + 1
                self._mark_use(words, definition, sentence.index)
        for words in generic_titles(tree, self.lexicon):
            if words[0].entity not in self.targets:
                self._mark_thing(words)

    def _use_at(self, word: Word, sentence: Sentence) -> tuple[list[Word], Definition] | None:
        """The longest term that starts here, under the last definition before it."""
        for end in range(min(word.i + 6, len(word.tree.words)), word.i, -1):
            words = word.tree.words[word.i : end]
            if found := self.defined.get(tuple(w.lower for w in words)):
                earlier = [d for d in found if d.sentence <= sentence.index] or found[:1]
                spelled = spell(words) in (earlier[-1].term, earlier[-1].term.upper())
                litigant = word.lower.removesuffix("s") in self.lists.litigants
                capital = word.text.istitle() and not earlier[-1].term.islower()
                alone = word in self.defining or stands_alone(words)
                if alone and (spelled or litigant or capital):
                    return words, earlier[-1]
        # A role that was never defined: "Buyer shall pay".
        named = word.text.istitle() and word.lower in self.lists.roles | self.lists.litigants
        if named and self._is_open_role(word) and stands_alone([word]):
            return [word], Definition([word], sentence.index)
        return None

    def _is_open_role(self, word: Word) -> bool:
        if self.lexicon.lang == "de" or word.lower in self.lexicon.lists.titles:
            return False
        if word.dep in ("compound", "appos", "flat", "root", "conj") or word.child("nmod", "cop"):
            return False
        if word.name is not None and (word.name.trusted or word.lower in ("target", "trust")):
            return False
        # "the Bank" may be short for a name, and "the Company" is a description.
        known = word.lower in self.lexicon.noun_types and word.child("det") is not None
        return not known and (word.i > 0 or word.name is not None or not word.children)

    def _mark_use(self, words: list[Word], definition: Definition, sentence: int) -> None:
        if any(word.entity in self.targets for word in words):
            return
        if self.finder.is_role(definition.words) and not _is_short_name(definition):
            self._mark_role(words, definition, sentence)
        elif definition.names:
            entity = mark_over(words, definition.names[0].entity.type)
            name = Name(entity, words, entity.head, sentence)
            self.names.append(name)
            self.terms.aliases.append((name, definition.names[0]))
        elif self._is_thing(definition.words):
            self._mark_thing(words)

    def _mark_role(self, words: list[Word], definition: Definition, sentence: int) -> None:
        entity = mark_over(words, "CONCEPT")
        head = entity.head
        head.tree.entities.remove(entity)
        respan(entity, [])
        head.pos = "NOUN"
        for word in words:
            if word.head is head:
                word.dep = "compound"
        if words[0] not in self.defining:
            self.terms.uses.append(RoleUse(head, sentence, definition.term, definition.names))

    def _mark_thing(self, words: list[Word]) -> None:
        self.things.append(mark_over(words, "CONCEPT"))

    def _is_thing(self, term: list[Word]) -> bool:
        """A term for which no name was found may still be one: `("NoJo")`."""
        article = any(
            w.lower in self.lexicon.lists.articles
            for w in term[0].tree.words[max(0, term[0].i - 2) : term[0].i]
        )
        if term[-1].lower in self.lists.things:
            return article or is_generic(term, self.lexicon)
        plain = term[-1].text.istitle() and spell(term).lower() not in places()
        return plain and article and (len(term) == 1 or is_generic(term, self.lexicon))


def _is_short_name(definition: Definition) -> bool:
    """`Halden Bank` for `Halden Bank ASA` is a name, though it ends like a role."""
    if len(definition.words) == 1 or len(definition.names) != 1:
        return False
    return definition.words[0].lower in key_of(definition.names[0].words)


def stands_alone(words: list[Word]) -> bool:
    """Not the `Executive` of `Chief Executive Officer`, nor the `Bank` of `Bank of Oslo`."""
    first, last, sentence = words[0], words[-1], words[0].tree.words
    if any(word.name is not None and not set(word.name.words) <= set(words) for word in words):
        return False
    if first.text.isupper() and first.tree.text.isupper():
        return False
    before, after = sentence[max(0, first.i - 1) : first.i], sentence[last.i + 1 : last.i + 3]
    if any(w.pos in ("PROPN", "NOUN", "ADJ") and not w.text.islower() for w in before):
        return False
    if after and after[0].text[0].isupper() and after[0].pos not in ("AUX", "VERB", "PRON"):
        return False
    return not (len(after) == 2 and after[0].lower == "of" and after[1].text.istitle())
