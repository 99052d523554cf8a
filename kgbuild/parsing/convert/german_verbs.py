"""German moods, separable verbs and dative controllers, which no treebank marks as needed."""

from kgbuild.parsing.convert.edit import (
    AUXILIARIES,
    SUBJECTS,
    is_predicate,
    set_features,
)
from kgbuild.parsing.convert.forms import forms_of
from kgbuild.syntax.tree import Word


def mark_mood(verb: Word) -> None:
    """The first subjunctive reports ("habe") and is `Sub`; the second supposes, and is `Cnd`."""
    if verb.lower in forms_of("de").second_subjunctives:
        set_features(verb, Mood="Cnd", VerbForm="Fin")
    elif verb.lower in forms_of("de").first_subjunctives:
        subject = (verb.head if verb.dep in AUXILIARIES and verb.head else verb).child(*SUBJECTS)
        mood = "Ind" if subject is not None and subject.lower == "ich" else "Sub"
        set_features(verb, Mood=mood, VerbForm="Fin")
    elif verb.feats.get("Mood") == "Sub" and not verb.lower.endswith("e"):
        set_features(verb, Mood="Ind")
    elif verb.feats.get("Mood") == "Sub" and verb.lower != verb.lemma.removesuffix("n"):
        set_features(verb, Mood="Cnd" if set(verb.lower) & set("äöü") - set(verb.lemma) else "Ind")


def join_particle(verb: Word) -> None:
    """ "stellt ... her" has the lemma "herstellen", as "hergestellt" has."""
    if (particle := verb.child("compound:prt")) and not verb.lemma.startswith(particle.lower):
        verb.lemma = particle.lower + verb.lemma


def mark_controller(dative: Word) -> None:
    """In "wirft Weber vor, gelogen zu haben" the one who lied is Weber, as if he were an object."""
    verb = dative.head
    if verb is None or verb.child("obj") or verb.lemma in ("versprechen", "drohen", "zusagen"):
        return
    if any(is_predicate(complement) for complement in verb.kids("xcomp")):
        dative.dep = "obj"
