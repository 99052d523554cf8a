"""Acronyms and their long forms."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kgbuild.core.records import VALUE_TYPES
from kgbuild.lang.names import name_words
from kgbuild.references.edges import mark_over, respan
from kgbuild.references.gazetteer import given_names
from kgbuild.references.referents import Key, Referent, key_of
from kgbuild.syntax.tree import Reference, Tree, Word, spell

LONGEST = 10  # letters
Definitions = dict[Key, list[Word]]


def is_acronym(text: str) -> bool:
    capitals = sum(map(str.isupper, text))
    return len(text) <= LONGEST and capitals >= 2 and 2 * capitals > len(text.replace(".", ""))


def mark_definitions(trees: Sequence[Tree]) -> Definitions:
    """Each defined acronym's long form. If that is a name, both become entities."""
    defined: Definitions = {}
    for tree in trees:
        for acronym, long in list(_definitions(tree)):
            defined.setdefault(key_of([acronym]), long)
            if _is_name(long):
                _mark(long)
    named = {key[0] for key, long in defined.items() if _is_name(long)}
    for word in _uses(trees, named):
        if word.entity is None:
            word.pos = "PROPN"  # "WHO" is easily taken for a pronoun
            _mark([word])
    return defined


def expand_common(trees: Sequence[Tree], defined: Definitions) -> None:
    """After `automated teller machine (ATM)`, `ATM` is no name but stands for that noun."""
    common = {key[0]: long for key, long in defined.items() if not _is_name(long)}
    for word in _uses(trees, set(common)):
        if word.entity is not None and (len(word.entity.words) > 1 or word.entity.trusted):
            continue
        if word.entity is not None:
            word.tree.entities.remove(word.entity)
            respan(word.entity, [])
        long = common[word.lower]
        bare = all(child.dep in ("det", "case", "cc", "punct") for child in word.children)
        if bare and word.tree is not long[0].tree and word.dep != "compound":
            label = spell(long)
            label = label[0].lower() + label[1:] if long[0].i == 0 else label
            head = next(w for w in reversed(long) if w.head not in long)
            word.reference = Reference(label, "CONCEPT", head)


def join(referents: list[Referent], defined: Definitions) -> list[Referent]:
    """Join each acronym to its definition, or else to the one name that has those initials."""
    shorts = [r for r in referents if len(r.key) == 1 and is_acronym(r.label)]
    if not shorts:
        return referents
    lists = name_words().lists
    owners = {word: r for r in referents for name in r.names for word in name.words}
    spelled: dict[str, list[Referent]] = defaultdict(list)
    for referent in referents:
        if len(referent.key) > 1 and referent.type in ("ORG", "PLACE"):
            legal = referent.key[-1] in lists.legal_forms
            for key in (referent.key, referent.key[:-1])[: 1 + legal]:
                spelled[_initials(key)].append(referent)
    for short in shorts:
        fits = spelled.get(short.key[0], [])
        long = None
        if short.key in defined:
            long = owners.get(defined[short.key][-1])
        elif len(fits) == 1 and (len(short.key[0]) > 2 or short.key[0] in lists.short_acronyms):
            long = fits[0]
        if long is not None and long is not short and long.names:
            long.absorb(short)
            long.type = short.type if long.type == "OTHER" else long.type
            short.names = []
    return [referent for referent in referents if referent.names]


def _uses(trees: Sequence[Tree], forms: set[str]) -> list[Word]:
    if not forms:
        return []
    return [w for tree in trees for w in tree.words if w.lower in forms and is_acronym(w.text)]


def _is_name(words: list[Word]) -> bool:
    if words[0].i == 0 and words[0].name is not None and words[-1].name is words[0].name:
        return True
    return any(word.text[0].isupper() for word in words if word.i > 0)


def _definitions(tree: Tree) -> Iterator[tuple[Word, list[Word]]]:
    """The two halves of `World Health Organization (WHO)` or `WHO (World Health Organization)`."""
    words = tree.words
    for opening in [word for word in words[1:-2] if word.text == "("]:
        following = words[opening.i + 1 : opening.i + 2 * LONGEST]
        end = next((n for n, word in enumerate(following) if word.text in (")", ";", ",")), 0)
        inside = [word for word in following[:end] if word.pos != "PUNCT" or word.text == "-"]
        before = words[opening.i - 1]
        if len(inside) == 1 and is_acronym(inside[0].text):
            if long := _long_form(inside[0], words[max(0, opening.i - 2 * LONGEST) : opening.i]):
                yield inside[0], long
        elif len(inside) > 1 and is_acronym(before.text):
            long = _long_form(before, following[:end])
            if long and long[0].i <= opening.i + 2:
                yield before, long


def _mark(words: list[Word]) -> None:
    """Make the words one entity, where the parser missed them or saw only pieces."""
    pieces = list({word.entity: None for word in words if word.entity is not None})
    if any(piece.trusted for piece in pieces):
        return
    kinds = [piece.type for piece in pieces if piece.type not in (*VALUE_TYPES, "PERSON")]
    kind = kinds[0] if len(pieces) == len(kinds) == 1 else "ORG" if "ORG" in kinds else "OTHER"
    mark_over(words, kind)


def _long_form(acronym: Word, words: list[Word]) -> list[Word] | None:
    """The shortest run at the end of `words` that spells the acronym."""
    letters = _letters(acronym.text.removesuffix("s"))
    lists = name_words().lists
    for start in range(len(words) - 1, -1, -1):
        run = words[start:]
        if not run[0].text[0].isalnum():
            if run[0].text in ("-", "&", ","):
                continue
            break
        key = key_of(run)
        if key[0] in lists.joiners:
            continue
        if key[-1] in lists.legal_forms and _initials(key[:-1]) == letters:
            return run
        if letters in (_initials(key), _letters("".join(part[:1] for part in key))):
            return run
    entity = words[-1].name if words else None
    if entity is None or entity.words[-1] is not words[-1] or acronym in entity.words:
        return None
    if entity.type == "PERSON" and entity.words[0].lower in given_names():
        return None  # a party, as in "Sandra Pohland (SPD)"
    return entity.words if abbreviates(letters, entity.words) else None


def _initials(key: Key) -> str:
    joiners = name_words().lists.joiners
    return _letters("".join(part[:1] for part in key if part not in joiners))


def abbreviates(short: str, words: list[Word]) -> bool:
    """`BaFin` takes letters from inside the words too."""
    letters, name = _letters(short), _letters(spell(words)).removeprefix("the")
    rest = iter(name)
    long_enough = len(letters) > 2 and len(name) > 2 * len(letters)
    return long_enough and name[0] == letters[0] and all(letter in rest for letter in letters)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", text.lower())))
