"""Which language a document is in."""

import re
import unicodedata
from functools import cache
from typing import Any

from kgbuild.core.errors import EngineError, InputError
from kgbuild.core.records import LANGUAGES, Document
from kgbuild.documents.words import ANY_FUNCTION_WORD, FUNCTION_WORDS, ONLY_ENGLISH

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
    re.findall(
        r"(\w+):(\w+)",
        """
        af:Afrikaans ar:Arabic bg:Bulgarian ca:Catalan cs:Czech cy:Welsh da:Danish el:Greek
        et:Estonian eu:Basque fa:Persian fi:Finnish ga:Irish gl:Galician he:Hebrew hi:Hindi
        hr:Croatian hu:Hungarian id:Indonesian is:Icelandic ja:Japanese ko:Korean la:Latin
        lt:Lithuanian lv:Latvian ms:Malay nb:Norwegian nl:Dutch nn:Norwegian no:Norwegian pl:Polish
        ro:Romanian ru:Russian sk:Slovak sl:Slovene sq:Albanian sr:Serbian sv:Swedish sw:Swahili
        th:Thai tl:Tagalog tr:Turkish uk:Ukrainian ur:Urdu vi:Vietnamese zh:Chinese
    """,
    )
)
_WORD = re.compile(r"[^\W\d_]+")
# Addresses, and the small words inside names: "Leonardo da Vinci".
_NO_EVIDENCE = re.compile(
    r"https?://\S+|www\.\S+"
    r"|(?<![\w-])[A-ZÀ-Þ][\w-]* (?:d[aeiou]s?|del|della|de la|v[ao]n|v[ao]n de[nr]) (?=[A-ZÀ-Þ])"
)
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u2c00-\ud7ff\uf900-\ufaff\ufb50-\ufeff]+")
# In the model's units: the worth of a function word, and the leads that a language must beat.
_HIT = 6.0
_ENGLISH_LEAD = 11.0
_UNSUPPORTED_LEAD = 15.0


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
    """English unless the text is clearly in another language."""
    sample = unicodedata.normalize("NFC", _NO_EVIDENCE.sub(" ", _sample(text)))
    words = _WORD.findall(sample.lower() if sample.isupper() else sample)
    foreign = _OTHER_SCRIPT.findall(" ".join(words))
    if len("".join(foreign)) * 2 > len("".join(words)):
        scores = _scores(" ".join(foreign))
        others = (code for code in scores if code not in LANGUAGES and len(code) == 2)
        return max(others, key=scores.__getitem__)
    # Names say little about the language round them: "Real Madrid signed João Félix".
    common = [
        word.lower()
        for i, word in enumerate(words)
        if word.islower() or (i == 0 and word.lower() in ANY_FUNCTION_WORD)
    ]
    hits = {code: sum(word in FUNCTION_WORDS[code] for word in common) for code in LANGUAGES}
    return "en" if _is_plainly_english(common, hits) else _likeliest(common, hits)


def _is_plainly_english(common: list[str], hits: dict[str, int]) -> bool:
    """Spares most texts the statistical model, which takes a second to load."""
    if hits["en"] < max(hits.values()):
        return False
    if len(common) < 3 and all(map(str.isascii, common)):
        return True
    return sum(word in ONLY_ENGLISH for word in common) >= len(common) * 0.15


def _likeliest(common: list[str], hits: dict[str, int]) -> str:
    scores = _scores(" ".join(common))
    best = max(LANGUAGES, key=lambda c: scores[c] + _HIT * hits[c] + _ENGLISH_LEAD * (c == "en"))
    # The model also knows dialects of the six, which it often takes a short text for.
    other = max((code for code in _NAMES if code in scores), key=scores.__getitem__)
    lead = scores[other] - max(scores[code] for code in LANGUAGES)
    return other if lead > _UNSUPPORTED_LEAD + _HIT * hits[best] ** 0.5 else best


def _sample(text: str, pieces: int = 8, size: int = 400) -> str:
    """Stretches from all over the text, so that a preface or an abstract does not decide."""
    if len(text) <= pieces * size:
        return text
    step = len(text) // pieces
    return " ".join(text[i * step : i * step + size] for i in range(pieces))


def _scores(text: str) -> dict[str, float]:
    """Each language's log-likelihood."""
    return dict(_identifier().rank(f" {text} "))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    try:
        return LanguageIdentifier.from_model_file(MODEL_FILE)
    except OSError as error:  # it is unpacked through a temporary file
        raise EngineError(
            f"cannot load the language identifier ({error.strerror}); "
            "free some disk, or give --lang"
        ) from error
