"""The labels of antecedents that are no names: common noun phrases and lists."""

from kgbuild.propositions.references.lexicon import Lexicon
from kgbuild.syntax.tree import Word, spell

LONGEST = 14  # words; a longer phrase makes no usable node
_KEPT = ("amod", "compound", "flat", "nummod", "nmod", "acl", "acl:relcl")


def noun_label(noun: Word, lexicon: Lexicon) -> str | None:
    """`her small firm in Bern` gives `small firm in Bern`. None if it is no one thing: `no firm`."""
    lists = lexicon.lists
    if any(det.lower in lists.quantifiers for det in noun.kids("det")):
        return None
    words = [noun]
    for child in noun.children:
        if child.text == "," and child.i > noun.i:
            break  # what follows does not restrict it
        owner = child.dep == "nmod:poss" and child.pos in ("NOUN", "PROPN")
        if owner or child.dep in _KEPT or child.lower in lists.partitives or child.text == "-":
            phrase = child.subtree()
            if child.i > noun.i and phrase[0].text == ",":
                break
            words += phrase
    words.sort(key=lambda word: word.i)
    while words[0] is not noun and (words[0].lower in lists.articles or words[0].pos == "PUNCT"):
        del words[0]
    while words[-1].pos == "PUNCT" and words[-1].text != ")":
        del words[-1]
    if len(words) > LONGEST:
        return None
    text, first = spell(words), words[0]
    plain = first.i == 0 and first.pos != "PROPN" and first.name is None and first.text.istitle()
    return (
        text[0].lower() + text[1:]
        if plain and (lexicon.lang, first.pos) != ("de", "NOUN")
        else text
    )


def members(first: Word) -> list[Word]:
    return [first, *(word for word in first.kids("conj") if word.pos in ("NOUN", "PROPN"))]


def list_label(first: Word, lexicon: Lexicon) -> str | None:
    """`Roth and Vogel` gives `Anna Roth and Peter Vogel`."""
    words = members(first)
    labels = [word.name.label if word.name else noun_label(word, lexicon) for word in words]
    known = [label for label in labels if label is not None]
    conjunction = words[-1].child("cc")
    if conjunction is None or len(known) < len(labels):
        return None
    return f"{', '.join(known[:-1])} {conjunction.lower} {known[-1]}"
