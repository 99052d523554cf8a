"""Marks named entities on a tree: the parser's own, or those that a caller supplies."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kgbuild.syntax.tree import Entity, Tree, Word, spell

if TYPE_CHECKING:
    from kgbuild.syntax.analysis import Analysis, Sentence

VALUES = ("DATE", "NUMBER")

# The labels of OntoNotes, WikiNER and CoNLL, which spaCy's and Stanza's models use.
TYPES = {
    **dict.fromkeys(("PERSON", "PER"), "PERSON"),
    **dict.fromkeys(("GPE", "LOC", "FAC"), "PLACE"),
    **dict.fromkeys(("DATE", "TIME"), "DATE"),
    **dict.fromkeys(("CARDINAL", "MONEY", "PERCENT", "QUANTITY"), "NUMBER"),
    **dict.fromkeys(("WORK_OF_ART", "LAW"), "WORK"),
    **dict.fromkeys(("LANGUAGE", "NORP", "MISC", "OTHER"), "OTHER"),
    "ORG": "ORG",
    "EVENT": "EVENT",
    "PRODUCT": "PRODUCT",
}


@dataclass(frozen=True, slots=True)
class Mention:
    """A name at `start:end` of a document's text.

    With no `label` its own words are the label, and with no `type` it has the parser's.
    """

    start: int
    end: int
    type: str
    label: str = ""
    role: str = ""


def impose(analysis: Analysis, mentions: Sequence[Mention]) -> None:
    """Replace the parser's names by `mentions`.

    Its dates and numbers stay where no mention covers them. Of two mentions that overlap, the
    longer one is kept. One that runs over a sentence's end keeps the part in its first sentence.
    """
    sentences = analysis.sentences
    ends = [sentence.end for sentence in sentences]
    by_sentence: dict[int, list[Mention]] = {}
    for mention in sorted(mentions, key=lambda m: (m.start - m.end, m.start)):
        by_sentence.setdefault(bisect_right(ends, mention.start), []).append(mention)
    for index, sentence in enumerate(sentences):
        kinds = {word: entity.type for entity in sentence.tree.entities for word in entity.words}
        for entity in [e for e in sentence.tree.entities if e.type not in VALUES]:
            unmark(sentence.tree, entity)
        if index in by_sentence:
            _impose_on(sentence, by_sentence[index], kinds)


def _impose_on(sentence: Sentence, mentions: Sequence[Mention], kinds: dict[Word, str]) -> None:
    tree = sentence.tree
    spans = [(word, *sentence.passage.locate(word.start, word.end)) for word in tree.words]
    taken: set[Word] = set()
    for mention in mentions:
        words = [w for w, start, end in spans if start < mention.end and end > mention.start]
        if words and taken.isdisjoint(words):
            taken.update(words)
            kind = mention.type or next((kinds[w] for w in words[::-1] if w in kinds), "OTHER")
            mark(tree, words, kind, mention.label).role = mention.role


def mark_found(tree: Tree, words: list[Word], label: str) -> None:
    """Mark what an entity model found, less what is no part of a name."""
    kind = TYPES.get(label)
    if label in ("NORP", "LANGUAGE") and _describes(words):
        for word in words:
            word.feats = {**word.feats, "Proper": "Yes"}
        return
    if kind is None:
        return
    while words and _is_stray(words[0], words):
        words = words[1:]
    while words and (_is_stray(words[-1], words) or words[-1].lower in ("'s", "’s")):
        if words[-1].lower in ("'s", "’s") and not _possesses(words):
            break
        words = words[:-1]
    if words:
        mark(tree, words, kind)


def mark(tree: Tree, words: list[Word], kind: str, label: str = "") -> Entity:
    """Make `words` one entity, in place of any that they were part of."""
    for word in words:
        if word.entity is not None:
            unmark(tree, word.entity)
    entity = Entity(words, kind, label or spell(words))
    for word in words:
        word.entity = entity
    tree.entities.append(entity)
    if len(tree.entities) > 1 and tree.entities[-2].words[0].i > words[0].i:
        tree.entities.sort(key=lambda entity: entity.words[0].i)
    return entity


def unmark(tree: Tree, entity: Entity) -> None:
    tree.entities.remove(entity)
    for word in entity.words:
        word.entity = None


def _describes(words: list[Word]) -> bool:
    """As in "a Polish chemist" and "she is French"; "the Poles" and "speaks French" are names."""
    return words[-1].pos == "ADJ" or words[-1].dep in ("amod", "compound", "nmod")


def _possesses(words: list[Word]) -> bool:
    """True of "Curie's notes", false of "ate at McDonald's"."""
    return any(word.dep in ("poss", "nmod:poss") for word in words[-2:])


_CLOSERS = {"(": ")", "[": "]", "“": "”", "«": "»", "„": "“", '"': '"'}


def _is_stray(word: Word, words: list[Word]) -> bool:
    """Punctuation at a name's edge, unless it pairs with a mark inside: "Orlin (UK)"."""
    if word.text in (",", ";", ":", "-", "–", "—") or (word.pos == "CCONJ" and word.text.islower()):
        return True
    inner = [other.text for other in words[1:-1]]
    if word.text in _CLOSERS and word is words[0]:
        return _CLOSERS[word.text] not in inner
    openers = [opener for opener, closer in _CLOSERS.items() if closer == word.text]
    return (bool(openers) or word.text in _CLOSERS) and not any(o in inner for o in openers)
