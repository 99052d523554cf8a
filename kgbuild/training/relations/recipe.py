"""Which examples a training run sees, and which model it starts from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kgbuild.core.errors import UsageError, require
from kgbuild.extractors.standard import stored
from kgbuild.extractors.standard.heads import SAME
from kgbuild.extractors.standard.stored import Trained
from kgbuild.models import encoder
from kgbuild.schema import general_schema
from kgbuild.training.relations import examples, public_sets
from kgbuild.training.relations.examples import Example

# Each set, with the share of it that one epoch sees.
Sets = list[tuple[Sequence[Example], float]]
# The multilingual encoder has twelve layers; the last four cost more time than they earn.
_BASES = {"en": (encoder.ENGLISH, 6), "multi": (encoder.MULTILINGUAL, 8)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """With `examples` a run teaches a user's relations; with `data` it trains the standard ones."""

    output: Path
    examples: Path | None = None
    data: Path | None = None
    multilingual: bool = False
    start: Path | None = None
    epochs: int = 8
    rate: float = 2e-4
    seed: int = 0
    offline: bool = False


def train(settings: Settings, notify: Callable[[str], None]) -> list[Path]:
    """Train a model for each encoder that the examples need, and return their files."""
    if (settings.examples is None) == (settings.data is None):
        raise UsageError("give a file of examples, or --data to train the standard relations")
    if settings.examples:
        own = examples.from_user(settings.examples)
        english = [example for example in own if example.lang == "en"]
        parts = {"en": english, "multi": [example for example in own if example.lang != "en"]}
        runs = {lang: _with_rehearsal(part, lang) for lang, part in parts.items() if part}
    else:
        assert settings.data is not None
        lang = "multi" if settings.multilingual else "en"
        runs = {lang: _standard_sets(settings.data, lang)}
    require("torch", "neural")
    from kgbuild.training.relations.loop import fit

    settings.output.mkdir(parents=True, exist_ok=True)
    paths = [settings.output / stored.file_name(lang) for lang in runs]
    for path, (lang, sets) in zip(paths, runs.items(), strict=True):
        start = _start(settings, lang, sets)
        checkpoint = encoder.Checkpoint(encoder.fetch(start.base, settings.offline, notify))
        pace = {"epochs": settings.epochs, "rate": settings.rate, "seed": settings.seed}
        fit(start, checkpoint, sets, path, notify=notify, **pace)  # type: ignore[arg-type]
    return paths


def _start(settings: Settings, lang: str, sets: Sets) -> Trained:
    if settings.start or settings.examples:
        start = stored.load(stored.path_for(lang, str(settings.start or "")))
    else:
        start = Trained(*_BASES[lang], [SAME, *(r.name for r in general_schema().relations)])
    named = {name for some, _ in sets for e in some for fact in e.facts for name in fact.relations}
    return replace(start, relations=[*start.relations, *sorted(named - set(start.relations))])


def _with_rehearsal(own: list[Example], lang: str) -> Sets:
    """The written sentences are mixed in, so that the standard relations are not forgotten."""
    rehearsed = [e for e in examples.written() if (e.lang == "en") == (lang == "en")]
    repeats = max(1, 100 // len(own))
    return [(own, repeats), (rehearsed, min(1, 2 * repeats * len(own) / len(rehearsed)))]


def _standard_sets(data: Path, lang: str) -> Sets:
    own = [*examples.from_pool(data / "pool"), *examples.written()]
    english = [example for example in own if example.lang == "en"]
    knowledgenet = list(public_sets.knowledgenet(data / "knowledgenet" / "train.jsonl"))
    pairs = [
        *public_sets.core(data / "core"),
        *public_sets.redocred(data / "redocred"),
        *public_sets.fewrel(data / "fewrel"),
    ]
    relx = list(public_sets.relx(data / "relx"))
    if lang == "en":
        return [
            (english, 1),
            (knowledgenet, 1),
            ([*pairs, *(e for e in relx if e.lang == "en")], 0.3),
        ]
    others = [example for example in own if example.lang != "en"]
    return [(others, 1), (english, 0.15), (knowledgenet, 0.1), (pairs, 0.05), (relx, 0.3)]
