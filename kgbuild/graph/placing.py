"""The node that each argument stands for.

A name has one node in the corpus. Anything else is shared only as far as its words carry:

    "lithium"                      a kind of thing: the corpus
    "the plant"                    a particular thing: its document
    "it", "people"                 says nothing by itself: its sentence
    "2019", "a plant", a clause    only what is said of a subject: a leaf of that subject
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from kgbuild.graph import words as lists
from kgbuild.graph.entities import MentionKey, best_label, best_type, slug
from kgbuild.graph.model import Detail, Node, Placed, Statement, Term
from kgbuild.graph.names import Words, is_short_form, words
from kgbuild.graph.values import read_value
from kgbuild.records import UNNAMED_TYPES, VALUE_TYPES, digest


def place(statements: Sequence[Statement], entities: Mapping[MentionKey, Node]) -> list[Placed]:
    topics = {
        (scope, noun(s.head.label))
        for s in statements
        if s.head.type == "CONCEPT"
        for scope in (s.doc, s.sentence)
    }
    nodes: dict[tuple[object, ...], Node] = {}

    def node_of(term: Term, statement: Statement, owner: Node | None) -> Node:
        if entity := entities.get((statement.doc, term.label, term.type)):
            return entity
        key = (term.type, *_identity(term, statement, owner, topics))
        if key not in nodes:
            nodes[key] = Node(f"{slug(term.label)}_{digest(key)[:12]}", term.label, term.type)
        return nodes[key]

    placed = []
    for statement in statements:
        subject = node_of(statement.head, statement, None)
        target = node_of(statement.tail, statement, subject) if statement.tail else None
        details = tuple(
            _detail(q.role, q.label, q.type, entities.get((statement.doc, q.label, q.type)))
            for q in statement.triple.qualifiers
        )
        placed.append(Placed(statement, subject, target, details))
    return placed


def _detail(role: str | None, label: str, type_: str, node: Node | None) -> Detail:
    return Detail(role, node.label, node.type, node) if node else Detail(role, label, type_)


def noun(label: str) -> Words:
    """A common noun's words, without its article."""
    parts = words(label)
    return parts[1:] if len(parts) > 1 and parts[0] in ("the", "a", "an") else parts


def _identity(
    term: Term, statement: Statement, owner: Node | None, topics: set[tuple[object, Words]]
) -> tuple[object, object]:
    """How far a term that is no name is shared, and what it must have in common there."""
    sentence, name = statement.sentence, noun(term.label)
    leaf = (owner.id, statement.relation) if owner else sentence
    if term.type in VALUE_TYPES:
        lang = statement.triple.source.lang if statement.triple.source else "en"
        return leaf, read_value(term.label, term.type, lang)
    if term.type != "CONCEPT":
        return (leaf if term.type == "CLAUSE" else sentence), name
    first = words(term.text or term.label)[0]
    definite = first in lists.DEFINITE
    if len(name) == 1 and not lists.GENERIC.isdisjoint({name[0], name[0].removesuffix("s")}):
        if (sentence, name) in topics:
            return sentence, name
        return ((statement.doc, leaf) if definite or statement.relation != "is_a" else leaf), name
    if statement.relation == "is_a" and owner:
        return leaf, name
    if not (definite or first in lists.INDEFINITE or first[:1].isdigit()):
        return None, name
    return (statement.doc if definite or (statement.doc, name) in topics else leaf), name


def place_as_given(statements: Sequence[Statement]) -> list[Placed]:
    """Follow the ids in records that `graph` wrote, which hold the analyst's decisions."""
    nodes: dict[str, Node] = {}
    seen: dict[str, tuple[Counter[str], Counter[str]]] = defaultdict(lambda: (Counter(), Counter()))

    def node_of(id_: str, label: str, type_: str) -> Node:
        seen[id_][0][label] += 1
        seen[id_][1][type_] += 1
        return nodes.setdefault(id_, Node(id_, label, type_))

    placed = []
    for statement in statements:
        triple, head, tail = statement.triple, statement.head, statement.tail
        ids = [triple.subject_id or "", triple.object_id or ""]
        subject_id, object_id = ids[::-1] if statement.swapped else ids
        given = triple.extra.get("qualifier_ids")
        named = dict(enumerate(given)) if isinstance(given, list) else {}
        details = tuple(
            Detail(q.role, q.label, q.type, node_of(str(named[n]), q.label, q.type))
            if named.get(n)
            else Detail(q.role, q.label, q.type)
            for n, q in enumerate(triple.qualifiers)
        )
        subject = node_of(subject_id, head.label, head.type)
        target = node_of(object_id, tail.label, tail.type) if tail else None
        placed.append(Placed(statement, subject, target, details))
    for id_, (labels, types) in seen.items():
        chosen = Counter({label: n for label, n in labels.items() if slug(label) == id_})
        nodes[id_].label, nodes[id_].type = best_label(chosen or labels), best_type(types)
    for row in placed:
        row.details = tuple(_detail(*detail) for detail in row.details)
    return placed


def describe(placed: Sequence[Placed]) -> None:
    """Fill in each node's aliases and its count of mentions."""
    last: dict[Node, tuple[str, int, int]] = {}
    wordings: dict[Node, set[tuple[str, str]]] = defaultdict(set)
    for row in placed:
        statement, sentence = row.statement, row.statement.sentence
        terms = [(row.subject, statement.head), (row.object, statement.tail)]
        terms += [
            (detail.node, Term(q.label, q.type, q.text))
            for detail, q in zip(row.details, statement.triple.qualifiers, strict=True)
        ]
        for node, term in terms:
            if node is None or term is None:
                continue
            if last.get(node) != sentence:
                last[node] = sentence
                node.mentions += 1
            if node.type not in UNNAMED_TYPES and not node.label == term.label == term.text:
                wordings[node].add((term.label, term.text))
    for node, pairs in wordings.items():
        names = {label for label, _ in pairs}
        names.update(text for label, text in pairs if _is_alias(text, label))
        node.aliases = tuple(sorted(names - {node.label}))


def _is_alias(text: str, label: str) -> bool:
    return (
        not text.startswith("The ")
        and not text.endswith(("'s", "’s"))
        and is_short_form(text, label)
    )
