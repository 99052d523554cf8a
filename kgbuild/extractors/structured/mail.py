"""Who wrote to whom, by the headers of a mail or a memo and of the mails that it quotes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property

from kgbuild.claims.types import Argument
from kgbuild.core.records import Triple
from kgbuild.extractors.structured.facts import date_in, date_pattern, fact, noted
from kgbuild.extractors.structured.names import has_legal_form, is_suffix
from kgbuild.extractors.structured.page import Page
from kgbuild.extractors.structured.words import any_of, has, meanings, plain, unbracketed
from kgbuild.references.gazetteer import given_names

CONFIDENCE = 0.95
_FIELDS = ("from", "to", "copy", "date", "subject")
_ADDRESS = re.compile(r"(?<![\w.'+-])\w[\w.'+-]{0,63}@[\w-]+(?:\.[\w-]+)+")
_QUOTING = re.compile(r"\n[ \t>?]*")
_RECIPIENT = re.compile(r"""(?:"[^"]{0,100}"|<[^<>]{0,200}>|\([^()]{0,100}\)|[^,;])+""")
_AFTER_NAME = re.compile(r"[<\[/@]| - | on (?=\d|behalf)|\d")
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?"
_STAMPED = re.compile(
    rf"([^\n]{{3,150}}?)\s+(?:on )?(\d\d?/\d\d?/\d{{2,4}})\s+{_TIME}(?: \w{{3}})?\s*\Z"
)
_SENT_BY = re.compile(r"\n\s*Sent by:[^\n]*")


@dataclass(slots=True)
class Header:
    start: int
    end: int
    values: dict[str, str] = field(default_factory=dict)


@cache
def _key() -> re.Pattern[str]:
    keys = "|".join(any_of(name, "mail") for name in _FIELDS)
    return re.compile(rf"(?:\A|(?<=[\s>*]))({keys}) ?:")


def read(page: Page) -> Iterator[Triple]:
    book = _AddressBook(page)
    for header in _headers(page.text):
        values = header.values
        if "from" not in values:
            _add_stamp(header, page.text)
        if "to" not in values or "from" not in values:
            continue
        if len(values) < 3 and "@" not in values["from"]:
            continue
        day = date_in(values.get("date", "")) or date_in(values["from"].rpartition(">")[2])
        senders = _correspondents(date_pattern().split(values["from"])[0], book, single=True)
        recipients = [
            r for key in ("to", "copy") for r in _correspondents(values.get(key, ""), book)
        ]
        claims = (
            fact(sender, "wrote_to", recipient, noted("date", day, "DATE"))
            for sender in senders[:1]
            for recipient in recipients
        )
        yield from page.cite(claims, header.start, header.end, CONFIDENCE)


def _headers(text: str) -> Iterator[Header]:
    keys = [found for found in _key().finditer(text) if _opens_field(text, found.start())]
    header = None
    for found, following in zip(keys, [*keys[1:], None], strict=False):
        name = meanings("mail")[plain(found[1])]
        limit = following.start() if following else len(text)
        end = _value_end(text, found.end(), limit, name)
        apart = header is not None and re.search(r"\w.*\n.*\w", text[header.end : found.start()])
        far = header is not None and found.start() - header.end > 100
        if header and (apart or far or (name in header.values and name != "copy")):
            yield header
            header = None
        header = header or Header(found.start(), end)
        value = _QUOTING.sub(" ", text[found.end() : end]).strip(" \t?*\xa0")
        header.values[name] = f"{header.values[name]}; {value}" if name in header.values else value
        header.end = end
    if header:
        yield header


def _opens_field(text: str, at: int) -> bool:
    """At the start of a line, or further on in a header that has lost its line breaks."""
    before = text[max(0, at - 400) : at].rpartition("\n")[2]
    stamped = re.search(rf"{_TIME} *\Z", before)
    return bool(not before.strip(" \t>*?\xa0") or stamped or _key().search(before))


def _value_end(text: str, start: int, limit: int, name: str) -> int:
    """A list of recipients runs on to the next key, unless a blank line or prose comes first."""
    stretch = text[start:limit]
    opening = len(stretch) - len(stretch.lstrip())
    paragraph = re.split(r"\n[ \t>]*\n", stretch[opening:], maxsplit=1)[0]
    first, *rest = paragraph.split("\n")
    if "\n" in stretch[:opening] and name == "copy":
        return start
    kept = [first]
    for line in rest if name in ("to", "copy") else ():
        if not (kept[-1].rstrip().endswith((",", ";")) or re.search("[@,;/]", line + kept[-1])):
            break
        if has(line, "prose") and "@" not in line:
            break
        kept.append(line)
    return start + opening + len("\n".join(kept).rstrip())


def _add_stamp(header: Header, text: str) -> None:
    """Lotus Notes quotes a mail under its sender and the time, with no `From:`."""
    start = max(0, header.start - 300)
    above = _SENT_BY.sub(lambda found: " " * len(found[0]), text[start : header.start])
    if found := _STAMPED.search(above.rstrip(" \t\n>?")):
        header.values |= {"from": found[1].strip(" \t>"), "date": found[2]}
        header.start = start + found.start() + len(found[1]) - len(found[1].lstrip())


class _AddressBook:
    """The people behind a document's addresses."""

    def __init__(self, page: Page) -> None:
        self.page = page

    @cached_property
    def _people(self) -> dict[str, set[str]]:
        """Each person, under the local parts that are usual for the name: `alee`, `leea`."""
        found: dict[str, set[str]] = {}
        for name in self.page.names.known.values():
            if name.type == "PERSON" and len(parts := plain(name.label).split()) > 1:
                first, last = parts[0], parts[-1]
                forms = (first[0] + last, last + first[0], first + last, first + last[0])
                for form in (*forms, forms[0][:7], forms[0][:8]):
                    found.setdefault(form, set()).add(name.label)
        return found

    def person(self, address: str) -> Argument | None:
        """The document's name for it, or the one it spells out, or else the address itself."""
        if known := self.page.analysis.names.get(address.casefold()):
            return Argument(known.label, known.type, address)
        local = address.partition("@")[0].lower()
        parts = [part for part in re.split(r"[._]+", local) if part]
        labels = self._people.get(parts[0] + parts[-1] if len(parts) > 1 else local, set())
        if len(labels) == 1:
            return Argument(min(labels), "PERSON", address)
        if parts[0] in given_names() and len(parts[-1]) > 1:
            if spelt := self.page.names.person(" ".join(parts).title()):
                return Argument(spelt.label, "PERSON", address)
        return None if has(local, "groups") else Argument(address.lower(), "PERSON", address)


def _correspondents(value: str, book: _AddressBook, single: bool = False) -> list[Argument]:
    parts = [part.strip() for part in _RECIPIENT.findall(value) if part.strip()]
    joined: list[str] = []
    for part in parts:
        # "Lee, Ann" is one person.
        surname = joined and re.fullmatch(r"[^\W\d_][\w'’-]*(?: [JS]r\.?| I+)?", joined[-1])
        inverted = surname and f"{joined[-1]}, {part}" in value and not _ADDRESS.match(part)
        if inverted or (joined and is_suffix(part)):
            joined[-1] += f", {part}"
        else:
            joined.append(part)
    found = (_correspondent(part, book) for part in joined[: 1 if single else None])
    return [person for person in found if person]


def _correspondent(text: str, book: _AddressBook) -> Argument | None:
    address = _ADDRESS.search(text)
    name = unbracketed(_AFTER_NAME.split(text)[0]).strip("\"' ")
    if has(name, "groups"):
        return None
    if person := book.page.names.person(name, sure=True):
        return person
    if has_legal_form(name):
        return book.page.names.organisation(name)
    return book.person(address[0]) if address else None
