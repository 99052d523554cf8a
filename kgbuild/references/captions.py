"""Who the parties to a suit are: `ORLIN AS, Plaintiff, v. ...` and `Defendant Ann Lee`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kgbuild.references.definitions import Definition
from kgbuild.references.lexicon import Lexicon
from kgbuild.references.referents import Name, key_of
from kgbuild.syntax.tree import Word


def litigants(names: Sequence[Name], lexicon: Lexicon) -> Iterator[Definition]:
    """Each role that the document gives to exactly one name."""
    bearers: dict[str, list[tuple[Word, Name]]] = defaultdict(list)
    roles = lexicon.terms.litigants
    for name, following in zip(names, [*names[1:], None], strict=False):
        if name.entity.words and name.words[-1].lower not in roles:
            for word in (*_before(name, lexicon), *_in_caption(name, following, lexicon)):
                bearers[word.lower].append((word, name))
    for found in bearers.values():
        word, first = max(found, key=lambda pair: len(pair[1].words))
        if all(set(key_of(name.words)) <= set(key_of(first.words)) for _, name in found):
            yield Definition([word], 0, [first])


def _before(name: Name, lexicon: Lexicon) -> Iterator[Word]:
    """The titles in `plaintiff-appellant Ann Lee`."""
    first = name.entity.words[0]
    for word in reversed(first.tree.words[max(0, first.i - 4) : first.i]):
        if word.lower in lexicon.terms.litigants:
            yield word
        elif word.text != "-":
            return


def _in_caption(name: Name, following: Name | None, lexicon: Lexicon) -> Iterator[Word]:
    """The roles in `ANN LEE, Plaintiff, Appellant`."""
    last = name.entity.words[-1]
    after = last.tree.words[last.i + 1 : last.i + 7]
    if after and after[0].text == ",":
        for word in after:
            if word.lower in lexicon.terms.litigants and word.text[0].isupper():
                if following is None or word not in _before(following, lexicon):
                    yield word
            elif word.pos != "PUNCT":
                return
