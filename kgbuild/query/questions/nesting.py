"""Questions in two steps, where a description stands for a name: "the firm that bought Orlin"."""

from collections.abc import Iterator
from typing import NamedTuple

from kgbuild.query.questions.lexicon import Phrase
from kgbuild.query.questions.mentions import Token
from kgbuild.query.questions.senses import OFFICES, narrows, relations_of
from kgbuild.query.questions.sentence import Sentence

_PLACES = ("headquartered_in", "born_in", "died_in", "lives_in", "capital_of", "educated_at")


class Description(NamedTuple):
    """Its place in the sentence, and the question that it answers."""

    span: range
    question: Sentence


def descriptions(sentence: Sentence) -> Iterator[Description]:
    """What may be the innermost description, if the rest of the sentence asks about it."""
    if len(sentence.names) != 1:
        return
    [name] = sentence.names
    for noun in sentence.cues:
        if (span := _possession(sentence, noun, name)) and _is_asked_about(sentence, span, noun):
            yield Description(
                span, Sentence(sentence.tokens[span.start : span.stop], sentence.language)
            )
    span = _clause(sentence, name)
    # "Where is the firm Orlin based?" describes nothing.
    if span and (_outer_cues(sentence, span) or (_asks_value(sentence, span) and span[1] != name)):
        yield Description(span, _as_question(sentence, span))


def _possession(sentence: Sentence, noun: Phrase, name: int) -> range | None:
    """ "Orlin's owner", "the owner of Orlin"."""
    if noun.table != "nouns" or sentence.is_asked(noun):
        return None
    if sentence.has(sentence.before(noun.start), "as", "and"):
        return None
    plain = sentence.places("kinds", "times").union(sentence.unlisted)

    def adjoin(start: int, stop: int) -> bool:
        between = range(start, stop)
        return start <= stop and all(
            n in plain or sentence.has(n, "articles", "small") for n in between
        )

    if sentence.has(name + 1, "possessive") and adjoin(name + 2, noun.start):
        return range(name, noun.stop)
    if sentence.has(noun.stop, "of") and adjoin(noun.stop + 1, name):
        return range(noun.start, name + 1)
    return None


def _is_asked_about(sentence: Sentence, span: range, noun: Phrase) -> bool:
    """Not in "Who sits on Orlin's board?", "Where is the seat of Orlin located?"."""
    sense = noun.meanings[0]
    if relations_of(sense)[0].name in _PLACES and sense.startswith("~"):
        return any(
            not sentence.is_light(cue) and not narrows(sense, cue.meanings[0])
            for cue in _outer_cues(sentence, span)
        )
    if sentence.asks == "where":
        return True

    def only_links(cue: Phrase) -> bool:
        same = any(narrows(sense, meaning) for meaning in cue.meanings)
        if (
            sentence.is_asked(cue)
            or sentence.has(cue.stop, "and")
            or sentence.has(cue.start - 1, "and")
        ):
            return same or not sentence.is_asked(cue)
        opens = cue.at < span.start and (sense in OFFICES or sense == "lead" or same)
        return opens and (
            sentence.is_light(cue) or ("member" in cue.meanings and sense == "director")
        )

    return (
        not all(map(only_links, _outer_cues(sentence, span)))
        or _asks_value(sentence, span) == "title"
    )


def _clause(sentence: Sentence, name: int) -> range | None:
    """ "The firm that bought Orlin", "the firm bought by Orlin", "the firm Ilse Roth works for"."""
    for noun in reversed([p for p in sentence.phrases("kinds", "nouns") if p.at < name]):
        opening = noun.stop
        cue = next((cue for cue in sentence.cues if cue.at >= opening), None)
        if cue is None or sentence.is_asked(noun):
            continue
        relative = any(sentence.is_relative(n) for n in (opening, opening + 1))
        reduced = opening == cue.at or (opening == name and not sentence.language.inverts)
        if relative or (reduced and noun.table == "kinds"):
            stop = max(name, cue.at, *(n for n in cue.places if n == cue.at + 1)) + 1
            while sentence.has(stop, "perfect") or (
                sentence.has(stop, "prepositions", "passive") and stop + 1 == len(sentence.words)
            ):
                stop += 1
            return range(noun.start, stop)
    return None


def _outer_cues(sentence: Sentence, span: range) -> list[Phrase]:
    return [cue for cue in sentence.cues if cue.at not in span]


def _asks_value(sentence: Sentence, span: range) -> str | None:
    """ "Where is...?" and "What is the title of...?" need no cue."""
    kinds = [p.meanings[0] for p in sentence.phrases("kinds") if p.at not in span]
    if sentence.asks == "where":
        return "where"
    return next((kind for kind in kinds if kind in ("title", "PLACE", "region")), None)


def _as_question(sentence: Sentence, span: range) -> Sentence:
    """ "The firm for which Ilse works" -> "for which firm Ilse works"."""
    relative = next((n for n in span if sentence.is_relative(n)), None)
    fronted = [relative - 1] if relative and sentence.has(relative - 1, "prepositions") else []
    which = Token(sentence.language.which, "")
    rest = [sentence.tokens[n] for n in span if n != relative and n not in fronted]
    return Sentence([*(sentence.tokens[n] for n in fronted), which, *rest], sentence.language)
