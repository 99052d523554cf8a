"""KnowledgeNet's sentences, from plain text to standard facts.

Each sentence was read for one or two relations, and is judged on those alone.
"""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from kgbuild.core.errors import InputError
from kgbuild.core.records import Document, Triple
from kgbuild.evaluation.data import read_lines
from kgbuild.evaluation.scores import Counts, precision_recall
from kgbuild.evaluation.task import Request, Task

_CHIEF = re.compile(r"\bC\.?E\.?O\b|chief executive", re.IGNORECASE)
Item = Mapping[str, Any]


def task(request: Request) -> Task:
    items = [_item(place, line) for place, line in read_lines(request.data)][: request.limit]
    documents = [Document(str(n), item["text"], lang="en") for n, item in enumerate(items, 1)]
    return Task(
        documents,
        lambda triples: Counts.of(
            [_count(item, triples[d.id]) for item, d in zip(items, documents, strict=True)],
            lambda total: precision_recall(total["right"], total["given"], total["gold"]),
        ),
        as_written=True,
    )


def judged_relations(item: Item) -> set[str]:
    """The set's `leads` is chief executives alone, so it judges no other kind of head."""
    return set(item["read_for"]) - (set() if _CHIEF.search(item["text"]) else {"leads"})


def _item(place: str, line: str) -> Item:
    try:
        item = json.loads(line)
        _count(item, [])
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f'{place}: not a sentence with "text", "read_for" and "facts"') from error
    return item


def _count(item: Item, triples: Sequence[Triple]) -> dict[str, float]:
    """Facts of one `group` are one fact under several mentions. One with none is optional."""
    judged = judged_relations(item)
    claims = {
        (relation, triple.subject_text, triple.object_text or "")
        for triple in triples
        if triple.fact and triple.standard
        for relation in judged & _counts_as(triple.relation)
    }
    gold = {fact["group"] for fact in item["facts"]} - {None}
    found: set[int] = set()
    wrong = 0
    for claim in sorted(claims):
        groups = [fact["group"] for fact in item["facts"] if _states(claim, fact, item["text"])]
        wrong += not groups
        found |= set([group for group in groups if group in gold - found][:1])
    return {"right": len(found), "given": len(found) + wrong, "gold": len(gold)}


def _counts_as(relation: str) -> set[str]:
    """The set has one property for employees, members and officers."""
    return {relation, "works_for"} if relation in ("leads", "member_of") else {relation}


def _states(claim: tuple[str, str, str], fact: Item, text: str) -> bool:
    relation, first, second = claim

    def at(wording: str, end: str) -> bool:
        start, stop = fact[end]["span"]
        places = re.finditer(re.escape(wording), text)
        return any(place.start() < stop and start < place.end() for place in places)

    turned = relation == "married_to" and at(second, "subject") and at(first, "object")
    return relation == fact["relation"] and (
        turned or (at(first, "subject") and at(second, "object"))
    )
