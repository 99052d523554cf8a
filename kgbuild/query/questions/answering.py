"""From a question to its answers, each with the claims that support it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kgbuild.core.spelling import words
from kgbuild.graph.model import Claim, Node
from kgbuild.query.entity_search import Names
from kgbuild.query.index import Index
from kgbuild.query.index_tables import day_of
from kgbuild.query.paths import claims_about, connect, rests_on_facts, route, worded
from kgbuild.query.questions.claim_senses import readings, title_of
from kgbuild.query.questions.matching import OTHER_WAY, matches
from kgbuild.query.questions.mentions import Token, tokenize
from kgbuild.query.questions.nesting import Description, descriptions
from kgbuild.query.questions.parts import wanted_part
from kgbuild.query.questions.question import Question, is_negated, read, unknown_names
from kgbuild.query.questions.ranking import cost
from kgbuild.query.questions.sentence import Sentence

_MOST_PATHS = 5


class Answer(NamedTuple):
    """A date, an amount, a title or a path has no `node`."""

    label: str
    node: Node | None
    claims: list[Claim]


@dataclass(slots=True)
class Outcome:
    """`answers` rest on facts alone; `hedged` need a claim that is denied, doubted or reported.

    `names` says which entities the question's names were taken for, and `stems` has the stems of
    each of its other words.
    """

    answers: list[Answer] = field(default_factory=list)
    hedged: list[Answer] = field(default_factory=list)
    names: dict[str, Sequence[Node]] = field(default_factory=dict)
    unknown: list[str] = field(default_factory=list)
    stems: list[frozenset[str]] = field(default_factory=list)


def answer(index: Index, text: str) -> Outcome:
    tokens, language, unknown = tokenize(text, Names(index))
    sentence = Sentence(tokens, language)
    outcome = Outcome(stems=[language.stems(sentence.words[n]) for n in sentence.content])
    if unknown:
        outcome.unknown = unknown
        outcome.stems += [frozenset({word}) for name in unknown for word in words(name)]
        return outcome
    outcome.names = {token.text: token.nodes for token in tokens if token.nodes}
    merged: dict[tuple[bool, object], Answer] = {}
    for found in _answers(index, sentence):
        is_fact = all(claim.fact for claim in found.claims)
        if not is_negated(sentence) or any(claim.negated for claim in found.claims):
            kept = merged.setdefault(
                (is_fact, found.node or found.label), found._replace(claims=[])
            )
            kept.claims.extend(claim for claim in found.claims if claim not in kept.claims)
    for (is_fact, _), found in merged.items():
        (outcome.answers if is_fact else outcome.hedged).append(found)
    outcome.unknown = [] if merged else unknown_names(sentence)
    return outcome


def _answers(index: Index, sentence: Sentence) -> Iterator[Answer]:
    """Best first. One answer may come several times, with other claims."""
    question, names = read(sentence), sentence.names
    plain = not (question.cue or sentence.unlisted or question.wanted)
    if inner := list(descriptions(sentence)):
        attempts = (list(_in_two_steps(index, sentence, described)) for described in inner)
        yield from next(filter(None, attempts), ())
    elif len(names) > 1 and (question.wanted == "link" or plain):
        yield from _paths(index, *(sentence.tokens[name].nodes for name in names[:2]))
    elif (
        len(names) == 1
        and not (sentence.content or question.cue)
        and question.wanted in ("who", None)
    ):
        yield from _summary(index, sentence.tokens[names[0]].nodes)
    elif question.anchor is not None:
        yield from _in_one_step(index, question, question.anchor)


def _in_one_step(index: Index, question: Question, name: int) -> list[Answer]:
    scored: list[tuple[float, bool, Answer]] = []
    for node in question.sentence.tokens[name].nodes:
        for claim in claims_about(index, [node]):
            for match in matches(question, name, node, claim):
                part = wanted_part(question, node, match)
                if part and (total := cost(index, question, match, part)) is not None:
                    found = Answer(part.label, part.node, [claim])
                    scored.append((total, match.cost > OTHER_WAY / 2, found))
    # The other reading of an ambiguous word order counts only when the first finds nothing.
    likely = [entry for entry in scored if not entry[1]] or scored
    ranked = [found for _, _, found in sorted(likely, key=lambda entry: entry[0])]
    # A stated number says "how many" better than a list, and a dated claim "in 2019".
    numbers = [found for found in ranked if found.node is None and question.wanted == "count"]
    in_year = bool(question.years) and not question.times
    return numbers or [found for found in ranked if in_year and day_of(found.claims[0])] or ranked


def _in_two_steps(index: Index, sentence: Sentence, inner: Description) -> Iterator[Answer]:
    """Answer the description, and ask the rest of each entity that it stands for."""
    before, after = sentence.tokens[: inner.span.start], sentence.tokens[inner.span.stop :]
    for middle in _answers(index, inner.question):
        if middle.node and middle.node.named:
            name = Token("", middle.label, nodes=[middle.node])
            for found in _answers(index, Sentence([*before, name, *after], sentence.language)):
                yield found._replace(claims=[*middle.claims, *found.claims])


def _paths(index: Index, starts: Sequence[Node], ends: Sequence[Node]) -> Iterator[Answer]:
    connection = connect(index, starts, ends, _MOST_PATHS)
    for path in () if connection.weak else [*connection.paths, *(connection.of_facts or ())]:
        sure = rests_on_facts(path)
        claims = [claim for step in path for claim in step.claims if claim.fact or not sure]
        yield Answer(route(path), None, claims)


def _summary(index: Index, nodes: Sequence[Node]) -> Iterator[Answer]:
    """ "Who is Ilse Varnholt?": what she is said to be, her titles and her other relations."""
    claims = [claim for claim in claims_about(index, nodes) if claim.subject in nodes]
    for claim in sorted(claims, key=lambda claim: (claim.relation != "is_a", not title_of(claim))):
        if claim.relation == "is_a" or any(readings(claim)):
            yield Answer(worded(claim), None, [claim])
