"""Which language a document is in."""

import re
import unicodedata
from collections import Counter
from functools import cache
from typing import Any

from kgbuild.documents.words import FUNCTION_WORDS
from kgbuild.errors import InputError
from kgbuild.records import LANGUAGES, Document

_SPELLINGS = {
    "en": "eng english anglais englisch inglés inglese inglês",
    "fr": "fra fre french français francais französisch francés francese francês",
    "de": "deu ger german deutsch allemand alemán tedesco alemão",
    "es": "spa spanish español espanol castellano espagnol spanisch spagnolo espanhol",
    "it": "ita italian italiano italien italienisch",
    "pt": "por portuguese português portugues portugais portugiesisch portugués portoghese",
}
_CODES = {name: code for code, names in _SPELLINGS.items() for name in names.split()}
_UNSTATED = frozenset({"", "und", "unknown", "auto", "mul", "none", "null", "xx", "n/a"})
_NAMES = dict(
    pair.split(":")
    for pair in """
        af:Afrikaans ar:Arabic bg:Bulgarian ca:Catalan cs:Czech cy:Welsh da:Danish el:Greek
        et:Estonian eu:Basque fa:Persian fi:Finnish ga:Irish gl:Galician he:Hebrew hi:Hindi
        hr:Croatian hu:Hungarian id:Indonesian is:Icelandic ja:Japanese ko:Korean la:Latin
        lt:Lithuanian lv:Latvian ms:Malay nb:Norwegian nl:Dutch nn:Norwegian no:Norwegian pl:Polish
        ro:Romanian ru:Russian sk:Slovak sl:Slovene sq:Albanian sr:Serbian sv:Swedish sw:Swahili
        th:Thai tl:Tagalog tr:Turkish uk:Ukrainian ur:Urdu vi:Vietnamese zh:Chinese
    """.split()
)
_WORD = re.compile(r"[^\W\d_]+")
_LATIN_END = "\u0250"


def language_of(document: Document, override: str | None = None) -> str:
    """One of the six languages: `override`, else the record's own, else the detected one."""
    code = identify(document, override)
    if code not in LANGUAGES:
        name = f"{_NAMES[code]} ({code})" if code in _NAMES else repr(code)
        raise InputError(
            f"unsupported language: {name}. kgbuild reads {', '.join(LANGUAGES)}; "
            "if it is one of them, say which with --lang"
        )
    return code


def identify(document: Document, override: str | None = None) -> str:
    """The language's code, supported or not."""
    return language_code(override) or language_code(document.lang) or detect(document.text)


def language_code(tag: str | None) -> str | None:
    """The code for "en-GB", "EN", "eng" or "English"; None where the tag names no language."""
    first = re.split(r"[-_ (]", (tag or "").strip().lower(), maxsplit=1)[0]
    return None if first in _UNSTATED else _CODES.get(first, first)


def detect(text: str) -> str:
    sample = unicodedata.normalize("NFC", _sample(text))
    words = _WORD.findall(sample)
    if sum(word[0] >= _LATIN_END for word in words) > len(words) / 2:
        return _ranking(sample)[0][0]
    hits = Counter({c: sum(w.lower() in FUNCTION_WORDS[c] for w in words) for c in LANGUAGES})
    best = hits.most_common(1)[0][0]
    if hits[best] >= len(words) * 0.25 or len(words) < 30:
        return best
    return _ranking(sample)[0][0]


def _sample(text: str, pieces: int = 8, size: int = 400) -> str:
    """Stretches from all over the text, so that a preface or an abstract does not decide."""
    if len(text) <= pieces * size:
        return text
    step = len(text) // pieces
    return " ".join(text[i * step : i * step + size] for i in range(pieces))


def _ranking(text: str) -> list[tuple[str, float]]:
    return _identifier().rank(text)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
