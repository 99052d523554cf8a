"""One converter for each annotation scheme, all into the tree of `syntax.tree`."""

from kgbuild.parsing.convert import (
    coordination,
    english,
    french,
    gapping,
    german,
    german_clauses,
    german_relatives,
    name_phrases,
    prepositions,
    relatives,
    remarks,
    repairs,
    universal,
    universal_english,
)
from kgbuild.parsing.convert.conjugation import Conjugation
from kgbuild.parsing.convert.edit import NOMINAL, VERBAL, form_of, is_predicate
from kgbuild.parsing.convert.forms import Forms, forms_of
from kgbuild.parsing.convert.values import mark_values
from kgbuild.syntax.tree import Tree


def from_spacy(tree: Tree, conjugation: Conjugation) -> None:
    if tree.lang == "en":
        english.convert(tree)
        _mend_any_language(tree)
        tree.root.dep = "root"
        return
    for word in tree.words:
        if tree.lang == "de":
            german.mend_verb_form(word)
        if word.pos == "ADJ" and form_of(word) == "Part" and word.dep in ("advcl", "acl"):
            word.pos = "VERB"
        repairs.retag_verb(word, conjugation)
        if word.pos in VERBAL:
            conjugation.mend(word)
            repairs.retag_noun(word, conjugation)
    if tree.lang == "de":
        german.convert(tree)
    _from_universal(tree)


def from_stanza(tree: Tree) -> None:
    if tree.lang == "en":
        universal_english.convert(tree)
        _mend_any_language(tree)
    else:
        _from_universal(tree)


def _from_universal(tree: Tree) -> None:
    forms = forms_of(tree.lang)
    universal.name_labels(tree)
    for word in tree.words:
        universal.mark_function_word(word, forms)
    name_phrases.mend_names(tree, forms)
    mark_values(tree, forms)
    for entity in tree.entities:
        name_phrases.gather(tree, entity)
    repairs.restore_main_clause(tree, forms)
    repairs.restore_conditional(tree)
    if tree.lang == "fr":
        french.mark_negation(tree)
    if tree.lang == "de":
        german_relatives.find_hidden(tree)
    prepositions.join_prepositions(tree, forms)
    _mend_lists(tree)
    _mend_arguments(tree, forms)
    _mend_verbs(tree, forms)
    _mend_phrases(tree, forms)
    _mend_any_language(tree)
    repairs.mark_order(tree.root)
    if tree.lang == "de":
        german_clauses.mend_clauses(tree)
        for clause in [word for word in tree.words if word.dep == "acl:relcl"]:
            german_relatives.find_antecedent(clause)
    tree.root.dep = "root"


def _mend_any_language(tree: Tree) -> None:
    remarks.mend(tree)
    gapping.mend(tree)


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


def _mend_arguments(tree: Tree, forms: Forms) -> None:
    lang = tree.lang
    for word in tree.words:
        if lang == "pt" and word.name is not None:
            repairs.restore_article(word)
        if word.dep in ("obj", "iobj"):
            universal.label_prepositional_argument(word, lang)
    for verb in filter(is_predicate, list(tree.words)):
        repairs.take_subject_back(verb)
        repairs.free_participle(verb)
        repairs.label_clause(verb, forms)
        repairs.give_names_roles(verb, lang)
        if lang == "de":
            german_clauses.keep_one_subject(verb)
            german_clauses.leave_subject_shared(verb)
            german_clauses.put_subject_first(verb)
            german_clauses.find_subject(verb)
            german_clauses.join_particle(verb)
            german_clauses.lift_negation(verb)
            german_clauses.part_names(verb, forms)
        elif lang == "fr":
            french.demote_echo(verb)
            french.find_infinitive_object(verb)
            french.weigh_il(verb)
            french.find_partitive(tree, verb, forms)
            if verb.dep == "conj":
                repairs.find_dropped_subject_object(verb, forms)
        else:
            repairs.find_dropped_subject_object(verb, forms)
            repairs.restore_motion_verb(verb)
        if lang != "de":
            repairs.hand_object_down(verb)
        repairs.part_date_range(verb)
        repairs.find_speaker(verb, forms)
        repairs.keep_one_subject(verb)
        repairs.lift_verb_arguments(verb, forms)


def _mend_verbs(tree: Tree, forms: Forms) -> None:
    verbs = [word for word in tree.words if word.pos in VERBAL]
    for verb in verbs:
        if tree.lang == "de":
            german_clauses.mark_mood(verb)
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


def _mend_phrases(tree: Tree, forms: Forms) -> None:
    for word in tree.words:
        if word.dep == "conj":
            coordination.flatten_list(word)
        elif word.dep in ("nmod", "flat") and tree.lang != "de":
            repairs.mark_apposition(tree, word)
    for word in tree.words:
        if word.dep == "appos" and word.name is not None:
            universal.demote_title(word, forms)
        elif is_predicate(word):
            relatives.mark_relative_clause(tree, word, forms)
        if word.dep in ("nmod", "nummod") and word.head is not None and word.head.pos == "VERB":
            word.dep = "obl"
        elif word.dep == "obl" and word.head is not None and word.head.pos in NOMINAL:
            word.dep = "obl" if word.head.child("cop") else "nmod"
