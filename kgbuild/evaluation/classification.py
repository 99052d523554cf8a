"""FewRel, SMiLER and RELX: one sentence, two given entities, and the relation between them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from kgbuild.core.errors import InputError
from kgbuild.core.records import Document, Triple
from kgbuild.evaluation.data import read_json, read_lines
from kgbuild.evaluation.labels import Labels, read_labels
from kgbuild.evaluation.scores import Counts, percent, precision_recall
from kgbuild.evaluation.task import Request, Task, Triples, joined
from kgbuild.schema import Relation
from kgbuild.syntax.entities import Mention

NO_RELATION = "no_relation"
# Most of their pairs are related, so the mapper should seldom answer "none".
_TAGGED_THRESHOLD = 0.02
_TAG = re.compile(r"(</?e[12]>)")
_RELX_LABEL = re.compile(r"(.+?)(?:\((e1,e2|e2,e1)\))?")
_RELX_SUBJECTS = {"org": ("ORG",), "per": ("PERSON",)}


@dataclass(frozen=True, slots=True)
class Item:
    """The mentions of the relation's subject and object, and its id."""

    text: str
    subject: tuple[Mention, ...]
    object: tuple[Mention, ...]
    label: str
    lang: str | None = None


def fewrel(request: Request) -> Task:
    """The pair's order is given, and every pair is related."""
    content = read_json(request.data)
    try:
        groups = [[_fewrel_item(entry, id_) for entry in some] for id_, some in content.items()]
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        cause = "expected FewRel's format: each relation's items, with tokens, h and t"
        raise InputError(f"{request.data}: {cause}") from error
    # Taken in turn, so that --limit keeps the relations balanced.
    items = list(filter(None, chain.from_iterable(zip_longest(*groups))))
    labels = read_labels(request, "pid2name.json").only(content, request.data)
    return _task(request, items, labels, directed=True, threshold=0.0)


def _fewrel_item(entry: Mapping, label: str) -> Item:
    text, spans = joined(entry["tokens"])

    def mentions(key: str, role: str) -> tuple[Mention, ...]:
        found = [(spans[at[0]][0], spans[at[-1]][1]) for at in entry[key][2]]
        name = text[slice(*found[0])]
        return tuple(Mention(start, end, "", name, role) for start, end in found)

    return Item(text, mentions("h", "subject"), mentions("t", "object"), label)


def smiler(request: Request) -> Task:
    """Its labels have no direction, so either one is right."""
    items = []
    for place, line in read_lines(request.data):
        fields = line.split("\t")
        if len(fields) < 5:
            raise InputError(f"{place}: expected id, entity_1, entity_2, label, text and lang")
        if fields[3] != "label":
            lang = fields[5].strip() if len(fields) > 5 else None
            items.append(replace(_tagged(fields[4], fields[3], place), lang=lang))
    names = sorted({item.label for item in items} - {NO_RELATION})
    labels = _given_or(request, {name: Relation(name) for name in names})
    return _task(request, items, labels, directed=False, threshold=_TAGGED_THRESHOLD)


def relx(request: Request) -> Task:
    """The direction is part of the label, and has to be found."""
    lines = [(place, line) for place, line in read_lines(request.data) if line[:8] != "Comment:"]
    if len(lines) % 2:
        raise InputError(f"{lines[-1][0]}: expected a line of id and sentence, then its label")
    items = []
    for (place, line), (_, answer) in zip(lines[::2], lines[1::2], strict=True):
        label, order = _RELX_LABEL.fullmatch(answer.strip()).groups()  # type: ignore[union-attr]
        item = _tagged(line.partition("\t")[2], label, place)
        swapped = replace(item, subject=item.object, object=item.subject)
        items.append(swapped if order == "e2,e1" else item)
    names = sorted({item.label for item in items} - {NO_RELATION})
    labels = _given_or(request, {name: _relx_relation(name) for name in names})
    return _task(request, items, labels, directed=True, threshold=_TAGGED_THRESHOLD)


def _relx_relation(label: str) -> Relation:
    """ "per:spouse" is the relation "spouse (per)", whose subject is a person."""
    kind, _, name = label.rpartition(":")
    return Relation(f"{name} ({kind})" if kind else name, "", (), _RELX_SUBJECTS.get(kind, ()))


def _given_or(request: Request, own: Mapping[str, Relation]) -> Labels:
    return read_labels(request, "").only(own, request.data) if request.labels else Labels(own)


def _tagged(marked: str, label: str, place: str) -> Item:
    """From "<e1>Orlin</e1> bought <e2>Borel</e2>.", which may be quoted as a CSV field is."""
    marked = marked.strip()
    if marked[:1] == marked[-1:] == '"':
        marked = marked[1:-1].replace('""', '"')
    text = ""
    at = {}
    for part in _TAG.split(marked):
        if _TAG.fullmatch(part):
            at[part] = len(text)
        else:
            text += part.lstrip() if text[-1:].isspace() else part
    if len(at) < 4:
        raise InputError(f"{place}: the sentence must mark its entities with <e1> and <e2>")
    spans = [(at[f"<e{n}>"], at[f"</e{n}>"]) for n in "12"]
    first, second = (Mention(a, b, "", text[a:b].strip(), "either") for a, b in spans)
    return Item(text, (first,), (second,), label)


def _task(
    request: Request, items: Sequence[Item], labels: Labels, *, directed: bool, threshold: float
) -> Task:
    items = items[: request.limit]
    lang = request.language([item.text for item in items])
    documents = [
        Document(str(n), item.text, lang=item.lang or lang) for n, item in enumerate(items, 1)
    ]
    pairs = list(zip(documents, items, strict=True))

    def score(triples: Triples) -> Counts:
        rows = [_counts(item, triples[document.id], labels, directed) for document, item in pairs]
        return Counts.of(rows, _figures)

    mentions = {document.id: (*item.subject, *item.object) for document, item in pairs}
    return Task(documents, score, mentions, labels.schema, threshold)


def _names(triple: Triple, item: Item) -> tuple[str | None, str | None]:
    """Which of the item's entities each end is. Part of a name, or more than it, will do."""
    given = {"subject": item.subject[0].label, "object": item.object[0].label}

    def which(*wordings: str | None) -> str | None:
        texts = [text.casefold() for text in wordings if text]
        names = [(role, name.casefold()) for role, name in given.items()]
        exact = (role for text in texts for role, name in names if text == name)
        nested = (role for text in texts for role, name in names if text in name or name in text)
        return next(chain(exact, nested), None)

    return which(triple.subject, triple.subject_text), which(triple.object, triple.object_text)


def _counts(
    item: Item, triples: Sequence[Triple], labels: Labels, directed: bool
) -> dict[str, float]:
    """The answer is the most confident triple between the two entities."""
    forward, backward = ("subject", "object"), ("object", "subject")
    order_is_given = item.subject[0].role == "subject"
    ends = [_names(triple, item) for triple in triples]
    between = [
        (triple, pair)
        for triple, pair in zip(triples, ends, strict=True)
        if pair == forward or (pair == backward and not order_is_given)
    ]
    related = item.label != NO_RELATION
    right = False
    if between:
        triple, pair = max(between, key=lambda found: found[0].confidence)
        right = labels.id_of(triple.relation) == item.label and (pair == forward or not directed)
    return {
        "items": 1,
        "correct": right if related else not between,
        "right": right,
        "predicted": bool(between),
        "gold": related,
        "found": related and {*chain.from_iterable(ends)}.issuperset(forward),
    }


def _figures(totals: Mapping[str, float]) -> dict[str, float]:
    return {
        "accuracy": percent(totals["correct"], totals["items"]),
        **precision_recall(totals["right"], totals["predicted"], totals["gold"]),
        "entity_recall": percent(totals["found"], totals["gold"]),
        "relation_recall": percent(totals["right"], totals["found"]),
    }
