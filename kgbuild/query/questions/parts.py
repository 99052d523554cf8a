"""Picks the answer out of a claim: an entity, a date, an amount or a title."""

from collections.abc import Sequence

from kgbuild.core.records import VALUE_TYPES
from kgbuild.core.spelling import words
from kgbuild.graph.model import Detail, Node
from kgbuild.query.questions.claim_senses import title_of
from kgbuild.query.questions.matching import Match
from kgbuild.query.questions.question import PLACES, Question
from kgbuild.query.questions.senses import OFFICES, VENUES, plain
from kgbuild.query.questions.sentence import is_year
from kgbuild.values import value_of

_DATE_ROLES = ("date", "start", "end")
_EXCLUDED = {
    "ORG": ("PERSON",),
    "PERSON": ("ORG", "PLACE", "CONCEPT"),
    "thing": ("PERSON",),
    "who": ("NUMBER",),
}


def wanted_part(question: Question, node: Node, match: Match) -> Detail | None:
    """The claim's far end comes as a qualifier without a role."""
    claim, far, wanted, given = match.claim, match.far, question.wanted, question.given
    parts = [Detail(None, far.label, far.type, far)] if far and far not in given else []
    parts += [detail for detail in claim.details if detail.node not in given | {node}]
    if (middle := claim.object) and middle not in (node, far) and not middle.named:
        parts.append(Detail("", middle.label, middle.type))  # the 40% of "owns 40% of Orlin"
    if wanted == "why":
        return None
    if wanted == "DATE":
        return _date(match, parts)
    if wanted in ("amount", "share"):
        return _amount(question, match, parts)
    if wanted == "title":
        return _text(title_of(claim))
    if wanted == "count" and (counted := [p for p in parts if _has_number(p, claim.lang)]):
        return _text(counted[0].label)
    if question.sentence.asking is None and far in given:
        return _text("yes" if claim.fact else "denied" if claim.negated else "unconfirmed")
    found = next((p for p in _in_order(question, match, parts) if _suits(question, match, p)), None)
    return _text(found.label) if found and found.type in VALUE_TYPES else found


def _text(label: str | None) -> Detail | None:
    return Detail(None, label, "CONCEPT") if label else None


def _is_date(part: Detail) -> bool:
    """A parser may type "in 2023" as a number."""
    year = part.type == "NUMBER" and part.role not in (None, "", "amount") and is_year(part.label)
    return part.type == "DATE" or part.role in _DATE_ROLES or year


def _date(match: Match, parts: Sequence[Detail]) -> Detail | None:
    dates = [part for part in parts if _is_date(part)]
    if match.sense == "leave":
        dates = [part for part in dates if part.role == "end"]
    elif match.sense == "join":
        dates = [part for part in dates if part.role != "end"]
    return _text(min(dates, key=lambda part: part.role == "end").label) if dates else None


def _amount(question: Question, match: Match, parts: Sequence[Detail]) -> Detail | None:
    """ "How much does it own?" wants a share, "how much did it pay?" never does."""
    numbers = [p for p in parts if p.type == "NUMBER" or p.role in ("amount", "share")]
    amounts = [part.label for part in numbers if not _is_date(part)]
    shares = [
        label
        for label in amounts
        if value_of(label, "NUMBER", match.claim.lang)[1] == "%" or "%" in label
    ]
    sums = [label for label in amounts if label not in shares]
    if question.wanted == "share":
        found = shares
    elif plain(match.sense) in ("own", "stake"):
        found = shares + sums
    else:
        found = sums + (shares if match.sense == "acquire" else [])
    return _text(found[0]) if found else None


def _has_number(part: Detail, lang: str) -> bool:
    """ "1,400", or "four ferries"."""
    counted = part.type == "CONCEPT" and value_of(part.label.split(" ")[0], "NUMBER", lang)[0]
    return part.type == "NUMBER" or bool(counted)


def _in_order(question: Question, match: Match, parts: Sequence[Detail]) -> list[Detail]:
    """The far end, unless the question gives it or its preposition points to a qualifier."""
    sentence = question.sentence
    far = [
        p for p in parts[:1] if p.node is match.far and p.role is None and not _is_said(question, p)
    ]
    if question.wanted in PLACES:
        return far + [part for part in parts if part.type == "PLACE"]
    is_source = sentence.preposition in sentence.language.lists["source"] and not (
        question.cue and question.cue.table == "verbs" and sentence.is_passive(question.cue.at)
    )
    roles = {sentence.preposition, "from" if is_source else None} - {
        None,
        *sentence.language.lists["agent"],
    }
    pointed = [part for part in parts if part.role in roles and part.type != "DATE"]
    if is_source and match.sense == "acquire":
        return pointed
    if pointed or far or match.sense:
        return pointed + far
    return [part for part in parts if part.node and part.type != "PLACE"]


def _is_said(question: Question, part: Detail) -> bool:
    """ "The contract" in "Who was awarded the contract?", but not "ships" in "Which ships...?"."""
    sentence = question.sentence
    places = [n for n in sentence.content if not sentence.follows_which(n)]
    noun = words(part.label)[-1]
    said = any(sentence.language.same_word(noun, sentence.words[n]) for n in places)
    return part.type == "CONCEPT" and said


def _suits(question: Question, match: Match, part: Detail) -> bool:
    wanted = question.wanted
    if part.type == "DATE":
        return wanted is None and match.main and part.role is None
    if wanted == "where" and plain(match.sense) in VENUES | OFFICES:
        return part.type not in ("PERSON", "CONCEPT")
    if wanted in PLACES:
        return part.type == "PLACE" or (part.type == "OTHER" and plain(match.sense) == "citizen")
    if wanted == "who" and not match.sense and part.type == "PLACE" and part.role:
        return False
    return part.type not in _EXCLUDED.get(wanted or "", ())
