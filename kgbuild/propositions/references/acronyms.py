"""Acronyms and their long forms."""

import unicodedata
from collections.abc import Iterator, Sequence

from kgbuild.propositions.references.lexicon import name_words
from kgbuild.propositions.references.spans import respan
from kgbuild.records import VALUE_TYPES
from kgbuild.syntax.tree import Entity, Tree, Word, spell

LONGEST = 10  # letters


def is_acronym(text: str) -> bool:
    capitals = sum(map(str.isupper, text))
    return len(text) <= LONGEST and capitals >= 2 and 2 * capitals > len(text.replace(".", ""))


def initials(key: Sequence[str]) -> str:
    joiners = name_words().lists.joiners
    return _letters("".join(part[0] for part in key if part not in joiners))


def definitions(tree: Tree) -> Iterator[tuple[Word, list[Word]]]:
    """The two halves of `World Health Organization (WHO)` or `WHO (World Health Organization)`."""
    words = tree.words
    for opening in [word for word in words[1:-2] if word.text == "("]:
        following = words[opening.i + 1 : opening.i + 2 * LONGEST]
        end = next((n for n, word in enumerate(following) if word.text in ");,"), 0)
        inside = [word for word in following[:end] if word.pos != "PUNCT" or word.text == "-"]
        before = words[opening.i - 1]
        if len(inside) == 1 and is_acronym(inside[0].text):
            if long := _long_form(inside[0], words[max(0, opening.i - 2 * LONGEST) : opening.i]):
                yield inside[0], long
        elif len(inside) > 1 and is_acronym(before.text):
            long = _long_form(before, following[:end])
            if long and long[0].i <= opening.i + 2:
                yield before, long


def mark(tree: Tree, words: list[Word]) -> None:
    """Make the words one entity, where the parser missed them or saw only pieces."""
    pieces = list({word.entity: None for word in words if word.entity is not None})
    for piece in pieces:
        respan(piece, [word for word in piece.words if word not in words])
    kinds = [piece.type for piece in pieces if piece.type not in VALUE_TYPES]
    whole = len(pieces) == 1 and kinds and kinds[0] != "PERSON"
    entity = Entity(
        words, kinds[0] if whole else "ORG" if "ORG" in kinds else "OTHER", spell(words)
    )
    respan(entity, words)
    tree.entities = [*(e for e in tree.entities if e.words), entity]


def _long_form(acronym: Word, words: list[Word]) -> list[Word] | None:
    """The shortest run at the end of `words` that spells the acronym."""
    letters = _letters(acronym.text.removesuffix("s"))
    lists = name_words().lists
    for start in range(len(words) - 1, -1, -1):
        run = words[start:]
        if not run[0].text[0].isalnum() and run[0].text not in "-&,":
            break
        key = [w.lower for w in run if w.text[0].isalnum()]
        if key and key[0] not in lists.joiners and run[0].text[0].isalnum():
            if key[-1].replace(".", "") in lists.legal_forms and initials(key[:-1]) == letters:
                return run
            if letters in (initials(key), _letters("".join(part[0] for part in key))):
                return run
    entity = words[-1].entity if words else None
    if entity is not None and entity.type != "PERSON" and entity.words[-1] is words[-1]:
        return entity.words if _abbreviates(letters, _letters(spell(entity.words))) else None
    return None


def _abbreviates(letters: str, name: str) -> bool:
    """`BaFin` takes letters from inside the words too."""
    rest = iter(name)
    long_enough = len(letters) > 2 and len(name) > 2 * len(letters)
    return long_enough and name[0] == letters[0] and all(letter in rest for letter in letters)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", text.lower())))
