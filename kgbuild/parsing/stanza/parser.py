"""Stanza's pipelines, behind the `Parser` protocol."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from kgbuild.parsing import convert, repairs
from kgbuild.syntax.entities import mark_found
from kgbuild.syntax.tree import Tree, Word


class StanzaParser:
    def __init__(self, lang: str, name: str, nlp: Any) -> None:
        self.lang = lang
        self.name = name
        self.nlp = nlp

    def parse(self, texts: Sequence[str]) -> list[list[Tree]]:
        wanted = [text for text in texts if text.strip()]
        documents = iter(self.nlp.bulk_process(wanted) if wanted else ())
        return [trees_of(next(documents), self.lang) if text.strip() else [] for text in texts]


def trees_of(document: Any, lang: str) -> list[Tree]:
    """The sentences of a `stanza.Document`."""
    return [_tree(sentence, lang) for sentence in document.sentences if sentence.tokens]


def _tree(sentence: Any, lang: str) -> Tree:
    """A contraction ("du" = "de" + "le") becomes one word, which has the role of its main part."""
    tokens = [part for token in sentence.tokens for part in _written_parts(token, lang)]
    words: list[Word] = []
    word_of: dict[int, Word] = {}
    mains = []
    for i, (text, start, parts, _) in enumerate(tokens):
        main = _main_part(parts)
        end = start + len(text)
        space = i + 1 == len(tokens) or tokens[i + 1][1] > end
        lemma = main.lemma if main.lemma and main.lemma != "_" else main.text
        feats = _features(main.feats, main.xpos)
        if main.upos in ("VERB", "AUX") and len(parts) > 1:
            feats = {**feats, "Clitic": parts[-1].text.lower()}
        pos, dep = main.upos or "X", main.deprel or "dep"
        words.append(Word(i, text, lemma.lower(), pos, feats, dep, start, end, space))
        word_of.update(dict.fromkeys((part.id for part in parts), words[-1]))
        mains.append(main)
    root = next((w for w, main in zip(words, mains, strict=True) if not main.head), words[0])
    for word, main in zip(words, mains, strict=True):
        head = word_of.get(main.head, root)
        if word is not root:
            word.attach(root if head is word or word in head.ancestors() else head)
    tree = Tree(words, lang)
    _mark_entities(tree, [tag for *_, tag in tokens])
    convert.from_universal(tree, repairs.for_large_parser(lang))
    return tree


def _written_parts(token: Any, lang: str) -> list[tuple[str, int, list[Any], str]]:
    """(text, start, words, entity tag). English "didn't" and "Ada's" stay apart, as in spaCy."""
    tag = token.ner or "O"
    if lang != "en" or "".join(word.text for word in token.words) != token.text:
        return [(token.text, token.start_char, token.words, tag)]
    parts, start = [], token.start_char
    for word in token.words:
        parts.append((word.text, start, [word], tag))
        start += len(word.text)
        tag = tag if tag == "O" else f"I{tag[1:]}"
    return parts


def _main_part(parts: list[Any]) -> Any:
    """The part that no other part hangs above: the preposition of "du", the verb of "dárselo"."""
    ids = {part.id for part in parts}
    return next((part for part in parts if part.head not in ids), parts[0])


@cache
def _features(text: str | None, tag: str | None) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in (text or "").split("|"))
    feats = {name: value for name, _, value in pairs if value}
    if "Mood" in feats:  # some treebanks leave it at that
        feats.setdefault("VerbForm", "Fin")
    return {**feats, "Tag": tag or ""}


def _mark_entities(tree: Tree, tags: list[str]) -> None:
    """From BIOES tags."""
    for start, tag in enumerate(tags):
        if tag[:2] in ("B-", "S-"):
            end = start + 1
            while end < len(tags) and tags[end] in (f"I{tag[1:]}", f"E{tag[1:]}"):
                end += 1
            mark_found(tree, tree.words[start:end], tag[2:])
