"""Standard relations: a small trained model finds names, and how they are related.

`finder` runs it over a document, and `model` over one text. This module loads nothing.
"""

from kgbuild.core.options import Options
from kgbuild.schema import GENERAL

NAME = "standard"


def is_general(options: Options) -> bool:
    """Whether the run asks for the standard relations as its schema, and so for no others."""
    mapped = options.extractor_model or not options.standard
    return options.extractor == "rules" and options.schema == GENERAL and not mapped


def is_used(options: Options) -> bool:
    """Another extractor, or a user's own schema, gives its own relations alone."""
    plain = options.extractor == "rules" and not (options.schema or options.relations)
    return is_general(options) or (plain and options.standard)
