"""An anaphor's candidate antecedents, and its agreement with each."""

from kgbuild.lang.names import name_words
from kgbuild.references.anaphors import Anaphor
from kgbuild.references.gazetteer import is_unanimous, places
from kgbuild.references.lexicon import Agreement, Lexicon
from kgbuild.references.ranking import Features, prominence
from kgbuild.references.referents import (
    NAME_PARTS,
    SUBJECTS,
    Mention,
    Name,
    Referent,
    is_named_predicate,
)
from kgbuild.syntax.tree import Tree, Word

_GENDERS = {"Masc": "m", "Fem": "f", "Neut": "n"}
_NOT_NEW = frozenset({*NAME_PARTS, "appos", "fixed", "xcomp"})
_AGENT_ENDINGS = ("er", "or", "ist", "ian", "man", "ant", "ent", "ee", "ess")
_NOUNS = ("NOUN", "PROPN")


def gender_of(word: Word) -> str:
    return _GENDERS.get(word.feats.get("Gender", ""), "")


def name_mention(name: Name, referent: Referent, lexicon: Lexicon) -> Mention:
    """A name has the gender of its article, or of the noun that it stands beside."""
    word = name.head
    mention = Mention(word, name.sentence, "name", referent, referent=referent)
    marker = word.child("det")
    if lexicon.lang == "en":
        plural = word.feats.get("Number") == "Plur" and referent.type != "PLACE"
        mention.plural = plural and (marker is not None or referent.type == "OTHER")
        return mention
    if word.dep in ("appos", "flat") and word.head is not None and word.head.pos == "NOUN":
        marker = word.head
    if marker is not None:
        mention.gender, mention.plural = gender_of(marker), marker.feats.get("Number") == "Plur"
    elif referent.gender_proven:
        mention.gender = referent.gender
    return mention


def other_mentions(tree: Tree, sentence: int, lexicon: Lexicon) -> list[Mention]:
    """The common nouns that bring in something new, and the lists joined by "and"."""
    found = []
    for word in tree.words:
        if word.pos not in _NOUNS:
            continue
        if word.entity is None and not _is_bound(word) and _brings_in(word, lexicon):
            # Nouns with the same lemma are taken for one thing.
            plural = word.feats.get("Number") == "Plur"
            meaning = (word.lemma, plural)
            found.append(Mention(word, sentence, "noun", meaning, gender_of(word), plural))
        if word.dep == "conj" and (first := _list_ending_in(word, lexicon)):
            found.append(Mention(first, sentence, "list", first, plural=True))
    return found


def _is_bound(noun: Word) -> bool:
    """A role such as "Buyer" is a mention of its party."""
    return noun.reference is not None and noun.reference.type in ("PERSON", "ORG")


def _brings_in(noun: Word, lexicon: Lexicon) -> bool:
    """Not a date's noun, a predicate, or another word for a name beside it."""
    if noun.dep in _NOT_NEW or noun.lemma in lexicon.lists.vague:
        return False
    said = noun.head if noun.dep == "conj" and noun.head is not None else noun
    if said.dep == "appos" or (said.child("cop") and not said.child("case")):
        return False
    if noun.feats.get("Number") == "Plur":
        return True
    if noun.dep == "nsubj" and noun.head is not None and is_named_predicate(noun.head):
        return False
    return not any(
        child.lower == "as" if child.dep == "case" else child.name is not None
        for child in noun.kids("appos", "flat", "case")
    )


def _list_ending_in(last: Word, lexicon: Lexicon) -> Word | None:
    first, conjunction = last.head, last.child("cc")
    if first is None or conjunction is None or conjunction.lower not in lexicon.lists.conjunctions:
        return None
    if first.entity is not None and (first.entity is last.entity or first.name is None):
        return None
    if first.pos not in _NOUNS or last is not first.kids("conj")[-1] or first.child("cop"):
        return None
    above = first.head
    if first.dep != "appos" or above is None:
        return first
    # The parser may take the second of three names for an apposition to the first.
    if above.name and first.name and above.name.type == first.name.type:
        return above
    return first if above.feats.get("Number") == "Plur" else None


def members(first: Word) -> list[Word]:
    """The heads of the list that starts at this word."""
    rest = first.kids("conj")
    if not rest and (second := first.child("appos")):
        rest = [second, *second.kids("conj")]
    return [first, *(word for word in rest if word.pos in _NOUNS)]


def affinity(anaphor: Anaphor, mention: Mention, lexicon: Lexicon) -> Features | None:
    """The features for how well the two agree; None if they cannot mean the same."""
    agreement, referent = anaphor.agreement, mention.referent
    assert agreement is not None
    if anaphor.role == "description":
        return _described(anaphor, mention, lexicon)
    if mention.plural and agreement.plural:
        return _several(anaphor, agreement, mention, lexicon)
    if not agreement.singular:
        return {"to_collective": 1.0} if _is_collective(mention, lexicon) else None
    if referent is None:
        return None if mention.plural else _noun(agreement, mention, lexicon)
    if mention.plural and lexicon.lang != "en":
        return None
    if agreement.human or (agreement.human is None and referent.type == "PERSON"):
        return _person(agreement.singular, mention, referent)
    return _thing(anaphor, mention, referent)


def _is_collective(mention: Mention, lexicon: Lexicon) -> bool:
    if lexicon.lang != "en":
        return False
    if mention.referent is not None:
        return mention.referent.type == "ORG"
    noun = mention.final.word.lemma
    return noun in lexicon.lists.collectives or lexicon.noun_types.get(noun) == "ORG"


def _several(
    anaphor: Anaphor, agreement: Agreement, mention: Mention, lexicon: Lexicon
) -> Features | None:
    if mention.gender and mention.gender not in agreement.plural and agreement.plural != "mf":
        return None
    final, verb = mention.final, anaphor.word.head
    thinks = anaphor.role == "subject" and verb is not None and verb.lemma in lexicon.lists.thinking
    if thinks and final.word.name is None:
        noun = final.word.lemma
        if not (_may_act(noun) or noun in lexicon.noun_types or noun in lexicon.lists.collectives):
            return None
    return {"to_list": 1.0} if final.kind == "list" else {}


def _noun(agreement: Agreement, mention: Mention, lexicon: Lexicon) -> Features | None:
    noun = lexicon.noun(mention.final.word)
    person = lexicon.noun_types.get(noun) == "PERSON"
    if agreement.human == (not person):
        return None
    gender = lexicon.noun_genders.get(noun) or mention.gender
    if gender and gender not in agreement.singular:
        return None
    if person:
        return {"to_person_noun": 1.0, "same_gender": float(noun in lexicon.noun_genders)}
    return {"to_noun": 1.0} if agreement.human is False else {"to_noun": 1.0, "lifeless": 1.0}


def _person(genders: str, mention: Mention, referent: Referent) -> Features | None:
    if referent.type != "PERSON" and (referent.proven or mention.plural or _is_described(referent)):
        return None
    if mention.kind == "anaphor" and mention.gender and mention.gender not in genders:
        return None
    features = {} if referent.type == "PERSON" else {"wrong_type": 1.0}
    if mention.kind == "name" and mention.word.name and len(mention.word.name.words) == 1:
        features["short_name"] = 1.0
    if referent.gender:
        fits = referent.gender in genders
        if not fits and (referent.gender_proven or _has_telling_name(referent)):
            return None
        if fits:
            features["same_gender"] = 1.0
        else:  # a lone "Parker" may be a surname
            features["other_gender" if len(referent.key) > 1 else "other_gender_alone"] = 1.0
    return features


def _is_described(referent: Referent) -> bool:
    """The parser saw no person, and nothing that the text calls it sounds like one."""
    return bool(referent.nouns) and not referent.gender and not any(map(_may_act, referent.nouns))


def _may_act(noun: str) -> bool:
    return len(noun) > 3 and noun.endswith(_AGENT_ENDINGS)


def _has_telling_name(referent: Referent) -> bool:
    return len(referent.key) > 1 and is_unanimous(referent.key[0])


def _thing(anaphor: Anaphor, mention: Mention, referent: Referent) -> Features | None:
    agreement = anaphor.agreement
    assert agreement is not None
    if referent.type == "PERSON":
        return None if referent.proven or mention.gender in ("m", "f") else {"it_to_person": 1.0}
    if mention.gender and mention.gender not in agreement.singular:
        return None
    kind = "to_organisation" if referent.type == "ORG" else "to_other_name"
    features = {} if referent.type == "PLACE" else {kind: 1.0}
    if referent.type == "ORG" and anaphor.acts:
        features["organisation_acts"] = 1.0
    if agreement.human is None:
        features["lifeless" if referent.type == "PLACE" else "or_person"] = 1.0
        if not mention.gender and len(agreement.singular) == 1:
            features["gender_unknown"] = 1.0
    return features


def _described(anaphor: Anaphor, mention: Mention, lexicon: Lexicon) -> Features | None:
    """`the bank` needs a name known for a bank; `the company` any that may be one."""
    noun, referent = anaphor.noun, mention.referent
    kind = lexicon.descriptions.get(noun)
    if referent is None:
        other = lexicon.noun(mention.final.word)
        same = other == noun or (kind is not None and lexicon.descriptions.get(other) == kind)
        if not same or mention.plural:
            return None
        return {} if anaphor.points else {"same_noun": 1.0}
    if noun in referent.nouns or (kind and kind in map(lexicon.descriptions.get, referent.nouns)):
        return {"said_to_be": 1.0}
    if kind in ("city", "country"):
        return _place(kind, referent)
    if kind is not None:
        return _body(kind, mention, referent)
    if noun in lexicon.lists.businesses and anaphor.word.dep in SUBJECTS and referent.type == "ORG":
        near = 0 < anaphor.sentence - mention.sentence <= 2
        return {"may_be": 1.0} if near and "main_subject" in prominence(mention) else None
    # "This machine" under the heading "Selectric".
    fits = lexicon.noun_types.get(noun) in ("PRODUCT", "WORK", "ORG", referent.type)
    if anaphor.points and fits and referent.type not in ("PERSON", "PLACE"):
        near = anaphor.sentence - mention.sentence <= 1
        return {"may_be": 1.0} if near and "main_subject" in prominence(mention) else None
    return None


def _place(kind: str, referent: Referent) -> Features | None:
    if referent.type != "PLACE":
        return None
    listed = places().get(referent.spelling)
    if listed == kind:
        return {"may_be": 1.0}
    return {"may_be": 1.0} if kind == "city" and not listed and not referent.nouns else None


def _body(kind: str, mention: Mention, referent: Referent) -> Features | None:
    if referent.type == "ORG":
        words = referent.nouns.union(referent.key)
        institution = kind == "company" and not name_words().lists.institutions.isdisjoint(words)
        return None if institution else {"may_be": 1.0}
    if referent.proven or referent.spelling in places() or "subject" not in prominence(mention):
        return None
    return {"may_be": 1.0, "mistyped_body": 1.0}
