"""The people in the `From:` and `To:` lines of a mail."""

import re
from collections import defaultdict
from collections.abc import Iterable

from kgbuild.claims.types import Argument
from kgbuild.documents.headers import ADDRESS, name_in
from kgbuild.extractors.structured.cell_names import has_legal_form, is_suffix
from kgbuild.extractors.structured.page import Page
from kgbuild.extractors.structured.words import has, plain
from kgbuild.references.gazetteer import common_words, given_names

_MAILBOX = re.compile(r"""(?:"[^"]{0,100}"|<[^<>]{0,200}>|\([^()]{0,100}\)|[^,;])+""")
_SURNAME = re.compile(r"[^\W\d_][\w'’-]*")
_GENERATION = re.compile(
    r"(?<=[a-z]) [JS]r\.?,(?= \w+(?: [A-Z]\.)?(?:[;<]| <|\Z))"
)  # "Lee Jr., Al"
_CUT_TO = (7, 8)  # the lengths of old user names


def mailboxes(value: str) -> list[str]:
    """`Lee, Ann; bo@orlin.example, Cy Roth` gives three."""
    found: list[str] = []
    done = 0
    value = _GENERATION.sub(",", value)
    for part in _MAILBOX.finditer(value):
        text, comma = part[0].strip(), value[done : part.start()] == ","
        done = part.end()
        inverted = found and _SURNAME.fullmatch(found[-1]) and not ADDRESS.match(text)
        if found and comma and (inverted or is_suffix(text)):
            found[-1] += f", {text}"
        elif text:
            found.append(text)
    return found


class AddressBook:
    """Knows each person of a document under the usual local parts: `ann.lee`, `alee`, `leea`."""

    def __init__(self, page: Page, listed: Iterable[str]) -> None:
        self._page = page
        self._people: dict[str, set[str]] = defaultdict(set)
        spelt = (name.label for name in page.names.known.values() if name.type == "PERSON")
        for person in filter(None, map(self._named, dict.fromkeys((*listed, *spelt)))):
            first, *_, last = plain(person.label.partition(",")[0]).split()
            short = first[0] + last
            for form in (short, last + first[0], first + last, first + last[0]):
                self._people[form].add(person.label)
            for length in _CUT_TO:
                self._people[short[:length]].add(person.label)

    def correspondent(self, mailbox: str) -> Argument | None:
        """The person, or a bare address that stands for one. A distribution list is no one."""
        if has(name_in(mailbox) or "", "groups"):
            return None
        address = ADDRESS.search(mailbox)
        return self._named(mailbox) or (self._behind(address[0].strip("'")) if address else None)

    def _named(self, mailbox: str) -> Argument | None:
        name = name_in(mailbox) or ""
        if has_legal_form(name):
            return self._page.names.organisation(name)
        return self._page.names.person(name, sure=True)

    def _behind(self, address: str) -> Argument:
        known = self._page.analysis.names.get(address.casefold())
        person = self._named(known.label) if known else None
        parts = re.split(r"[._]+", address.partition("@")[0].lower())
        labels = self._people.get(parts[0] + parts[-1] if len(parts) > 1 else parts[0], set())
        # "Ann Lee" and "Ann B. Lee" are one person; "Ann Lee" and "Al Lee" are two.
        if person is None and len({label.split()[0] for label in labels}) == 1:
            return Argument(max(sorted(labels), key=len), "PERSON", address)
        plainly = parts[0] in given_names() or common_words("en").isdisjoint(parts)
        if person is None and plainly and min(len(parts[0]), len(parts[-1])) > 1:
            person = self._page.names.person(" ".join(parts).title(), sure=True)
        label, kind = (person.label, person.type) if person else (address.lower(), "PERSON")
        return Argument(label, kind, address)
