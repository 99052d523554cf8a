"""Constraints on sentence segmentation: where a sentence must, may and cannot start.

Left alone, the parsers cut plain sentences in two at a name, and run others together.
"""

from collections.abc import Container, Sequence

MUST, MAY, CANNOT = 1, 0, -1
_ENDS = (".", "!", "?", "…")
_BEFORE_NAMES = ("v.", "vs.", "e.g.", "i.e.", "cf.")  # "Hale v. The Times"
_CLOSERS = frozenset("\"'”’»«“)]")


def sentence_starts(
    words: Sequence[str], function_words: Container[str], openers: Container[str]
) -> list[int]:
    """With a capital, one of the `openers` starts a sentence even after an abbreviation."""
    starts = [MUST]
    ended = False
    for i in range(1, len(words)):
        previous, word = words[i - 1], words[i]
        ended = previous.endswith(_ENDS) or (ended and previous in _CLOSERS)
        if not ended or word in (",", ";", ":", ")", "”") or word in _ENDS:
            starts.append(CANNOT)
        elif previous[-1] == "." and word.istitle() and word.lower() in openers:
            starts.append(MUST if previous.lower() not in _BEFORE_NAMES else MAY)
        elif previous == "." and i > 1 and word[0].isupper():
            starts.append(MUST if _is_full_stop(words[i - 2], word, function_words) else MAY)
        else:
            starts.append(MAY)
    return starts


def _is_full_stop(before: str, after: str, function_words: Container[str]) -> bool:
    """The tokenizers keep the stop on the abbreviations that they know; the rest are short."""
    if (before.isalpha() and len(before) > 5) or (before.isdigit() and len(before) == 4):
        return True
    if before.isupper() and (
        len(before) == 1 or before.isalnum() != before.isalpha()
    ):  # "plan B", "unit K4B"
        return True
    return len(before) > 2 and len(after) > 1 and after.lower() in function_words
