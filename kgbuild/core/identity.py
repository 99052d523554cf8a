"""A record's id: a hash of its document's id, its offsets and what it claims."""

from kgbuild.core.records import Proposition, Triple, digest


def proposition_id(record: Proposition) -> str:
    return digest(*_setting(record), record.text)


def triple_id(record: Triple) -> str:
    said = record.subject, record.predicate, record.relation, record.object
    return digest(*_setting(record), said, [(q.role, q.label) for q in record.qualifiers])


def _setting(record: Proposition | Triple) -> tuple[object, ...]:
    source = record.source
    where = source and (source.doc, source.start, source.end)
    return where, record.negated, record.modality, record.context
