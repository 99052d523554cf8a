"""What the text shows about a name: its type, its gender, and the nouns that describe it."""

from collections import defaultdict
from collections.abc import Iterator

from kgbuild.propositions.references.gazetteer import given_names, places
from kgbuild.propositions.references.lexicon import Lexicon, name_words
from kgbuild.propositions.references.referents import SUBJECTS, Name, Referent
from kgbuild.syntax.tree import Word

# The parser's guesses for all of a name's mentions share one vote.
HINT, CLUE, PROOF = 0.6, 1.5, 4.0


def weigh(referent: Referent, lexicon: Lexicon) -> None:
    """Settle the type and the gender."""
    votes: dict[str, float] = defaultdict(float)
    for name in referent.names:
        kind = name.entity.type
        votes[kind] += (0.1 if kind == "OTHER" else 1.0) / len(referent.names)
    for kind, weight in _spelling_votes(referent):
        votes[kind] += weight
    seen = {vote: None for name in referent.names for vote in _use_votes(name, referent, lexicon)}
    for kind, weight in seen:
        votes[kind] += weight
    referent.type = max(votes, key=votes.__getitem__)
    referent.proven = votes[referent.type] >= CLUE
    if not referent.gender and referent.type != "PLACE":
        referent.gender = given_names().get(referent.key[0], "")


def describe(referent: Referent, lexicon: Lexicon) -> None:
    """Collect the nouns said of the name, and the gender that they or an honorific prove."""
    if head := head_word(referent.key):
        referent.nouns.add(head)
    for name in referent.names:
        gender = name.honorific or ""
        for word in _descriptions(name, lexicon):
            noun = lexicon.noun(word)
            referent.nouns.add(noun)
            gender = gender or lexicon.noun_genders.get(noun, "")
        if gender and not referent.gender_proven:
            referent.gender, referent.gender_proven = gender, True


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
    """`in Bergen`, where the parser too saw a place."""
    case = name.head.child("case")
    return name.entity.type == "PLACE" and bool(case and case.lower in lexicon.lists.locatives)


def acts_as_person(name: Name, lexicon: Lexicon) -> bool:
    verb = name.head.head
    if verb is None or name.head.dep not in SUBJECTS:
        return False
    return verb.lemma in lexicon.lists.human_verbs and (
        name.head.dep == "nsubj" or verb.lemma in ("bear", "gebären", "marry")
    )


def _spelling_votes(referent: Referent) -> Iterator[tuple[str, float]]:
    key, shared = referent.key, name_words()
    lists = shared.lists
    given = key[0] in given_names()
    if " ".join(key) in places():
        yield "PLACE", HINT if given else CLUE
    elif len(key) == 1:
        return
    elif (
        key[-1] in lists.legal_forms or key[-1] in lists.group_words or key[0] in lists.group_words
    ):
        yield "ORG", PROOF
    elif head := head_word(key):
        # "Charlotte Church" and "Della Street" are persons.
        yield shared.heads[head], HINT if given and len(key) == 2 else CLUE
    elif key[-1] in lists.trades:
        yield "ORG", CLUE
    elif given and len(key) <= 3 and all(w.text[0].isupper() for w in referent.names[0].words):
        yield "PERSON", HINT


def _use_votes(name: Name, referent: Referent, lexicon: Lexicon) -> Iterator[tuple[str, float]]:
    if name.honorific is not None:
        yield "PERSON", PROOF
    if acts_as_person(name, lexicon):
        yield "PERSON", CLUE
    if is_placed(name, lexicon):
        yield "PLACE", HINT
    if referent.nouns:
        for word in _descriptions(name, lexicon):
            if kind := lexicon.noun_types.get(lexicon.noun(word)):
                yield kind, CLUE + HINT


def _descriptions(name: Name, lexicon: Lexicon) -> Iterator[Word]:
    """The nouns in `Orlin, a bank`, `the bank Orlin`, `Orlin is a bank` and `the city of Bern`."""
    word, above = name.head, name.head.head
    for child in word.children:
        before = child.dep == "compound" and child.i == name.entity.words[0].i - 1
        if (before or child.dep == "appos") and _is_description(child, lexicon, title=before):
            yield child
    if above is None or above.entity is not None:
        return
    if word.dep in ("appos", "flat"):
        if _is_description(above, lexicon, title=above.i == name.entity.words[0].i - 1):
            yield above
    elif word.dep == "nsubj" and above.child("cop") and not above.child("case", "advmod"):
        yield from (w for w in (above, *above.kids("conj")) if _is_description(w, lexicon))
    elif word.dep == "nmod" and lexicon.descriptions.get(above.lower) == "city":
        if word.i == above.i + 2 and word.children[0].lower in ("of", "de", "di"):
            yield above


def _is_description(word: Word, lexicon: Lexicon, *, title: bool = False) -> bool:
    if word.entity is not None or word.feats.get("Number") == "Plur":
        return False
    return word.pos == "NOUN" or (title and word.lower in lexicon.noun_types)
