"""A closed vocabulary: relations, and the types of their ends."""

import re
from dataclasses import dataclass

from kgbuild.core.errors import UsageError
from kgbuild.core.records import VALUE_TYPES

BUILT_IN_TYPES = (
    "PERSON", "ORG", "PLACE", "EVENT", "WORK", "PRODUCT", "OTHER", "DATE", "NUMBER", "CONCEPT",
)  # fmt: skip

# What ontologies and entity taggers commonly call the built-in types.
_OTHER_NAMES = {
    "PERSON": "per people human",
    "ORG": "organization organisation company corporation business institution university",
    "PLACE": "loc location gpe city town country region",
    "WORK": "creativework workofart",
    "OTHER": "misc",
    "DATE": "time datetime year gyear gyearmonth",
    "NUMBER": "num integer int decimal float double nonnegativeinteger quantity money",
}
_BUILT_IN = {name.lower(): name for name in BUILT_IN_TYPES} | {
    other: name for name, others in _OTHER_NAMES.items() for other in others.split()
}


class SchemaError(UsageError):
    """A schema that cannot be used."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)

    def __str__(self) -> str:
        file, line, cause = self.args
        return f"{file}:{line}: {cause}" if line else f"{file}: {cause}"


def in_words(name: str) -> str:
    """ "foundedBy", "founded_by" and "FOUNDED-BY" are all "founded by"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.sub(r"[_-]", " ", spaced).lower().split())


def built_in_type(name: str) -> str | None:
    """The built-in type that `name` is another word for: "Organization" is `ORG`."""
    return _BUILT_IN.get(in_words(name).replace(" ", ""))


@dataclass(frozen=True, slots=True)
class Relation:
    """`examples` are phrases that stand between a subject and an object: "was founded by"."""

    name: str
    description: str = ""
    examples: tuple[str, ...] = ()
    subject_types: tuple[str, ...] = ()
    object_types: tuple[str, ...] = ()
    iri: str | None = None
    transitive: bool = False

    @property
    def words(self) -> str:
        return in_words(self.name)


@dataclass(frozen=True, slots=True)
class EntityType:
    """A schema's own type. `parent` is the type that it narrows."""

    name: str
    description: str = ""
    parent: str | None = None
    iri: str | None = None


@dataclass(frozen=True, slots=True)
class Schema:
    relations: tuple[Relation, ...]
    types: tuple[EntityType, ...] = ()

    def lineage(self, name: str) -> list[str]:
        """A type, then the types that it narrows, ending at a built-in one if there is one."""
        parents = {kind.name.casefold(): kind.parent for kind in self.types}
        line = [name]
        while (parent := parents.get(line[-1].casefold())) and parent not in line:
            line.append(parent)
        base = next(filter(None, map(built_in_type, line)), None)
        return line if base is None or base in line else [*line, base]

    def allows(self, wanted: tuple[str, ...], found: str | None) -> bool:
        """Whether an argument of the type `found` may stand where `wanted` are asked for.

        A parser knows only the built-in types, so one of those stands for all that narrow it,
        and a type that narrows none rules out only dates and numbers.
        """
        if not wanted:
            return True
        if found is None:
            return False
        line = {name.casefold() for name in self.lineage(found)}
        if any(name.casefold() in line for name in wanted):
            return True
        bases = {built_in_type(self.lineage(name)[-1]) for name in wanted}
        unknown = None in bases and found not in VALUE_TYPES
        return found in BUILT_IN_TYPES and (found in bases or unknown)
