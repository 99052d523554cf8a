"""The rule propositioner: it cuts parse trees, and only where each part follows from the whole."""

from collections.abc import Sequence

from kgbuild.claims.types import Unit
from kgbuild.core.limits import PROPOSITIONS_PER_SENTENCE
from kgbuild.core.options import Options
from kgbuild.core.outcome import Result
from kgbuild.propositions.recursion import atoms
from kgbuild.propositions.rules.coordination import split_clauses
from kgbuild.propositions.rules.examples import split_examples
from kgbuild.propositions.rules.lifting import lift_aside, lift_participle
from kgbuild.syntax.analysis import Analysis
from kgbuild.syntax.distribution import split_list
from kgbuild.syntax.phrase import Phrase
from kgbuild.syntax.predication import stance_of, states_something
from kgbuild.syntax.rendering import as_sentence


class RulePropositioner:
    name = "rules"

    def __init__(self, options: Options) -> None:
        """The rules have no options."""

    def atomize(self, jobs: Sequence[tuple[Analysis, Result]], depth: int) -> list[list[Unit]]:
        return [_atomize(analysis, result, depth) for analysis, result in jobs]


def _atomize(analysis: Analysis, result: Result, depth: int) -> list[Unit]:
    seeds = [Phrase.of(sentence.tree) for sentence in analysis.sentences]
    found = atoms(seeds, lambda some: list(map(cut, some)), depth, PROPOSITIONS_PER_SENTENCE)
    units = []
    for sentence, parts in zip(analysis.sentences, found, strict=True):
        for atom in parts:
            if states_something(atom.item):
                units.append(
                    Unit(
                        text=as_sentence(atom.item, []),
                        analysis=analysis,
                        sentences=(sentence,),
                        result=result,
                        tree=atom.item,
                        proposition=True,
                        depth=atom.depth,
                        atomic=atom.atomic,
                        stance=stance_of(atom.item),
                    )
                )
    return units


def cut(clause: Phrase) -> list[Phrase]:
    """One application of the propositioner. A clause with no safe cut comes back as it is.

    Asides go first, so that they are not copied into every part of a list.
    """
    parts = lift_aside(clause)
    if len(parts) > 1:
        return parts
    for rule in (lift_participle, split_clauses, split_examples, split_list):
        if cuts := rule(clause):
            return cuts
    return [clause]
