"""Score entity merging on Re-DocRED's mention clusters.

Every mention of a name becomes a record, and all the documents go into one graph. Two mentions of
one document are a pair; the data does not say which entities two documents share.
"""

import argparse
import json
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

from kgbuild.core.records import Source, Triple
from kgbuild.graph import build

TYPES = {"PER": "PERSON", "ORG": "ORG", "LOC": "PLACE", "MISC": "OTHER"}
TARGET = 95.0


def records(documents: list[dict]) -> tuple[list[Triple], dict[str, int]]:
    """The records, and each one's gold cluster."""
    triples, gold = [], {}
    for number, document in enumerate(documents):
        for cluster, mentions in enumerate(document["vertexSet"]):
            for mention in mentions:
                if mention["type"] not in TYPES:
                    continue
                id_, name = str(len(triples)), mention["name"]
                gold[id_] = cluster
                triples.append(
                    Triple(
                        id=id_,
                        subject=name,
                        predicate="occurs",
                        object=None,
                        relation="occur",
                        subject_type=TYPES[mention["type"]],
                        object_type=None,
                        subject_text=name,
                        object_text=None,
                        source=Source(str(number), mention["sent_id"], mention["sent_id"], ""),
                        confidence=1.0,
                    )
                )
    return triples, gold


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--errors", action="store_true", help="list the wrong and missed merges")
    args = parser.parse_args()
    documents = json.loads((args.data / "redocred/dev_revised.json").read_text(encoding="utf-8"))
    triples, gold = records(documents)
    by_document = defaultdict(list)
    for record in build(triples).records():
        by_document[record.source.doc].append(record)

    pairs: Counter[tuple[bool, bool, bool]] = Counter()
    errors = set()
    for mentions in by_document.values():
        for a, b in combinations(mentions, 2):
            merged, same = a.subject_id == b.subject_id, gold[a.id] == gold[b.id]
            pairs[a.subject == b.subject, merged, same] += 1
            if merged != same:
                errors.add(("wrong" if merged else "missed", *sorted((a.subject, b.subject))))
    for error in sorted(errors) if args.errors else ():
        print(*error, sep="\t")

    print(f"{len(triples):,} mentions in {len(documents)} documents (target: precision {TARGET})")
    for title, alike, rule in (
        ("all pairs", (True, False), "kgbuild"),
        ("pairs spelt differently", (False,), "kgbuild"),
        ("all pairs", (True, False), "same spelling"),
    ):
        counts: Counter[tuple[bool, bool]] = Counter()
        for (spelt_alike, merged, same), count in pairs.items():
            if spelt_alike in alike:
                counts[merged if rule == "kgbuild" else spelt_alike, same] += count
        right = counts[True, True]
        precision = 100 * right / (right + counts[True, False])
        recall = 100 * right / (right + counts[False, True])
        print(f"{rule:14} {title:24} precision {precision:5.1f}  recall {recall:5.1f}")


if __name__ == "__main__":
    main()
