"""Records with `clear` false: which end is the unclear one, and whether an alias names it."""

from collections.abc import Sequence
from dataclasses import replace

from kgbuild.core.records import UNNAMED_TYPES, VALUE_TYPES
from kgbuild.core.spelling import words
from kgbuild.graph import words as lists
from kgbuild.graph.decisions import Selectors
from kgbuild.graph.model import Statement, Term
from kgbuild.graph.name_parts import name_key, split_legal_form

# A record does not say which end is unclear, so each is ranked by how likely it is to be.
SOUND, NAMED_ELSEWHERE, PARTY, TITLE, NOUN, REFERENCE = range(6)


def settle(statements: Sequence[Statement], aliased: Selectors) -> set[tuple[str, str]]:
    """Mark as clear each record whose unclear ends an alias names.

    Gives the other unclear ends, by document and label: no other document may share them.
    """
    unclear = [statement for statement in statements if not statement.triple.clear]
    clear = (s for s in statements if s.triple.clear) if unclear else ()
    known = {(doc, end.label) for s in clear for end in s.ends() for doc in (s.doc, None)}
    local: set[tuple[str, str]] = set()
    for statement in unclear:
        doc = statement.doc
        ranks = {end: _rank(end, doc, known) for end in statement.ends()}
        chosen = {end: aliased.matching(end, doc) for end in ranks}
        # Whoever names an end for one document has found it unclear.
        named = [
            max(rank, TITLE) if any(name.doc for name in chosen[end]) else rank
            for end, rank in ranks.items()
            if chosen[end]
        ]
        left = {end: rank for end, rank in ranks.items() if not chosen[end]}
        if named and max(named) > max(left.values(), default=-1):
            statement.triple = replace(statement.triple, clear=True)
        else:
            least = min(max(NAMED_ELSEWHERE, *ranks.values()), TITLE)
            local.update((doc, end.label) for end, rank in left.items() if rank >= least)
    return local


def _rank(end: Term, doc: str, known: set[tuple[str | None, str]]) -> int:
    """From "Orlin Group plc", through "Buyer" and "Exhibit B", to "the unit" and "it"."""
    if end.type in VALUE_TYPES:
        return SOUND
    if end.type in UNNAMED_TYPES:
        definite = words(end.text or end.label)[0] in lists.DEFINITE and end.label.islower()
        return REFERENCE if definite or end.type == "UNRESOLVED" else NOUN
    if (doc, end.label) in known or split_legal_form(name_key(end.label))[1]:
        return SOUND
    if (None, end.label) in known:
        return NAMED_ELSEWHERE
    defined = words(end.text or end.label)[0] in lists.DEFINITE
    return PARTY if end.type in ("PERSON", "ORG", "PLACE") and not defined else TITLE
