"""Reference resolution within a document: short names, acronyms, pronouns and "the company"."""

from kgbuild.references import labels, name_groups
from kgbuild.references.lexicon import lexicon
from kgbuild.references.ranking import default_weights
from kgbuild.references.resolver import Resolver
from kgbuild.syntax.analysis import Analysis

__all__ = ["resolve"]


def resolve(analysis: Analysis, *, keep_names: bool = False) -> None:
    """Fill in `Word.reference` and `Word.dropped`, and each name's label, type and antecedent.

    With `keep_names` the entities are taken as right: their spans, labels and types stay.
    """
    words = lexicon(analysis.lang)
    referents = (name_groups.given_referents if keep_names else name_groups.find_referents)(
        analysis, words
    )
    decisions = list(Resolver(analysis, referents, words, default_weights()).decisions())
    for referent in () if keep_names else referents:
        name_groups.write_back(referent)
    for decision in decisions:
        labels.apply(decision, words)
