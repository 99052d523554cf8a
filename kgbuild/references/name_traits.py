"""What the text shows about a name: its type, its gender, and the nouns that describe it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from kgbuild.lang.names import name_words
from kgbuild.references.gazetteer import given_names, places
from kgbuild.references.lexicon import Lexicon
from kgbuild.references.referents import SUBJECTS, Name, Referent, is_named_predicate
from kgbuild.syntax.tree import Word

# The parser's guesses for all of a name's mentions share one vote.
HINT, STRONG_HINT, CLUE, TRUSTED, PROOF = 0.6, 1.1, 1.5, 2.5, 4.0
Vote = tuple[str, float]


def weigh(referent: Referent, lexicon: Lexicon, *, speaks: bool) -> None:
    """Settle the type, and the gender if anything shows it. One who `speaks` has a turn."""
    votes: dict[str, float] = defaultdict(float, OTHER=0.1)
    if speaks:
        votes["PERSON"] = CLUE
    guesses = [name.entity.type for name in referent.names if name.entity.type != "OTHER"]
    for kind in guesses:
        votes[kind] += (1.01 if kind == "ORG" else 1.0) / len(guesses)  # ties go to ORG
    trusted = [name.entity.type for name in referent.names if name.entity.trusted]
    for kind in trusted:
        votes[kind] += (HINT if kind == "OTHER" else TRUSTED) / len(trusted)
    clues = [
        *_spelling_votes(referent),
        *(vote for name in referent.names for vote in _use_votes(name, referent, lexicon)),
        *((kind, CLUE + HINT) for kind in describe(referent, lexicon)),
    ]
    for kind, weight in dict.fromkeys(clues):
        votes[kind] += weight
    referent.type = max(votes, key=votes.__getitem__)
    referent.proven = votes[referent.type] >= CLUE


def describe(referent: Referent, lexicon: Lexicon) -> list[str]:
    """Collect the nouns said of the name, and its gender. Gives the nouns' types."""
    kinds = []
    referent.gender = given_names().get(referent.key[0], "")
    if head := head_word(referent.key):
        referent.nouns.add(head)
    for name in referent.names:
        gender = name.honorific or ("f" if _has_feminine_participle(name) else "")
        for word in _descriptions(name, lexicon):
            noun = lexicon.noun(word)
            kind = lexicon.noun_types.get(noun) or ("PERSON" if _takes_who(word) else None)
            if kind != "PLACE" and places().get(referent.spelling) == "country":
                continue  # a parse error, as in "the Australia - Chile pact is an agreement"
            referent.nouns.add(noun)
            kinds += [kind] if kind else []
            gender = gender or lexicon.noun_genders.get(noun, "")
        if gender and not referent.gender_proven:
            referent.gender, referent.gender_proven = gender, True
    return kinds


@lru_cache(maxsize=4096)
def head_word(key: tuple[str, ...]) -> str | None:
    """The `bank` of `Halden Bank` and of `Bank of Halden`."""
    if len(key) < 2:
        return None
    shared = name_words()
    end = next((n for n, part in enumerate(key) if n and part in shared.lists.joiners), len(key))
    for part in (key[end - 1], key[-1], key[0]):
        if part in shared.heads:
            return part
    return None


def is_placed(name: Name, lexicon: Lexicon) -> bool:
    """`in Bergen`, where the parser too saw a place, or `born in Hol`, whatever it saw."""
    case, verb = name.head.child("case"), name.head.head
    if case is None or not {case.lower, case.lemma} & lexicon.lists.locatives:
        return False
    placing = verb is not None and verb.lemma in lexicon.lists.placing_verbs
    return placing or name.entity.type == "PLACE"


def acts_as_person(name: Name, lexicon: Lexicon) -> bool:
    verb = name.head.head
    if verb is None or name.head.dep not in SUBJECTS or name.head.child("det"):
        return False
    return verb.lemma in lexicon.lists.human_verbs and (
        name.head.dep == "nsubj" or verb.lemma in ("bear", "gebären", "marry")
    )


def trades(name: Name, lexicon: Lexicon) -> bool:
    verb = name.head.head
    return (
        verb is not None and name.head.dep == "nsubj" and verb.lemma in lexicon.lists.company_verbs
    )


def _spelling_votes(referent: Referent) -> Iterator[Vote]:
    key, shared, first = referent.key, name_words(), referent.names[0]
    lists = shared.lists
    given = key[0] in given_names()
    if referent.spelling in places():
        yield "PLACE", HINT if given else CLUE
    elif len(key) == 1:
        if not first.words[0].text.istitle() and referent.label[-1].isupper():
            yield "PERSON", -CLUE
    elif key[-1] in lists.legal_forms or {key[0], key[-1]} & lists.group_words:
        yield "ORG", PROOF
    elif head := head_word(key):
        yield shared.heads[head], HINT if given and key[-1] in lists.surnames else CLUE
    elif key[-1] in lists.trades:
        yield "ORG", HINT if given and key[-1] in lists.surnames else CLUE + HINT
    elif any(len(word.text) == 2 and word.text[1] == "." for word in first.words[:-1]):
        yield "PERSON", HINT
    elif given and len(key) <= 4 and not lists.joiners.intersection(key) - lists.particles:
        plain = first.entity.type == "ORG" and not first.ends_in_noun
        yield "PERSON", STRONG_HINT if plain else HINT
    elif first.ends_in_noun:
        yield "PERSON", -0.8


def _use_votes(name: Name, referent: Referent, lexicon: Lexicon) -> Iterator[Vote]:
    head = name.head
    if name.honorific is not None:
        yield "PERSON", PROOF
    if acts_as_person(name, lexicon):
        yield "PERSON", CLUE
    elif trades(name, lexicon) and referent.spelling not in places():
        yield "ORG", STRONG_HINT
    if not head.children:
        return
    if is_placed(name, lexicon):
        yield "PLACE", HINT if name.entity.type == "PLACE" else STRONG_HINT
    article = head.child("det") if lexicon.lang == "en" else None
    if article is not None and article.i == name.entity.words[0].i - 1:
        yield "PERSON", -CLUE


def _has_feminine_participle(name: Name) -> bool:
    """`George Sand est née`. The masculine proves nothing, since it is also the unmarked form."""
    verb = name.head.head
    if verb is None or name.head.dep not in SUBJECTS or verb.feats.get("Gender") != "Fem":
        return False
    return verb.feats.get("VerbForm") == "Part" and verb.lower.endswith(("e", "a"))


def _takes_who(word: Word) -> bool:
    clause = word.child("acl:relcl")
    return clause is not None and any(child.lower == "who" for child in clause.children)


def _descriptions(name: Name, lexicon: Lexicon) -> Iterator[Word]:
    """The nouns in `Orlin, a bank`, `the bank Orlin`, `Orlin is a bank` and `the city of Bern`."""
    word, above, start = name.head, name.head.head, name.entity.words[0].i
    for child in word.children:
        before = child.dep == "compound" and child.i == start - 1
        said = child.dep == "nsubj" and is_named_predicate(word)
        if (before or said or child.dep == "appos") and _is_description(
            child, lexicon, title=before
        ):
            yield child
    if above is None or above.entity is not None:
        return
    if word.dep in ("appos", "flat"):
        if _is_description(above, lexicon, title=above.i == start - 1):
            yield above
    elif word.dep == "nsubj" and above.child("cop") and not _is_denied_or_placed(above, lexicon):
        yield from (w for w in (above, *above.kids("conj")) if _is_description(w, lexicon))
    elif word.dep == "nmod" and above.lower in lexicon.lists.settlements:
        adjacent = start == above.i + 2 and word.tree.words[start - 1].lower in ("of", "de", "di")
        if adjacent and _is_description(above, lexicon):
            yield above


def _is_denied_or_placed(predicate: Word, lexicon: Lexicon) -> bool:
    negators = lexicon.lists.negators
    return any(
        child.dep == "case" or child.lemma in negators or child.lower in lexicon.lists.quantifiers
        for child in predicate.children
    )


def _is_description(word: Word, lexicon: Lexicon, *, title: bool = False) -> bool:
    if word.entity is not None or word.feats.get("Number") == "Plur":
        return False
    return word.pos == "NOUN" or (title and word.lower in lexicon.noun_types)
