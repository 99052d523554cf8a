"""Cleans text for the parser, and keeps a map back to the original offsets."""

import re
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Callable, Sequence

from kgbuild.documents.hyphens import BROKEN_WORD, Hyphens

BULLET = r"(?:[-*+–—]\s+|[•◦▪▫■□●○‣⁃∙·►▶➢➤✓✔☐☑\ue000-\uf8ff]\s*)"
# Not the number that starts a sentence: "23.8 % of", "3.5 Million", "3. Mai", "c. 1900".
NUMBERING = (
    r"(?:\(?\d{1,2}[.)]|\d{1,2}(?:\.\d{1,2})+(?:\.|(?=\s+[A-Z][a-z ]))|\(?[a-z]\)|\(?[ivx]{1,4}\)"
    r"|[a-h]\.(?!\s+\d))\s+(?!\s|[MB]illion|Percent|Jahrhundert|FC\b|(?:Januar|Februar|März|April|Mai"
    r"|Ju[nl]i|August|September|Oktober|November|Dezember)\b)"
)
PAGE_NUMBER = re.compile(
    r"[-–—\[(| ]{0,3}(?:(?:p\.|page|seite|p[aá]gina)\s?)?(?:\d{1,4}|(?-i:[ivx]{1,6}))"
    r"(?:\s?(?:/|of|sur|von|de|di)\s?\d{1,4})?[-–—\])| ]{0,3}",
    re.IGNORECASE,
)

# A line that only turns the page of a typed text, or marks up an old filing. A bare number must
# be set well in.
PAGE_BREAK = re.compile(
    r"[ \t]*(?:(?:</?(?:PAGE|TABLE|CAPTION|FN|S|C)>[ \t]*)+\d*|-[ ]?\d{1,3}[ ]?-"
    r"|Page \d{1,4}(?: of \d{1,4})?)|[ \t]{15,}\d{1,3}"
)

_MARKERS = {
    "item": re.compile(rf"\A\s*(?:{BULLET}|{NUMBERING})?(?:\[[ xX]\]\s+)?"),
    "heading": re.compile(rf"\A\s*(?:#{{1,6}}\s+|={{2,6}}\s*)?(?:{NUMBERING})?|\s(?:#+|==+)\Z"),
}
_SPECIAL = re.compile(
    r"\x1b\[[\d;]{0,20}m|"  # a terminal's colour code
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u2069\u2010\u2011"
    "\ud800-\udfff\ufb00-\ufb06\ufeff\ufffc\ufffe\uffff]"
)
_SPECIAL_FORMS = {
    **{chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    **dict.fromkeys(map(chr, range(0xD800, 0xE000)), "\ufffd"),
    **dict.fromkeys("\u2010\u2011", "-"),
}
_SOFT_HYPHEN = re.compile(r"\xad(?:[ \t]*\r?\n\s*)?")
_ACCENTED = re.compile(r"[^\u0300-\u036f]?[\u0300-\u036f]+")
_NON_ASCII = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]+")
_QUOTE_MARKS = re.compile(r"(?<=[\n\r])[ \t]*>[> \t]*(?![\d=])")
_PAGE_BREAKS = re.compile(rf"(?<=[\n\r\f])(?:{PAGE_BREAK.pattern})[ \t]*(?=[\n\r\f])")
_APOSTROPHE = re.compile(r"(?<=[^\W\d_])[´‘ʼ`′](?=[^\W\d_])|(?<=[a-z]s)[´ʼ](?= )")
_TIGHT_STOP = re.compile(
    r"(?:(?<=[a-zà-ÿ]{2})|(?<=\d\d)|(?<=[\"”)%]))[.!?][\"”)]?(?=([A-ZÀ-Þ][a-zà-ÿ]+)[ ,’'])"
)
_ADDRESS_BEFORE = re.compile(r"[@/\\_]\S*\Z|[a-z]\.\w+\Z")
_DOMAINS = ("Com", "Net", "Org", "Io", "Js")
_SPACES = re.compile(r"\s{2,}|[^\S ]")
_EDGES = re.compile(r"\A | \Z")

_REFERENCE = r"""
    \d{1,3}(?:\ ?[,;–-]\ ?\d{1,3}){0,20} | \^[\w-]{1,30} | (?:note|nb|n|fn|Anm\.)\ ?\d{1,3}
    | [a-z ]{3,25}\ needed | (?:by\ whom|who|when|which|where|why|according\ to\ whom)\?
    | edit | update | sic | réf\.\ nécessaire | cita\ requerida | senza\ fonte
    | carece\ de\ fontes\??
"""
_CITATION = re.compile(
    rf"""
    (?: \ ?\[\ ?(?:{_REFERENCE})\ ?\] | (?<=\S)\[[a-z]\](?![a-z]) )
    (?: ,?\ ?\[(?:{_REFERENCE}|[a-z])\] )*
    (?: (?<=\]):\ ?\d{{1,4}}(?:[–-]\d{{1,4}})?(?=\ [A-Z]|\Z) )?
    """,
    re.VERBOSE,
)
_FOOTNOTE = re.compile(r"(?:(?<=[.,;:!?”\"])|(?<=[a-z]{4}))[⁰¹²³⁴-⁹]+(?!\w)")
# A typed footnote mark: "an Austrian firm,1 as its agent".
_TYPED_FOOTNOTE = re.compile(
    r"\d\d?(?:(?<=[a-z]{4},\d)(?= (?:a|an|and|as|but|the|which|who) )"
    r"|(?:(?<=\)\.\d)|(?<=[a-z]{5}\.\d)|(?<=[a-z]{5}\.\d\d))(?<!approx\.\d\d)(?= [A-Z][a-z]|\Z))"
)
_EXPONENT = re.compile(r"[-−–+]?\d{1,3}")
_SUPERSCRIPTS = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")
_RAISED_MARK = re.compile(r"[\[(]?(?:\d{1,3}(?: ?[,–-] ?\d{1,3})*,?|[*∗†‡]+)[\])]?|\[.*\]|,")
_POWER_BASE = re.compile(r"\b(?:[kcm]?m|ft|mi|10|[a-z2])\Z")
_AUTHOR = r"[^\W\d][\w'’-]{1,30}"
_WORK = rf"{_AUTHOR}(?: {_AUTHOR})?(?: et al\.?,?|(?: (?:&|and) {_AUTHOR}),) (?:19|20)\d\d[a-z]?"
_ANY_WORK = r"[^();]{2,60} (?:19|20)\d\d[a-z]?"
_AUTHOR_YEAR = re.compile(
    rf" ?\((?:(?:e\.g\.|see|cf\.),? )?(?:{_ANY_WORK}; ){{0,8}}{_WORK}(?:[;,] [^()]{{1,300}})?\)"
)
_IPA = "ˈˌːəɛɪʊɔæɑɒʃʒθðŋɹɾʁʎɲʌɜɐ"
_SOUNDS = rf"(?:[/\[](?=[^/\[\]()]{{0,60}}[{_IPA}])[^/\[\]()]{{1,60}}[/\]])"
_SPOKEN = rf"(?:[\w ]{{1,30}}: ?|pronounced )?{_SOUNDS}[^();]{{0,80}}"
_PRONUNCIATION = re.compile(rf" ?\((?:{_SPOKEN}(?:; )?){{1,3}}\)|(?<=\()(?:{_SPOKEN}; ){{1,3}}")
_CROSS_REFERENCE = re.compile(
    r" ?\((?:[Ss]ee |cf\. )?(?:Fig(?:ure|\.)|Table|Section|Appendix) [A-Z\d]\d?(?:\.\d{1,2}){0,2}\)"
)
_EMPTY_BRACKETS = re.compile(r" \([ ,;]{0,6}\)")
_LINK = re.compile(r"\[(?=[^\[\]]{1,200}\]\(https?://)|\]\(https?://[^\s()]{1,500}\)")
_BOLD = re.compile(r"(?<![\w*])\*\*(?=\w)|(?<=[\w.,:!?)])\*\*(?![\w*])")


class Traced:
    """A text whose character `i` stands for the original's `starts[i]` to `ends[i]`."""

    def __init__(self, text: str, offset: int = 0) -> None:
        self.text = text
        self.starts: Sequence[int] = range(offset, offset + len(text))
        self.ends: Sequence[int] = range(offset + 1, offset + len(text) + 1)

    def index_of(self, offset: int) -> int:
        """Where the original's `offset`, or the first thing after it, now stands."""
        return bisect_left(self.starts, offset)

    def replace(self, pattern: re.Pattern[str], by: str | Callable[[re.Match[str]], str]) -> None:
        parts: list[str] = []
        starts, ends = array("q"), array("q")
        done = 0
        for found in pattern.finditer(self.text):
            new = by if isinstance(by, str) else by(found)
            if new == found[0]:
                continue
            start, end = found.span()
            parts += self.text[done:start], new
            starts.extend(self.starts[done:start])
            starts.extend([self.starts[start]] * len(new))
            ends.extend(self.ends[done:start])
            ends.extend([self.ends[end - 1]] * len(new))
            done = end
        if parts:
            starts.extend(self.starts[done:])
            ends.extend(self.ends[done:])
            self.text, self.starts, self.ends = "".join(parts) + self.text[done:], starts, ends


class Cleaner:
    """Cleans the blocks of one document, whose own spelling settles its line-end hyphens."""

    def __init__(self, whole: str) -> None:
        self._hyphens = Hyphens(whole)

    def clean(self, text: str, kind: str = "paragraph", offset: int = 0) -> Traced:
        traced = Traced(text, offset)
        if marker := _MARKERS.get(kind):
            traced.replace(marker, "")
        _mend_characters(traced)
        if "\n" in text or "\r" in text:
            traced.replace(_QUOTE_MARKS, "")
            traced.replace(_PAGE_BREAKS, "")
            traced.replace(BROKEN_WORD, self._hyphens.mend)
        traced.replace(_SPACES, " ")
        if _drop_clutter(traced):
            _compose(traced)
            traced.replace(_SPACES, " ")
        traced.replace(_TIGHT_STOP, _spaced_stop)
        traced.replace(_EDGES, "")
        return traced


def raised_text(before: str, raised: str) -> str:
    """A superscript as text: the ⁶ of 10⁶, the "th" of 19th, and nothing for a footnote's mark."""
    text = raised.strip()
    if _POWER_BASE.search(before[-5:]) and _EXPONENT.fullmatch(text):
        return raised.translate(_SUPERSCRIPTS)
    return "" if len(text) < 40 and _RAISED_MARK.fullmatch(text) else raised


def _spaced_stop(found: re.Match[str]) -> str:
    """ "in 2017.The firm" gets its space; "anna.Roth" in an address and "Amazon.Com" do not."""
    before = found.string[max(0, found.start() - 60) : found.start()]
    return found[0] if found[1] in _DOMAINS or _ADDRESS_BEFORE.search(before) else f"{found[0]} "


def _mend_characters(traced: Traced) -> None:
    traced.replace(_SPECIAL, lambda found: _SPECIAL_FORMS.get(found[0], ""))
    if "`" in traced.text or not traced.text.isascii():
        traced.replace(_APOSTROPHE, "'")
        traced.replace(_SOFT_HYPHEN, "")
        _compose(traced)


def _compose(traced: Traced) -> None:
    # Letter by letter first, so that offsets stay exact in the languages that kgbuild reads.
    for pattern in (_ACCENTED, _NON_ASCII):
        if not unicodedata.is_normalized("NFC", traced.text):
            traced.replace(pattern, lambda found: unicodedata.normalize("NFC", found[0]))


def _drop_clutter(traced: Traced) -> bool:
    """Take out citation marks, pronunciations and stray Markdown; True if there were any."""
    text = traced.text
    traced.replace(_TYPED_FOOTNOTE, "")
    if not text.isascii():
        traced.replace(_FOOTNOTE, "")
        traced.replace(_PRONUNCIATION, "")
    if "[" in text:
        traced.replace(_LINK, "")
        traced.replace(_CITATION, _gap)
    if "(" in text:
        traced.replace(_AUTHOR_YEAR, "")
        traced.replace(_CROSS_REFERENCE, "")
        traced.replace(_EMPTY_BRACKETS, "")
    if "**" in text:
        traced.replace(_BOLD, "")
    return traced.text != text


def _gap(found: re.Match[str]) -> str:
    """A mark may be all that parts two words: "polonium.[12]Pierre"."""
    return " " if found.string[found.end() : found.end() + 1].isalnum() else ""
