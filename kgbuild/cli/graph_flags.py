"""The flags that shape a graph and say where it goes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from kgbuild.cli.flags import (
    FILTERS,
    GRAPH,
    OUTPUT,
    flag,
    fraction,
    switch,
    valued,
)

GRAPH_FLAGS: dict[str, Any] = {
    "facts_only": Annotated[
        bool, switch(FILTERS, "facts-only", "Leave out what is negated, hedged or reported.")
    ],
    "entities_only": Annotated[
        bool, switch(FILTERS, "entities-only", "Keep only the edges between named entities.")
    ],
    "standard_only": Annotated[
        bool, switch(FILTERS, "standard-only", "Keep only the standard relations.")
    ],
    "min_confidence": Annotated[
        float | None,
        valued(FILTERS, "X", "Keep triples with a confidence of at least X.", callback=fraction),
    ],
    "unclear": Annotated[
        bool, switch(FILTERS, "unclear", 'Keep edges with an unclear end, such as "it".')
    ],
    "as_of": Annotated[
        str | None, valued(FILTERS, "DATE", "Leave out what had not begun, or had ended, by then.")
    ],
    "around": Annotated[
        str | None, valued(FILTERS, "NAME", "Keep only this entity's neighbourhood.")
    ],
    "hops": Annotated[int, flag(FILTERS, "How many steps --around takes.", min=1, metavar="N")],
    "closure": Annotated[
        bool, switch(GRAPH, "closure", "Infer along located_in, part_of and the like.")
    ],
    "transitive": Annotated[
        list[str] | None,
        valued(GRAPH, "A,B,C", "More relations to infer along. Implies --closure."),
    ],
    "closure_limit": Annotated[
        int, flag(GRAPH, "Refuse to infer more edges than this.", min=0, metavar="N")
    ],
    "aliases": Annotated[str | None, valued(GRAPH, "FILE", "Names to merge, or to keep apart.")],
    "corrections": Annotated[
        str | None, valued(GRAPH, "FILE", "Claims to reject or add, types and relations to change.")
    ],
    "base": Annotated[str, flag(GRAPH, "What the IRIs in RDF start with.", metavar="IRI")],
    "schema": Annotated[
        str | None, valued(GRAPH, "FILE", "The schema: its IRIs and its transitive relations.")
    ],
}


@dataclass(frozen=True, slots=True)
class Targets:
    """Where triples and their graph are to go."""

    output: tuple[Path, ...] = ()
    format: str | None = None
    suggest_aliases: Path | None = None


TARGET_FLAGS: dict[str, Any] = {
    "output": Annotated[
        list[Path] | None,
        valued(OUTPUT, "FILE", "Write here, by its extension. Repeatable.", "--output", "-o"),
    ],
    "format": Annotated[
        Literal["jsonl", "ttl", "nt", "jsonld", "graphml", "gexf", "csv", "neo4j", "html"] | None,
        valued(
            OUTPUT,
            "FORMAT",
            "jsonl (the default), ttl, nt, jsonld, graphml, gexf, csv, neo4j or html.",
            *("--format", "-f"),
            case_sensitive=False,
        ),
    ],
    "suggest_aliases": Annotated[
        Path | None, valued(OUTPUT, "FILE", "Write the names that may be one, for --aliases.")
    ],
}
