"""Noun phrases as the ends of a claim: a compact label, a type, and the sentence's wording."""

from dataclasses import replace

from kgbuild.claims.types import Argument
from kgbuild.syntax import clauses, cues, lists
from kgbuild.syntax.asides import clausal_modifier
from kgbuild.syntax.commitment import clause_stance
from kgbuild.syntax.declension import nominative
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import Phrase
from kgbuild.syntax.rendering import as_label, as_written, corefer, join_words, referent
from kgbuild.syntax.tree import Word

_QUOTES = "\"'“”‘’«»„` "


def argument(phrase: Phrase, rests_on: list[Word], subject: Word | None = None) -> Argument:
    """`subject` is the head of the clause's subject; antecedents are added to `rests_on`."""
    markers = markers_of(phrase)
    role = join_words([w for marker in markers for w in marker.words()]).lower() or None
    if clauses.is_verbal(phrase):
        core = _without_remarks(phrase.without(*markers))
        label = as_label(core, rests_on, subject)
        return Argument(label, "CLAUSE", as_written(core), role, clauses.anchor(phrase))
    core = _without_remarks(clauses.bare(phrase.without(*markers)))
    if subject is not None:
        core = core.without(*_told_separately(core))
    label, kind = _label(core, rests_on, subject)
    text = as_written(core)
    if label[:1] in _QUOTES and label[-1:] in _QUOTES:
        label = label.strip(_QUOTES)
    return Argument(label or text, kind, text, role, phrase.word)


def _told_separately(noun: Phrase) -> list[Phrase]:
    """In "bought a firm that makes valves" the clause is a fact of its own, not a restriction."""
    if not noun.child("acl", "acl:relcl") or cues.is_definite(noun.word) or is_restricted(noun):
        return []
    if clauses.given_name(noun):
        return []
    return [
        modifier
        for modifier in noun.kids("acl", "acl:relcl")
        if clausal_modifier(noun, modifier) and clause_stance(clauses.anchor(modifier)).fact
    ]


def qualifier(phrase: Phrase, rests_on: list[Word], subject: Word) -> Argument:
    """The "no" of "with no warning" does not negate the claim, so it stays in the label."""
    found = argument(phrase, rests_on, subject)
    negatives = words_for(phrase.word).negative_determiners
    denial = next((c for c in phrase.kids("det") if c.word in negatives), None)
    return replace(found, label=f"{denial.word.lower} {found.label}") if denial else found


def markers_of(phrase: Phrase) -> list[Phrase]:
    """The preposition, or the "that" or "because" of a clause."""
    name = phrase.word.name
    markers = [
        child
        for child in phrase.left
        if child.dep in ("case", "mark") and (name is None or child.word.name is not name)
    ]
    # "shortly after" and "two years before" go together.
    first = markers[0].word.i if markers else -1
    return [c for c in phrase.left if c.dep == "advmod" and 0 <= c.word.i < first] + markers


def _without_remarks(phrase: Phrase) -> Phrase:
    if not phrase.children:
        return phrase
    name = phrase.word.name
    remarks = [
        c for c in phrase.children if clauses.is_remark(c) and not (name and c.word.name is name)
    ]
    phrase = phrase.without(*remarks)
    return phrase.with_(map(_without_remarks, phrase.left), map(_without_remarks, phrase.right))


def _label(noun: Phrase, rests_on: list[Word], subject: Word | None) -> tuple[str, str]:
    word = noun.word
    if lists.list_members(noun):
        return _phrase_label(noun, rests_on, subject), _list_type(noun)
    if word.reference is not None:
        if word.reference.antecedent is not None:
            rests_on.append(word.reference.antecedent)
        elif noun.right:
            return as_label(noun, rests_on, subject), "UNRESOLVED"
        return word.reference.label, word.reference.type
    names = (c for c in noun.kids("appos", "flat") if c.word.name and not clauses.is_example(c))
    named = clauses.given_name(noun) or next(names, noun)
    if name := word.name or named.word.name:
        if name.antecedent is not None:
            rests_on.append(name.antecedent)
        return name.label, name.type
    return _phrase_label(noun, rests_on, subject), _common_type(noun)


def _phrase_label(noun: Phrase, rests_on: list[Word], subject: Word | None) -> str:
    words = words_for(noun.word)

    def wanted(child: Phrase) -> bool:
        word = child.word
        if child.dep == "det":
            bare = word in words.articles and not child.child("det")  # not so "todos los"
            return not bare and word not in words.negative_determiners
        if child.dep == "nmod:poss" and not child.children and word.reference:
            return not corefer(word, subject)
        return not (
            child.dep in ("advmod", "cc")
            and (word in words.connectives or word in words.exclusions)
        )

    noun = noun.keep(wanted)
    if (owner := noun.child("nmod:poss")) and owner.child("det"):
        noun = noun.replace(owner, owner.keep(wanted))
    return as_label(nominative(noun) if noun.word.tree.lang == "de" else noun, rests_on, subject)


def _list_type(noun: Phrase) -> str:
    """A list that could not be split is no single name."""
    kinds = {_common_type(item) for item in (noun, *lists.list_members(noun))}
    return "UNRESOLVED" if "UNRESOLVED" in kinds else kinds.pop() if len(kinds) == 1 else "CONCEPT"


def _common_type(noun: Phrase) -> str:
    word = noun.word
    words = words_for(word)
    if word.entity is not None and word.name is None:
        partitive = any(child.word.entity is None for child in noun.kids("nmod"))
        return "CONCEPT" if partitive and word.entity.type == "NUMBER" else word.entity.type
    if word.pos == "NUM" and not noun.child("nmod"):
        return "NUMBER"
    if word.pos in ("PRON", "DET") and not noun.right and referent(word) is None:
        return "UNRESOLVED"
    if cues.has(word, words.demonstratives, "det"):
        return "UNRESOLVED"
    owner = noun.child("nmod:poss")
    if owner is not None and owner.word.reference and referent(owner.word) is None:
        return "UNRESOLVED"
    return "CONCEPT"


def peel(noun: Phrase) -> list[Phrase]:
    """ "a plant in Cork" -> "a plant", "in Cork": the noun, then the phrases that it can spare."""
    if clauses.is_verbal(noun) or lists.list_members(noun) or is_restricted(noun):
        return [noun]
    spare: list[Phrase] = []
    for child in reversed(noun.right):
        if child.dep == "punct" or clauses.is_remark(child):
            continue
        if child.dep != "nmod" or not markers_of(child) or _same_entity(child, noun):
            break
        if not _can_spare(noun, child):
            break
        spare.insert(0, child)
    if not spare:
        inner = next((c for c in reversed(noun.right) if c.dep != "punct"), None)
        if inner is None or inner.dep != "nmod" or _same_entity(inner, noun):
            return [noun]
        core, *rest = peel(inner)
        return [noun.replace(inner, core), *rest] if rest else [noun]
    return [*peel(noun.without(*spare)), *(p for child in spare for p in peel(child))]


def _can_spare(noun: Phrase, modifier: Phrase) -> bool:
    """An "of" phrase completes its noun. Only a share is parted from it: "40%", "of Bosch"."""
    words = words_for(noun.word)
    word = modifier.word
    if clauses.is_marked(modifier, words.collective_prepositions) or noun.word in words.universals:
        return False
    if clauses.is_marked(noun, words.negative_markers):  # "without plants in China"
        return False
    if clauses.is_marked(modifier, words.genitives):
        share = noun.word.entity is not None and noun.word.entity.type == "NUMBER"
        person = noun.word.name is not None and noun.word.name.type == "PERSON"
        return person or (
            share and noun.word.pos != "NUM" and word.name is not None
        )  # "suspects Hale of fraud"
    return True


def _same_entity(child: Phrase, noun: Phrase) -> bool:
    return child.word.entity is not None and child.word.entity is noun.word.entity


def is_restricted(noun: Phrase) -> bool:
    """ "the largest port in Togo" is not the largest port."""
    restricting = words_for(noun.word).restricting
    return noun.word in restricting or any(
        leaf.word in restricting or leaf.word.feats.get("Degree") == "Sup"
        for child in noun.kids("det", "amod")
        for leaf in child.leaves()
    )
