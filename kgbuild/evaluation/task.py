"""A loaded benchmark: the pipeline's inputs, and the scorer of its output."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from kgbuild.core.errors import InputError
from kgbuild.core.outcome import Result
from kgbuild.core.records import Document, Triple
from kgbuild.documents.language import language_of
from kgbuild.evaluation.scores import Scores
from kgbuild.schema import Schema
from kgbuild.syntax.entities import Mention

Triples: TypeAlias = Mapping[str, Sequence[Triple]]


@dataclass(frozen=True, slots=True)
class Request:
    """`limit` keeps the first items. `labels` is the file of relation names."""

    data: Path
    lang: str | None = None
    limit: int | None = None
    labels: Path | None = None
    names_only: bool = False

    def language(self, texts: Sequence[str]) -> str:
        """One language for the whole file: a single sentence is too short to tell."""
        try:
            return language_of(Document(str(self.data), "\n".join(texts)), self.lang)
        except InputError as error:
            raise InputError(f"{self.data}: {error}") from error


@dataclass(frozen=True, slots=True)
class Task:
    """`score` takes each document's triples. `threshold` is the mapper's, unless one is given.

    With `as_written` it does not see those that `extract` sets aside by default.
    """

    documents: Sequence[Document]
    score: Callable[[Triples], Scores]
    mentions: Mapping[str, Sequence[Mention]] | None = None
    schema: Schema | None = None
    threshold: float | None = None
    as_written: bool = False

    def triples_of(self, result: Result) -> list[Triple]:
        left_out = set(result.doubtful if self.as_written else ())
        return [triple for place, triple in enumerate(result.triples) if place not in left_out]


def sentence_task(
    request: Request, sentences: Sequence[str], score: Callable[[Triples], Scores]
) -> Task:
    """Each sentence is a document. `score` takes the open triples, by sentence."""
    lang = request.language(sentences)
    documents = [Document(str(n), text, lang=lang) for n, text in enumerate(sentences, 1)]
    return Task(
        documents,
        lambda triples: score(
            {
                d.text: [t for t in triples[d.id] if not t.standard or t.extractor == "rules"]
                for d in documents
            }
        ),
    )


def joined(tokens: Sequence[str]) -> tuple[str, list[tuple[int, int]]]:
    """Tokens as a text, with each one's offsets."""
    spans = []
    words: list[str] = []
    at = 0
    for token in tokens:
        word = " ".join(token.split())
        spans.append((at, at + len(word)))
        if word:
            words.append(word)
            at += len(word) + 1
    return " ".join(words), spans
