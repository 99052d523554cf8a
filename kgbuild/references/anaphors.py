"""Finds anaphors: pronouns, descriptions such as "the company", and dropped subjects."""

from collections.abc import Iterator
from dataclasses import dataclass

from kgbuild.references import dropped
from kgbuild.references.expletives import is_expletive, is_measure
from kgbuild.references.lexicon import Agreement, Lexicon
from kgbuild.references.referents import OBJECTS, SUBJECTS, clause_of, first_conjunct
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
    def acts(self) -> bool:
        """Whether it is the subject of a verb with an object, as in "it employs ten"."""
        verb = self.word if self.role == "dropped" else self.word.head
        if self.role not in ("subject", "dropped") or verb is None:
            return False
        return verb.child("obj", "ccomp", "xcomp") is not None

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
        elif (
            word.pos == "PRON"
            or word.dep == "nmod:poss"
            or (word.pos == "DET" and word.dep != "det")
        ):
            found = _pronoun(word, sentence.index, lexicon)
        if found is not None:
            yield found
        if drops and word.feats.get("VerbForm") == "Fin" and (gap := dropped.find(word, lexicon)):
            agreement = gap.agreement and _fitted_to(gap.clause, gap.agreement, lexicon)
            yield Anaphor(gap.clause, sentence.index, "dropped", gap.label, agreement)


def _pronoun(word: Word, sentence: int, lexicon: Lexicon) -> Anaphor | None:
    form, lists = word.lower.rpartition("-")[2], lexicon.lists
    possessive = word.dep == "nmod:poss" or word.feats.get("Poss") == "Yes"
    if word.dep == "expl" and form in lexicon.expletives.forms and _may_be_personal(word):
        word.dep = "nsubj"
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
    if role == "subject" and word.head is not None:
        agreement = _fitted_to(word.head, agreement, lexicon)
    return Anaphor(word, sentence, role, word.text, agreement)


def _may_be_personal(word: Word) -> bool:
    """The parsers take many an `il`, and an `es` whose verb has an object, for expletives."""
    verb = word.head
    if verb is None or word.tree.lang == "fr":
        return verb is not None
    acts = verb.pos == "VERB" and any(thing.pos != "PRON" for thing in verb.kids("obj"))
    return acts and not verb.child(*SUBJECTS, "csubj")


def _role(word: Word, *, possessive: bool, reflexive: bool) -> str | None:
    if reflexive:  # but not "Roth herself signed"
        return "reflexive" if word.dep in OBJECTS or word.child("case") else None
    dep = first_conjunct(word).dep
    if possessive:
        return "possessive"
    return "subject" if dep in SUBJECTS else "object" if dep in OBJECTS else "other"


def _fitted_to(clause: Word, agreement: Agreement, lexicon: Lexicon) -> Agreement:
    """The verb tells `sie wohnt` from `sie wohnen`, and that `il a étudié` is said of a person."""
    if agreement.singular and agreement.plural:
        verbs = (v for v in (clause, *clause.children) if v.feats.get("VerbForm") == "Fin")
        number = next(verbs, clause).feats.get("Number")
        if number == "Plur":
            return Agreement(plural=agreement.plural)
        agreement = Agreement(agreement.singular) if number else agreement
    personal = clause.lemma in lexicon.lists.human_verbs and not clause.child("aux:pass")
    if personal and agreement.human is None and not agreement.plural:
        return Agreement(agreement.singular, human=True)
    return agreement


def _is_relative(word: Word) -> bool:
    return word.head is not None and word.head.dep == "acl:relcl" and word.i < word.head.i


def _is_address(word: Word, lexicon: Lexicon) -> bool:
    """German `Sie` and `Ihr` with a capital, inside a sentence, mean "you"."""
    polite = lexicon.lang == "de" and word.text.startswith(("Sie", "Ih"))
    return polite and word.i > 0 and word.tree.words[word.i - 1].pos != "PUNCT"


def _points_to_event(word: Word, role: str, lexicon: Lexicon) -> bool:
    """`It was a mistake`, and the `l'` of `il ne l'est pas`."""
    if role == "object" and word.head is not None and word.head.lemma in lexicon.lists.copulas:
        return True
    if role != "subject" or word.lower != "it" or word.head is None:
        return False
    verb = word.head
    return verb.lemma in lexicon.expletives.abstract or (verb.lemma == "take" and is_measure(verb))


def _description(word: Word, sentence: int, lexicon: Lexicon, nouns: set[str]) -> Anaphor | None:
    """`the company` and `the Danish company`; not `the other company` or `the city of Bern`."""
    lists = lexicon.lists
    marker = next((child for child in word.children if child.lower in lists.definite), None)
    if marker is None or marker.dep not in ("det", "case"):
        return None
    noun, points = lexicon.noun(word), marker.lower in lists.pointers
    known = noun in lexicon.descriptions or noun in nouns or noun in lists.businesses
    if not (points or known) or noun in lists.vague:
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
