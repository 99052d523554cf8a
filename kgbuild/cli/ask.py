"""kgbuild ask: a plain question, answered from the graph."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from kgbuild.cli import asking
from kgbuild.cli.asking import opened, show, show_json
from kgbuild.cli.terminal import complain, warn
from kgbuild.core.errors import EngineError, UsageError

if TYPE_CHECKING:
    from kgbuild.core.outcome import Failure
    from kgbuild.core.records import Document
    from kgbuild.query.phrasing import Phrasing
    from kgbuild.query.questions.answering import Outcome


def command(
    file: asking.File,
    question: Annotated[
        str, typer.Argument(metavar="QUESTION", help="In any of the six languages, in quotes.")
    ],
    documents: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH", help="Look here too for the nearest sentences. Repeatable."),
    ] = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The most answers shown.")] = 20,
    as_of: asking.AsOf = None,
    unclear: asking.Unclear = False,
    as_json: asking.Json = False,
    url: Annotated[
        str | None,
        typer.Option(
            "--url", metavar="URL", help="An OpenAI-compatible server, to word the answer."
        ),
    ] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="That server's model.")] = None,
    cache: asking.UseIndex = True,
) -> None:
    """Answer a plain question from the graph, with evidence, or say that it has no answer."""
    from kgbuild.query import explanation, results
    from kgbuild.query.questions.answering import answer
    from kgbuild.query.retrieval import nearest

    if not question.strip():
        raise UsageError('the question is empty; try: kgbuild ask FILE "Who owns Orlin?"')
    if bool(url) != bool(model):
        raise UsageError("--url and --model go together")
    failures: list[Failure] = []
    with opened(file, cache=cache, unclear=unclear, as_of=as_of) as index:
        outcome = answer(index, question)
        wanted = as_json or not outcome.answers
        passages = nearest(index, outcome, _read(documents, cache, failures)) if wanted else []
        phrasing = _phrased(url, model, question, outcome) if url and model else None
        if as_json:
            found = results.outcome(outcome, passages)
            if phrasing:
                cited = {number: results.claim(claim) for number, claim in phrasing.cited.items()}
                found |= {"text": phrasing.text, "citations": cited}
            show_json(found)
        else:
            show([*explanation.phrased(*phrasing), explanation.GAP] if phrasing else [])
            show(explanation.answered(outcome, passages, limit))
        for failure in failures:
            complain(str(failure))
    if failures:
        raise typer.Exit(3)


def _read(paths: list[str] | None, cache: bool, failures: list[Failure]) -> Iterator[Document]:
    if paths:
        from kgbuild.api import read

        yield from read(paths, on_failure=failures.append, cache=cache)


def _phrased(url: str, model: str, question: str, outcome: Outcome) -> Phrasing | None:
    """The graph's answers stand whatever the server does. Without any, it is not asked."""
    from kgbuild.models.llm.server import Server
    from kgbuild.query.phrasing import phrase

    if outcome.answers:
        try:
            return phrase(Server(url, model, "--model"), question, outcome.answers)
        except EngineError as error:
            warn(f"the answer is not put into words: {error}")
    return None
