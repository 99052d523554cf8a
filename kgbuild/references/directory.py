"""The index from each spelling in a document to what it names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from kgbuild.lang.names import name_words
from kgbuild.references.referents import Referent
from kgbuild.references.roles import Cast
from kgbuild.syntax.analysis import Analysis
from kgbuild.syntax.tree import Reference, spell

_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_SHOWN = re.compile(r"""((?:[^\W\d][\w.'’-]*,? ){1,3}[^\W\d][\w.'’-]*)["']? ?[<(\[](?:mailto:)?$""")
_LETTERS = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def index(referents: Sequence[Referent], cast: Cast) -> dict[str, Reference]:
    """A label outranks a mention's words, and those a form that the text never uses."""
    unnamed = [cast.owner] if cast.owner and not cast.owner.names else []
    ordered = sorted([*unnamed, *referents], key=lambda referent: len(referent.names))
    references = [referent.reference() for referent in ordered]
    implied = [{form.casefold() for form in _implied(referent)} for referent in ordered]
    bearers = Counter(form for forms in implied for form in forms)
    names = {}
    for reference, forms in zip(references, implied, strict=True):
        names.update({form: reference for form in sorted(forms) if bearers[form] == 1})
    for reference, referent in zip(references, ordered, strict=True):
        for name in referent.names:
            names[spell(name.words).casefold()] = reference
            if name.honorific is not None:
                names[spell(name.addressed).casefold()] = reference
    for term, party in cast.roles.items():
        names[term] = names[f"the {term}"] = party.reference()
    return names | {reference.label.casefold(): reference for reference in references}


def addresses(analysis: Analysis, referents: Sequence[Referent]) -> dict[str, Reference]:
    """`Ann Lee <al@orlin.example>`, and `ann.lee@orlin.example` where the text names Ann Lee."""
    text = analysis.document.text
    if "@" not in text:
        return {}
    persons = {(r.key[0], r.key[-1]): r for r in referents if r.type == "PERSON" and r.key[1:]}
    found = {}
    for match in _ADDRESS.finditer(text):
        shown = _SHOWN.search(text, max(0, match.start() - 80), match.start())
        spellings = [shown[1] if shown else "", match[0].partition("@")[0]]
        for parts in (_LETTERS.findall(spelling.lower()) for spelling in spellings):
            ends = (
                [(parts[0], parts[-1]), (parts[-1], parts[0]), (*parts[1:2], parts[0])]
                if parts
                else []
            )
            if person := next((persons[pair] for pair in ends if pair in persons), None):
                found[match[0].casefold()] = person.reference()
                break
    return found


def _implied(referent: Referent) -> Iterator[str]:
    """`Orlin` for `Orlin Group, Inc.`; `Janet Wood` and `Wood, Janet` for `Janet A. Wood`."""
    lists, parts = name_words().lists, referent.label.replace(",", "").split()
    if referent.type == "ORG":
        spare = lists.legal_forms | lists.group_words
        while len(parts) > 1 and parts[-1].lower().replace(".", "") in spare:
            parts.pop()
            yield " ".join(parts)
    elif referent.type == "PERSON" and len(parts) > 1:
        surname = parts[-2] if parts[-1].lower().rstrip(".") in lists.generations else parts[-1]
        yield from (surname, f"{parts[0]} {surname}", f"{surname}, {parts[0]}")
