"""Who wrote to whom, by the headers of a mail or a memo and of the mails that it quotes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from kgbuild.claims.types import Argument
from kgbuild.core.records import Triple
from kgbuild.documents import words
from kgbuild.documents.headers import STAMP, attributed_to, is_attribution
from kgbuild.extractors.structured.correspondents import AddressBook, mailboxes
from kgbuild.extractors.structured.facts import date_in, fact, noted
from kgbuild.extractors.structured.page import Page
from kgbuild.extractors.structured.words import has

CONFIDENCE, REPLY_CONFIDENCE = 0.95, 0.85
_RECIPIENTS = ("To", "Cc", "Bcc")
_KEY = re.compile(rf"(?<![^\s>*])({words.either(words.MAIL_KEYS)}) ?:", re.IGNORECASE)
_QUOTING = re.compile(r"\n[ \t>?]*")
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_SENT_BY = re.compile(r"\n\s*Sent by:[^\n]*")
_MARGIN = " \t>*?\xa0"
_REPLY = re.compile(r"(?i)(?:re|aw|r|res):")
_NEAR = 300  # characters


@dataclass(slots=True)
class Header:
    start: int
    end: int
    values: dict[str, str] = field(default_factory=dict)

    @property
    def senders(self) -> list[str]:
        return mailboxes(STAMP.split(self.values.get("From", ""))[0])[:1]

    @property
    def recipients(self) -> list[str]:
        return [box for key in _RECIPIENTS for box in mailboxes(self.values.get(key, ""))]


def read(page: Page) -> Iterator[Triple]:
    headers = [header for header in _headers(page.text) if _is_mail(header, page.text)]
    if not headers:
        return
    book = AddressBook(page, (box for h in headers for box in (*h.senders, *h.recipients)))
    for header, following in zip_longest(headers, headers[1:]):
        sender = book.correspondent(header.senders[0])
        if sender is None:
            continue
        stamp = STAMP.search(header.values["From"])
        day = noted("date", date_in(stamp[0] if stamp else header.values.get("Date", "")), "DATE")
        recipients = list(filter(None, map(book.correspondent, header.recipients)))
        claims = (fact(sender, "wrote_to", recipient, day) for recipient in recipients)
        yield from page.cite(claims, header.start, header.end, CONFIDENCE)
        if recipients and _REPLY.match(header.values.get("Subject", "")):
            end = following.start if following else len(page.text)
            yield from _answered(sender, recipients, header.end, end, page, book)


def _is_mail(header: Header, text: str) -> bool:
    """`From: Oslo / To: Bergen` is a journey."""
    if "From" not in header.values and "To" in header.values:
        _add_stamp(header, text)
    values = header.values
    return bool(header.senders) and "To" in values and (len(values) > 2 or "@" in values["From"])


def _headers(text: str) -> Iterator[Header]:
    keys = [found for found in _KEY.finditer(text) if _opens_field(text, found.start())]
    header = None
    for found, following in zip_longest(keys, keys[1:]):
        key = words.MAIL_KEYS.get(found[1].lower(), "")
        end = _value_end(text, found.end(), following.start() if following else len(text), key)
        if header and (key in header.values or _are_apart(text[header.end : found.start()])):
            yield header
            header = None
        header = header or Header(found.start(), end)
        header.values[key] = _QUOTING.sub(" ", text[found.end() : end]).strip(" \t?*\xa0")
        header.end = end
    if header:
        yield header


def _are_apart(between: str) -> bool:
    """Other fields, such as `Message-ID:`, may stand between the keys; a mail's text may not."""
    others = [line for line in between.splitlines() if any(map(str.isalpha, line))]
    return len(between) > _NEAR or sum(":" not in line for line in others) > 1


def _opens_field(text: str, at: int) -> bool:
    """At the start of a line, or further on in a header that has lost its line breaks."""
    before = text[max(0, at - _NEAR) : at].rpartition("\n")[2].lstrip(_MARGIN)
    opening = _KEY.match(before)
    in_subject = opening and words.MAIL_KEYS.get(opening[1].lower()) == "Subject"
    return not before or bool((opening or STAMP.search(before)) and not in_subject)


def _value_end(text: str, start: int, limit: int, key: str) -> int:
    """A list of recipients runs on to the next key, unless a blank line or prose comes first."""
    stretch = text[start:limit]
    opening = len(stretch) - len(stretch.lstrip())
    if "\n" in stretch[:opening] and key in ("Cc", "Bcc", "Subject"):
        return start
    first, *rest = _BLANK_LINE.split(stretch[opening:], maxsplit=1)[0].split("\n")
    kept = [first]
    for line in rest if key in _RECIPIENTS else ():
        listing = re.search("[@,;/]", line) or re.search("[,;/]", kept[-1])
        if not listing or re.match(r"[\w-]+: ", line) or (has(line, "prose") and "@" not in line):
            break
        kept.append(line)
    return start + opening + len("\n".join(kept).rstrip())


def _add_stamp(header: Header, text: str) -> None:
    """Lotus Notes quotes a mail under its sender and the time, with no `From:`."""
    start = max(0, header.start - _NEAR)
    above = _SENT_BY.sub(lambda found: " " * len(found[0]), text[start : header.start])
    stamps = list(STAMP.finditer(above))
    if stamps and len(above[stamps[-1].end() :].strip(_MARGIN + "\n")) <= len("CST"):
        before = above[: stamps[-1].start()].rstrip(_MARGIN.replace(">", "") + "\n")
        sender = before.rpartition("\n")[2].lstrip(_MARGIN)
        header.values["From"] = f"{sender} {stamps[-1][0]}"
        header.start = start + len(before) - len(sender)


def _answered(
    sender: Argument,
    recipients: list[Argument],
    start: int,
    end: int,
    page: Page,
    book: AddressBook,
) -> Iterator[Triple]:
    """`On 3 May, Ann Lee wrote:` in a reply to Ann Lee: she wrote to whoever now answers."""
    for line in page.lines[page.line_at(start) : page.line_at(end) + 1]:
        if line.text.endswith(":") and is_attribution(line.text):
            named = attributed_to(line.text)
            you = recipients[0] if len(recipients) == 1 else None
            author = book.correspondent(named) if named else you
            if author and author.label in {recipient.label for recipient in recipients}:
                claim = fact(author, "wrote_to", sender, noted("date", date_in(line.text), "DATE"))
                yield from page.cite([claim], line.start, line.end, REPLY_CONFIDENCE)
            return
