"""Pairs each standard record with the open one for the same fact: `leads` with `serve_as`.

The two have the same sentence, stance and pair of nodes. Where a sentence says several things of
one pair, their words decide.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from kgbuild.core.records import VALUE_TYPES
from kgbuild.core.spelling import Words, words
from kgbuild.graph import words as lists
from kgbuild.graph.model import Node, Placed, Term
from kgbuild.graph.name_parts import name_key
from kgbuild.schema import general_schema
from kgbuild.schema.standard import IMPLIED

_STEM = 5
_ENDING = re.compile("(?<=..)(ed|ers?|es?|s)$")


def partners(standard: Sequence[Placed], others: Sequence[Placed]) -> dict[Placed, Placed]:
    """For each of `others` that words a row of `standard`, that row."""
    hosts: dict[object, list[Placed]] = defaultdict(list)
    for row in standard:
        hosts[_setting(row)].append(row)
    guests: dict[object, list[Placed]] = defaultdict(list)
    for row in others if hosts else ():
        if (setting := _setting(row)) in hosts:
            guests[setting].append(row)
    return {g: host for key, rows in guests.items() for g, host in _matched(rows, hosts[key])}


def _setting(row: Placed) -> object:
    triple = row.statement.triple
    text = triple.source and triple.source.text  # a record written by hand may lack offsets
    return row.statement.sentence, text, triple.negated, triple.modality


def _matched(guests: list[Placed], hosts: list[Placed]) -> Iterator[tuple[Placed, Placed]]:
    """First those that share a word; then the rest, where one standard claim is left for them."""
    linked = {g: [h for h in hosts if _same_ends(g, h) or _through_noun(g, h)] for g in guests}
    worded = set()
    for guest in guests:
        best = max(linked[guest], key=lambda host: _affinity(guest, host), default=None)
        if best and _affinity(guest, best):
            del linked[guest]
            worded.add(best.claim)
            yield guest, best
    for guest, found in linked.items():
        left = [h for h in found if h.claim not in worded and _may_word(guest, h)]
        if len({host.claim for host in left}) == 1:
            yield guest, left[0]


def end_of(node: Node | None) -> object:
    """A date or a number is a leaf of its claim, so it is compared by its wording."""
    return node.label if node and node.type in VALUE_TYPES else node


def _same_ends(guest: Placed, host: Placed) -> bool:
    return {guest.subject, end_of(guest.object)} == {host.subject, end_of(host.object)}


def _through_noun(guest: Placed, host: Placed) -> bool:
    """One end is shared, and the other is "President of Tyson Foods" for "Tyson Foods"."""
    if guest.object is None or guest.statement.tail is None or host.statement.tail is None:
        return False
    ends = {host.subject: host.statement.head, host.object: host.statement.tail}
    sides = (guest.subject, guest.object, guest.statement.tail)
    for shared, node, term in (sides, (guest.object, guest.subject, guest.statement.head)):
        if shared in ends and node not in ends and term.type not in ("CLAUSE", "DATE"):
            other = host.object if shared is host.subject else host.subject
            if not node.named and any(detail.node is other for detail in guest.details):
                return True
            if other and _names(term, node, ends[other]):
                return True
    return False


def _names(term: Term, node: Node, other: Term) -> bool:
    """ "Tyson Foods Europe" is a name of its own; "President of Tyson Foods" is not."""
    parts = name_key(term.label)
    for name in {name_key(other.label), name_key(other.text or other.label)}:
        for place in range(len(parts) - len(name) + 1):
            if parts[place : place + len(name)] == name:
                return not node.named or (place > 1 and parts[0] in lists.TITLES)
    return False


def _stems(parts: Words) -> frozenset[str]:
    idle = lists.SMALL_WORDS, lists.AUXILIARIES, lists.AGENTS["en"]
    kept = [part for part in parts if len(part) > 2 and not any(part in each for each in idle)]
    return frozenset(_ENDING.sub("", part)[:_STEM] for part in kept)


@lru_cache(maxsize=1 << 14)
def _stems_of(text: str) -> frozenset[str]:
    return _stems(words(text.replace("_", " ")))


@cache
def _wordings() -> dict[str, frozenset[str]]:
    relations = general_schema().relations
    return {r.name: _stems_of(" ".join([r.name, *r.examples])) for r in relations}


def _affinity(guest: Placed, host: Placed) -> int:
    """How many words the open claim shares with the standard relation or with its title."""
    triple, relation = guest.statement.triple, host.statement.relation
    said = _stems_of(f"{guest.statement.relation} {triple.predicate}")
    if not _same_ends(guest, host):
        said |= _stems_of(f"{triple.subject} {triple.object}")
        said -= _stems_of(f"{host.statement.triple.subject} {host.statement.triple.object}")
    titles = " ".join(detail.label for detail in host.details if detail.role == "title")
    return len(said & (_wordings().get(relation, _stems_of(relation)) | _stems_of(titles)))


def _may_word(guest: Placed, host: Placed) -> bool:
    """With no word in common: `sue` is not `subsidiary_of`, nor "shares in Orlin" a post there."""
    if not _same_ends(guest, host):
        roles = [d.role for d in guest.details if d.node in (host.subject, host.object)]
        return not roles or any(words(role or "")[0] in lists.GENITIVE for role in roles)
    relation = host.statement.relation
    kin = {relation, *(name.lstrip("~") for name in IMPLIED.get(relation, ()))}
    kin.update(name for name, implied in IMPLIED.items() if relation in implied)
    verb = _stems_of(guest.statement.relation.partition("_")[0])
    named = {name for name in _wordings() if verb & _stems_of(name.partition("_")[0])}
    return not named or not named.isdisjoint(kin)
