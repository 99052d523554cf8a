"""The stance of each clause: asserted, denied, doubted, conditional or reported.

This reads the uncut parse, so no cut and no model can turn a denial into a fact. Where a
construction is unknown the answer is a hedge: a lost fact does less harm than an invented one.
"""

from kgbuild.core.stance import ASSERTED, Stance
from kgbuild.syntax import cues
from kgbuild.syntax.attribution import quote, said_by
from kgbuild.syntax.hedges import (
    argument_hedge,
    fronted_hedges,
    is_condition,
    lies_ahead,
    modal_stance,
    own_stance,
)
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import AUXILIARIES, SUBJECTS, is_clause
from kgbuild.syntax.tree import Word


def stance_at(word: Word) -> Stance:
    """The stance of the clause that holds this word, and of the word's place in that clause."""
    words = words_for(word)
    place = ASSERTED
    while not is_clause(word) and word.head is not None:
        if word.dep in ("appos", "acl") and cues.is_aside(word):
            return place.over(aside_stance(word))
        if cues.joined_by(word, words.disjunctions):
            place = place.over(Stance(False, "alternative", quote(cues.conjuncts_of(word)[0])))
        place = argument_hedge(word).over(place)
        if cues.is_negative(word) or cues.has(word, words.negative_markers, "case"):
            place = place.negate()
        word = word.head.head or word.head if word.dep == "conj" else word.head
    stance = clause_stance(word).over(place.hedge)
    denied = place.negated or any(map(cues.is_negative, word.kids("obj")))
    return stance.negate() if denied else stance


def clause_stance(head: Word) -> Stance:
    if head.dep == "cop" and head.head is not None:
        head = head.head
    known = head.tree.stances
    if head not in known:
        stance = _inherited(head).over(own_stance(head))
        if stance.modality == "asserted" and _in_quotation(head):
            stance = Stance(stance.negated, "reported", "quotation")
        known[head] = stance
    return known[head]


def aside_stance(word: Word) -> Stance:
    """An apposition is the writer's own remark, whatever is round it, unless it is quoted.

    It may carry a hedge of its own: "Hale, allegedly a spy".
    """
    own = modal_stance(word) if word.dep == "appos" and not is_clause(word) else ASSERTED
    return Stance(False, "reported", "quotation").over(own) if cues.is_quoted(word) else own


def _in_quotation(head: Word) -> bool:
    """In `IBM "doubled its sales"` the writer adopts the words; a quoted clause is another's."""
    subject = cues.subject_of(head)
    return cues.is_quoted(head) and (subject is None or cues.is_quoted(subject))


def _inherited(head: Word) -> Stance:
    above = head.head
    if above is None:
        return head.tree.frame
    if head.dep == "conj":
        return _conjunct(head, above)
    if head.dep == "parataxis":
        return _inherited(above).hedge.over(ASSERTED if above.head else _run_on(head, above))
    if head.dep == "advcl":
        return _adverbial(head, above)
    if head.dep == "acl:relcl" or (head.dep == "acl" and not head.child("mark", *SUBJECTS)):
        return _relative(head, above)
    if head.dep in ("appos", "dep"):
        return stance_at(above).hedge
    return _complement(head, above)


def _run_on(head: Word, above: Word) -> Stance:
    """ "The minister said: the plant closed"."""
    if above in words_for(above).reporting and head.i > above.i and not above.child("ccomp"):
        return Stance(False, "reported", said_by(above))
    return ASSERTED


def _conjunct(head: Word, first: Word) -> Stance:
    """ "may buy Basko and sell Keller": the second verb is under all that the first is under."""
    if not is_clause(first):
        return stance_at(first).hedge
    words = words_for(head)
    stance = _inherited(first).over(fronted_hedges(first, head))
    if head.child(*SUBJECTS):
        return stance.over(_continued_report(head, first))
    if cues.denies_clause(first.child(*SUBJECTS)):
        stance = stance.negate()
    if shares_auxiliary(head, first):
        shared = modal_stance(first)
        if cues.has(head, words.contrastives, "cc") or own_stance(head).negated:
            shared = shared.hedge
        stance = stance.over(shared)
    elif not head.child("cop", *AUXILIARIES):
        stance = stance.over(modal_stance(first, adverbs_only=True).hedge)
    return stance


def shares_auxiliary(conjunct: Word, first: Word) -> bool:
    if conjunct.child("cop", *AUXILIARIES, *SUBJECTS) or not first.child(*AUXILIARIES):
        return False
    # A parser cannot tell "cut" from "cut", so a verb shares unless its form clearly differs.
    form, own = first.feats.get("VerbForm"), conjunct.feats.get("VerbForm")
    return own == form or (form == "Inf" and conjunct.lower == conjunct.lemma)


def _continued_report(head: Word, first: Word) -> Stance:
    """ "She said that sales fell and that the plant closed", where the parser misses the list."""
    report = first.child("ccomp")
    if report is None or not first.i < report.i < head.i or head in words_for(head).reporting:
        return ASSERTED
    set_apart = any(c.text in ",;" and report.i < c.i < head.i for c in first.kids("punct"))
    adds = head.child("cc") and not cues.has(head, words_for(head).contrastives, "cc")
    if head.child("mark") or adds or not set_apart:
        return _complement(report, first).hedge
    return ASSERTED


def _adverbial(head: Word, above: Word) -> Stance:
    words = words_for(head)
    outer = clause_stance(above) if is_clause(above) else stance_at(above)
    if is_condition(head):
        return _inherited(above).hedge.over(Stance(False, "conditional", quote(head)))
    if cues.has(head, words.negative_markers, "mark", "advmod", "case"):
        return outer.hedge.negate()
    if cues.has(head, words.unreal_markers, "mark", "advmod"):
        return outer.hedge.over(Stance(False, "possible", said_by(above)))
    if cues.is_finite(head):
        if head in words.reporting and not head.child("ccomp", "obj"):  # "as she said"
            return ASSERTED
        if head.i > above.i and above in words.reporting and not above.child("ccomp", "obj"):
            return _complement(head, above)
        stands_apart = head.i < above.i and outer.modality == "possible" and not lies_ahead(head)
        return ASSERTED if stands_apart else outer.hedge
    if head.child("mark") and not cues.has(head, words.real_markers, "mark"):
        return _complement(head, above, purpose=True)
    if head.feats.get("VerbForm") == "Inf" and not head.child("mark"):
        return _complement(head, above)
    if head.i < above.i and not head.child("mark"):  # "Founded in 1847, Siemens may ..."
        return _inherited(above).hedge
    return outer.over(Stance(False, "possible", said_by(above))).hedge if outer.negated else outer


def _relative(head: Word, noun: Word) -> Stance:
    """ "the firm that bought Basko" exists; "any firm that buys Basko" need not."""
    if cues.is_aside(head):
        return ASSERTED
    if noun.child("cop") and noun.child(*SUBJECTS) and noun.name is None:
        outer = clause_stance(noun)  # "Acme is a firm that sells tea": Acme sells it
        return Stance(False, "possible", quote(noun)) if outer.negated else outer
    words = words_for(head)
    if (
        cues.is_negative(noun)
        or cues.has(noun, words.free_choice, "det")
        or noun in words.free_choice
    ):
        return Stance(False, "conditional", quote(noun))
    outer = stance_at(noun)
    if outer.modality == "asserted" and _only_restricts(head, noun):
        return Stance(False, "conditional", quote(noun))
    if outer.modality == "reported" or not cues.is_definite(noun):
        if outer.negated and outer.modality == "asserted":
            return Stance(False, "possible", quote(noun))
        return outer.hedge
    return ASSERTED


def _only_restricts(head: Word, noun: Word) -> bool:
    """ "Workers who missed the training" does not say that workers, at large, missed it.

    Nor does "water squirting from the bill" say anything of water. One thing that is picked out
    by a full clause, a name or a date is different: "a firm that makes valves" does make them.
    """
    if cues.is_plural(noun) and not cues.is_definite(noun) and not noun.child("nummod"):
        return True
    if cues.is_finite(head) and noun.dep != "nmod":
        return False
    return noun.name is None and not any(word.entity for word in head.subtree())


def _complement(head: Word, above: Word, purpose: bool = False) -> Stance:
    """What "said", "failed to" or "regrets that" does to the clause under it."""
    words = words_for(above)
    outer = clause_stance(above) if is_clause(above) else stance_at(above).hedge
    says = said_by(above)
    finite = cues.is_finite(head)
    asks = cues.has(head, words.unreal_markers, "mark") or cues.has(head, words.conditions, "mark")
    if asks or cues.first_word(head).feats.get("Tag", "").startswith("W"):
        return outer.hedge.over(Stance(False, "possible", says))
    if above in words.denying:
        return outer.hedge.over(Stance(not outer.negated, "reported", says))
    if above in words.factive and (finite or head.feats.get("VerbForm") != "Inf"):
        return outer.hedge
    infinitive = any(v.feats.get("VerbForm") == "Inf" for v in (head, *head.kids(*AUXILIARIES)))
    if not (purpose and infinitive):  # "stopped to rest" is not "stopped resting"
        if above in words.preventing and not finite and not outer.negated:
            return outer.hedge.over(Stance(True, "asserted", says))
        if above in words.implicative and (
            above.pos == "ADJ" or not (finite and head.child("mark"))
        ):
            return outer
    if above in words.reporting or (
        finite and head.dep != "csubj" and above not in words.doubt_adjectives
    ):
        return outer.hedge.over(Stance(False, "reported", says))
    return outer.hedge.over(Stance(outer.negated and not purpose, "possible", says))
