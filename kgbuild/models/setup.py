"""What a neural engine is built from, and which model each one takes by default."""

from collections.abc import Callable, MutableMapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from kgbuild.errors import UsageError
from kgbuild.models import catalog
from kgbuild.options import Options

DEFAULT_EXTRACTOR_MODELS = {
    "llm": "Qwen/Qwen3-4B",
    "glirel": "jackboyla/glirel-large-v0",
    "gliner": "knowledgator/gliner-relex-multi-v1.0",
}
DEFAULT_NER_MODEL = "urchade/gliner_multi-v2.1"


@dataclass(frozen=True, slots=True)
class Setup:
    options: Options
    notify: Callable[[str], None] = lambda line: None
    replies: MutableMapping[str, str] | None = None


def propositioner_for(options: Options) -> str:
    """`model` or `rules`: what `auto` means on this machine, with these options."""
    if options.propositioner != "auto":
        return options.propositioner
    asked = options.propositioner_model or options.propositioner_url
    return "model" if asked or catalog.pulled("propositioner") else "rules"


def model_for(role: str, options: Options) -> tuple[str | None, str | None]:
    """The model and the server for the propositioner, the extractor or `ner`.

    With a server and no model, the model is the one that the server has.
    """
    if role == "ner":
        return (options.ner_model or DEFAULT_NER_MODEL if options.ner == "gliner" else None), None
    if role == "extractor":
        model, url = options.extractor_model, options.extractor_url
        default = DEFAULT_EXTRACTOR_MODELS.get(options.extractor)
    elif propositioner_for(options) == "model":
        model, url = options.propositioner_model, options.propositioner_url
        default = str(catalog.pulled("propositioner") or catalog.PROPOSITIONER.repos[0])
    else:
        return None, None
    return model or (None if url else default), url


def shown(url: str) -> str:
    """A server's address without the password or query that it may hold."""
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise UsageError("a server's address must look like http://localhost:8000/v1")
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
