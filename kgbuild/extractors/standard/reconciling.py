"""Corrects the edges of the model's names where the parse knows better."""

from collections.abc import Sequence
from dataclasses import replace

from kgbuild.extractors.standard.model import Reading
from kgbuild.extractors.standard.segments import Segment
from kgbuild.extractors.standard.tokens import NAMES
from kgbuild.lang.names import name_words
from kgbuild.parsing.convert.forms import forms_of
from kgbuild.syntax.tree import Word


def reconciled(segment: Segment, reading: Reading) -> Reading:
    """Call it while the parser's own names are still on the tree."""
    tagged = {word for span in reading.mentions for word in segment.words_at(span)}
    moved = {}
    untagged = set(segment.words) - tagged
    for span in (span for span in reading.mentions if span.kind in NAMES):
        words = list(segment.words_at(span))
        if len(words) == 1 and words[0].lower in forms_of(words[0].tree.lang).kinds:
            # German gives every noun a capital: "die Firma Nordfisch" is one firm.
            after = (m for m in reading.mentions if m.start == span.end + 1 and m.kind in NAMES)
            moved[span] = next(after, span._replace(kind="REFERENCE"))
        elif len(words) > 1 and _is_conjunction(words[0]):
            moved[span] = span._replace(start=segment.span_of(words[1:], span.kind).start)
        elif words and (rest := _rest_of_name(words, span.kind, untagged)):
            moved[span] = span._replace(end=segment.span_of(rest, span.kind).end)
    if not moved:
        return reading
    proposals = [
        replace(
            proposal,
            subject=moved.get(proposal.subject, proposal.subject),
            object=moved.get(proposal.object, proposal.object),
            particulars=[(role, moved.get(span, span)) for role, span in proposal.particulars],
        )
        for proposal in reading.proposals
    ]
    mentions = dict.fromkeys(moved.get(span, span) for span in reading.mentions)
    return Reading(reading.text, list(mentions), proposals)


def _is_conjunction(word: Word) -> bool:
    """The "Si" of "Si Orlin compra Basko" has a capital only because it opens the sentence."""
    return word.i == 0 and word.name is None and word.dep in ("mark", "cc", "cc:preconj")


def _rest_of_name(words: Sequence[Word], kind: str, untagged: set[Word]) -> list[Word]:
    """A surname or a legal form that the parser joined to the name, and the model passed over."""
    last, rest = words[-1], []
    for word in last.name.words if last.name and last.name.type == kind else ():
        if word.i > last.i:
            if word not in untagged or not _may_end_a_name(word.text, kind):
                break
            rest.append(word)
    return rest


def _may_end_a_name(text: str, kind: str) -> bool:
    if kind == "PERSON":
        return text.istitle() and text.isalpha()
    form = text.replace(".", "").replace("/", "")
    initials = form.isupper() and len(form) == 2
    return kind == "ORG" and (initials or form.lower() in name_words().lists.legal_forms)
