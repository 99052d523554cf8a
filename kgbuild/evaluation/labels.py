"""The relations of a benchmark, as a schema."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from kgbuild.core.errors import InputError, UsageError
from kgbuild.evaluation.data import read_json
from kgbuild.evaluation.task import Request
from kgbuild.schema import Relation, Schema
from kgbuild.schema.model import in_words


class Labels:
    """Relations by the benchmark's own ids."""

    def __init__(self, relations: Mapping[str, Relation]) -> None:
        self.relations = relations
        self.schema = Schema(tuple(dict.fromkeys(relations.values())))
        # A user's schema may call a relation by its name or by its id.
        self._ids = {in_words(n): id_ for id_, r in relations.items() for n in (id_, r.name)}

    def id_of(self, relation: str) -> str | None:
        return self._ids.get(in_words(relation))

    def only(self, ids: Iterable[str], path: Path) -> "Labels":
        ids = list(ids)
        if missing := [id_ for id_ in ids if id_ not in self.relations]:
            raise InputError(f"{path}: --labels has no name for its relation {missing[0]}")
        return Labels({id_: self.relations[id_] for id_ in ids})


def read_labels(request: Request, usual_name: str) -> Labels:
    """From `{"P26": "spouse"}` or `{"P26": ["spouse", "a description"]}`."""
    path = request.labels or request.data.with_name(usual_name)
    if request.labels is None and not path.is_file():
        raise UsageError(f"the relations need names: give the benchmark's {usual_name} as --labels")
    content = read_json(path)
    relations = {}
    for id_, entry in content.items() if isinstance(content, dict) else ():
        texts = entry if isinstance(entry, list) else [entry]
        if not texts or not all(isinstance(text, str) for text in texts) or not texts[0].strip():
            raise InputError(f"{path}: {id_} must have a name, or a name and a description")
        relations[id_] = Relation(texts[0], " ".join(texts[1:]))
    if not relations:
        raise InputError(f"{path}: expected an object that gives each relation's id a name")
    return Labels(relations)
