"""How the claims from propositions and those from the source sentences come together."""

from collections import defaultdict
from collections.abc import Sequence

from kgbuild.claims.types import Claim, Found, Unit
from kgbuild.core.options import Mode
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.tree import Entity


def holes(sentences: Sequence[Sentence], from_props: Sequence[Found]) -> list[Sentence]:
    """The sentences for which propositions gave no triple, or lost a name."""
    claims = _by_sentence(from_props)
    return [s for s in sentences if s not in claims or _lost(s, claims[s])]


def combine(mode: Mode, from_props: Sequence[Found], direct: Sequence[Found]) -> list[Found]:
    """One document's claims, in its order, without repeats."""
    if mode == "comb":
        claims = _by_sentence(from_props)
        direct = [found for found in direct if _fills_hole(found, claims)]
    unique: dict[object, Found] = {}
    for unit, claim in (*from_props, *direct):
        unique.setdefault(_identity(unit, claim), (unit, claim))
    return sorted(unique.values(), key=lambda found: found[0].sentences[0].index)


def _by_sentence(found: Sequence[Found]) -> dict[Sentence, list[Claim]]:
    claims = defaultdict(list)
    for unit, claim in found:
        for sentence in unit.sentences:
            claims[sentence].append(claim)
    return dict(claims)


def _fills_hole(found: Found, claims: dict[Sentence, list[Claim]]) -> bool:
    unit, claim = found
    wording = _wording([claim])
    return any(
        sentence not in claims
        or any(_mentions(wording, name) for name in _lost(sentence, claims[sentence]))
        for sentence in unit.sentences
    )


def _lost(sentence: Sentence, claims: list[Claim]) -> list[Entity]:
    names = [entity for entity in sentence.tree.entities if entity.words[0].name]
    wording = _wording(claims) if names else ""
    return [name for name in names if not _mentions(wording, name)]


def _wording(claims: list[Claim]) -> str:
    parts = [claim.predicate for claim in claims]
    parts += [f"{a.label}\n{a.text}" for claim in claims for a in claim.arguments]
    return "\n".join(parts).casefold()


def _mentions(wording: str, name: Entity) -> bool:
    label = name.label.casefold()
    at = wording.find(label)
    while at >= 0:
        end = at + len(label)
        if not wording[at - 1 : at].isalnum() and not wording[end : end + 1].isalnum():
            return True
        at = wording.find(label, at + 1)
    return False


def _identity(unit: Unit, claim: Claim) -> object:
    stance = claim.stance and (claim.stance.negated, claim.stance.modality)
    qualifiers = frozenset((q.role, q.label.casefold()) for q in claim.qualifiers)
    ends = claim.subject.label.casefold(), claim.object and claim.object.label.casefold()
    return unit.sentences[0].index, ends, claim.relation, qualifiers, stance
