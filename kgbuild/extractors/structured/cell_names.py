"""Whether a cell or a line is a name, of what type, and what the document calls it in full.

Layout gives a tagger little context, so a name is also known by its spelling. With `sure`, its
place says what it is, and the shape of a name is enough.
"""

import re
from functools import cached_property

from kgbuild.claims.types import Argument
from kgbuild.core.records import UNNAMED_TYPES
from kgbuild.extractors.structured.words import has, listed, meanings, plain, unbracketed, without
from kgbuild.lang.names import name_words
from kgbuild.references.gazetteer import given_names, places
from kgbuild.syntax.analysis import Analysis
from kgbuild.syntax.tree import Reference, spell

_PERSON_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[.'’-])*,?")
_NICKNAME = re.compile(r" [\"“][^\"“”]{1,20}[\"”]")
_NO_NAME = re.compile(r"[:;?@=_<>|\[\]{}$€£%\"“”]|https?\b|www\.")
_STATE_CODE = re.compile(r"[a-z], (?:CO|PA)\Z")
_RESPELT_FROM = 10_000  # characters
_MARKS = " ,;:*†‡"


def is_legal_form(text: str) -> bool:
    """`AS` and `plc` are; `as` and `company` are not."""
    word = plain(text)
    if text.islower() and "." not in text[:-1]:
        return word in listed("lower_case_forms")
    return word in name_words().lists.legal_forms or word in listed("legal_forms")


def has_legal_form(text: str) -> bool:
    if _STATE_CODE.search(text):
        return False
    parts = unbracketed(text).split()
    if len(parts) > 1 and parts[-2].lower() == "the":
        return False
    return any(len(parts) > n and is_legal_form(" ".join(parts[-n:])) for n in (1, 2))


def is_suffix(text: str) -> bool:
    """What follows a comma inside a name: `Inc.`, `Jr.`, `Ph.D.`."""
    word = plain(text)
    return is_legal_form(text) or word in name_words().lists.generations | listed("degrees")


def is_name_word(word: str) -> bool:
    """Capitalised, as `Orlin`, `eBay` and `3M` are, or one of the small words inside names."""
    small = word in name_words().lists.joiners or word in name_words().lists.particles
    return small or word != word.lower() or is_legal_form(word)


def tidy(text: str) -> str:
    """Without marks at its edges, or a full stop that belongs to no abbreviation."""
    text = " ".join(text.split()).strip(_MARKS)
    last = text.rpartition(" ")[2]
    short = len(last) <= 5 and is_suffix(last) and plain(last) not in listed("undotted")
    if text.endswith(".") and not short and last.count(".") == 1 and len(last) > 2:
        return text[:-1].strip(_MARKS)
    return text


def is_shaped(text: str) -> bool:
    parts = text.split()
    if not 0 < len(parts) <= 12 or len(text) < 2 or _NO_NAME.search(text) or text.islower():
        return False
    inner = all(is_name_word(part) or part.strip("(),").isdigit() for part in parts)
    opens = parts[0] != parts[0].lower() or (parts[0].isdigit() and has_legal_form(text))
    stray = plain(parts[0]) in ("inc", "llc", "ltd", "jr")
    edges = opens and not stray and parts[-1] not in name_words().lists.joiners
    generic = not without(text, "generic") or plain(text) in listed("generic")
    return inner and edges and not generic and plain(text) not in meanings()


class Names:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self.lang = analysis.lang

    @cached_property
    def known(self) -> dict[str, Reference]:
        """The names that the sentences hold, by plain spelling."""
        found = {
            plain(spell(entity.words)): Reference(entity.label, entity.type)
            for sentence in self._analysis.sentences
            for entity in sentence.tree.entities
        }
        found |= {plain(spelling): name for spelling, name in self._analysis.names.items()}
        return {key: name for key, name in found.items() if name.type not in UNNAMED_TYPES}

    def type_of(self, text: str) -> str | None:
        return known.type if (known := self.known.get(plain(text))) else None

    def of_type(self, kind: str, text: str, sure: bool = False) -> Argument | None:
        """`kind` is a type, or "PARTY" for a person or an organisation."""
        readers = {"PERSON": self.person, "ORG": self.organisation, "PARTY": self.party}
        if kind in readers:
            return readers[kind](text, sure)
        text = tidy(text)
        known = self.type_of(text) == kind or (kind == "PLACE" and text.lower() in places())
        return self._named(text, kind) if (sure or known) and is_shaped(text) else None

    def any(self, text: str) -> Argument | None:
        """A name of whatever type its spelling or the sentences show."""
        if tidy(text).lower() in places():
            return self.of_type("PLACE", text)
        kind = self.type_of(text)
        return self.party(text) or (self.of_type(kind, text) if kind else None)

    def party(self, text: str, sure: bool = False) -> Argument | None:
        return self.person(text) or self.organisation(text, sure)

    def person(self, text: str, sure: bool = False) -> Argument | None:
        parts = _personal_name(text)
        if not 2 <= len(parts) <= 6 or not all(map(_PERSON_WORD.fullmatch, parts)):
            return None
        name, shared = " ".join(parts), name_words()
        keys = [plain(part) for part in parts]
        given = parts[0].lower().partition("-")[0] in given_names()
        initial = any(len(key) == 1 for key in keys[:-1])
        surname = (given or initial) and keys[-1] in shared.lists.surnames | listed("surnames")
        linking = {key for key in keys[1:] if len(key) > 1} | ({keys[0]} if not given else set())
        small = linking & shared.lists.joiners - shared.lists.particles - {"a", "d", "l", "e", "y"}
        if small or not is_shaped(name) or name.lower() in places() or has_legal_form(name):
            return None
        if has(" ".join(parts[: -1 if surname else None]), "titles") or has(name, "units"):
            return None
        if parts[-1][1:] == "." or (
            (_has_firm_word(keys) or keys[-1] in listed("regions")) and not surname
        ):
            return None
        kind = self.type_of(name)
        if sure or kind == "PERSON" or initial or (given and (kind != "ORG" or len(parts) == 2)):
            return self._named(_in_mixed_case(name), "PERSON", text)
        return None

    def organisation(self, text: str, sure: bool = False) -> Argument | None:
        text = tidy(text)
        if not is_shaped(text) or text in self._analysis.terms:
            return None
        if has_legal_form(text):
            return self._named(text, "ORG")
        if has(text, "titles") or text.lower() in places():
            return None
        keys = plain(text).split()
        evident = len(keys) > 1 and (_has_firm_word(keys) or "&" in text)
        return self._named(text, "ORG") if sure or evident or self.type_of(text) == "ORG" else None

    def _named(self, name: str, kind: str, text: str | None = None) -> Argument:
        known = self.known.get(plain(name))
        better = known and known.type == kind and _is_better(known.label, name, kind)
        label = known.label if known and better else name
        return Argument(self._respelt(label) if label.isupper() else label, kind, text or name)

    @cached_property
    def _opening(self) -> tuple[str, str]:
        text = " ".join(self._analysis.document.text[:_RESPELT_FROM].split())
        return text, "".join(letter.upper()[0] for letter in text)

    def _respelt(self, name: str) -> str:
        """A signature block has `ORLIN AG` where the text above it has `Orlin AG`."""
        text, capitals = self._opening
        at = capitals.find(name) if " " in name else -1
        while at >= 0 and not (text[at].isupper() and not text[at : at + len(name)].isupper()):
            at = capitals.find(name, at + 1)
        return text[at : at + len(name)] if at >= 0 else name


def _is_better(label: str, name: str, kind: str) -> bool:
    """Whether the document's label surely is this name's. `Orlin Ltd` is not `Orlin Corporation`,
    and a tagger may run the names in two columns together."""
    full, short = plain(label).split(), plain(name).split()
    if full == short:
        return not label.isupper() or name.isupper()
    if len(label) <= len(name) or has_legal_form(name) or "/" in label or kind == "PLACE":
        return False
    if kind == "PERSON":
        ends = plain(label.partition(",")[0]).split()[-1], full[-1]
        return full[0][0] == short[0][0] and short[-1] in ends
    return is_shaped(label)


def _has_firm_word(keys: list[str]) -> bool:
    shared = name_words()
    endings = shared.lists.trades | shared.lists.group_words | listed("firms")
    return keys[-1] in endings or any(shared.heads.get(key) == "ORG" for key in keys)


def _personal_name(text: str) -> list[str]:
    """`Dr. Ann ("Annie") Lee, Ph.D.` and `Lee, Ann` both give `Ann Lee`."""
    name, *rest = (part.strip() for part in _NICKNAME.sub("", tidy(unbracketed(text))).split(","))
    rest = [part for part in rest if part and plain(part) not in listed("degrees")]
    if len(rest) == 1 and plain(rest[0]) in name_words().lists.generations:
        name = f"{name}, {rest[0]}"
    elif len(rest) == 1 and " " not in name and len(rest[0].split()) <= 2:
        name = f"{rest[0]} {name}"
    elif rest:
        return []
    parts = name.split()
    forms = name_words().honorifics.keys() | listed("ranks")
    while parts and parts[0] != "M." and plain(parts[0]) in forms:
        del parts[0]
    return parts


def _in_mixed_case(name: str) -> str:
    """`J.P. DE ROTH III` gives `J.P. de Roth III`."""
    parts = name.split()
    for n, part in enumerate(parts):
        initials = n < len(parts) - 1 and len(part) <= 2
        if n and name.isupper() and part.lower() in name_words().lists.particles:
            parts[n] = part.lower()
        elif part.isupper() and part.strip("IVX") and not initials:
            parts[n] = part.title()
    return " ".join(parts)
