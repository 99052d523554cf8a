"""Windows long text for GLiREL and GLiNER, which both truncate it silently."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from kgbuild.core.options import Options

# Both libraries split words so.
WORD = re.compile(r"\w+(?:[-_]\w+)*|\S")
# As many as they were trained with.
MOST_LABELS = 25
MOST_SUBWORDS = 512
BATCH = 8


class Budget:
    """How much of a text an encoder can see along with its labels."""

    def __init__(self, tokenizer: Any, encoder_config: Any, most_words: int) -> None:
        positions = getattr(encoder_config, "max_position_embeddings", None) or MOST_SUBWORDS
        # Room is left for the special tokens.
        self._subwords = min(MOST_SUBWORDS, positions, tokenizer.model_max_length) - 8
        self._words = most_words
        self._cost = lru_cache(1 << 16)(lambda word: max(1, len(tokenizer.tokenize(word))))

    def groups(self, labels: Sequence[str], share: float = 0.5) -> list[list[str]]:
        """The labels in groups that each take at most this share of the encoder's input."""
        groups: list[list[str]] = [[]]
        for label in labels:
            crowded = self._label_cost([*groups[-1], label]) > share * self._subwords
            if groups[-1] and (crowded or len(groups[-1]) == MOST_LABELS):
                groups.append([])
            groups[-1].append(label)
        return groups

    def windows(self, words: Sequence[str], labels: Sequence[str]) -> Iterator[range]:
        """Ranges of words that fit. They overlap by half, so that near neighbours share one."""
        room = self._subwords - self._label_cost(labels)
        start = 0
        while start < len(words):
            end, used = start, 0
            while end < len(words) and end - start < self._words:
                used += self._cost(words[end])
                if used > room:
                    break
                end += 1
            if end > start:  # else one word overflows the encoder, and is no name
                yield range(start, end)
            if end == len(words):
                return
            start += max(1, (end - start) // 2)

    def _label_cost(self, labels: Sequence[str]) -> int:
        return sum(self._cost(label) + 1 for label in labels)


def folded(word: str) -> str:
    """SentencePiece folds ligatures and the like; transformers' copy of it does not."""
    return "".join(unicodedata.normalize("NFKC", word).split()) or "."


def threshold(options: Options) -> float:
    return 0.5 if options.schema_threshold is None else float(options.schema_threshold)
