"""Repairs of the lists of nouns and of verbs that the English parser misreads."""

from kgbuild.lang.names import name_words
from kgbuild.parsing.convert.edit import finite_verb
from kgbuild.syntax import cues
from kgbuild.syntax.lexicon import lexicon
from kgbuild.syntax.phrase import AUXILIARIES, SUBJECTS
from kgbuild.syntax.tree import Word

FINITE_TAGS = ("VBZ", "VBD", "VBP")


def mend_list(item: Word, host: Word) -> None:
    """ "the ATM, the disk and the card" is a list, not an apposition."""
    if cues.preceded_by(item) != "," or item.pos not in ("NOUN", "PROPN"):
        return
    if item.lower.rstrip(".") in name_words().lists.legal_forms:
        return
    first = host.head if host.dep == "conj" and host.head else host
    members = [first]
    for member in members:
        members += [c for c in member.kids("conj", "appos") if not cues.is_bracketed(c)]
    members.sort(key=lambda member: member.i)
    while members[-1].i > item.i and members[-1].dep == "appos" and cues.is_plural(members[-1]):
        members.pop()  # "..., all chemists," is said of the whole list
    between = item.tree.words[first.i : members[-1].i]
    if members[-1].child("cc") is None or any(word.text == ";" for word in between):
        return
    kinds = {(m.name.type if m.name else None) for m in (host, item)}
    alike = len(kinds) == 1 or (None not in kinds and "PERSON" not in kinds)
    later = sum(member.i > item.i for member in members)
    if later and (alike or (later > 2 and "PERSON" not in kinds)):
        for member in members[1:]:
            if member is item or (member.dep == "conj" and member.head is item):
                member.attach(first, "conj")


def has_own_name(title: Word, name: Word) -> bool:
    """In "the chair, Ada Roth, and the treasurer, Tom Hale," the two titles are the list."""
    apposed = name.dep == "appos" and name.name is not None and title.child("det", "nmod:poss")
    return bool(apposed) and any(child.name for child in title.kids("appos"))


def mend_exclusion(marker: Word, kept: Word) -> None:
    """ "Basko, not Keller" and "Basko rather than Keller" are lists."""
    if kept.i > marker.i or kept.pos not in ("NOUN", "PROPN") or kept.child("cop"):
        return
    following = kept.tree.words[marker.i + 1 : marker.i + 2]
    for word in (*following, *(a for w in following for a in w.ancestors())):
        if word.i > marker.i and word.dep in ("appos", "obj", "conj") and word is not kept:
            if word.head in (kept, kept.head) and cues.first_word(word).i == marker.i + 1:
                word.attach(kept, "conj")
                marker.attach(word, "cc")
            return


def join_like_verb(conjunct: Word, first: Word) -> None:
    """In "helps them to plan and run events", "run" goes with "plan", not with "helps"."""
    tag = conjunct.feats.get("Tag", "").replace("VBP", "VB")
    if conjunct.child(*SUBJECTS, *AUXILIARIES):
        return
    report = first.child("ccomp")
    if report and first.i < report.i < conjunct.i and report.feats.get("Tag") == tag:
        # "Police say Hale forged the deed and fled": it is Hale who fled.
        set_apart = cues.preceded_by(conjunct) == ","
        if conjunct not in lexicon("en").reporting and not set_apart:
            conjunct.attach(report)
            return
    if tag == "VBZ" and not cues.is_finite(first):
        tensed = (above for above in first.ancestors() if above.feats.get("Tag") == "VBZ")
        conjunct.attach(next(tensed, first))
    if tag not in ("VB", "VBG"):
        return
    if first.feats.get("Tag") not in FINITE_TAGS or first.feats.get("Tag") == "VBP":
        return
    earlier = conjunct.tree.words[first.i + 1 : conjunct.i]
    for word in reversed(earlier):
        if word.feats.get("Tag") == tag and word.dep in ("xcomp", "advcl", "acl", "acl:relcl"):
            if conjunct not in word.ancestors():
                conjunct.attach(word)
            return


def find_subject(clause: Word) -> None:
    """In "Sales were $9m and profit was $1m", "and profit" opens the second clause."""
    verb = finite_verb(clause)
    if verb is None or verb.i < 2 or clause.child(*SUBJECTS, "cc", "expl"):
        return
    noun = clause.tree.words[verb.i - 1]
    if noun.dep == "conj" and noun.pos in ("NOUN", "PROPN") and noun not in clause.ancestors():
        for conjunction in noun.kids("cc"):
            noun.attach(clause, "nsubj:pass" if clause.child("aux:pass") else "nsubj")
            conjunction.attach(clause)
