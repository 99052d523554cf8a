"""The ways to write one person's name: `Wood, Janet`, `B. Andrew ("Andy") Rose`, `J. Wood`."""

from kgbuild.lang.names import name_words
from kgbuild.references.edges import mark_over
from kgbuild.references.gazetteer import given_names, places
from kgbuild.references.lexicon import bare
from kgbuild.references.referents import Key
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.tree import Word

_QUOTES = frozenset("\"“”'‘’")


def join_pieces(sentence: Sentence) -> None:
    """Make one name of the halves that a bracketed nickname or a list's comma parts."""
    words = sentence.tree.words
    listed = sentence.passage.kind in ("field", "cell")
    if not listed and "(" not in sentence.passage.text:
        return
    for mark in [word for word in words[1:-1] if word.text == "(" or (listed and word.text == ",")]:
        before = words[mark.i - 1].name
        if before is None or before.words[-1].i >= mark.i:
            continue
        after = words[mark.i + 1 : mark.i + 6]
        last = _after_nickname(after) if mark.text == "(" else _after_surname(before.words, after)
        if last is not None:
            end = last.name.words[-1] if last.name else last
            mark_over(words[before.words[0].i : end.i + 1], "PERSON").trusted = True


def _after_nickname(after: list[Word]) -> Word | None:
    if len(after) < 5 or after[3].text != ")" or not {after[0].text, after[2].text} <= _QUOTES:
        return None
    return after[4] if after[1].text.istitle() and after[4].pos == "PROPN" else None


def _after_surname(surname: list[Word], after: list[Word]) -> Word | None:
    given = after[0]
    if len(surname) > 1 or surname[0].lower in given_names() or surname[0].lower in places():
        return None
    alone = given.name is None or all(len(bare(word)) < 2 for word in given.name.words[1:])
    return given if alone and given.text.istitle() and given.lower in given_names() else None


def name_proper(words: list[Word]) -> list[Word]:
    """`Wood, Janet` and `Janet Wood, PhD` give `Janet Wood`."""
    while len(words) > 2 and (words[-1].text == "," or _is_post_nominal(words[-1])):
        words = words[:-1]
    return _in_order(words)


def _is_post_nominal(word: Word) -> bool:
    capitals = word.lower.startswith("esq") or word.text.rstrip(".")[-1:].isupper()
    return capitals and bare(word) in name_words().lists.post_nominals


def _in_order(words: list[Word]) -> list[Word]:
    """The given name first, though `Ann Lee, Jr.` stays."""
    commas = [at for at, word in enumerate(words) if word.text == ","]
    if len(commas) != 1 or not 0 < commas[0] < min(3, len(words) - 1):
        return words
    surname, given = words[: commas[0]], words[commas[0] + 1 :]
    if bare(given[0]) in name_words().lists.generations or not given[0].text.istitle():
        return words
    return [*given, *surname] if commas[0] == 1 or given[0].lower in given_names() else words


def without_nickname(words: list[Word]) -> list[Word]:
    """`B. Andrew ("Andy") Rose` gives `B. Andrew Rose`."""
    marks = [at for at, word in enumerate(words) if word.text in ("(", ")")]
    inner = len(marks) == 2 and marks[0] > 0 and marks[1] < len(words) - 1
    return [*words[: marks[0]], *words[marks[1] + 1 :]] if inner else words


def shortens(key: Key, full: Key, lang: str) -> bool:
    """`J. F. Kennedy` for `John Fitzgerald Kennedy`, and `Steve Kean` for `Steven J Kean`."""
    # A Spaniard goes by the first of two surnames: "Álvaro Magaña" for "Álvaro Magaña Borja".
    surnames = full[1:] if lang in ("es", "pt") else full[-1:]
    if key[-1] not in surnames:
        return False
    rest = iter(full[: len(full) - 1 - full[::-1].index(key[-1])])
    return all(any(_stands_for(part, other) for other in rest) for part in key[:-1])


def _stands_for(part: str, full: str) -> bool:
    if part == full or (len(part) == 1 and full.startswith(part)):
        return True
    # "Paul" is not short for "Paula".
    genders = {given_names().get(name) for name in (part, full)}
    return (
        len(part) > 2 and full.startswith(part) and genders in ({"m"}, {"f"}, {"m", ""}, {"f", ""})
    )
