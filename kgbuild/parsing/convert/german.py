"""spaCy's German trees (TIGER) to Universal Dependencies' heads and labels."""

from kgbuild.parsing.convert.edit import NOMINAL, VERBAL, form_of, move, promote, set_features
from kgbuild.parsing.convert.forms import forms_of
from kgbuild.syntax.tree import Tree, Word

LABELS = {
    "ROOT": "root",
    "oa2": "obj",
    "og": "obj",
    "pd": "xcomp",
    "sp": "nsubj",
    "rc": "acl:relcl",
    "app": "appos",
    "svp": "compound:prt",
    "ng": "advmod",
    "cp": "mark",
    "pm": "mark",
    "cm": "case",
    "ac": "case",
    "ep": "expl",
    "ph": "expl",
    "ju": "cc",
    "cd": "cc",
    "cj": "conj",
    "pnc": "flat",
    "uc": "flat",
    "adc": "flat",
    "avc": "fixed",
    "nmc": "nummod",
    "sbp": "obl:agent",
    "pg": "nmod",
    "rs": "ccomp",
    "dm": "discourse",
    "vo": "vocative",
}
MODIFIERS = frozenset({"mo", "mnr", "op", "cvc", "cc", "ams"})
PREPOSITIONS = frozenset({"APPR", "APPRART", "APPO"})
RELATIVES = frozenset({"PRELS", "PRELAT"})
TIGER = frozenset({*LABELS, *MODIFIERS, "sb", "oa", "da", "oc", "nk", "ag", "re", "par"})


def convert(tree: Tree) -> None:
    words = tree.words
    for word in words:
        if word.dep == "cd":
            lift_conjunct(word)
    for word in words:
        if _tag(word) in PREPOSITIONS or (word.pos == "ADP" and word.child("nk")):
            demote_preposition(word)
    for word in words:
        if word.dep == "re":
            replace_placeholder(word)
    # From the outermost auxiliary inwards, so that all of a chain land on the main verb.
    for word in sorted(filter(_is_auxiliary, words), key=lambda w: len(list(w.ancestors()))):
        demote_auxiliary(word)
    labels = [_label(word) if word.dep in TIGER else word.dep for word in words]
    for word, label in zip(words, labels, strict=True):
        word.dep = label
        if _tag(word) in RELATIVES:
            set_features(word, PronType="Rel")


def mend_verb_form(word: Word) -> None:
    """In TIGER only a finite verb has a subject, which tells the two "exportiert" apart."""
    if word.pos not in VERBAL:
        return
    if word.dep == "rc" or word.child("sb"):
        if form_of(word) != "Fin":
            set_features(word, VerbForm="Fin", Mood="Ind", Tense="Pres")
    elif word.dep == "oc" and word.head and _is_auxiliary(word.head) and not word.child("cp", "ep"):
        infinitive = _tag(word).endswith(("INF", "IZU")) or form_of(word) == "Inf"
        only_finite = _is_auxiliary(word) and word.lower not in (word.lemma, "worden", "gewesen")
        if form_of(word) == "Fin" and not only_finite:
            infinitive = infinitive or (word.lower == word.lemma and not _tag(word).endswith("PP"))
            set_features(word, VerbForm="Inf" if infinitive else "Part", Mood=None, Person=None)


def lift_conjunct(conjunction: Word) -> None:
    """A -> und -> B becomes A -> B -> und."""
    head = conjunction.head
    conjuncts = conjunction.kids("cj")
    if head is None or not conjuncts:
        return
    for conjunct in conjuncts:
        conjunct.attach(head)
    for other in list(conjunction.children):
        other.attach(conjuncts[0])
    conjunction.attach(conjuncts[0])


def demote_preposition(preposition: Word) -> None:
    """wohnt -> in -> Bern becomes wohnt -> Bern -> in."""
    parts = preposition.kids("nk")
    nouns = [part for part in parts if part.pos in ("NOUN", "PROPN")]
    if nouns or parts:
        promote(nouns[0] if nouns else parts[-1], "case")
    elif inner := next((c for c in preposition.children if c.child("case")), None):
        promote(inner, "case")  # "bis zum Ende"
    elif preposition.head is not None and preposition.head.i > preposition.i:
        preposition.dep = "case" if preposition.head.pos in NOMINAL else preposition.dep


def replace_placeholder(clause: Word) -> None:
    """ "rechnet damit, dass ..." and "es ist klar, dass ...": the clause is the verb's own."""
    holder = clause.head
    if holder is None or holder.head is None or not _is_clause(clause):
        return
    if holder.dep == "sb":
        clause.attach(holder.head, "sb")
        holder.dep = "ep"
    elif holder.pos != "NOUN" and holder.dep in ("op", "oa", "mo", "mnr"):
        clause.attach(holder.head, "oc")


def demote_auxiliary(auxiliary: Word) -> None:
    """hat -> gekauft becomes gekauft -> hat."""
    verbs = [c for c in auxiliary.kids("oc", "pd") if _completes(auxiliary, c)]
    if not verbs:
        return
    verb = max(verbs, key=lambda v: (v.dep == "oc", not v.child("pm"), -abs(v.i - auxiliary.i)))
    passive = form_of(verb) == "Part" and (auxiliary.lemma == "werden" or verb.dep == "pd")
    auxiliary.pos = "AUX"
    promote(verb, "aux:pass" if passive else "aux")
    for other in verbs:
        if other is not verb and not other.child("pm"):
            move(other, verb, "cj" if other.i > verb.i else "mo")


def _is_auxiliary(word: Word) -> bool:
    return _tag(word).startswith(("VA", "VM")) or word.lemma in forms_of("de").modals


def _completes(auxiliary: Word, verb: Word) -> bool:
    if verb.pos not in VERBAL or verb.child("cp") or form_of(verb) == "Fin":
        return False
    if verb.child("pm") or _tag(verb) == "VVIZU":  # "ist zu verkaufen", not "hat vor, zu gehen"
        return not auxiliary.child("svp", "pd", "oa") and not _after_comma(auxiliary, verb)
    return True


def _after_comma(head: Word, clause: Word) -> bool:
    return any(c.text == "," and head.i < c.i < clause.i for c in head.children)


def _label(word: Word) -> str:
    head, dep = word.head, word.dep
    if head is None:
        return "root"
    if dep == "sb":
        return "csubj" if _is_clause(word) else "nsubj"
    if dep in ("oa", "da"):
        return "expl:pv" if _tag(word) == "PRF" else "obj" if dep == "oa" else "iobj"
    if dep == "oc":
        return _complement_label(word, head)
    if dep == "nk":
        return _noun_part_label(word, head)
    if dep == "ag":
        return "nmod:poss" if word.i < head.i and not word.child("nk") else "nmod"
    if dep in ("par", "re"):
        return "parataxis" if _is_clause(word) else "appos"
    return _modifier_label(word, head) if dep in MODIFIERS else LABELS[dep]


def _complement_label(word: Word, head: Word) -> str:
    if head.pos in NOMINAL:
        return "acl"
    if word.child("sb") or form_of(word) == "Fin":
        return "ccomp"
    return "obj" if word.pos in NOMINAL else "xcomp"


def _noun_part_label(word: Word, head: Word) -> str:
    if word.pos == "DET" or _tag(word) in ("ART", "PIAT", "PDAT", "PPOSAT", "PRELAT", "PWAT"):
        return "det"
    if word.pos == "NUM":
        return "nummod" if word.i < head.i else "nmod"
    if word.pos in NOMINAL:
        return "appos" if word.i > head.i else "compound"
    return "amod" if word.pos in ("ADJ", "VERB") else "advmod"


def _modifier_label(word: Word, head: Word) -> str:
    on_noun = head.pos in NOMINAL
    if _is_clause(word) or (word.pos in ("ADJ", "ADV") and word.child("cp")):
        return "acl" if on_noun else "advcl"
    if word.pos in NOMINAL or word.child("case", "cm"):
        return "nmod" if on_noun else "obl"
    return "advmod"


def _is_clause(word: Word) -> bool:
    return word.pos in VERBAL


def _tag(word: Word) -> str:
    return word.feats.get("Tag", "")
