"""Signs that a clause was misread, or says nothing that a graph can hold."""

from kgbuild.extractors.rules.predicates import Predicate
from kgbuild.syntax import clauses, cues
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import Phrase


def is_plausible(clause: Phrase, subject: Phrase, predicate: Predicate) -> bool:
    if not any(character.isalpha() for character in predicate.verb.word.text):
        return False
    if subject.word.pos in ("ADP", "CCONJ", "SCONJ", "PUNCT", "PART", "INTJ"):
        return False
    if "Rel" in subject.word.feats.get("PronType", "") and not subject.children:
        return False
    value = subject.word.entity is not None and subject.word.entity.type == "NUMBER"
    if value and clauses.anchor(clause).dep == "acl:relcl" and not subject.child("nmod"):
        return False  # "$9 million, which was up by a third" speaks of whatever was measured
    if _splits_a_word(predicate) or _is_result(clause):
        return False
    return predicate.target is not None or _is_complete(clause, predicate.verb)


def _splits_a_word(predicate: Predicate) -> bool:
    """The "long" of "long-necked"."""
    spoken = {word.i for word in predicate.words}
    sentence = predicate.verb.word.tree.words
    return any(
        not word.space and sentence[word.i + 1].text == "-" and word.i + 1 not in spoken
        for word in predicate.words
        if 0 <= word.i < len(sentence) - 1 and word.pos in ("ADV", "ADJ")
    )


def _is_result(clause: Phrase) -> bool:
    """In "It grew, making it a rival", what does the making is the growth, not the subject."""
    head = clauses.anchor(clause)
    if head.dep != "advcl" or head.head is None or head.i < head.head.i or head.child("mark"):
        return False
    return not cues.is_finite(head) and head in words_for(head).resulting


def _is_complete(clause: Phrase, verb: Phrase) -> bool:
    """ "The plant closed" needs no object; "The options include:" and "there is hope" lack one."""
    head = clauses.anchor(clause)
    if not cues.is_finite(head) or head.dep in ("acl", "acl:relcl", "parataxis", "dep"):
        return False
    if head.dep == "conj" and head.head is not None and head.head.child("cop"):
        return False  # "are short and pointed"
    if verb.word.dep == "cop" or verb.word.lemma == "do" or clause.child("expl"):
        return False  # "so does Alstom"
    return head.tree.words[-1].text != ":"
