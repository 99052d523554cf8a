"""The word lists in `lang/*/structure.toml`, which `lang/en/structure.toml` explains.

The six languages are merged: a table or a mail header has too little text to show its language,
and is often in another one than the prose round it.
"""

import re
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache

from kgbuild import lang
from kgbuild.core.records import LANGUAGES

_TABLES = ("keys", "words")
_PLURAL_MARK = re.compile(r"\((?:e?s|e?n|e|a|i|ren)\)|\.")
_WORD = re.compile(r"[^\W_]+|%")
_BRACKETED = re.compile(r"\([^()]*\)?|\[[^\[\]]*\]")


@lru_cache(maxsize=1 << 14)
def plain(text: str) -> str:
    """`Founder(s):` gives `founder`, and `V.P.` gives `vp`."""
    letters = unicodedata.normalize("NFKD", _PLURAL_MARK.sub("", text.casefold()))
    return " ".join(_WORD.findall("".join(c for c in letters if not unicodedata.combining(c))))


def unbracketed(text: str) -> str:
    return " ".join(_BRACKETED.sub(" ", text).split())


@cache
def _written(table: str) -> dict[str, list[str]]:
    merged: dict[str, list[str]] = defaultdict(list)
    for language in LANGUAGES:
        for name, phrases in lang.load(language, "structure", _TABLES)[table].items():
            merged[name] += [" ".join(phrase.split()) for phrase in phrases.split(",")]
    return dict(merged)


@cache
def listed(name: str) -> frozenset[str]:
    """One list of `[words]`, in plain form."""
    return frozenset(map(plain, _written("words")[name]))


@cache
def meanings() -> dict[str, str]:
    """The list that each phrase of `[keys]` stands in."""
    return {plain(p): name for name, phrases in _written("keys").items() for p in phrases}


def has(text: str, name: str) -> bool:
    """Whether one of the list's single words is in the text."""
    return not listed(name).isdisjoint(plain(text).split())


def without(text: str, *names: str) -> str:
    """The plain text, less the single words of these lists."""
    return " ".join(w for w in plain(text).split() if not any(w in listed(n) for n in names))


@cache
def any_of(name: str) -> str:
    """A regular expression for one list as it is written, longest phrase first."""
    phrases = sorted(set(_written("words")[name]), key=lambda phrase: (-len(phrase), phrase))
    return "(?i:" + "|".join(r"\s+".join(map(re.escape, p.split())) for p in phrases) + ")"


@lru_cache(maxsize=1 << 12)
def meaning(key: str) -> str | None:
    """What a header or key stands for: `Former subsidiaries (1)` gives `subsidiaries`."""
    short = unbracketed(key)
    forms = (plain(key), plain(short), without(short, "past", "hedges", "modifiers"))
    if found := next((meanings()[form] for form in forms if form in meanings()), None):
        return found
    return next((name for name in ("jurisdiction", "share") if has(key, f"{name}_cues")), None)
