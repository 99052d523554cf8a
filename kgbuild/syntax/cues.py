"""Tests on words of the parse that several rules share: tense, number, negation, quotation."""

from kgbuild.syntax.lexicon import Words, words_for
from kgbuild.syntax.phrase import AUXILIARIES, SUBJECTS
from kgbuild.syntax.tree import Word

ASIDE_MARKS = frozenset({",", "(", "[", "—", "–", "--"})
_OPENING_QUOTES = frozenset({"“", "„", "«", "``"})
_CLOSING_QUOTES = frozenset({"”", "»", "''"})


def first_word(word: Word) -> Word:
    """Where this word's phrase starts, punctuation aside."""
    while True:
        before = next((c for c in word.children if c.dep != "punct"), word)
        if before.i >= word.i:
            return word
        word = before


def preceded_by(word: Word) -> str:
    """The text just before this word's phrase, or the bracket that it is in."""
    if "Bracketed" in word.feats:
        return "("
    start = first_word(word).i
    return word.tree.words[start - 1].text if start > 0 else ""


def is_aside(modifier: Word) -> bool:
    """Whether a modifier adds to its noun, and does not pick it out."""
    noun = modifier.head
    if noun is None:
        return False
    if noun.name is not None and noun.feats.get("Number") != "Plur":
        return True
    mark = preceded_by(modifier)
    if mark == "," and modifier.dep == "acl:relcl":
        return words_for(noun).grammar.commas_mark_asides or noun.name is not None
    return mark in ASIDE_MARKS


def is_bracketed(word: Word) -> bool:
    return preceded_by(word) in ("(", "[")


def is_finite(head: Word) -> bool:
    verbs = [head, *head.kids("cop", *AUXILIARIES)]
    return any(verb.feats.get("VerbForm") == "Fin" for verb in verbs)


def is_present(head: Word) -> bool:
    verbs = [head, *head.kids("cop", *AUXILIARIES)]
    return any(v.feats.get("VerbForm") == "Fin" and v.feats.get("Tense") == "Pres" for v in verbs)


def is_plural(noun: Word) -> bool:
    return noun.feats.get("Number") == "Plur" and noun.name is None


def is_definite(noun: Word) -> bool:
    if noun.name or noun.pos in ("PROPN", "PRON") or noun.child("nmod:poss"):
        return True
    return has(noun, words_for(noun).definites, "det")


def has(head: Word, words: Words, *deps: str) -> bool:
    return any(child.dep in deps and child in words for child in head.children)


def conjuncts_of(word: Word) -> list[Word]:
    first = word.head if word.dep == "conj" and word.head else word
    return [first, *first.kids("conj")]


def joined_by(word: Word, conjunctions: Words) -> bool:
    """Whether the list that this word is in has one of these conjunctions."""
    return any(has(item, conjunctions, "cc", "cc:preconj") for item in conjuncts_of(word))


def subject_of(head: Word) -> Word | None:
    """A clause's subject, or the one that it shares with the clause above."""
    while True:
        subject = head.child(*SUBJECTS)
        if subject or head.head is None or head.dep not in ("conj", "xcomp"):
            return subject
        head = head.head


def is_negative(noun: Word) -> bool:
    """ "no firm", "nobody", "neither France nor Spain", "not Basko"."""
    words = words_for(noun)
    if noun.name is None and noun in words.negative_pronouns:
        return noun not in words.false_negators
    for child in noun.children:
        if child.i > noun.i or child.name or child in words.false_negators:
            continue
        if child.dep in ("det", "advmod", "nummod") and child in words.negative_determiners:
            return True
    if is_excluded(noun):
        return True
    listed = noun.dep == "conj" or noun.child("conj") is not None
    return listed and not noun.child("cop") and joined_by(noun, words.negative_conjunctions)


def denies_clause(subject: Word | None) -> bool:
    """ "No firm signed" does; "Not Orlin but Basko signed" does not."""
    if subject is None or not is_negative(subject):
        return False
    return not joined_by(subject, words_for(subject).contrastives)


def is_correction(noun: Word) -> bool:
    """The second name of "did not buy Basko but Keller"."""
    contrastives = words_for(noun).contrastives
    return noun.dep == "conj" and has(noun, contrastives, "cc") and not is_excluded(noun)


def is_excluded(noun: Word) -> bool:
    """The second name of "Basko, not Keller" or "Basko instead of Keller"."""
    words = words_for(noun)
    start = first_word(noun).i
    if noun.child("cop") or noun.pos == "VERB":
        return False
    cue = [c for c in noun.children if c.i < noun.i and c.dep != "punct" and c.name is None]
    cue += [word for link in cue if link.dep in ("cc", "case") for word in link.children]
    if noun.dep == "conj" and start > 0:
        cue.append(noun.tree.words[start - 1])
    return any(word in words.exclusions and word not in words.false_negators for word in cue)


def quote_open(words: list[Word], inside: bool = False) -> bool:
    """Whether a quotation is open after these words."""
    for word in words:
        text = word.text if "Bracketed" not in word.feats else ""  # a mark that is never closed
        if text == '"' or (text == "“" and inside):
            inside = not inside
        elif text in _OPENING_QUOTES:
            inside = True
        elif text in _CLOSING_QUOTES:
            inside = False
    return inside


def is_quoted(word: Word) -> bool:
    return quote_open(word.tree.words[: word.i], word.tree.quoted)
