"""Entity resolution: one node for each named entity of the corpus."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from kgbuild.core.records import UNNAMED_TYPES, digest
from kgbuild.graph import words as lists
from kgbuild.graph.aliases import MERGE, Rule, Selector
from kgbuild.graph.decisions import Clusters, Decisions, Selectors
from kgbuild.graph.model import PLAIN_ROLES, Doubt, Node, Statement, Term
from kgbuild.graph.name_parts import (
    given_name_first,
    name_key,
    split_legal_form,
    without_titles,
    words,
)
from kgbuild.graph.readings import PERSON, PLACE, Mention, Reading, readings
from kgbuild.graph.unclear import settle
from kgbuild.graph.variants import Link, link_acronyms, link_firms, link_people

MentionKey = tuple[str, str, str]  # document, label, type

# These say that their two ends are one thing; any other relation says that they are two.
_NAMING = re.compile(
    r"(^|_)(be|is_a|as|known|call|called|name|named|rename|renamed|short|stand)(_|$)"
)


@dataclass(slots=True)
class Entities:
    nodes: dict[MentionKey, Node] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    parted: set[frozenset[Node]] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)


def resolve(statements: Sequence[Statement], rules: Sequence[Rule]) -> Entities:
    """Merge the mentions of each entity. The statements must be in their canonical order."""
    aliased = Selectors(name for rule in rules if rule.sign == MERGE for name in rule.names)
    local = settle(statements, aliased)
    mentions = _collect(statements, aliased)
    decisions = Decisions(rules, mentions.values())
    clusters = decisions.clusters
    related = list(_related(statements, mentions))
    _keep_apart(related, clusters)
    shared = (m for m in mentions.values() if (m.doc, m.label) not in local)
    names = list(readings(mention for mention in shared if mention not in decisions.confined))
    links = _links(names, {(a.label, b.label) for a, b in related}, decisions.merged)
    for link in links:
        if not link.doubt:
            clusters.join(link.short, link.full)
    _join_namesakes([reading.mentions for reading in chain(*names)], links, clusters)

    labels = {clusters.root(mention): label for mention, label in reversed(decisions.labels)}
    groups: dict[Mention, list[Mention]] = defaultdict(list)
    for mention in mentions.values():
        groups[clusters.root(mention)].append(mention)
    nodes = {root: _node(group, labels.get(root)) for root, group in groups.items()}
    _tell_apart({node: groups[root][0] for root, node in nodes.items()})
    doubts = {
        Doubt(nodes[clusters.root(short)], nodes[clusters.root(full)], doubt): None
        for short, full, doubt in links
        if doubt
    }
    return Entities(
        {key: nodes[clusters.root(mention)] for key, mention in mentions.items()},
        [doubt for doubt in doubts if doubt.first is not doubt.second],
        {frozenset({nodes[first], nodes[second]}) for first, second in clusters.parted()},
        decisions.warnings,
    )


def _links(
    names: Sequence[Sequence[Reading]], related: set[tuple[str, str]], merged: set[Mention]
) -> list[Link]:
    every = list(chain(*names))
    people = [_unless_related(link, related) for link in link_people(every)]
    people = [link for link in people if link.short not in merged]
    things = [*link_acronyms(every), *(_unless_related(x, related) for x in link_firms(every))]
    # A "Ford" that is Henry Ford must not also be Ford Inc., or the two would be one.
    persons = {link.short for link in people if not link.doubt}
    things = [link for link in things if link.short not in persons]
    namesakes = [
        Link(other.mentions[0], first.mentions[0], "the same name with another type")
        for first, *others in names
        for other in others
    ]
    return people + _undecided(things + namesakes, merged)


def _undecided(links: list[Link], merged: set[Mention]) -> list[Link]:
    """Once the analyst has said what an ambiguous name means, no document overrules them."""
    meanings: dict[str, set[Mention | None]] = defaultdict(set)
    for short, full, doubt in links:
        if short in merged:
            meanings[short.label].update({full, None} if doubt else {full})
    return [
        link for link in links if link.short not in merged or len(meanings[link.short.label]) == 1
    ]


def _join_namesakes(groups: list[list[Mention]], links: list[Link], clusters: Clusters) -> None:
    """Join each reading's mentions, but for those that their own documents have placed."""
    placed = {link.short for link in links if not link.doubt and _joined(link, clusters)}
    for group in groups:
        clusters.join_all(mention for mention in group if mention not in placed)


def _joined(link: Link, clusters: Clusters) -> bool:
    return clusters.root(link.short) is clusters.root(link.full)


def _terms(statement: Statement) -> Iterator[Term]:
    yield statement.head
    if statement.tail:
        yield statement.tail
    for qualifier in statement.triple.qualifiers:
        if qualifier.role not in PLAIN_ROLES:
            yield Term(qualifier.label, qualifier.type, qualifier.text)


def _collect(statements: Sequence[Statement], aliased: Selectors) -> dict[MentionKey, Mention]:
    names = {t.label for s in statements for t in _terms(s) if t.type not in UNNAMED_TYPES}

    def is_name(term: Term, doc: str) -> bool:
        if term.type not in UNNAMED_TYPES or (term.label in names and _missed_name(term)):
            return True
        return bool(aliased.matching(term, doc))

    mentions: dict[MentionKey, Mention] = {}
    for statement in statements:
        doc, relation = statement.doc, statement.relation
        for term in _terms(statement):
            key = doc, term.label, term.type
            if (mention := mentions.get(key)) is None:
                if not is_name(term, doc):
                    continue
                mention = mentions[key] = Mention(*key)
            mention.count += 1
            if term is statement.head:
                mention.firm |= (relation, term.type) in lists.SUBJECT_CUES
                mention.used_as_place |= relation == "capital_of"
            elif term is statement.tail:
                mention.firm |= (relation, term.type) in lists.OBJECT_CUES
                mention.used_as_place |= (relation, PLACE) in lists.OBJECT_CUES
    return mentions


def _missed_name(term: Term) -> bool:
    """A name that the parser took for a common noun in this sentence."""
    return term.type == "CONCEPT" and term.text == term.label and not term.label.islower()


def _related(
    statements: Sequence[Statement], mentions: dict[MentionKey, Mention]
) -> Iterator[tuple[Mention, Mention]]:
    """The pairs that a claim links, and so shows to be two."""
    naming = {r for r in {s.relation for s in statements} if _NAMING.search(r)}
    for s in statements:
        if s.tail and (s.triple.standard or s.relation not in naming):
            head, tail = (mentions.get((s.doc, end.label, end.type)) for end in s.ends())
            if head and tail:
                yield head, tail


def _keep_apart(related: Sequence[tuple[Mention, Mention]], clusters: Clusters) -> None:
    """After "Mr Dell founded Dell", no chain of shorter names makes the man his firm."""
    for first, second in related:
        keys = name_key(first.label), name_key(second.label)
        if first.side != second.side and not set(keys[0]).isdisjoint(keys[1]):
            clusters.keep_apart(first, second)
            if keys[0] == keys[1]:
                first.distinct = second.distinct = True


def _unless_related(link: Link, related: set[tuple[str, str]]) -> Link:
    """If "Orlin Group owns Orlin", they are two."""
    pair = link.short.label, link.full.label
    if pair in related or pair[::-1] in related:
        return link._replace(doubt="a short form, but a claim links the two")
    return link


def _node(mentions: list[Mention], chosen: Selector | None) -> Node:
    labels: Counter[str] = Counter()
    types: Counter[str] = Counter()
    for mention in mentions:
        labels[mention.label] += mention.count
        types[mention.type] += mention.count * (2 if mention.firm else 1)
    label = chosen.name if chosen else best_label(labels)
    type_ = type_named(label, types, chosen.type) if chosen else best_type(types)
    if type_ in (PERSON, PLACE) and "ORG" in types and split_legal_form(name_key(label))[1]:
        type_ = "ORG"
    return Node(slug(label), label, type_, chosen=chosen is not None)


def type_named(label: str, types: Counter[str], given: str | None = None) -> str:
    """Once an alias calls "we" Alpha Corp, it is a named entity, even if no record has the name."""
    type_ = best_type(types)
    if type_ not in ("UNRESOLVED", "CONCEPT") or label.islower():
        return type_
    return given or ("ORG" if split_legal_form(name_key(label))[1] else "OTHER")


def best_label(labels: Counter[str]) -> str:
    """The fullest name, without its title, in its commonest and most careful spelling."""

    def merit(label: str) -> tuple[object, ...]:
        key = name_key(label)
        bare = [word for word in key if word not in lists.TITLES]
        titled = without_titles(key, person=True) != key
        cased = not (label.isupper() or label.islower()) and given_name_first(label) == label
        return sum(map(len, bare)), not titled, cased, not label.isascii(), labels[label], label

    return max(labels, key=merit) if len(labels) > 1 else next(iter(labels))


def best_type(types: Counter[str]) -> str:
    """The commonest type; one that says nothing counts only when there is no other."""
    return max(types, key=lambda t: (t not in UNNAMED_TYPES, t != "OTHER", types[t], t == "ORG", t))


def slug(label: str) -> str:
    """ "Keel & Sons Ltd." -> keel-and-sons-ltd. It is safe in IRIs, XML and SPARQL."""
    parts = [word for word in words(label) if word.isascii() and word.isalnum()]
    return "-".join(parts)[:48].rstrip("-") or "n"


def _tell_apart(firsts: dict[Node, Mention]) -> None:
    """Namesakes' ids get a hash of their first mention."""
    taken = Counter(node.id for node in firsts)
    for node, first in firsts.items():
        if taken[node.id] > 1 or node.id == "n":
            node.id = f"{node.id}_{digest(first.doc, first.label, first.type)[:12]}"
