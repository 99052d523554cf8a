"""How many of PUD's parallel sentences give a triple, and how many meaning cases pass."""

import argparse
import sys
from pathlib import Path

from kgbuild.core.options import Options
from kgbuild.core.records import Document
from kgbuild.pipeline.stages import Pipeline

ROOT = Path(__file__).resolve().parent.parent
LANGUAGES = ("en", "fr", "de", "es", "it", "pt")


def covered(pipeline: Pipeline, path: Path, lang: str) -> tuple[int, int]:
    lines = path.read_text(encoding="utf-8").splitlines()
    texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    results = pipeline.process([Document(str(n), text, lang=lang) for n, text in enumerate(texts)])
    return sum(bool(result.triples) for result in results), len(texts)


def passed(pipeline: Pipeline, lang: str) -> str:
    from tests.lang.meaning import CASES, read_cases, unmet

    if not (path := CASES / f"{lang}.txt").exists():
        return "-"
    cases = read_cases(path)
    results = pipeline.process([Document(text, text, lang=lang) for text, _ in cases])
    pairs = zip(cases, results, strict=True)
    return f"{sum(not unmet(expected, r.triples) for (_, expected), r in pairs)} of {len(cases)}"


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data")
    data = arguments.parse_args().data
    sys.path.insert(0, str(ROOT))
    pipeline = Pipeline(Options(propositioner="rules"))
    counts = {lang: covered(pipeline, data / "pud" / f"{lang}.conllu", lang) for lang in LANGUAGES}
    print("| language | PUD sentences with a triple | against English | meaning cases |")
    print("|---|---|---|---|")
    for lang, (count, total) in counts.items():
        share = count / counts["en"][0]
        print(f"| {lang} | {count} of {total} | {share:.0%} | {passed(pipeline, lang)} |")


if __name__ == "__main__":
    main()
