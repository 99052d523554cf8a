"""Varies an example each time it is seen, so that the model learns wordings and not names."""

import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from kgbuild.extractors.standard.tokens import Span, overlap
from kgbuild.training.relations.examples import Example

_SWAPPED = ("PERSON", "ORG", "PRODUCT", "WORK")


class Variation:
    def __init__(self, examples: Iterable[Example], rng: random.Random) -> None:
        self._rng = rng
        self._names: dict[tuple[str, bool], list[str]] = defaultdict(list)
        seen = set()
        for example in examples:
            for start, end, kind in example.mentions:
                name = example.text[start:end]
                if kind in _SWAPPED and name not in seen and "\n" not in name and "@" not in name:
                    seen.add(name)
                    self._names[kind, " " in name].append(name)

    def __call__(self, example: Example) -> Example:
        chance = self._rng.random()
        if example.read_for is None and chance < 0.45:
            example = self._renamed(example)
        if chance > 0.97:
            text = example.text.lower() if chance > 0.985 else example.text.upper()
            if len(text) == len(example.text):
                return replace(example, text=text)
        return example

    def _renamed(self, example: Example) -> Example:
        """A short form or a repeat stays as it is, since it would no longer match its name."""
        spans = example.mentions
        kept = {e for f in example.facts if "same" in f.relations for e in (f.subject, f.object)}
        text, done, moved = "", 0, list(spans)
        for number, span in sorted(enumerate(spans), key=lambda pair: pair[1]):
            if span.start == span.end:
                continue
            name = example.text[span.start : span.end]
            others = self._names.get((span.kind, " " in name))
            alone = sum(overlap(span, other) for other in spans) == 1
            if not alone:
                return example
            if others and number not in kept and "@" not in name and self._rng.random() < 0.6:
                name = self._rng.choice(others)
                name = name.upper() if self._rng.random() < 0.04 else name
            text += example.text[done : span.start]
            moved[number] = Span(len(text), len(text) + len(name), span.kind)
            text, done = text + name, span.end
        return replace(example, text=text + example.text[done:], mentions=moved)
