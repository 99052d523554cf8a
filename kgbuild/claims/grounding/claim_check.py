"""A model's claim, checked against the source and given the source's labels and stance."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from kgbuild.claims.grounding.arguments import Match, matches, relabelled
from kgbuild.claims.grounding.lookup import around, distance, index_of, passed_over, pieces
from kgbuild.claims.grounding.source_stance import merged, stance_on, weakest
from kgbuild.claims.grounding.voice import is_swapped
from kgbuild.claims.recording import set_aside
from kgbuild.claims.types import Argument, Claim, Found, Unit
from kgbuild.core.stance import Stance
from kgbuild.syntax import cues
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import AUXILIARIES, SUBJECTS, is_clause
from kgbuild.syntax.rendering import join_words
from kgbuild.syntax.tree import Word, place

_PREDICATES = ("VERB", "NOUN", "ADJ", "PROPN", "AUX")
# Of an argument's mentions in one sentence, so many are weighed.
_MENTIONS = 4
# A schema's label need not say which way it runs, so one against the verb is only doubted.
_AGAINST_THE_VERB = 0.3


@dataclass(frozen=True, slots=True)
class _Reading:
    """Where one sentence has a claim's predicate and each of its arguments, if it has them."""

    sentence: Sentence
    predicate: Word | None
    arguments: tuple[Match | None, ...]

    @property
    def words(self) -> list[Word]:
        return [word for match in self.arguments if match for word in match.words]

    @property
    def support(self) -> float:
        # A subject is often named only in an earlier sentence, so it counts for less.
        subject, *others = self.arguments
        return bool(subject) + 1.5 * bool(self.predicate) + 2 * sum(map(bool, others))


def ground(unit: Unit, claims: Sequence[Claim]) -> list[Found]:
    """The claims that the source bears out. The others are set aside, with the reason."""
    found = []
    for claim in claims:
        outcome = _grounded(unit, claim)
        if isinstance(outcome, str):
            target = claim.object.text if claim.object else None
            said = {"subject": claim.subject.text, "predicate": claim.predicate, "object": target}
            set_aside(unit, "extractor", outcome, **said)
        else:
            found.append(outcome)
    return found


def _grounded(unit: Unit, claim: Claim) -> Found | str:
    if name := _foreign_name(claim, unit):
        return f'"{name}" is not in the source'
    reading = max((_read(claim, s) for s in unit.sentences), key=lambda r: r.support)
    home = reading.sentence
    placed = []
    for argument, match in zip(claim.arguments, reading.arguments, strict=True):
        if not (match := match or _elsewhere(argument, unit, home)):
            return f'"{argument.text}" is not in the source'
        placed.append(match)
    if not any(reading.arguments):
        return "the sentence has none of its arguments"
    if fault := _omission(claim, reading, placed) or _substitution(reading):
        return fault
    swapped = _is_swapped(claim, reading)
    if swapped and not _is_of_a_schema(claim):
        return "the source has its subject and object the other way round"
    stance = _stance(claim, reading, placed)
    if claim.stance and claim.stance.negated and not stance.negated:
        return "the source does not have its negation"
    rests_on = [match.head for match in placed if match.sentence.index < home.index]
    subject, *others = (
        relabelled(argument, match, rests_on, _restricts(match, reading) if not n else None)
        for n, (argument, match) in enumerate(zip(claim.arguments, placed, strict=True))
    )
    target = others.pop(0) if claim.object else None
    if target and target.label == subject.label:
        return "its two ends are one and the same"
    last = max(home.index, *(match.sentence.index for match in placed))
    return replace(unit, sentences=tuple(unit.analysis.sentences[home.index : last + 1])), replace(
        claim,
        subject=subject,
        predicate=claim.predicate if stance.fact else _with_auxiliaries(claim.predicate, reading),
        object=target,
        qualifiers=tuple(others),
        confidence=claim.confidence
        * (_AGAINST_THE_VERB if swapped else _closeness(reading, placed)),
        stance=stance,
        word=reading.predicate,
        rests_on=tuple(rests_on),
    )


def _foreign_name(claim: Claim, unit: Unit) -> str | None:
    """A name or number that a model has put into its predicate: "sold Nokia to"."""
    names = [t for t in claim.predicate.split()[1:] if t.istitle() or t[0].isdigit()]
    indexes = [index_of(sentence) for sentence in unit.sentences] if names else []
    for name in names:
        if not all(any(index.matching(piece) for index in indexes) for piece in pieces(name)):
            return name
    return None


def _read(claim: Claim, sentence: Sentence) -> _Reading:
    """Of the ways to find the claim in this sentence, the one whose parts are closest."""
    options = [matches(argument, sentence)[:_MENTIONS] for argument in claim.arguments]
    verbs = _predicate_words(claim, sentence)[: 2 * _MENTIONS]

    def readings(ends: Sequence[Match | None]) -> list[tuple[float, Word | None]]:
        heads = [end.head for end in ends if end]
        free = [v for v in verbs if not any(end and v in end.words for end in ends)]
        apart = (distance(heads[0], heads[-1]) or 100) if len(heads) > 1 else 0
        # The object says best which of two like verbs is meant.
        return [
            (apart / 2 + sum(n * distance(verb, head) for n, head in enumerate(heads, 1)), verb)
            for verb in free
        ] or [(50.0 + apart, None)]

    choices: list[list[Match | None]] = [[*some] or [None] for some in options[:2]]
    ways = product(*choices)
    _, verb, ends = min(
        ((cost, verb, ends) for ends in ways for cost, verb in readings(ends)), key=lambda w: w[0]
    )
    centre = verb or next((end.head for end in reversed(ends) if end), sentence.tree.root)
    further = (min(o, key=lambda m: distance(m.head, centre), default=None) for o in options[2:])
    return _Reading(sentence, verb, (*ends, *further))


def _predicate_words(claim: Claim, sentence: Sentence) -> list[Word]:
    """The words of the source that the head of the claim's predicate may be."""
    if claim.word is None:
        return []
    index = index_of(sentence)
    keys = pieces(claim.word.text)[-1:] + pieces(claim.word.lemma)[-1:]
    found = dict.fromkeys(word for key in keys for word in index.matching(key))
    return [
        word
        for word in found
        if word.pos in _PREDICATES and word.dep not in ("cop", *AUXILIARIES) and not word.name
    ]


def _elsewhere(argument: Argument, unit: Unit, home: Sentence) -> Match | None:
    """The argument in another sentence that the model saw, or of the same passage."""
    seen = sorted(unit.sentences, key=lambda s: (s.index > home.index, abs(s.index - home.index)))
    for sentence in dict.fromkeys([*seen, *around(unit.analysis, home)]):
        if found := matches(argument, sentence):
            return found[0]
    return None


def _omission(claim: Claim, reading: _Reading, placed: Sequence[Match]) -> str | None:
    """A lost word that no stance makes up for: "former" chair, or said it did "not" close."""
    said = pieces(" ".join([claim.predicate, *(argument.text for argument in claim.arguments)]))
    words = words_for(placed[0].head)
    roles = [m.head for m in placed[1:2] if m.head.child("cop") or m.head.dep == "appos"]
    roles += filter(None, [reading.predicate])
    lost = [c for role in roles for c in role.kids("amod", "compound") if c in words.privative]
    for match in placed:
        if reading.predicate and is_clause(match.head) and match.head.head is reading.predicate:
            lost += [c for c in match.head.kids("advmod") if c in words.negators]
    for word in lost:
        if not any(key in said for key in (*pieces(word.text), word.lemma)):
            return f'it leaves out "{word.text}"'
    return None


def _substitution(reading: _Reading) -> str | None:
    """A name from another sentence may stand for a pronoun, but not for another name."""
    roles = zip(reading.arguments, (SUBJECTS, ("obj",)), strict=False)
    deps = [dep for match, some in roles if match is None for dep in some]
    other = reading.predicate and passed_over(reading.predicate, reading.words, deps)
    return f'the source says this of "{other.text}"' if other else None


def _is_swapped(claim: Claim, reading: _Reading) -> bool:
    subject, target, *_ = *reading.arguments, None
    if not (reading.predicate and subject and target and claim.object):
        return False
    return is_swapped(claim, reading.predicate, subject.head, target.head)


def _is_of_a_schema(claim: Claim) -> bool:
    """Only a closed extractor gives typed arguments that are no words of a parse."""
    return bool(claim.subject.type) and claim.subject.word is None


def _stance(claim: Claim, reading: _Reading, placed: Sequence[Match]) -> Stance:
    places = [(match.head, match.words) for match in reading.arguments if match]
    stance = stance_on(reading.predicate, places)
    if reading.predicate is not None:
        return stance
    sentences = dict.fromkeys(match.sentence for match in placed)
    if len(sentences) > 1:
        stance = merged(stance, weakest([sentence.tree for sentence in sentences]))
    # The source's verb is not known, so a hedge in the model's words may be a true one.
    return merged(stance, claim.stance.hedge) if claim.stance else stance


def _restricts(subject: Match, reading: _Reading) -> list[Word]:
    """The words that the claim makes use of besides its subject."""
    heads = [match.head for match in reading.arguments if match and match is not subject]
    return [*heads, *filter(None, [reading.predicate])]


def _with_auxiliaries(predicate: str, reading: _Reading) -> str:
    """Where a model says "bought" for "did not buy", the predicate takes the source's words."""
    verb, subject = reading.predicate, reading.arguments[0]
    if verb is None or subject is None or verb.pos != "VERB":
        return predicate
    negators = words_for(verb).negators
    group = [
        c for c in verb.children if c.dep in AUXILIARIES or (c.dep == "advmod" and c in negators)
    ]
    said = predicate.split()
    lacking = any(not set(pieces(word.text)) <= set(pieces(predicate)) for word in group)
    if not lacking or cues.subject_of(verb) is not subject.head:
        return predicate
    prepositions = {word.lower for word in verb.tree.words if word.pos == "ADP"}
    ending = [token for token in said[1:] if token.lower() in prepositions]
    return " ".join([join_words(sorted([verb, *group], key=place)), *ending])


def _closeness(reading: _Reading, placed: Sequence[Match]) -> float:
    """Less than 1 for each way in which the claim strays from the sentence."""
    factor = 1.0 if reading.predicate else 0.8
    # The parser gives the verb to someone else. Either it or the model is wrong.
    if reading.predicate and passed_over(reading.predicate, reading.words, ("nsubj",)):
        factor = 0.5
    for match in placed[:2]:
        factor *= (1.0 if match.exact else 0.9) * (
            1.0 if match.sentence is reading.sentence else 0.7
        )
    heads = [match.head for match in reading.arguments[:2] if match]
    heads += filter(None, [reading.predicate])
    reach = max((distance(head, heads[-1]) for head in heads), default=0)
    return factor * 0.95 ** max(0, reach - 1)
