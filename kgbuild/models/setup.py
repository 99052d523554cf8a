"""What a neural engine is built from, and which model each one takes by default."""

from collections.abc import Callable, MutableMapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from kgbuild.core.errors import UsageError
from kgbuild.core.options import Options
from kgbuild.models import catalog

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


def model_for(role: str, options: Options) -> tuple[str, str | None]:
    """The model, if there is one, and the server of the propositioner, the extractor or `ner`."""
    if role == "ner":
        return (options.ner_model or DEFAULT_NER_MODEL if options.ner == "gliner" else ""), None
    if role == "extractor":
        default = DEFAULT_EXTRACTOR_MODELS.get(options.extractor, "")
        return options.extractor_model or default, options.extractor_url
    if propositioner_for(options) != "model":
        return "", None
    url = options.propositioner_url
    default = str((not url and catalog.pulled("propositioner")) or catalog.PROPOSITIONER.repos[0])
    return options.propositioner_model or default, url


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
