"""Who bought whom, by a regular expression. Install this folder, then use `--extractor deals`.

It knows nothing of pronouns, denials or offsets. kgbuild adds those from the source's parse.
"""

import re

NAME = r"[A-Z]\w*(?: [A-Z]\w*)*"
DEAL = re.compile(rf"({NAME})(?: [a-z']+){{0,4}} (buys?|bought|acquires?|acquired) ({NAME})")


def extract(texts: list[str], lang: str) -> list[list[tuple[str, str, str]]]:
    """For each text, its triples as (subject, predicate, object)."""
    return [DEAL.findall(text) if lang == "en" else [] for text in texts]
