"""Keeps a fault in an engine from costing more than the sentence that causes it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from kgbuild.core.errors import EngineError, InputError, UsageError
from kgbuild.core.outcome import Failure, Reject, Result
from kgbuild.core.records import Document, Proposition

# One document, or a run of one document's proposition records.
Job: TypeAlias = Document | list[Proposition]
Run: TypeAlias = Callable[[list[Job]], list[Result]]
Spans: TypeAlias = Sequence[tuple[int, int]]

# The parser may be what breaks, so sentences are cut by their punctuation alone.
_SENTENCE = re.compile(r"\S.*?(?:[.!?](?=\s)|(?=\n\s*\n)|\Z)", re.DOTALL)
# With more broken sentences than this, the fault is the engine's or the whole document's.
_MOST_BROKEN = 5


def contained(run: Run, jobs: list[Job]) -> list[Result]:
    """Run a batch. If it breaks, run its halves, until the one job at fault is found."""
    outcome = _attempt(run, jobs)
    if not isinstance(outcome, Exception):
        return outcome
    if len(jobs) > 1:
        middle = len(jobs) // 2
        return [*contained(run, jobs[:middle]), *contained(run, jobs[middle:])]
    [job] = jobs
    if isinstance(outcome, InputError):
        name = job.id if isinstance(job, Document) else job[0].source.doc
        return [Result(name, failures=[Failure(name, str(outcome).removeprefix(f"{name}: "))])]
    fault = f"{type(outcome).__name__}: {outcome}"
    if isinstance(job, Document) and (saved := _without_broken(run, job, fault)):
        return [saved]
    name = job.id if isinstance(job, Document) else job[0].source.doc
    return [Result(name, failures=[Failure(name, f"an engine broke on this document ({fault})")])]


def _attempt(run: Run, jobs: list[Job]) -> list[Result] | Exception:
    try:
        return run(jobs)
    except (EngineError, UsageError, MemoryError):
        raise
    except Exception as error:
        return error


def _without_broken(run: Run, document: Document, fault: str) -> Result | None:
    spans = [match.span() for match in _SENTENCE.finditer(document.text)]
    broken = []
    for span in _broken(run, document, spans):
        broken.append(span)
        if len(broken) > _MOST_BROKEN or len(broken) == len(spans):
            return None
    outcome = _attempt(run, [_only(document, [span for span in spans if span not in broken])])
    if not broken or isinstance(outcome, Exception):
        return None
    [result] = outcome
    for start, end in broken:
        cause = f"an engine broke on the sentence at offset {start} ({fault}); the rest was read"
        result.failures.append(Failure(document.id, cause))
        item = {"start": start, "end": end, "text": document.text[start:end]}
        result.rejects.append(Reject(document.id, "extractor", f"an engine broke ({fault})", item))
    return result


def _broken(run: Run, document: Document, spans: Spans) -> Iterator[tuple[int, int]]:
    """The sentences that break an engine by themselves, among `spans` that do so together."""
    if len(spans) <= 1:
        yield from spans
        return
    for half in (spans[: len(spans) // 2], spans[len(spans) // 2 :]):
        if isinstance(_attempt(run, [_only(document, half)]), Exception):
            yield from _broken(run, document, half)


def _only(document: Document, spans: Spans) -> Document:
    """The document with all other text blanked, so that offsets stay as they are."""
    text, parts, done = document.text, [], 0
    for start, end in (*spans, (len(text), len(text))):
        parts += [re.sub(r"\S", " ", text[done:start]), text[start:end]]
        done = end
    return replace(document, text="".join(parts))
