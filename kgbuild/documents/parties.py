"""The parties to a document, or the firm that filed it, found without a parser."""

import re
from collections.abc import Iterator

from kgbuild.core.records import Document
from kgbuild.lang.names import name_words

OPENING = 4000  # characters; a cover page or a preamble lies within them
GREETING = 1500  # and the welcome to a call within these

_WORD = r"(?:[A-ZÀ-Þ]|\d+[A-Za-z]|[a-z]\d?[A-Z])[\w&'’./-]*"
_FORMS = "|".join(r"\.?".join(form) for form in sorted(name_words().lists.legal_forms))
_LEGAL_FORM = rf"(?i:{_FORMS})\b\.?"
_NAME = rf"{_WORD}(?: (?:(?:&|of|de|van|von) )?(?!AND\b){_WORD}){{0,8}}(?:,? {_LEGAL_FORM}){{0,2}}"

_COVER = re.compile(r"name\s+of\s+(?:the\s+)?(?:registrant|issuer)\b")
_PERIOD = (
    r"(?i:(?:first|second|third|fourth|full|half)[ -](?:quarter|year|half)|fiscal|quarter(?:ly)?"
    r"|annual|interim|year-end|[QH][1-4]|[1-4]Q|FY\d*|(?:19|20)\d\d)\b"
)
_EVENT = r"(?i:earnings|results?|(?:video )?conference|investor (?:call|day)|financial results)\b"
_TITLED = re.compile(
    rf"(?!form\b)(.{{2,80}}?)(?:['’]s)?[\s,:|–—-]+(?:form \d+-[A-Z]|(?:10-[KQ]|8-K|20-F)\b"
    rf"|proxy statement|(?:{_PERIOD}\s+)*(?:(?:annual|quarterly|interim) report|{_EVENT} call))",
    re.IGNORECASE,
)
# What a register adds to a name: "ORLIN INC /DE/", "ORLIN CORP CLASS B".
_REGISTER_NOTE = re.compile(
    rf"(?<=\w)\s*[\\/](?:\w+[\\/]?)?$|( {_LEGAL_FORM})[ -]+(?i:cl|com|new).*"
)
_GREETS = re.compile(r"welcome|for joining|for standing by|thank you|good (?:morning|afternoon)")
_CALL = re.compile(r"(?:conference|earnings|results|this)\s+call\b|webcast|q&a")
_HOST_WORD = rf"(?!{_PERIOD}|{_EVENT}|I\b){_WORD}"
_HOST = rf"{_HOST_WORD}(?: (?:& )?{_HOST_WORD}){{0,5}}(?:,? {_LEGAL_FORM})?"
_HOSTED = re.compile(
    rf"\b(?:to|the|joining|for|on|of|discuss|review|attending) ({_HOST}),? (?:{_PERIOD}|{_EVENT})"
    rf"|\b(?i:results) (?:by|of) ({_HOST})"
)

_PREAMBLE = re.compile(
    r"\b(?:agreement|contract|lease|amendment|deed|indenture|memorandum)\b"
    r"(?: |.{0,250}?\b(?:made|entered|dated|effective|executed)\b.{0,200}?|.{0,60}? by and )"
    r"\b(?:between|among)\b(?! other):? ",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r" ?\((?:[^()]|\([^()]*\))*\)")
_TERM = "§"  # stands for a bracket that defines a term
_PREAMBLE_END = re.compile(rf"(?<={_TERM})\. |(?<= [a-z]{{4}})\. |\b(?:WHEREAS|RECITALS|WITNESS)")
# A party opens the list, or follows a term, a semicolon or "and".
_PARTY = re.compile(
    rf"(?:^|(?<={_TERM})[,;]? (?!(?i:and)\b)|; (?!(?i:and)\b)| (?i:and):? )(?:the )?({_NAME})"
    rf"(?=({_TERM}|, an? |, whose )?)"
)


def parties_of(document: Document) -> tuple[str, ...]:
    """The filer of a report, the host of a call, or the parties that open a contract."""
    if filer := filer_of(document):
        return (filer,)
    names = _contracting(" ".join(document.text[:OPENING].split()))
    return tuple({name.casefold(): name for name in names}.values())


def filer_of(document: Document) -> str | None:
    """The organisation that a cover page, the title, or the welcome to a call names."""
    return _on_cover(document.text) or _in_title(document) or _host(document)


def is_call(document: Document) -> bool:
    """Whether it opens like the transcript of an earnings call."""
    opening = f"{document.title or ''} {document.text[:GREETING]}".lower()
    return bool(_GREETS.search(opening) and _CALL.search(opening))


def _on_cover(text: str) -> str | None:
    """The line above `(Exact name of registrant as specified in its charter)`."""
    if (caption := _COVER.search(text[:OPENING].lower())) is None:
        return None
    start = max(text.rfind(mark, 0, caption.start()) for mark in "(\n")
    lines = (" ".join(line.split()).strip("*_=#|- ") for line in text[: max(0, start)].split("\n"))
    above = [line for line in lines if line][-1:]
    return above[0] if above and re.fullmatch(r"\w[^:]{1,80}", above[0]) else None


def _in_title(document: Document) -> str | None:
    """`Orlin Group Form 10-K`, but not the ticker of `ORLG earnings call`."""
    if (titled := _TITLED.match(document.title or "")) is None:
        return None
    name = _REGISTER_NOTE.sub(r"\1", titled[1])
    ticker = len(name) <= 5 and name.isupper() and "call" in titled[0].lower()
    named = re.fullmatch(_NAME, name) and not re.match(_PERIOD, name)
    return name if named and not ticker else None


def _host(document: Document) -> str | None:
    """`Welcome to Orlin's third quarter earnings call`."""
    if not is_call(document):
        return None
    hosted = _HOSTED.search(" ".join(document.text[:GREETING].split()))
    return hosted and re.sub(r"['’]s?$|(?<=[A-Z]{2})s$|(?<=\w{5})\.$", "", hosted[1] or hosted[2])


def _contracting(text: str) -> Iterator[str]:
    """`between Orlin AS, a firm in Bergen ("Buyer"), and Ann Lee` gives Orlin AS and Ann Lee."""
    if (preamble := _PREAMBLE.search(text)) is None:
        return
    marked = _BRACKETS.sub(_term_mark, text[preamble.end() :]).lstrip()
    for party in _PARTY.finditer(_PREAMBLE_END.split(marked)[0]):
        name = party[1]
        form = re.search(rf" {_LEGAL_FORM}$", name)
        if " " in name and (form or party[2] or party.start() == 0):
            yield name if form and len(form[0]) < 9 else name.rstrip(".")


def _term_mark(bracket: re.Match[str]) -> str:
    """Not for the bracket of `(2) Orlin (Norway) AS`."""
    return _TERM if re.search(r"[\"“”]|\bthe ", bracket[0]) else ""
