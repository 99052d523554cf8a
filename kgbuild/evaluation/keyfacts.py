"""Whole documents against their key facts. `NAME.EXT.json` holds the labels of `NAME.EXT`."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from kgbuild.core.errors import InputError
from kgbuild.core.options import ReadOptions
from kgbuild.core.outcome import Failure
from kgbuild.core.records import UNNAMED_TYPES, Document, Triple
from kgbuild.documents import Input, discover, read_input
from kgbuild.documents.language import language_of
from kgbuild.evaluation.data import read_json
from kgbuild.evaluation.scores import Counts, percent, precision_recall
from kgbuild.evaluation.task import Request, Task
from kgbuild.schema.standard import EITHER_ORDER, IMPLIED

Key = tuple[str, str, str]
# What follows from a key fact is neither right nor wrong.
_FOLLOWS = IMPLIED | {
    "leads": ("works_for", "member_of"),
    "member_of": ("works_for", "part_of"),
    "part_of": ("located_in",),
    "located_in": ("part_of",),
    "acquired": ("owns", "~subsidiary_of"),
    "owns": ("invested_in",),
    "produces": ("~created_by",),
}
_NOISE = frozenset({
    "the", "mr", "mrs", "ms", "dr", "inc", "incorporated", "corp", "corporation", "co", "company",
    "ltd", "limited", "llc", "lp", "llp", "plc", "sa", "ag", "gmbh", "spa", "nv",
})  # fmt: skip
_COLUMNS = ("right", "wrong", "gold", "linked", "particulars", "carried")


def task(request: Request) -> Task:
    files = sorted(request.data.rglob("*.*.json"))[: request.limit]
    cases = [(_labels(file), _documents(file.with_suffix(""), request)) for file in files]
    return Task(
        [document for _, documents in cases for document in documents],
        lambda triples: Counts.of(
            [_count(labels, [t for d in some for t in triples[d.id]]) for labels, some in cases],
            _figures,
        ),
        as_written=True,
    )


def _labels(file: Path) -> Mapping[str, Any]:
    labels = read_json(file)
    try:
        _count(labels, [])
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f'{file}: not labels with "entities" and "facts" ({error})') from error
    return labels


def _documents(file: Path, request: Request) -> list[Document]:
    documents = []
    for found in discover([file], ReadOptions()):
        for item in read_input(found, ReadOptions()) if isinstance(found, Input) else [found]:
            if isinstance(item, Failure):
                raise InputError(str(item))
            if isinstance(item, Document):
                documents.append(replace(item, lang=language_of(item, request.lang)))
    return documents


def _figures(total: Mapping[str, float]) -> dict[str, float]:
    return precision_recall(total["right"], total["right"] + total["wrong"], total["gold"]) | {
        "linked": percent(total["linked"], total["gold"]),
        "particulars": percent(total["carried"], total["particulars"]),
    }


def _count(labels: Mapping[str, Any], triples: Sequence[Triple]) -> dict[str, float]:
    names = {
        name: {_key(form) for form in (name, *entity.get("names", ()))}
        for name, entity in labels["entities"].items()
    }
    given: dict[Key, list[Triple]] = defaultdict(list)
    joined = set()
    for triple in (triple for triple in triples if triple.fact):
        subject, target = _key(triple.subject), _key(triple.object or "")
        if triple.standard and not {triple.subject_type, triple.object_type} & (
            UNNAMED_TYPES - {"DATE"}
        ):
            given[subject, triple.relation, target].append(triple)
        joined |= {
            frozenset((subject, end))
            for end in (target, *(_key(q.label) for q in triple.qualifiers))
        }
    count: Counter[str] = Counter()
    allowed: set[Key] = set()
    for fact in (fact for fact in labels["facts"] if fact.get("stated", True)):
        subjects, targets = names[fact["subject"]], names[fact["object"]]
        right = _keys(subjects, [fact["relation"], *fact.get("also", ())], targets)
        allowed |= right | _keys(subjects, _FOLLOWS.get(fact["relation"], ()), targets)
        if not fact.get("optional"):
            found = [triple for key in right for triple in given.get(key, ())]
            kinds = [kind for kind in ("title", "date", "amount") if found and fact.get(kind)]
            count.update(
                gold=1,
                right=bool(found),
                linked=any(frozenset((s, o)) in joined for s in subjects for o in targets),
                particulars=len(kinds),
                carried=sum(_carries(found, kind, str(fact[kind])) for kind in kinds),
            )
    count["wrong"] = len(given.keys() - allowed)
    return {column: count[column] for column in _COLUMNS}


def _keys(subjects: set[str], relations: Iterable[str], targets: set[str]) -> set[Key]:
    keys = set()
    for relation in relations:
        for subject, target in ((s, o) for s in subjects for o in targets):
            if not relation.startswith("~"):
                keys.add((subject, relation, target))
            if relation.startswith("~") or relation in EITHER_ORDER:
                keys.add((target, relation.lstrip("~"), subject))
    return keys


def _carries(triples: Sequence[Triple], kind: str, value: str) -> bool:
    """A title by any of its words; a date or an amount by its first number."""
    said = " ".join(f"{q.label} {q.value or ''}" for t in triples for q in t.qualifiers)
    if kind == "title":
        return bool(set(_key(value).split()) & set(_key(said).split()) - {"of", "and"})
    number = re.search(r"\d(?:[\d,.]*\d)?", value)
    return (number[0] if number else value) in said


def _key(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.replace(".", "").replace("&", " and ")).casefold()
    words = re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c)))
    return " ".join(word for word in words if word not in _NOISE)
