"""Whether the text states a proposed relation as a fact.

The parse decides. The model may add a hedge that the parse does not show, as in "its bid for
Basko", and may clear a title or an apposition that a wrong parse hung on a hedged verb.
"""

from collections.abc import Mapping, Sequence
from functools import reduce

from kgbuild.claims.grounding.source_stance import merged, stance_on
from kgbuild.core.stance import ASSERTED, Stance
from kgbuild.extractors.standard.tokens import word_list
from kgbuild.syntax import cues
from kgbuild.syntax.commitment import aside_stance, clause_stance, stance_at
from kgbuild.syntax.hedges import own_stance
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import SUBJECTS, is_clause
from kgbuild.syntax.tree import Word

# A noun of one of these may name what never happened: "denied the takeover of Basko". The other
# relations hold whatever is said of their nouns: "did not meet Orlin's chair Anna Roth".
_EVENTS = frozenset({
    "acquired", "merged_with", "invested_in", "paid", "met_with", "wrote_to", "won", "sued",
    "penalised", "took_part_in",
})  # fmt: skip
_SURELY_PLAIN, _LIKELY = 0.02, 0.5


def stance_of(relation: str, ends: Sequence[Sequence[Word]], marks: Mapping[str, float]) -> Stance:
    """`ends` are the words of the ends that have any."""
    heads = [_head(words) for words in ends]
    if heads[0].tree is not heads[-1].tree:
        heads, ends = heads[-1:], ends[-1:]
    path, top = _path(heads)
    clauses = [word for word in path if is_clause(word) and not word.name]
    if (
        top in heads
        and len(heads) > 1
        and not any(w.dep in SUBJECTS and w.head is top for w in path)
    ):
        clauses = [
            word for word in clauses if word is not top
        ]  # "is the head of Orlin's unit Basko"
    if not clauses:
        stance = _of_phrase(relation, path, top, heads)
    elif _side_by_side(ends, heads) and marks["hedged"] + marks["negated"] < _SURELY_PLAIN:
        stance = ASSERTED
    else:
        stance = _of_clauses(clauses, heads, ends, marks)
    stance = reduce(merged, map(_of_noun, dict.fromkeys([*path, *_governor(top, clauses)])), stance)
    if stance.fact and max(marks["hedged"], marks["negated"]) > _LIKELY:
        return Stance(False, "possible", top.lower if not top.name else None)
    return stance


def _head(words: Sequence[Word]) -> Word:
    return min(reversed(words), key=lambda word: sum(1 for _ in word.ancestors()))


def _path(heads: Sequence[Word]) -> tuple[list[Word], Word]:
    """The words that join the ends, and the highest of them. A lone end reaches to its verb."""
    lines = [[head, *head.ancestors()] for head in heads]
    if len(lines) == 1:
        top = next(filter(is_clause, lines[0]), lines[0][-1])
    else:
        top = next(word for word in lines[0] if word in lines[1])
    return [word for line in lines for word in line[: line.index(top) + 1]], top


def _side_by_side(ends: Sequence[Sequence[Word]], heads: Sequence[Word]) -> bool:
    """As in "Orlin Inc., a Delaware corporation", whatever the parser made of it."""
    if len(ends) == 1:
        return False
    first, second = sorted(ends, key=lambda words: words[0].i)
    between = first[0].tree.words[first[-1].i + 1 : second[0].i]
    if any(word.pos in ("VERB", "AUX", "CCONJ") or word.lower == "as" for word in between):
        return False
    return heads[0].head is not heads[1].head and any(w.text in ",(" for w in between)


def _of_clauses(
    clauses: Sequence[Word],
    heads: Sequence[Word],
    ends: Sequence[Sequence[Word]],
    marks: Mapping[str, float],
) -> Stance:
    """The innermost clauses speak: they inherit what the outer ones do to them."""
    inner = [c for c in dict.fromkeys(clauses) if not any(c in o.ancestors() for o in clauses)]
    places = list(zip(heads, ends, strict=True))
    stances = [
        own_stance(clause)
        if _is_announced(clause, heads) and marks["hedged"] < _LIKELY
        else stance_on(clause, places)
        for clause in inner
    ]
    stance = reduce(merged, stances)
    if stance.negated and marks["negated"] < _SURELY_PLAIN and not _are_arguments(heads, inner):
        return Stance(False, "possible", stance.context)  # something is denied, but hardly this
    return stance


def _is_announced(clause: Word, heads: Sequence[Word]) -> bool:
    """ "Orlin announced that it has bought Basko": a party makes its own act known."""
    verb = clause.head
    if verb is None or clause.dep != "ccomp" or not cues.is_finite(clause):
        return False
    if verb.lemma not in word_list(verb.tree.lang, "announcing") or not clause_stance(verb).fact:
        return False
    speaker, actor = cues.subject_of(verb), cues.subject_of(clause)
    return speaker is not None and (speaker in heads or (actor is not None and actor.pos == "PRON"))


def _are_arguments(heads: Sequence[Word], clauses: Sequence[Word]) -> bool:
    return any(head.head in clauses or head in clauses for head in heads[-1:])


def _of_phrase(relation: str, path: Sequence[Word], top: Word, heads: Sequence[Word]) -> Stance:
    asides = [aside_stance(word) for word in path if word.dep == "appos" and word is not top]
    if relation in _EVENTS and not asides and top not in heads:
        return stance_at(top)
    return reduce(merged, asides, ASSERTED)


def _governor(top: Word, clauses: Sequence[Word]) -> list[Word]:
    """The "talks" of "talks on a merger of Orlin and Basko"."""
    return [top.head] if top.head and not clauses and not top.name and top.dep == "nmod" else []


def _of_noun(word: Word) -> Stance:
    """ "the alleged chief of", "the proposed merger with", "its bid for"."""
    words = words_for(word)
    for modifier in word.kids("amod", "compound"):
        if not modifier.name and modifier in words.hearsay_adjectives:
            return Stance(False, "reported", modifier.lower)
        if not modifier.name and modifier in words.doubt_adjectives:
            return Stance(False, "possible", modifier.lower)
    if word.pos == "NOUN" and not word.name and word.lemma in word_list(word.tree.lang, "plans"):
        return Stance(False, "possible", word.lower)
    return ASSERTED
