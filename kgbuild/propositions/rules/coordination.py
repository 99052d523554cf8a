"""Splits coordinated clauses into separate propositions."""

from kgbuild.syntax import clauses, cues
from kgbuild.syntax.clauses import anchor
from kgbuild.syntax.commitment import clause_stance
from kgbuild.syntax.joined import joined_clauses
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import AUXILIARIES, SUBJECTS, Phrase


def split_clauses(clause: Phrase) -> list[Phrase] | None:
    """ "Ada lived in Porto and died in Lima." -> "Ada lived in Porto.", "Ada died in Lima." """
    if not clause.child("conj", "parataxis") or not clauses.is_verbal(clause):
        return None
    parts = joined_clauses(clause)
    if len(parts) == 1 or not all(part.child(*SUBJECTS, "expl") for part in parts):
        return None
    return parts if all(map(_carries_its_stance, parts)) else None


def _carries_its_stance(part: Phrase) -> bool:
    """Whether every hedge on this clause is among the words that it takes with it."""
    head = anchor(part)
    stance = clause_stance(head)
    if stance.negated and head.dep == "conj":
        return cues.has(head, words_for(head).negators, "advmod")
    if stance.modality == "possible":
        return any(aux.word.lower == stance.context for aux in (part, *part.kids(*AUXILIARIES)))
    return stance.modality == "asserted"
