"""Stanza's English trees, brought in line with those that `english` makes from spaCy's."""

from kgbuild.parsing.convert import english, universal
from kgbuild.parsing.convert.edit import promote
from kgbuild.syntax.tree import Tree, Word


def convert(tree: Tree) -> None:
    universal.name_labels(tree)
    for word in tree.words:
        if word.dep == "flat" and word.pos == "PROPN":
            head_name_by_last_word(word)
        elif word.dep == "obl" and word.head is not None and _is_agent(word, word.head):
            word.dep = "obl:agent"
    for word in tree.words:
        if word.dep == "acl:relcl":
            english.mark_relative_pronoun(word)


def head_name_by_last_word(part: Word) -> None:
    """President -> Obama becomes Obama -> President, so that a title is a `compound`."""
    if part.head is not None and part.head.i < part.i and part.head.pos in ("PROPN", "NOUN"):
        earlier = part.head
        promote(part, "compound", keep=())
        if earlier.entity is None:  # "the former President Obama": these describe the title
            for child in part.kids("amod", "compound"):
                if child.i < earlier.i:
                    child.attach(earlier)


def _is_agent(phrase: Word, verb: Word) -> bool:
    by = any(case.lower == "by" for case in phrase.kids("case"))
    passive = verb.child("aux:pass") or (
        verb.feats.get("VerbForm") == "Part" and not verb.child("aux")
    )
    return by and bool(passive) and (phrase.entity is None or phrase.name is not None)
