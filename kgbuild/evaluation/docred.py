"""DocRED and Re-DocRED: every relation between a document's given entities."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from pathlib import Path

from kgbuild.core.errors import InputError
from kgbuild.core.records import Document, Triple
from kgbuild.evaluation.data import read_json
from kgbuild.evaluation.labels import Labels, read_labels
from kgbuild.evaluation.scores import Counts, Ranking, Step, percent
from kgbuild.evaluation.task import Request, Task, Triples, joined
from kgbuild.schema import read_schema
from kgbuild.syntax.entities import Mention

# The mapper's threshold with the best F1 on the first 40 documents of the development split.
_THRESHOLD = 0.08
_TYPES = {"PER": "PERSON", "ORG": "ORG", "LOC": "PLACE", "TIME": "DATE", "NUM": "NUMBER"}


@dataclass(frozen=True, slots=True)
class Item:
    """`entities` gives each name's entity. A fact is a subject, a relation's id and an object."""

    document: Document
    mentions: Sequence[Mention]
    entities: Mapping[str, int]
    facts: frozenset[tuple[int, str, int]]


def load(request: Request) -> tuple[list[Item], Labels]:
    """DocRED gives its relations names alone, so each is described as in our `docred.toml`."""
    content = read_json(request.data)
    try:
        items = [_item(str(n), entry) for n, entry in enumerate(content[: request.limit], 1)]
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        cause = "expected DocRED's format: a list of documents with sents, vertexSet and labels"
        raise InputError(f"{request.data}: {cause}") from error
    labels = read_labels(request, "rel_info.json")
    if request.names_only:
        return items, labels
    described = {r.name: r for r in read_schema(Path(__file__).with_name("docred.toml")).relations}
    return items, Labels({id_: described.get(r.name, r) for id_, r in labels.relations.items()})


def task(request: Request) -> Task:
    items, labels = load(request)
    return Task(
        [item.document for item in items],
        lambda triples: score(items, triples, labels),
        {item.document.id: item.mentions for item in items},
        labels.schema,
        _THRESHOLD,
    )


def _item(id_: str, entry: Mapping) -> Item:
    text, spans = joined(list(chain.from_iterable(entry["sents"])))
    starts = [0, *accumulate(map(len, entry["sents"]))]
    mentions = []
    entities: dict[str, int] = {}
    other_names: dict[str, int] = {}
    for number, entity in enumerate(entry["vertexSet"]):
        label = " ".join(max((mention["name"] for mention in entity), key=len).split())
        entities.setdefault(label, number)
        for mention in entity:
            first, after = (starts[mention["sent_id"]] + at for at in mention["pos"])
            start, end = spans[first][0], spans[after - 1][1]
            kind = _TYPES.get(mention["type"], "OTHER")
            mentions.append(Mention(start, end, kind, label, "either"))
            other_names.setdefault(text[start:end], number)
    facts = frozenset((fact["h"], fact["r"], fact["t"]) for fact in entry["labels"])
    return Item(Document(id_, text, lang="en"), mentions, other_names | entities, facts)


def predictions(
    item: Item, triples: Sequence[Triple], labels: Labels
) -> dict[tuple[int, str, int], float]:
    """The distinct facts between given entities that are not denied, with their confidence."""
    found: dict[tuple[int, str, int], float] = {}
    for triple in triples:
        subject = item.entities.get(triple.subject, item.entities.get(triple.subject_text))
        target = item.entities.get(triple.object or "", item.entities.get(triple.object_text or ""))
        if subject is not None and target is not None and not triple.negated:
            fact = (subject, labels.id_of(triple.relation) or triple.relation, target)
            found[fact] = max(triple.confidence, found.get(fact, 0.0))
    return found


def score(items: Sequence[Item], triples: Triples, labels: Labels) -> Ranking:
    steps, rows = [], []
    for item in items:
        found = predictions(item, triples[item.document.id], labels)
        hits = [(confidence, fact in item.facts) for fact, confidence in found.items()]
        steps.append([Step(confidence, 1, hit, hit) for confidence, hit in hits])
        named = {end for subject, _, target in found for end in (subject, target)}
        rows.append(
            {
                "gold": len(item.facts),
                "found": sum(s in named and o in named for s, _, o in item.facts),
                "right": sum(hit for _, hit in hits),
            }
        )
    gold = [len(item.facts) for item in items]
    return Ranking(steps, gold, best_threshold=False, further=Counts.of(rows, _recalls))


def _recalls(totals: Mapping[str, float]) -> dict[str, float]:
    return {
        "entity_recall": percent(totals["found"], totals["gold"]),
        "relation_recall": percent(totals["right"], totals["found"]),
    }
