"""Titles that any document may give to a thing of its own: "Merger Agreement", "Exhibit B"."""

from collections.abc import Iterator

from kgbuild.references.gazetteer import common_words
from kgbuild.references.lexicon import Lexicon
from kgbuild.syntax.tree import Entity, Tree, Word


def generic_titles(tree: Tree, lexicon: Lexicon) -> Iterator[list[Word]]:
    """`Stock Purchase Agreement`, but not `Paris Agreement`."""
    for entity in [e for e in tree.entities if e.words[-1].lower in lexicon.terms.things]:
        title = entity.words
        if title and title[0].name:
            title = title[title[0].lower in lexicon.lists.definite :]
            if title and is_generic(title, lexicon) and not _may_be_body(entity, lexicon):
                yield _whole(title, lexicon)


def is_generic(title: list[Word], lexicon: Lexicon) -> bool:
    """Whether no word of the title is a name."""
    lists = lexicon.terms
    known = (lists.modifiers, lists.things, lists.roles, common_words(lexicon.lang))
    capitalised = (word.lower for word in title if word.text[0].isupper() and len(word.text) > 1)
    return all(any(word in words for words in known) for word in capitalised)


def _whole(title: list[Word], lexicon: Lexicon) -> list[Word]:
    """All of `Agreement and Plan of Merger`, of which the parser may have marked a part."""
    words, start, end = title[0].tree.words, title[0].i, title[-1].i + 1

    def is_thing(at: int) -> bool:
        word = words[at]
        alone = word.entity is None or len(word.entity.words) == 1
        return alone and word.text.istitle() and word.lower in lexicon.terms.things

    if end + 1 < len(words) and words[end].text == "of" and is_thing(end + 1):
        end += 2
    completed = any(word.text == "of" for word in words[start:end])
    if completed and start > 1 and words[start - 1].text == "and" and is_thing(start - 2):
        start -= 2
    return words[start:end]


def numbered_part(word: Word) -> list[Word]:
    """`Form 10-K`, `Section 3(e)` or `Exhibit B`, from its first word."""
    after = word.tree.words[word.i + 1 : word.i + 8]
    if word.text.islower() or not after or (word.name and word.name.words[0] is not word):
        return []
    first, *rest = after
    if not first.text[0].isdigit() and not (first.text.isupper() and len(first.text) < 4):
        return []
    number = [first]
    for following in rest:
        opened = any("(" in other.text for other in number)
        joined = following.text[0].isalnum() or following.text in ("-", "(")
        if number[-1].space or not (joined or (following.text == ")" and opened)):
            break
        number.append(following)
    return [word, *number]


def _may_be_body(entity: Entity, lexicon: Lexicon) -> bool:
    """`National Board` and `First Securities` may be names; `Audit Committee` is not."""
    lists, (*opening, last) = lexicon.terms, entity.words
    if entity.type not in ("ORG", "PERSON") or last.lower not in lists.bodies or not opening:
        return False
    return not all(w.lower in lists.modifiers or w.text.islower() for w in opening) and not any(
        word.lower in lists.things for word in opening
    )
