"""Splits clauses that are joined by "and", and copies the words that they share into each."""

from kgbuild.syntax import cues
from kgbuild.syntax.clauses import COMPLEMENTS, anchor, is_dated, is_verbal
from kgbuild.syntax.commitment import shares_auxiliary
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import AUXILIARIES, SUBJECTS, Phrase


def joined_clauses(clause: Phrase) -> list[Phrase]:
    """ "Ada designed and built it." -> "Ada designed it.", "Ada built it." """
    others = [c for c in clause.kids("conj", "parataxis") if is_verbal(c)]
    if not others:
        return [clause]
    parts = [_unlinked(clause.without(*others))]
    lender = parts[0]
    for other in others:
        part = _unlinked(other)
        if other.dep == "conj":
            part = _share_subject(part, lender)
        parts.append(part.as_(clause.dep))
        if part.child(*SUBJECTS) and (other.dep == "conj" or part.child(*COMPLEMENTS)):
            lender = part
    return _share_complements(parts, others)


def _unlinked(clause: Phrase) -> Phrase:
    """Without "and", "not only" and the like. "nor" stays, for it negates."""
    words = words_for(clause.word)
    links = [
        child
        for child in clause.children
        if (child.dep in ("cc", "cc:preconj") and child.word not in words.negative_conjunctions)
        or (child.dep == "advmod" and child.word in words.correlatives)
    ]
    return clause.without(*links)


def _share_subject(clause: Phrase, first: Phrase) -> Phrase:
    subject = first.child(*SUBJECTS)
    if subject is None or clause.child(*SUBJECTS, "expl"):
        return clause
    shared = [subject]
    words = words_for(clause.word)
    later = cues.has(anchor(clause), words.sequence_adverbs, "advmod")
    contrast = cues.has(anchor(clause), words.contrastives, "cc")
    if not (later or contrast or any(map(is_dated, clause.walk()))):
        shared[:0] = [c for c in first.left[: _index(first, subject)] if c.dep == "obl"]
    if shares_auxiliary(anchor(clause), anchor(first)) or _is_bare_participle(clause, first):
        shared += [
            child
            for child in first.left
            if child.dep in AUXILIARIES and not (contrast and child.word.lemma == "do")
            if not (child.dep == "aux:pass" and clause.child("obj"))
        ]
        if not contrast:
            shared += [c for c in first.left if c.dep == "advmod" and c.word in words.negators]
    return clause.add(left=shared)


def _is_bare_participle(clause: Phrase, first: Phrase) -> bool:
    """ "was built and run by Ada", and "Born and raised in Leeds", whose "was" is supplied."""
    helper = first.child("aux:pass")
    passive = helper is not None and (helper.word.i < 0 or clause.child("obl:agent") is not None)
    return passive and not clause.child(*AUXILIARIES)


def _index(clause: Phrase, child: Phrase) -> int:
    return clause.left.index(child) if child in clause.left else 0


def _share_complements(parts: list[Phrase], others: list[Phrase]) -> list[Phrase]:
    """Verbs side by side share what follows the last of them."""
    last = others[-1].word.i
    if others[-1].dep != "conj":
        return parts
    late = [c for c in parts[0].right if c.word.i > last and c.dep in COMPLEMENTS]
    parts[1:] = [
        part.add(right=late) if late and not part.child(*COMPLEMENTS) else part
        for part in parts[1:]
    ]
    for index in range(len(parts) - 2, -1, -1):
        part, following = parts[index], parts[index + 1]
        alike = part.child("aux:pass") is following.child("aux:pass")
        if alike and following.word.i - part.word.i == 2 and not part.child(*COMPLEMENTS):
            parts[index] = part.add(right=[c for c in following.right if c.dep in COMPLEMENTS])
    return parts
