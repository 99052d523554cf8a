"""Finds hedges on a whole sentence that lie outside its parse: a label, or an earlier sentence."""

from collections.abc import Sequence

from kgbuild.core.stance import ASSERTED, Stance
from kgbuild.syntax import cues
from kgbuild.syntax.attribution import introduced_by, is_supposition, quote, said_by
from kgbuild.syntax.lexicon import lexicon, words_for
from kgbuild.syntax.phrase import SUBJECTS, is_clause
from kgbuild.syntax.rendering import join_words
from kgbuild.syntax.tree import Tree, Word

LONGEST_LABEL = 4  # words


def set_frames(paragraph: Sequence[Tree], lead_in: Tree | None) -> None:
    """Give each sentence its `frame`. `lead_in` introduces the list that the paragraph is in."""
    outer = _introduced(lead_in) if lead_in else ASSERTED
    account: Account | None = None
    for tree in paragraph:
        if account is not None and not account.goes_on_in(tree):
            account = None
        tree.frame = outer.over(account.stance if account else ASSERTED).over(_labelled(tree))
        account = _account_in(tree) or account


def _labelled(tree: Tree) -> Stance:
    """ "Police: Hale forged it", "Myth: bats are blind", "Hale forged it - report"."""
    words = lexicon(tree.lang)
    marks = [word for word in tree.words[1:-1] if word.text in (":", "-", "–", "—")]
    if not marks:
        return ASSERTED
    before = tree.words[: marks[0].i] if marks[0].text == ":" else []
    after = [word for word in tree.words[marks[-1].i + 1 :] if word.text != "."]
    if 0 < len(before) <= LONGEST_LABEL and not any(w.child(*SUBJECTS) for w in before):
        last = before[-1]
        if any(last in kind for kind in (words.sources, words.reporting, words.denying)):
            return Stance(last in words.denying, "reported", join_words(before))
    if len(after) == 1 and marks[-1].space and after[0] in words.sources:
        return Stance(False, "reported", after[0].text)
    return ASSERTED


class Account:
    """An allegation or a plan, which the next sentences go on telling with no new "they say"."""

    def __init__(self, stance: Stance, clause: Word) -> None:
        self.stance = stance
        self._present = cues.is_present(clause)
        self._names = {word.lower for word in clause.tree.words if word.name}

    def goes_on_in(self, tree: Tree) -> bool:
        """It does while the tense and the cast stay, and nobody else speaks or steps in."""
        root, words = tree.root, lexicon(tree.lang)
        subject = root.child(*SUBJECTS)
        if not is_clause(root) or tree.words[0] in words.turns:
            return False
        if cues.is_present(root) != self._present or _has_source(root):
            return False
        if any(root in kind for kind in (words.reporting, words.denying, words.proceedings)):
            return False
        if subject is None or subject.name is None:
            return subject is None or subject not in words.sources
        names = {word.lower for word in tree.words if word.name}
        shared = not names.isdisjoint(self._names)
        self._names |= names if shared else set()
        return shared


def _has_source(clause: Word) -> bool:
    return any(introduced_by(c, words_for(c).attributions) for c in clause.kids("obl", "advcl"))


def _account_in(tree: Tree) -> Account | None:
    """Only an accuser's word runs on: after "according to the census" the writer takes over."""
    root, words = tree.root, lexicon(tree.lang)
    if (label := _labelled(tree)).modality != "asserted" and tree.words[0] in words.accusers:
        return Account(label, root)
    for child in root.kids("obl", "advcl", "nmod", "parataxis"):
        cited = introduced_by(child, words.attributions) or child in words.reporting
        if cited and any(word in words.accusers for word in child.subtree()):
            return Account(Stance(False, "reported", quote(child)), root)
        if is_supposition(child):
            return Account(Stance(False, "possible", quote(child)), root)
    for adverb in root.kids("advmod"):
        if adverb in words.accusers:
            return Account(Stance(False, "reported", adverb.lower), root)
    return _charge_in(root)


def _charge_in(verb: Word) -> Account | None:
    """ "Prosecutors say that ...", "Hale is accused of ...", "Legend has it that ..."."""
    words, subject = words_for(verb), verb.child(*SUBJECTS)
    charge = next((c for c in verb.kids("ccomp", "advcl", "xcomp") if c.i > verb.i), None)
    if subject is None or charge is None or not (verb in words.reporting or verb in words.comments):
        return None
    if subject in words.accusers or verb in words.accusers:
        return Account(Stance(False, "reported", said_by(verb)), charge)
    return None


def _introduced(lead_in: Tree) -> Stance:
    """What "Prosecutors claim that:" does to the items of the list under it."""
    words = lexicon(lead_in.lang)
    context = lead_in.text.rstrip(" :")
    if any(word in words.conditions for word in lead_in.words):
        return Stance(False, "conditional", context)
    for word in reversed(lead_in.words):
        if word.dep == "acl:relcl":  # "the receipt of which is acknowledged"
            continue
        if word in words.denying:
            return Stance(word.pos == "VERB", "reported", context)
        speaks = word in words.reporting and word.dep not in ("amod", "compound")
        if speaks or word in words.attributions or word in words.hearsay_adverbs:
            return Stance(False, "reported", context)
    return ASSERTED
