"""The senses in which a claim can answer: its standard relation, and those its words imply."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from kgbuild.core.records import LANGUAGES, VALUE_TYPES
from kgbuild.core.spelling import words
from kgbuild.graph.model import Claim, Detail, Node
from kgbuild.query.questions.lexicon import CUES, Lexicon, lexicon
from kgbuild.query.questions.senses import HEADS, OFFICES, STANDARD, Relation, relations_of
from kgbuild.schema.standard import EITHER_ORDER

_DATED = ("born_on", "died_on", "founded_in")
_PLACED = ("born_in", "died_in", "lives_in", "located_in", "headquartered_in", "incorporated_in")
_OF_PEOPLE = ("works_for", "leads", "educated_at", "married_to", "child_of", "sibling_of")
# "Makes ferries" is `produces`, but "runs a risk" is not `leads`.
_OF_THINGS = ("produces", "owns", "acquired", "invested_in", "won", "sold")


class Reading(NamedTuple):
    relation: str
    subject: Node
    object: Node


def readings(claim: Claim) -> Iterator[Reading]:
    for reading in dict.fromkeys(_stated(claim)):
        yield reading
        if reading.relation in EITHER_ORDER:
            yield Reading(reading.relation, reading.object, reading.subject)
        if reading.relation == "acquired" and (seller := _entity_after(claim, "source")):
            yield Reading("sold", seller, reading.object)
        if reading.relation == "sold" and (buyer := _entity_after(claim, "to")):
            yield Reading("acquired", buyer, reading.object)


def title_of(claim: Claim) -> str | None:
    """A standard claim's `title`; in an open one, "as chief executive" or "is the director of"."""
    language = _language(claim)
    roles = {"title", *language.lists["as"]}
    if title := next((detail.label for detail in claim.details if detail.role in roles), None):
        return title
    if claim.relation == "is_a" and claim.object and claim.subject.type == "PERSON":
        return claim.object.label
    if claim.relation not in STANDARD and offices_in(claim.wording, claim.lang):
        return " ".join(
            w for w in claim.wording.split() if words(w)[0] not in language.function_words
        )
    return next(filter(None, map(title_of, claim.wordings)), None)


@lru_cache(maxsize=1 << 12)
def offices_in(title: str, lang: str) -> frozenset[str]:
    """A deputy's is not the office itself. A title may be in English whatever its document's."""
    text = words(title)
    return frozenset(
        meaning
        for language in map(lexicon, {lang, "en"}.intersection(LANGUAGES))
        for phrase in language.phrases(text)
        if phrase.table != "states"
        and language.lists["deputy"].isdisjoint(text[: phrase.start][-1:])
        for meaning in phrase.meanings
        if meaning in OFFICES
    )


def is_passive(claim: Claim) -> bool:
    """Whether its subject is the one acted on. The graph turns a passive round where it can."""
    record, last = claim.evidence[0], claim.relation.rpartition("_")[2]
    as_recorded = record.relation == claim.relation and record.voice is not None
    return record.voice == "passive" if as_recorded else last in _language(claim).lists["agent"]


def _language(claim: Claim) -> Lexicon:
    return lexicon(claim.lang if claim.lang in LANGUAGES else "en")


def _entity_after(claim: Claim, prepositions: str) -> Node | None:
    roles = _language(claim).lists[prepositions] | lexicon("en").lists[prepositions]
    return next((d.node for d in claim.details if d.node and d.role in roles), None)


def _stated(claim: Claim) -> Iterator[Reading]:
    subject, target = claim.subject, claim.object
    standard = claim.standard or (claim.relation if claim.relation in STANDARD else None)
    if standard and target:
        yield Reading(standard, subject, target)
    for worded in (claim, *claim.wordings):
        if worded.relation not in STANDARD or not worded.object:
            yield from _from_words(worded)


def _from_words(claim: Claim) -> Iterator[Reading]:
    subject, target = claim.subject, claim.object
    if claim.relation == "is_a" and subject.type == "PERSON":
        employer = _entity_after(claim, "employed")
        if employer and employer.type == "ORG":  # "is an engineer at Orlin"
            yield Reading("works_for", subject, employer)
    ends = [(claim.relation.replace("_", " "), target)] if target else []
    if target is None or not target.named:
        ends += [(said, d.node) for d in claim.details if d.node and (said := _reaching(claim, d))]
    for said, end in ends:
        for name, turned in _meanings(said, _language(claim), is_passive(claim)):
            reading = Reading(name, end, subject) if turned else Reading(name, subject, end)
            if _is_plausible(reading):
                yield reading


def _reaching(claim: Claim, detail: Detail) -> str | None:
    """The words that tie a qualifier to the subject: "owns 40% of", "is a unit of"."""
    lists, target = _language(claim).lists, claim.object
    if claim.relation == "is_a" and target:
        return f"{target.label} {detail.role}" if detail.type != "PLACE" else None
    is_share = target is not None and target.type == "NUMBER" and detail.role in lists["of"]
    return claim.relation.replace("_", " ") if is_share or detail.role in lists["to"] else None


@lru_cache(maxsize=1 << 12)
def _meanings(wording: str, language: Lexicon, passive: bool) -> list[Relation]:
    """The relations that a wording may say, from the claim's subject."""
    text = words(wording)
    cues = [phrase for phrase in language.phrases(text) if phrase.table in CUES]
    nominal = len(text) > 1 and text[-1] in language.lists["prepositions"]
    nouns = [cue for cue in cues if cue.table == "nouns" and nominal]
    cue = next(iter(nouns[::-1] or [cue for cue in cues if cue.table != "nouns"]), None)
    if cue is None:
        return []
    rest = {word for n, word in enumerate(text) if n not in cue.places}
    if cue.table == "verbs" and not rest <= language.function_words:
        return []  # "make use of" makes nothing
    flip = passive and cue.table == "verbs"
    found = [relation for sense in cue.meanings for relation in _saying(sense)]
    return [Relation(name, turned != flip) for name, turned in found]


def _saying(sense: str) -> list[Relation]:
    """A sense's own relation, and its twin for a date: `born_in` and `born_on`."""
    if sense in ("leave", "origin", "cost"):
        return []
    if sense in OFFICES - HEADS:
        return [Relation("member_of" if sense == "director" else "works_for", False)]
    first, *others = relations_of(sense)
    return [first, *(other for other in others if other.name in _DATED)]


def _is_plausible(reading: Reading) -> bool:
    relation, subject, target = reading
    types = {subject.type, target.type}
    if relation in _DATED:
        return target.type == "DATE"
    if types & {*VALUE_TYPES, "CLAUSE"} or (relation == "founded_by" and "PLACE" in types):
        return False
    if relation in _PLACED:
        return target.type == "PLACE"
    if relation in _OF_PEOPLE and subject.type != "PERSON":
        return False
    return (subject.named and target.named) or relation in _OF_THINGS
