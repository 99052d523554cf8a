"""spaCy's pipelines, behind the `Parser` protocol."""

from collections.abc import Sequence
from typing import Any

from kgbuild.syntax.convert import english
from kgbuild.syntax.tree import Entity, Tree, Word, spell

ENTITY_TYPES = {
    **dict.fromkeys(("PERSON", "PER"), "PERSON"),
    **dict.fromkeys(("GPE", "LOC", "FAC"), "PLACE"),
    **dict.fromkeys(("DATE", "TIME"), "DATE"),
    **dict.fromkeys(("CARDINAL", "MONEY", "PERCENT", "QUANTITY"), "NUMBER"),
    **dict.fromkeys(("WORK_OF_ART", "LAW"), "WORK"),
    **dict.fromkeys(("LANGUAGE", "NORP", "MISC"), "OTHER"),
    "ORG": "ORG",
    "EVENT": "EVENT",
    "PRODUCT": "PRODUCT",
}


class SpacyParser:
    def __init__(self, lang: str, model: str) -> None:
        import spacy

        self.lang = lang
        self.name = model
        self.nlp = spacy.load(model)

    def parse(self, texts: Sequence[str]) -> list[list[Tree]]:
        return [[self._tree(span) for span in doc.sents] for doc in self.nlp.pipe(texts)]

    def _tree(self, span: Any) -> Tree:
        words = [
            Word(
                i=i,
                text=token.text,
                lemma=token.lemma_.lower(),
                pos=token.pos_,
                feats={**token.morph.to_dict(), "Tag": token.tag_},
                dep=token.dep_,
                start=token.idx,
                end=token.idx + len(token),
                space=bool(token.whitespace_),
            )
            for i, token in enumerate(span)
        ]
        for word, token in zip(words, span, strict=True):
            if token.head.i != token.i:
                word.head = words[token.head.i - span.start]
                word.head.children.append(word)
        tree = Tree(words, self.lang)
        for found in span.ents:
            if kind := ENTITY_TYPES.get(found.label_):
                inside = words[found.start - span.start : found.end - span.start]
                tree.entities.append(Entity(inside, kind, spell(inside)))
                for word in inside:
                    word.entity = tree.entities[-1]
        english.convert(tree)
        return tree
