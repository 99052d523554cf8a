"""A pair and the relation chosen for it, as a claim with the stance that the source takes."""

from collections.abc import Sequence
from dataclasses import replace

from kgbuild.claims.types import Argument, Claim
from kgbuild.core.stance import ASSERTED, Stance
from kgbuild.extractors.mapper.argument_pairs import Pair
from kgbuild.extractors.mapper.links import Link
from kgbuild.extractors.mapper.scoring import Choice
from kgbuild.syntax import cues
from kgbuild.syntax.clauses import anchor, is_verbal
from kgbuild.syntax.commitment import aside_stance, stance_at
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.predication import stance_of


def claims_of(chosen: Sequence[tuple[Pair, Choice]]) -> list[Claim]:
    """One unit's claims. "Orlin has its seat in Oslo" gives one, and no second one by "its"."""
    found = [(pair, _claim(pair, choice)) for pair, choice in chosen]
    by_clause = {_key(claim) for pair, claim in found if pair.claim}
    return [claim for pair, claim in found if pair.claim or _key(claim) not in by_clause]


def _key(claim: Claim) -> tuple[str, ...]:
    return claim.relation, *(end.label for end in claim.arguments[:2])


def _claim(pair: Pair, choice: Choice) -> Claim:
    subject, target = pair.ends[choice.subject], pair.ends[1 - choice.subject]
    stance = _stance(pair)
    rests_on = [end.antecedent for end in pair.ends if end.antecedent]
    predicate = choice.wording.denied if stance.negated else choice.wording.predicate
    qualifiers: tuple[Argument, ...] = ()
    if open_claim := pair.claim:
        rests_on += open_claim.rests_on
        words = [end.phrase.word for end in (subject, target)]
        qualifiers = tuple(q for q in open_claim.qualifiers if q.word not in words)
        if [argument.word for argument in open_claim.arguments[:2]] == words and open_claim.object:
            predicate = open_claim.predicate
        elif open_claim.object and open_claim.object.word not in words:
            qualifiers = ()  # they belong to what is said of the object that is left out
    return Claim(
        subject=replace(subject.argument, role=None),
        predicate=predicate,
        object=replace(target.argument, role=None),
        relation=choice.relation.name,
        confidence=choice.confidence,
        qualifiers=qualifiers,
        stance=stance,
        word=anchor(pair.link.top),
        rests_on=tuple(dict.fromkeys(rests_on)),
    )


def _stance(pair: Pair) -> Stance:
    """A pair is a fact only if all that joins it is."""
    link = pair.link
    verbs = [step for step in link.steps if is_verbal(step)]
    found = [pair.claim.stance or ASSERTED] if pair.claim else []
    found += [stance_of(verb) for verb in verbs] or [_without_verb(link)]
    found += _of_nouns(link)
    hedge = next((stance for stance in found if stance.modality != "asserted"), None)
    denial = next((stance for stance in found if stance.negated), None)
    return replace(hedge or denial or ASSERTED, negated=denial is not None)


def _without_verb(link: Link) -> Stance:
    """ "Orlin's founder Borel" always holds; "Orlin's takeover of Basko" may not have happened."""
    top = link.top
    shared = stance_at(top.word)
    if link.is_list:
        return shared  # "Ada and Tom did not marry"
    if top in link.ends or any(end.dep in ("appos", "flat") for end in link.ends):
        return aside_stance(top.word)
    return shared.hedge.over(Stance(False, "possible", top.word.lower))


def _of_nouns(link: Link) -> list[Stance]:
    """What "or", "no" and "alleged" add."""
    lexicon = words_for(link.top.word)
    found = []
    for phrase in (*link.ends, *link.steps):
        if is_verbal(phrase) or phrase is link.top:
            continue
        if cues.joined_by(phrase.word, lexicon.disjunctions) or cues.is_negative(phrase.word):
            found.append(stance_at(phrase.word))
    for word in (phrase.word for phrase in link.words if phrase.word.entity is None):
        if word in lexicon.hearsay_adjectives and word.dep == "amod":
            found.append(Stance(False, "reported", word.lower))
        elif word in lexicon.doubt_adjectives and word.dep == "amod":
            found.append(Stance(False, "possible", word.lower))
    return found
