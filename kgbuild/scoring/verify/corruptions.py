"""False copies of true triples: the negatives for training a verifier, and for testing one."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from kgbuild.core.records import Triple
from kgbuild.scoring.verify.direction import COPULAS
from kgbuild.scoring.verify.hypotheses import evidence, language, pair_of, phrasebook
from kgbuild.scoring.verify.nli_pairs import ENTAILMENT, NOT_ENTAILMENT, Pair

NAME = re.compile(r"\b[A-ZÀ-Þ][^\W\d_]+(?: [A-ZÀ-Þ][^\W\d_]+)*")
NUMBER = re.compile(r"\b\d+\b")
_AUXILIARY = re.compile(r"\b(is|are|was|were|has|have|had|will|would|can|could|may|must|should)\b")
_DRAWS = 20


def other_number(digits: str, rng: random.Random) -> str:
    """A near number of the same length, so that a year stays a year."""
    last = rng.choice([digit for digit in "123456789" if digit != digits[-1]])
    return digits[:-1] + last


def names_in(text: str) -> list[str]:
    """Capitalised words, but for the first of the text, whose capital proves nothing."""
    return [found[0] for found in NAME.finditer(text) if found.start()]


def unmentioned(choices: Sequence[str], text: str, rng: random.Random) -> str | None:
    """One of the choices whose last word the text lacks."""
    known = set(re.findall(r"\w+", text.lower()))
    for _ in range(_DRAWS if choices else 0):
        choice = rng.choice(choices)
        if known.isdisjoint(re.findall(r"\w+", choice.lower())[-1:]):
            return choice
    return None


class Corrupter:
    """Each method gives a false copy, or None where its kind of change does not apply."""

    def __init__(self, triples: Sequence[Triple], seed: int = 0) -> None:
        self.rng = random.Random(seed)
        self._labels = sorted({label for triple in triples for label in _labels(triple)})
        self._names = sorted({n for triple in triples for n in names_in(evidence(triple).text)})
        self.kinds: dict[str, Callable[[Triple], Triple | None]] = {
            "swapped": self.swap_arguments,
            "entity": self.replace_entity,
            "negation": self.flip_negation,
            "number": self.change_number,
        }

    def copies(self, triple: Triple) -> dict[str, Triple]:
        """A copy of each kind that applies."""
        made = {kind: corrupt(triple) for kind, corrupt in self.kinds.items()}
        return {kind: copy for kind, copy in made.items() if copy}

    def swap_arguments(self, triple: Triple) -> Triple | None:
        """Not round a bare copula: "the chair is Ilse" is as true as "Ilse is the chair"."""
        if triple.object in (None, triple.subject) or triple.predicate.lower() in COPULAS:
            return None
        return replace(
            triple,
            subject=str(triple.object),
            subject_text=triple.object_text or "",
            subject_type=triple.object_type or "OTHER",
            object=triple.subject,
            object_text=triple.subject_text,
            object_type=triple.subject_type,
        )

    def replace_entity(self, triple: Triple) -> Triple | None:
        """A name gives way to another sentence's; failing that, a whole argument does."""
        labels, premise = _labels(triple), pair_of(triple).premise
        names = [name for name in names_in(premise) if any(name in label for label in labels)]
        old = self.rng.choice(names or labels)
        new = unmentioned(self._names if names else self._labels, premise, self.rng)
        return _rewritten(triple, old, new) if new else None

    def flip_negation(self, triple: Triple) -> Triple | None:
        lang, predicate = language(evidence(triple)), triple.predicate
        if triple.modality != "asserted":  # "may buy" and "may not buy" are both true
            return None
        if phrasebook(lang).has("negation", predicate):
            plain = re.sub(r"\b(not|never) ?", "", predicate).strip()
            changed = plain and plain != predicate
            return replace(triple, predicate=plain, negated=False) if changed else None
        if triple.negated:
            return None
        if lang == "en":
            predicate = self._negative(predicate)
        return replace(triple, predicate=predicate, negated=True)

    def _negative(self, predicate: str) -> str:
        if found := _AUXILIARY.match(predicate):
            return f"{found[0]} not{predicate[found.end() :]}"
        # The predicate left as it is gets the verbaliser's own negation.
        return self.rng.choice((f"never {predicate}", f"did not {predicate}", predicate))

    def change_number(self, triple: Triple) -> Triple | None:
        numbers = [number for label in _labels(triple) for number in NUMBER.findall(label)]
        if not numbers:
            return None
        old = self.rng.choice(numbers)
        return _rewritten(triple, old, other_number(old, self.rng))


def training_pairs(triples: Sequence[Triple], seed: int = 0) -> Iterator[Pair]:
    """Each triple as an entailment, and one false copy of it as none."""
    corrupter = Corrupter(triples, seed)
    for triple in triples:
        true = pair_of(triple)
        yield replace(true, label=ENTAILMENT)
        false = [pair_of(copy) for copy in corrupter.copies(triple).values()]
        if false := [pair for pair in false if pair != true]:
            yield replace(corrupter.rng.choice(false), label=NOT_ENTAILMENT)


def _labels(triple: Triple) -> list[str]:
    labels = (triple.subject, triple.object, *(q.label for q in triple.qualifiers))
    return [label for label in labels if label]


def _rewritten(triple: Triple, old: str, new: str) -> Triple | None:
    pattern = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)")

    def change(text: str) -> str:
        return pattern.sub(lambda _: new, text)

    copy = replace(
        triple,
        subject=change(triple.subject),
        subject_text=change(triple.subject_text),
        object=triple.object and change(triple.object),
        object_text=triple.object_text and change(triple.object_text),
        qualifiers=tuple(
            replace(q, label=change(q.label), text=change(q.text)) for q in triple.qualifiers
        ),
    )
    return copy if _labels(copy) != _labels(triple) else None
