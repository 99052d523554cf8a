"""Cuts a run of names, an entry with remarks, or an address into its parts."""

import re

from kgbuild.claims.types import Argument
from kgbuild.extractors.structured.names import (
    Names,
    has_legal_form,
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
_POSTCODE = re.compile(r"\b(?:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z\d]{2}|(?:[A-Z]{1,2}-)?\d[\d-]{3,9})\b")


def separate(text: str, names: Names, firms: bool = False) -> list[str]:
    """`Orlin, Inc., Ann Lee and Borel` gives three. With `firms`, a bare word is no name by itself,
    so that `Roth, Lee and Vogel LLP` stays whole."""
    first, *rest = _SEPARATOR.split(text)
    found = [first]
    for separator, part in zip(rest[::2], rest[1::2], strict=True):
        last = found[-1]
        opening = leading_name(unbracketed(part))
        suffix = separator == ", " and opening and is_suffix(opening)
        unfinished = is_shaped(last) and not has_legal_form(last) and part[:1].isupper()
        if not unfinished or separator == "; ":
            joins = False
        elif separator == ", ":
            joins = " " not in last.rpartition(", ")[2] and (firms or " & " in part)
        else:
            whole = firms or has_legal_form(part) or names.type_of(last + separator + part)
            joins = bool(whole) and "," not in separator and not names.person(last)
            joins = joins and (firms or not names.type_of(last))
        if suffix or joins:
            found[-1] += separator + part
        else:
            found.append(part)
    return [part.strip() for part in found if part.strip()]


def leading_name(text: str) -> str:
    """`Orlin AG of Bern` and `Orlin observing` give the name alone."""
    parts = text.split()
    end = next((n for n, part in enumerate(parts) if not is_name_word(part)), len(parts))
    for n in range(2, end):
        if has_legal_form(" ".join(parts[:n])) and parts[n].islower() and not is_suffix(parts[n]):
            end = n
            break
    while end and parts[end - 1].islower() and not is_suffix(parts[end - 1]):
        end -= 1
    return " ".join(parts[:end])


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
    return names.of_type("PLACE", name.title() if name.isupper() else name, sure=True)


def _is_region(text: str) -> bool:
    return places().get(text.lower()) in ("region", "country") or len(plain(text)) == 2


def _is_street(part: str, first: bool) -> bool:
    if _POSTCODE.sub("", part).strip().lower() in places():
        return False
    words = plain(part).split()
    named = bool(words) and (words[-1] in listed("streets") or words[0] in listed("street_openers"))
    return named or any(map(str.isdigit, part if first else _POSTCODE.sub("", part)))
