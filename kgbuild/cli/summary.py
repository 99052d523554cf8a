"""Counts what a run did, for standard error and `--report`."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import typer

from kgbuild.cli.progress import Bar
from kgbuild.cli.terminal import complain, printable, say, warn
from kgbuild.core.outcome import Failure
from kgbuild.documents import Skipped
from kgbuild.runtime.intake import Advance
from kgbuild.runtime.portion import Portion
from kgbuild.runtime.run import Begun

_NAMES_SHOWN = 5
_MAIN_COUNTS = ("documents", "sentences", "propositions", "triples")
_NOTED_COUNTS = {
    "unstable": "Not stable at the depth limit (see atomize --all): {} propositions",
    "filtered": "Left out by the filters: {} triples",
    "rejected": "Set aside (see --rejects): {} items",
    "doubtful": "Set aside with a confidence under 0.5 (see --min-confidence): {} triples",
    "removed": "Removed as not prose (see --rejects): {} passages",
    "propositioner_empty": "The propositioner found no facts in {} passages",
    "extractor_empty": "The extractor found no facts in {} texts",
    "replies_mended": "Mended: {} model replies",
    "suggested_aliases": "Suggested as aliases: {} pairs",
}


class Summary:
    """`product` is what the command makes: documents, propositions or triples."""

    def __init__(self, product: str, *, quiet: bool) -> None:
        self.product, self.quiet = product, quiet
        self.counts: Counter[str] = Counter()
        self.languages: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()
        self.failures: list[Failure] = []
        self.barren: list[str] = []
        self.engines: dict[str, str] = {}
        self.parsers: Mapping[str, str] = {}
        self.graph: Mapping[str, int] = {}
        self.seconds: dict[str, float] = {}
        self.bar = Bar()
        self._start = self._lap = time.perf_counter()
        self._warned: set[str] = set()

    def notify(self, line: str) -> None:
        say(line, quiet=self.quiet)

    def warn(self, line: str) -> None:
        if line not in self._warned:
            self._warned.add(line)
            warn(line)

    def watch(self, stream: Iterable[Any], stage: str) -> Iterator[Any]:
        """The stream's portions or records; all else in it is reported here."""
        for item in stream:
            if isinstance(item, Advance):
                self.bar.advance(item.amount, self.counts["documents"])
            elif isinstance(item, Failure):
                self.fail(item)
            elif isinstance(item, Skipped):
                self.skipped[item.reason] += 1
            elif isinstance(item, Begun):
                self._begin(item)
            else:
                if isinstance(item, Portion):
                    self._count(item)
                yield item
        self.bar.finish()
        self.lap(stage)

    def fail(self, failure: Failure) -> None:
        self.failures.append(failure)
        complain(printable(str(failure)))

    def lap(self, stage: str) -> None:
        now = time.perf_counter()
        self.seconds[stage], self._lap = round(now - self._lap, 3), now

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._start

    def stop_if_all_failed(self) -> None:
        """Called before any output is replaced: a run that read nothing must not empty them."""
        if self.failures and not self.counts["documents"] and not self.counts[self.product]:
            complain("no input could be used, so no output was written")
            raise typer.Exit(1)

    def close(self, written: Iterable[Path | None]) -> None:
        self.bar.stop()
        for line in self._lines([str(path) for path in written if path and str(path) != "-"]):
            say(printable(line), quiet=self.quiet)
        for role in ("propositioner", "extractor"):
            if failed := self.counts[f"{role}_failed"]:
                warn(f"the {role} failed on {number(failed, 'texts')}: its reply could not be used")
        if self.counts[self.product] <= self.counts["filtered"] + self.counts["not_entailed"]:
            warn(self._why_empty())
        if self.failures:
            raise typer.Exit(3)

    def _begin(self, begun: Begun) -> None:
        self.engines, self.parsers = begun.engines | self.engines, begun.parsers
        names = ", ".join(f"{role} {name}" for role, name in self.engines.items())
        self.notify(f"Engines: {names}; mode {begun.mode}")

    def _count(self, portion: Portion) -> None:
        for failure in portion.failures:
            self.fail(failure)
        for warning in portion.warnings:
            self.warn(warning)
        self.counts.update(portion.counts)
        if portion.lines or not portion.failures:
            self.counts.update(documents=1, cached=int(portion.cached))
            self.languages[portion.lang or "en"] += 1
        if not portion.lines and portion.complete:
            self.barren.append(portion.doc)

    def _lines(self, written: list[str]) -> Iterator[str]:
        counts = self.counts
        shown = [name for name in _MAIN_COUNTS if counts[name] or name == self.product]
        totals = ", ".join(number(counts[name], name) for name in shown)
        cached = f" ({counts['cached']:,} from the cache)" if counts["cached"] else ""
        yield f"Done in {self.elapsed:.1f} s: {totals}{cached}"
        if self.languages:
            used = self.languages.most_common()
            each = (f"{n:,} {lang} ({self.parsers.get(lang, 'no parser')})" for lang, n in used)
            yield f"Languages: {', '.join(each)}"
        for name, line in _NOTED_COUNTS.items():
            if counts[name]:
                before, _, noun = line.partition("{} ")
                yield before + number(counts[name], noun)
        if "verifier" in self.engines:
            dropped = f", of which {counts['not_entailed']:,} fell below --min-entailment"
            yield f"Verified: {number(counts['verified'], 'triples')}" + (
                dropped if counts["not_entailed"] else ""
            )
        if self.barren:
            names = ", ".join(self.barren[:_NAMES_SHOWN]) + ", ..." * bool(
                self.barren[_NAMES_SHOWN:]
            )
            yield f"No {self.product} from {number(len(self.barren), 'documents')}: {names}"
        if self.skipped:
            yield f"Skipped {number(self.skipped.total(), 'files')}: {_listed(self.skipped)}"
        if self.failures:
            yield f"Failed: {number(len(self.failures), 'inputs')}, named above"
        if self.graph:
            graph = dict(self.graph)
            unclear = graph.pop("unclear", 0)
            sizes = [number(n, name) for name, n in graph.items() if n or name == "edges"]
            yield f"Graph: {', '.join(sizes)}"
            if unclear:
                yield f"Not in the graph, as unclear (see --unclear): {number(unclear, 'triples')}"
        if written:
            yield f"Wrote {', '.join(written)}"

    def _why_empty(self) -> str:
        if self.counts[self.product] or self.counts["doubtful"]:
            cause = f"no {self.product} passed the filters"
        elif self.counts["sentences"] or self.counts["propositions"]:
            cause = f"no {self.product} were found in the text"
        elif self.counts["documents"]:
            cause = "the input is empty: it has no sentences"
        elif self.engines or self.product == "documents":
            cause = "the input is empty: no documents were found" + (
                f" (skipped: {_listed(self.skipped)})" if self.skipped else ""
            )
        else:
            cause = "the input is empty: it has no triples"
        return f"{cause}, so the {'graph' if self.graph else 'output'} is empty"


def number(count: int, plural: str) -> str:
    """`number(1, "entities")` gives "1 entity"."""
    singular = plural.removesuffix("s") if not plural.endswith("ies") else f"{plural[:-3]}y"
    return f"{count:,} {singular if count == 1 else plural}"


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.most_common())
