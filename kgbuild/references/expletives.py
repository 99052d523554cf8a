"""Pronouns and verb endings that stand for nothing: "it rains", "il faut", "es gibt", "hay"."""

from collections.abc import Callable

from kgbuild.lang.names import Words
from kgbuild.references.lexicon import ExpletiveLists, Lexicon
from kgbuild.references.referents import OBJECTS, SUBJECTS
from kgbuild.syntax.tree import Word

_COMPLEMENTS = ("ccomp", "csubj", "xcomp", "advcl", "acl")


def is_expletive(pronoun: Word, lexicon: Lexicon) -> bool:
    lists, predicate = lexicon.expletives, pronoun.head
    if predicate is None or pronoun.lower.rpartition("-")[2] not in lists.forms:
        return False
    if pronoun.dep in SUBJECTS:
        if predicate.lemma in lists.weather or predicate.lower in lists.weather:
            return True
        if (
            _tells_time(predicate)
            or is_idiom(predicate, lists.idioms)
            or len(predicate.kids(*SUBJECTS, "csubj")) > 1
        ):
            return True
        exists = {predicate.lemma, predicate.lower} & lists.existential
        if exists and predicate.child(*OBJECTS) and not _is_with_etre(predicate):
            return True
    return _RULES[lexicon.lang](pronoun, predicate, lists)


def _is_with_etre(verb: Word) -> bool:
    """`Il est resté un ami` is said of someone."""
    return any(aux.lemma == "être" for aux in verb.kids("aux", "aux:pass"))


def _tells_time(predicate: Word) -> bool:
    """`It was August.`"""
    dated = predicate.entity is not None and predicate.entity.type == "DATE"
    return (
        dated
        and predicate.pos != "ADJ"
        and bool(predicate.child("cop"))
        and not predicate.child("case")
    )


def is_idiom(verb: Word, idioms: Words) -> bool:
    """`il y a`, `es geht um`, `hace años`."""
    near = [w for child in verb.children for w in (child, *child.kids("case"))]
    lemma = (verb.child("cop") or verb).lemma
    return any(f"{lemma} {form}" in idioms for w in near for form in (w.lower, w.lemma))


def is_measure(verb: Word) -> bool:
    """`took years`, `costs millions`."""
    amounts = (
        w for w in verb.kids("obj", "obl") if w.entity and not w.name and not w.child("case")
    )
    return verb.lemma in ("take", "cost") and any(amounts)


def _english(pronoun: Word, predicate: Word, lists: ExpletiveLists) -> bool:
    """`It is unclear why`, `it took years to`, `it was Roth who`, `makes it hard to`."""
    above = predicate.head if pronoun.dep in SUBJECTS else predicate
    if above is not None and above.lemma in lists.causatives and above.i == pronoun.i - 1:
        following = pronoun.tree.words[pronoun.i + 1 : pronoun.i + 4]
        adjective = next((w for w in following if w.pos == "ADJ"), None)
        return adjective is not None and _opens_clause(
            _after(adjective, lists), lists, infinitive=True
        )
    if pronoun.dep not in SUBJECTS:
        return False
    complement = predicate.child("xcomp")
    if predicate.lemma in lists.raising and complement and complement.pos == "ADJ":
        predicate = complement  # "it remains unclear"
    after = _after(predicate, lists)
    if predicate.pos == "ADJ":
        if predicate.lemma in lists.abstract and after and after[0].lower == "when":
            return True
        takes_verb = predicate.lemma not in lists.personal and not _lacks_object(predicate, lists)
        return predicate.lemma == "worth" or _opens_clause(after, lists, infinitive=takes_verb)
    if predicate.child("cop"):
        return _is_cleft(predicate, lists)
    if predicate.child("aux:pass"):
        infinitive = predicate.lemma in lists.decisions
        return _opens_clause(after, lists, infinitive=infinitive, loose=False) or bool(
            (clause := predicate.child("ccomp")) and clause.child(*SUBJECTS)
        )
    if is_measure(predicate):
        return any(_is_infinitive(w) for w in predicate.subtree() if w.i > predicate.i)
    if predicate.lemma == "be":
        return any(c.child(*SUBJECTS) for c in predicate.kids("ccomp"))
    return predicate.lemma in lists.raising and (
        _opens_clause(after, lists, infinitive=False, loose=False)
        or [w.lower for w in after[:3]] == ["to", "be", "seen"]
    )


def _after(word: Word, lists: ExpletiveLists) -> list[Word]:
    """The words that follow, but for particles and adverbs."""
    asking = lists.question_adverbs
    following = word.tree.words[word.i + 1 : word.i + 9]
    return [
        w for w in following if w.dep != "compound:prt" and (w.pos != "ADV" or w.lower in asking)
    ]


def _opens_clause(
    words: list[Word], lists: ExpletiveLists, *, infinitive: bool, loose: bool = True
) -> bool:
    """`loose` looks past a phrase: `clear to the board that`, `hard for Orlin to`."""
    forms = [word.lower for word in words]
    if forms[:2] in (["as", "if"], ["as", "though"]) or forms[:1] == ["like"]:
        return not loose and any(word.dep in SUBJECTS for word in words)
    reach = len(words) if loose and forms[:1] in (["for"], ["to"], ["from"]) else 1
    for word in words[:reach]:
        if word.pos == "PUNCT":
            break
        opener = word.lower in lists.clause_openers and word.feats.get("PronType") != "Rel"
        if opener and (loose or word.lower != "if"):
            return True
        if infinitive and word.lower == "to" and word.pos == "PART":
            return True
    return False


def _is_infinitive(verb: Word) -> bool:
    return any(mark.lower == "to" for mark in verb.kids("mark"))


def _lacks_object(adjective: Word, lists: ExpletiveLists) -> bool:
    """In `it is easy to use`, "it" is the thing used."""
    verb = next((c for c in adjective.kids(*_COMPLEMENTS) if _is_infinitive(c)), None)
    if verb is None or verb.lemma in lists.judgements:
        return False
    return all(c.i < verb.i or c.dep in ("punct", "cc", "conj") for c in verb.children)


def _is_cleft(predicate: Word, lists: ExpletiveLists) -> bool:
    """`It was in 1990 that`, `it is a pity that`; not `it is a firm that makes valves`."""
    for clause in predicate.kids(*_COMPLEMENTS, "acl:relcl"):
        words = clause.subtree()
        if clause.i < predicate.i or predicate.tree.words[words[0].i - 1].text == ",":
            continue
        focus = predicate.name is not None or predicate.pos == "PRON" or predicate.child("case")
        if words[0].lower in ("that", "who", "which") and (focus or words[0].dep == "mark"):
            return True
        if _is_infinitive(clause) and predicate.lemma in lists.verdicts:
            return True
    return False


def _french(pronoun: Word, predicate: Word, lists: ExpletiveLists) -> bool:
    """`Il est possible que`, `il semble que`, `il a été décidé de`."""
    if pronoun.dep not in SUBJECTS:
        return False
    following = [w for w in _after(predicate, lists) if w is not pronoun][:2]
    opens = bool(following) and following[0].lower in lists.clause_openers
    infinitive = (
        len(following) == 2
        and following[0].lower in ("de", "d'", "d’")
        and (following[0].dep == "mark" or following[1].feats.get("VerbForm") == "Inf")
    )
    if predicate.pos == "ADJ" or predicate.lower in ("temps", "question"):
        return (opens or infinitive) and predicate.lemma not in lists.personal
    if predicate.child("expl:pv") and predicate.lemma in lists.happenings:
        return predicate.child("obj") is not None  # "il se produit un incident"
    if predicate.child("aux:pass"):
        return opens or (infinitive and predicate.lemma in lists.decisions)
    raising = predicate.lemma in lists.raising or predicate.lower in lists.raising
    return raising and (opens or infinitive or predicate.lemma == "valoir")


def _german(pronoun: Word, predicate: Word, lists: ExpletiveLists) -> bool:
    """`Es ist unklar, ob`, `es gelang ihr, ... zu`, `es wurde getanzt`."""
    if pronoun.dep not in SUBJECTS:
        return False
    verbs = (predicate, *predicate.kids("cop", "aux", "aux:pass"))
    if any(v.pos in ("VERB", "AUX") and v.feats.get("Number") == "Plur" for v in verbs):
        return True  # "es sind drei Werke"
    clauses = [c for c in predicate.kids(*_COMPLEMENTS) if c.i > predicate.i]
    if predicate.pos == "VERB" and not predicate.child("aux:pass"):
        return predicate.lemma in lists.raising and bool(clauses)
    return any(
        c.dep != "advcl" or c.subtree()[0].lower in lists.clause_openers
        for c in clauses
        if c.dep != "acl" or predicate.pos != "NOUN"
    )


_RULES: dict[str, Callable[[Word, Word, ExpletiveLists], bool]] = {
    "en": _english,
    "fr": _french,
    "de": _german,
}
