"""A clause to its claims."""

from kgbuild.claims.arguments import argument, qualifier
from kgbuild.claims.types import Argument, Claim
from kgbuild.extractors.rules.confidence import confidence
from kgbuild.extractors.rules.nominals import readings
from kgbuild.extractors.rules.plausibility import is_plausible
from kgbuild.extractors.rules.predicates import active_form, predicate_of
from kgbuild.syntax import cues
from kgbuild.syntax.clauses import anchor
from kgbuild.syntax.phrase import SUBJECTS, Phrase
from kgbuild.syntax.predication import stance_of
from kgbuild.syntax.rendering import join_words
from kgbuild.syntax.tree import Word


def claims_of(clause: Phrase) -> list[Claim]:
    phrase = clause.child(*SUBJECTS)
    if phrase is None:
        return []
    antecedents: list[Word] = []
    subject = argument(phrase, antecedents)
    claims = []
    for index, predicate in enumerate(readings(predicate_of(clause), subject.type)):
        rests_on = list(antecedents)
        target = argument(predicate.target, rests_on, phrase.word) if predicate.target else None
        others = [qualifier(other, rests_on, phrase.word) for other in predicate.others]
        if not is_plausible(clause, phrase, predicate):
            continue
        stance = stance_of(predicate.verb)
        if cues.is_negative(phrase.word) and predicate.verb is not clause:
            stance = stance.negate()
        lemma, voice = active_form(predicate)
        claim = Claim(
            subject=subject,
            predicate=join_words(predicate.words),
            object=target,
            relation="_".join(predicate.key),
            confidence=0.0,
            qualifiers=tuple(other for other in others if _has_substance(other)),
            stance=stance,
            word=anchor(predicate.verb),
            rests_on=tuple(rests_on),
            lemma=lemma,
            voice=voice,
        )
        if all(map(_has_substance, claim.arguments)) and not _is_circular(claim):
            claims.append(confidence(claim, clause, index > 0))
    return claims


def _has_substance(end: Argument) -> bool:
    return any(character.isalnum() for character in end.label)


def _is_circular(claim: Claim) -> bool:
    """Only "defended herself" rightly has one thing at both ends."""
    if claim.object is None or claim.object.label != claim.subject.label:
        return False
    return claim.object.word is None or "Reflex" not in claim.object.word.feats
