"""The rule extractor: one claim for each clause of a parse."""

from collections.abc import Sequence

from kgbuild.claims import Claim, Unit
from kgbuild.extractors.rules.claims import claims_of
from kgbuild.extractors.rules.walk import clauses_in
from kgbuild.options import Options


class RuleExtractor:
    name = "rules"

    def __init__(self, options: Options) -> None:
        """The rules have no options."""

    def extract(self, units: Sequence[Unit]) -> list[list[Claim]]:
        return [
            [claim for clause in clauses_in(unit.tree) for claim in claims_of(clause)]
            if unit.tree
            else []
            for unit in units
        ]
