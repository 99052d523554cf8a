"""Signs that a clause was misread, or says nothing that a graph can hold."""

from kgbuild.extractors.rules.predicates import Predicate
from kgbuild.syntax import clauses, cues
from kgbuild.syntax.phrase import Phrase


def is_plausible(clause: Phrase, subject: Phrase, predicate: Predicate) -> bool:
    if not any(character.isalpha() for character in predicate.verb.word.text):
        return False
    if subject.word.pos in ("ADP", "CCONJ", "SCONJ", "PUNCT", "PART", "INTJ"):
        return False
    if "Rel" in subject.word.feats.get("PronType", "") and not subject.children:
        return False
    return predicate.target is not None or _is_complete(clause, predicate.verb)


def _is_complete(clause: Phrase, verb: Phrase) -> bool:
    """ "The plant closed" needs no object; "The options include:" and "there is hope" lack one."""
    head = clauses.anchor(clause)
    if not cues.is_finite(head) or head.dep in ("acl", "acl:relcl", "parataxis", "dep"):
        return False
    if verb.word.dep == "cop" or clause.child("expl"):
        return False
    return head.tree.words[-1].text != ":"
