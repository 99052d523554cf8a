"""Flags each fact that another sentence negates, for a time at which the fact is said to hold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from kgbuild.core.spelling import words
from kgbuild.graph import words as lists
from kgbuild.graph.model import Claim
from kgbuild.graph.placing import noun
from kgbuild.graph.qualifiers import Particulars, particulars
from kgbuild.schema.standard import EITHER_ORDER
from kgbuild.values.iso import checked, precedes

# Many facts and many denials of one thing are all flagged, but not all linked to each other.
MOST_LINKS = 20


class _Side:
    """A claim in one of its wordings. `claim` is the edge that gets the flag."""

    def __init__(self, claim: Claim, said: Claim) -> None:
        self.claim, self.said, self.period = claim, said, claim.period

    @cached_property
    def particulars(self) -> Particulars:
        """All but the dates that `period` has."""
        details = (d for d in self.said.details if not isinstance(d.value, str))
        return particulars(details, self.said.lang)

    @cached_property
    def sentences(self) -> frozenset[object]:
        return frozenset((s.doc, s.start, s.text) for s, _ in self.claim.quotations())

    @cached_property
    def written(self) -> str | None:
        """The date of the latest document that says it."""
        dates = (checked(triple.source.date) for triple in self.claim.evidence if triple.source)
        return max(filter(None, dates), default=None)

    @cached_property
    def wording(self) -> str:
        best = next(iter(self.claim.wordings), self.said)
        return f" {' '.join(words(best.wording))} "

    def says(self, cues: dict[str, frozenset[str]]) -> bool:
        return any(f" {cue} " in self.wording for cue in cues.get(self.said.lang, ()))

    @cached_property
    def ceased(self) -> bool:
        return (self.period.ended and not self.period.end) or self.says(lists.NO_LONGER)

    @cached_property
    def past(self) -> bool:
        """ "Owned" or "was the owner of", as against "owns" and "is owned by"."""
        first = self.wording.split()[0] if self.wording.strip() else ""
        return self.says(lists.PAST) or (self.said.lang == "en" and first.endswith("ed"))


def flag_conflicts(claims: Sequence[Claim]) -> None:
    """A negation, or the report of a denial, counts. The time taken is linear in the claims."""
    denials: dict[object, list[_Side]] = defaultdict(list)
    for claim in claims:
        if claim.negated and claim.modality in ("asserted", "reported"):
            for topic, said in _topics(claim):
                denials[topic].append(_Side(claim, said))
    facts: dict[object, list[_Side]] = defaultdict(list)
    subjects = {side.said.subject for sides in denials.values() for side in sides}
    for claim in claims if denials else ():
        if claim.fact and (claim.standard or claim.subject in subjects):
            for topic, said in _topics(claim):
                if topic in denials:
                    facts[topic].append(_Side(claim, said))
    found: dict[Claim, dict[Claim, None]] = defaultdict(dict)
    for topic, sides in facts.items():
        for denial, fact in _candidates(denials[topic], sides):
            if _contradicts(denial, fact):
                found[fact.claim][denial.claim] = found[denial.claim][fact.claim] = None
    for claim, others in found.items():
        claim.conflicts = tuple(others)


def _topics(claim: Claim) -> Iterator[tuple[object, Claim]]:
    """Two documents' "the plant" are two nodes, but one firm's closing it is one question."""
    for said in (claim, *claim.wordings):
        target = said.object
        loose = target is not None and target.type in ("CONCEPT", "DATE")
        end = noun(target.label) if target and loose else target
        if said.standard in EITHER_ORDER:
            yield (said.standard, frozenset({said.subject, end})), said
        else:
            yield (said.subject, said.standard or said.relation, end), said


def _candidates(denials: list[_Side], facts: list[_Side]) -> Iterator[tuple[_Side, _Side]]:
    """Each denial with the facts that share its rarest particular, or its date."""
    index: dict[object, list[_Side]] = defaultdict(list, {None: facts})
    for fact in facts:
        day = fact.period.date or ""
        for known in (*fact.particulars, *{day[:4], day[:7], day} - {""}):
            index[known].append(fact)
    spans = [fact for fact in facts if fact.period.start or fact.period.end][:MOST_LINKS]
    asked: dict[object, int] = defaultdict(int)
    for denial in denials:
        date = denial.period.date
        keys: list[object] = [date] if date else [*sorted(denial.particulars), None]
        key = min(keys, key=lambda key: len(index[key]))
        asked[key] += 1
        sides = index[key] if asked[key] <= MOST_LINKS else index[key][:MOST_LINKS]
        yield from ((denial, fact) for fact in (*sides, *(spans if date else ())))


def _contradicts(denial: _Side, fact: _Side) -> bool:
    """ "Did not sell it to Orlin" leaves "sold it to Borel" standing."""
    if not denial.particulars <= fact.particulars or not _same_time(denial, fact):
        return False
    return fact.claim.inferred or len(fact.sentences) != 1 or fact.sentences != denial.sentences


def _same_time(denial: _Side, fact: _Side) -> bool:
    denied, held = denial.period, fact.period
    if denied.date and not denial.ceased:
        if held.start or held.end:
            return held.holds_at(denied.date)
        return (held.date or "").startswith(denied.date)
    if denied.start or denied.end or denied.date:
        # "Stopped in 2015" denies it from then on.
        start = denied.start or denied.date
        first, last = held.start or held.date, held.end or held.date
        if not (first or last):
            return False
        return not (start and last and not precedes(start, last)) and not (
            denied.end and first and not precedes(first, denied.end)
        )
    if not (denial.ceased or denial.says(lists.PRESENT)) or denial.says(lists.NEVER):
        return True
    # It is denied only for the time of writing.
    now = denial.written
    if held.ended or held.end:
        return bool(now and held.end and precedes(now, held.end) and held.holds_at(now))
    if now and (not held.holds_at(now) or (fact.written and precedes(fact.written, now))):
        return False
    return not (denial.ceased and (held.date or fact.past))
