"""Decides by their qualifiers which records of one relation and pair of nodes are one claim."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from kgbuild.core.records import VALUE_TYPES
from kgbuild.core.spelling import Words, words
from kgbuild.graph import words as lists
from kgbuild.graph.literals import read_value
from kgbuild.graph.model import Detail, Placed
from kgbuild.graph.placing import noun
from kgbuild.graph.time import Period, period_of

Particulars = frozenset[tuple[str, str]]
Variants = Iterator[tuple[Particulars, list[Placed]]]

# With more distinct claims than this between two nodes, only identical ones are folded.
MOST_COMPARED = 50


def particulars(details: Iterable[Detail], lang: str) -> Particulars:
    def identity(detail: Detail) -> str:
        if detail.type in VALUE_TYPES:
            return read_value(detail.label, detail.type, lang).text
        return detail.node.id if detail.node else " ".join(noun(detail.label))

    return frozenset(((detail.role or "").lower(), identity(detail)) for detail in details)


def _identical(group: Sequence[Placed]) -> dict[Particulars, list[Placed]]:
    """ "Last year" in two documents may be two years, so a relative date counts as its value."""
    variants: dict[Particulars, list[Placed]] = defaultdict(list)
    for row in group:
        details = (
            d._replace(label=d.value) if isinstance(d.value, str) and _is_relative(d) else d
            for d in row.details
        )
        variants[particulars(details, row.statement.lang)].append(row)
    return variants


def _is_relative(detail: Detail) -> bool:
    return str(detail.value)[:4] not in detail.label


def open_variants(group: list[Placed]) -> Variants:
    """ "Sold it to Orlin" and "sold it to Borel" are two claims, but the fact "sold it" is further
    evidence for "sold it to Orlin" when nothing else is said."""
    variants = _identical(group)
    fullest = max(variants, key=len)
    if group[0].statement.triple.fact and all(variant <= fullest for variant in variants):
        yield fullest, group
    else:
        yield from variants.items()


@dataclass(slots=True)
class _Post:
    """One post, deal or payment: the records that agree on it."""

    particulars: Particulars
    rows: list[Placed] = field(default_factory=list)
    wordings: list[tuple[Sequence[Detail], Period]] = field(default_factory=list)


def standard_variants(group: list[Placed]) -> Variants:
    """ "CEO since 2019" and "Chief Executive Officer since May 2019" are one post.

    A record that would fit two posts is evidence for neither. A denial is only ever its own.
    """
    variants = _identical(group)
    if not 1 < len(variants) <= MOST_COMPARED or group[0].statement.triple.negated:
        yield from variants.items()
        return
    posts: list[_Post] = []
    for key in sorted(variants, key=lambda key: (-len(key), -len(repr(sorted(key))), sorted(key))):
        rows = variants[key]
        said = rows[0].details, period_of(row.statement.triple for row in rows)
        fits = [post for post in posts if all(_compatible(said, old) for old in post.wordings)]
        if len(fits) != 1:
            posts.append(_Post(key))
        post = fits[0] if len(fits) == 1 else posts[-1]
        post.rows += rows
        post.wordings.append(said)
    yield from ((post.particulars, post.rows) for post in posts)


def _compatible(
    first: tuple[Sequence[Detail], Period], second: tuple[Sequence[Detail], Period]
) -> bool:
    if not first[1].agrees(second[1]):
        return False
    for role in {detail.role for detail in first[0]} & {detail.role for detail in second[0]}:
        ours, theirs = ([d for d in details if d.role == role] for details, _ in (first, second))
        if not any(alike(one, other) for one in ours for other in theirs):
            return False
    return True


def alike(first: Detail, second: Detail) -> bool:
    """Whether two qualifiers may say the same, one perhaps more exactly."""
    if first.node or second.node:
        return first.node is second.node
    if isinstance(first.value, str) and isinstance(second.value, str):
        return _starts_alike(first.value, second.value)
    if first.value is not None and second.value is not None:
        return first.value == second.value and len({first.unit, second.unit} - {None}) < 2
    if "title" in (first.role, second.role):
        return any(_same_title(a, b) for a in _titles(first.label) for b in _titles(second.label))
    return noun(first.label) == noun(second.label)


def _starts_alike(first: str, second: str) -> bool:
    return first.startswith(second) or second.startswith(first)


def _titles(label: str) -> Iterator[Words]:
    """ "President and CEO" is two titles."""
    for part in re.split(rf",|&|\b(?:{'|'.join(sorted(lists.AND))})\b", label):
        if title := tuple(w for w in words(part) if w.isalnum() and w not in lists.SMALL_WORDS):
            yield title


def _same_title(first: Words, second: Words) -> bool:
    """ "Chair" and "chairman"; "CEO" and "chief executive"; but not "director" and its general."""
    short, full = sorted((first, second), key=len)
    if len(short) == 1 and len(full) > 1:
        return _starts_alike("".join(word[0] for word in full), short[0]) and len(short[0]) <= 4
    return all(map(_starts_alike, short, full))


def combined(details: Iterable[Detail]) -> tuple[Detail, ...]:
    """Each particular once, in its fullest wording."""
    kept: list[Detail] = []
    for detail in details:
        same = (n for n, old in enumerate(kept) if old.role == detail.role and alike(old, detail))
        if (place := next(same, None)) is None:
            kept.append(detail)
        else:
            kept[place] = max(kept[place], detail, key=lambda d: (len(str(d.value)), len(d.label)))
    return tuple(kept)
