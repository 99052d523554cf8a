"""The parties to a document, or the firm that filed it, found without a parser."""

import re
from collections.abc import Iterator

from kgbuild.core.records import Document
from kgbuild.lang.names import name_words

OPENING = 4000  # characters; a cover page or a preamble lies within them

_WORD = r"(?:[A-ZÀ-Þ]|\d+[A-Za-z]|[a-z][A-Z])[\w&'’./-]*"
_FORMS = "|".join(r"\.?".join(form) for form in sorted(name_words().lists.legal_forms | {"na"}))
_LEGAL_FORM = rf"(?i:{_FORMS})\b\.?"
_NAME = rf"{_WORD}(?: (?:(?:&|of|de|van|von) )?(?!AND\b){_WORD}){{0,8}}(?:,? {_LEGAL_FORM}){{0,2}}"

_COVER = re.compile(
    r"^[ \t]*([^\n]*\w[^\n]*)\n[\s_=-]*\(?\s*(?:exact\s+)?name\s+of\s+(?:the\s+)?"
    r"(?:registrant|issuer|small\s+business\s+issuer)",
    re.IGNORECASE | re.MULTILINE,
)
_PERIOD = (
    r"(?:(?:first|second|third|fourth|full|half)[ -](?:quarter|year|half)|fiscal|quarterly"
    r"|[QH][1-4]\b|[1-4]Q|FY|(?:19|20)\d\d\b)"
)
_CALL = r"(?:earnings|results|conference call|investor (?:call|day))"
_TITLED = re.compile(
    rf"(.{{2,80}}?)(?:['’]s)?[\s,:|–—-]+(?:form \d+-[A-Z]|(?:10-[KQ]|8-K|20-F)\b|proxy statement"
    rf"|(?:{_PERIOD}\s+)*(?:(?:annual|quarterly|interim) report|{_CALL} call|conference call))",
    re.IGNORECASE,
)
_WELCOME = re.compile(
    rf"\b(?i:welcome(?: [a-z]+,?){{0,2}} to|joining(?: us)?(?: today)?(?: for| on)?) (?:the )?"
    rf"((?!(?i:{_PERIOD})){_WORD}(?: (?:& )?(?!(?i:{_PERIOD}|{_CALL})){_WORD}){{0,5}}"
    rf"(?:,? {_LEGAL_FORM})?)(?:['’]s?)?,? (?i:(?:{_PERIOD}[^.]{{0,70}}?)?{_CALL})"
)
_PREAMBLE = re.compile(
    r"\b(?:agreement|contract|lease|amendment|deed|indenture|memorandum)\b"
    r"(?:.{0,250}?\b(?:made|entered|dated|effective|executed)\b.{0,200}?| .{0,20}?by and )"
    r"\b(?:between|among)\b:? ",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r" ?\((?:[^()]|\([^()]*\))*\)")
_PREAMBLE_END = re.compile(r"(?:\(\)|[a-z]{4})\. |\b(?:WHEREAS|RECITALS|WITNESSETH)\b")
# A party opens the list, or follows a bracket, a semicolon or "and".
_PARTY = re.compile(
    rf"(?:^|\(\)[,;]? (?:and )?|; (?:and )?|,? (?:and|AND) )(?:the )?({_NAME})(\(\)|, an? )?"
)


def parties_of(document: Document) -> tuple[str, ...]:
    """The filer of a report, the host of a call, or the parties that open a contract."""
    filer = filer_of(document)
    return (filer,) if filer else tuple(dict.fromkeys(_contracting(_flowing(document))))


def filer_of(document: Document) -> str | None:
    """The organisation that a cover page, the welcome to a call, or the title names."""
    if cover := _COVER.search(document.text, 0, OPENING):
        return " ".join(cover[1].split()).strip("*_# ")
    if welcome := _WELCOME.search(_flowing(document)):
        return re.sub(r"['’]s?$", "", welcome[1])
    titled = _TITLED.match(document.title or "")
    name = titled and re.sub(r"\s*(?:[\\/]\w{2,3}[\\/]?|\(.*\))$", "", titled[1])  # "INC /DE/"
    if not name or not re.fullmatch(_NAME, name) or re.match(_PERIOD, name, re.IGNORECASE):
        return None
    ticker = name.isalpha() and name.isupper() and name not in document.text
    return None if ticker else name


def _flowing(document: Document) -> str:
    return " ".join(document.text[:OPENING].split())


def _contracting(text: str) -> Iterator[str]:
    """`between Orlin AS, a firm in Bergen ("Buyer"), and Ann Lee` gives Orlin AS and Ann Lee."""
    if (preamble := _PREAMBLE.search(text)) is None:
        return
    listing = _PREAMBLE_END.split(
        _BRACKETS.sub("()", text[preamble.end() :]).replace("(). ", "()\n")
    )
    for party in _PARTY.finditer(listing[0].partition("\n")[0].replace("()", "()()")):
        name = party[1]
        firm = re.search(rf"\b{_LEGAL_FORM}$", name)
        if firm or party[2] or (party.start() == 0 and " " in name):
            yield name if firm and "." in name[-5:] and len(firm[0]) < 6 else name.rstrip(".")
