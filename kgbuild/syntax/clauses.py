"""Makes full clauses of relative clauses, participles and appositions, for both rule engines."""

from kgbuild.syntax import cues
from kgbuild.syntax.lexicon import Words, rewrite, words_for
from kgbuild.syntax.lists import list_members
from kgbuild.syntax.phrase import AUXILIARIES, SUBJECTS, VERBAL, Phrase, is_clause, supplied
from kgbuild.syntax.rendering import as_written, referent
from kgbuild.syntax.tree import Reference, Word

COMPLEMENTS = ("obj", "iobj", "obl", "obl:agent", "attr", "xcomp", "ccomp")
_LINKS = ("case", "mark", "cc", "cc:preconj")


def is_verbal(phrase: Phrase) -> bool:
    return phrase.word.dep == "cop" or (phrase.word.pos in VERBAL and is_clause(phrase.word))


def anchor(clause: Phrase) -> Word:
    """The word that heads this clause in the parse."""
    word = clause.word
    return word.head if word.dep == "cop" and word.head is not None else word


def bare(noun: Phrase) -> Phrase:
    """ "in Bern, which is small," -> "Bern": a noun phrase, fit to be used in another clause."""
    drop = [c for c in noun.children if is_remark(c) or (c.dep in _LINKS and c in noun.left)]
    if noun.dep != "nmod:poss":  # a closing quotation mark, taken for a possessive
        drop += [c for c in noun.right if c.dep == "case" and c.word.text in "'’"]
    return noun.without(*[c for c in drop if not _within_name(c, noun)])


def _within_name(child: Phrase, noun: Phrase) -> bool:
    return child.word.name is not None and child.word.name is noun.word.name


def is_remark(modifier: Phrase) -> bool:
    """A modifier that its noun can do without."""
    word = modifier.word
    if word.entity is not None and word.head is not None and word.head.entity is word.entity:
        return False
    if modifier.dep == "appos":
        if word.pos == "NUM" and word.head and word.head.entity and word.head.name is None:
            return cues.is_bracketed(word)
        return not is_region(modifier) and cues.preceded_by(word) in cues.ASIDE_MARKS
    if modifier.dep in ("acl", "acl:relcl"):
        return cues.is_aside(anchor(modifier))
    if modifier.dep in ("nmod", "amod", "dep", "parataxis", "nummod", "conj"):
        return cues.is_bracketed(word)
    return False


def is_marked(phrase: Phrase, prepositions: Words) -> bool:
    return any(child.dep == "case" and child.word in prepositions for child in phrase.left)


def is_example(modifier: Phrase) -> bool:
    """ "metals such as zinc", and the list of "two metals: zinc and tin"."""
    word = modifier.word
    if modifier.dep == "appos" and word.head is not None and cues.is_plural(word.head):
        return cues.preceded_by(word) == ":" and word.child("conj") is not None
    return modifier.dep == "nmod" and cues.has(word, words_for(word).examples, "case")


def is_seat(phrase: Phrase) -> bool:
    """ "with headquarters in Oslo"."""
    seats = words_for(phrase.word).seats
    return any(word in seats for case in phrase.kids("case") for word in case.words())


def is_region(appositive: Phrase) -> bool:
    """The "Texas" of "Paris, Texas"."""
    word = appositive.word
    host = word.head.name if word.head else None
    places = host is not None and word.name is not None and host.type == word.name.type == "PLACE"
    return places and cues.preceded_by(word) == "," and not appositive.child("det")


def is_dated(phrase: Phrase) -> bool:
    return phrase.word.entity is not None and phrase.word.entity.type == "DATE"


def has_complement(clause: Phrase) -> bool:
    """It may share that of the verb after it: "born and raised in Leeds"."""
    others = [] if clause.child("mark") else clause.kids("conj")
    return any(verb.child(*COMPLEMENTS) for verb in (clause, *others))


def given_name(noun: Phrase) -> Phrase | None:
    """The "Nils" of "a brother named Nils"."""
    verbs = words_for(noun.word).naming_verbs
    for clause in noun.kids("acl") if noun.word.pos == "NOUN" and not noun.word.name else ():
        if clause.word in verbs and not clause.left and not is_remark(clause):
            name = clause.child("xcomp", "obj")
            return name if name and name.word.name and not name.child("conj") else None
    return None


def relative_clause(noun: Phrase, clause: Phrase) -> Phrase | None:
    """ "Siemens, which bought Keller Optics" -> "Siemens bought Keller Optics." """
    pronoun = _relative_pronoun(clause)
    subject = clause.child(*SUBJECTS)
    if pronoun is None:
        if subject is None:
            return None
        gap = _gap(clause)
        return clause if gap is None else _fill(clause, gap, noun)
    if pronoun.dep in ("nmod:poss", "det"):
        return _in_order(clause.replace(pronoun, _as_possessor(noun)))
    if pronoun.word.pos in ("ADV", "SCONJ") and pronoun.dep != "nsubj":
        if pronoun not in clause.children:
            return None
        place = words_for(noun.word).grammar.locative
        where = noun.add(left=[supplied(place, "ADP", "case", noun.word)]).as_("obl")
        known = noun.word.entity is not None
        return _in_order(clause.without(pronoun).add(right=[where] if known else []))
    filler = noun.add(left=pronoun.kids("case")).as_(pronoun.dep)
    if pronoun.dep in ("mark", "dep", "obj") and subject is None:
        filler = filler.as_("nsubj")
    elif pronoun in clause.left and pronoun.dep not in SUBJECTS:
        rest = clause.without(pronoun)
        if pronoun.child("case"):
            return _in_order(rest.add(right=[filler]))
        return _in_order(_fill(rest, _gap(rest) or rest, noun))
    return _in_order(clause.replace(pronoun, filler))


def _relative_pronoun(clause: Phrase) -> Phrase | None:
    for side in clause.left:
        for leaf in side.leaves():
            if "Rel" in leaf.word.feats.get("PronType", "") and leaf.word.head is not None:
                return leaf
    return None


def _gap(clause: Phrase) -> Phrase | None:
    """The verb that lacks its object, or the preposition that was left stranded."""
    while (inner := clause.child("xcomp")) and is_verbal(inner) and not clause.child("obj"):
        clause = inner
    stranded = (c for c in clause.kids("obl") if c.word.pos == "ADP" and not c.children)
    full = clause.child("obj", "attr", "ccomp", "aux:pass")
    return next(stranded, None if full else clause)


def _fill(clause: Phrase, gap: Phrase, noun: Phrase) -> Phrase:
    if gap.word.pos == "ADP":
        return clause.replace(gap, noun.add(left=[gap.as_("case")]).as_("obl"))
    return clause.replace(gap, gap.with_(gap.left, [noun.as_("obj"), *gap.right]))


def _as_possessor(noun: Phrase) -> Phrase:
    """ "whose" becomes a possessive that points to the noun."""
    owner = supplied(as_written(noun), "PRON", "nmod:poss", noun.word)
    kind = noun.word.name.type if noun.word.name else "CONCEPT"
    owner.word.reference = Reference(referent(noun.word) or owner.word.text, kind, noun.word)
    return owner


def _in_order(clause: Phrase) -> Phrase:
    """Give a verb-final clause the order of a main clause."""
    subject = clause.child(*SUBJECTS)
    if not words_for(clause.word).grammar.verb_second or subject not in clause.left:
        return clause
    assert subject is not None
    rest = [child for child in clause.left if child is not subject]
    finite = [c for c in clause.right if c.dep in AUXILIARIES][-1:]
    if finite:
        return clause.with_([subject, *finite, *rest], [c for c in clause.right if c not in finite])
    return clause.with_([subject], [*rest, *clause.right])


def participle_clause(noun: Phrase, clause: Phrase) -> Phrase:
    """ "Founded in 1847, Siemens ..." -> "Siemens was founded in 1847." """
    grammar = words_for(noun.word).grammar
    clause = clause.without(*clause.kids("mark", "cc"))
    passive = is_passive_participle(clause)
    forms = grammar.passive if passive else grammar.progressive
    helpers = []
    if forms and not clause.child(*AUXILIARIES):
        if _is_present(clause) and forms == grammar.progressive:
            forms = grammar.copula
        form = forms[takes_plural(noun)]
        dep = "aux:pass" if passive else "aux"
        helpers = [supplied(form, "AUX", dep, clause.word, grammar.copula_lemma)]
    return clause.add(left=[noun.as_("nsubj:pass" if passive else "nsubj"), *helpers])


def _is_present(participle: Phrase) -> bool:
    """A participle takes the tense of its sentence, unless it has a date or an agent of its own."""
    present = cues.is_present(participle.word.tree.root)
    return (
        present and not participle.child("obl:agent") and not any(map(is_dated, participle.walk()))
    )


def is_passive_participle(clause: Phrase) -> bool:
    feats = clause.word.feats
    past = feats.get("VerbForm") != "Ger" and feats.get("Tense") != "Pres"
    active = clause.child("obj") and clause.word not in words_for(clause.word).naming_verbs
    return past and not active and not clause.child("aux") and clause.word.dep != "cop"


def is_participle(clause: Phrase) -> bool:
    head = anchor(clause)
    form = clause.word.feats.get("VerbForm")
    return form in ("Part", "Ger") and not cues.is_finite(head) and not clause.child(*SUBJECTS)


def equation(subject: Phrase, predicate: Phrase) -> Phrase:
    """ "Ada Roth, the chair" -> "Ada Roth is the chair." """
    grammar = words_for(subject.word).grammar
    form = grammar.copula[takes_plural(subject)]
    copula = supplied(form, "AUX", "cop", predicate.word, grammar.copula_lemma).word
    article = predicate.child("det")  # "allegedly a spy": what stands before it is the clause's
    adverbs = [c for c in predicate.kids("advmod") if article and c.word.i < article.word.i]
    right = (*adverbs, predicate.without(*adverbs).as_("attr"))
    return Phrase(copula, "root", (subject.as_("nsubj"),), right)


def location(place: Phrase, region: Phrase) -> Phrase:
    """ "Paris, Texas" -> "Paris is in Texas." """
    grammar = words_for(place.word).grammar
    copula = supplied(grammar.locative_copula, "AUX", "cop", region.word, grammar.copula_lemma).word
    where = region.add(left=[supplied(grammar.locative, "ADP", "case", region.word)])
    return Phrase(copula, "root", (place.as_("nsubj"),), (where.as_("obl"),))


def with_article(noun: Phrase) -> Phrase:
    """ "Australian footballer" -> "an Australian footballer", where the language needs that."""
    first = noun.leaves()[0].word
    if noun.child("det", "nmod:poss") or noun.word.pos != "NOUN" or cues.is_plural(noun.word):
        return noun
    rules = words_for(first).grammar.indefinite
    article = rewrite(first.lower, rules).removesuffix(first.lower).strip()
    return noun.add(left=[supplied(article, "DET", "det", noun.word)]) if article else noun


def takes_plural(noun: Phrase) -> bool:
    return cues.is_plural(noun.word) or bool(list_members(noun))
