"""Who the parties to a suit are: `ORLIN AS, Plaintiff, v. ...` and `Defendant Ann Lee`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from kgbuild.lang.names import Words
from kgbuild.references.definitions import Definition
from kgbuild.references.referents import Name, key_of
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.tree import Word

OPENING = 30  # sentences; a suit names a party within them


def litigants(
    names: Sequence[Name], sentences: Sequence[Sentence], roles: Words
) -> Iterator[Definition]:
    """The roles that the document gives to exactly one name."""
    if roles.isdisjoint([word.lower for s in sentences[:OPENING] for word in s.tree.words]):
        return
    bearers: dict[str, dict[Word, Name]] = defaultdict(dict)
    parties = [name for name in names if name.words[-1].lower not in roles]
    for name in parties:
        for word in _in_caption(name, sentences, roles):
            bearers[word.lower][word] = name
    for name in parties:
        for word in _before(name, roles):
            bearers[word.lower][word] = name
    for found in bearers.values():
        fullest = max(found.values(), key=lambda name: len(name.words))
        if all(set(key_of(name.words)) <= set(key_of(fullest.words)) for name in found.values()):
            yield from (Definition([word], 0, [fullest]) for word in found)


def _before(name: Name, roles: Words) -> list[Word]:
    """The titles in `plaintiff-appellant Ann Lee`."""
    first = name.entity.words[0]
    before = reversed(first.tree.words[max(0, first.i - 4) : first.i])
    return [
        w for w in takewhile(lambda w: w.lower in roles or w.text == "-", before) if w.text != "-"
    ]


def _in_caption(name: Name, sentences: Sequence[Sentence], roles: Words) -> list[Word]:
    """The roles in `ANN LEE, Plaintiff, Appellant`, which may be on the next line."""
    last = name.entity.words[-1]
    after = last.tree.words[last.i + 1 : last.i + 7]
    if not after or after[0].text != ",":
        return []
    if len(after) == 1 and name.sentence + 1 < len(sentences):
        after = sentences[name.sentence + 1].tree.words[:6]
    run = takewhile(lambda word: word.lower in roles or word.pos == "PUNCT", after)
    return [word for word in run if word.text[0].isupper()]
