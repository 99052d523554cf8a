"""Trims a name's span: its article, quotes, possessive ending and job title are left out."""

from kgbuild.lang.names import name_words
from kgbuild.references.gazetteer import given_names
from kgbuild.references.lexicon import Lexicon, bare
from kgbuild.syntax.tree import Entity, Word, spell

_POSSESSIVES = frozenset({"'s", "’s", "'", "’"})
_CLOSERS = {"(": ")", "[": "]", "“": "”", "«": "»", "„": "“", "‘": "’", '"': '"'}
_MARKS = frozenset([*_CLOSERS, *_CLOSERS.values(), *"'’,;:.-–—/*•|", "--"])


def respan(entity: Entity, words: list[Word]) -> None:
    """Give an entity other words. One with none is later taken off its tree."""
    for word in entity.words:
        if word.entity is entity:
            word.entity = None
    entity.words = words
    for word in words:
        word.entity = entity


def hang_together(entity: Entity) -> None:
    """Give a grown entity one head: its word nearest to the root."""
    outer = [word for word in entity.words if word.head is None or word.head.entity is not entity]
    if len(outer) > 1:
        top = min(reversed(outer), key=lambda word: sum(1 for _ in word.ancestors()))
        for word in outer:
            if word is not top:
                word.attach(top, "punct" if word.pos == "PUNCT" else "flat")


def trimmed(entity: Entity, lexicon: Lexicon) -> list[Word]:
    """`the "Orlin Group's` gives `Orlin Group`."""
    words = entity.words
    if all(word.pos == "PROPN" and word.text.isalpha() for word in words):
        plain = words[0].lower not in lexicon.lists.articles
        if plain:
            return _without_title(words, entity.type, lexicon)
    while words:
        if _is_stray(words[-1], words) or _is_possessive(words[-1]):
            words = words[:-1]
        elif _is_stray(words[0], words) or _opens_with_function_word(words, lexicon):
            words = words[1:]
        elif (unclosed := _unclosed(words)) is not None:
            words = words[:unclosed]
        else:
            break
    if entity.type == "OTHER":
        words = _without_noun_phrase(words)
    if entity.type == "PERSON" and len(words) > 2 and _is_epithet(words[0], words[1]):
        words = words[1:]
    return _without_title(words, entity.type, lexicon)


def _without_noun_phrase(words: list[Word]) -> list[Word]:
    """`hallazgos del Ministerio de Trabajo` gives `Ministerio de Trabajo`."""
    start = next((n for n, word in enumerate(words) if not word.text.islower()), 0)
    return words[start:] if start > 1 and words[0].pos == "NOUN" else words


def _is_epithet(first: Word, second: Word) -> bool:
    """The first word of `Legendary Greta Lunde`."""
    named = second.lower in given_names() and first.lower not in given_names()
    return named and first.pos in ("ADJ", "NOUN", "VERB", "ADV") and first.head is not None


def _is_stray(word: Word, words: list[Word]) -> bool:
    if word.text not in _MARKS:
        return False
    if word is not words[-1]:
        return True
    if word.text == "." and len(words) > 1:
        return "." not in words[-2].text  # the last stop of "S.A."
    return not any(_CLOSERS.get(inner.text) == word.text for inner in words[1:-1])


def _is_possessive(word: Word) -> bool:
    """The ending of `Curie's notes`, but not that of `ate at McDonald's`."""
    return word.lower in _POSSESSIVES and word.head is not None and word.head.dep == "nmod:poss"


def _opens_with_function_word(words: list[Word], lexicon: Lexicon) -> bool:
    first, lists, shared = words[0], lexicon.lists, name_words().lists
    if first.lower not in lists.articles:
        if not first.text.islower():
            return first.i == 0 and first.pos == "ADP" and first.lower not in shared.particles
        particle = lexicon.lang == "en" and first.lower in shared.particles
        return first.lower in lists.indefinite or (first.pos == "ADP" and not particle)
    if len(words) == 1:
        return not first.text.isupper() or len(first.text) == 1
    if " ".join(word.lower for word in words) in shared.with_article:
        return False
    return first.text.islower() or first.i == 0 or lexicon.lang == "en"


def _unclosed(words: list[Word]) -> int | None:
    """The place of an opening bracket or quote that the name does not close."""
    for place, word in enumerate(words):
        if word.text in _CLOSERS:
            closed = any(later.text == _CLOSERS[word.text] for later in words[place + 1 :])
            return None if closed else place
    return None


def _without_title(words: list[Word], kind: str, lexicon: Lexicon) -> list[Word]:
    """`Chief Executive Greta Lunde` gives `Greta Lunde`; `General Motors` stays."""
    for cut in range(len(words) - 1, 0, -1):
        title = bare(words[cut - 1])
        if title in lexicon.lists.titles or (cut == 1 and title in lexicon.lists.ranks):
            rest = words[cut + (words[cut].text == ".") :]
            if rest and _is_personal(rest, kind):
                _free_from_title(rest, words)
                return rest
    return words


def _is_personal(words: list[Word], kind: str) -> bool:
    if not words[0].text[0].isupper() or is_institution(words):
        return False
    return kind == "PERSON" or (len(words) > 1 and words[0].lower in given_names())


def is_institution(words: list[Word]) -> bool:
    last, shared = bare(words[-1]), name_words()
    return last in shared.heads or last in shared.lists.legal_forms or last in shared.lists.trades


def _free_from_title(name: list[Word], span: list[Word]) -> None:
    """Where a title heads its name, the name becomes one apposition to it."""
    outer = [word for word in name if word.head not in name]
    if all(word.head in span and word.head not in word.subtree() for word in outer):
        outer[0].dep = "appos"
        for word in outer[1:]:
            if word not in outer[0].ancestors():
                word.attach(outer[0], "flat")


def split_honorific(entity: Entity, lexicon: Lexicon) -> tuple[list[Word], str | None]:
    """`Dr. Ilse Varnholt` becomes one mention. Gives the name proper, and the gender shown."""
    words, gender = entity.words, None
    sentence, start = words[0].tree.words, words[0].i
    while start > 0:
        width = 2 if start > 1 and sentence[start - 1].text == "." else 1
        if sentence[start - width].entity or not _is_honorific(sentence[start - width], lexicon):
            break
        start -= width
    if not _is_honorific(sentence[start], lexicon) or (len(words) > 1 and is_institution(words)):
        return words, None
    if entity.trusted:
        shown = (name_words().honorifics.get(bare(w)) for w in sentence[start : words[0].i])
        return words, max((gender for gender in shown if gender is not None), default=None)
    if start < words[0].i:
        respan(entity, words := sentence[start : words[-1].i + 1])
        hang_together(entity)
    while len(words) > 1 and _is_honorific(words[0], lexicon):
        if not (rest := words[1 + (words[1].text == ".") :]):
            break
        gender, words = gender or name_words().honorifics[bare(words[0])], rest
    return words, gender


def _is_honorific(word: Word, lexicon: Lexicon) -> bool:
    form = bare(word)
    if form not in name_words().honorifics:
        return False
    if form in ("m", "don", "dom", "dona"):  # elsewhere an initial or a given name
        return lexicon.lang in (("fr",) if form == "m" else ("es", "it", "pt"))
    return word.text[0].isupper() and not word.text.isupper() and not word.child("det")


def mark_over(words: list[Word], kind: str) -> Entity:
    """Make the words one entity. An entity that they cut into keeps its capitalised start."""
    tree, marked = words[0].tree, words[0].entity
    if marked is not None and marked.words == words:
        marked.type, marked.label = kind, spell(words)
        return marked
    for piece in {word.entity for word in words if word.entity is not None}:
        rest = [word for word in piece.words if word.i < words[0].i]
        while rest and not rest[-1].text[0].isupper():
            rest.pop()
        respan(piece, rest)
    entity = Entity(words, kind, spell(words))
    respan(entity, words)
    hang_together(entity)
    kept = (other for other in tree.entities if other.words)
    tree.entities = sorted([*kept, entity], key=lambda other: other.words[0].i)
    return entity
