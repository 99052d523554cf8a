"""Builds claims from an engine's strings, and parses them for their relation key and roles."""

from collections.abc import Sequence
from dataclasses import replace

from kgbuild.claims.grounding.lookup import index_of, pieces
from kgbuild.claims.types import Argument, Claim
from kgbuild.core.stance import Stance
from kgbuild.extractors.rules.clause_claims import claims_of
from kgbuild.extractors.rules.walk import clauses_in
from kgbuild.syntax.analysis import Analysis
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import AUXILIARIES, Phrase
from kgbuild.syntax.tree import Word


def bare_claim(row: Sequence[str], confidence: float, relation: str = "") -> Claim:
    """From subject, predicate, object (which may be empty) and any further arguments."""
    subject, predicate, target, *further = row
    return Claim(
        subject=Argument(subject, "", subject),
        predicate=predicate,
        object=Argument(target, "", target) if target else None,
        relation=relation,
        confidence=confidence,
        qualifiers=tuple(Argument(text, "", text) for text in further),
    )


def as_sentence(claim: Claim) -> str:
    further = [argument.text for argument in claim.arguments[1:]]
    return " ".join([claim.subject.text, claim.predicate, *further]) + "."


def worded(claim: Claim, parse: Analysis) -> Claim:
    """The claim with its predicate's head, relation key and own negation, and its roles.

    `parse` is that of `as_sentence(claim)`. The key is the rules' own where they read the same
    predicate, so that all engines agree on it.
    """
    claim = _with_roles(claim, parse)
    wanted = pieces(claim.predicate)
    runs = [run for s in parse.sentences for run in index_of(s).whole(wanted)]
    later = [run for run in runs if run[0].start >= len(claim.subject.text)]
    words = (later or runs or [[]])[0]
    content = [word for word in words if _carries_meaning(word)]
    if len(words) > 1 and words[-1].pos == "DET":  # the rules leave the "a" of "is a" to the object
        wanted = wanted[:-1]
    heads = [w for w in content if w.pos == "VERB"] or [w for w in content if w.pos != "ADP"]
    same = [
        other
        for sentence in parse.sentences
        for clause in clauses_in(Phrase.of(sentence.tree))
        for other in claims_of(clause)
        if pieces(other.predicate) == wanted
    ]
    key = same[0].relation if same and not _is_bare_participle(words) else _key(words, content)
    negated = any(
        w in words_for(w).negators and w not in words_for(w).false_negators for w in words
    )
    return replace(
        claim,
        relation=claim.relation or key or "_".join(wanted),
        word=heads[-1] if heads else None,
        stance=Stance(negated=negated and not claim.relation),
    )


def _with_roles(claim: Claim, parse: Analysis) -> Claim:
    """A qualifier's preposition is its role; an object's belongs to the predicate."""
    prepositions = {w.lower for s in parse.sentences for w in s.tree.words if w.pos == "ADP"}

    def parted(argument: Argument) -> Argument:
        first, _, rest = argument.text.partition(" ")
        if argument.type or not rest or first not in prepositions:
            return argument
        return Argument(rest, "", rest, role=first)

    qualifiers = tuple(map(parted, claim.qualifiers))
    target = claim.object and parted(claim.object)
    if target is None and qualifiers:
        target, qualifiers = qualifiers[0], qualifiers[1:]
    predicate = f"{claim.predicate} {target.role}" if target and target.role else claim.predicate
    return replace(claim, predicate=predicate, object=target, qualifiers=qualifiers)


def _carries_meaning(word: Word) -> bool:
    empty = word.pos in ("AUX", "DET", "PUNCT", "PART") or word.dep in ("cop", *AUXILIARIES)
    return not empty and word not in words_for(word).negators


def _is_bare_participle(words: Sequence[Word]) -> bool:
    """ "born in" and "founded by", with the auxiliary left out."""
    if len(words) != 2 or words[1].pos != "ADP":
        return False
    return words[0].feats.get("VerbForm") == "Part" and words[0].feats.get("Tense") != "Pres"


def _key(words: Sequence[Word], content: Sequence[Word]) -> str:
    """From the last verb on: "plans to sell to" gives `sell_to`, and "was born in" `born_in`."""
    start = max((n for n, word in enumerate(content) if word.pos == "VERB"), default=0)
    passive = any(word.dep == "aux:pass" for word in words) or _is_bare_participle(words)
    parts = [w.lemma if w.pos == "VERB" and not passive else w.lower for w in content[start:]]
    return "_".join(parts or [word.lemma for word in words if word.pos == "AUX"])
