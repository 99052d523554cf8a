"""Splits coordinated noun phrases into their items."""

from kgbuild.syntax import cues
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import Phrase


def list_members(phrase: Phrase) -> list[Phrase]:
    """The conjuncts after the first. Those inside a name ("Johnson & Johnson") do not count."""
    name = phrase.word.name
    return [
        child
        for child in phrase.right
        if child.dep == "conj"
        and (name is None or child.word.name is not name)
        and not cues.is_bracketed(child.word)
        and not any(link.word.text == "&" for link in child.kids("cc"))
    ]


def items(phrase: Phrase) -> list[Phrase]:
    """ "the founder and chair of Halden" -> "the founder of Halden", "the chair of Halden"."""
    members = list_members(phrase)
    last = members[-1]
    late = [c for c in phrase.right if c.word.i > last.word.i and c.dep != "punct"]
    first = _unlinked(phrase.without(*members, *late))
    parts = [first, *(_complete(_unlinked(member), first) for member in members)]
    if not late and not last.child("det", "nmod:poss", "case", "nummod") and not last.word.name:
        trailing = [c for c in last.right if c.dep == "nmod"]
        plain = all(not part.right and not part.word.name for part in parts[:-1])
        if plain:
            parts[:-1] = [part.add(right=trailing) for part in parts[:-1]]
    return [part.add(right=late).as_(phrase.dep) for part in parts]


def _unlinked(item: Phrase) -> Phrase:
    words = words_for(item.word)
    links = [
        child
        for child in item.children
        if child.word.name is None or child.word.name is not item.word.name
        if child.dep in ("cc", "cc:preconj")
        or (child.dep == "punct" and child.word.text in ",;" and child in _edges(item))
        or (child.dep in ("advmod", "det") and child.word in words.correlatives)
        or (child.dep == "advmod" and child.word in words.respectively)
    ]
    return item.keep(lambda child: child not in links) if links else item


def _edges(item: Phrase) -> tuple[Phrase, ...]:
    return (*item.left[:1], *item.right[-1:])


def _complete(item: Phrase, first: Phrase) -> Phrase:
    """Lend an item the first one's preposition, determiner and "former"."""
    words = words_for(item.word)
    shared = []
    if not item.child("case") or all(c in item.right for c in item.kids("case")):
        shared += [c for c in first.left if c.dep == "case" and c.word.name is None]
    common = not item.word.name and item.word.pos == "NOUN" and not first.word.name
    if common and not item.child("det", "nmod:poss", "nummod"):
        same_number = cues.is_plural(item.word) == cues.is_plural(first.word)
        plain = all(child.word in words.privative for child in item.left)
        shared += [
            child
            for child in first.left
            if child.dep == "nmod:poss"
            or (child.dep == "det" and same_number and _same_gender(item, first))
            or (child.dep == "compound" and child.word.name and same_number and plain)
            or (child.dep == "amod" and child.word in words.privative)
        ]
    return item.add(left=shared) if shared else item


def _same_gender(item: Phrase, first: Phrase) -> bool:
    return item.word.feats.get("Gender") == first.word.feats.get("Gender")
