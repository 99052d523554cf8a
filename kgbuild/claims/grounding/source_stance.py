"""Reads a claim's negation and modality from the source words that it was matched to."""

from collections.abc import Sequence
from functools import reduce

from kgbuild.core.stance import ASSERTED, Stance
from kgbuild.syntax import cues
from kgbuild.syntax.commitment import stance_at
from kgbuild.syntax.hedges import said_by
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import is_clause
from kgbuild.syntax.tree import Tree, Word

# An argument's head, and all its words.
Place = tuple[Word, Sequence[Word]]


def merged(first: Stance, second: Stance) -> Stance:
    """Two readings of one claim. It is a fact only if both say so."""
    hedged = second if first.modality == "asserted" and not second.fact else first
    return Stance(first.negated or second.negated, hedged.modality, hedged.context or first.context)


def stance_on(predicate: Word | None, places: Sequence[Place]) -> Stance:
    """`places` are those of the arguments that this sentence holds, subject first."""
    heads = [head for head, _ in places]
    verbless = predicate is None or not is_clause(predicate)
    if verbless and len(heads) > 1 and (aside := _apposed(heads[0], heads[1])):
        return stance_at(aside)
    anchor = predicate or heads[min(1, len(heads) - 1)]
    stance = stance_at(predicate) if predicate else ASSERTED
    for head, words in places:
        stance = merged(stance, _contribution(head, words, anchor, predicate))
        stance = merged(stance, _broken_choice(words, places))
    if verbless:
        stance = merged(stance, _event_stance(anchor, heads[0] if len(heads) > 1 else None))
    return stance


def weakest(trees: Sequence[Tree]) -> Stance:
    """For a claim that no one clause makes: a fact only if all these sentences' clauses are."""
    stances = [stance_at(word) for tree in trees for word in tree.words if is_clause(word)]
    stance = reduce(merged, stances, ASSERTED)
    if stance.negated and stance.modality == "asserted":
        return Stance(False, "possible", stance.context)
    return stance.hedge


def _contribution(
    head: Word, words: Sequence[Word], anchor: Word, predicate: Word | None
) -> Stance:
    """What an argument's own place adds: "no firm", "A or B", or a clause of its own."""
    if predicate and is_clause(head) and predicate in head.ancestors():
        return ASSERTED  # "denied | that it bought Keller"
    stance = stance_at(head)
    listed = cues.joined_by(head, words_for(head).disjunctions)
    if listed and set(cues.conjuncts_of(head)) <= set(words) and not is_clause(head):
        above = cues.conjuncts_of(head)[0].head
        return stance_at(above) if above else ASSERTED
    clause = _clause_of(head)
    if head is not anchor and clause is not _clause_of(anchor) and clause in [*anchor.ancestors()]:
        # It is shared with a clause above, whose negation is not this claim's.
        return stance.hedge if listed else ASSERTED
    return stance


def _broken_choice(words: Sequence[Word], places: Sequence[Place]) -> Stance:
    """One side of an "or" deep inside an argument, as in "a plant in Cork" for "Cork or Graz"."""
    kept = {word for _, some in places for word in some}
    for word in words:
        items = cues.conjuncts_of(word)
        if not kept.issuperset(items) and cues.joined_by(word, words_for(word).disjunctions):
            return stance_at(word).hedge
    return ASSERTED


def _clause_of(word: Word) -> Word | None:
    return next(filter(is_clause, (word, *word.ancestors())), None)


def _apposed(first: Word, second: Word) -> Word | None:
    """The apposition that links two nouns, as in "Anna Roth, the chair of Siemens"."""
    path = first.path_to(second)
    if any(word.head and is_clause(word.head) and word.dep != "appos" for word in path):
        return None
    return min((word for word in path if word.dep == "appos"), key=lambda w: w.i, default=None)


def _event_stance(anchor: Word, subject: Word | None) -> Stance:
    """A claim that is made of a noun: "denied the takeover of Keller", "the alleged sale of it"."""
    words = words_for(anchor)
    for word in (anchor, *anchor.ancestors()):
        if cues.has(word, words.hearsay_adjectives, "amod") or word in words.hearsay_adjectives:
            return Stance(False, "reported", _modified(word))
        if cues.has(word, words.doubt_adjectives, "amod"):
            return Stance(False, "possible", _modified(word))
        if word is not anchor and word in words.denying:
            return Stance(True, "reported", said_by(word))
        if word is not anchor and word.pos == "VERB" and word in words.preventing:
            return Stance(True, "asserted", said_by(word))
        if word is not anchor and word in words.reporting:
            return Stance(False, "reported", said_by(word))
        # Above a phrase that holds both ends, only an event can be denied, not who is who.
        if is_clause(word) or (subject and word.name and word in (subject, *subject.ancestors())):
            break
    return ASSERTED


def _modified(noun: Word) -> str:
    return " ".join(word.text for word in sorted([noun, *noun.kids("amod")], key=lambda w: w.i))
