"""The words that point back: pronouns, "the company", and verbs whose subject is left out."""

from collections.abc import Iterator
from dataclasses import dataclass

from kgbuild.propositions.references.expletives import is_expletive, is_idiom
from kgbuild.propositions.references.lexicon import Agreement, Lexicon
from kgbuild.propositions.references.referents import (
    OBJECTS,
    SUBJECTS,
    clause_of,
    first_conjunct,
)
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.tree import Word, spell

_NOT_ARGUMENTS = frozenset({"det", "case", "mark", "fixed", "expl", "expl:pv", "compound", "flat"})
_ELSEWHERE = Agreement()


@dataclass(slots=True, eq=False)
class Anaphor:
    """With no `agreement`, it points to nothing that we can find: "we", "this"."""

    word: Word
    sentence: int
    role: str  # subject, object, possessive, reflexive, other, dropped or description
    label: str  # for when it stays open
    agreement: Agreement | None = None
    noun: str = ""  # of a description
    points: bool = False  # it says "this", so it may also mean an earlier common noun

    @property
    def kind(self) -> str:
        agreement = self.agreement
        if self.role == "description" or agreement is None:
            return "description"
        return "thing" if agreement.human is False or not agreement.singular else "person"

    @property
    def clause(self) -> Word:
        return self.word if self.role == "dropped" else clause_of(self.word)


def anaphors(sentence: Sentence, lexicon: Lexicon, nouns: set[str]) -> Iterator[Anaphor]:
    """In reading order. `nouns` are those that the document says of any name."""
    drops = bool(lexicon.open_subjects) and sentence.passage.kind != "heading"
    for word in sentence.tree.words:
        found = None
        if word.pos == "NOUN":
            if word.children and word.children[0].i < word.i and word.entity is None:
                found = _description(word, sentence.index, lexicon, nouns)
        elif word.pos in ("PRON", "DET") or word.dep == "nmod:poss":
            found = _pronoun(word, sentence.index, lexicon)
        if found is not None:
            yield found
        if drops and word.feats.get("VerbForm") == "Fin":
            yield from _dropped_subject(word, sentence.index, lexicon)


def _pronoun(word: Word, sentence: int, lexicon: Lexicon) -> Anaphor | None:
    form, lists = word.lower.rpartition("-")[2], lexicon.lists
    possessive = word.dep == "nmod:poss" or word.feats.get("Poss") == "Yes"
    if (word.dep in _NOT_ARGUMENTS and not possessive) or word.name is not None:
        return None
    if word.feats.get("PronType") in ("Rel", "Int", "Int,Rel", "Art"):
        return None
    agreement = lexicon.pronouns.get(form)
    if agreement is None:
        alone = word.lower in lists.demonstratives and not word.child("acl:relcl", "acl", "nmod")
        if form in lists.speakers or (alone and not _is_relative(word)):
            return Anaphor(word, sentence, "other", word.text)
        return None
    if is_expletive(word, lexicon):
        word.dep = "expl"
        return None
    role = _role(word, possessive=possessive, reflexive=form in lists.reflexives)
    if role is None or (word.pos == "DET" and not possessive):
        return None
    if _points_to_event(word, role, lexicon) or _is_address(word, lexicon):
        return Anaphor(word, sentence, role, word.text)
    return Anaphor(word, sentence, role, word.text, _narrowed(word, agreement, role))


def _role(word: Word, *, possessive: bool, reflexive: bool) -> str | None:
    if reflexive:  # but not "Roth herself signed"
        return "reflexive" if word.dep in OBJECTS or word.child("case") else None
    dep = first_conjunct(word).dep
    if possessive:
        return "possessive"
    return "subject" if dep in SUBJECTS else "object" if dep in OBJECTS else "other"


def _narrowed(word: Word, agreement: Agreement, role: str) -> Agreement:
    """The verb tells `sie wohnt` from `sie wohnen`."""
    if role != "subject" or not (agreement.singular and agreement.plural) or word.head is None:
        return agreement
    verbs = [word.head, *word.head.kids("aux", "aux:pass", "cop")]
    number = next((v.feats.get("Number") for v in verbs if v.feats.get("VerbForm") == "Fin"), None)
    if number == "Plur":
        return Agreement(plural=agreement.plural)
    return Agreement(agreement.singular) if number else agreement


def _is_relative(word: Word) -> bool:
    return word.head is not None and word.head.dep == "acl:relcl" and word.i < word.head.i


def _is_address(word: Word, lexicon: Lexicon) -> bool:
    """German `Sie` and `Ihr` with a capital, inside a sentence, mean "you"."""
    polite = lexicon.lang == "de" and word.text.startswith(("Sie", "Ih"))
    return polite and word.i > 0 and word.tree.words[word.i - 1].pos != "PUNCT"


def _points_to_event(word: Word, role: str, lexicon: Lexicon) -> bool:
    """`It was a mistake.`"""
    if role != "subject" or word.lower != "it" or word.head is None:
        return False
    return word.head.lemma in lexicon.expletives.abstract


def _description(word: Word, sentence: int, lexicon: Lexicon, nouns: set[str]) -> Anaphor | None:
    """`the company` and `the Danish company`; not `the other company` or `the city of Bern`."""
    lists = lexicon.lists
    marker = next((child for child in word.children if child.lower in lists.definite), None)
    if marker is None or marker.dep not in ("det", "case"):
        return None
    noun, points = lexicon.noun(word), marker.lower in lists.pointers
    if not (points or noun in lexicon.descriptions or noun in nouns) or noun in lists.vague:
        return None
    if word.feats.get("Number") == "Plur" or word.dep in ("appos", "compound") or word.reference:
        return None
    if word.child("cop") and not word.child("case"):
        return None
    modifiers = [child for child in word.children if _modifies(child, word)]
    if any(not _is_epithet(modifier, word, lexicon) for modifier in modifiers):
        return None
    words = [w for w in word.tree.words[marker.i : word.i + 1] if w.dep != "case"]
    return Anaphor(word, sentence, "description", spell(words or [word]), _ELSEWHERE, noun, points)


def _modifies(child: Word, noun: Word) -> bool:
    if child.dep in ("acl", "acl:relcl"):
        return child.i < noun.i or noun.tree.words[noun.i + 1].text != ","
    return child.dep in ("amod", "compound", "flat", "nmod", "nmod:poss", "nummod", "appos")


def _is_epithet(modifier: Word, noun: Word, lexicon: Lexicon) -> bool:
    """`Danish` and `Bergen-based` tell more of the same company."""
    if lexicon.lang != "en" or modifier.dep != "amod" or noun.lemma not in lexicon.descriptions:
        return False
    return modifier.lower == "based" or (modifier.text.istitle() and modifier.pos == "ADJ")


def _dropped_subject(verb: Word, sentence: int, lexicon: Lexicon) -> Iterator[Anaphor]:
    """`Vivió en París.`"""
    clause = verb.head if verb.dep in ("aux", "aux:pass", "cop") else verb
    if clause is None or clause.dropped or verb.feats.get("Mood") == "Imp":
        return
    if clause.child(*SUBJECTS, "csubj") or _is_impersonal(clause, verb, lexicon):
        return
    if clause.dep in ("acl", "acl:relcl", "csubj") and _has_relative_subject(clause, lexicon):
        return
    if clause.dep == "conj" and _shares_subject(clause, verb):
        return
    person, plural = verb.feats.get("Person", "3"), verb.feats.get("Number") == "Plur"
    # The imperfect spells "I" like "he", and the tagger guesses.
    if person == "1" and not plural and verb.lower.endswith(("ba", "ía", "va", "ia", "ra")):
        person = "3"
    label = lexicon.open_subjects[f"{person}{'p' if plural else 's'}"]
    genders = _predicate_gender(clause) or "mf"
    agreement = Agreement(plural=genders) if plural else Agreement(genders)
    yield Anaphor(clause, sentence, "dropped", label, agreement if person == "3" else None)


def _is_impersonal(clause: Word, verb: Word, lexicon: Lexicon) -> bool:
    lists = lexicon.dropped
    if verb.feats.get("Person", "3") != "3":
        return False
    if {clause.lemma, clause.lower} & lists.impersonal or is_idiom(clause, lists):
        return True
    if clause.lemma in lists.inverting:
        return any(not c.child("case") for c in clause.kids("obj", "ccomp") if c.pos != "PRON")
    if clause.child("cop") and clause.pos in ("ADJ", "ADV"):
        return any(
            c.i > clause.i and not _has_preposition(c) for c in clause.kids("ccomp", "xcomp")
        )
    reflexive = any(child.lower.strip("-") in lists.reflexive for child in clause.children)
    return reflexive and clause.lemma.partition(" ")[0] not in lists.pronominal


def _has_preposition(clause: Word) -> bool:
    return any(mark.pos == "ADP" for mark in clause.kids("mark", "case"))


def _has_relative_subject(clause: Word, lexicon: Lexicon) -> bool:
    """Without a preposition, `que` may be the subject, whatever the parser calls it."""
    return any(
        child.lower in lexicon.dropped.relatives and not child.child("case")
        for child in clause.children
    )


def _shares_subject(clause: Word, verb: Word) -> bool:
    first = clause.head
    if first is None:
        return False
    finite = (v for v in (first, *first.children) if v.feats.get("VerbForm") == "Fin")
    other = next(finite, verb)
    return other.feats.get("Number") == verb.feats.get("Number") or first.dropped is not None


def _predicate_gender(clause: Word) -> str:
    """`Fue elegida` is said of a woman, or of a feminine noun."""
    if clause.pos in ("ADJ", "VERB") and clause.child("aux:pass", "cop"):
        return {"o": "m", "a": "f"}.get(clause.lower[-1], "") if _is_participle(clause) else ""
    return ""


def _is_participle(word: Word) -> bool:
    return word.feats.get("VerbForm") == "Part"
