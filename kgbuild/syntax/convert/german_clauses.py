"""What German's word order and moods hide, from spaCy's parser and from Stanza's."""

from kgbuild.syntax.convert.edit import AUXILIARIES, SUBJECTS, finite_verb, is_name, set_features
from kgbuild.syntax.tree import Word


def keep_one_subject(verb: Word) -> None:
    """Of two subjects, the later is the object, unless the endings say otherwise."""
    first, second, *_ = [*verb.kids("nsubj", "nsubj:pass"), None, None]
    if first is None or second is None:
        return
    if _cannot_be_subject(first, verb):
        second = first
    if verb.lemma in ("sein", "werden", "bleiben") and not verb.child("xcomp"):
        second.dep = "xcomp"
    elif verb.pos == "VERB" and not verb.child("obj", "aux:pass"):
        second.dep = "obj"


def find_subject(verb: Word) -> None:
    """A finite clause with two objects and no subject, or with an accusative for its subject."""
    subject, objects = verb.child("nsubj"), verb.kids("obj")
    if subject is None and objects and finite_verb(verb) and verb.dep != "conj":
        able = [o for o in objects if not _cannot_be_subject(o, verb)]
        if able and not verb.child("expl", "csubj") and verb.feats.get("Mood") != "Imp":
            able[0].dep = "nsubj"
    elif subject and len(objects) == 1 and not _cannot_be_subject(objects[0], verb):
        # Where no case ending tells them apart, a name that comes first is the subject.
        target = objects[0]
        first_name = target.i < subject.i and is_name(target) and not target.child("det")
        if _cannot_be_subject(subject, verb) or (first_name and not _is_nominative(subject)):
            subject.dep, target.dep = "obj", "nsubj"


def _cannot_be_subject(noun: Word, verb: Word) -> bool:
    article = noun.child("det") or noun
    if article.lower in ("den", "einen", "keinen", "diesen", "ihn", "mich", "dich", "dem", "einem"):
        return True
    finite = finite_verb(verb)
    plural = noun.feats.get("Number") == "Plur" and noun.pos == "NOUN"
    return plural and finite is not None and finite.lower.endswith(("t", "te"))


def _is_nominative(noun: Word) -> bool:
    return noun.pos == "PRON" or any(det.lower in ("der", "dieser") for det in noun.kids("det"))


def mark_mood(verb: Word) -> None:
    """The first subjunctive reports ("habe") and is `Sub`; the second supposes, and is `Cnd`."""
    if verb.lower in _SUPPOSING:
        set_features(verb, Mood="Cnd", VerbForm="Fin")
    elif verb.lower in _REPORTING:
        subject = (verb.head if verb.dep in AUXILIARIES and verb.head else verb).child(*SUBJECTS)
        mood = "Ind" if subject is not None and subject.lower == "ich" else "Sub"
        set_features(verb, Mood=mood, VerbForm="Fin")
    elif verb.feats.get("Mood") == "Sub" and not verb.lower.endswith("e"):
        set_features(verb, Mood="Ind")
    elif verb.feats.get("Mood") == "Sub" and verb.lower != verb.lemma.removesuffix("n"):
        set_features(verb, Mood="Cnd" if set(verb.lower) & set("äöü") - set(verb.lemma) else "Ind")


_REPORTING = frozenset(
    {"sei", "seien", "habe", "werde", "könne", "müsse", "solle", "wolle", "dürfe"}
)
_SUPPOSING = frozenset(
    stem + ending
    for stem in ("wäre", "hätte", "würde", "könnte", "müsste", "dürfte", "möchte")
    for ending in ("", "n")
)


def join_particle(verb: Word) -> None:
    """ "stellt ... her" has the lemma "herstellen", as "hergestellt" has."""
    if (particle := verb.child("compound:prt")) and not verb.lemma.startswith(particle.lower):
        verb.lemma = particle.lower + verb.lemma
