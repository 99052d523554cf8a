"""A verifier's training pairs: given as such, or made from the triples of a user's documents."""

from pathlib import Path

from kgbuild.core import jsonl
from kgbuild.core.errors import InputError
from kgbuild.core.outcome import Failure
from kgbuild.core.records import Triple
from kgbuild.scoring.verify.claim_input import read_claims
from kgbuild.scoring.verify.corruptions import training_pairs
from kgbuild.scoring.verify.nli_pairs import Pair, read_pairs
from kgbuild.training.verifier_options import TrainingOptions


def read_training_pairs(path: Path, options: TrainingOptions) -> list[Pair]:
    if not _holds_triples(path):
        return read_pairs(path, labelled=options.teacher is None)
    triples = []
    with path.open("rb") as stream:
        for item in read_claims(stream, str(path)):
            if isinstance(item, Failure):
                raise InputError(str(item))
            if isinstance(item, Triple) and not item.inferred:
                triples.append(item)
    return list(training_pairs(triples, options.seed))


def _holds_triples(path: Path) -> bool:
    if not path.is_file():  # a pipe can be read only once
        return False
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        first = next((line for line in file if line.strip()), "")
    try:
        data = jsonl.parse(first)
    except InputError:
        return False
    return isinstance(data, dict) and jsonl.implied_kind(data) == "triple"
