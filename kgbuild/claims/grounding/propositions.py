"""Aligns a model's proposition with the source sentences that it came from."""

import importlib
from collections.abc import Sequence
from functools import cache
from itertools import takewhile

from kgbuild.claims.grounding.lookup import PIECE, head_of, index_of, passed_over, pieces
from kgbuild.claims.grounding.source_stance import merged, weakest
from kgbuild.core.stance import Stance
from kgbuild.syntax import cues
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.commitment import stance_at
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import SUBJECTS, is_clause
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
    words = _located(text, sentences[0])
    main = _main_clause(words)
    if main is None:
        depth = {word: len(list(word.ancestors())) for word in words or [sentences[0].tree.root]}
        return stance_at(max(depth, key=depth.__getitem__))
    stance = stance_at(main)
    for word in words:
        if not is_clause(word) and _clause_of(word) is main and not _keeps_or(word, words):
            stance = merged(stance, stance_at(word))
    return stance


def misattributed(text: str, sentence: Sentence) -> str | None:
    """Why a proposition is wrong, if it puts a name from elsewhere in place of a named subject."""
    opening = takewhile(lambda item: item[1] != "content", _kinds(text, sentence.tree.lang).items())
    names = [piece for piece, kind in opening if kind == "name"]
    if not names or any(map(index_of(sentence).matching, names)):
        return None
    words = _located(text, sentence)
    main = _main_clause(words)
    other = main and passed_over(main, words, SUBJECTS)
    return f'the source says this of "{other.text}"' if other else None


def _located(text: str, sentence: Sentence) -> list[Word]:
    """The words that a proposition took. Of two alike, it took the one nearer to the others."""
    index = index_of(sentence)
    options = [found for piece in dict.fromkeys(pieces(text)) if (found := index.matching(piece))]
    sure = [found[0] for found in options if len(set(found)) == 1]
    return [min(found, key=lambda w: sum(abs(w.i - s.i) for s in sure)) for found in options]


def _main_clause(words: list[Word]) -> Word | None:
    clauses = [word for word in words if is_clause(word)]
    return head_of(clauses) if clauses else None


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
    kinds: dict[str, str] = {}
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
