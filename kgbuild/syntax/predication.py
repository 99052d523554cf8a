"""Tells whether a phrase is a statement, and its stance, counting its arguments' hedges."""

from kgbuild.core.stance import Stance
from kgbuild.syntax import cues
from kgbuild.syntax.clauses import anchor, is_verbal
from kgbuild.syntax.commitment import aside_stance, clause_stance
from kgbuild.syntax.hedges import argument_hedge
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import SUBJECTS, Phrase


def states_something(phrase: Phrase) -> bool:
    """A heading or a caption has no verb, or none with a subject or an object."""
    return is_verbal(phrase) and phrase.child(*SUBJECTS, "ccomp", "obj", "expl") is not None


def stance_of(clause: Phrase) -> Stance:
    """The stance of a clause, cut or not, with what its own arguments add: "bought no shares"."""
    head = anchor(clause)
    stance = aside_stance(head) if clause.word.i < 0 else clause_stance(head)
    words = words_for(head)
    arguments = clause.kids("nsubj", "nsubj:pass", "obj", "attr", "obl", "obl:agent")
    arguments += [c for c in clause.kids("xcomp") if not is_verbal(c)]  # "was found not guilty"
    for argument in arguments:
        if stance.negated and argument.word is not head and cues.is_correction(argument.word):
            stance = stance.hedge
        if cues.is_negative(argument.word) and not _is_manner(argument, clause):
            stance = stance.negate()
        if argument.dep != "obl" or not _is_qualifier(argument, clause):
            stance = stance.over(argument_hedge(argument.word))
        if argument.dep == "attr" or (argument.dep == "obl" and argument.word is head):
            for adjective in argument.kids("amod"):
                if adjective.word in words.hearsay_adjectives:
                    stance = stance.over(Stance(False, "reported", adjective.word.lower))
                elif adjective.word in words.doubt_adjectives:
                    stance = stance.over(Stance(False, "possible", adjective.word.lower))
    return stance


def _is_manner(argument: Phrase, clause: Phrase) -> bool:
    """ "sold it with no warning" denies the warning, not the sale; "works for no bank" does."""
    word = argument.word
    if argument.dep != "obl" or word.child("cop"):
        return False
    if word.name or word.pos == "PRON" or word in words_for(word).negative_pronouns:
        return False
    if cues.joined_by(word, words_for(word).negative_conjunctions):
        return False
    # "At no point did it sell" runs on into the verb; "With no warning, it sold" has a comma.
    after = word.tree.words[argument.words()[-1].i + 1 :][:1]
    runs_on = argument in clause.left and not any(w.text == "," for w in (*after, *word.children))
    return _is_qualifier(argument, clause) and not runs_on


def _is_qualifier(argument: Phrase, clause: Phrase) -> bool:
    """Whether the clause has an object without this phrase, which is no item of a list."""
    first = argument is clause.child("obl") and not clause.child("obj", "attr", "obl:agent")
    return not first and argument.word.dep != "conj"
