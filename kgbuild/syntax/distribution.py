"""Distributive readings: decides whether a clause holds of each item of a list, and splits it.

No split goes through "or", a condition, a negation, a name or a collective.
"""

from collections.abc import Iterator
from math import prod

from kgbuild.core.limits import PROPOSITIONS_PER_SENTENCE
from kgbuild.syntax import clauses, cues, lists
from kgbuild.syntax.clauses import anchor
from kgbuild.syntax.commitment import clause_stance
from kgbuild.syntax.lexicon import rewrite, words_for
from kgbuild.syntax.phrase import AUXILIARIES, SUBJECTS, Phrase, supplied


def split_list(clause: Phrase) -> list[Phrase] | None:
    """ "Halden exports cod and salmon." -> "Halden exports cod.", "Halden exports salmon." """
    found = list(_lists(clause))
    if not found:
        return None
    words = words_for(clause.word)
    leaves = clause.leaves()
    if any(leaf.word in words.collective_adverbs for leaf in leaves):
        return None
    if pairing := next((leaf for leaf in leaves if leaf.word in words.respectively), None):
        return _pair_off(clause, pairing, found)
    if any("Gapped" in m.word.feats for _, phrase in found for m in lists.list_members(phrase)):
        return _pair_off(clause, None, found)
    if prod(len(lists.list_members(phrase)) + 1 for _, phrase in found) > PROPOSITIONS_PER_SENTENCE:
        return None
    for verb, phrase in found:
        if _distributes(verb, phrase):
            items = lists.items(phrase)
            items = [item for item in items if not _is_filler(item)] or items
            return [_put(clause, verb, phrase, item) for item in items]
    return None


def _is_filler(item: Phrase) -> bool:
    """The "others" or "other things" that close a list say nothing alone."""
    others = words_for(item.word).others
    modifiers = [c for c in item.children if c.dep not in ("case", "punct")]
    return all(c.word in others for c in modifiers) and (item.word in others or bool(modifiers))


def _lists(clause: Phrase) -> Iterator[tuple[Phrase, Phrase]]:
    """The lists that an affirmative clause speaks of, each with its verb."""
    if not clauses.is_verbal(clause):
        return
    stance = clause_stance(anchor(clause))
    if stance.negated or stance.modality in ("conditional", "alternative"):
        return
    main = clause.child("obj", "attr") or next((c for c in clause.right if c.dep == "obl"), None)
    for child in clause.children:
        if child.dep in ("xcomp", "ccomp") and clauses.is_verbal(child):
            yield from _lists(child)
        elif child.dep in ("nsubj", "nsubj:pass", *clauses.COMPLEMENTS) and child.children:
            central = child is main or child.dep != "obl"
            for phrase in _nested_lists(child):
                # A list of common nouns far from the verb would only repeat the same claim.
                near = central and (phrase is child or phrase in child.children)
                if near or all(item.word.entity for item in (phrase, *phrase.kids("conj"))):
                    yield clause, phrase


def _nested_lists(noun: Phrase) -> Iterator[Phrase]:
    words = words_for(noun.word)
    if clauses.is_marked(noun, words.collective_prepositions) or cues.is_negative(noun.word):
        return
    if members := lists.list_members(noun):
        if not any(clauses.is_verbal(member) for member in members):
            yield noun
        return
    if noun.word in words.collective_nouns or noun.word.name:
        return
    for child in noun.kids("nmod"):
        if noun.dep not in SUBJECTS and not noun.child("nummod") and not clauses.is_example(child):
            yield from _nested_lists(child)


def _distributes(verb: Phrase, phrase: Phrase) -> bool:
    """Whether the clause holds of each item by itself."""
    words = words_for(verb.word)
    if cues.joined_by(phrase.word, words.disjunctions):
        return False
    members = lists.list_members(phrase)
    if any(m.word.pos in ("VERB", "ADV", "X") or m.word in words.connectives for m in members):
        return False  # a sign of a misread list
    if any(
        (m.word.pos == "ADJ") != (phrase.word.pos == "ADJ") and m.word.i > phrase.word.i + 8
        for m in members
    ):
        return False
    if _shares_head(phrase, members):
        return False
    if any(cues.is_negative(member.word) for member in members):
        return not any(cues.is_excluded(member.word) for member in members)
    if phrase.dep not in SUBJECTS:
        return not (phrase.dep == "obj" and verb.word in words.collective_of_object)
    if any(child.word in words.correlatives for child in phrase.left):
        return True
    finite = _finite_verb(verb)
    if finite and finite.word.feats.get("Number") == "Sing" and finite.word.i > phrase.word.i:
        return False  # a verb in the singular makes the list one thing
    if anchor(verb) in words.collective_of_subject:
        partner = verb.child("obj")
        return partner is not None and partner.word.name is not None
    # "A and B employ 500 people" may be a total.
    return not any(c.child("nummod") or c.word.pos == "NUM" for c in verb.kids("obj", "attr"))


def _shares_head(first: Phrase, members: list[Phrase]) -> bool:
    """ "an email and news client" is one client."""
    last = members[-1]
    modifier = last.child("compound")
    if len(members) > 1 or modifier is None or last.child("det", "amod", "nummod", "nmod:poss"):
        return False
    common = all(p.word.pos == "NOUN" for p in (first, modifier)) and not cues.is_plural(first.word)
    return (
        common and bool(first.child("det")) and modifier.word not in words_for(last.word).privative
    )


def _pair_off(
    clause: Phrase, pairing: Phrase | None, found: list[tuple[Phrase, Phrase]]
) -> list[Phrase] | None:
    """ "A and B live in C and D, respectively." -> "A lives in C.", "B lives in D." """
    columns = [lists.items(phrase) for _, phrase in found]
    if len(found) < 2 or len({len(column) for column in columns}) > 1:
        return None
    parts = []
    for row in zip(*columns, strict=True):
        part = clause
        for (verb, phrase), item in reversed(list(zip(found, row, strict=True))):
            part = part.replace(phrase, item)
            if phrase.dep in SUBJECTS and verb is clause:
                part = _agree(part)
        holder = next((p for p in part.walk() if pairing in p.children), None)
        parts.append(part.replace(holder, holder.without(pairing)) if holder and pairing else part)
    return parts


def _put(clause: Phrase, verb: Phrase, phrase: Phrase, item: Phrase) -> Phrase:
    if phrase.dep in SUBJECTS:
        return clause.replace(verb, _agree(verb.replace(phrase, item)))
    return clause.replace(phrase, item)


def _finite_verb(clause: Phrase) -> Phrase | None:
    verbs = (*clause.kids(*AUXILIARIES), clause)
    return next((v for v in verbs if v.word.i < 0 or v.word.feats.get("VerbForm") == "Fin"), None)


def _agree(clause: Phrase) -> Phrase:
    """ "Ada are chemists" -> "Ada is a chemist"."""
    subject, verb = clause.child(*SUBJECTS), _finite_verb(clause)
    if subject is None or verb is None or clauses.takes_plural(subject):
        return clause
    grammar = words_for(verb.word).grammar
    word = verb.word
    form = grammar.singular.get(word.lower)
    if form is None and word.feats.get("Number") != "Sing" and verb is clause:
        rules = {"Pres": grammar.singular_present, "Past": grammar.singular_past}
        form = rewrite(word.lower, rules.get(word.feats.get("Tense", ""), []))
    clause = clause.replace(verb, Phrase(word, verb.dep, verb.left, verb.right, form))
    noun = clause.child("attr")
    if noun is None or not cues.is_plural(noun.word) or not grammar.indefinite:
        return clause
    single = Phrase(noun.word, noun.dep, noun.left, noun.right, noun.word.lemma)
    if not noun.child("det", "nmod:poss"):
        first = noun.leaves()[0].word.lower
        article = rewrite(first, grammar.indefinite).removesuffix(first).strip()
        single = single.add(left=[supplied(article, "DET", "det", noun.word)])
    return clause.replace(noun, single)
