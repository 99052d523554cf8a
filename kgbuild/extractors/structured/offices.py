"""What a job title says: its holder leads an organisation, sits on its board or works for it."""

import re
from collections.abc import Iterator

from kgbuild.claims.types import Argument, Claim
from kgbuild.extractors.structured.cell_names import Names, has_legal_form, tidy
from kgbuild.extractors.structured.facts import (
    NONE,
    Notes,
    fact,
    noted,
    particulars,
    period,
    standing,
)
from kgbuild.extractors.structured.splitting import leading_name
from kgbuild.extractors.structured.words import has, listed, unbracketed, without

_PARTS = re.compile(r"\s*[,;/&]\s*|\s+(?:[-–—]|(?i:and|und|et|y|e))\s+")
_BEFORE_EMPLOYER = re.compile(r", | (?:of|at|de|der|bei|di|da|do) (?:the )?")
_TAIL = re.compile(r";|(?<=[a-z\d)]{4})\. | (?:since|effective) | (?:and|&)\Z|\t|\s{3,}")


def is_title(text: str) -> bool:
    """`Senior Counsel` is a title; a sentence about a counsel is not."""
    parts = title_in(text).split()
    lower = sum(part.islower() and len(part) > 3 for part in parts)
    opens = has(" ".join(parts[:6]), "titles")
    return opens and len(parts) <= 20 and lower <= 3 and not has(" ".join(parts), "prose")


def title_in(text: str) -> str:
    """The present title, without its dates or the career that follows it."""
    return tidy(unbracketed(_TAIL.split(text.strip())[0]))


def is_unfinished(title: str) -> bool:
    return title.endswith((",", "&")) or has(title.rpartition(" ")[2], "unfinished")


def with_employer(title: str, names: Names) -> tuple[str, Argument | None]:
    """`Chair of Borel SA` and `Partner, Vogel LLP` name where the office is held."""
    label = title_in(title)
    for link in _BEFORE_EMPLOYER.finditer(label):
        name = label[link.end() :]
        # After a comma stands a division more often than another firm.
        firm = has_legal_form(name) or (link[0] != ", " and not has(name, "units"))
        if firm and not is_title(name) and (employer := names.organisation(name)):
            return title.replace(label[link.start() :], "", 1), employer
    return title, None


def holds(
    person: Argument, title: str, body: Argument, notes: Notes = NONE, default: str = "works_for"
) -> Iterator[Claim]:
    """`Chair and former CEO` gives `leads` twice, once as ended. With no title, `default` holds."""
    present = re.split(r";|(?<=[a-z\d)]{4})\. ", title)[0]
    notes = notes | period(present) | standing(" ".join(re.findall(r"\((.*?)\)", present)))
    label = title_in(title)
    if not label:
        yield fact(person, default, body, notes)
        return
    parts = [part for part in _PARTS.split(label) if part]
    found: dict[tuple[str, Notes], None] = {}
    for part, following in zip(parts, [*parts[1:], ""], strict=True):
        if has(part, "titles") or not found:
            # "President, Orlin Europe" leads only that part.
            limited = bool(following) and not has(following, "titles")
            found[_relation(part, limited, default), standing(part)] = None
    for relation, state in found:
        if relation == "~founded_by":
            yield fact(person, relation, body, Notes(stance=notes.stance))
        elif relation != "works_for" or ("leads", state) not in found:
            yield fact(person, relation, body, noted("title", label, "CONCEPT") | state | notes)


def affiliation(person: Argument, remarks: list[str], names: Names) -> Iterator[Claim]:
    """`Ann Lee (Orlin)` and `Ann Lee, CFO, Orlin`. A title after the firm is the meeting's."""
    for n, remark in enumerate(remarks):
        if is_title(remark):
            continue
        name = leading_name(remark.partition("/")[0])
        if has(name, "roles") or has(name, "units") or names.type_of(name) == "PLACE":
            return
        sure = len(remark.split()) <= len(name.split()) + 1
        if firm := names.organisation(name, sure):
            title = ", ".join(r for r in remarks[:n] if not has(r, "roles"))
            yield from holds(person, title, firm, particulars(remark.removeprefix(name)))
        return


def _relation(part: str, limited: bool, default: str) -> str:
    office = without(part, "past", "hedges", "modifiers")
    if office in listed("founders") and not limited:
        return "~founded_by"
    if office in listed("leaders") and not limited:
        return "leads"
    if office in listed("board_seats") and (default == "member_of" or not limited):
        return "member_of"
    return "works_for" if has(part, "titles") else default
