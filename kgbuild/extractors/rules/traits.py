"""Features of how the rules derived a claim, for the confidence model in `scoring`."""

from math import log

from kgbuild.claims.types import Claim
from kgbuild.syntax import clauses, cues
from kgbuild.syntax.phrase import Phrase


def traits(claim: Claim, clause: Phrase, derived: bool) -> dict[str, float]:
    head = clauses.anchor(clause)
    subject, target = claim.subject, claim.object
    implied = clause.word.i < 0
    origin = "apposition" if implied else head.dep
    if origin in ("acl", "advcl", "xcomp") and not cues.is_finite(head):
        origin += " without tense"
    kinds = f"{subject.type} to {target.type if target else None}"
    found = {
        f"origin {origin}": 1.0,
        f"origin {origin} joins {kinds}": 1.0,
        f"relation {claim.relation} joins {kinds}": 1.0,
        "subject length": log(1 + subject.text.count(" ")),
        "qualifiers": min(len(claim.qualifiers), 4),
        "derived": derived or (implied and claim.relation == "located_in"),
        "no object": target is None,
        "object clause": target is not None and target.type == "CLAUSE",
        "object not a noun": bool(target and target.word and target.word.pos in ("ADV", "ADJ")),
        "subject clause": subject.type == "CLAUSE",
        "subject named": bool(subject.word and subject.word.name),
        "subject not a noun": bool(
            subject.word and subject.word.pos not in ("NOUN", "PROPN", "PRON")
        ),
        "subject far": log(1 + abs(subject.word.i - head.i)) if subject.word else 0.0,
        "subject after": bool(subject.word and subject.word.i > head.i and not implied),
        "list item": any(a.word is not None and a.word.dep == "conj" for a in claim.arguments),
        "subject dropped": bool(subject.word and subject.word.i < 0),
        "object pronoun": bool(target and target.word and target.word.pos == "PRON"),
        "object list item": any(a.word and a.word.dep == "conj" for a in claim.arguments[1:]),
        "infinitive": head.feats.get("VerbForm") == "Inf" and not cues.is_finite(head),
        "object length": log(1 + sum(a.text.count(" ") + 1 for a in claim.arguments[1:])),
        "predicate length": log(1 + claim.predicate.count(" ")),
        "has a clause": any(q.type == "CLAUSE" for q in claim.qualifiers),
        "holds a comma": any("," in a.text for a in claim.arguments),
        "parser unsure": any(child.dep == "dep" for child in head.children),
        "two subjects": len(clause.kids("nsubj", "nsubj:pass")) > 1,
        "nominal relation": clause.child("attr") is not None and claim.predicate.count(" ") > 1,
    }
    return {name: float(value) for name, value in found.items() if value}
