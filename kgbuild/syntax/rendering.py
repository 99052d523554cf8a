"""Phrases as text: as the sentence words them, or with their references resolved."""

from collections.abc import Sequence

from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import SUBJECTS, Phrase
from kgbuild.syntax.tree import Entity, Reference, Word

_CLOSERS = frozenset({",", ".", ";", ":", "!", "?", ")", "]", "”", "'s", "’s", "n't", "n’t"})
_OPENERS = ("(", "[", "“", "„", "¿", "¡")
_PAIRS = {"(": ")", "[": "]", "“": "”", "``": "''", "«": "»", "„": "“", '"': '"', "‘": "’"}
_PAIRS |= {"'": "'", "`": "'"}
_PAIRED = frozenset({*_PAIRS, *_PAIRS.values()})
_SEPARATORS = frozenset({",", ";", ":", "-", "--", "–", "—", ".", "...", "…", "!", "?", "¿", "¡"})


def as_written(phrase: Phrase) -> str:
    """The phrase's own words, in the sentence's order. A dropped subject has only its label."""
    if not phrase.children:
        return phrase.word.text
    leaves = phrase.leaves()
    spoken = sorted({leaf.word.i: leaf for leaf in leaves if leaf.word.i >= 0}.items())
    kept = [leaf.word for leaf in trim([leaf for _, leaf in spoken] or leaves)]
    words = kept[:1]
    for word in kept[1:]:
        if word.i == words[-1].i + 2 and word.tree.words[word.i - 1].text == ",":
            words.append(word.tree.words[word.i - 1])  # a parser hangs commas anywhere
        words.append(word)
    return join([(word, word.text, word) for word in words])


def as_label(phrase: Phrase, rests_on: list[Word], subject: Word | None) -> str:
    """With pronouns and short names spelt out. Their antecedents are added to `rests_on`.

    A pronoun for the claim's `subject` stays: Anna Roth, said, "she had sold her firm".
    """
    pieces = _Speller(rests_on, subject).spell(phrase)
    if all(first.i >= 0 for first, _, _ in pieces):  # a crossing arc puts a phrase out of order
        pieces.sort(key=lambda piece: piece[0].i)
    return _trimmed(pieces)


def as_sentence(clause: Phrase, rests_on: list[Word]) -> str:
    subject = clause.child(*SUBJECTS)
    speller = _Speller(rests_on, subject.word if subject else None)
    text = _trimmed(speller.spell(clause))
    first = text.partition(" ")[0]
    if first.islower():  # but not "eBay"
        text = text[0].upper() + text[1:]
    asks = clause.word.dep in ("root", "cop") and clause.word.tree.words[-1].text == "?"
    return text if text.endswith((".", '."', ".”")) else text + ("?" if asks else ".")


def referent(word: Word) -> str | None:
    """The label of what a name or a resolved reference stands for."""
    if word.reference is not None:
        return word.reference.label if word.reference.type != "UNRESOLVED" else None
    return word.name.label if word.name else None


Piece = tuple[Word, str, Word]  # the first word that it covers, its text, and the last word


def _trimmed(pieces: list[Piece]) -> str:
    kept = {leaf.word for leaf in trim([Phrase(first, first.dep) for first, _, _ in pieces])}
    return join([piece for piece in pieces if piece[0] in kept])


class _Speller:
    """Spells one text, with each reference to anyone but `subject` replaced by its label."""

    def __init__(self, rests_on: list[Word], subject: Word | None) -> None:
        self._rests_on = rests_on
        self._subject = subject
        self._out: list[Piece] = []
        self._names: set[Entity] = set()

    def spell(self, phrase: Phrase) -> list[Piece]:
        word, out = phrase.word, self._out
        reference = word.reference if word.reference and word.reference.antecedent else None
        if word.pos == "PRON" and word is not self._subject and word.i >= 0:
            reference = None if corefer(word, self._subject) else reference
        left = phrase.left
        owner = None
        if reference and word.pos == "NOUN":  # "the company"
            left = tuple(c for c in left if c.dep not in ("det", "amod", "compound"))
        elif left and (owner := _possessive(phrase, self._subject)):
            left = tuple(c for c in left if c is not owner)
        start = len(out)
        start += sum(len(c.leaves()) for c in left if c.dep in _BEFORE_OWNER) if owner else 0
        for child in left:
            self.spell(child)
        self._add_head(phrase, reference)
        if owner and owner.word.reference:
            self._add_owner(owner.word, owner.word.reference, word, min(start, len(out) - 1))
        for child in phrase.right:
            self.spell(child)
        return out

    def _add_head(self, phrase: Phrase, reference: Reference | None) -> None:
        word = phrase.word
        if reference and reference.antecedent and word.dep != "nmod:poss":
            self._rests_on.append(reference.antecedent)
            self._out.append((word, _with_article(reference.label, reference.antecedent), word))
        elif (name := word.name) and name.antecedent and not _stays_short(word):
            if name not in self._names:
                self._names.add(name)
                self._rests_on.append(name.antecedent)
                self._out.append((name.words[0], name.label, name.words[-1]))
        elif "Expanded" in word.feats and word.name is None:  # "approx." and "ca." are "about"
            self._out.append((word, word.lemma, word))
        else:
            self._out.append((word, phrase.shown or _uncapitalised(word), word))

    def _add_owner(self, pronoun: Word, owner: Reference, thing: Word, start: int) -> None:
        """ "her firm" becomes "Anna Roth's firm"; the firm's words are those from `start` on."""
        self._rests_on.extend(filter(None, [owner.antecedent]))
        pattern = words_for(thing).grammar.possessor
        text = pattern.format(owner=owner.label, thing=join(self._out[start:]))
        if owner.type == "CONCEPT":
            text = text.replace("s's ", "s' ", 1)
        self._out[start:] = [(pronoun, text, thing)]


_BEFORE_OWNER = ("case", "cc", "mark", "cc:preconj")


def _possessive(noun: Phrase, subject: Word | None) -> Phrase | None:
    owner = noun.child("nmod:poss")
    reference = owner.word.reference if owner else None
    if owner is None or reference is None:
        return None
    if owner.children:  # "the Company's"
        plain = all(child.dep in ("det", "case") for child in owner.children)
        return owner if plain and reference.antecedent is not None else None
    if reference.antecedent is None or corefer(owner.word, subject):
        return None
    if owner.word.i < 0:  # it stands for "whose"
        return owner
    unwieldy = reference.type == "CONCEPT" and reference.label.count(" ") > 2
    return None if unwieldy or reference.antecedent in noun.word.ancestors() else owner


def corefer(pronoun: Word, other: Word | None) -> bool:
    if other is None or pronoun.reference is None or pronoun.reference.antecedent is None:
        return False
    return pronoun.reference.antecedent is other or referent(pronoun) == referent(other)


def _stays_short(word: Word) -> bool:
    """The "WHO" of "World Health Organization (WHO)", and the "IBM" of "IBM employees"."""
    modifies = word.entity is not None and word.entity.head.dep in ("compound", "amod")
    return modifies or (word.i > 0 and word.tree.words[word.i - 1].text == "(")


def _with_article(label: str, antecedent: Word) -> str:
    article = antecedent.child("det")
    if antecedent.name or article is None or article not in words_for(article).articles:
        return label
    return label if label.lower().startswith(f"{article.lower} ") else f"{article.lower} {label}"


def _uncapitalised(word: Word) -> str:
    """A capital that is due only to the start of the sentence goes."""
    if word.pos in ("VERB", "AUX", "ADP") and word.name is None and word.text.istitle():
        return word.lower
    if word.i > 1 or word.i < 0 or (word.i == 1 and word.tree.words[0].pos != "PUNCT"):
        return word.text
    nouns_have_capitals = word.tree.lang == "de" and word.pos == "NOUN"
    if (
        word.name
        or word.pos == "PROPN"
        or "Proper" in word.feats
        or nouns_have_capitals
        or word.text == "I"
    ):
        return word.text
    if word.entity and word.pos != "NUM" and word.pos not in ("DET", "ADJ", "ADV"):
        return word.text
    return word.lower if word.text[1:] == word.lower[1:] else word.text


def trim(leaves: list[Phrase]) -> list[Phrase]:
    """Drop the punctuation that a cut leaves stranded: at the ends, doubled or unpaired."""
    if not any(leaf.dep in ("punct", "cc") or leaf.word.text in _PAIRED for leaf in leaves):
        return leaves
    stranded = _unpaired(leaves)
    kept: list[Phrase] = []
    for leaf in leaves:
        if leaf in stranded:
            continue
        if _separates(leaf) and (not kept or _separates(kept[-1])):
            continue
        kept.append(leaf)
    while kept and (_separates(kept[-1]) or kept[-1].dep == "cc"):
        kept.pop()
    return kept


def _separates(leaf: Phrase) -> bool:
    return leaf.word.text in _SEPARATORS and leaf.word.name is None


def _unpaired(leaves: list[Phrase]) -> list[Phrase]:
    opened: list[Phrase] = []
    stranded = []
    for leaf in leaves:
        text = leaf.word.text
        if text not in _PAIRED or (leaf.dep != "punct" and text in "'’"):
            continue
        if opened and _PAIRS[opened[-1].word.text] == text:
            opened.pop()
        elif text in _PAIRS:
            opened.append(leaf)
        else:
            stranded.append(leaf)
    return stranded + opened


def join(pieces: Sequence[Piece]) -> str:
    """Neighbours keep the spacing that they had; at a seam it follows the punctuation."""
    parts: list[str] = []
    previous = None
    for first, text, last in pieces:
        if previous is not None:
            if previous.i >= 0 and previous.i + 1 == first.i:
                spaced = previous.space
            else:
                elided = parts[-1].endswith(("'", "’")) and not previous.space
                spaced = not (text in _CLOSERS or elided or parts[-1] in _OPENERS)
            if spaced:
                parts.append(" ")
        parts.append(text)
        previous = last
    return "".join(parts)


def join_words(words: Sequence[Word]) -> str:
    return join([(word, _uncapitalised(word), word) for word in words])
