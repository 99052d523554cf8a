"""`kgbuild verify`."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from typing import Annotated

import typer

from kgbuild.cli import common
from kgbuild.cli.common import complain, say, warn
from kgbuild.cli.outputs import STDOUT, check_files, check_jsonl, reject_line, streaming
from kgbuild.cli.overwriting import check_paths
from kgbuild.core.errors import UsageError
from kgbuild.core.outcome import Failure
from kgbuild.core.records import Proposition, Triple
from kgbuild.runtime.cache import Cache, Replies, cache_folder
from kgbuild.runtime.portion import line_of
from kgbuild.scoring.verify import Verifier
from kgbuild.scoring.verify.claim_input import read_claims

REPORT_SECONDS = 30


def command(
    file: Annotated[
        str, typer.Argument(metavar="[FILE | -]", help="Triple or proposition records, as JSONL.")
    ] = "-",
    verifier_model: common.VerifierModel = None,
    min_entailment: common.MinEntailment = None,
    output: common.Output = None,
    rejects: common.Rejects = None,
    use_cache: common.UseCache = True,
    cache_dir: common.CacheDir = None,
    offline: common.Offline = False,
    quiet: common.Quiet = False,
) -> None:
    """Score whether each record's source entails it, from 0 to 1."""
    if file == "-" and sys.stdin.isatty():
        raise UsageError("name a file of records, or pipe them in: kgbuild extract DOCS | ...")
    check_paths([output or STDOUT, rejects], [file])
    check_jsonl(output)
    check_files(rejects)
    tell = partial(say, quiet=quiet)
    failures: list[Failure] = []
    with ExitStack() as stack:
        stream = sys.stdin.buffer if file == "-" else stack.enter_context(open(file, "rb"))
        write = stack.enter_context(streaming([output or STDOUT]))
        set_aside = stack.enter_context(streaming([rejects] if rejects else []))
        cache = stack.enter_context(closing(Cache(cache_folder(cache_dir), warn)))
        replies = Replies(cache) if use_cache else None
        verifier = Verifier(verifier_model, offline, notify=tell, warn=warn, cache=replies)
        tell(f"verifier: {verifier.model}")
        claims = _usable(read_claims(stream, "stdin" if file == "-" else file), failures)
        reported = time.monotonic()
        for record in verifier.verify(claims, min_entailment, lambda r: set_aside(reject_line(r))):
            write(line_of(record))
            if time.monotonic() - reported > REPORT_SECONDS:
                tell(f"{verifier.counts['scored']} scored so far")
                reported = time.monotonic()
        if failures and not verifier.counts.total():
            raise typer.Exit(1)  # inside the block, so that no output file is replaced
    tell(_summary(verifier, len(failures)))
    if failures:
        raise typer.Exit(3)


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
