"""The options that several commands share, each defined once.

A command takes one by its type (`quiet: Quiet = False`), or a whole record of them by
`@grouped` (`options: Options`).
"""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument

from kgbuild.cli.flags import (
    ENGINES,
    OUTPUT,
    READING,
    RUNNING,
    VERIFYING,
    flag,
    fraction,
    switch,
    valued,
)
from kgbuild.cli.graph_flags import GRAPH_FLAGS, TARGET_FLAGS, Targets
from kgbuild.cli.grouping import Function, commas, expand
from kgbuild.cli.terminal import complain, destination, printable, say, warn
from kgbuild.core.options import Options, ReadOptions
from kgbuild.graph.options import GraphOptions
from kgbuild.runtime.options import RunOptions

__all__ = ["commas", "complain", "destination", "grouped", "printable", "say", "warn"]

Paths = Annotated[
    list[str], Argument(metavar="PATH", help="Files, folders, or - for standard input.")
]
Quiet = Annotated[bool, switch(RUNNING, "quiet", "Print only warnings and errors.", "-q")]
Offline = Annotated[bool, switch(RUNNING, "offline", "Download nothing.")]
UseCache = Annotated[
    bool, switch(RUNNING, "cache", "Reuse and keep finished work (the default), or do neither.")
]
CacheDir = Annotated[
    Path | None,
    valued(RUNNING, "FOLDER", "Where finished work is kept.", envvar="KGBUILD_CACHE_DIR"),
]
Report = Annotated[
    Path | None,
    valued(OUTPUT, "FILE", "Write versions, options, counts, timings and failures as JSON."),
]
Verify = Annotated[
    bool, switch(VERIFYING, "verify", "Score whether its source entails each triple.")
]
Json = Annotated[bool, flag(OUTPUT, "Print one JSON object.", "--json")]
Output = Annotated[
    Path | None, valued(OUTPUT, "FILE", "Write here, not to standard output.", "--output", "-o")
]
Rejects = Annotated[
    Path | None,
    valued(OUTPUT, "FILE", "Record what was set aside, and why, as JSONL.", "--rejects"),
]
MinEntailment = Annotated[
    float | None,
    valued(VERIFYING, "X", "Keep records with an entailment of at least X.", callback=fraction),
]
VerifierModel = Annotated[
    str | None,
    valued(VERIFYING, "MODEL", "An NLI classifier (hub id or folder), or an MGRN checkpoint."),
]

_READ_OPTIONS: dict[str, Any] = {
    "input_format": Annotated[
        str | None,
        valued(READING, "FORMAT", "Read every input as txt, md, html, pdf, docx, jsonl or csv."),
    ],
    "encoding": Annotated[str | None, valued(READING, "NAME", "The text's encoding.")],
    "text_field": Annotated[
        str, flag(READING, "The JSONL key or CSV column of the text.", metavar="KEY")
    ],
    "id_field": Annotated[
        str, flag(READING, "The JSONL key or CSV column of the id.", metavar="KEY")
    ],
    "include": Annotated[
        list[str] | None, valued(READING, "GLOB", "In folders, read only these. Repeatable.")
    ],
    "exclude": Annotated[
        list[str] | None, valued(READING, "GLOB", "In folders, pass over these. Repeatable.")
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
        str | None, valued(ENGINES, "MODEL", "Its pipeline: a name or a folder.")
    ],
    "propositioner": Annotated[
        Literal["auto", "model", "rules"],
        flag(ENGINES, "What splits sentences; auto is the model once it is pulled, else rules."),
    ],
    "propositioner_model": Annotated[
        str | None, valued(ENGINES, "MODEL", "A hub id, a folder, or the server's model name.")
    ],
    "propositioner_url": Annotated[
        str | None, valued(ENGINES, "URL", "An OpenAI-compatible server for the propositioner.")
    ],
    "depth": Annotated[
        int, flag(ENGINES, "How many times a proposition may be split.", min=1, metavar="N")
    ],
    "extractor": Annotated[
        str, flag(ENGINES, "rules, llm, glirel, gliner, or a plug-in's name.", metavar="NAME")
    ],
    "extractor_model": Annotated[
        str | None, valued(ENGINES, "MODEL", "A hub id, a folder, or the server's model name.")
    ],
    "extractor_url": Annotated[
        str | None, valued(ENGINES, "URL", "An OpenAI-compatible server for the llm extractor.")
    ],
    "unit": Annotated[
        Literal["sentence", "passage", "document"],
        flag(ENGINES, "How much text a model sees in a direct extraction."),
    ],
    "prompt": Annotated[str | None, valued(ENGINES, "FILE", "A prompt to use instead of ours.")],
    "ner": Annotated[Literal["parser", "gliner"], flag(ENGINES, "What finds the names.")],
    "ner_model": Annotated[
        str | None, valued(ENGINES, "MODEL", "GLiNER's checkpoint: a hub id or a folder.")
    ],
    "entity_types": Annotated[
        list[str] | None, valued(ENGINES, "A,B,C", "The types of name for GLiNER to find.")
    ],
    "schema": Annotated[
        str | None,
        valued(ENGINES, "FILE", "A closed vocabulary of relations: TOML, YAML or Turtle."),
    ],
    "relations": Annotated[
        list[str] | None, valued(ENGINES, "A,B,C", "A closed vocabulary, by names alone.")
    ],
    "schema_threshold": Annotated[
        float | None,
        valued(ENGINES, "X", "How sure a match to a relation must be.", callback=fraction),
    ],
    "offline": Offline,
    "standard": Annotated[
        bool, switch(ENGINES, "standard", "Find the standard relations too (the default), or not.")
    ],
    "relation_model": Annotated[
        str | None, valued(ENGINES, "FOLDER", "A model made by 'kgbuild train relations'.")
    ],
}

_RUN_OPTIONS: dict[str, Any] = {
    "workers": Annotated[
        int | None,
        valued(RUNNING, "N", "Processes; by default chosen from the cores, memory and input."),
    ],
    "cluster": Annotated[
        str | None, valued(RUNNING, "ADDRESS", "Run on the workers of this Dask scheduler.")
    ],
    "cache": UseCache,
    "cache_dir": CacheDir,
    "read_timeout": Annotated[
        float, flag(RUNNING, "Give up on a file that takes longer to read.", metavar="SECONDS")
    ],
}


GROUPS: dict[type, Mapping[str, Any]] = {
    ReadOptions: _READ_OPTIONS,
    Options: _OPTIONS,
    GraphOptions: GRAPH_FLAGS,
    RunOptions: _RUN_OPTIONS,
    Targets: TARGET_FLAGS,
}


def grouped(*, without: Collection[str] = ()) -> Callable[[Function], Function]:
    """Give a command a flag for each field of its parameters whose types are in `GROUPS`.

    The fields named in `without` get no flag, and keep their defaults.
    """
    return partial(expand, groups=GROUPS, without=without)
