"""The models that kgbuild can fetch, and where each one lies. Nothing here imports spaCy."""

import importlib.util
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

import platformdirs

FOLDER_VARIABLE = "KGBUILD_MODELS_DIR"
# spaCy's pipelines work with one minor version of spaCy.
SPACY_SERIES = "3.8"
PIPELINE_VERSION = f"{SPACY_SERIES}.0"
_PIPELINE_NAME = re.compile(r"([a-z]{2})_(core|dep)_(web|news)_(sm|md|lg|trf)")

ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@dataclass(frozen=True, slots=True)
class Model:
    """`repos` are its ids on the Hugging Face hub, tried in order; a spaCy pipeline has none."""

    name: str
    purpose: str
    megabytes: int | None
    licence: str
    repos: tuple[str, ...] = ()

    @property
    def terms(self) -> str:
        size = f"{self.megabytes} MB, " if self.megabytes else ""
        return f"{size}licence: {self.licence}"


PARSERS = {
    "en": "en_core_web_md",
    "fr": "fr_core_news_md",
    "de": "de_core_news_md",
    "es": "es_core_news_md",
    "it": "it_core_news_md",
    "pt": "pt_core_news_md",
}

# From the pipelines' own metadata: conda-forge's records call every one of them MIT.
LICENCES = {
    "en": "MIT",
    "fr": "LGPL-LR",
    "de": "MIT",
    "es": "GPL-3.0",
    "it": "CC BY-NC-SA 3.0, non-commercial",
    "pt": "CC BY-SA 4.0",
}

PROPOSITIONER = Model(
    "propositioner",
    "MPropositionneur-V2; once pulled, --propositioner auto uses it",
    1200,
    "see its model card",
    # Its authors spell the id both ways.
    ("Zual/MPropositionneur-V2", "Zual/MPropositioneur-V2"),
)

MODELS = {
    model.name: model
    for model in (
        Model("en_core_web_md", "English parser", 30, LICENCES["en"]),
        Model("fr_core_news_md", "French parser", 40, LICENCES["fr"]),
        Model("de_core_news_md", "German parser", 38, LICENCES["de"]),
        Model("es_core_news_md", "Spanish parser", 37, LICENCES["es"]),
        Model("it_core_news_md", "Italian parser", 37, LICENCES["it"]),
        Model("pt_core_news_md", "Portuguese parser", 37, LICENCES["pt"]),
        Model("en_core_web_sm", "English parser, smaller", 13, LICENCES["en"]),
        Model("en_core_web_trf", "English parser, slower and more accurate", 451, LICENCES["en"]),
        PROPOSITIONER,
        Model(
            "verifier", "NLI model for verify; English", 1630, "MIT", ("facebook/bart-large-mnli",)
        ),
        Model(
            "relations",
            "encoder for standard relations and schemas; English",
            91,
            "Apache-2.0",
            (ENGLISH_ENCODER,),
        ),
        Model(
            "relations-multilingual",
            "the same for the other five languages",
            485,
            "Apache-2.0",
            (MULTILINGUAL_ENCODER,),
        ),
    )
}
# Scripts may still pull the schema mapper's models by these names.
_FORMER_NAMES = {
    "mapper-en": "relations",
    "mapper-nli": "relations",
    "mapper-multilingual": "relations-multilingual",
}


def lookup(name: str) -> Model | None:
    """A model by its name or, for a default parser, by its language's code."""
    name = (PARSERS | _FORMER_NAMES).get(name, name)
    if name in MODELS:
        return MODELS[name]
    if (lang := language_of_pipeline(name)) in LICENCES:
        return Model(name, "parser", None, LICENCES[lang])
    return None


def by_repo(repo: str) -> Model | None:
    return next((model for model in MODELS.values() if repo in model.repos), None)


def models_folder() -> Path:
    """Apart from the cache of results, so that clearing that one costs no download."""
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return Path(chosen).expanduser()
    return platformdirs.user_cache_path("kgbuild") / "models"


def find_pipeline(name: str) -> Path | None:
    """The data of a spaCy pipeline: a folder, an installed package, or one that was fetched."""
    if not _PIPELINE_NAME.fullmatch(name) and (found := _data_in(Path(name).expanduser())):
        return found
    if not name.isidentifier():
        return None
    return installed_pipeline(name) or _data_in(fetched_folder(name))


def installed_pipeline(name: str) -> Path | None:
    spec = importlib.util.find_spec(name)
    for folder in (spec and spec.submodule_search_locations) or ():
        found = _data_in(Path(folder))
        # One left over from an older spaCy would not load; the fetched one takes its place.
        if found and (not _PIPELINE_NAME.fullmatch(name) or _fits(found)):
            return found
    return None


def fetched_folder(name: str) -> Path:
    return models_folder() / f"{name}-{PIPELINE_VERSION}"


def pipeline_version(name: str) -> str:
    """The version that a run will use. One that has yet to be fetched will be the current one."""
    found = find_pipeline(name)
    return str(pipeline_meta(found).get("version", "")) if found else PIPELINE_VERSION


def language_of_pipeline(name: str) -> str | None:
    if match := _PIPELINE_NAME.fullmatch(name):
        return match[1]
    found = find_pipeline(name)
    return pipeline_meta(found).get("lang") if found else None


def pipeline_meta(folder: Path) -> dict[str, str]:
    return _read_object(folder / "meta.json")


def pulled(name: str) -> Path | None:
    """The folder of a hub model that the user has pulled, such as "propositioner"."""
    folder = _read_object(receipt_of(name)).get("folder")
    return Path(folder) if folder and Path(folder).is_dir() else None


def receipt_of(name: str) -> Path:
    """A hub model stays in the hub's own cache; this file says that it was pulled, and where."""
    return models_folder() / f"{name}.json"


def _data_in(folder: Path) -> Path | None:
    """A pipeline's package holds its data one level down."""
    if (folder / "config.cfg").is_file():
        return folder
    return next((config.parent for config in sorted(folder.glob("*-*/config.cfg"))), None)


def _fits(folder: Path) -> bool:
    return pipeline_meta(folder).get("version", "").startswith(f"{SPACY_SERIES}.")


def _read_object(path: Path) -> dict[str, str]:
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return content if isinstance(content, dict) else {}
