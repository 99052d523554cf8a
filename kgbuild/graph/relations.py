"""Normalises the different wordings of a relation to one key."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

from kgbuild.core.records import UNNAMED_TYPES, VALUE_TYPES, Triple
from kgbuild.graph import words as lists
from kgbuild.graph.model import Statement, Term
from kgbuild.graph.name_parts import Words, words

_AGREEMENT = {"fr": r"(?<=[eiuts])(es|e)$|(?<=[eut])s$", "es": "[oa]s?$", "pt": "[oa]s?$"}
_AGREEMENT["it"] = "[oaie]$"


def orient(
    triples: Sequence[Triple], fixed: Collection[str], actives: Collection[str] = ()
) -> list[Statement]:
    """Give each record its canonical relation, and turn passives round to join their actives.

    A passive is turned only when the corpus, or `actives`, has its active. Standard relations and
    the keys in `fixed` stay as they are.
    """
    relations = [t.relation if t.standard or t.relation in fixed else canonical(t) for t in triples]
    known = {_plain(relation): relation for relation in sorted({*relations, *actives})}
    found: dict[tuple[str | None, ...], str | None] = {}
    statements = []
    for triple, relation in zip(triples, relations, strict=True):
        head = Term(triple.subject, triple.subject_type, triple.subject_text)
        if triple.object is None:
            statements.append(Statement(triple, relation, False, head, None))
            continue
        tail = Term(triple.object, triple.object_type or "OTHER", triple.object_text or "")
        lang = triple.source.lang if triple.source else "en"
        if (key := (relation, lang, triple.lemma, triple.voice)) not in found:
            forms = () if relation in fixed else _actives(triple, relation, lang)
            found[key] = next((known[form] for form in forms if form in known), None)
        # In "was increased by 5%" the value is no agent.
        if (active := found[key]) and not triple.standard and tail.type not in VALUE_TYPES:
            statements.append(Statement(triple, active, True, tail, head))
        else:
            statements.append(Statement(triple, relation, False, head, tail))
    return statements


def _actives(triple: Triple, relation: str, lang: str) -> Iterable[Words]:
    """Older records, and those of some engines, have no voice, so theirs is guessed."""
    if triple.voice is None or triple.lemma is None:
        return active_forms(relation, lang)
    return [_plain(triple.lemma)] if triple.voice == "passive" else []


@lru_cache(maxsize=1 << 12)
def _plain(relation: str) -> Words:
    return words(relation.replace("_", " "))


def canonical(triple: Triple) -> str:
    """`is_situated_in` -> `located_in`; `be` with "a village" -> `is_a`"""
    if triple.object is None or triple.object_type in VALUE_TYPES:
        return triple.relation
    rest = plain = _plain(triple.relation)
    while rest and rest[0] in lists.AUXILIARIES:
        rest = rest[1:]
    auxiliaries = set(plain[: len(plain) - len(rest)])
    copular = bool(auxiliaries - {"has", "have", "had"})
    if auxiliaries and not copular:
        return triple.relation
    if not rest:
        article = words(triple.object_text or "")[0] in lists.ARTICLES
        return "is_a" if copular and article else triple.relation
    if copular and rest in lists.INSIDE and triple.object_type == "PLACE":
        return "located_in"
    found = lists.CANONICAL.get(rest, triple.relation)
    # "Its future lies in adaptability" locates nothing.
    figurative = found == "located_in" and triple.object_type in UNNAMED_TYPES
    return triple.relation if figurative or (found == "is_a" and not copular) else found


def active_forms(relation: str, lang: str) -> Iterator[Words]:
    """The keys that a passive's active may have. `taken_over_by` -> take, over"""
    parts = _plain(relation)
    while len(parts) > 2 and parts[0] in lists.AUXILIARIES:
        parts = parts[1:]
    lang = lang if parts[-1] in lists.AGENTS.get(lang, ()) else "en"
    if len(parts) < 2 or parts[-1] not in lists.AGENTS[lang]:
        return
    for participle in _participles(parts[0], lang):
        for ending, infinitive in lists.ENDINGS[lang]:
            if participle.endswith(ending):
                yield participle.removesuffix(ending) + infinitive, *parts[1:-1]


def _participles(word: str, lang: str) -> list[str]:
    """The word, and its form without agreement ("comprada") or German's ge- ("aufgekauft")."""
    if lang == "de":
        return [word, word.replace("ge", "", 1)]
    if lang in _AGREEMENT:
        return [word, re.sub(_AGREEMENT[lang], "" if lang == "fr" else "o", word)]
    return [word]
