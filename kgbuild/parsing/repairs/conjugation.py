"""Finds a verb's lemma and inflection from its ending and the pipeline's vocabulary.

The small taggers invent infinitives and miss futures and conditionals, on which modality rests.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from kgbuild.parsing.convert.edit import set_features
from kgbuild.parsing.convert.forms import forms_of
from kgbuild.syntax.tree import Word

_INFLECTION = ("VerbForm", "Mood", "Tense", "Person")


@dataclass(frozen=True, slots=True)
class Reading:
    lemma: str
    feats: Mapping[str, str]

    @property
    def finite(self) -> bool:
        return self.feats["VerbForm"] == "Fin"


class Conjugation:
    def __init__(self, lang: str, knows: Callable[[str], bool]) -> None:
        self._forms = forms_of(lang)
        self._knows = knows
        table = self._forms.conjugation
        self._proofs = table["proofs"]
        self._changes = _pairs(" ".join(table.get("stem_changes", ())))
        self._future = {end: _features(name) for name, end in table.get("future", {}).items()}
        self._future_infinitives = _pairs(table.get("future_infinitives", "r>r r>re"))
        self._endings = [
            (ending, infinitive, _features(name))
            for name, pairs in table["endings"].items()
            for ending, infinitive in _pairs(pairs)
        ]
        self._irregular = {*self._forms.irregular.values(), *self._forms.future_stems.values()}
        self.readings = lru_cache(maxsize=50_000)(self._readings)

    def is_infinitive(self, word: str) -> bool:
        return word in self._irregular or (
            self._knows(word)
            and any(
                word.endswith(ending) and self._knows(word.removesuffix(ending) + other)
                for ending, other in self._proofs
            )
        )

    def is_unknown(self, verb: Word) -> bool:
        """Whether the language has no such verb. Without a list of words there is no telling."""
        return self._knows(self._forms.stand_ins["Sing"]) and not self.is_infinitive(verb.lemma)

    def mend(self, word: Word) -> None:
        """Correct the lemma and inflection of a word that was tagged as a verb."""
        form = self._without_clitic(word)
        lemma = self._forms.irregular.get(form) or word.lemma.split(" ")[0]
        readings = self.readings(form)
        if readings and _is_future(readings[0]) and form not in self._forms.irregular:
            lemma = lemma if any(r.lemma == lemma for r in readings) else readings[0].lemma
        elif not self.is_infinitive(lemma):
            lemma = form if self.is_infinitive(form) else readings[0].lemma if readings else lemma
        word.lemma = lemma
        readings = [reading for reading in readings if reading.lemma == lemma]
        if readings and form != lemma and form not in self._forms.irregular:
            _inflect(word, readings)

    def _readings(self, form: str) -> list[Reading]:
        """The third-person and non-finite readings, those with an unchanged stem first."""
        found = list(self._as_future(form))
        for changed in (False, True):
            for ending, infinitive, feats in self._endings:
                if form.endswith(ending) and len(form) > len(ending) + 1:
                    stem = form.removesuffix(ending)
                    for base in self._changed(stem) if changed else (stem,):
                        if self.is_infinitive(base + infinitive):
                            found.append(Reading(base + infinitive, feats))
        return found

    def _as_future(self, form: str) -> Iterator[Reading]:
        """The future and the conditional are built on the infinitive."""
        for ending, feats in self._future.items():
            stem = form.removesuffix(ending)
            if stem == form or not stem.endswith("r"):
                continue
            if stem in self._forms.future_stems:
                yield Reading(self._forms.future_stems[stem], feats)
                continue
            for old, new in self._future_infinitives:
                base = stem.removesuffix(old)
                for root in (base, *self._changed(base)) if base != stem else ():
                    if len(root) > 2 and self.is_infinitive(root + new):
                        yield Reading(root + new, feats)

    def _changed(self, stem: str) -> Iterator[str]:
        """ "achèt" gives "achet"; "cierr" gives "cerr"."""
        for old, new in self._changes:
            before, found, after = stem.rpartition(old)
            if found and len(after) <= 3:
                yield before + new + after

    def _without_clitic(self, word: Word) -> str:
        """ "mudou-se" and "mudarse" give the verb alone; the pronoun is left in its features."""
        form, _, clitic = word.lower.partition("-")
        clitic, _, ending = clitic.partition("-")
        if ending in self._future:  # Portuguese puts it inside a future: "vendê-la-á"
            set_features(word, **self._future[ending])
            stem = form.translate(str.maketrans("áê", "ae")).removesuffix("r")
            return f"{stem}r{ending}"
        if clitic not in self._forms.clitics:
            form, clitic = self._split_enclitic(word.lower)
        if clitic:
            set_features(word, Clitic=clitic, Reflex=("Yes" if clitic in ("se", "si") else None))
        return form

    def _split_enclitic(self, text: str) -> tuple[str, str]:
        if text not in self._forms.irregular and not self.readings(text):
            for clitic in sorted(self._forms.clitics):
                form = text.removesuffix(clitic)
                if form != text and (self.is_infinitive(form) or self.readings(form)):
                    return form, clitic
        return text, ""


def _inflect(word: Word, readings: list[Reading]) -> None:
    """Keep the tagger's choice where the form allows it. The tables lack some moods."""
    feats = word.feats
    fitting = [r for r in readings if r.feats["VerbForm"] == feats.get("VerbForm")]
    if fitting and not fitting[0].finite:
        return
    # "Lavora a Roma." could be an order, but a document seldom gives one with no "!".
    order = feats.get("Mood") == "Imp" and word.tree.words[-1].text == "!"
    if fitting and (order or feats.get("Mood") == "Sub") and not _is_future(fitting[0]):
        return
    same_tense = [r for r in fitting if r.feats.get("Tense") == feats.get("Tense")]
    chosen = (same_tense or fitting or readings)[0]
    word.feats = {k: v for k, v in feats.items() if k not in _INFLECTION} | dict(chosen.feats)


def _is_future(reading: Reading) -> bool:
    return reading.feats.get("Tense") == "Fut" or reading.feats.get("Mood") == "Cnd"


def _pairs(text: str) -> list[tuple[str, str]]:
    return [(pair.partition(">")[0], pair.partition(">")[2]) for pair in text.split()]


def _features(name: str) -> dict[str, str]:
    """From a table's heading: "Part", "Ind Pres Sing", "Fut Plur" or "Cnd Sing"."""
    *kind, number = name.split()
    if not kind:
        return {"VerbForm": name, "Tense": "Past"} if name == "Part" else {"VerbForm": name}
    mood, tense = {"Fut": ("Ind", "Fut"), "Cnd": ("Cnd", "Pres")}.get(kind[0], kind)
    return {"VerbForm": "Fin", "Mood": mood, "Tense": tense, "Person": "3", "Number": number}
