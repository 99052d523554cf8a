"""Detects clauses that were misparsed, or that state nothing worth an edge."""

from kgbuild.extractors.rules.predicates import Predicate
from kgbuild.syntax import clauses, cues
from kgbuild.syntax.attribution import is_stock_comment
from kgbuild.syntax.lexicon import lexicon, words_for
from kgbuild.syntax.phrase import AUXILIARIES, SUBJECTS, Phrase
from kgbuild.syntax.tree import Tree, Word


def is_plausible(clause: Phrase, subject: Phrase, predicate: Predicate) -> bool:
    if not _is_full_verb(predicate.verb.word) or _disagrees(clause):
        return False
    if (
        is_stock_comment(clauses.anchor(clause))
        or subject.word in words_for(subject.word).connectives
    ):
        return False
    if subject.word.pos in ("ADP", "CCONJ", "SCONJ", "PUNCT", "PART", "INTJ"):
        return False
    relative = "Rel" in subject.word.feats.get("PronType", "") or (
        subject.word.feats.get("Tag") == "WP" and subject.word.i > 0
    )
    if relative and not subject.children:
        return False
    value = subject.word.entity is not None and subject.word.name is None
    if value and clauses.anchor(clause).dep == "acl:relcl" and not subject.child("nmod"):
        return False  # "$9 million, which was up by a third" speaks of whatever was measured
    if _splits_a_word(predicate) or _is_result(clause) or _has_rival_dates(predicate):
        return False
    return predicate.target is not None or _is_complete(clause, predicate.verb)


def states_nothing(tree: Tree) -> bool:
    """A caption ("Photo: workers leave the mill") or a row of links ("News | Ships sail")."""
    if sum(
        word.text in ("|", "·", "•", "»") and word.space for word in tree.words[1:]
    ) > 1 and not tree.words[-1].text.endswith("."):
        return True
    colon = next((word for word in tree.words[1:4] if word.text == ":"), None)
    return colon is not None and tree.words[colon.i - 1] in lexicon(tree.lang).captions


def _is_full_verb(verb: Word) -> bool:
    """Not a stray mark, the "can" of "as soon as you can", or a word of a title."""
    if verb.feats.get("Tag") == "VBG" and verb.text.istitle() and verb.dep == "root" and verb.i > 0:
        return verb.child(*AUXILIARIES) is not None  # "President Emerging Markets"
    return verb.lemma[0].isalpha() and verb.feats.get("Tag") != "MD"


def _disagrees(clause: Phrase) -> bool:
    """In "It includes storage, drop shipments and repairs" the second verb is a misread noun."""
    head = clauses.anchor(clause)
    if head.dep != "conj" or head.head is None or head.child(*SUBJECTS, *AUXILIARIES, "cop"):
        return False
    tags = head.head.feats.get("Tag"), head.feats.get("Tag")
    return tags in (("VBZ", "VB"), ("VBZ", "VBP"))


def _has_rival_dates(predicate: Predicate) -> bool:
    """In "entered Texas in 2003, Utah in 2004 and Ohio in 2005" the pairs were lost."""
    dated = [o for o in predicate.others if o.word.entity and o.word.entity.type == "DATE"]
    years = [o for o in dated if o.word.text.isdigit() and len(o.word.text) == 4]
    prepositions = [case.word.lemma for year in years for case in year.kids("case")]
    return len(set(prepositions)) < len(prepositions)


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
    if head.dep == "acl:relcl" and cues.is_aside(head) and head.child("ccomp"):
        return head in words_for(head).resulting  # ", which means that it grew"
    if head.dep != "advcl" or head.head is None or head.child("mark") or cues.is_finite(head):
        return False
    words = words_for(head)
    return head in words.unattached or (head.i > head.head.i and head in words.resulting)


def _is_complete(clause: Phrase, verb: Phrase) -> bool:
    """ "The plant closed" needs no object; "The options include:" and "there is hope" lack one."""
    head = clauses.anchor(clause)
    if not cues.is_finite(head) or head.dep in ("acl", "acl:relcl", "parataxis", "dep"):
        return False
    if head.dep == "conj" and head.head is not None and head.head.child("cop"):
        return False  # "are short and pointed"
    if verb.word.dep == "cop" or verb.word.lemma in ("be", "do") or clause.child("expl"):
        return False  # "so does Alstom"
    return head.tree.words[-1].text != ":"
