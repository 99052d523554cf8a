"""A mail's header lines, as they are typed at its top or quoted in its body."""

import re

from kgbuild.documents import words

_HEADER = re.compile(rf"\*?({words.either(words.MAIL_KEYS)}) ?:\*?(?=\s|\?|\Z)", re.IGNORECASE)
_FORWARDED = re.compile(rf"[-_=* ]*{words.either(words.FORWARDED)}\b", re.IGNORECASE)
_WROTE = re.compile(rf"\b{words.either(words.WROTE)}\b(?=\s?:\Z|[^:]{{1,120}}@[^:]{{1,80}}:\Z)")
ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")
# The date and time at which a mail was sent, as far as its last figure.
_MOMENT = re.compile(
    r".*(?:\d:\d\d(?::\d\d)?(?:\s?[AP]M\b|\s?Uhr)?|\b\d{4}\b|\d/\d\d\b)(?: [+-]\d{4})?[,\s]*",
    re.DOTALL,
)
# Lotus Notes: "Anna Roth on 01/24/2001 10:13 AM", above the line "To:".
STAMP = re.compile(r"(?:\bon\s+)?\d\d?[/.]\d\d?[/.]\d{2,4}\s+\d\d?:\d\d(?::\d\d)?(?:\s?[AP]M)?")
_AFTER_NAME = re.compile(r"[<\[(]|(?<=\w)/[A-Z]|\s-\s|@")
_SURNAME_FIRST = re.compile(r"([^\W\d][\w'’-]+), ([^\W\d][\w'’-]+(?: [A-Z]\.?)?)")
_NO_GIVEN_NAME = re.compile(r"[A-Z]{2,4}|Inc|Ltd|Jr|Sr|Esq|Corp|GmbH")


def header_key(line: str) -> str | None:
    """ "Sent: Monday" -> "Date"."""
    found = _HEADER.match(line)
    return words.MAIL_KEYS.get(found[1].lower()) if found else None


def header_value(line: str) -> str:
    return " ".join(line.partition(":")[2].lstrip("*").split())


def is_forwarding_line(line: str) -> bool:
    """ "-----Original Message-----"."""
    return bool(_FORWARDED.match(line)) and (line[0] in "-_=*" or line.endswith(":"))


def is_attribution(line: str) -> bool:
    """ "On 3 May 2020, Anna Roth <anna@orlin.example> wrote:"."""
    return len(line) < 300 and bool(_WROTE.search(line))


def attributed_to(line: str) -> str | None:
    """The author that an attribution names."""
    before, after = _WROTE.split(" ".join(line.split()), maxsplit=1)
    mailbox = after.strip(": ")
    if not mailbox:
        moment = _MOMENT.match(ADDRESS.sub(lambda found: "x" * len(found[0]), before))
        mailbox = before[moment.end() :] if moment else before
    return name_in(mailbox) if "@" in mailbox or mailbox[:1].isupper() else None


def name_in(mailbox: str) -> str | None:
    """'"Roth, Anna" <anna@orlin.example>' -> "Anna Roth"; the address if there is no name."""
    text = " ".join(mailbox.split()).strip("\"' ,?")
    address = ADDRESS.search(text)
    if address and not text[: address.start()].strip("<[( "):
        return address[0]
    name = _AFTER_NAME.split(text, maxsplit=1)[0].strip("\"' ,")
    turned = _SURNAME_FIRST.fullmatch(name)
    if turned and not _NO_GIVEN_NAME.fullmatch(turned[2]):
        return f"{turned[2]} {turned[1]}"
    name = name.partition(",")[0]
    return name if 0 < len(name.split()) <= 6 else address and address[0]
