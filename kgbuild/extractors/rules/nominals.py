"""Relations that a noun expresses: "is the chair of", "is part of", "is a village in"."""

from dataclasses import replace

from kgbuild.claims.arguments import is_restricted, markers_of, peel
from kgbuild.extractors.rules.predicates import Predicate
from kgbuild.syntax import cues
from kgbuild.syntax.clauses import given_name, is_marked, is_seat
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import Phrase, supplied


def readings(predicate: Predicate, subject_type: str) -> list[Predicate]:
    """The predicate, reworded round its noun where there is one, and with its final key."""
    noun = predicate.target
    if noun is None:
        return [predicate]
    if (
        noun.dep == "obj"
        and predicate.key == [words_for(noun.word).grammar.have]
        and given_name(noun)
    ):
        predicate.key.append(noun.word.lemma)  # "has a brother named Nils" gives `have_brother`
    if noun.dep != "attr":
        return [_locative(predicate, noun)]
    common = noun.word.pos == "NOUN" or _is_office(noun)
    if common and (relational := _relational(predicate, noun)):
        return [relational]
    predicate.target, *spare = peel(noun)
    predicate.others[:0] = spare
    if not common:
        return [predicate]
    words = words_for(noun.word)
    implied = predicate.verb.word.i < 0 and not noun.right and not noun.child("nmod:poss")
    if (implied or not cues.is_definite(noun.word)) and noun.word not in words.vague_nouns:
        predicate.key = ["is", "a"]
    return [predicate, *_placed(predicate, subject_type)]


def _is_office(noun: Phrase) -> bool:
    """ "President of Chile" is capitalised, but is no name."""
    return noun.word.pos == "PROPN" and noun.word.name is None


def _relational(predicate: Predicate, noun: Phrase) -> Predicate | None:
    """ "is the chair of Halden Foods" and "is Halden's chair" both give `chair_of`."""
    words = words_for(noun.word)
    if noun.child("conj") or noun.word in words.vague_nouns:
        return None
    whole = next((c for c in noun.right if c.dep == "nmod"), None)
    if whole is not None:
        genitive = is_marked(whole, words.genitives) or not markers_of(whole)
        if not (noun.word in words.parts and genitive) and not _is_named(whole):
            return None
        if not genitive and not is_restricted(noun):
            return None
    else:
        whole = next((c for c in noun.left if c.dep in ("nmod:poss", "compound")), None)
        if whole is None or not _is_named(whole) or not _owns(whole):
            return None
    rest = noun.without(whole)
    trailing = [c for c in rest.right if c.dep in ("nmod", "acl", "acl:relcl", "appos")]
    rest = rest.without(*trailing)
    if whole in noun.left:
        whole = whole.without(*whole.kids("case"))
        whole = whole.add(left=[supplied(words.grammar.of, "ADP", "case", whole.word)])
    core, *spare = peel(whole)
    modifiers = [
        leaf.word.lower
        for child in rest.children
        if child.dep == "compound" or child.word in words.privative or is_restricted(noun)
        for leaf in child.leaves()
        if leaf.dep not in ("det", "punct")
    ]
    spoken = [w for w in rest.words() if w.i >= 0 and (w.pos != "PUNCT" or w.text == "-")]
    others = [*spare, *(c for c in trailing if c.dep == "nmod"), *predicate.others]
    result = replace(
        predicate, words=predicate.words + spoken, key=[*modifiers, noun.word.lemma], others=others
    )
    result.take(core)
    if noun.word in words.parts:
        result.key = ["part", "of"]
    elif not markers_of(core):
        result.key.append(words.grammar.of)
    return result


def _is_named(phrase: Phrase) -> bool:
    word = phrase.word
    return word.name is not None or bool(word.reference and word.reference.antecedent)


def _owns(modifier: Phrase) -> bool:
    """ "Siemens chief" is the chief of Siemens; a "Dublin lawyer" is not the lawyer of Dublin."""
    name = modifier.word.name
    return modifier.dep == "nmod:poss" or (name is not None and name.type == "ORG")


def _locative(predicate: Predicate, target: Phrase) -> Predicate:
    """ "is in", "lies in" and "is based in" a place all give `located_in`."""
    verb = predicate.verb.word
    words = words_for(verb)
    copular = verb.dep == "cop" and target.word is verb.head
    seated = any(word in words.seats for word in predicate.words)
    if (copular or seated or verb in words.locating or verb.lemma == "be") and _is_place(target):
        predicate.key = ["located", "in"]
    elif is_marked(target, words.genitives) and any(
        word in words.parts and verb in words.idioms.span(word) for word in predicate.words
    ):
        predicate.key = ["part", "of"]  # "fait partie de"
    return predicate


def _placed(predicate: Predicate, subject_type: str) -> list[Predicate]:
    """ "Šafov is a village in Znojmo District" also says where Šafov is."""
    if not predicate.others or not _is_place(place := predicate.others[0]):
        return []
    if subject_type == "PERSON" and not is_seat(place):  # a parser takes many a firm for a person
        return []
    result = replace(predicate, words=list(predicate.words), key=[], others=[])
    result.take(place)
    result.key = ["located", "in"]
    return [result]


def _is_place(phrase: Phrase) -> bool:
    word = phrase.word
    kind = word.reference.type if word.reference else word.name.type if word.name else None
    prepositions = words_for(word).place_prepositions
    markers = (word for marker in markers_of(phrase) for word in (marker.word, marker.words()[-1]))
    return kind == "PLACE" and any(marker in prepositions for marker in markers)
