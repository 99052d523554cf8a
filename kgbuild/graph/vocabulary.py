"""What the graph stage takes from a schema."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kgbuild.graph.options import DEFAULT_BASE, GraphOptions


@dataclass(frozen=True, slots=True)
class Vocabulary:
    base: str = DEFAULT_BASE
    relations: frozenset[str] = frozenset()  # a schema's labels, which are never reworded
    transitive: frozenset[str] = frozenset()
    relation_iris: Mapping[str, str] = field(default_factory=dict)
    type_iris: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, options: GraphOptions) -> "Vocabulary":
        if options.schema is None:
            return cls(options.base)
        from kgbuild.schema import read_schema

        schema = read_schema(options.schema)
        return cls(
            options.base,
            frozenset(relation.name for relation in schema.relations),
            frozenset(relation.name for relation in schema.relations if relation.transitive),
            {relation.name: relation.iri for relation in schema.relations if relation.iri},
            {kind.name: kind.iri for kind in schema.types if kind.iri},
        )
