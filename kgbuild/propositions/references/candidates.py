"""What an anaphor may point to, and whether the two agree."""

from kgbuild.propositions.references.anaphors import Anaphor
from kgbuild.propositions.references.gazetteer import places
from kgbuild.propositions.references.lexicon import Agreement, Lexicon
from kgbuild.propositions.references.referents import (
    NAME_PARTS,
    SUBJECTS,
    Mention,
    Name,
    Referent,
    first_conjunct,
)
from kgbuild.syntax.tree import Tree, Word

_GENDERS = {"Masc": "m", "Fem": "f", "Neut": "n"}
_KINDS = {"ORG": "to_organisation", "PLACE": "to_place"}


def name_mention(name: Name, referent: Referent, lexicon: Lexicon) -> Mention:
    """A name has the gender of its article, or of the noun that it stands beside."""
    word = name.head
    if word.dep in ("appos", "flat") and word.head is not None and word.head.pos == "NOUN":
        word = word.head
    marker = word.child("det") if word is name.head else word
    feats = marker.feats if marker is not None and lexicon.lang != "en" else {}
    plural = feats.get("Number") == "Plur"
    if lexicon.lang == "en" and referent.type != "PLACE":
        plural = word.feats.get("Number") == "Plur" and word.child("det") is not None
    gender = _GENDERS.get(feats.get("Gender", ""), "")
    return Mention(name.head, name.sentence, "name", referent, gender, plural)


def other_mentions(tree: Tree, sentence: int, lexicon: Lexicon) -> list[Mention]:
    """The common nouns that bring in something new, and the lists joined by "and"."""
    found = []
    for word in tree.words:
        if word.pos == "NOUN" and word.entity is None and _brings_in(word, lexicon):
            gender = _GENDERS.get(word.feats.get("Gender", ""), "")
            plural = word.feats.get("Number") == "Plur"
            found.append(Mention(word, sentence, "noun", None, gender, plural))
        if word.dep == "conj" and word.head is not None and _ends_list(word, word.head, lexicon):
            found.append(Mention(word.head, sentence, "list", plural=True))
    return found


def _brings_in(noun: Word, lexicon: Lexicon) -> bool:
    """Not a date's noun, a predicate, or another word for a name beside it."""
    if noun.dep in (*NAME_PARTS, "appos", "fixed", "xcomp") or noun.lemma in lexicon.lists.times:
        return False
    said = noun.head if noun.dep == "conj" and noun.head is not None else noun
    if said.child("cop") and not said.child("case"):
        return False
    if noun.feats.get("Number") == "Plur":
        return True
    return not any(
        child.name is not None if child.dep in ("appos", "flat") else child.lower == "as"
        for child in noun.kids("appos", "flat", "case")
    )


def _ends_list(last: Word, first: Word, lexicon: Lexicon) -> bool:
    conjunction = last.child("cc")
    if conjunction is None or conjunction.lower not in lexicon.lists.conjunctions:
        return False
    if first.entity is not None and (first.entity is last.entity or first.name is None):
        return False
    nominal = first.pos in ("NOUN", "PROPN") and last.pos in ("NOUN", "PROPN")
    return nominal and last is first.kids("conj")[-1] and not first.child("cop")


def affinity(anaphor: Anaphor, mention: Mention, lexicon: Lexicon) -> dict[str, float] | None:
    """The features for how well the two agree; None if they cannot mean the same."""
    agreement = anaphor.agreement
    assert agreement is not None
    if anaphor.role == "description":
        return _described(anaphor.noun, mention, lexicon)
    if mention.plural and agreement.plural:
        return _several(agreement, mention)
    if agreement.singular:
        return (
            None if mention.plural and mention.kind != "name" else _one(agreement, mention, lexicon)
        )
    collective = mention.referent is not None and mention.referent.type == "ORG"
    return {"they_to_organisation": 1.0} if collective and lexicon.lang == "en" else None


def _several(agreement: Agreement, mention: Mention) -> dict[str, float] | None:
    if mention.gender and mention.gender not in agreement.plural and agreement.plural != "mf":
        return None
    return {"to_list" if mention.final.kind == "list" else "to_plural": 1.0}


def _one(agreement: Agreement, mention: Mention, lexicon: Lexicon) -> dict[str, float] | None:
    referent, genders = mention.referent, agreement.singular
    if referent is None:
        noun = lexicon.noun(mention.final.word)
        person = lexicon.noun_types.get(noun) == "PERSON"
        gender = lexicon.noun_genders.get(noun) or mention.gender
        if (gender and gender not in genders) or agreement.human == (not person):
            return None
        return {"to_person_noun" if person else "to_noun": 1.0}
    if agreement.human or (agreement.human is None and referent.type == "PERSON"):
        return _person(genders, mention, referent)
    if referent.type == "PERSON":
        return None if referent.proven or mention.gender in ("m", "f") else {"wrong_type": 1.0}
    features = {_KINDS.get(referent.type, "to_other_name"): 1.0}
    if agreement.human is None:
        if mention.gender and mention.gender not in genders:
            return None
        features["could_be_person"] = 1.0
        if not mention.gender and len(genders) == 1:
            features["thing_of_unknown_gender"] = 1.0
    return features


def _person(genders: str, mention: Mention, referent: Referent) -> dict[str, float] | None:
    if referent.type != "PERSON" and (referent.proven or mention.plural):
        return None
    if mention.kind == "anaphor" and mention.gender and mention.gender not in genders:
        return None
    features = {} if referent.type == "PERSON" else {"wrong_type": 1.0}
    if referent.gender and genders != "mf":
        fits = referent.gender in genders
        if referent.gender_proven and not fits:
            return None
        features["same_gender" if fits else "other_gender"] = 1.0
    return features


def _described(noun: str, mention: Mention, lexicon: Lexicon) -> dict[str, float] | None:
    """`the bank` needs a name known for a bank; `the company` any that may be one."""
    referent, kind = mention.referent, lexicon.descriptions.get(noun)
    if referent is None:
        other = lexicon.noun(mention.final.word)
        same = other == noun or (kind is not None and lexicon.descriptions.get(other) == kind)
        return {"same_noun": 1.0} if same and not mention.plural else None
    known = {lexicon.descriptions.get(other) for other in referent.nouns}
    if noun in referent.nouns or (kind is not None and kind in known):
        return {"same_noun": 1.0}
    if kind in ("city", "country") and referent.type == "PLACE":
        listed = places().get(" ".join(referent.key))
        if listed == kind:
            return {"same_noun": 1.0}
        return {} if kind == "city" and not listed and not referent.nouns else None
    if kind in ("company", "organisation"):
        if referent.type == "ORG":
            return None if kind == "company" and referent.nouns & lexicon.institutions else {}
        acts = first_conjunct(mention.word).dep in SUBJECTS
        personal = referent.type == "PERSON" and referent.gender and len(referent.key) > 1
        if acts and not referent.proven and not personal:
            return {"wrong_type": 0.5}
    return None
