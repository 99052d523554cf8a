"""Maps a key and its value to claims. Column headers and lead-ins of lists count as keys."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kgbuild.claims.types import Argument, Claim
from kgbuild.extractors.structured import offices
from kgbuild.extractors.structured.cell_names import Names, tidy
from kgbuild.extractors.structured.facts import (
    NONE,
    Notes,
    date_in,
    date_pattern,
    fact,
    open_fact,
    particulars,
    standing,
)
from kgbuild.extractors.structured.splitting import entry, leading_name, separate, town
from kgbuild.extractors.structured.words import has, listed, meaning, plain, unbracketed, without
from kgbuild.references.gazetteer import country_of

_NUMBER = re.compile(r"[^\w(]{0,4}(?:[A-Z]{2,3} ?\W?)?\(?\d[\d.,' ]*\)? ?\S{0,12}(?: \w{1,8})?")
_LONGEST_VALUE = 8  # words; more is prose, which the other engines read


class Field(NamedTuple):
    """`subject` and `value` are types, or "PARTY". Unless it is `sure`, a value may be no name:
    `Customers: Retailers`."""

    relation: str
    subject: str
    value: str
    sure: bool = True

    def fits(self, kind: str) -> bool:
        return self.subject in (kind, "ANY") or (
            self.subject == "PARTY" and kind in ("PERSON", "ORG")
        )


FIELDS = {
    "founders": Field("founded_by", "ORG", "PARTY"),
    "founded": Field("founded_in", "ORG", "DATE"),
    "headquarters": Field("headquartered_in", "ORG", "PLACE"),
    "jurisdiction": Field("incorporated_in", "ORG", "PLACE"),
    "location": Field("located_in", "ORG", "PLACE", sure=False),
    "parent": Field("subsidiary_of", "ORG", "ORG"),
    "subsidiaries": Field("~subsidiary_of", "ORG", "ORG"),
    "owners": Field("~owns", "ORG", "PARTY"),
    "holdings": Field("owns", "PARTY", "ORG", sure=False),
    "acquisitions": Field("acquired", "PARTY", "ORG"),
    "buyer": Field("~acquired", "ORG", "PARTY"),
    "investors": Field("~invested_in", "ORG", "PARTY"),
    "investments": Field("invested_in", "PARTY", "ORG", sure=False),
    "partners": Field("partner_of", "ORG", "ORG", sure=False),
    "competitors": Field("competes_with", "ORG", "ORG", sure=False),
    "customers": Field("supplies", "ORG", "ORG", sure=False),
    "suppliers": Field("~supplies", "ORG", "ORG", sure=False),
    "advisers": Field("~advises", "PARTY", "PARTY", sure=False),
    "counterparty": Field("contracted_with", "PARTY", "PARTY"),
    "payer": Field("~paid", "PARTY", "PARTY"),
    "payee": Field("paid", "PARTY", "PARTY"),
    "plaintiff": Field("~sued", "PARTY", "PARTY"),
    "defendant": Field("sued", "PARTY", "PARTY"),
    "exchange": Field("listed_on", "ORG", "ORG"),
    "former_name": Field("formerly_named", "ORG", "ORG"),
    "products": Field("produces", "ORG", "PRODUCT", sure=False),
    "staff": Field("~works_for", "ORG", "PERSON"),
    "directors": Field("~member_of", "ORG", "PERSON"),
    "members": Field("~member_of", "ORG", "PARTY", sure=False),
    "memberships": Field("member_of", "PARTY", "ORG", sure=False),
    "employer": Field("works_for", "PERSON", "ORG"),
    "born": Field("born_on", "PERSON", "DATE"),
    "birthplace": Field("born_in", "PERSON", "PLACE"),
    "died": Field("died_on", "PERSON", "DATE"),
    "deathplace": Field("died_in", "PERSON", "PLACE"),
    "residence": Field("lives_in", "PERSON", "PLACE"),
    "citizenship": Field("citizen_of", "PERSON", "PLACE", sure=False),
    "spouse": Field("married_to", "PERSON", "PERSON"),
    "children": Field("~child_of", "PERSON", "PERSON"),
    "parents": Field("child_of", "PERSON", "PERSON"),
    "siblings": Field("sibling_of", "PERSON", "PERSON"),
    "education": Field("educated_at", "PERSON", "ORG", sure=False),
    "party": Field("member_of_party", "PERSON", "ORG"),
    "awards": Field("won", "ANY", "OTHER"),
    "author": Field("created_by", "WORK", "PARTY"),
    "maker": Field("~produces", "PRODUCT", "ORG"),
    "capital": Field("~capital_of", "PLACE", "PLACE", sure=False),
}
# Keys that mean something else for a subject of another type.
_BY_SUBJECT = {
    ("parent", "PERSON"): "parents",
    ("company", "PERSON"): "employer",
    ("memberships", "PERSON"): "employer",
}
_PLACE_OF = {"born": "born_in", "died": "died_in"}


def field_of(key: str, kind: str) -> Field | None:
    """The field that a key is, for a subject of this type. `CEO` names one of the staff."""
    name = meaning(key) or ("staff" if _is_office(key) else "")
    field = FIELDS.get(_BY_SUBJECT.get((name, kind), name))
    return field if field and field.fits(kind) else None


def _is_office(key: str) -> bool:
    office = without(unbracketed(key), "past", "hedges", "modifiers")
    return office in listed("leaders") or office in listed("officers")


def state(
    subject: Argument, key: str, lines: Sequence[str], names: Names, notes: Notes = NONE
) -> Iterator[Claim]:
    """The standard claims of one key and its value."""
    field = field_of(key, subject.type)
    if field is None:
        return
    if field.relation != "formerly_named":
        notes = notes | standing(key)
    if field.value == "DATE":
        yield from _event(subject, field, lines, _PLACE_OF.get(meaning(key) or ""), names)
    elif field.value == "PLACE":
        if place := _place(field, lines, names):
            yield fact(subject, field.relation, place, notes)
    else:
        title = "" if meaning(key) else tidy(key)
        for item in items(lines, field, names):
            yield from relate(subject, field, item, names, notes, field.sure, title)


def items(lines: Sequence[str], field: Field, names: Names) -> list[str]:
    """The value's entries. A title or a remark stays with the name before it."""
    found: list[str] = []
    for line in lines:
        whole = field.relation == "educated_at" and len(lines) > 1
        for part in [line] if whole else separate(line, names):
            head = entry(part)[0]
            remark = part[0] == "(" or part[0].isdigit() or not leading_name(head)
            if found and (remark or offices.is_title(head)):
                joiner = " and " if f" and {part}" in line and offices.is_title(head) else ", "
                found[-1] += joiner + part
            else:
                found.append(part)
    return found


def relate(
    subject: Argument,
    field: Field,
    item: str,
    names: Names,
    notes: Notes = NONE,
    sure: bool = False,
    title: str = "",
) -> Iterator[Claim]:
    """The claims of one entry, such as `Ann Lee (chair, 2001–2005)` or `Borel AS (60%)`."""
    head, remarks = entry(item)
    if remarks and offices.is_title(head) and names.person(remarks[0]):
        head, remarks = remarks[0], [head, *remarks[1:]]
    target = names.of_type(field.value, head, sure)
    if target is None:
        return
    titles = [remark for remark in remarks if offices.is_title(remark)]
    notes = particulars(", ".join(r for r in remarks if r not in titles)) | notes
    if field.relation in ("~works_for", "~member_of") and target.type == "PERSON":
        # A title beside a firm's name is the job there, not the seat here.
        elsewhere = any(names.organisation(remark) for remark in remarks if remark not in titles)
        title = title or ("" if elsewhere else ", ".join(titles))
        yield from serves(target, title, subject, field.relation[1:], names, notes)
    elif field.relation == "formerly_named":
        yield fact(subject, field.relation, target, Notes(notes.qualifiers))
    else:
        yield fact(subject, field.relation, target, notes)


def serves(
    person: Argument, title: str, body: Argument, relation: str, names: Names, notes: Notes
) -> Iterator[Claim]:
    """One of a body's staff (`works_for`) or directors (`member_of`), who has this title."""
    title, employer = offices.with_employer(title, names)
    if employer and not plain(body.label).startswith(plain(employer.label)):
        yield from offices.holds(person, title, employer)
        title = ""
    claims = list(offices.holds(person, title, body, notes, relation))
    if relation == "member_of" and all(claim.relation == "works_for" for claim in claims):
        claims = [fact(person, relation, body, notes)]
    yield from claims


def _event(
    subject: Argument, field: Field, lines: Sequence[str], placed: str | None, names: Names
) -> Iterator[Claim]:
    """`3 May 1950 (age 74) / Bergen, Norway` gives the day and the town."""
    text = "\n".join(lines)
    if day := date_in(unbracketed(text)) or date_in(text):
        yield fact(subject, field.relation, Argument(day, "DATE", day))
    rest = date_pattern().split(re.sub(r"\([^()]*\)", "", text))[-1].strip(" ,;\n")
    place = town(re.sub(r"\A[a-zà]{1,2} ", "", rest), names)
    if placed and place and (day or not names.person(place.text)):
        yield fact(subject, placed, place)


def _place(field: Field, lines: Sequence[str], names: Names) -> Argument | None:
    if field.relation == "citizen_of":
        name = entry(lines[0])[0]
        countries = (country_of(name, language) for language in (names.lang, "en"))
        return names.of_type("PLACE", next(filter(None, countries), name))
    place = town("\n".join(lines), names)
    if place is None or names.type_of(place.text) == "PLACE" or field.sure:
        return place
    return names.of_type("PLACE", place.text)


def describe(subject: Argument, key: str, lines: Sequence[str], names: Names) -> Iterator[Claim]:
    """The open claims of a key that is not in the vocabulary: `Industry: Shipping`."""
    words = plain(unbracketed(key))
    if not 0 < len(words.split()) <= 5 or not words[0].isalpha() or has(key, "ignored"):
        return
    if words in listed("ignored") or meaning(key) in ("name", "first_name", "last_name"):
        return
    for line in lines:
        text = tidy(unbracketed(line))
        if not text or len(text.split()) > _LONGEST_VALUE or plain(text) in listed("blanks"):
            continue
        remark = particulars(" ".join(re.findall(r"\((.*?)\)", line)))
        yield open_fact(subject, key, _value(text, key, names), remark)


def _value(text: str, key: str, names: Names) -> Argument:
    dated = not text.isdigit() or has(key, "dating") or meaning(key) in ("date", "start", "end")
    if dated and date_pattern().fullmatch(text):
        return Argument(text, "DATE", text)
    if _NUMBER.fullmatch(text):
        return Argument(text, "NUMBER", text)
    name = None if offices.is_title(text) else names.any(text)
    return name or Argument(text, "CONCEPT", text)
