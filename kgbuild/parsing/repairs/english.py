"""Repairs the English parser's frequent errors, on the converted tree."""

from kgbuild.parsing.convert.forms import forms_of
from kgbuild.parsing.repairs.english_lists import (
    FINITE_TAGS,
    find_subject,
    has_own_name,
    join_like_verb,
    mend_exclusion,
    mend_list,
)
from kgbuild.syntax import cues
from kgbuild.syntax.lexicon import lexicon
from kgbuild.syntax.phrase import AUXILIARIES, SUBJECTS
from kgbuild.syntax.tree import Tree, Word


def repair(tree: Tree) -> None:
    mend_headline(tree.root)
    for word in tree.words[2:-2]:
        if tree.words[word.i + 1].text == ",":
            mend_comment(word)
    for word in tree.words:
        if word.pos == "ADJ" and word.child("aux:pass") and not word.child("cop"):
            word.pos, word.feats = "VERB", {"VerbForm": "Part", "Tense": "Past", "Tag": "VBN"}
        elif word.pos == "VERB" and word.lemma != word.lower:
            mend_infinitive(word)
        if word.head is None:
            continue
        if word.dep == "advmod" and _is_particle(word, word.head):
            join_particle(word, word.head)
        elif word.dep in ("advcl", "conj") and _completes(word, word.head):
            word.dep = "xcomp"
        elif word.dep == "aux:pass" and word.lower in ("'s", "’s") and word.head.child("obj"):
            word.dep, word.lemma = "aux", "have"  # "It's bought the mill"
        elif word.dep == "ccomp":
            raise_small_clause_subject(word, word.head)
        elif word.dep == "appos" and word.lower in forms_of("en").offspring:
            return_to_the_born(word)
        elif word.dep == "appos":
            mend_list(word, word.head)
        elif word.dep == "conj" and has_own_name(word, word.head):
            word.attach(word.head.head)
        elif word.dep == "conj" and word.pos == "VERB":
            join_like_verb(word, word.head)
        elif word.dep in ("obl", "nmod") and word.children and word.pos != "ADP":
            return_to_subject(word, word.head)
            join_complex_preposition(word, word.head)
        elif word.lower in ("not", "than") and word.dep in ("advmod", "cc"):
            mend_exclusion(word, word.head)
        elif word.dep == "amod" and word.head.dep == "obj" and _is_proviso(word):
            word.attach(word.head.head, "advcl")
        elif word.dep == "advmod" and word.head.dep == "advcl" and _opens_clause(word):
            word.dep = "mark"
    for word in tree.words:
        if word.dep == "conj":
            find_subject(word)
        if word.child("cop"):
            mend_predicate(word)
    for entity in tree.entities:
        if entity.words[0].name and len(entity.words) > 1:
            gather_name(entity.words)


def mend_headline(name: Word) -> None:
    """ "Orlin to buy Basko" is a clause, and no kind of Orlin."""
    verb = name.child("acl", "acl:relcl")
    if name.name is None or verb is None or name.child("cop") or verb.child(*SUBJECTS):
        return
    if verb.feats.get("Tag") == "VB" and verb.i == name.name.words[-1].i + 2:
        verb.attach(None, "root")
        name.attach(verb, "nsubj")


def mend_infinitive(verb: Word) -> None:
    """After "did", "will" or "to", "found" is no form of "find"."""
    helpers = verb.kids("aux", "aux:pass", "mark")
    last = helpers[-1] if helpers and verb.lower in forms_of("en").also_infinitives else None
    if last is not None and (last.lemma in ("do", "to") or last.feats.get("Tag") == "MD"):
        verb.lemma, verb.feats = verb.lower, {"VerbForm": "Inf", "Tag": "VB"}


def _is_particle(adverb: Word, verb: Word) -> bool:
    adjacent = adverb.i == verb.i + 1 and verb.pos == "VERB"
    opens_phrase = any(word.lower == "of" for word in verb.tree.words[adverb.i + 1 :][:1])
    return adjacent and not opens_phrase and adverb.lower in forms_of("en").particles


def join_particle(adverb: Word, verb: Word) -> None:
    """The "down" of "stepped down as chair" is part of the verb, and the chair is the verb's."""
    adverb.dep = "compound:prt"
    for child in list(adverb.children):
        child.attach(verb)


def _opens_clause(adverb: Word) -> bool:
    once = adverb.lower == "once" and adverb.head is not None and adverb.i < adverb.head.i
    return once or adverb.feats.get("Tag") == "WRB"


def _is_proviso(adjective: Word) -> bool:
    """In "sells the mine, subject to approval" it is the sale that is subject to it."""
    return adjective in lexicon("en").conditions and cues.preceded_by(adjective) == ","


def _completes(gerund: Word, verb: Word) -> bool:
    """ "gave up selling pumps" says what was given up, and not what went on meanwhile."""
    if gerund.feats.get("Tag") != "VBG" or gerund.i < verb.i or verb.pos != "VERB":
        return False
    if verb.child("obj", "xcomp"):
        return False
    between = gerund.tree.words[verb.i + 1 : gerund.i]
    if all(word.head is verb and word.dep == "compound:prt" for word in between):
        return True
    # "considered, but decided against, buying it": the verb before lacks its object too.
    shared = (
        verb.dep in ("conj", "advcl") and verb.head and not verb.head.child("obj", "attr", "cop")
    )
    inserted = any(word.text == "," for word in gerund.tree.words[max(verb.i - 3, 0) : verb.i])
    return bool(shared) and inserted and all(w.text == "," or w.pos == "ADP" for w in between)


def mend_predicate(noun: Word) -> None:
    """ "is 40% owned by Orlin" is a passive; in "Among them is Orlin" the subject comes last."""
    participle, place, copula = noun.child("acl"), noun.child("obl"), noun.kids("cop")[0]
    if noun.text == "%" and participle and participle.i == noun.i + 1:
        head, role, copula.dep = participle, "obl", "aux:pass"
    elif (
        place
        and place.i + 1 == copula.i
        and place.child("case")
        and not noun.child(*SUBJECTS, "expl")
        and noun.head is None
    ):
        head, role = place, "nsubj"
    else:
        return
    head.attach(noun.head, noun.dep)
    for child in [c for c in noun.children if c.i <= copula.i or c.text == "."]:
        passive = child.dep == "nsubj" and copula.dep == "aux:pass"
        child.attach(head, "nsubj:pass" if passive else None)
    noun.attach(head, role)


def mend_comment(word: Word) -> None:
    """ "The firm, the paper claims, bribed him": the words between the commas name a source."""
    words = word.tree.words
    if word.dep == "parataxis" or word.feats.get("Tag") not in (*FINITE_TAGS, "NNS", "VBN"):
        return
    if word not in lexicon("en").reporting or words[word.i - 1].pos not in (
        "NOUN",
        "PROPN",
        "PRON",
    ):
        return
    start = next((w.i for w in reversed(words[: word.i]) if w.text == ","), None)
    verb = words[word.i + 2]
    if start is None or verb.feats.get("Tag") not in (*FINITE_TAGS, "MD"):
        return
    source = words[start + 1 : word.i]
    if not source or any(w.pos in ("VERB", "AUX") or w.lower in ("who", "which") for w in source):
        return
    if verb.dep in ("cop", *AUXILIARIES) and verb.head is not None:
        verb = verb.head
    if word in verb.ancestors():
        verb.attach(word.head, word.dep)
        for child in [c for c in word.children if c not in source]:
            child.attach(verb)
    if verb not in source and not any(w in source for w in verb.ancestors()):
        word.attach(verb, "parataxis")
        if source[-1].head in (word, verb):
            source[-1].attach(word, "nsubj")
        word.pos, word.feats = "VERB", {**word.feats, "VerbForm": "Fin"}


def return_to_subject(phrase: Word, verb: Word) -> None:
    """In "Drivers without a licence pay", the phrase restricts the subject."""
    subject = verb.child("nsubj", "nsubj:pass")
    if phrase.dep != "obl" or subject is None or subject.pos != "NOUN" or not phrase.child("case"):
        return
    adjacent = phrase.i < verb.i and cues.first_word(phrase).i == subject.i + 1
    if adjacent and phrase not in lexicon("en").connectives and phrase.entity is None:
        phrase.attach(subject, "nmod")


def return_to_the_born(child: Word) -> None:
    """In "Ada was born in Bergen, the daughter of Tom", the daughter is not Bergen."""
    verb = next((word for word in child.ancestors() if word.pos == "VERB"), None)
    subject = verb.child("nsubj:pass") if verb and verb.lower == "born" else None
    place = child.head.entity if child.head else None
    if subject is not None and place is not None and place.type in ("PLACE", "DATE"):
        child.attach(subject)


def raise_small_clause_subject(clause: Word, verb: Word) -> None:
    """In "allows users to log in" and "made it popular", the subject is the verb's object."""
    subject = clause.child("nsubj", "nsubj:pass")
    if subject is None or cues.is_finite(clause) or verb.child("obj") or subject.i < verb.i:
        return
    if all(marker.lower == "to" for marker in clause.kids("mark")) and not verb.child("cop"):
        subject.attach(verb, "obj")
        clause.dep = "xcomp"


def join_complex_preposition(noun: Word, head: Word) -> None:
    """ "in honour of Ada": "honour" is part of the preposition."""
    expression = lexicon("en").complex_prepositions.span(noun)
    last = expression[-1] if expression else None
    target = last.head if last else None
    if last is None or target is None or last.dep not in ("case", "mark") or target is noun:
        return
    if target.head is not noun and target.head is not head:
        return
    clausal = last.dep == "mark"
    target.attach(head, "advcl" if clausal else noun.dep)
    for child in [c for c in noun.children if c not in expression]:
        child.attach(target)
    for word in expression[:-1]:
        word.attach(target, last.dep)


def gather_name(words: list[Word]) -> None:
    """Make a name one subtree, so that no cut takes half of it."""
    tops = [word for word in words if word.head not in words]
    if len(tops) < 2 or any(word.pos in ("VERB", "AUX") for word in tops):
        return
    content = [word for word in tops if word.dep not in ("punct", "case", "cc", "det")] or tops
    head = min(reversed(content), key=lambda word: sum(1 for _ in word.ancestors()))
    for word in tops:
        if word is not head and word not in head.ancestors():
            word.attach(head, "punct" if word.dep == "punct" else "flat")
