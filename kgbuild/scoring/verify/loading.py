"""Loads an NLI classifier, an MGRN checkpoint or an encoder, or says why it cannot."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils import logging

from kgbuild.core.errors import EngineError, KgbuildError
from kgbuild.models import hub
from kgbuild.models.precision import best_dtype
from kgbuild.scoring.verify.classifier import Classifier
from kgbuild.scoring.verify.mgrn import CONFIG_FILE, Mgrn
from kgbuild.scoring.verify.nli_pairs import ENTAILMENT, NOT_ENTAILMENT, label_named


@contextmanager
def loading(name: str, flag: str, offline: bool, notify: Callable[[str], None]) -> Iterator[Path]:
    """The model's folder. Transformers' many kinds of failure become one that names the model."""
    folder = hub.folder_of(name, flag, "neural", offline, notify)
    if not (folder / "config.json").is_file():
        raise EngineError(f"{name} is not a model: it has no config.json. Name one with {flag}")
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield folder
    except KgbuildError:
        raise
    except Exception as error:
        raise EngineError(f"cannot load the model {name}: {hub.first_line(error)}") from error


def best_device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


def load_classifier(
    name: str,
    offline: bool = False,
    notify: Callable[[str], None] = lambda line: None,
    flag: str = "--verifier-model",
) -> Classifier:
    """A model for inference, from a folder or by its id on the Hugging Face hub."""
    with loading(name, flag, offline, notify) as folder:
        if (folder / CONFIG_FILE).exists():
            model = Mgrn.from_pretrained(folder)
            labels = _labels(name, list(model.config.labels))
        else:
            config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
            labels = _labels(name, [str(config.id2label[i]) for i in sorted(config.id2label)])
            model = _sequence_classifier(name, folder, config)
        tokenizer = load_tokenizer(name, folder)
    return Classifier(model.to(best_device(), best_dtype()).eval(), tokenizer, labels)


def load_tokenizer(name: str, folder: Path) -> Any:
    tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    # Without its files, transformers builds a tokenizer that finds every word unknown.
    if len(tokenizer) <= len(tokenizer.all_special_tokens):
        raise EngineError(f"cannot load the model {name}: its tokenizer's files are missing")
    return tokenizer


def _labels(name: str, given: list[str]) -> tuple[str, ...]:
    labels = [label_named(label) for label in given]
    if len(labels) == 2 and labels.count(ENTAILMENT) == 1:
        return tuple(label if label == ENTAILMENT else NOT_ENTAILMENT for label in labels)
    if ENTAILMENT in labels and None not in labels and len(set(labels)) == len(labels):
        return tuple(map(str, labels))
    raise EngineError(
        f"{name} is not an NLI classifier: its labels are {', '.join(given[:8])}. The id2label of "
        "its config.json must name entailment, neutral and contradiction, or entailment and "
        "not_entailment"
    )


def _sequence_classifier(name: str, folder: Path, config: Any) -> Any:
    config.use_cache = False  # BART would keep its decoder's keys for a next token
    model, report = AutoModelForSequenceClassification.from_pretrained(
        folder, config=config, dtype=best_dtype(), output_loading_info=True
    )
    if missing := sorted(report["missing_keys"]):
        raise EngineError(f"{name} is not an NLI classifier: it has no weights for {missing[0]}")
    return model
