"""Score the relation models, relation by relation, on the labelled sentences that were held out.

usage: python benchmarks/relations.py [--data DIR] [--model DIR]
"""

import argparse
from collections import Counter
from pathlib import Path

from kgbuild.extractors.standard import stored
from kgbuild.extractors.standard.model import RelationModel
from kgbuild.models import encoder
from kgbuild.training.relations import examples, scores


def counted(held_out, lang, folder):
    trained = stored.load(stored.path_for(lang, folder))
    model = RelationModel(trained, encoder.Checkpoint(encoder.fetch(trained.base, False, print)))
    own = [example for example in held_out if (example.lang == "en") == (lang == "en")]
    print(f"{stored.file_name(lang)}: {len(own)} sentences")
    counts = scores.count(((e, model.read(e.text, e.lang)) for e in own), threshold=0.5)
    counts["(all relations)"] = sum(
        (c for n, c in counts.items() if n != scores.MENTIONS), Counter()
    )
    return counts


def cells(count):
    precision, recall, _ = scores.figures(count)
    facts = count["right"] + count["missed"]
    return f"{facts} | {precision:.0f} | {recall:.0f}" if facts >= 5 else f"{facts} | |"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--model", help="a folder made by 'kgbuild train relations'")
    arguments = parser.parse_args()
    held_out = examples.from_pool(arguments.data / "pool", held_out=True)
    english, others = (counted(held_out, lang, arguments.model) for lang in ("en", "de"))
    print("| | English: facts | P | R | others: facts | P | R |\n|---|---|---|---|---|---|---|")
    for name in sorted(english.keys() | others.keys()):
        shown = name.strip("()") if name.startswith("(") else f"`{name}`"
        print(f"| {shown} | {cells(english[name])} | {cells(others[name])} |")


if __name__ == "__main__":
    main()
