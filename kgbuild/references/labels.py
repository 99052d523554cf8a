"""Records a resolved reference as the `Reference` on its word."""

from kgbuild.references.candidates import members
from kgbuild.references.lexicon import Lexicon
from kgbuild.references.resolver import Decision
from kgbuild.syntax.tree import Reference, Word, spell

LONGEST = 14  # words; a longer phrase makes no usable node
_QUOTES = frozenset("\"'“”‘’«»„")
_KEPT = ("amod", "compound", "flat", "nummod", "nmod", "acl", "acl:relcl")


def apply(decision: Decision, lexicon: Lexicon) -> None:
    """The names must have their final labels."""
    anaphor = decision.anaphor
    reference = _reference(decision, lexicon)
    if reference is None:
        # An open "the river" is a common noun like any other.
        if anaphor.role == "description" and anaphor.noun not in lexicon.descriptions:
            return
        reference = Reference(anaphor.label, "UNRESOLVED")
    if anaphor.role == "dropped":
        anaphor.word.dropped = reference
    else:
        anaphor.word.reference = reference


def _reference(decision: Decision, lexicon: Lexicon) -> Reference | None:
    mention, certainty = decision.mention, round(decision.certainty, 3)
    if mention is None:
        return None
    word = mention.word
    if mention.referent is not None:
        return Reference(mention.referent.label, mention.referent.type, word, certainty)
    if mention.kind == "list":
        label = _list_label(members(word), lexicon)
        kinds = {member.name.type if member.name else "CONCEPT" for member in members(word)}
        kind = kinds.pop() if len(kinds) == 1 else "CONCEPT"
    elif word.reference is not None:  # an acronym, or "the company" that is itself open
        return word.reference if word.reference.antecedent else None
    else:
        label, kind = _noun_label(word, lexicon, decision.anaphor.word), "CONCEPT"
    return None if label is None else Reference(label, kind, word, certainty)


def _noun_label(noun: Word, lexicon: Lexicon, anaphor: Word | None = None) -> str | None:
    """`her small firm in Bern` gives `small firm in Bern`; `no firm` is no one thing."""
    lists = lexicon.lists
    if any(det.lower in lists.quantifiers for det in noun.kids("det")):
        return None
    words = [noun]
    for child in noun.children:
        owner = child.dep == "nmod:poss" and child.pos in ("NOUN", "PROPN")
        if owner or child.dep in _KEPT or child.lower in lists.partitives or child.text == "-":
            phrase = child.subtree()
            # A pronoun in a label would say nothing outside its sentence.
            points = child.dep == "nmod" and any(word.pos == "PRON" for word in phrase)
            if anaphor not in phrase and not points:
                words += [
                    word for word in phrase if word.pos != "PUNCT" or word.text not in _QUOTES
                ]
    words = _up_to_remark(sorted(words, key=lambda word: word.i), noun)
    while words[0] is not noun and (words[0].lower in lists.articles or words[0].pos == "PUNCT"):
        del words[0]
    while words[-1] is not noun and words[-1].pos == "PUNCT":
        del words[-1]
    if len(words) > LONGEST:
        return None
    text, first = spell(words), words[0]
    capital_is_own = first.pos == "PROPN" or (lexicon.lang, first.pos) == ("de", "NOUN")
    if first.i > 0 or first.name or capital_is_own or not first.text.istitle():
        return text
    return text[0].lower() + text[1:]


def _up_to_remark(words: list[Word], noun: Word) -> list[Word]:
    """What follows a comma or a bracket does not restrict the noun."""
    following = noun.tree.words[noun.i + 1 : words[-1].i + 1]
    marks = (w.i for w in following if w.text in (",", "(", ";", ":", "—") and not w.entity)
    end = next(marks, words[-1].i + 1)
    return [word for word in words if word.i < end]


def _list_label(words: list[Word], lexicon: Lexicon) -> str | None:
    """`Roth and Vogel` gives `Anna Roth and Peter Vogel`."""
    labels = [word.name.label if word.name else _noun_label(word, lexicon) for word in words]
    known = [label for label in labels if label is not None]
    conjunction = words[-1].child("cc")
    if conjunction is None or len(known) < len(labels):
        return None
    return f"{', '.join(known[:-1])} {conjunction.lower} {known[-1]}"
