"""Cuts a run of names, an entry with remarks, or an address into its parts."""

import re

from kgbuild.claims.types import Argument
from kgbuild.extractors.structured.cell_names import (
    Names,
    has_legal_form,
    is_legal_form,
    is_name_word,
    is_shaped,
    is_suffix,
    tidy,
)
from kgbuild.extractors.structured.words import has, listed, plain, unbracketed
from kgbuild.references.gazetteer import places

_OUTSIDE_BRACKETS = r"(?![^()]{0,200}\))"
_SEPARATOR = re.compile(rf"(,? (?:and|AND|und|et|y|e) (?!(?i:al)\b)|[,;] ){_OUTSIDE_BRACKETS}")
_REMARK = re.compile(r"\s*\(([^()]*)\)(?!\s*[A-Z][\w.]*(?:\Z|[ ,]))")
_ASIDE = re.compile(r"\s+[-–—|]+\s+|\s*[—\t]\s*|: |, ")
_LONGEST_NAME = 150  # characters
_POSTCODE = re.compile(r"\b(?:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z\d]{2}|(?:[A-Z]{1,2}-)?\d[\d-]{3,9})\b")


def separate(text: str, names: Names, firms: bool = False) -> list[str]:
    """`Orlin, Inc., Ann Lee and Borel` gives three. With `firms`, a bare word is no name by itself,
    so that `Roth, Lee and Vogel LLP` stays whole."""
    first, *rest = _SEPARATOR.split(text)
    found = [first]
    for separator, part in zip(rest[::2], rest[1::2], strict=True):
        if _is_one_name(found[-1], separator, part, names, firms):
            found[-1] += separator + part
        else:
            found.append(part)
    return [part.strip() for part in found if part.strip()]


def _is_one_name(last: str, separator: str, part: str, names: Names, firms: bool) -> bool:
    words = unbracketed(part).split()
    if not words or separator == "; " or len(last) > _LONGEST_NAME:
        return False
    if separator == ", " and any(is_suffix(" ".join(words[:n])) for n in (1, 2)):
        return not part.islower() or is_legal_form(part)
    if not is_shaped(last) or has_legal_form(last) or not part[0].isupper():
        return False
    if separator == ", ":
        tail = last.rpartition(", ")[2]
        bare = " " not in tail and not is_suffix(tail)
        # "Bank One, Texas, N.A." and "Roth, Lee & Vogel".
        branch = firms and part.lower() in places() and has(last, "banks")
        return branch or (bare and (" & " in part or (firms and len(words) == 1)))
    if "," in separator or names.person(last) or has(last, "parties"):
        return False
    if separator.isupper() or names.type_of(last + separator + part):
        return True
    if firms:
        short = len(last.rpartition(", ")[2].split()) <= 3 or len(words) <= 2
        return not names.person(part) and (short or not has_legal_form(leading_name(part)))
    return has_legal_form(part) and not names.type_of(last)


def leading_name(text: str) -> str:
    """`Orlin AG of Bern` and `Orlin observing` give the name alone."""
    parts = text.split()
    end = next((n for n, part in enumerate(parts) if not is_name_word(part)), len(parts))
    for n in range(2, end):
        # "Orlin Corporation of America" goes on.
        abbreviated = len(parts[n - 1]) <= 5 and has_legal_form(" ".join(parts[:n]))
        if abbreviated and parts[n].islower() and not is_suffix(parts[n]):
            end = n
            break
    while end and parts[end - 1].islower() and not is_legal_form(parts[end - 1]):
        end -= 1
    return " ".join(parts[:end]).rstrip(",")


def entry(text: str) -> tuple[str, list[str]]:
    """`Ann Lee, Jr. (Orlin), chair` gives `Ann Lee, Jr.`, and the remarks `Orlin` and `chair`."""
    head, *remarks = _asides(_REMARK.sub(lambda found: f"\t{found[1]}\t", text).strip()) or [""]
    return head, remarks


def _asides(text: str) -> list[str]:
    found: list[str] = []
    for part in _ASIDE.split(text):
        part = part.strip(" ,;")
        firm = " & " in part and found and " " not in found[-1] and not has(part, "titles")
        if found and part and (is_suffix(part) or firm):
            found[-1] += f", {part}"
        elif part:
            found.append(part)
    return found


def town(address: str, names: Names) -> Argument | None:
    """`12 Mill Road, Suite 3, Salem, Oregon 97301` gives Salem, as `Salem, Oregon` does."""
    parts = [unbracketed(part) for part in re.split(r"[,\n\t]|\s{3,}", address)]
    parts = [part for part in parts if re.search(r"[^\W\d_]", part)]
    streets = [n for n, part in enumerate(parts) if _is_street(part, first=n == 0)]
    after = [tidy(_POSTCODE.sub("", part)) for part in parts[streets[-1] + 1 if streets else 0 :]]
    if streets and (not after or (len(after) == 1 and _is_region(after[0]))):
        # The town stands on the street's line, with no comma between them.
        words = parts[streets[-1]].split()
        last = max(n for n, word in enumerate(words) if n == 0 or _is_street(word, first=True))
        after = [" ".join(words[last + 1 :])] if last and after else []
    name = after[0] if after else ""
    if name.isupper() and len(name) <= 2:
        return None
    if plain(" ".join(after[:2])) == "washington dc":
        name = "Washington, D.C."
    return names.of_type("PLACE", name.title() if name.isupper() else name, sure=True)


def _is_region(text: str) -> bool:
    return places().get(text.lower()) in ("region", "country") or len(plain(text)) == 2


def _is_street(part: str, first: bool) -> bool:
    if _POSTCODE.sub("", part).strip().lower() in places():
        return False
    words = plain(part).split()
    named = bool(words) and (words[-1] in listed("streets") or words[0] in listed("street_openers"))
    return named or any(map(str.isdigit, part if first else _POSTCODE.sub("", part)))
