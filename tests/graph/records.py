"""Triple records in a few words, for the tests of the graph and its exports."""

import io
import re
import zlib
from dataclasses import replace

from kgbuild import export
from kgbuild.core import jsonl
from kgbuild.core.records import Qualifier, Source, Triple, digest
from kgbuild.graph import GraphOptions, build


def term(spec):
    """ "the plant/CONCEPT" gives the label "plant", the type (else ORG) and the text."""
    text, kind = spec if isinstance(spec, tuple) else (*spec.split("/"), "ORG")[:2]
    return (re.sub("^(the|a|an) ", "", text) if kind == "CONCEPT" else text), kind, text


def said(subject, relation, target=None, *, doc="a.txt", page=None, lang="en", text=None, **fields):
    """Keywords that end in _ are qualifiers: `in_="2019/DATE"`."""
    head, tail = term(subject), term(target) if target else (None, None, None)
    qualifiers = tuple(
        Qualifier(role[:-1], *term(fields.pop(role))) for role in list(fields) if role.endswith("_")
    )
    predicate = fields.pop("predicate", relation.replace("_", " "))
    words = [head[2], predicate, tail[2], *(f"{q.role} {q.text}" for q in qualifiers)]
    text = text or " ".join(filter(None, words)) + "."
    start = zlib.crc32(repr((text, fields)).encode(errors="replace")) % 100_000
    values = {
        "id": digest(doc, text, head, relation, repr(fields)),
        "subject": head[0],
        "subject_type": head[1],
        "subject_text": head[2],
        "object": tail[0],
        "object_type": tail[1],
        "object_text": tail[2],
        "predicate": predicate,
        "relation": relation,
        "qualifiers": qualifiers,
        "confidence": 0.9,
        "source": Source(doc, start, start + len(text), text, lang, page),
    }
    return Triple(**values | fields)


def standard(*terms, **fields):
    return said(*terms, standard=True, **fields)


def one_sentence(*triples):
    return [replace(triple, source=triples[0].source) for triple in triples]


def graph_of(*triples, **options):
    return build(triples, GraphOptions(**options))


def named(*specs):
    """Each name in a document of its own, or in the one after an @."""
    pairs = [(*spec.split(" @"), f"{number}.txt")[:2] for number, spec in enumerate(specs)]
    return [said(name, "exist", doc=doc) for name, doc in pairs]


def ids(triples, **options):
    """The node of each triple's subject."""
    found = {r.id: r.subject_id for r in graph_of(*triples, **options).records()}
    return [found[triple.id] for triple in triples]


def pattern(triples, **options):
    """Which subjects are one node: "aab" says that the first two are."""
    nodes = ids(triples, **options)
    return "".join("abcdefghij"[list(dict.fromkeys(nodes)).index(node)] for node in nodes)


def written(graph, format):
    file = io.BytesIO()
    export.write(graph, format, file)
    return file.getvalue()


def lines(triples):
    return "".join(f"{jsonl.dumps(triple)}\n" for triple in triples)


STORY = (
    said(
        "Siemens AG",
        "acquire",
        "Keller Optics",
        predicate="acquired",
        in_="May 2019/DATE",
        entailment=0.97,
    ),
    said(
        "Keller Optics", "acquired_by", "Siemens", predicate="was acquired by", doc="b.pdf", page=3
    ),
    said(
        "Siemens",
        "acquire",
        "Keller Optics",
        predicate="did not acquire",
        negated=True,
        doc="c.txt",
    ),
    said(
        "Siemens",
        "buy",
        "Borel",
        predicate="may buy",
        modality="reported",
        context="Reuters said",
        confidence=0.6,
    ),
    said("Dr. Ilse Varnholt/PERSON", "found", "Keller Optics", predicate="founded"),
    said(
        "Ilse Varnholt/PERSON",
        "sell",
        "a small firm/CONCEPT",
        predicate="sold",
        to_="Orlin Group",
        doc="b.pdf",
        page=1,
    ),
    said("Keller Optics", "employ", "1,200/NUMBER", predicate="employs"),
    said("Keller Optics", "located_in", "Šafov/PLACE"),
    said("Šafov/PLACE", "located_in", "Moravia/PLACE", doc="c.txt"),
    said("Borel", "close", predicate="closed", in_="2021/DATE", entailment=0.42),
)
