"""Lifts relative clauses, appositions and other asides into propositions of their own."""

from kgbuild.syntax import clauses, cues
from kgbuild.syntax.asides import asides_of, described_subject
from kgbuild.syntax.phrase import SUBJECTS, Phrase
from kgbuild.syntax.predication import stance_of

_MODIFIERS = frozenset({"acl", "acl:relcl", "appos", "compound"})


def lift_aside(clause: Phrase) -> list[Phrase]:
    """ "Siemens, which bought Keller, grew." -> "Siemens grew.", "Siemens bought Keller." """
    lifted: list[Phrase] = []
    while clause.word.dep == "cop" and stance_of(clause).fact:
        aside = next(
            (a for a in described_subject(clause) if a.rest and _stands_alone(a.clause)), None
        )
        if aside is None or aside.rest is None:
            break
        lifted.append(aside.clause)
        clause = aside.rest
    return [_lift(clause, lifted), *lifted]


def _lift(phrase: Phrase, lifted: list[Phrase]) -> Phrase:
    while any(child.dep in _MODIFIERS for child in phrase.children):
        aside = next((a for a in asides_of(phrase) if a.rest and _stands_alone(a.clause)), None)
        if aside is None or aside.rest is None:
            break
        lifted.append(aside.clause)
        phrase = aside.rest
    count = len(lifted)
    left = [_lift(child, lifted) if child.children else child for child in phrase.left]
    right = [_lift(child, lifted) if child.children else child for child in phrase.right]
    return phrase if len(lifted) == count else phrase.with_(left, right)


def _stands_alone(clause: Phrase) -> bool:
    """A remark inside a quotation is the speaker's, and "Ada having left" is no sentence."""
    finite = clause.word.i < 0 or any(
        verb.word.i < 0 or verb.word.feats.get("VerbForm") == "Fin"
        for verb in (clause, *clause.kids("aux", "aux:pass"))
    )
    return finite and not cues.is_quoted(clauses.anchor(clause))


def lift_participle(clause: Phrase) -> list[Phrase] | None:
    """ "Founded in 1847, Siemens grew." -> "Siemens grew.", "Siemens was founded in 1847." """
    subject = clause.child("nsubj", "nsubj:pass")
    if subject is None or cues.is_negative(subject.word):
        return None
    for child in clause.kids("advcl"):
        if clauses.is_participle(child) and not child.child("mark", "case", *SUBJECTS):
            if child in clause.right and cues.preceded_by(clauses.anchor(child)) != ",":
                continue
            if not clauses.has_complement(child):
                continue
            lifted = clauses.participle_clause(clauses.bare(subject), child)
            if _stands_alone(lifted) and stance_of(lifted).fact:
                links = [c for c in clause.left if c.dep == "cc"]
                return [clause.without(child, *links), lifted]
    return None
