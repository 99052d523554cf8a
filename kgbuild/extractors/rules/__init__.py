"""The rule extractor: one claim for each clause of a parse."""

from collections.abc import Sequence

from kgbuild.claims.types import Claim, Unit
from kgbuild.core.options import Options
from kgbuild.extractors.rules.clause_claims import claims_of
from kgbuild.extractors.rules.plausibility import states_nothing
from kgbuild.extractors.rules.walk import clauses_in
from kgbuild.syntax import cues
from kgbuild.syntax.phrase import Phrase


class RuleExtractor:
    name = "rules"

    def __init__(self, options: Options) -> None:
        """The rules have no options."""

    def extract(self, units: Sequence[Unit]) -> list[list[Claim]]:
        return [
            [claim for clause in clauses_in(unit.tree) for claim in claims_of(clause)]
            if unit.tree
            and not _is_title(unit, unit.tree)
            and not states_nothing(unit.tree.word.tree)
            else []
            for unit in units
        ]


def _is_title(unit: Unit, tree: Phrase) -> bool:
    """A headline states something; a heading or a cell with no tense only names a topic."""
    heading = any(sentence.passage.kind in ("heading", "cell") for sentence in unit.sentences)
    root = tree.word.tree.root
    announces = root.child("mark") and any(subject.name for subject in root.kids("nsubj"))
    return heading and not cues.is_finite(root) and not announces  # "Orlin to buy Basko"
