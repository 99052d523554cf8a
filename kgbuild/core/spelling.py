"""Splits text into words that compare equal whatever their case and accents."""

import re
import unicodedata
from functools import lru_cache
from typing import TypeAlias

Words: TypeAlias = tuple[str, ...]

# Only light punctuation is dropped: other signs tell names apart, as in "C++" and "C#".
_LIGHT = r"\s.,'\"‘’“”«»\-‐‑–"
_WORD = re.compile(rf"[^\W_]+|[^{_LIGHT}]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


@lru_cache(maxsize=1 << 16)
def words(text: str) -> Words:
    """ "Keel & Söns Ltd." -> keel, and, sons, ltd"""
    text = text.casefold()
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_LETTERS)
    return tuple(_WORD.findall(text.replace("&", " and "))) or (text,)
