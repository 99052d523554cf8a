"""Converts each annotation scheme to the tree of `syntax.tree`.

Conversion assumes that the parse is right. A parser that makes known mistakes passes `Repairs`.
"""

from collections.abc import Callable
from dataclasses import dataclass

from kgbuild.parsing.convert import (
    english,
    french,
    german,
    german_verbs,
    prepositions,
    relatives,
    universal,
    universal_english,
)
from kgbuild.parsing.convert.edit import NOMINAL, VERBAL, is_predicate, limit_depth
from kgbuild.parsing.convert.forms import Forms, forms_of
from kgbuild.parsing.convert.values import mark_values
from kgbuild.syntax.tree import Tree

Steps = tuple[Callable[[Tree], None], ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Repairs:
    """Repairs, by the point of the conversion at which they run. English has only `finished`."""

    tags: Steps = ()  # on the parser's own labels
    names: Steps = ()  # before dates and numbers are marked
    clauses: Steps = ()
    lists: Steps = ()
    arguments: Steps = ()  # before modal verbs and copulas give up being heads
    finished: Steps = ()


NO_REPAIRS = Repairs()


def from_spacy(tree: Tree, repairs: Repairs = NO_REPAIRS) -> None:
    """spaCy's English is ClearNLP and its German is TIGER. The rest is Universal Dependencies."""
    _start(tree, repairs)
    if tree.lang == "en":
        english.convert(tree)
    else:
        if tree.lang == "de":
            german.convert(tree)
        _convert_universal(tree, repairs)
    _finish(tree, repairs)


def from_universal(tree: Tree, repairs: Repairs = NO_REPAIRS) -> None:
    """Universal Dependencies, as Stanza and the treebanks have it."""
    _start(tree, repairs)
    if tree.lang == "en":
        universal_english.convert(tree)
    else:
        _convert_universal(tree, repairs)
    _finish(tree, repairs)


def _run(steps: Steps, tree: Tree) -> None:
    for step in steps:
        step(tree)


def _start(tree: Tree, repairs: Repairs) -> None:
    limit_depth(tree)
    _run(repairs.tags, tree)


def _finish(tree: Tree, repairs: Repairs) -> None:
    _run(repairs.finished, tree)
    tree.root.dep = "root"
    if tree.lang != "en":
        universal.mark_order(tree.root)


def _convert_universal(tree: Tree, repairs: Repairs) -> None:
    forms = forms_of(tree.lang)
    universal.name_labels(tree)
    for word in tree.words:
        universal.mark_function_word(word, forms)
    _run(repairs.names, tree)
    mark_values(tree, forms)
    _run(repairs.clauses, tree)
    if tree.lang == "fr":
        french.mark_negation(tree)
    prepositions.join_prepositions(tree, forms)
    _run(repairs.lists, tree)
    _convert_arguments(tree, forms)
    _run(repairs.arguments, tree)
    _convert_verbs(tree, forms)
    _convert_phrases(tree, forms)


def _convert_arguments(tree: Tree, forms: Forms) -> None:
    for word in tree.words:
        if word.dep in ("obj", "iobj"):
            universal.label_prepositional_argument(word, tree.lang)
    for verb in filter(is_predicate, tree.words):
        if tree.lang == "de":
            german_verbs.join_particle(verb)
        elif tree.lang == "fr":
            french.demote_echo(verb)
            french.weigh_il(verb)
            french.find_partitive(tree, verb, forms)


def _convert_verbs(tree: Tree, forms: Forms) -> None:
    verbs = [word for word in tree.words if word.pos in VERBAL]
    for verb in verbs:
        if tree.lang == "de":
            german_verbs.mark_mood(verb)
        if is_predicate(verb):
            universal.link_obligation(tree, verb)
            universal.demote_modal(verb, forms)
    for verb in verbs:
        if verb.lemma in forms.copulas and is_predicate(verb):
            universal.demote_copula(verb)
    for word in tree.words:
        if word.dep == "aux":
            universal.mark_auxiliary(word, forms)
        else:
            universal.mark_voice(word, forms)


def _convert_phrases(tree: Tree, forms: Forms) -> None:
    for word in tree.words:
        if word.dep == "iobj" and tree.lang == "de":
            german_verbs.mark_controller(word)
        elif word.dep == "conj":
            universal.flatten_list(word)
        elif word.dep in ("nmod", "flat") and tree.lang != "de":
            universal.mark_apposition(tree, word)
    for word in tree.words:
        if word.dep == "appos" and word.name is not None:
            universal.demote_title(word, forms)
        elif is_predicate(word):
            relatives.mark_relative_clause(tree, word, forms)
        if word.dep in ("nmod", "nummod") and word.head is not None and word.head.pos == "VERB":
            word.dep = "obl"
        elif word.dep == "obl" and word.head is not None and word.head.pos in NOMINAL:
            word.dep = "obl" if word.head.child("cop") else "nmod"
