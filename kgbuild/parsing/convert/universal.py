"""Normalises the differences between UD treebanks to the one form that the rules expect."""

from kgbuild.parsing.convert.edit import (
    AUXILIARIES,
    SUBJECTS,
    VERBAL,
    finite_verb,
    first_of,
    form_of,
    is_name,
    is_predicate,
    move,
    preposition_of,
    promote,
    set_features,
    word_after,
)
from kgbuild.parsing.convert.forms import Forms
from kgbuild.syntax.tree import Tree, Word

SUBTYPES = frozenset(
    {"nsubj:pass", "aux:pass", "obl:agent", "nmod:poss", "acl:relcl", "compound:prt", "cc:preconj"}
)
RENAMED = {"ROOT": "root", "det:poss": "nmod:poss", "expl:pv": "expl:pv", "advcl:relcl": "advcl"}


def name_labels(tree: Tree) -> None:
    for word in tree.words:
        if word.dep not in SUBTYPES:
            word.dep = RENAMED.get(word.dep) or word.dep.partition(":")[0]


def mark_function_word(word: Word, forms: Forms) -> None:
    """Give a closed-class word the lemma, label and features by which the rules know it."""
    head, text = word.head, word.lower
    if word.dep in ("case", "mark", "fixed") or word.pos == "ADP":
        word.lemma = forms.contractions.get(text) or word.lemma.split(" ")[0]
    elif text in forms.conditions and word.dep in ("obl", "obj") and not word.children:
        word.dep = "mark"
    elif text == "cabo" and head is not None and head.lemma in ("llevar", "levar"):
        word.dep = "compound:prt" if preposition_of(word) == "a" else word.dep
    elif text in forms.negations and word.pos in ("ADV", "PART", "INTJ"):
        set_features(word, Polarity="Neg")
    elif text in forms.reflexives and word.pos == "PRON" and head and not word.child("case"):
        word.dep = "expl:pv"
        set_features(word, Reflex="Yes")
    elif text in forms.possessives and head and _possesses(word, head):
        word.dep = "nmod:poss"
        kind = "Rel" if text in forms.relatives or text.startswith("cu") else "Prs"
        if text in forms.relatives and word.feats.get("PronType") == "Dem":
            kind = "Dem"
        set_features(word, Poss="Yes", PronType=kind, Person=forms.possessives[text])


def _possesses(word: Word, head: Word) -> bool:
    return (
        word.dep in ("det", "nmod:poss", "amod", "nmod")
        and word.pos in ("DET", "PRON", "ADJ")
        and head.pos not in VERBAL
        and not word.child("case")
    )


def link_obligation(tree: Tree, verb: Word) -> None:
    """ "tiene que cerrar" and "tem de fechar": the infinitive completes the first verb."""
    if verb.lemma not in ("tener", "ter") or verb.i + 2 >= len(tree.words) or verb.dep == "aux":
        return
    link, infinitive = tree.words[verb.i + 1 : verb.i + 3]
    if link.lower in ("que", "de") and form_of(infinitive) == "Inf" and infinitive.head is verb:
        infinitive.dep = "xcomp"
        move(link, infinitive, "mark")


def demote_modal(verb: Word, forms: Forms) -> None:
    """peut -> acheter becomes acheter -> peut, as in the languages whose treebanks do so."""
    complement = next((c for c in verb.kids("xcomp", "ccomp", "obj") if _infinitive(c)), None)
    if complement is None or complement.i < verb.i or verb.child("obj") not in (None, complement):
        return
    future = verb.lemma in forms.future_auxiliaries and _announces(verb)
    obliges = verb.lemma in ("tener", "ter") and complement.child("mark") is not None
    if verb.lemma in forms.modals or future or obliges:
        verb.pos = "AUX"
        promote(complement, "aux")


def mark_auxiliary(auxiliary: Word, forms: Forms) -> None:
    """ "va a cerrar": the "a" belongs to "va", which is a future."""
    verb = auxiliary.head
    if verb is None:
        return
    later = [w for w in (*verb.kids(*AUXILIARIES), verb) if w.pos in VERBAL and w is not auxiliary]
    if not any(form_of(w) == "Inf" for w in later):
        return
    for link in verb.kids("mark", "cc", "case"):
        if auxiliary.i < link.i < verb.i:
            link.attach(auxiliary, "fixed")
    future = auxiliary.lemma in forms.future_auxiliaries and _announces(auxiliary)
    if future and auxiliary.feats.get("Mood") != "Cnd":
        set_features(auxiliary, Tense="Fut")


def _announces(verb: Word) -> bool:
    """ "va a comprar" and "iba a comprar" announce; "fue a comprar" went and bought."""
    return form_of(verb) == "Fin" and (verb.feats.get("Tense") != "Past" or verb.lemma == "werden")


def _infinitive(clause: Word) -> bool:
    return any(form_of(verb) == "Inf" for verb in (clause, *clause.kids(*AUXILIARIES)))


def demote_copula(verb: Word) -> None:
    """está -> cocina becomes cocina -> está. With nothing to predicate, the verb stays."""
    if verb.child("aux:pass") or (verb.child("expl") and not verb.child("xcomp")):
        return
    predicates = [c for c in verb.kids("xcomp", "obj") if not is_predicate(c)]
    places = [c for c in verb.kids("obl") if c.child("case")]
    places = [c for c in places if c.i > verb.i] or places[::-1]
    places.sort(key=lambda place: place.entity is not None and place.entity.type == "DATE")
    if predicate := next(iter(predicates or places), None):
        verb.pos = "AUX"
        promote(predicate, "cop")


def mark_voice(verb: Word, forms: Forms) -> None:
    """Find the passives, which some treebanks leave unmarked and some parsers see everywhere."""
    if form_of(verb) != "Part" or verb.pos not in ("VERB", "ADJ"):
        return
    auxiliaries = verb.kids(*AUXILIARIES)
    passive = next((a for a in reversed(auxiliaries) if _makes_passive(a, verb, forms)), None)
    for auxiliary in auxiliaries:
        if verb.pos == "VERB" or passive:
            auxiliary.dep = "aux:pass" if auxiliary is passive else "aux"
    if passive:
        verb.pos = "VERB"
    for subject in verb.kids("nsubj", "nsubj:pass") if auxiliaries else ():
        subject.dep = "nsubj:pass" if passive else "nsubj"
    if passive or not (auxiliaries or _shares_active_auxiliary(verb)):
        for phrase in verb.kids("obl", "obj", "nmod"):
            if preposition_of(phrase) in forms.agent_markers and _can_act(phrase):
                phrase.dep = "obl:agent"


def _makes_passive(auxiliary: Word, verb: Word, forms: Forms) -> bool:
    if verb.child("expl:pv") or "Reflex" in auxiliary.feats or verb.lemma in forms.intransitives:
        return False
    return auxiliary.lemma in forms.passive_auxiliaries or (
        auxiliary.dep == "aux:pass" and auxiliary.lemma in forms.copulas
    )


def _shares_active_auxiliary(verb: Word) -> bool:
    first = verb.head if verb.dep == "conj" else None
    return first is not None and bool(first.child("aux")) and not first.child("aux:pass")


def _can_act(phrase: Word) -> bool:
    if phrase.entity is not None:
        return phrase.entity.type not in ("DATE", "NUMBER")
    return phrase.pos != "NOUN" or bool(phrase.children[1:]) or phrase.feats.get("Number") == "Plur"


def demote_title(name: Word, forms: Forms) -> None:
    """señora -> Ruiz becomes Ruiz -> señora, as in English."""
    title = name.head
    if title is not None and title.lower in forms.titles and title.i + 1 == first_of(name).i:
        promote(name, "compound")


def label_prepositional_argument(word: Word, lang: str) -> None:
    """An object has no preposition, but for the Spanish "a" before a person."""
    preposition, verb = preposition_of(word), word.head
    if preposition is None or verb is None or is_predicate(word):
        return
    others = [c for c in verb.kids("obj", "expl:pv") if c is not word]
    others += filter(finite_verb, verb.kids("ccomp"))
    direct = lang == "es" and preposition == "a" and all(c.child("case") for c in others)
    word.dep = "obj" if direct and not any(c.i < word.i for c in others) else "obl"


def flatten_list(conjunct: Word) -> None:
    """A chain of conjuncts becomes a flat list, unless it nests: "A and B, or C"."""
    head = conjunct.head
    if head is None or head.dep != "conj" or head.head is None:
        return
    leans = head.child(*SUBJECTS) or (head.child(*AUXILIARIES) and not finite_verb(conjunct))
    if leans and not conjunct.child(*SUBJECTS):
        return
    own, above = conjunct.child("cc"), head.child("cc")
    if own and above and own.lower != above.lower and is_predicate(head):
        return
    if head.child("case") and above and not conjunct.child("case"):
        return  # "in Bern and between Graz and Linz"
    conjunct.attach(head.head)


def mark_apposition(tree: Tree, word: Word) -> None:
    """ "il presidente Mattarella" and "la Organización (OMS)" are appositions in every treebank."""
    head = word.head
    if head is None or word.i < head.i or word.child("case") or not is_name(word):
        return
    if word.entity is head.entity or head.pos not in ("NOUN", "PROPN"):
        return
    after = word_after(tree, word)
    if head.pos == "NOUN" or (after is not None and after.text == ")"):
        word.dep = "appos"


def mark_order(root: Word) -> None:
    """The polite imperative: "Venda sus acciones", "Verkaufen Sie Ihre Aktien"."""
    subject = root.child(*SUBJECTS)
    if root.i > 1 or root.tree.words[-1].text == "?" or form_of(root) != "Fin":
        return
    if subject is not None and subject.text == "Sie" and (root.i, subject.i) == (0, 1):
        subject.dep = "vocative"
    elif subject is not None or (root.feats.get("Mood"), root.feats.get("Tense")) != (
        "Sub",
        "Pres",
    ):
        return
    set_features(root, Mood="Imp")
