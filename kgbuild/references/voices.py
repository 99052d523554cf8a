"""Who "I" and "we" are: the speaker of a quotation or a turn, or the document's owner."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from kgbuild.lang.names import name_words
from kgbuild.references.anaphors import Anaphor
from kgbuild.references.lexicon import Lexicon
from kgbuild.references.referents import SUBJECTS, Name, Referent
from kgbuild.syntax.analysis import Analysis, Sentence
from kgbuild.syntax.cues import is_quoted, quote_open
from kgbuild.syntax.tree import Reference, Tree, Word, spell

_INTRODUCTIONS = (("i", "'m"), ("i", "’m"), ("i", "am"), ("this", "is"), ("name", "is"))
_HANDOVER = re.compile(r"\b(?:turn|hand|pass|give)\w* .{0,30}\b(?:over|floor|call|conference) to\b")
_QUESTION = re.compile(r"\byour?\b[^.?!]{0,200}\?")
QUOTE_REACH = 6  # sentences between a quoted word and the verb that credits it


class Voices:
    """The names must have their final labels, and the other pronouns their references."""

    def __init__(self, analysis: Analysis, referents: Sequence[Referent], lexicon: Lexicon) -> None:
        self.analysis = analysis
        self.referents = referents
        self.lexicon = lexicon
        self.lists = lexicon.voice

    def bind(self, anaphors: Iterable[Anaphor]) -> None:
        for anaphor in anaphors:
            form, word = anaphor.label.lower(), anaphor.word
            if form not in self.lists.singular and form not in self.lists.plural:
                continue
            meant = self._meaning(word, self.analysis.sentences[anaphor.sentence], form)
            if meant is not None and anaphor.role == "dropped":
                word.dropped = meant
            elif meant is not None:
                word.reference = meant

    def _meaning(self, word: Word, sentence: Sentence, form: str) -> Reference | None:
        if _is_mentioned(word) or _is_everyone(word):
            return None
        quoted = is_quoted(word)
        speaker = self._quoted_speaker(sentence) if quoted else self._turn_speaker(sentence)
        if form in self.lists.singular:
            return speaker if speaker and speaker.type == "PERSON" else None
        if speaker is not None and speaker.type == "ORG":
            return speaker
        if speaker is not None and speaker.label in self.employers:
            return self.employers[speaker.label]
        return None if quoted or self._is_guest(sentence) else self.analysis.owner

    def _is_guest(self, sentence: Sentence) -> bool:
        """A turn of a call that is the operator's, or that asks a question."""
        label, text = (_speaker_label(sentence) or "").lower(), sentence.passage.text
        return label in ("operator", "moderator") or ("?" in text and bool(_QUESTION.search(text)))

    def _turn_speaker(self, sentence: Sentence) -> Reference | None:
        label = _speaker_label(sentence)
        if label and (named := self.analysis.names.get(label.casefold())):
            return named
        if introduced := self.introduced.get(_turn(sentence)):
            return introduced
        name = _personal_name(label or "")
        if name is None:
            return None
        return self.analysis.names.get(
            name.casefold(), Reference(name, "PERSON", sentence.tree.root)
        )

    @cached_property
    def introduced(self) -> dict[Hashable, Reference]:
        """By turn, who says `I'm Ann Lee`, or who was just handed the floor."""
        said: dict[Hashable, Reference] = {}
        handed: dict[Hashable, Reference] = {}
        for person, name in self._persons():
            first, sentence = name.entity.words[0], self.analysis.sentences[name.sentence]
            before = [word.lower for word in first.tree.words[: first.i]]
            if tuple(before[-2:]) in _INTRODUCTIONS and not is_quoted(first):
                said.setdefault(_turn(sentence), person.reference())
            elif "to" in before and _HANDOVER.search(spell(first.tree.words[: first.i])):
                following = self.analysis.sentences[name.sentence + 1 : name.sentence + 5]
                turns = (turn for turn in map(_turn, following) if turn != _turn(sentence))
                if (turn := next(turns, None)) and _only_person(first.tree, person.label):
                    handed.setdefault(turn, person.reference())
        return handed | said

    def _quoted_speaker(self, sentence: Sentence) -> Reference | None:
        """The subject of the nearest verb of speech outside the quotes, in this passage."""
        for near in self._near(sentence):
            for verb in near.tree.words:
                if verb.lemma in self.lists.speech and verb.pos == "VERB" and not is_quoted(verb):
                    return self._subject(verb)
        return None

    def _near(self, sentence: Sentence) -> Iterator[Sentence]:
        """The quotation's own sentences, and then the one before them."""
        sentences, first, last = self.analysis.sentences, sentence.index, sentence.index
        while sentences[first].tree.quoted and sentence.index - first < QUOTE_REACH:
            first -= 1
        while last + 1 < len(sentences) and last - sentence.index < QUOTE_REACH:
            tree = sentences[last].tree
            follows = sentences[last + 1]
            runs_on = quote_open(tree.words, tree.quoted) or follows.tree.words[0].text.islower()
            if follows.passage is not sentence.passage or not runs_on:
                break
            last += 1
        yield sentence
        yield from sentences[first : last + 1]
        if first and sentences[first - 1].passage is sentence.passage:
            yield sentences[first - 1]

    def _subject(self, verb: Word) -> Reference | None:
        """`Ann Lee` in `said Ann Lee`, `said chief executive Ann Lee` and `she said`."""
        inverted = next((w for w in verb.kids("obj") if w.i > verb.i and not is_quoted(w)), None)
        subject = next((w for w in verb.kids(*SUBJECTS) if not is_quoted(w)), inverted)
        if subject is None or (subject.child("conj") and subject.kids("conj")[0].name):
            return None
        for word in (subject, *subject.kids("appos", "flat")):
            if word.name is not None and word.name.type in ("PERSON", "ORG"):
                return Reference(word.name.label, word.name.type, word)
        meant = subject.reference
        return meant if meant and meant.type in ("PERSON", "ORG") else None

    @cached_property
    def employers(self) -> dict[str, Reference]:
        """For each person whom the text calls an officer, the organisation that they speak for."""
        found: dict[str, Reference] = {}
        for referent, name in self._persons():
            if referent.label not in found and (employer := self._employer(name)):
                found[referent.label] = replace(employer, certainty=0.9)
        return found

    def _persons(self) -> Iterator[tuple[Referent, Name]]:
        persons = (referent for referent in self.referents if referent.type == "PERSON")
        return ((person, name) for person in persons for name in person.names)

    def _employer(self, name: Name) -> Reference | None:
        """`Ann Lee, CEO of Orlin`, `Orlin's chief executive, Ann Lee` and `Orlin CEO Ann Lee`."""
        for title in _titles(name):
            lower = {word.lower for word in title}
            if lower.isdisjoint(self.lists.officers) or not lower.isdisjoint(self.lists.former):
                continue
            # The parser may take "Chief Financial" for a name.
            offices = {word.name for word in title if word.lower in self.lists.officers} - {None}
            rest = [word for word in title if word.name not in offices]
            bodies = [body for word in rest if (body := _organisation(word))]
            placed = any(word.name for word in rest)
            if bodies or not placed:
                return bodies[-1] if bodies else self.analysis.owner
        return None


def _speaker_label(sentence: Sentence) -> str | None:
    block = sentence.passage.block
    return block.speaker if block else None


def _turn(sentence: Sentence) -> Hashable:
    """The same for all that one speaker says; where none is labelled, for one paragraph."""
    return _speaker_label(sentence) or sentence.passage.block


def _only_person(tree: Tree, label: str) -> bool:
    return all(name.label == label for name in tree.entities if name.type == "PERSON")


def _personal_name(label: str) -> str | None:
    """`Ann Lee` for `Dr Ann Lee MP`; nothing for `Operator`, `Speaker 2` or an address."""
    words = name_words()
    parts = [part for part in label.split() if part.lower().rstrip(".") not in words.honorifics]
    while parts and parts[-1].isupper() and parts[-1].lower() in words.lists.post_nominals:
        parts.pop()
    named = 1 < len(parts) < 6 and parts[-1][0].isupper() and "@" not in label
    return " ".join(parts).rstrip(",") if named else None


def _is_mentioned(word: Word) -> bool:
    """The `we` of `("Orlin" or "we")` is spoken of, not used."""
    around = word.tree.words[max(0, word.i - 1) : word.i + 3]
    return sum(other.text in '"“”' for other in around) > 1


def _is_everyone(word: Word) -> bool:
    """`all of us`."""
    return word.dep == "nmod" and word.head is not None and word.head.pos in ("DET", "PRON", "NUM")


def _titles(name: Name) -> Iterator[list[Word]]:
    """The words just after and just before a name, up to a verb or another person."""
    first, last = name.entity.words[0], name.entity.words[-1]
    words = first.tree.words
    if last.i + 1 < len(words) and words[last.i + 1].text in (",", "("):
        yield _until_break(words[last.i + 2 : last.i + 18])
    yield _until_break(words[max(0, first.i - 10) : first.i][::-1])[::-1]


def _until_break(words: list[Word]) -> list[Word]:
    for at, word in enumerate(words):
        person = word.name is not None and word.name.type == "PERSON"
        verb = word.pos in ("VERB", "AUX") and word.text.islower() and word.dep != "amod"
        if person or verb or word.text in '"“”«»;:':
            return words[:at]
    return words


def _organisation(word: Word) -> Reference | None:
    if word.name is not None:
        return Reference(word.name.label, "ORG", word) if word.name.type == "ORG" else None
    return word.reference if word.reference and word.reference.type == "ORG" else None
