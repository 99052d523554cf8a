"""The options that several commands share, each defined once.

A command takes one by its type (`quiet: Quiet = False`), or a whole record of them by
`@grouped` (`options: Options`).
"""

import dataclasses
import functools
import inspect
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from kgbuild.cli.terminal import complain, destination, printable, say, warn
from kgbuild.options import Options, ReadOptions

__all__ = ["complain", "destination", "grouped", "printable", "say", "warn"]

READING, ENGINES, OUTPUT, GRAPH = "Reading", "Engines", "Output", "Graph"
VERIFYING, RUNNING = "Verifying", "Running"


def flag(panel: str, help: str, *names: str, **settings: Any) -> Any:
    return Option(*names, help=help, rich_help_panel=panel, **settings)


def _value(panel: str, metavar: str, help: str, *names: str, **settings: Any) -> Any:
    return flag(panel, help, *names, metavar=metavar, show_default=False, **settings)


def _fraction(value: float | None) -> float | None:
    from typer import BadParameter

    if value is not None and not 0 <= value <= 1:  # also refuses nan, which a range lets by
        raise BadParameter(f"{value} is not between 0 and 1")
    return value


Quiet = Annotated[bool, flag(RUNNING, "Print only warnings and errors.", "--quiet", "-q")]
Offline = Annotated[bool, flag(RUNNING, "Download nothing.", "--offline")]
Json = Annotated[bool, flag(OUTPUT, "Print one JSON object.", "--json")]
Output = Annotated[
    Path | None, _value(OUTPUT, "FILE", "Write here, not to standard output.", "--output", "-o")
]
Rejects = Annotated[
    Path | None,
    _value(OUTPUT, "FILE", "Record what was set aside, and why, as JSONL.", "--rejects"),
]
MinConfidence = Annotated[
    float | None,
    _value(OUTPUT, "X", "Keep triples with a confidence of at least X.", callback=_fraction),
]
MinEntailment = Annotated[
    float | None,
    _value(VERIFYING, "X", "Keep records with an entailment of at least X.", callback=_fraction),
]
VerifierModel = Annotated[
    str | None,
    _value(VERIFYING, "MODEL", "An NLI classifier (hub id or folder), or an MGRN checkpoint."),
]

_READ_OPTIONS: dict[str, Any] = {
    "input_format": Annotated[
        str | None,
        _value(READING, "FORMAT", "Read every input as txt, md, html, pdf, docx, jsonl or csv."),
    ],
    "encoding": Annotated[str | None, _value(READING, "NAME", "The text's encoding.")],
    "text_field": Annotated[
        str, flag(READING, "The JSONL key or CSV column of the text.", metavar="KEY")
    ],
    "id_field": Annotated[
        str, flag(READING, "The JSONL key or CSV column of the id.", metavar="KEY")
    ],
    "include": Annotated[
        list[str] | None, _value(READING, "GLOB", "In folders, read only these. Repeatable.")
    ],
    "exclude": Annotated[
        list[str] | None, _value(READING, "GLOB", "In folders, pass over these. Repeatable.")
    ],
}

Lang = Annotated[
    Literal["en", "fr", "de", "es", "it", "pt"] | None,
    flag(READING, "The documents' language, instead of detecting it.", case_sensitive=False),
]

_OPTIONS: dict[str, Any] = {
    "lang": Lang,
    "mode": Annotated[
        Literal["direct", "prop", "comb", "union"],
        flag(ENGINES, "Extract from sentences, from propositions, or from both."),
    ],
    "parser": Annotated[Literal["spacy", "stanza"], flag(ENGINES, "The parsing library.")],
    "parser_model": Annotated[
        str | None, _value(ENGINES, "MODEL", "Its pipeline: a name or a folder.")
    ],
    "propositioner": Annotated[
        Literal["auto", "model", "rules"],
        flag(ENGINES, "What splits sentences; auto is the model once it is pulled, else rules."),
    ],
    "propositioner_model": Annotated[
        str | None, _value(ENGINES, "MODEL", "A hub id, a folder, or the server's model name.")
    ],
    "propositioner_url": Annotated[
        str | None, _value(ENGINES, "URL", "An OpenAI-compatible server for the propositioner.")
    ],
    "depth": Annotated[
        int, flag(ENGINES, "How many times a proposition may be split.", min=1, metavar="N")
    ],
    "extractor": Annotated[
        str, flag(ENGINES, "rules, llm, glirel, gliner, or a plug-in's name.", metavar="NAME")
    ],
    "extractor_model": Annotated[
        str | None, _value(ENGINES, "MODEL", "A hub id, a folder, or the server's model name.")
    ],
    "extractor_url": Annotated[
        str | None, _value(ENGINES, "URL", "An OpenAI-compatible server for the llm extractor.")
    ],
    "unit": Annotated[
        Literal["sentence", "passage", "document"],
        flag(ENGINES, "How much text a model sees in a direct extraction."),
    ],
    "prompt": Annotated[str | None, _value(ENGINES, "FILE", "A prompt to use instead of ours.")],
    "ner": Annotated[Literal["parser", "gliner"], flag(ENGINES, "What finds the names.")],
    "ner_model": Annotated[
        str | None, _value(ENGINES, "MODEL", "GLiNER's checkpoint: a hub id or a folder.")
    ],
    "entity_types": Annotated[
        list[str] | None, _value(ENGINES, "A,B,C", "The types of name for GLiNER to find.")
    ],
    "schema": Annotated[
        str | None,
        _value(ENGINES, "FILE", "A closed vocabulary of relations: TOML, YAML or Turtle."),
    ],
    "relations": Annotated[
        list[str] | None, _value(ENGINES, "A,B,C", "A closed vocabulary, by names alone.")
    ],
    "offline": Offline,
}

GROUPS: dict[type, Mapping[str, Any]] = {Options: _OPTIONS, ReadOptions: _READ_OPTIONS}
_COMMA_LISTS = frozenset({"entity_types", "relations", "transitive"})


def commas(values: Iterable[str] | None) -> tuple[str, ...]:
    """`--flag a,b --flag c` gives a, b and c."""
    names = (name.strip() for value in values or () for name in value.split(","))
    return tuple(dict.fromkeys(filter(None, names)))


def grouped(*, without: Iterable[str] = ()) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command a flag for each field of its parameters whose types are in `GROUPS`.

    The fields named in `without` get no flag, and keep their defaults.
    """
    left_out = frozenset(without)

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        parameters: list[inspect.Parameter] = []
        records: dict[str, tuple[type, list[str]]] = {}
        for parameter in inspect.signature(command, eval_str=True).parameters.values():
            if isinstance(parameter.annotation, type) and parameter.annotation in GROUPS:
                flags = [p for p in _flags(parameter.annotation) if p.name not in left_out]
                records[parameter.name] = (parameter.annotation, [p.name for p in flags])
                parameters += flags
            else:
                parameters.append(parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY))

        @functools.wraps(command)
        def call(**given: Any) -> None:
            for name, (record, fields) in records.items():
                given[name] = record(**{f: _frozen(f, given.pop(f)) for f in fields})
            command(**given)

        call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        call.__annotations__ = {p.name: p.annotation for p in parameters}
        return call

    return decorate


def _flags(record: type) -> list[inspect.Parameter]:
    defaults = {field.name: field.default for field in dataclasses.fields(record)}
    return [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=[] if defaults[name] == () else defaults[name],
            annotation=annotation,
        )
        for name, annotation in GROUPS[record].items()
    ]


def _frozen(name: str, value: Any) -> Any:
    if name in _COMMA_LISTS:
        return commas(value)
    return tuple(value) if isinstance(value, list) else value
