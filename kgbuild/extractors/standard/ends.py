"""From a mention to what it stands for in its document."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from kgbuild.claims.types import Argument
from kgbuild.core.records import UNNAMED_TYPES
from kgbuild.extractors.standard.heads import SAME
from kgbuild.extractors.standard.model import Reading
from kgbuild.extractors.standard.segments import Segment
from kgbuild.extractors.standard.tokens import NAMES, OWNER, UNSPOKEN, Span
from kgbuild.references import country_of
from kgbuild.syntax.analysis import Analysis
from kgbuild.syntax.tree import Reference, Word

_VALUE_TYPES = {"DATE": "DATE", "MONEY": "NUMBER", "SHARE": "NUMBER", "TITLE": "CONCEPT"}
_SURELY_SAME = 0.7


@dataclass(frozen=True, slots=True)
class End:
    argument: Argument
    words: Sequence[Word]
    antecedent: Word | None = None
    certainty: float = 1.0
    named: bool = True  # the sentence itself names it


class Ends:
    """A term that the model saw defined serves where reference resolution saw none."""

    def __init__(self, analysis: Analysis, readings: Iterable[tuple[Segment, Reading]]) -> None:
        self._analysis = analysis
        self._defined: dict[str, Reference] = {}
        for segment, reading in readings:
            for proposal in reading.proposals:
                term, name = proposal.subject, proposal.object
                defines = proposal.relation == SAME and proposal.probability >= _SURELY_SAME
                if defines and term.kind == "REFERENCE" and name.kind in NAMES:
                    words = segment.words_at(name)
                    meaning = self._name(segment.wording(name), name.kind, words)
                    meaning = Reference(meaning.label, meaning.type, words[-1])
                    if segment.wording(term)[0].isupper():
                        self._defined.setdefault(segment.wording(term), meaning)

    def find(self, segment: Segment, span: Span, near: Span, wanted: Sequence[str]) -> End | None:
        """`near` is the fact's other end, and `wanted` the types that a reference may have here."""
        text, words = segment.wording(span), segment.words_at(span)
        named = span.kind not in (OWNER, UNSPOKEN, "PRONOUN", "REFERENCE")
        if span.kind == OWNER:
            meaning = self._analysis.owner
        elif span.kind == UNSPOKEN:
            meaning = _dropped_subject(segment.words_at(near))
        elif not words:
            return None
        elif span.kind in _VALUE_TYPES:
            meaning = Reference(text.strip("()[],; "), _VALUE_TYPES[span.kind])
        elif span.kind == "DEMONYM":
            country = country_of(text, self._analysis.lang)
            meaning = Reference(country, "PLACE") if country else Reference(text, "OTHER")
            meaning = self._analysis.names.get(meaning.label.casefold(), meaning)
        elif named:
            meaning = self._name(text, span.kind, () if segment.is_in_a_compound(span) else words)
        else:
            meaning = self._referent(text, words)
        if meaning is None:
            return None
        fits = not wanted or meaning.type in (*wanted, "OTHER")
        if not named and (meaning.type in UNNAMED_TYPES or not fits):
            if span.kind == OWNER:
                return None
            meaning = Reference(text or meaning.label, "UNRESOLVED")
        argument = Argument(
            meaning.label, meaning.type, text or meaning.label, word=words[-1] if words else None
        )
        return End(argument, words, meaning.antecedent, meaning.certainty, named)

    def as_worded(self, country: End) -> End:
        """ "a Dutch painter" is a citizen of the Netherlands only if the document has that name."""
        argument = country.argument
        if argument.label.casefold() in self._analysis.names:
            return country
        return replace(country, argument=replace(argument, label=argument.text))

    def _name(self, text: str, kind: str, words: Sequence[Word]) -> Reference:
        name = words[0].name if words else None
        if name is not None and name.words == list(words):
            return Reference(name.label, name.type, name.antecedent)
        known = self._analysis.names.get(text.casefold())
        return known if known and known.type not in UNNAMED_TYPES else Reference(text, kind)

    def _referent(self, text: str, words: Sequence[Word]) -> Reference:
        meanings = [
            *(word.reference for word in reversed(words)),
            self._analysis.names.get(text.casefold()),
            self._defined.get(text),
        ]
        named = (m for m in meanings if m and m.type not in UNNAMED_TYPES)
        return next(named, Reference(text, "UNRESOLVED"))


def _dropped_subject(near: Sequence[Word]) -> Reference | None:
    """That of the nearest verb above the other end, or else the sentence's first."""
    verbs = [*near[0].ancestors(), *near[0].tree.words] if near else []
    return next((verb.dropped for verb in verbs if verb.dropped), None)
