"""`kgbuild eval nli`."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from kgbuild.cli.common import Json, Offline, Quiet, VerifierModel, say

REPORT_SECONDS = 30


def command(
    data: Annotated[
        Path, Option(metavar="PATH", help="TSV or JSONL of premise, hypothesis and label.")
    ],
    verifier_model: VerifierModel = None,
    limit: Annotated[
        int | None, Option(min=1, metavar="N", help="Score only the first N pairs.")
    ] = None,
    as_json: Json = False,
    offline: Offline = False,
    quiet: Quiet = False,
) -> None:
    """A verifier's accuracy, also with an antonym, a number or a name swapped in."""
    from kgbuild.evaluation import nli
    from kgbuild.scoring.verify import Verifier

    pairs = nli.load(data)[:limit]
    verifier = Verifier(verifier_model, offline, notify=lambda line: say(line, quiet=quiet))
    say(f"verifier: {verifier.model}", quiet=quiet)
    classifier, advance = verifier.load(), _progress(quiet)
    report = nli.evaluate(pairs, lambda some: classifier.probabilities(some, advance))
    print(json.dumps({**report, "model": verifier.model}) if as_json else _table(report))


def _progress(quiet: bool) -> Callable[[float], None]:
    done, reported = 0.0, time.monotonic()

    def advance(pairs: float) -> None:
        nonlocal done, reported
        done += pairs
        if time.monotonic() - reported > REPORT_SECONDS:
            say(f"{done:.0f} pairs scored so far", quiet=quiet)
            reported = time.monotonic()

    return advance


def _table(report: dict[str, Any]) -> str:
    rows = {f"as given, {report['classes']} classes": report}
    rows |= {f"swapped {kind}": row for kind, row in report["perturbations"].items()}
    lines = [f"{'':<22}{'pairs':>7}{'accuracy':>10}"]
    for name, row in rows.items():
        accuracy = "-" if row["accuracy"] is None else f"{row['accuracy']:.1f}"
        lines.append(f"{name:<22}{row['pairs']:>7}{accuracy:>10}")
    return "\n".join(lines)
