"""Universal Dependencies, as each treebank reads it, to the one reading that the rules expect."""

from kgbuild.syntax.convert.edit import (
    AUXILIARIES,
    NOMINAL,
    SUBJECTS,
    VERBAL,
    finite_verb,
    first_of,
    form_of,
    is_predicate,
    move,
    preposition_of,
    promote,
    set_features,
)
from kgbuild.syntax.convert.forms import Forms
from kgbuild.syntax.tree import Tree, Word

SUBTYPES = frozenset(
    {"nsubj:pass", "aux:pass", "obl:agent", "nmod:poss", "acl:relcl", "compound:prt", "cc:preconj"}
)
RENAMED = {"ROOT": "root", "det:poss": "nmod:poss", "expl:pv": "expl:pv", "advcl:relcl": "advcl"}
CORE = (*SUBJECTS, "obj", "iobj", "xcomp", "ccomp")


def name_labels(tree: Tree) -> None:
    for word in tree.words:
        if word.dep not in SUBTYPES:
            word.dep = RENAMED.get(word.dep) or word.dep.partition(":")[0]


def mark_function_word(word: Word, forms: Forms) -> None:
    """Give a closed-class word the lemma, label and features by which the rules know it."""
    head, text = word.head, word.lower
    if word.dep in ("case", "mark", "fixed") or word.pos == "ADP":
        word.lemma = forms.contractions.get(text) or word.lemma.split(" ")[0]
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


def mark_preconjunction(conjunction: Word) -> None:
    """The first "ni" of "ni A ni B" hangs on A, as `cc:preconj`."""
    head = conjunction.head
    if head is None or conjunction.i > head.i:
        return
    phrases = [
        c for c in head.children if c.i > conjunction.i and first_of(c).i == conjunction.i + 1
    ]
    for first in (*phrases, head):
        later = [cc.lower for c in first.kids("conj") for cc in c.kids("cc", "advmod")]
        if PAIRS.get(conjunction.lower) in later and first.dep != "conj":
            conjunction.attach(first, "cc:preconj")
            return


PAIRS = {
    **{word: word for word in ("ni", "né", "nem", "soit", "o", "ou", "sia")},
    "weder": "noch",
    "entweder": "oder",
    "sowohl": "als",
    "tanto": "como",
}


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
    if verb.child("expl:pv") or verb.lemma in forms.intransitives:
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


def label_prepositional_argument(word: Word, lang: str) -> None:
    """An object has no preposition, but for the Spanish "a" before a person."""
    preposition, verb = preposition_of(word), word.head
    if preposition is None or verb is None or is_predicate(word):
        return
    others = [c for c in verb.kids("obj", "ccomp", "expl:pv") if c is not word]
    direct = lang == "es" and preposition == "a" and all(c.child("case") for c in others)
    word.dep = "obj" if direct and not any(c.i < word.i for c in others) else "obl"


def mark_relative_clause(tree: Tree, clause: Word, forms: Forms) -> None:
    """A finite clause that opens with a relative pronoun belongs to the noun before it."""
    if not finite_verb(clause) or clause.head is None:
        return
    first = first_of(clause)
    opening = [w for w in tree.words[first.i : first.i + 3] if w.i < clause.i]
    while opening[1:] and opening[0].pos in ("ADP", "DET") and not _is_relative(opening[0], forms):
        opening.pop(0)
    pronoun = opening[0] if opening else None
    if pronoun is None or not _is_relative(pronoun, forms):
        return
    if pronoun.dep == "mark" and not _stands_for_argument(pronoun, clause):
        return
    on_noun = clause.head.pos in NOMINAL and clause.dep in ("acl", "acl:relcl")
    antecedent = clause.head if on_noun else _noun_before(tree, first)
    if antecedent is None or (not on_noun and clause.dep in ("csubj", "nsubj", "conj")):
        if clause.dep == "conj" and clause.head.dep == "acl:relcl":
            set_features(pronoun, PronType="Rel")
        return
    move(clause, antecedent, "acl:relcl")
    if pronoun.dep == "mark":
        pronoun.pos, pronoun.dep = "PRON", "obj" if clause.child(*SUBJECTS) else "nsubj"
    set_features(pronoun, PronType="Rel")


def _is_relative(word: Word, forms: Forms) -> bool:
    if word.lower not in forms.relatives:
        return False
    return word.dep != "det" or word.feats.get("PronType") == "Rel"


def _stands_for_argument(conjunction: Word, clause: Word) -> bool:
    """ "que" and "che" also open complements: "the news that prices fell"."""
    head = clause.head
    if head is None or clause.dep not in ("acl", "acl:relcl") or first_of(clause) != conjunction:
        return False
    named = head.pos == "PROPN"
    return (named or clause.dep == "acl:relcl") and not (
        clause.child(*SUBJECTS) and clause.child("obj", "cop")
    )


def _noun_before(tree: Tree, first: Word) -> Word | None:
    before = [w for w in tree.words[max(first.i - 2, 0) : first.i] if w.text != ","]
    noun = before[-1] if before else None
    while noun is not None and noun.dep in ("flat", "amod") and noun.head is not None:
        noun = noun.head
    return noun if noun is not None and noun.pos in ("NOUN", "PROPN") else None
