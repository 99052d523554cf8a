"""`kgbuild verify`."""

import json
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from kgbuild import jsonl
from kgbuild.cli.common import (
    MinEntailment,
    Offline,
    Output,
    Quiet,
    Rejects,
    VerifierModel,
    complain,
    destination,
    say,
    warn,
)
from kgbuild.errors import UsageError
from kgbuild.files import check_output
from kgbuild.outcome import Failure, Reject
from kgbuild.records import Proposition, Triple
from kgbuild.verify import Verifier
from kgbuild.verify.reading import read_claims

REPORT_SECONDS = 30


def command(
    file: Annotated[
        str, typer.Argument(metavar="[FILE | -]", help="Triple or proposition records, as JSONL.")
    ] = "-",
    verifier_model: VerifierModel = None,
    min_entailment: MinEntailment = None,
    output: Output = None,
    rejects: Rejects = None,
    offline: Offline = False,
    quiet: Quiet = False,
) -> None:
    """Score whether each record's source entails it, from 0 to 1."""
    _check(file, output, rejects)
    verifier = Verifier(verifier_model, offline, notify=lambda s: say(s, quiet=quiet), warn=warn)
    failures: list[Failure] = []
    with ExitStack() as stack:
        stream = sys.stdin.buffer if file == "-" else stack.enter_context(open(file, "rb"))
        out = stack.enter_context(destination(output))
        aside = stack.enter_context(destination(rejects)) if rejects else None

        def reject(item: Reject) -> None:
            if aside:
                line = json.dumps(asdict(item), ensure_ascii=False)
                aside.write(line.encode(errors="backslashreplace") + b"\n")

        say(f"verifier: {verifier.model}", quiet=quiet)
        claims = _usable(read_claims(stream, "stdin" if file == "-" else file), failures)
        reported = time.monotonic()
        for record in verifier.verify(claims, min_entailment, reject):
            out.write(jsonl.dumps(record).encode() + b"\n")
            out.flush()
            if time.monotonic() - reported > REPORT_SECONDS:
                say(f"{verifier.counts['scored']} scored so far", quiet=quiet)
                reported = time.monotonic()
        if failures and not verifier.counts.total():
            raise typer.Exit(1)  # inside the block, so that no output file is replaced
    say(_summary(verifier, len(failures)), quiet=quiet)
    if failures:
        raise typer.Exit(3)


def _check(file: str, output: Path | None, rejects: Path | None) -> None:
    if file == "-" and sys.stdin.isatty():
        raise UsageError("name a file of records, or pipe them in: kgbuild extract DOCS | ...")
    paths = [path for path in (output, rejects) if path and str(path) != "-"]
    for path in paths:
        check_output(path)
    if output and output.suffix.lower() in (".ttl", ".nt", ".graphml", ".gexf", ".csv", ".html"):
        raise UsageError(f"verify writes JSONL; for {output}, pipe it to: kgbuild graph - -o FILE")
    if rejects and any(
        other and Path(other).resolve() == rejects.resolve() for other in (file, output)
    ):
        raise UsageError(f"--rejects needs a file of its own, not {rejects}")


def _usable(
    items: Iterable[Triple | Proposition | Failure], failures: list[Failure]
) -> Iterator[Triple | Proposition]:
    for item in items:
        if isinstance(item, Failure):
            failures.append(item)
            complain(str(item))
        else:
            yield item


def _summary(verifier: Verifier, failed: int) -> str:
    counts = verifier.counts
    others = {
        "dropped": counts["dropped"],
        "in other languages, not scored": counts["other_language"],
        "inferred, not scored": counts["inferred"],
        "failed": failed,
    }
    rest = [f"{number} {what}" for what, number in others.items() if number]
    return "; ".join([f"{counts['scored']} scored", *rest])
