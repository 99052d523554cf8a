"""How many facts have a subject that stayed open, and a sample of bindings to judge.

    python benchmarks/bindings.py DOCUMENTS.jsonl [--sample 100] [--untitled]

Each line of the file is a document with an `id`, a `text` and perhaps a `title`.
"""

import argparse
import json
import random
from collections import Counter
from pathlib import Path

import kgbuild
from kgbuild.core.options import Options
from kgbuild.core.records import Document
from kgbuild.pipeline.analyser import Analyser
from kgbuild.references.lexicon import lexicon


def bindings(analysis):
    """Each "we", "I", "the Company" or role that was bound, with the words round it."""
    words = lexicon(analysis.lang)
    forms = words.voice.singular | words.voice.plural | words.voice.owners | words.terms.roles
    for sentence in analysis.sentences:
        for word in sentence.tree.words:
            meant = word.reference
            if word.lower in forms and meant and meant.type != "UNRESOLVED":
                text = sentence.passage.text
                before, after = text[: word.start][-60:], text[word.end :][:40]
                yield f"{analysis.document.title}: {before}[{word.text} = {meant.label}]{after}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", type=Path)
    parser.add_argument("--sample", type=int, default=100)
    parser.add_argument("--untitled", action="store_true", help="leave the titles out")
    arguments = parser.parse_args()
    rows = map(json.loads, arguments.documents.read_text("utf-8").splitlines())
    documents = [
        Document(row["id"], row["text"], None if arguments.untitled else row.get("title"), "en")
        for row in rows
    ]
    facts = [triple for triple in kgbuild.extract(documents) if triple.fact]
    left = Counter(fact.subject.lower() for fact in facts if fact.subject_type == "UNRESOLVED")
    print(f"{left.total() / len(facts):.1%} of {len(facts)} facts have an open subject")
    print(*(f"{subject} {count}" for subject, count in left.most_common(12)), sep=", ")
    if arguments.sample:
        analyses = Analyser(Options(), print).analyse(documents, ["en"] * len(documents))
        bound = [line for analysis in analyses for line in bindings(analysis)]
        print(*sorted(random.Random(0).sample(bound, min(arguments.sample, len(bound)))), sep="\n")


if __name__ == "__main__":
    main()
