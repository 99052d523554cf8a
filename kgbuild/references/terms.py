"""The uses of a document's own terms: "Buyer", "Merger Agreement", "Exhibit B"."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from kgbuild.references import captions
from kgbuild.references.definitions import Definition, DefinitionFinder
from kgbuild.references.edges import mark_over, respan
from kgbuild.references.gazetteer import places
from kgbuild.references.lexicon import Lexicon
from kgbuild.references.meanings import is_role
from kgbuild.references.referents import Name, key_of
from kgbuild.references.titles import generic_titles, is_generic, numbered_part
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
        self.roles = self.lists.roles | self.lists.litigants
        self.defined: dict[str, list[Definition]] = defaultdict(list)  # by first word
        self.defining: set[Word] = set()
        self.targets: set[Entity] = set()  # the names that definitions point to
        self.things: list[Entity] = []

    def mark(self) -> Terms:
        """Changes `names` in place."""
        for definition in self.finder.find(self.sentences):
            self._note(definition)
        litigants = captions.litigants(self.names, self.sentences, self.lists.litigants)
        for definition in [d for d in litigants if d.words[0].lower not in self.defined]:
            self._note(definition)
        openers = self.roles | self.lists.parts | self.defined.keys()
        for sentence in self.sentences:
            self._mark_sentence(sentence, [w for w in sentence.tree.words if w.lower in openers])
        self.names[:] = [name for name in self.names if name.entity.words and name.head.name]
        if self.terms.aliases:
            self.names.sort(key=lambda name: (name.sentence, name.head.i))
        self.terms.things = {thing.label for thing in self.things if thing.words}
        return self.terms

    def _note(self, definition: Definition) -> None:
        words = definition.words
        if is_role(words, self.lexicon) and definition.names:
            self.terms.roles.setdefault(definition.term.casefold(), definition.names)
        if words[-1].lower not in self.lexicon.voice.plural or words[-1].text == "US":
            self.defined[words[0].lower].append(definition)
        self.defining.update(words)
        self.targets.update(name.entity for name in definition.names)

    def _mark_sentence(self, sentence: Sentence, openers: list[Word]) -> None:
        done = 0
        for word in openers:
            if word.i < done:
                continue
            if definition := self._definition_at(word, sentence.index):
                done = word.i + len(definition.words)
                self._mark_use(sentence.tree.words[word.i : done], definition, sentence.index)
            elif word.lower in self.roles and self._is_open_role(word):
                self._mark_use([word], Definition([word], sentence.index), sentence.index)
            elif word.lower in self.lists.parts and (part := numbered_part(word)):
                self._mark_thing(part)
        for words in generic_titles(sentence.tree, self.lexicon):
            if words[0].entity not in self.targets:
                self._mark_thing(words)

    def _definition_at(self, word: Word, sentence: int) -> Definition | None:
        """Of the longest term that starts here, the last definition so far, or else the first."""
        found = [d for d in self.defined.get(word.lower, ()) if self._is_use(word, d.words)]
        return max(
            found,
            key=lambda d: (len(d.words), d.sentence if d.sentence <= sentence else -d.sentence),
            default=None,
        )

    def _is_use(self, word: Word, term: list[Word]) -> bool:
        """The capitals must match, but a court writes `Plaintiff` and `plaintiff` alike."""
        litigant = word.lower.removesuffix("s") in self.lists.litigants
        if not litigant and word.text not in (
            term[0].text,
            term[0].text.upper(),
            term[0].text.title(),
        ):
            return False
        words = word.tree.words[word.i : word.i + len(term)]
        if [w.lower for w in words] != [w.lower for w in term]:
            return False
        if words[-1].text.islower() and not term[-1].text.islower() and not litigant:
            return False
        return word in self.defining or stands_alone(words)

    def _is_open_role(self, word: Word) -> bool:
        """A role that was never defined: `Buyer shall pay`."""
        if not word.text.istitle() or self.lexicon.lang == "de":
            return False
        if word.dep in ("compound", "appos", "flat", "root", "conj") or word.child("nmod", "cop"):
            return False
        if word.name is not None and (word.name.trusted or word.lower in self.lists.also_names):
            return False
        # "The Bank" and "the Director" are descriptions, for which a name may yet be found.
        body = self.lexicon.noun_types.get(word.lower) == "ORG"
        if word.child("det") and (body or word.lower in self.lexicon.lists.titles):
            return False
        return (word.i > 0 or word.name is not None or not word.children) and stands_alone([word])

    def _mark_use(self, words: list[Word], definition: Definition, sentence: int) -> None:
        if any(word.entity in self.targets for word in words):
            return
        if is_role(definition.words, self.lexicon) and not _is_short_name(definition):
            self._mark_role(words, definition, sentence)
        elif definition.names:
            entity = mark_over(words, definition.names[0].entity.type)
            if (name := self.finder.names.get(entity)) is None:
                self.names.append(name := Name(entity, words, entity.head, sentence))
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
        before = term[0].tree.words[: term[0].i][-2:]
        markers = self.lexicon.lists.definite | self.lexicon.lists.indefinite
        article = any(word.lower in markers for word in before)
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
