"""From the model's proposals to claims, with their ends, particulars and stance."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from kgbuild.claims.types import Claim
from kgbuild.extractors.standard.ends import End, Ends
from kgbuild.extractors.standard.heads import SAME
from kgbuild.extractors.standard.hedging import stance_of
from kgbuild.extractors.standard.model import Proposal
from kgbuild.extractors.standard.particulars import has_ended, particulars_of
from kgbuild.extractors.standard.segments import Segment
from kgbuild.extractors.standard.tokens import Span
from kgbuild.extractors.standard.traits import Key, rivalry, traits
from kgbuild.schema import Relation, general_schema
from kgbuild.schema.standard import EITHER_ORDER, IMPLIED
from kgbuild.syntax import cues
from kgbuild.syntax.lexicon import words_for

_TAKES_A_DEMONYM = ("citizen_of", "member_of_party", "headquartered_in", "leads", "works_for")
_TAKES_A_DATE = ("born_on", "died_on", "founded_in")


def claims_in(segment: Segment, proposals: Sequence[Proposal], ends: Ends) -> list[Claim]:
    """One claim for each relation between two things, from its likeliest pair of mentions."""
    best: dict[Key, Claim] = {}
    for proposal in sorted(proposals, key=lambda proposal: -proposal.probability):
        claim = None if proposal.relation == SAME else _claim(segment, proposal, ends)
        if claim is not None and claim.object is not None:
            first, second = claim.subject.label, claim.object.label
            turned = best.get((second, claim.relation, first))
            if first != second and turned is None:
                best.setdefault((first, claim.relation, second), claim)
    implied = {key for stated, claim in best.items() for key in _implied(stated, claim, best)}
    chances = {key: claim.confidence for key, claim in best.items() if key not in implied}
    return [
        replace(best[key], traits={**(best[key].traits or {}), **rivalry(key, chances)})
        for key in chances
    ]


def _implied(stated: Key, claim: Claim, others: dict[Key, Claim]) -> Iterator[Key]:
    """Who leads Orlin works for it, unless that is another post with a title of its own."""
    first, relation, second = stated
    for name in IMPLIED.get(relation, ()):
        key = (second, name[1:], first) if name.startswith("~") else (first, name, second)
        other = others.get(key)
        if other and claim.confidence >= min(0.5, other.confidence):
            titles = [{q.label for q in c.qualifiers if q.role == "title"} for c in (claim, other)]
            if titles[1] <= titles[0] or not titles[0]:
                yield key


def _claim(segment: Segment, proposal: Proposal, ends: Ends) -> Claim | None:
    relation = _vocabulary().get(proposal.relation)
    if relation and not _fits(proposal):
        return None
    relation = relation or Relation(proposal.relation)
    first, second = proposal.subject, proposal.object
    if relation.name in EITHER_ORDER:
        first, second = sorted((first, second))
    subject = ends.find(segment, first, second, relation.subject_types)
    target = ends.find(segment, second, first, relation.object_types)
    if subject is None or target is None:
        return None
    if not (
        _may_be(subject, first, relation.subject_types)
        and _may_be(target, second, relation.object_types)
    ):
        return None
    is_party = relation.name == "member_of_party"
    if _are_crossed(subject, target):
        return None
    if relation.name == "citizen_of" and second.kind == "DEMONYM":
        target = ends.as_worded(target)
    elif second.kind == "DEMONYM" and (target.argument.type == "PLACE") == is_party:
        return None  # a party's adjective where a country's is needed, or the reverse
    particulars = particulars_of(segment, proposal, ends)
    stance = stance_of(
        relation.name, [e.words for e in (subject, target) if e.words], proposal.marks
    )
    predicate = relation.examples[0] if relation.examples else relation.words
    every = [subject, target, *(end for _, end in particulars)]
    return Claim(
        subject=subject.argument,
        predicate=f"not {predicate}" if stance.negated else predicate,
        object=target.argument,
        relation=relation.name,
        confidence=proposal.probability,
        qualifiers=tuple(replace(end.argument, role=role) for role, end in particulars),
        stance=stance,
        word=target.argument.word or subject.argument.word,
        rests_on=tuple(dict.fromkeys(end.antecedent for end in every if end.antecedent)),
        traits=traits(proposal, relation, subject, target),
        standard=True,
        ended=has_ended(proposal, particulars),
    )


def _fits(proposal: Proposal) -> bool:
    kind = proposal.object.kind
    if kind == "DEMONYM":
        return proposal.relation in _TAKES_A_DEMONYM
    return (kind == "DATE") == (proposal.relation in _TAKES_A_DATE)


def _may_be(end: End, span: Span, wanted: Sequence[str]) -> bool:
    """Only people are told from other things surely enough to refuse a relation."""
    if not wanted or not end.named:
        return True
    kinds = {span.kind, end.argument.type}
    return (
        "PERSON" in kinds
        if tuple(wanted) == ("PERSON",)
        else "PERSON" in wanted or kinds != {"PERSON"}
    )


def _are_crossed(subject: End, target: End) -> bool:
    """ "Ada and Tom live in Bern and Graz, respectively" does not put Ada in Graz."""
    if not subject.words or not target.words:
        return False
    words = subject.words[0].tree.words
    paired = words_for(words[0]).respectively
    if not any(word in paired or "Gapped" in word.feats for word in words):
        return False
    places = []
    for end in (subject, target):
        items = max(map(cues.conjuncts_of, end.words), key=len)
        places.append((len(items), [item in end.words for item in items]))
    return places[0][0] == places[1][0] > 1 and places[0] != places[1]


@cache
def _vocabulary() -> dict[str, Relation]:
    return {relation.name: relation for relation in general_schema().relations}
