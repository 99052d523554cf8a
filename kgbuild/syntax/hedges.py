"""The negation and hedges that a clause carries in its own words."""

from kgbuild.core.stance import ASSERTED, Stance
from kgbuild.syntax import cues
from kgbuild.syntax.attribution import (
    introduced_by,
    is_account,
    is_stock_comment,
    is_supposition,
    misplaced_source,
    quote,
    said_by,
)
from kgbuild.syntax.lexicon import Words, words_for
from kgbuild.syntax.phrase import AUXILIARIES, SUBJECTS, is_clause
from kgbuild.syntax.rendering import join_words
from kgbuild.syntax.tree import Word


def own_stance(head: Word) -> Stance:
    stance = _frames(head, head.children).over(_trailing_frames(head))
    stance = stance.over(_mood(head)).over(modal_stance(head)).over(_alternative(head))
    return stance.negate() if cues.denies_clause(head.child(*SUBJECTS)) else stance


def fronted_hedges(first: Word, conjunct: Word) -> Stance:
    """ "If it rains, A and B": what frames a first clause frames those joined to it."""
    frames = [c for c in first.children if c.i < first.i or c.i > conjunct.i]
    if not conjunct.child(*SUBJECTS):
        frames += [c for c in first.kids("parataxis") if c not in frames]
    return _frames(first, frames).over(_mood(first))


def modal_stance(head: Word, adverbs_only: bool = False) -> Stance:
    """Negation, modal verbs, the future, and adverbs such as "allegedly"."""
    words = words_for(head)
    verbs = [head, *head.kids("cop", *AUXILIARIES)]
    stance = ASSERTED
    negated = False
    for word in (child for verb in verbs for child in verb.children):
        if word.dep not in ("advmod", "cc", "cc:preconj", "obl", "expl", "det", "mark", "amod"):
            continue
        if word in words.hearsay_adverbs:
            stance = Stance(False, "reported", _expression(word, words.hearsay_adverbs)).over(
                stance
            )
        elif word in words.doubt_adverbs and word.dep != "amod":
            stance = stance.over(Stance(False, "possible", _expression(word, words.doubt_adverbs)))
        elif word in words.negators and word not in words.false_negators:
            negated = negated or word.dep not in ("amod", "mark")
    if adverbs_only:
        return stance
    for verb in verbs:
        stance = stance.over(_verb_stance(verb, head))
    if head.child("conj") and any(
        is_clause(c) and not c.child(*SUBJECTS, *AUXILIARIES) and _after_neither(c)
        for c in head.kids("conj")
    ):
        negated = True
    return stance.negate() if negated else stance


def argument_hedge(noun: Word) -> Stance:
    """A hedge on one argument alone: "bought Basko and possibly Keller"."""
    words = words_for(noun)
    for adverb in noun.kids("advmod") if not is_clause(noun) else ():
        if adverb in words.hearsay_adverbs:
            return Stance(False, "reported", _expression(adverb, words.hearsay_adverbs))
        if adverb in words.doubt_adverbs:
            return Stance(False, "possible", _expression(adverb, words.doubt_adverbs))
    return ASSERTED


def _after_neither(conjunct: Word) -> bool:
    return cues.has(conjunct, words_for(conjunct).negative_conjunctions, "cc")


def _verb_stance(verb: Word, head: Word) -> Stance:
    words = words_for(verb)
    if verb.dep in AUXILIARIES:
        if verb in words.hearsay_modals:
            return Stance(False, "reported", verb.lower)
        perfect = verb.lemma == "have" or (verb.lower in ("'d", "’d") and _is_participle(head))
        if verb in words.modals and not perfect:
            return Stance(False, "possible", verb.lemma if not verb.space else verb.lower)
    mood = verb.feats.get("Mood")
    if mood in words.grammar.hearsay_moods and (verb is not head or mood != "Cnd"):
        return Stance(False, "reported", verb.lower)
    if mood == "Cnd" or verb.feats.get("Tense") == "Fut":
        return Stance(False, "possible", verb.lower)
    return ASSERTED


def _is_participle(verb: Word) -> bool:
    return verb.feats.get("VerbForm") == "Part" and len(verb.kids(*AUXILIARIES)) == 1


def is_condition(clause: Word) -> bool:
    """ "if it rains", "provided that it rains", and the inverted "had it rained"."""
    conditions = words_for(clause).conditions
    if cues.has(clause, words_for(clause).time_markers, "mark", "advmod") and _is_timeless(clause):
        return True
    if cues.has(clause, conditions, "mark", "advmod", "case"):
        return True
    subject = clause.child(*SUBJECTS)
    if subject is None:
        return clause.dep == "advcl" and clause in conditions
    first = cues.first_word(clause)
    inverted = first.dep in ("cop", *AUXILIARIES) or (first is clause and clause.i == 0)
    return clause.dep == "advcl" and inverted and first.i < subject.i and cues.is_finite(clause)


def lies_ahead(clause: Word) -> bool:
    """Before a future, "once it has bought Basko" is future too; "as it has bought" is not."""
    words = words_for(clause)
    timed = (words.time_markers, words.sequence_markers)
    return cues.is_present(clause) and any(
        cues.has(clause, markers, "mark", "advmod") for markers in timed
    )


def _is_timeless(clause: Word) -> bool:
    verbs = [clause, *clause.kids("cop", *AUXILIARIES)]
    finite = next((verb for verb in verbs if verb.feats.get("VerbForm") == "Fin"), None)
    perfect = finite is not None and finite.dep == "aux" and clause.feats.get("Tense") == "Past"
    return finite is not None and finite.feats.get("Tense") == "Pres" and not perfect


def _frames(head: Word, children: list[Word]) -> Stance:
    """Sources and conditions. A source is outermost: "If A, B, according to C"."""
    words = words_for(head)
    sources = conditions = ASSERTED
    for child in children:
        if child.dep in ("obl", "nmod", "advcl", "ccomp", "dep") and (
            introduced_by(child, words.attributions)
        ):
            sources = sources.over(Stance(False, "reported", quote(child)))
        elif child.dep in ("parataxis", "advcl", "dep") and _is_comment(child):
            sources = sources.over(Stance(False, "reported", said_by(child)))
        elif is_supposition(child):
            conditions = conditions.over(Stance(False, "possible", quote(child)))
        elif is_account(child):
            sources = sources.over(Stance(False, "reported", quote(child)))
        elif (child.dep == "advcl" and is_condition(child)) or _is_proviso(child):
            conditions = conditions.over(Stance(False, "conditional", quote(child)))
        elif child.children and child.dep in ("obj", "obl", "nsubj", "nsubj:pass", "xcomp"):
            sources = sources.over(misplaced_source(child))
    return sources.over(conditions)


def _is_proviso(phrase: Word) -> bool:
    """ "in case of fire" and ", subject to approval", but not "became subject to tax"."""
    adverbial = phrase.dep == "obl" or (phrase.dep == "xcomp" and cues.preceded_by(phrase) == ",")
    return adverbial and introduced_by(phrase, words_for(phrase).conditions)


def _trailing_frames(head: Word) -> Stance:
    """ "A and B if C": the condition may well hold for A too."""
    stance = ASSERTED
    for conjunct in head.kids("conj"):
        if is_clause(conjunct):
            trailing = _frames(conjunct, [c for c in conjunct.children if c.i > conjunct.i])
            if trailing.modality == "reported" or not conjunct.child(*SUBJECTS):
                stance = stance.over(trailing)
    return stance


def _is_comment(clause: Word) -> bool:
    """ "The plant, she said, closed", "as Reuters reports"."""
    words = words_for(clause)
    if is_stock_comment(clause):
        return True
    if not (clause in words.reporting or clause in words.denying) or not is_clause(clause):
        return False
    if clause.child("ccomp", "xcomp") or (clause.child("obj") and clause.dep == "advcl"):
        return False
    return cues.is_finite(clause) and not is_condition(clause)


def _mood(head: Word) -> Stance:
    """Questions, orders, and the future of a headline."""
    if head.head is not None:
        return ASSERTED
    words = head.tree.words
    if words[0].text == "¿" or any(word.text.endswith("?") for word in words[-2:]):
        return Stance(False, "possible", "question")
    if head.feats.get("VerbForm") == "Inf" and head.child("mark") and not cues.is_finite(head):
        return Stance(False, "possible", "headline")  # "Orlin to buy Basko"
    if head.child(*SUBJECTS) is None and head.dropped is None:
        bare = head.feats.get("VerbForm") == "Inf" and not head.child("expl")
        if bare or head.feats.get("Mood") == "Imp":
            return Stance(False, "possible", "order")
    return ASSERTED


def _alternative(head: Word) -> Stance:
    items = cues.conjuncts_of(head)
    if len(items) == 1:
        return ASSERTED
    disjunctions = words_for(head).disjunctions
    if any(is_clause(item) and cues.has(item, disjunctions, "cc") for item in items[1:]):
        # "did not buy or sell" denies both, so it leaves no choice.
        if not (modal_stance(items[0]).negated and not items[-1].child(*SUBJECTS, *AUXILIARIES)):
            return Stance(False, "alternative", quote(items[0]))
        return Stance(head is not items[0] and cues.is_finite(head))
    return ASSERTED


def _expression(word: Word, words: Words) -> str:
    return join_words(words.span(word) or [word])
