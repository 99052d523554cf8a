"""Remarks and exceptions on a noun, which every language's parser mislabels in the same ways."""

from kgbuild.parsing.convert.edit import (
    AUXILIARIES,
    NOMINAL,
    SUBJECTS,
    finite_verb,
    form_of,
    is_predicate,
    move,
)
from kgbuild.syntax import cues
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.tree import Tree, Word


def mend(tree: Tree) -> None:
    demote_remark(tree.root)
    for word in tree.words:
        if word.head is None or word.head.pos not in NOMINAL:
            continue
        if word.dep in ("parataxis", "appos", "amod") and form_of(word) == "Part":
            mark_participle(word, word.head)
        elif word.dep in ("conj", "appos"):
            mark_exception(word, word.head)
            take_adverb(word, word.head)


def mark_exception(item: Word, whole: Word) -> None:
    """ "all firms but Orlin" is no list: what holds of the firms does not hold of Orlin."""
    link, words = item.child("cc", "advmod"), words_for(item)
    if link is None or link.i > item.i or is_predicate(item) or link in words.correlatives:
        return
    quantifiers = (word for child in whole.kids("det", "amod") for word in child.subtree())
    everything = any(word in words.universals for word in (whole, *quantifiers))
    denied = any(child in words.negators for child in (*item.children, *whole.children))
    if everything and not denied and (link in words.exceptives or link in words.contrastives):
        item.dep, link.dep = "nmod", "case"


def take_adverb(item: Word, host: Word) -> None:
    """In "Hale, never a director, ..." the adverb between the two is the second one's."""
    start = cues.first_word(item).i
    for adverb in host.kids("advmod") if not is_predicate(host) else ():
        if host.i < adverb.i == start - 1 and cues.preceded_by(adverb) == ",":
            adverb.attach(item)


def mark_participle(participle: Word, noun: Word) -> None:
    """ "Ada Roth (born 3 May 1961)" and "Ana Roth, nacida en Bilbao," are reduced clauses."""
    if participle.i < noun.i or participle.child(*SUBJECTS, *AUXILIARIES):
        return
    if participle.child("obl", "obl:agent") and cues.preceded_by(participle) in (",", "("):
        participle.pos, participle.dep = "VERB", "acl"


def demote_remark(root: Word) -> None:
    """In "Anna Roth, née à Nantes, est chimiste" the participle was taken for the main verb."""
    subject, words = root.child("nsubj", "nsubj:pass"), root.tree.words
    if subject is None or not subject.i < root.i or words[root.i - 1].text not in (",", "("):
        return
    if root.pos != "VERB" or finite_verb(root) or root.child(*AUXILIARIES):
        return
    for clause in root.kids("xcomp", "conj", "parataxis", "advcl", "ccomp"):
        verb = finite_verb(clause)
        if verb is None or verb.i < root.i or clause.child(*SUBJECTS, "mark", "cc"):
            continue
        clause.attach(None, "root")
        subject.attach(clause, "nsubj:pass" if clause.child("aux:pass") else "nsubj")
        root.attach(subject, "acl")
        for later in [c for c in root.children if c.i > verb.i]:
            move(later, clause)
        return
