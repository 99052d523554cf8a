"""Repairs of the mistakes that parsers make, in the sets that a parser can opt into."""

from functools import partial

from kgbuild.parsing.convert import Repairs, german
from kgbuild.parsing.convert.edit import VERBAL, form_of, is_predicate
from kgbuild.parsing.convert.forms import Forms, forms_of
from kgbuild.parsing.repairs import (
    arguments,
    coordination,
    english,
    english_titles,
    gapping,
    german_clauses,
    german_relatives,
    main_clause,
    name_phrases,
    remarks,
)
from kgbuild.parsing.repairs.conjugation import Conjugation
from kgbuild.syntax.tree import Tree, Word


def for_large_parser(lang: str) -> Repairs:
    """What even a good parser needs: its entity model is separate, and it misses ellipsis."""
    finished = (remarks.mend, gapping.mend)
    if lang == "en":
        return Repairs(finished=finished)
    return Repairs(
        names=(name_phrases.mend_names,), clauses=(name_phrases.gather_all,), finished=finished
    )


def for_small_parser(lang: str, conjugation: Conjugation) -> Repairs:
    """Every repair. They were written against spaCy's medium pipelines."""
    if lang == "en":
        return Repairs(finished=(english_titles.mend, english.repair, remarks.mend, gapping.mend))
    return Repairs(
        tags=(partial(_mend_tags, conjugation),),
        names=(name_phrases.mend_names,),
        clauses=(name_phrases.gather_all, _mend_clauses),
        lists=(_mend_lists,),
        arguments=(_mend_arguments,),
        finished=(remarks.mend, gapping.mend, *((_mend_german,) if lang == "de" else ())),
    )


def _mend_tags(conjugation: Conjugation, tree: Tree) -> None:
    for word in tree.words:
        if tree.lang == "de":
            german.mend_verb_form(word)
        if word.pos == "ADJ" and form_of(word) == "Part" and word.dep in ("advcl", "acl"):
            word.pos = "VERB"
        arguments.retag_verb(word, conjugation)
        if word.pos in VERBAL:
            conjugation.mend(word)
            arguments.retag_noun(word, conjugation)


def _mend_clauses(tree: Tree) -> None:
    main_clause.restore_main_clause(tree, forms_of(tree.lang))
    main_clause.restore_conditional(tree)
    if tree.lang == "de":
        german_relatives.find_hidden(tree)


def _mend_lists(tree: Tree) -> None:
    for word in tree.words:
        if word.lower in coordination.PAIRS and word.pos in ("CCONJ", "SCONJ", "ADV"):
            coordination.join_pair(tree, word)
    for word in tree.words:
        if word.pos == "CCONJ" and word.dep == "cc":
            coordination.join_subjects(word)
        if word.pos == "VERB":
            coordination.regroup_objects(word)
        if is_predicate(word):
            coordination.join_clause(word)
        elif word.dep == "conj":
            coordination.join_noun(word)
        elif word.dep == "appos":
            coordination.list_apposition(word)
    for word in tree.words if tree.lang == "pt" else ():
        if word.name is not None:
            arguments.restore_article(word)


def _mend_arguments(tree: Tree) -> None:
    forms = forms_of(tree.lang)
    for verb in filter(is_predicate, tree.words):
        main_clause.take_subject_back(verb)
        main_clause.free_participle(verb)
        arguments.label_clause(verb, forms)
        arguments.give_names_roles(verb, tree.lang)
        _find_subject_and_object(verb, forms)
        arguments.part_date_range(verb)
        arguments.find_speaker(verb, forms)
        arguments.keep_one_subject(verb)
        arguments.lift_verb_arguments(verb, forms)


def _find_subject_and_object(verb: Word, forms: Forms) -> None:
    if verb.tree.lang == "de":
        german_clauses.keep_one_subject(verb)
        german_clauses.leave_subject_shared(verb)
        german_clauses.put_subject_first(verb)
        german_clauses.find_subject(verb)
        german_clauses.lift_negation(verb)
        german_clauses.part_names(verb, forms)
        return
    if verb.tree.lang == "fr":
        arguments.find_infinitive_object(verb)
        if verb.dep == "conj":
            arguments.find_dropped_subject_object(verb, forms)
    else:
        arguments.find_dropped_subject_object(verb, forms)
        arguments.restore_motion_verb(verb)
    arguments.hand_object_down(verb)


def _mend_german(tree: Tree) -> None:
    german_clauses.mend_clauses(tree)
    for clause in [word for word in tree.words if word.dep == "acl:relcl"]:
        german_relatives.find_antecedent(clause)
