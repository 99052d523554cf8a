"""Undoes a wrongly resolved reference, where an alias rule contradicts it.

A record whose text says "Roth" may have the subject "Anna Roth". `Roth != Anna Roth` gives it its
own words back, and so does `Basko AS = we @ memo.txt`, ready for that merge.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kgbuild.core.records import Triple
from kgbuild.graph.aliases import APART, MERGE, Rule
from kgbuild.graph.decisions import Selectors, selects
from kgbuild.graph.model import Term
from kgbuild.graph.name_parts import name_key


def rebound(triples: Sequence[Triple], rules: Sequence[Rule]) -> Iterator[Triple]:
    scoped = Selectors(n for r in rules if r.sign == MERGE for n in r.names if n.doc)
    parted = [rule for rule in rules if rule.sign == APART]
    apart = Selectors(name for rule in parted for name in rule.names)
    if not scoped and not apart:
        yield from triples
        return
    others = {
        name: [other for rule in parted if name in rule.names for other in rule.names]
        for rule in parted
        for name in rule.names
    }

    def label_of(label: str, type_: str, text: str | None, doc: str) -> str:
        if not text or name_key(text) == name_key(label):
            return label
        own = Term(text, type_, text)
        rivals = (other for name in apart.matching(own, doc) for other in others[name])
        wrong = any(name_key(o.name) == name_key(label) and selects(o, doc, type_) for o in rivals)
        return text if wrong or scoped.matching(own, doc) else label

    for triple in triples:
        doc = triple.source.doc if triple.source else ""
        target = triple.object and label_of(
            triple.object, triple.object_type or "OTHER", triple.object_text, doc
        )
        yield replace(
            triple,
            subject=label_of(triple.subject, triple.subject_type, triple.subject_text, doc),
            object=target,
            qualifiers=tuple(
                replace(q, label=label_of(q.label, q.type, q.text, doc)) for q in triple.qualifiers
            ),
        )
