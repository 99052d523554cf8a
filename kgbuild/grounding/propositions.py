"""Tying a model's proposition to the sentences that it came from."""

import importlib
from collections.abc import Sequence
from functools import cache

from kgbuild.claims import Stance
from kgbuild.grounding.lookup import PIECE, head_of, index_of, pieces
from kgbuild.grounding.stance import merged, weakest
from kgbuild.syntax import cues
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import is_clause
from kgbuild.syntax.stance import stance_at
from kgbuild.syntax.tree import Word

# A name is carried from sentence to sentence, so it says little of where a claim was made.
_WEIGHTS = {"name": 0.3, "small": 0.15, "content": 1.0}


def align(text: str, sentences: Sequence[Sentence]) -> tuple[Sentence, ...]:
    """The sentence that best accounts for a proposition, and any that it plainly draws on too."""
    kinds = _kinds(text, sentences[0].tree.lang)
    covered = {s: {piece for piece in kinds if index_of(s).matching(piece)} for s in sentences}

    def score(sentence: Sentence) -> float:
        return sum(_WEIGHTS[kind] for piece, kind in kinds.items() if piece in covered[sentence])

    best = max(sentences, key=score)
    rest = {piece for piece, kind in kinds.items() if kind == "content"} - covered[best]
    other = max(sentences, key=lambda sentence: len(rest & covered[sentence]))
    if len(rest & covered[other]) < 2:
        return (best,)
    first, last = sorted((best.index, other.index))
    return tuple(sentence for sentence in sentences if first <= sentence.index <= last)


def invented(text: str, sentences: Sequence[Sentence], title: str = "") -> str | None:
    """Why a proposition cannot have come from these sentences, if it cannot."""
    kinds = _kinds(text, sentences[0].tree.lang)
    indexes = [index_of(sentence) for sentence in sentences]
    telling = [piece for piece, kind in kinds.items() if kind != "small"]
    absent = [
        piece
        for piece in telling
        if piece not in pieces(title) and not any(index.matching(piece) for index in indexes)
    ]
    for piece in absent:
        if kinds[piece] == "name" or piece[0].isdigit():
            return f'"{piece}" is not in the source'
    return "most of its words are not in the source" if 2 * len(absent) > len(telling) else None


def stance_of(text: str, sentences: Sequence[Sentence]) -> Stance:
    """The source's stance on a proposition's main clause, whatever the proposition made of it."""
    if len(sentences) > 1:
        return weakest([sentence.tree for sentence in sentences])
    (sentence,) = sentences
    index = index_of(sentence)
    kinds = _kinds(text, sentence.tree.lang)
    options = [found for piece in kinds if (found := index.matching(piece))]
    sure = [found[0] for found in options if len(set(found)) == 1]
    if not sure:
        return stance_at(sentence.tree.root)
    words = [min(found, key=lambda w: sum(abs(w.i - s.i) for s in sure)) for found in options]
    clauses = [word for word in words if is_clause(word)]
    if not clauses:
        return stance_at(max(sure, key=lambda word: len(list(word.ancestors()))))
    main = head_of(clauses)
    stance = stance_at(main)
    for word in words:
        if not is_clause(word) and _clause_of(word) is main and not _keeps_or(word, words):
            stance = merged(stance, stance_at(word))
    return stance


def _clause_of(word: Word) -> Word | None:
    return next(filter(is_clause, word.ancestors()), None)


def _keeps_or(word: Word, kept: list[Word]) -> bool:
    """Whether the word is in an "or" list that the proposition has whole."""
    return any(
        cues.joined_by(item, words_for(word).disjunctions)
        and set(cues.conjuncts_of(item)) <= {*kept}
        for item in (word, *word.ancestors())
    )


def _kinds(text: str, lang: str) -> dict[str, str]:
    kinds = {}
    for number, token in enumerate(PIECE.findall(text)):
        for piece in pieces(token):
            if piece in _small_words(lang) and (number == 0 or not token[0].isupper()):
                kinds.setdefault(piece, "small")
            else:
                kinds[piece] = "name" if token[0].isupper() else "content"
    return kinds


@cache
def _small_words(lang: str) -> frozenset[str]:
    listed = importlib.import_module(f"spacy.lang.{lang}.stop_words").STOP_WORDS
    return frozenset(piece for word in listed for piece in pieces(word))
