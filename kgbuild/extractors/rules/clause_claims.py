"""A clause to its claims."""

from dataclasses import replace

from kgbuild.claims.arguments import argument, qualifier
from kgbuild.claims.types import Argument, Claim
from kgbuild.extractors.rules.nominals import readings
from kgbuild.extractors.rules.plausibility import is_plausible
from kgbuild.extractors.rules.predicates import active_form, predicate_of
from kgbuild.extractors.rules.traits import traits
from kgbuild.syntax import cues
from kgbuild.syntax.clauses import anchor
from kgbuild.syntax.lexicon import words_for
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
            predicate=_wording(predicate.words),
            object=target,
            relation="_".join(predicate.key),
            confidence=1.0,  # until `scoring` has weighed its traits
            qualifiers=tuple(other for other in others if _has_substance(other)),
            stance=stance,
            word=anchor(predicate.verb),
            rests_on=tuple(rests_on),
            lemma=lemma,
            voice=voice,
        )
        if all(map(_has_substance, claim.arguments)) and not _is_circular(claim):
            claims.append(replace(claim, traits=traits(claim, clause, index > 0)))
    return claims


def _has_substance(end: Argument) -> bool:
    return any(character.isalnum() for character in end.label)


def _is_circular(claim: Claim) -> bool:
    """Only "defended herself" rightly has one thing at both ends."""
    target = claim.object
    if target is None or (target.word is not None and "Reflex" in target.word.feats):
        return False
    one, other = _core(claim.subject), _core(target)
    equates = (
        claim.word is not None and claim.relation == words_for(claim.word).grammar.copula_lemma
    )
    return one == other or (equates and set(other.split()) <= set(one.split()))  # "I am Ada"


def _core(end: Argument) -> str:
    """ "all advertising" is "Advertising"."""
    first, _, rest = end.label.casefold().partition(" ")
    determiner = end.word.child("det") if end.word else None
    universal = determiner is not None and determiner in words_for(determiner).universals
    return rest if universal and rest else f"{first} {rest}".strip()


def _wording(words: list[Word]) -> str:
    """A predicate cannot start with the "'s" of "he's"."""
    text = join_words(words)
    first = words[0]
    if first.text[0] not in "'’":
        return text
    perfect = first.dep == "aux" and first.head and first.head.feats.get("Tag") == "VBN"
    key = first.lower[1:] + (" perfect" if perfect else "")
    return words_for(first).grammar.contractions.get(key, first.text) + text[len(first.text) :]
