"""Finds the claims that fit a question: by their relation, their title or their own words."""

from collections.abc import Iterator
from typing import NamedTuple

from kgbuild.core.spelling import words
from kgbuild.graph.model import Claim, Node
from kgbuild.query.questions.claim_senses import is_passive, offices_in, readings, title_of
from kgbuild.query.questions.direction import Side, side
from kgbuild.query.questions.lexicon import Phrase
from kgbuild.query.questions.question import PLACES, Question
from kgbuild.query.questions.senses import EITHER_WAY, HEADS, OFFICES, plain, relations_of
from kgbuild.query.questions.sentence import Sentence

# The cost of taking an ambiguous word order the less likely way.
OTHER_WAY = 20


class Match(NamedTuple):
    """A claim, and its `far` end from the name asked about. The lower the `cost`, the better."""

    claim: Claim
    far: Node | None
    cost: float
    sense: str = ""  # none for a match of words
    main: bool = True  # by the first relation of its sense


def matches(question: Question, name: int, node: Node, claim: Claim) -> Iterator[Match]:
    """`node` is what the name at the place `name` stands for."""
    yield from _by_relation(question, name, node, claim)
    yield from _by_title(question, node, claim)
    for worded in (claim, *claim.wordings):
        if worded.relation not in (worded.standard, "is_a"):
            yield from _by_wording(question, name, node, worded)


def has_word(sentence: Sentence, word: str, text: str) -> bool:
    return any(sentence.language.same_word(word, other) for other in words(text))


def _by_relation(question: Question, name: int, node: Node, claim: Claim) -> Iterator[Match]:
    sentence, cue, wanted = question.sentence, question.cue, question.wanted
    if cue:
        for sense in cue.meanings:
            yield from _by_sense(question, sense, side(sentence, cue, name), node, claim)
    elif wanted in PLACES and not sentence.unlisted:
        yield from _by_sense(question, "locate", Side(True), node, claim)
    elif wanted in ("title", "amount", "share"):
        # "What is Ilse Roth's title?", "What was the price of Orlin?"
        alone = not sentence.unlisted and (wanted == "title" or claim.object is node)
        if alone or len(sentence.names) > 1:
            yield Match(claim, _far(claim, node), 1)


def _by_sense(
    question: Question, sense: str, given: Side, node: Node, claim: Claim
) -> Iterator[Match]:
    relations = relations_of(sense, for_amount=question.wanted == "amount")
    if hint := question.hint:
        hinted = {relation.name for meaning in hint.meanings for relation in relations_of(meaning)}
        relations = [relation for relation in relations if relation.name in hinted]
    for reading in readings(claim):
        for rank, relation in enumerate(relations):
            if relation.name != reading.relation or not _holds(sense, relation.name, claim):
                continue
            subject, target = reading[:0:-1] if relation.turned else reading[1:]
            agrees = (node is subject) == given.subject or plain(sense) in EITHER_WAY
            if node in (subject, target) and (agrees or not given.sure):
                cost = (not title_of(claim)) if sense in OFFICES else rank
                cost += OTHER_WAY * (not agrees)
                yield Match(claim, target if node is subject else subject, cost, sense, not rank)


def _holds(sense: str, relation: str, claim: Claim) -> bool:
    """A chief executive is not a chair, but one who just "leads" may be either."""
    if sense not in OFFICES:
        return True
    held = offices_in(title_of(claim) or "", claim.lang)
    if sense in held or (sense == "minister" and held & {"premier", "foreign_minister"}):
        return True
    if sense == "director":
        return "chair" in held or (relation == "member_of" and claim.subject.type == "PERSON")
    return sense in HEADS and relation == "leads" and held <= {"director"}


def _by_title(question: Question, node: Node, claim: Claim) -> Iterator[Match]:
    """An office that no list has: "Who is the notary of Orlin?"."""
    sentence, cue = question.sentence, question.cue
    if sentence.unlisted and node in (claim.subject, claim.object) and (title := title_of(claim)):
        telling = cue.places if cue and not sentence.is_light(cue) else ()
        asked = [*sentence.unlisted, *set(telling).intersection(sentence.content)]
        if all(has_word(sentence, sentence.words[n], title) for n in asked):
            yield Match(claim, _far(claim, node), -1, "work")


def _by_wording(question: Question, name: int, node: Node, claim: Claim) -> Iterator[Match]:
    """An open claim that has the question's verb or noun, and the rest of its words."""
    sentence, cue = question.sentence, question.cue
    relation = f"{claim.relation} {claim.wording} {claim.evidence[0].lemma or ''}".replace("_", " ")
    shared = [n for n in sentence.content if has_word(sentence, sentence.words[n], relation)]
    needed = [n for n in sentence.unlisted if not _describes_answer(sentence, n)]
    if cue and not (sentence.is_light(cue) or sentence.is_asked(cue)):
        needed += set(cue.places).intersection(sentence.content)
    said = f"{relation} {claim}"
    if not shared or not all(has_word(sentence, sentence.words[n], said) for n in needed):
        return
    at = shared[0]
    is_noun = sentence.has(at + 1, "of") or sentence.has(at - 1, "possessive")
    given = side(sentence, Phrase("nouns" if is_noun else "verbs", ("",), at, (at,)), name)
    agrees = ((claim.subject is node) != is_passive(claim)) == given.subject
    if node in claim.nodes() and (agrees or not given.sure):
        yield Match(claim, _far(claim, node), 0.5 + OTHER_WAY * (not agrees))


def _describes_answer(sentence: Sentence, place: int) -> bool:
    """ "Swiss" in "which Swiss firm", and "ships" in "how many ships"."""
    noun = sentence.asked_noun
    return sentence.follows_which(place) or bool(noun and place <= noun.at)


def _far(claim: Claim, node: Node) -> Node | None:
    return claim.object if claim.subject is node else claim.subject
