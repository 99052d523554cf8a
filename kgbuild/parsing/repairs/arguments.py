"""Repairs of a verb's tags and arguments, which the small parsers get wrong on plain sentences."""

from kgbuild.parsing.convert.edit import (
    SUBJECTS,
    VERBAL,
    finite_verb,
    first_of,
    form_of,
    is_date,
    is_name,
    is_predicate,
    move,
    preposition_of,
)
from kgbuild.parsing.convert.forms import Forms
from kgbuild.parsing.repairs.conjugation import Conjugation
from kgbuild.parsing.repairs.main_clause import after_comma
from kgbuild.syntax import cues
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.tree import Word

_NO_ROLE = ("advmod", "amod", "dep", "flat", "advcl", "nmod", "obl", "appos", "vocative", "nummod")


def retag_verb(word: Word, conjugation: Conjugation) -> None:
    """The parser gave it a subject and no copula, so it is a verb whatever the tagger says."""
    if word.pos in VERBAL or not word.text.islower() or word.child("cop"):
        return
    if word.child("nsubj", "sb"):
        reading = next((r for r in conjugation.readings(word.lower) if r.finite), None)
        if reading is not None:
            word.pos, word.lemma, word.feats = "VERB", reading.lemma, reading.feats
        elif word.child("oa"):
            word.pos, word.feats = "VERB", {"VerbForm": "Fin", "Mood": "Ind"}


def retag_noun(word: Word, conjugation: Conjugation) -> None:
    """ "Zalando" is no gerund, and in "exporta cobre" the object is no verb."""
    if word.dep == "obj" and form_of(word) == "Fin" and not word.children:
        word.pos, word.lemma, word.feats = "NOUN", word.lower, {}
    elif word.text.istitle() and form_of(word) != "Fin" and conjugation.is_unknown(word):
        word.pos, word.lemma, word.feats = "PROPN", word.lower, {}


def label_clause(clause: Word, forms: Forms) -> None:
    """A clause with "si" is a condition, and one with no tense and no subject is controlled."""
    head = clause.head
    for stray in clause.kids("case") if clause.pos == "VERB" and finite_verb(clause) else ():
        stray.dep = "advmod" if stray.child("fixed") else "mark"  # "al parecer"
    if clause.dep == "conj" and _only_names_speaker(clause, forms):
        clause.dep = "parataxis"
    if head is None or clause.dep not in ("ccomp", "parataxis", "dep", "xcomp", "obj"):
        return
    if cues.has(clause, words_for(clause).negative_markers, "mark"):  # "senza vendere"
        clause.dep = "advcl"
        return
    wonders = head.lemma in forms.wondering_verbs or head.lemma in forms.speech_verbs
    if any(m.lower in forms.conditions or m.lower == "se" for m in clause.kids("mark")):
        clause.dep = clause.dep if wonders else "advcl"
    elif clause.dep in ("ccomp", "obj") and not finite_verb(clause) and not clause.child(*SUBJECTS):
        clause.dep = "xcomp"


def _only_names_speaker(clause: Word, forms: Forms) -> bool:
    """As in "..., ha riferito il ministro"."""
    subject = clause.child("nsubj")
    inverted = subject is not None and subject.i > clause.i
    return (
        inverted and clause.lemma in forms.speech_verbs and not clause.child("cc", "obj", "ccomp")
    )


def give_names_roles(verb: Word, lang: str) -> None:
    """A name with no preposition is an argument: "Siemens/advmod prévoit", "dirige Marval/flat"."""
    for noun in verb.kids("amod", "compound") if verb.pos == "VERB" and finite_verb(verb) else ():
        if noun.i > verb.i and not verb.child("obj", "cop"):
            noun.pos, noun.dep = "NOUN", "obj"
    for name in verb.kids(*_NO_ROLE):
        if not is_name(name) or name.child("case", "mark") or is_predicate(name):
            continue
        finite = finite_verb(verb)
        if finite and name.i < verb.i and all(s.text[0] == "-" for s in verb.kids(*SUBJECTS)):
            name.dep = "nsubj"
        elif (subject := verb.child("nsubj", "nsubj:pass")) and _describes(subject, name):
            name.dep = subject.dep
            subject.attach(name, "appos")
        elif (name.i > verb.i or lang == "de") and verb.pos == "VERB" and not verb.child("obj"):
            set_off = any(word.text == "," for word in verb.tree.words[verb.i : name.i])
            name.dep = name.dep if set_off else "obj"


def _describes(noun: Word, name: Word) -> bool:
    """As in "Anne Roth, la directrice, ...": a phrase between commas, just after the name."""
    words = noun.tree.words
    if noun.pos != "NOUN" or noun.head is None or not name.i < noun.i < noun.head.i:
        return False
    last = [word for word in noun.subtree() if word.pos != "PUNCT"][-1]
    end_of_name = name.name.words[-1] if name.name else name
    closed = last.i + 1 < len(words) and words[last.i + 1].text == ","
    return closed and first_of(noun).i == end_of_name.i + 2 and after_comma(noun)


def keep_one_subject(verb: Word) -> None:
    """Of two subjects, one after the verb is its object, and one before it an apposition."""
    first, second, *_ = [*verb.kids("nsubj", "nsubj:pass"), None, None]
    if first is None or second is None:
        return
    if second.i > verb.i and verb.pos == "VERB" and not verb.child("obj"):
        second.dep = "obj"
    elif second.i < verb.i and "PRON" not in (first.pos, second.pos) and not first.child("case"):
        second.attach(first, "appos")


def find_dropped_subject_object(verb: Word, forms: Forms) -> None:
    """In "... y fundó Keller Óptica" the name is the object, and the subject is left out."""
    subject = verb.child("nsubj")
    if subject is None or subject.i < verb.i or verb.pos != "VERB" or subject.pos == "PRON":
        return
    if verb.lemma in forms.intransitives or verb.lemma in forms.speech_verbs:
        return
    if verb.child("obj", "ccomp", "xcomp", "expl:pv", "expl", "aux:pass", "cop", "parataxis"):
        return
    if verb.dep in ("conj", "root") and "Reflex" not in verb.feats and not verb.child("iobj"):
        subject.dep = "obj"


def find_speaker(verb: Word, forms: Forms) -> None:
    """In '"...", dijo Vellante' the name after the verb is its subject."""
    speaker = verb.child("obj")
    if speaker is None or verb.lemma not in forms.speech_verbs or verb.child(*SUBJECTS):
        return
    said = verb.dep == "parataxis" or any(c.i < verb.i for c in verb.kids("ccomp", "parataxis"))
    if said and speaker.i > verb.i and not speaker.child("case") and finite_verb(verb):
        speaker.dep = "nsubj"


def lift_verb_arguments(verb: Word, forms: Forms) -> None:
    """ "vendió el astillero a Orlin en 2019": the buyer and the date are the verb's."""
    for target in verb.kids("obj"):
        for phrase in [w for w in target.subtree() if w.dep == "nmod" and w.i > target.i]:
            preposition = preposition_of(phrase)
            if preposition in forms.genitive_markers or not (preposition or is_date(phrase)):
                continue
            if any(is_predicate(a) for a in _between(phrase, verb)):
                continue
            receives = verb.lemma in forms.transfer_verbs and preposition in forms.recipient_markers
            if (receives and is_name(phrase)) or is_date(phrase):
                move(phrase, verb, "obl")


def hand_object_down(verb: Word) -> None:
    """In "dejó de producir gasóleo" what follows the infinitive is the infinitive's."""
    inner, target = verb.child("xcomp"), verb.child("obj")
    if inner is None or target is None or inner.pos != "VERB" or inner.child("obj", "ccomp"):
        return
    if inner.child("mark") and verb.i < inner.i == first_of(target).i - 1:
        for later in [c for c in verb.kids("obj", "obl") if c.i > inner.i]:
            later.attach(inner)


def part_date_range(verb: Word) -> None:
    """ "von 1970 bis 1985" is two phrases, whichever was hung on the other."""
    for end in verb.kids("obl"):
        for start in end.kids("nmod") if is_date(end) else ():
            if start.i < end.i and is_date(start) and start.child("case"):
                start.attach(verb, "obl")


def _between(word: Word, top: Word) -> list[Word]:
    chain = list(word.ancestors())
    return chain[: chain.index(top)] if top in chain else chain


def restore_motion_verb(predicate: Word) -> None:
    """ "fue a Oslo" is the past of "ir", which is spelt like that of "ser"."""
    copula = predicate.child("cop")
    if copula is None or copula.lower not in ("fue", "fueron", "foi", "foram"):
        return
    if preposition_of(predicate) not in ("a", "hacia", "hasta", "para", "até"):
        return
    copula.attach(predicate.head, predicate.dep)
    copula.pos, copula.lemma = "VERB", "ir"
    for child in list(predicate.children):
        if (
            child.dep in (*SUBJECTS, "mark", "advcl", "obl", "punct")
            or child.i < copula.i
            or (child.dep == "conj" and is_predicate(child))
        ):
            child.attach(copula)
    predicate.attach(copula, "obl")


def restore_article(name: Word) -> None:
    """Portuguese "a" is "the" and "to". Before the only possible subject or object it is "the"."""
    article, verb = name.child("case"), name.head
    if article is None or verb is None or article.lower != "a" or name.child("det"):
        return
    opens = name.i < verb.i and finite_verb(verb) and not verb.child(*SUBJECTS)
    if name.dep == "obj" or (name.dep == "obl" and opens):
        article.pos, article.dep, article.lemma = "DET", "det", "o"
        name.dep = "nsubj" if name.dep == "obl" else "obj"


def find_infinitive_object(verb: Word) -> None:
    """In "nie avoir payé le ministre" the noun is the object: an infinitive has no subject."""
    subject = verb.child("nsubj")
    perfect = any(form_of(aux) == "Inf" and aux.lemma == "avoir" for aux in verb.kids("aux"))
    if perfect and subject and subject.i > verb.i and not verb.child("obj", "aux:pass", "cop"):
        subject.dep = "obj"
