"""Puts a record into words: its evidence as the premise, and its claim as the hypothesis."""

import re
from functools import cache

from kgbuild.core.errors import InputError
from kgbuild.core.records import LANGUAGES, UNNAMED_TYPES, Proposition, Source, Triple
from kgbuild.lang import load
from kgbuild.scoring.verify.nli_pairs import Pair

# Contexts that name a construction, in any language, and are not words of the sentence.
_CONSTRUCTIONS = frozenset({"quotation", "question", "order"})
_KEYS = (
    *("determiner", "negation", "denial", "hedge", "condition", "attribution"),
    *("negated", "possible", "reported", "saying"),
)


class Phrasebook:
    """One language's `hypotheses.toml`."""

    def __init__(self, table: dict[str, str]) -> None:
        self._table = table

    def has(self, kind: str, text: str) -> bool:
        return bool(self._pattern(rf"\b(?:{self._table[kind]})\b").search(text))

    def opens(self, kind: str, text: str) -> bool:
        return bool(self._pattern(rf"(?:{self._table[kind]})\b").match(text))

    def is_determiner(self, text: str) -> bool:
        return bool(self._pattern(self._table["determiner"]).fullmatch(text))

    def frame(self, name: str, clause: str, context: str = "") -> str:
        return self._table[name].format(clause=clause, context=context)

    @staticmethod
    def _pattern(source: str) -> re.Pattern[str]:
        return re.compile(source, re.IGNORECASE | re.VERBOSE)


@cache
def phrasebook(lang: str) -> Phrasebook:
    return Phrasebook(load(lang if lang in LANGUAGES else "en", "hypotheses", _KEYS))


def evidence(record: Triple | Proposition) -> Source:
    if record.source is None or not record.source.text.strip():
        raise InputError(
            f'the record {record.id} has no evidence to verify it against: "source" and its '
            '"text" are needed, as extract and atomize write them'
        )
    return record.source


def language(source: Source) -> str:
    """ "en" for "en-GB" too."""
    return re.split("[-_]", source.lang.lower())[0] or "en"


def pair_of(record: Triple | Proposition) -> Pair:
    """A triple is worded from its own fields, so that an error or an edit in them is seen."""
    source = evidence(record)
    book = phrasebook(language(source))
    premise = " ".join(f"{source.before or ''} {source.text}".split())
    if isinstance(record, Triple):
        clause = _clause(record, premise, book)
    else:
        clause = record.text.strip().removesuffix(".")
    sentence = " ".join(_with_stance(clause, record, book).split())
    end = "" if sentence.endswith((".", "?", "!")) else "."
    return Pair(premise, sentence[:1].upper() + sentence[1:] + end)


def _clause(triple: Triple, premise: str, book: Phrasebook) -> str:
    def argument(label: str, text: str | None, kind: str | None) -> str:
        return text if text and _says_no_more(text, label, kind, premise, book) else label

    parts = [argument(triple.subject, triple.subject_text, triple.subject_type), triple.predicate]
    if triple.object:
        parts.append(argument(triple.object, triple.object_text, triple.object_type))
    for qualifier in triple.qualifiers:
        parts += [qualifier.role or "", argument(qualifier.label, qualifier.text, qualifier.type)]
    return " ".join(filter(None, parts))


def _says_no_more(text: str, label: str, kind: str | None, premise: str, book: Phrasebook) -> bool:
    """Whether the sentence's wording can stand for the label.

    "the plant" can for "plant". "Orlin" can for "Orlin Group" when the premise lacks the full
    name: the model would else take "Group" for a claim with no support.
    """
    if text.lower().endswith(label.lower()) and book.is_determiner(text[: -len(label)].strip()):
        return True
    if kind in UNNAMED_TYPES or label in premise:
        return False
    initials = "".join(word[0] for word in label.split() if word[0].isupper())
    words = [word for word in text.split() if not book.is_determiner(word)]
    short = _words(" ".join(words))
    return bool(short) and (short <= _words(label) or "".join(words).replace(".", "") == initials)


def _with_stance(clause: str, record: Triple | Proposition, book: Phrasebook) -> str:
    """Add what `negated`, `modality` and `context` say and the clause's own words do not."""
    parts = [part for part in (record.context or "").split("; ") if part.strip()]
    worded = [part for part in parts if _is_worded(part, clause, record, book)]
    hedges = [part for part in parts if part not in worded and _can_frame(part, clause, record)]
    if record.negated and not _is_denied(clause, [*worded, *hedges], book):
        # "failed" says all that the negation does; "failed to" is not always in the predicate.
        by_verb = record.modality == "asserted" and worded
        clause = clause if by_verb else book.frame("negated", clause)
    if record.modality == "asserted":
        return clause
    if not hedges and not worded and not book.has("hedge", clause):
        return book.frame("reported" if record.modality == "reported" else "possible", clause)
    for hedge in reversed(hedges):
        clause = _under(hedge, clause, book)
    return clause


def _is_worded(context: str, clause: str, record: Triple | Proposition, book: Phrasebook) -> bool:
    """ "may" is in "Acme may buy Borel", and "the firm plans" in "Acme plans to buy Borel"."""
    if _is_phrase(context, book) or record.modality == "alternative":
        return context.lower() in clause.lower()
    return _words(context.split()[-1]) <= _words(clause)


def _can_frame(context: str, clause: str, record: Triple | Proposition) -> bool:
    """A condition cannot frame itself, nor an "or" one of its sides."""
    if context in _CONSTRUCTIONS or record.modality in ("asserted", "alternative"):
        return False
    if isinstance(record, Triple):
        clause = f"{record.subject_text} {record.predicate} {record.object_text or ''}"
    return not _words(clause) <= _words(context)


def _is_denied(clause: str, contexts: list[str], book: Phrasebook) -> bool:
    sayings = [context for context in contexts if not book.opens("condition", context)]
    negative = any(book.has("negation", text) for text in (clause, *sayings))
    return negative or any(book.has("denial", saying) for saying in sayings)


def _under(context: str, clause: str, book: Phrasebook) -> str:
    if _is_phrase(context, book):
        return f"{context}, {clause}"
    if len(context.split()) == 1:  # an adverb, or a modal verb that the clause has lost
        return clause if book.has("hedge", clause) else book.frame("possible", clause)
    return book.frame("saying", clause, context)


def _is_phrase(context: str, book: Phrasebook) -> bool:
    """ "if it pays" and "according to Ilse" stand by themselves, unlike "Ilse said"."""
    return book.opens("condition", context) or book.opens("attribution", context)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
