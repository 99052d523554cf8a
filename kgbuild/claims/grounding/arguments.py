"""Finding a claim's arguments in the source, and labelling them as the rules would."""

from dataclasses import dataclass, replace

from kgbuild.claims.arguments import argument as rule_argument
from kgbuild.claims.grounding.lookup import head_of, index_of, pieces
from kgbuild.claims.types import Argument
from kgbuild.syntax import cues
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.lexicon import lexicon, words_for
from kgbuild.syntax.phrase import Phrase, is_clause
from kgbuild.syntax.tree import Word, spell

_TRIMMINGS = ("det", "case")


@dataclass(frozen=True, slots=True, eq=False)
class Match:
    """An argument's words in the source. They are `exact` if they stand together, in its order."""

    sentence: Sentence
    words: list[Word]
    head: Word
    exact: bool


def matches(argument: Argument, sentence: Sentence) -> list[Match]:
    index = index_of(sentence)
    wanted = pieces(argument.text)
    runs = index.whole(wanted)
    if len(wanted) > 1 and wanted[0] in lexicon(sentence.tree.lang).articles.single:
        runs += [r for r in index.whole(wanted[1:]) if not any(r[0] in run for run in runs)]
    if runs:
        runs = [_with_signs(words, argument.text) for words in runs]
        return [Match(sentence, words, head_of(words), exact=True) for words in runs]
    words = index.scattered(wanted)
    return [Match(sentence, words, head_of(words), exact=False)] if words else []


def _with_signs(words: list[Word], text: str) -> list[Word]:
    """Matching goes by letters and digits, but the signs of "$4 million" and "40%" belong too."""
    all_words = words[0].tree.words
    start, end = words[0].i, words[-1].i + 1
    if start and not pieces(sign := all_words[start - 1].text) and text.startswith(sign):
        start -= 1
    if end < len(all_words) and not pieces(sign := all_words[end].text) and text.endswith(sign):
        end += sign != "."
    return all_words[start:end]


def relabelled(
    argument: Argument, match: Match, rests_on: list[Word], rest: list[Word] | None
) -> Argument:
    """The argument with the source's label, type and wording. Antecedents join `rests_on`.

    For a subject, `rest` has the other words of its claim.
    """
    head = match.head
    label, kind = _meaning(match, rests_on) or _described(argument, match, rests_on)
    if kind == "CONCEPT" and rest is not None and _loses_restriction(match, rest):
        phrase = next(p for p in Phrase.of(head.tree).walk() if p.word is head)
        label = rule_argument(phrase, rests_on).label
    if argument.type and argument.word is None and kind != "UNRESOLVED":
        kind = argument.type  # an entity model's own, on which a schema's types were enforced
    text = spell(match.words) if match.exact and head.dropped is None else argument.text
    return replace(argument, label=label, type=kind, text=text, word=head)


def _meaning(match: Match, rests_on: list[Word]) -> tuple[str, str] | None:
    """The label and type of a match that is just a reference, a name, a date or a number."""
    head = match.head
    core = [w for w in match.words if w.pos != "PUNCT" and (w is head or w.dep not in _TRIMMINGS)]
    # A verb matches by itself only as the place of its dropped subject.
    reference = head.reference or (head.dropped if len(match.words) == 1 else None)
    if reference and all(word is head or word.dep in ("amod", "compound") for word in core):
        rests_on += filter(None, [reference.antecedent])
        return reference.label, reference.type
    entity = head.entity
    if entity is None or any(word.entity is not entity for word in core):
        return None
    if head.name is None:
        return spell([word for word in match.words if word.dep != "det"]), entity.type
    rests_on += filter(None, [entity.antecedent])
    return entity.label, entity.type


def _described(argument: Argument, match: Match, rests_on: list[Word]) -> tuple[str, str]:
    """The label and type of a common noun phrase or a clause."""
    head, words = match.head, words_for(match.head)
    for word in match.words:
        meant = word.reference or word.name
        if meant and meant.antecedent and meant.label in argument.text:
            rests_on.append(meant.antecedent)
    if argument.word is not None:  # the rules have labelled it already, in a parsed proposition
        return argument.label, argument.type
    first, _, others = argument.text.partition(" ")
    opening = match.words[0]
    owned = opening.dep == "nmod:poss" and opening.reference and opening.text == first
    if others and (first.lower() in words.articles.single or owned):
        label = others
    else:
        starts_sentence = opening.i == 0 and opening.pos != "PROPN" and not opening.name
        plain = starts_sentence and first.istitle() and head.tree.lang != "de"
        label = argument.text[0].lower() + argument.text[1:] if plain else argument.text
    if is_clause(head) and any(word.pos in ("VERB", "AUX") for word in match.words):
        return argument.text, "CLAUSE"
    open_owner = owned and opening.reference and opening.reference.antecedent is None
    if (head.pos == "PRON" and len(match.words) == 1) or open_owner:
        return argument.text, "UNRESOLVED"
    if cues.has(head, words.demonstratives, "det"):
        return label, "UNRESOLVED"
    return label, head.entity.type if head.entity and not head.name else "CONCEPT"


def _loses_restriction(match: Match, rest: list[Word]) -> bool:
    """As when "workers who missed the training were fired" becomes "workers | were | fired"."""
    return any(
        not cues.is_aside(clause) and set(clause.subtree()).isdisjoint([*match.words, *rest])
        for clause in match.head.kids("acl", "acl:relcl")
    )
