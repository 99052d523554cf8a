"""Reference resolution within a document: names, defined terms, pronouns, and who "we" is."""

from kgbuild.references import directory, labels, name_groups
from kgbuild.references.gazetteer import country_of
from kgbuild.references.lexicon import lexicon
from kgbuild.references.ranking import default_weights
from kgbuild.references.resolver import Resolver
from kgbuild.references.roles import cast_roles
from kgbuild.references.voices import Voices
from kgbuild.syntax.analysis import Analysis

__all__ = ["country_of", "resolve"]


def resolve(analysis: Analysis, *, keep_names: bool = False) -> None:
    """Fill in the words' references, the names' labels and types, and the document's own index.

    With `keep_names` the entities are taken as right: their spans, labels and types stay.
    """
    words = lexicon(analysis.lang)
    find = name_groups.given_referents if keep_names else name_groups.find_referents
    referents, terms = find(analysis, words)
    cast = cast_roles(analysis, referents, terms, words)
    decisions = list(Resolver(analysis, referents, words, default_weights(), cast).decisions())
    for referent in () if keep_names else referents:
        name_groups.write_back(referent)
    for decision in decisions:
        labels.apply(decision, words)
    analysis.owner = cast.owner.reference() if cast.owner else None
    analysis.names = directory.index(referents, cast) | directory.addresses(analysis, referents)
    analysis.terms = terms.things | cast.open_terms
    Voices(analysis, referents, words).bind(decision.anaphor for decision in decisions)
