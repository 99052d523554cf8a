"""The evidence on whether a claim is right and clear, as named numbers."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log

from kgbuild.claims.types import Argument, Claim, Unit
from kgbuild.core.records import UNNAMED_TYPES
from kgbuild.parsing.repairs.faults import count_faults
from kgbuild.syntax import cues
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.tree import Word

Features = dict[str, float]
Pairs = Iterator[tuple[str, float]]
_VERBAL = ("VERB", "AUX")
_TOKEN = re.compile(r"\w+|\S")


def features(unit: Unit, claim: Claim, others: Sequence[Claim]) -> Features:
    """`others` are the sentence's claims of the other kind, open or standard."""
    found = {
        "bias": 1.0,
        f"language {unit.analysis.lang}": 1.0,
        **(claim.traits or {}),
        **_of_last_sentence(unit.sentences[0]),
        "several lines": len(unit.sentences) > 1,
        **dict(_of_claim(claim, others)),
        **dict(_of_end("subject", claim.subject, unit)),
        **dict(_of_end("object", claim.object, unit) if claim.object else ()),
    }
    if claim.standard:
        chance = min(claim.confidence, 0.99999)
        found["model's log-odds"] = log(chance / (1 - chance)) / 2
    elif claim.word is not None:
        found |= _of_predicate(claim, claim.word)
    return {name: float(value) for name, value in found.items() if value}


@lru_cache(maxsize=1)
def _of_last_sentence(sentence: Sentence) -> Features:
    """A sentence's claims come one after another."""
    return {name: value for name, value in _of_sentence(sentence) if value}


@lru_cache(maxsize=1)
def _last_text(sentence: Sentence) -> str:
    return sentence.tree.text


def _of_sentence(sentence: Sentence) -> Pairs:
    words = sentence.tree.words
    plain = [word for word in words[1:] if word.text.isalpha() and not word.name]
    yield f"block {sentence.passage.kind}", 1
    yield "words", log(min(len(words), 80) / 20)
    yield "short sentence", len(words) <= 12
    yield "no full stop", not any(word.text[-1] in ".!?" for word in words[-2:])
    yield "starts in lower case", words[0].text.islower()
    yield (
        "root is no verb",
        sentence.tree.root.pos not in _VERBAL and not sentence.tree.root.child("cop"),
    )
    yield "capitals", 2 * sum(word.text[0].isupper() for word in plain) / (len(plain) + 1)
    yield "unattached words", min(2, sum(word.dep == "dep" for word in words))
    yield "brackets", any(word.text in ("(", "[") for word in words)
    yield "semicolons", any(word.text in (";", ":") for word in words[:-1])
    yield "commas", log(1 + sum(word.text == "," for word in words))
    yield "first or second person", any(word.feats.get("Person") in ("1", "2") for word in words)
    yield "faults of the parse", min(3, count_faults(sentence.tree))
    yield "verbs", log(1 + sum(word.pos == "VERB" for word in words))
    yield "conjuncts", log(1 + sum(word.dep == "conj" for word in words))


def _of_claim(claim: Claim, others: Sequence[Claim]) -> Pairs:
    stance = claim.stance
    ends = {end.label for end in claim.arguments[:2]}
    named = [end.type not in UNNAMED_TYPES for end in claim.arguments]
    yield f"relation {claim.relation}", 1
    yield f"modality {stance.modality if stance else None}", 1
    yield "negated", bool(stance and stance.negated)
    if stance and (hedge := (stance.context or "").split()):
        yield f"hedge ends in {_plain(hedge[-1])}", 1
        yield "hedge words", log(1 + len(hedge)) / 2
    yield f"predicate {claim.predicate}", not claim.standard
    for argument in claim.arguments:
        if argument.type in UNNAMED_TYPES:
            yield from ((f"word {word}", 0.5) for word in argument.label.split() if word.islower())
    yield "two readings agree", any(ends <= {a.label for a in other.arguments} for other in others)
    yield "no name", not any(named)
    yield "both ends named", sum(named[:2]) == 2
    yield "resolved references", min(2, len(claim.rests_on))
    yield "qualifier count", min(3, len(claim.qualifiers)) / 2
    for qualifier in claim.qualifiers:
        yield f"qualifier role {qualifier.role}", 1
        yield f"qualifier type {_kind(qualifier)}", 1
    heads = [
        argument.word for argument in claim.arguments if argument.word and argument.word.i >= 0
    ]
    references = [w.reference for head in heads for w in head.subtree() if w.reference]
    yield "a reference is unsure", 2 * max((1 - r.certainty for r in references), default=0)
    yield "spread", log(1 + max(w.i for w in heads) - min(w.i for w in heads)) / 2 if heads else 0


def _of_end(side: str, end: Argument, unit: Unit) -> Pairs:
    tokens = end.label.split()
    named = end.type not in UNNAMED_TYPES
    yield f"{side} type {end.type}", 1
    yield f"{side} words, {_kind(end)}", log(len(tokens) or 1)
    yield f"{side} is one common word", len(tokens) == 1 and not named
    yield f"{side} has a capital", not named and not end.label.islower()
    yield f"{side} has a digit", any(character.isdigit() for character in end.label)
    yield f"{side} has marks", any(mark in end.label for mark in '(),;:"“”')
    yield f"{side} repeats a word", len(set(tokens)) < len(tokens)
    yield f"{side} is reworded", end.label.casefold() not in end.text.casefold()
    yield f"{side} holds a term", not unit.analysis.terms.isdisjoint(tokens)
    yield from _of_edges(side, end, _last_text(unit.sentences[0]))
    word = end.word
    if word is None or word.i < 0:
        return
    yield f"{side} is {word.pos}", 1
    yield f"{side} hangs as {word.dep}", 1
    if word.dep == "conj":
        first = cues.conjuncts_of(word)[0]
        yield f"{side} unlike its list", first.pos != word.pos
        yield f"{side} far in its list", log(1 + abs(word.i - first.i)) / 2
    if word.name is not None:
        yield f"{side} named by the model", word.name.trusted
        yield f"{side} name is lengthened", word.name.antecedent is not None
    elif word.reference is not None:
        yield f"{side} refers by {word.lower}", 1
        yield f"{side} refers to {_kind(end)}", 1
        yield f"{side} reference unsure", 2 * (1 - word.reference.certainty)
    else:
        determiner = word.child("det", "nmod:poss")
        article = determiner.lower if determiner and determiner.pos in ("DET", "PRON") else None
        yield f"{side} noun {word.lemma}", 1
        yield f"{side} determiner {article}, {word.feats.get('Number')}", 1
        below = word.subtree()
        yield f"{side} holds a name", any(other.name for other in below)
        yield f"{side} holds a pronoun", any(w.pos == "PRON" and w.lower in tokens for w in below)
        yield f"{side} loses words", min(2, log(len(below) / (len(tokens) + 1) + 0.5))


def _of_edges(side: str, end: Argument, sentence: str) -> Pairs:
    """A phrase that was cut short shows it in its first and last words, and their neighbours."""
    before, found, after = sentence.partition(end.text or " ")
    if found:
        yield f"{side} follows {_plain(_TOKEN.findall('^' + before[-30:])[-1])}", 1
        yield f"{side} precedes {_plain(_TOKEN.findall(after[:30] + '$')[0])}", 1
    if tokens := end.label.split():
        yield f"{side} starts with {_plain(tokens[0])}", 1
        yield f"{side} ends in {_plain(tokens[-1])}", 1


def _plain(token: str) -> str:
    """Names and numbers would teach only their own documents."""
    return "Name" if token[0].isupper() else "0" if token[0].isdigit() else token


def _of_predicate(claim: Claim, verb: Word) -> Features:
    subject, target = claim.subject.word, claim.object.word if claim.object else None
    found: Features = {
        f"verb {verb.lemma}": 1,
        f"verb form {verb.feats.get('VerbForm')} {verb.feats.get('Tense')}": 1,
        "depth": log(1 + sum(1 for _ in verb.ancestors())),
        "verb has a capital": verb.i > 0 and verb.text[0].isupper(),
    }
    for side, end in (("subject", subject), ("object", target)):
        if end is not None and min(end.i, verb.i) >= 0 and end.tree is verb.tree:
            between = verb.tree.words[min(end.i, verb.i) + 1 : max(end.i, verb.i)]
            found[f"{side} path {_path(end, verb)}"] = 1
            found[f"{side} distance"] = log(1 + len(between)) / 2
            found[f"{side} past a verb"] = any(word.pos == "VERB" for word in between)
            found[f"{side} past a comma"] = any(word.text in ",;:()" for word in between)
    return found


def _path(end: Word, verb: Word) -> str:
    """The labels from an end up to what it shares with the verb, and down to the verb."""
    up, down = [end, *end.ancestors()], [verb, *verb.ancestors()]
    steps = [w.dep for w in up if w not in down][:3], [w.dep for w in down if w not in up][:2]
    return " ".join([*steps[0], "|", *steps[1]])


def _kind(argument: Argument) -> str:
    return argument.type if argument.type in UNNAMED_TYPES else "name"
