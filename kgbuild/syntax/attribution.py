"""Recognises the phrases that name a claim's source or setting, and words them for `context`."""

from kgbuild.core.stance import ASSERTED, Stance
from kgbuild.syntax import cues
from kgbuild.syntax.lexicon import Words, words_for
from kgbuild.syntax.phrase import AUXILIARIES
from kgbuild.syntax.rendering import join_words, referent
from kgbuild.syntax.tree import Word, place


def introduced_by(phrase: Word, markers: Words) -> bool:
    if phrase in markers and (phrase.pos != "NOUN" or markers.span(phrase)):
        return True
    return cues.has(phrase, markers, "case", "mark")


def is_stock_comment(clause: Word) -> bool:
    """ "as one critic put it", "as the story goes"."""
    comments = words_for(clause).comments
    if clause.dep in ("xcomp", "ccomp") and clause.head is not None:  # "to hear Hale tell it"
        return clause in comments and is_stock_comment(clause.head)
    heard = (
        clause.head and clause.i < clause.head.i and cues.has(clause, comments, "xcomp", "ccomp")
    )
    return clause.dep in ("advcl", "parataxis") and (clause in comments or bool(heard))


def is_supposition(phrase: Word) -> bool:
    """ "Under the proposal, Orlin buys Basko", but not "Under the plan, Orlin granted options"."""
    words, verb = words_for(phrase), phrase.head
    if verb is None or phrase.dep != "obl" or not cues.has(phrase, words.settings, "case"):
        return False
    proposed = any(
        noun in words.suppositions or cues.has(noun, words.doubt_adjectives, "amod")
        for noun in (phrase, *phrase.kids("nmod"))
    )
    fronted = phrase.i < verb.i or cues.preceded_by(phrase) == ","
    perfect = any(aux.lemma == words.grammar.have for aux in verb.kids("aux"))
    return (
        proposed
        and fronted
        and cues.is_present(verb)
        and not perfect
        and verb not in words.reporting
    )


def is_account(phrase: Word) -> bool:
    """ "In Hale's telling" and "in the prosecution's version" open what someone else says."""
    words, verb = words_for(phrase), phrase.head
    if verb is None or phrase.dep != "obl" or phrase.i > verb.i or verb in words.reporting:
        return False
    return phrase in words.accounts and cues.has(phrase, words.settings, "case")


def misplaced_source(argument: Word) -> Stance:
    """A parser often hangs a closing "according to ..." on the nearest noun."""
    attributions = words_for(argument).attributions
    for word in argument.subtree():
        if word.dep == "case" and word.head is not None and word in attributions:
            return Stance(False, "reported", quote(word.head))
    return ASSERTED


def quote(head: Word) -> str:
    """A phrase's words, for `context`."""
    return join_words(head.subtree()).strip(" ,.;:")


def said_by(verb: Word) -> str:
    """ "Siemens denied", "the board did not plan"."""
    negators = words_for(verb).negators
    group = [
        child
        for child in verb.children
        if child.dep in ("cop", "compound:prt", "expl", *AUXILIARIES)
        or (child.dep == "advmod" and child in negators)
    ]
    text = join_words(sorted([verb, *group], key=place))
    subject = cues.subject_of(verb)
    if subject is None or subject.dep == "csubj":
        return f"{verb.dropped.label} {text}" if verb.dropped else text
    if subject.feats.get("PronType") == "Rel" and verb.head is not None:
        subject = verb.head
    core = [
        w
        for c in subject.children
        if c.i < subject.i or c.dep in ("conj", "flat", "nmod", "amod")
        for w in c.subtree()
    ]
    named = None if subject.child("conj") else referent(subject)
    return f"{named or join_words(sorted([subject, *core], key=place)).strip(' ,')} {text}"
