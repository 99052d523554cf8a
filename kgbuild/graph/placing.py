"""Assigns each argument to a node.

A name has one node in the corpus. Anything else is shared only as far as its words carry:

    "lithium"                      a kind of thing: the corpus
    "the plant", "Merger"          a particular thing: its document
    "it", "people"                 says nothing by itself: its claim
    "2019", "a plant", a clause    only what is said of a subject: a leaf of that subject
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from kgbuild.core.records import VALUE_TYPES, Qualifier, digest
from kgbuild.graph import words as lists
from kgbuild.graph.entities import MentionKey, best_label, best_type, slug, type_named
from kgbuild.graph.literals import read_value
from kgbuild.graph.model import PLAIN_ROLES, Detail, Node, Placed, Statement, Term
from kgbuild.graph.name_parts import Words, is_short_form, words
from kgbuild.graph.time import date_in
from kgbuild.values import value_of

THEME_SENTENCES = 5


def place(statements: Sequence[Statement], entities: Mapping[MentionKey, Node]) -> list[Placed]:
    topics = {(s.doc, noun(s.head.label)) for s in statements if s.head.type == "CONCEPT"}
    themes = _themes(statements)
    nodes: dict[tuple[object, ...], Node] = {}

    def node_of(term: Term, statement: Statement, owner: Node | None) -> Node:
        if entity := entities.get((statement.doc, term.label, term.type)):
            return entity
        if term.type == "CONCEPT" and statement.relation != "is_a":
            term = themes.get((statement.doc, term.label), term)
        key = (term.type, *_identity(term, statement, owner, topics))
        if key not in nodes:
            nodes[key] = Node(f"{slug(term.label)}_{digest(key)[:12]}", term.label, term.type)
        return nodes[key]

    placed = []
    for statement in statements:
        subject = node_of(statement.head, statement, None)
        target = node_of(statement.tail, statement, subject) if statement.tail else None
        details = tuple(
            _detail(q, entities.get((statement.doc, q.label, q.type)), statement)
            for q in statement.triple.qualifiers
        )
        placed.append(Placed(statement, subject, target, details))
    return placed


def _themes(statements: Sequence[Statement]) -> dict[tuple[str, str], Term]:
    """Where a document is about "ducks", "the duck" and "a duck" stand for that kind too."""
    sentences: dict[tuple[str, str], set[object]] = defaultdict(set)
    for statement in statements:
        label, type_, text = statement.head
        if type_ == "CONCEPT" and label.endswith("s") and label.lower() == text.lower():
            sentences[statement.doc, label].add(statement.sentence)
    return {
        (doc, form): Term(label, "CONCEPT", label)
        for (doc, label), found in sentences.items()
        if len(found) >= THEME_SENTENCES
        for form in (label, label.removesuffix("s"))
    }


def _detail(qualifier: Qualifier, node: Node | None, statement: Statement) -> Detail:
    role, label, value, unit = qualifier.role, qualifier.label, qualifier.value, qualifier.unit
    if node and role not in PLAIN_ROLES:
        return Detail(role, node.label, node.type, node)
    type_ = PLAIN_ROLES.get(role, qualifier.type)
    if date := date_in(qualifier, statement.triple):
        return Detail(role, label, "DATE", None, date)
    if type_ != "NUMBER":
        return Detail(role, label, type_)
    if not isinstance(value, int | float) or not math.isfinite(value):
        value, unit = value_of(label, type_, statement.lang)
    return Detail(role, label, type_, None, value, unit)


def noun(label: str) -> Words:
    """A common noun's words, without its article."""
    parts = words(label)
    return parts[1:] if len(parts) > 1 and parts[0] in ("the", "a", "an") else parts


def _is_generic(name: Words) -> bool:
    """As are "people", "five companies" and "multiple users"."""
    *quantifiers, head = name
    counted = all(word in lists.INDEFINITE or word.isdigit() for word in quantifiers)
    return counted and not lists.GENERIC.isdisjoint({head, head.removesuffix("s")})


def _is_defined_term(term: Term, statement: Statement) -> bool:
    """A common noun with a capital of its own: "Merger", "Plan of Merger". German has them all."""
    *others, last = term.label.split() or [""]
    source = statement.triple.source
    opens = not others and source is not None and source.text.startswith(last)
    return last.istitle() and statement.lang != "de" and not opens


def _identity(
    term: Term, statement: Statement, owner: Node | None, topics: set[tuple[str, Words]]
) -> tuple[object, object]:
    """How far a term that is no name is shared, and what it must have in common there."""
    name, own = noun(term.label), _own_scope(statement, owner)
    if term.type in VALUE_TYPES:
        return own, read_value(term.label, term.type, statement.lang)
    if not statement.triple.clear and term.type == "CONCEPT":
        return (statement.doc, own), name
    if term.type == "UNRESOLVED":
        return (statement.sentence, own), name
    if term.type != "CONCEPT" or (owner and statement.relation == "is_a"):
        return own, name
    first = words(term.text or term.label)[0]
    definite = first in lists.DEFINITE or _is_defined_term(term, statement)
    if _is_generic(name):
        return (statement.doc if definite or name == words(term.text) else None, own), name
    if not (definite or first in lists.INDEFINITE or first[:1].isdigit()):
        return None, name
    return (statement.doc if definite or (statement.doc, name) in topics else own), name


def _own_scope(statement: Statement, owner: Node | None) -> tuple[object, ...]:
    """An object belongs to its subject and relation, and a subject to its one claim."""
    if owner:
        return owner.id, statement.relation
    target = statement.tail.label if statement.tail else None
    qualifiers = (qualifier.label for qualifier in statement.triple.qualifiers)
    return statement.sentence, statement.relation, target, *qualifiers


def place_as_given(statements: Sequence[Statement]) -> list[Placed]:
    """Follow the ids in records that `graph` wrote, which hold the analyst's decisions."""
    nodes: dict[str, Node] = {}
    decided: dict[str, str] = {}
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
            _detail(q, node_of(str(named[n]), q.label, q.type) if named.get(n) else None, statement)
            for n, q in enumerate(triple.qualifiers)
        )
        if isinstance(given := triple.extra.get("node_labels"), dict):
            decided |= {id_: label for id_, label in given.items() if isinstance(label, str)}
        subject = node_of(subject_id, head.label, head.type)
        target = node_of(object_id, tail.label, tail.type) if tail else None
        placed.append(Placed(statement, subject, target, details))
    for id_, (labels, types) in seen.items():
        chosen = Counter({label: n for label, n in labels.items() if slug(label) == id_})
        node = nodes[id_]
        node.label, node.chosen = decided.get(id_) or best_label(chosen or labels), id_ in decided
        node.type = type_named(node.label, types) if node.chosen else best_type(types)
    for row in placed:
        row.details = tuple(
            d._replace(label=d.node.label, type=d.node.type) if d.node else d for d in row.details
        )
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
            # An alias may give "we" or "the company" its entity, but they are not its names.
            borrowed = term.type == "UNRESOLVED" or (node.chosen and term.label.islower())
            if node.named and not borrowed and not node.label == term.label == term.text:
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
