"""Which triples `extract` sets aside when `--min-confidence` is not given."""

from collections.abc import Sequence

from kgbuild.core.options import Options
from kgbuild.core.records import Triple
from kgbuild.extractors.registry import BUILT_IN

LEAST_CONFIDENCE = 0.5


def doubtful(triples: Sequence[Triple], options: Options) -> list[int]:
    """Their places. A plug-in's scale is its own, and `--schema-threshold` is the user's choice."""
    if options.extractor not in BUILT_IN or options.schema_threshold is not None:
        return []
    return [place for place, triple in enumerate(triples) if triple.confidence < LEAST_CONFIDENCE]
