"""Reads and checks the model-labelled meaning cases in `cases/`.

A line is a text and its expectations, separated by " | ". An expectation is a sign and three
regular expressions, `subject; predicate; object`. The subject must match a whole label, article
aside, and so must an object that starts with "=". The object may also be a qualifier.

    +  a fact                      -  not a fact
    ?  a triple, fact or not       ~  a triple, and not a fact
"""

import re
from pathlib import Path

CASES = Path(__file__).parent / "cases"
ARTICLE = "l'|(?:le|la|les|der|die|das|el|los|las|il|lo|i|gli|o|a|os|as) "


def read_cases(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    return [
        (text, expected)
        for text, *expected in (re.split(r" \| (?=[-+?~] )", line) for line in lines)
    ]


def matches(expectation, triple):
    subject, predicate, target = (part.strip() for part in expectation[2:].split(";"))
    target = f"^{target[1:]}$" if target.startswith("=") else target
    label = triple.object or ""
    wordings = (triple.predicate, triple.relation.replace("_", " "))
    return (
        re.fullmatch(f"(?:{ARTICLE})?(?:{subject})", triple.subject, re.I)
        and any(re.search(predicate, f"{wording} {label}", re.I) for wording in wordings)
        and any(re.search(target, t, re.I) for t in (label, *(q.label for q in triple.qualifiers)))
    )


def unmet(expectations, triples):
    def holds(expectation):
        found = [triple for triple in triples if matches(expectation, triple)]
        fact = any(triple.fact for triple in found)
        return {"+": fact, "-": not fact, "?": found, "~": found and not fact}[expectation[0]]

    return [expectation for expectation in expectations if not holds(expectation)]
