"""Ranks a matching claim by the rest of the question: its words, other names and times.

Each function gives a cost, lower being better, or None to rule the claim out.
"""

from kgbuild.graph.model import Claim, Detail, Node
from kgbuild.query.index import Index
from kgbuild.query.index_tables import day_of
from kgbuild.query.questions.claim_senses import readings, title_of
from kgbuild.query.questions.matching import Match, has_word
from kgbuild.query.questions.question import Question, is_aside
from kgbuild.schema.standard import EVENTS

_INSIDE = ("located_in", "capital_of", "part_of")


def cost(index: Index, question: Question, match: Match, part: Detail) -> float | None:
    claim, node = match.claim, part.node
    others = [name for name in question.sentence.names if name != question.anchor]
    costs = [
        _words(question, claim, part),
        _time(question, match),
        *(_other_name(index, question, match, node, name) for name in others),
    ]
    if None in costs:
        return None
    if node and node.type == "PLACE":
        costs.append(0.3 * _breadth(index, node) * (-1 if question.wanted == "region" else 1))
        costs.append(2 * (question.wanted in ("who", "ORG")))
    doubt = 0.5 * bool(node and not node.named) + 0.1 * claim.inferred - 0.5 * claim.confidence
    return match.cost + doubt + sum(filter(None, costs))


def _words(question: Question, claim: Claim, part: Detail) -> float | None:
    """Of two brothers and sisters, the one whose sentence says "sister" comes first."""
    sentence = question.sentence
    quoted = " ".join([str(claim), *(source.text for source, _ in claim.quotations()[:5])])
    if not all(has_word(sentence, word, quoted) for word in question.required):
        return None
    own = f"{part.label} {title_of(claim) or ''}"
    asked = [sentence.words[n] for n in sentence.content]
    return -sum(
        0.4 * has_word(sentence, w, own) + 0.2 * has_word(sentence, w, quoted) for w in asked
    )


def _breadth(index: Index, place: Node) -> int:
    """1 for a place that holds others, -1 for one that lies in another, else 0."""
    found = [reading for claim in index.claims_of(place) for reading in readings(claim)]
    nested = [r for r in found if r.relation in _INSIDE and r.subject.type == "PLACE"]
    holds = any(r.object is place for r in nested) or any(r.relation == "citizen_of" for r in found)
    return holds - any(r.subject is place for r in nested)


def _other_name(
    index: Index, question: Question, match: Match, answer: Node | None, name: int
) -> float | None:
    """It must be in the claim, unless it describes the answer or the first name."""
    token, claim = question.sentence.tokens[name], match.claim
    if any(node in token.nodes for node in claim.nodes()):
        return -3
    near = {other for node in token.nodes for c in index.claims_of(node) for other in c.nodes()}
    if is_aside(question, name):
        return -1 if answer in near else 0
    if answer is None:  # "When did Ilse Roth found Orlin?" takes the date of its founding
        return 0 if match.far and match.far.type == "DATE" and claim.subject in near else None
    if question.sentence.asking is None and not question.wanted:
        return None
    if answer in near:
        return -2
    if any(token.text in source.text for source, _ in claim.quotations()):
        return -1
    return 0 if near.intersection(claim.nodes()) else None


def _time(question: Question, match: Match) -> float | None:
    """What still holds comes first, and the latest of it, unless the past is asked for."""
    claim, times = match.claim, question.times
    year = int(day[:4]) if (day := day_of(claim)) else None
    if match.sense == "leave" and not claim.ended:
        return None
    if question.years and question.wanted != "DATE":
        # An undated claim may fit, but comes after those that are known to.
        return (
            2 if year is None else _in_years(claim, year, sorted(map(int, question.years)), times)
        )
    if claim.ended and "now" in times:
        return None
    if year and times & {"first", "last"}:
        return -3 + (year - 2000) / (100 if "first" in times else -100)
    if times & {"once", "before"}:
        return 0 if claim.ended else 0.7
    return 1.5 * claim.ended - (year or 0) / 100_000


def _in_years(claim: Claim, year: int, asked: list[int], times: set[str]) -> float | None:
    first = year if claim.start or claim.date else 0
    last = int(claim.end[:4]) if claim.end else 9999
    if not (claim.start or claim.end) and all(r.relation in EVENTS for r in readings(claim)):
        last = first
    if "before" in times:
        fits = first < asked[0] and (first > 0 or last <= asked[0])
        return -3 + (asked[0] - year) / 100 + (last > asked[0]) / 2 if fits else None
    if "after" in times:
        return -3 if first >= asked[0] else 0 if last > asked[0] else None
    return -3 + (asked[-1] - year) / 100 if first <= asked[-1] and last >= asked[0] else None
