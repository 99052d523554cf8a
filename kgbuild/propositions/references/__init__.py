"""Reference resolution within a document: short names, acronyms, pronouns and "the company"."""

from kgbuild.propositions.references import labels, names
from kgbuild.propositions.references.lexicon import lexicon
from kgbuild.propositions.references.ranking import default_weights
from kgbuild.propositions.references.resolver import Resolver
from kgbuild.syntax.analysis import Analysis

__all__ = ["resolve"]


def resolve(analysis: Analysis, *, keep_names: bool = False) -> None:
    """Fill in `Word.reference` and `Word.dropped`, and each name's label, type and antecedent.

    With `keep_names` the entities are taken as right: their spans, labels and types stay.
    """
    words = lexicon(analysis.lang)
    referents = (names.given_referents if keep_names else names.find_referents)(analysis, words)
    decisions = list(Resolver(analysis, referents, words, default_weights()).decisions())
    for referent in () if keep_names else referents:
        names.write_back(referent)
    for decision in decisions:
        labels.apply(decision, words)
