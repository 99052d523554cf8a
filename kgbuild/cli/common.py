"""The options that several commands share, each defined once.

A command takes one by its type (`quiet: Quiet = False`), or a whole record of them by
`@grouped` (`options: Options`).
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Option

from kgbuild.cli.grouping import Function, commas, expand
from kgbuild.cli.terminal import complain, destination, printable, say, warn
from kgbuild.core.options import Options, ReadOptions
from kgbuild.graph.options import GraphOptions
from kgbuild.runtime.options import RunOptions

__all__ = ["commas", "complain", "destination", "grouped", "printable", "say", "warn"]

READING, ENGINES, OUTPUT, FILTERS = "Reading", "Engines", "Output", "Filters"
GRAPH, VERIFYING, RUNNING = "Graph", "Verifying", "Running"


def flag(panel: str, help: str, *names: str, **settings: Any) -> Any:
    return Option(*names, help=help, rich_help_panel=panel, **settings)


def _value(panel: str, metavar: str, help: str, *names: str, **settings: Any) -> Any:
    return flag(panel, help, *names, metavar=metavar, show_default=False, **settings)


def _switch(panel: str, name: str, help: str, *short: str) -> Any:
    """It has a negative, to overrule kgbuild.toml."""
    return flag(panel, help, f"--{name}/--no-{name}", *short, show_default=False)


def _fraction(value: float | None) -> float | None:
    if value is not None and not 0 <= value <= 1:  # also refuses nan, which a range lets by
        raise BadParameter(f"{value} is not between 0 and 1")
    return value


Paths = Annotated[
    list[str], Argument(metavar="PATH", help="Files, folders, or - for standard input.")
]
Quiet = Annotated[bool, _switch(RUNNING, "quiet", "Print only warnings and errors.", "-q")]
Offline = Annotated[bool, _switch(RUNNING, "offline", "Download nothing.")]
UseCache = Annotated[
    bool, _switch(RUNNING, "cache", "Reuse and keep finished work (the default), or do neither.")
]
CacheDir = Annotated[
    Path | None,
    _value(RUNNING, "FOLDER", "Where finished work is kept.", envvar="KGBUILD_CACHE_DIR"),
]
Report = Annotated[
    Path | None,
    _value(OUTPUT, "FILE", "Write versions, options, counts, timings and failures as JSON."),
]
Verify = Annotated[
    bool, _switch(VERIFYING, "verify", "Score whether its source entails each triple.")
]
Json = Annotated[bool, flag(OUTPUT, "Print one JSON object.", "--json")]
Output = Annotated[
    Path | None, _value(OUTPUT, "FILE", "Write here, not to standard output.", "--output", "-o")
]
Rejects = Annotated[
    Path | None,
    _value(OUTPUT, "FILE", "Record what was set aside, and why, as JSONL.", "--rejects"),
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
    "schema_threshold": Annotated[
        float | None,
        _value(ENGINES, "X", "How sure a match to a relation must be.", callback=_fraction),
    ],
    "offline": Offline,
}

_GRAPH_OPTIONS: dict[str, Any] = {
    "facts_only": Annotated[
        bool, _switch(FILTERS, "facts-only", "Leave out what is negated, hedged or reported.")
    ],
    "entities_only": Annotated[
        bool, _switch(FILTERS, "entities-only", "Keep only the edges between named entities.")
    ],
    "min_confidence": Annotated[
        float,
        _value(FILTERS, "X", "Keep triples with a confidence of at least X.", callback=_fraction),
    ],
    "closure": Annotated[
        bool, _switch(GRAPH, "closure", "Infer along located_in, part_of and the like.")
    ],
    "transitive": Annotated[
        list[str] | None,
        _value(GRAPH, "A,B,C", "More relations to infer along. Implies --closure."),
    ],
    "closure_limit": Annotated[
        int, flag(GRAPH, "Refuse to infer more edges than this.", min=0, metavar="N")
    ],
    "aliases": Annotated[str | None, _value(GRAPH, "FILE", "Names to merge, or to keep apart.")],
    "base": Annotated[str, flag(GRAPH, "What the IRIs in RDF start with.", metavar="IRI")],
    "schema": Annotated[
        str | None, _value(GRAPH, "FILE", "The schema: its IRIs and its transitive relations.")
    ],
}

_RUN_OPTIONS: dict[str, Any] = {
    "workers": Annotated[
        int | None,
        _value(RUNNING, "N", "Processes; by default chosen from the cores, memory and input."),
    ],
    "cluster": Annotated[
        str | None, _value(RUNNING, "ADDRESS", "Run on the workers of this Dask scheduler.")
    ],
    "cache": UseCache,
    "cache_dir": CacheDir,
    "read_timeout": Annotated[
        float, flag(RUNNING, "Give up on a file that takes longer to read.", metavar="SECONDS")
    ],
}


@dataclass(frozen=True, slots=True)
class Targets:
    """Where triples and their graph are to go."""

    output: tuple[Path, ...] = ()
    format: str | None = None
    suggest_aliases: Path | None = None


_TARGETS: dict[str, Any] = {
    "output": Annotated[
        list[Path] | None,
        _value(OUTPUT, "FILE", "Write here, by its extension. Repeatable.", "--output", "-o"),
    ],
    "format": Annotated[
        Literal["jsonl", "ttl", "nt", "jsonld", "graphml", "gexf", "csv", "neo4j", "html"] | None,
        _value(
            OUTPUT,
            "FORMAT",
            "jsonl (the default), ttl, nt, jsonld, graphml, gexf, csv, neo4j or html.",
            *("--format", "-f"),
            case_sensitive=False,
        ),
    ],
    "suggest_aliases": Annotated[
        Path | None, _value(OUTPUT, "FILE", "Write the names that may be one, for --aliases.")
    ],
}

GROUPS: dict[type, Mapping[str, Any]] = {
    ReadOptions: _READ_OPTIONS,
    Options: _OPTIONS,
    GraphOptions: _GRAPH_OPTIONS,
    RunOptions: _RUN_OPTIONS,
    Targets: _TARGETS,
}


def grouped(*, without: Collection[str] = ()) -> Callable[[Function], Function]:
    """Give a command a flag for each field of its parameters whose types are in `GROUPS`.

    The fields named in `without` get no flag, and keep their defaults.
    """
    return partial(expand, groups=GROUPS, without=without)
