"""Finding every clause of a phrase, each with its subject."""

from collections.abc import Iterator

from kgbuild.syntax import asides, clauses, cues, lists
from kgbuild.syntax.clauses import anchor, bare, is_verbal
from kgbuild.syntax.distribution import split_list
from kgbuild.syntax.joined import joined_clauses
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import SUBJECTS, Phrase
from kgbuild.syntax.predication import stance_of

_NOUN_MODIFIERS = frozenset({"acl", "acl:relcl", "amod", "appos", "compound", "nmod"})


def clauses_in(phrase: Phrase) -> list[Phrase]:
    found: list[Phrase] = []
    _visit(phrase, found, set())
    # The propositioner splits the lists of a main clause; it cannot cut inside a restriction.
    return [part for c in found for part in (_distributed(c) if _modifies(c, phrase) else [c])]


def _modifies(clause: Phrase, whole: Phrase) -> bool:
    return clause.word is not whole.word and anchor(clause).dep in ("acl", "acl:relcl", "advcl")


def _distributed(clause: Phrase) -> list[Phrase]:
    parts = split_list(clause)
    return [clause] if parts is None else [some for part in parts for some in _distributed(part)]


def _visit(phrase: Phrase, found: list[Phrase], seen: set[object]) -> None:
    if not is_verbal(phrase):
        _visit_noun(phrase, found, seen)
        return
    parts = joined_clauses(phrase)
    if len(parts) > 1:
        for part in parts:
            _visit(part, found, seen)
        return
    described = asides.described_subject(phrase) if phrase.word.dep == "cop" else []
    if described and described[0].rest:
        _visit(described[0].rest, found, seen)
        _visit(described[0].clause, found, seen)
        return
    if described:
        seen.add(anchor(phrase))  # its modifiers are about the subject
    if phrase.child(*SUBJECTS):
        found.extend(_spread(_located(phrase) if phrase.child("expl") else phrase))
        found.extend(_seats(phrase))
    _visit_dependents(phrase, phrase.child("nsubj", "nsubj:pass"), found, seen)
    for aside in described:
        _visit(aside.clause, found, seen)


def _seats(clause: Phrase) -> list[Phrase]:
    """ "Orlin is an Oslo-based firm" -> "Orlin is in Oslo"."""
    subject, noun = clause.child("nsubj"), clause.child("attr")
    if subject is None or noun is None or noun.word.name or not noun.child("amod"):
        return []
    seat = asides.seat_of(noun.without(*noun.right))
    return [clauses.location(bare(subject), seat)] if seat and stance_of(clause).fact else []


def _visit_dependents(
    clause: Phrase, subject: Phrase | None, found: list[Phrase], seen: set[object]
) -> None:
    for child in clause.children:
        if not child.children and child.word.pos != "VERB":
            continue
        if not is_verbal(child) or child.child(*SUBJECTS):
            _visit(child, found, seen)
        elif child is controlled(clause):
            _visit_dependents(joined_clauses(child)[0], subject, found, seen)
        elif whole := _understood(clause, subject, child):
            _visit(whole, found, seen)
        else:
            _visit(child, found, seen)


def _visit_noun(noun: Phrase, found: list[Phrase], seen: set[object]) -> None:
    # A noun that was copied into a clause of its own comes round again.
    if noun.word in seen:
        return
    seen.add(noun.word)
    inner = []
    if any(child.dep in _NOUN_MODIFIERS for child in noun.children):
        found.extend(asides.regions_of(noun))
        inner = [aside.clause for aside in asides.asides_of(noun)]
    for clause in inner:
        _visit(clause, found, seen)
    made = {clause.word for clause in inner}
    for child in noun.children:
        if child.children and child.word not in made:
            _visit(child, found, seen)


def controlled(clause: Phrase) -> Phrase | None:
    """The "to buy" of "plans to buy": a verb that makes one predicate with the verb above."""
    if clause.child("obj"):
        return None
    candidates = (c for c in clause.kids("xcomp", "ccomp") if is_verbal(c))
    inner = next((c for c in candidates if c.dep == "xcomp" or _is_infinitive(c)), None)
    if inner is None or inner.child(*SUBJECTS):
        return None
    between = [c for c in clause.right if c.dep == "obl:agent" or c.dep == "obl"]
    far = sum(len(c.leaves()) for c in between if c.word.i < inner.word.i) > 4
    return None if far else inner


def _is_infinitive(clause: Phrase) -> bool:
    verbs = (clause, *clause.kids("aux", "aux:pass"))
    return not cues.is_finite(anchor(clause)) and any(
        verb.word.feats.get("VerbForm") == "Inf" for verb in verbs
    )


def _understood(clause: Phrase, subject: Phrase | None, inner: Phrase) -> Phrase | None:
    """ "accused Ada of lying" -> "Ada lying"; "left after selling" -> "Ada selling"."""
    words = words_for(clause.word)
    target = clause.child("obj")
    governs = any(
        anchor(clause) in kind
        for kind in (
            words.reporting,
            words.preventing,
            words.factive,
            words.implicative,
            words.directing,
        )
    )
    adverbial = cues.has(anchor(inner), words.real_markers, "mark")
    if (
        target is not None
        and governs
        and not adverbial
        and (inner.dep == "xcomp" or inner.child("mark"))
    ):
        subject = target
    elif clause.child("aux:pass") and not (governs or adverbial):
        return None  # whoever acts in "was built to carry trains", it may not be the subject
    if not clauses.has_complement(inner):
        return None
    if subject is None or inner.dep not in ("advcl", "xcomp") or cues.is_finite(anchor(inner)):
        return None
    if clauses.is_participle(inner):
        return clauses.participle_clause(bare(subject), inner)
    return inner.without(*inner.kids("case")).add(left=[bare(subject).as_("nsubj")])


def exclusions(clause: Phrase) -> list[Phrase]:
    """ "bought Basko rather than Keller" -> "bought Basko", "bought rather than Keller".

    The second keeps its marker, which is what negates it.
    """
    for noun in clause.kids("nsubj", "nsubj:pass", "obj", "attr", "obl"):
        for rival in noun.kids("conj", "appos", "nmod"):
            if cues.is_excluded(rival.word):
                marker = [] if rival.child("case") and rival.dep != "nmod" else noun.kids("case")
                other = bare(rival).add(left=marker).as_(noun.dep)
                return [clause.replace(noun, noun.without(rival)), clause.replace(noun, other)]
    negators = [c for c in clause.kids("advmod") if c.word in words_for(c.word).negators]
    for noun in clause.kids("obj", "attr", "obl") if negators else ():
        if any(cues.is_correction(member.word) for member in lists.list_members(noun)):
            denied, *meant = lists.items(noun)
            affirmed = clause.without(*negators)
            return [clause.replace(noun, denied), *(affirmed.replace(noun, one) for one in meant)]
    target = clause.child("obj", "attr")
    for rival in clause.kids("obl"):
        if cues.is_excluded(rival.word) and rival.word.child("cop") is None:
            rest = clause.without(rival)
            return [rest, rest.replace(target, bare(rival).as_(target.dep))] if target else [rest]
    return []


def _located(clause: Phrase) -> Phrase:
    """ "There is a plant in Cork" -> "a plant is in Cork"."""
    subject = clause.child("nsubj")
    if subject not in clause.right or subject is None or clause.child(*clauses.COMPLEMENTS):
        return clause
    place = next(
        (c for c in subject.kids("nmod") if c.word.entity and c in subject.right[-1:]), None
    )
    if place is None or cues.has(place.word, words_for(place.word).genitives, "case"):
        return clause
    return clause.replace(subject, subject.without(place)).add(right=[place.as_("obl")])


def _spread(clause: Phrase) -> Iterator[Phrase]:
    """A clause for each verb under "plans to", and for each item after "neither"."""
    inner = controlled(clause)
    if inner is not None:
        for part in joined_clauses(inner):
            marked = part if part.child("mark") else part.add(left=inner.kids("mark"))
            yield from (clause.replace(inner, option) for option in _spread(marked))
        return
    if ruled_out := exclusions(clause):
        yield from ruled_out
        return
    negatives = words_for(clause.word).negative_conjunctions
    for child in clause.kids(*SUBJECTS, "obj", "obl", "attr"):
        if lists.list_members(child) and (
            cues.joined_by(child.word, negatives) or cues.is_excluded(child.word)
        ):
            yield from (clause.replace(child, item) for item in lists.items(child))
            return
    yield clause
