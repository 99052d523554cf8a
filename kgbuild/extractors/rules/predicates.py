"""A clause taken apart into its predicate, its relation key and its complements."""

from dataclasses import dataclass, field

from kgbuild.claims.arguments import markers_of, peel
from kgbuild.extractors.rules.walk import controlled
from kgbuild.syntax import clauses, cues
from kgbuild.syntax.attribution import introduced_by
from kgbuild.syntax.hedges import is_condition
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import AUXILIARIES, SUBJECTS, Phrase
from kgbuild.syntax.rendering import referent
from kgbuild.syntax.tree import Word

_VERB_GROUP = (*AUXILIARIES, "compound:prt", "expl:pv", "fixed")


@dataclass(slots=True)
class Predicate:
    """`verb` is the last of a chain such as "plans to buy". `key` holds the relation's parts."""

    verb: Phrase
    words: list[Word]
    key: list[str]
    target: Phrase | None = None
    others: list[Phrase] = field(default_factory=list)

    def take(self, target: Phrase) -> None:
        """Make a complement the object, and its preposition the end of the predicate."""
        markers = markers_of(target)
        self.others = [other for other in self.others if other is not target]
        self.words += [word for marker in markers for word in marker.words()]
        if target.dep not in ("ccomp", "obj"):
            self.key += [_plain(w) for m in markers if m.dep != "advmod" for w in m.words()]
        self.target = target


def _plain(marker: Word) -> str:
    """ "im" is "in", but "in terms of" keeps its plural."""
    return marker.lemma if marker.pos == "ADP" else marker.lower


def predicate_of(clause: Phrase) -> Predicate:
    words: list[Word] = []
    others: list[Phrase] = []
    fronted: list[Phrase] = []
    verb = clause
    while True:
        inner = controlled(verb)
        group, before, after = _sort_dependents(verb, inner, first=verb is clause)
        words += group
        others += after
        fronted += before
        if inner is None:
            break
        verb = inner
    predicate = Predicate(verb, words, _key(verb, _is_passive(verb)), None, others)
    _choose_object(predicate, fronted)
    return predicate


def _sort_dependents(
    verb: Phrase, inner: Phrase | None, first: bool
) -> tuple[list[Word], list[Phrase], list[Phrase]]:
    """The words of the verb group, and the complements before and after the subject."""
    words = words_for(verb.word)
    subject = verb.child(*SUBJECTS)
    group: list[Word] = []
    before: list[Phrase] = []
    after: list[Phrase] = []
    passed = subject is None or subject not in verb.left
    for child in (*verb.left, verb, *verb.right):
        word, dep = child.word, child.dep
        if child is verb:
            group.append(word)
            passed = True
        elif child is subject:
            passed = True
        elif child is inner or word in words.connectives or _is_frame(child):
            continue
        elif word.i < 0 and dep in AUXILIARIES:
            continue  # supplied to make a sentence, so not the sentence's wording
        elif dep in _VERB_GROUP or (dep == "mark" and not first) or (dep == "attr" and inner):
            group += child.words()
        elif dep in ("advmod", "cc", "cc:preconj") and word in words.negators:
            governed = child.kids("nmod", "obl")  # "ne vend plus de lait"
            after += [noun.without(*noun.kids("case")).as_("obj") for noun in governed]
            if word not in words.false_negators:
                group += child.without(*governed).words()
        elif dep == "advmod" and not child.child("obl", "nmod", "advcl", "ccomp"):
            if word in words.correlatives or word.feats.get("PronType") in ("Rel", "Int"):
                continue
            if passed and _precedes_content(child, verb):
                group += child.words()
            else:
                (after if passed else before).append(child)
        elif dep == "compound" and verb.word in words.idioms.span(word):
            after.append(child.as_("obj"))
        elif _is_clitic(child, verb):
            group.append(word)
        elif _is_complement(child):
            (after if passed or dep != "obl" else before).append(child)
    if words.grammar.verb_second:
        group.sort(key=lambda word: word.feats.get("VerbForm") != "Fin")
    return group, before, after


def _precedes_content(adverb: Phrase, verb: Phrase) -> bool:
    """ "often refers to" and "is also a port", but not "left quickly"."""
    if adverb in verb.left:
        return True
    return adverb.word.i < clauses.anchor(verb).i or adverb.word.i == verb.word.i + 1 < max(
        (c.word.i for c in verb.kids("obl", "obl:agent", "obj")), default=0
    )


def _is_clitic(child: Phrase, verb: Phrase) -> bool:
    """The "le" of "le da fuerza", where it is not known who is meant."""
    word = child.word
    if word.pos != "PRON" or child.children or child not in verb.left or referent(word):
        return False
    if words_for(word).grammar.verb_second or child.dep not in ("obj", "iobj"):
        return False
    return word.i >= verb.word.i - 3 and any(c.dep in clauses.COMPLEMENTS for c in verb.right)


def _is_frame(child: Phrase) -> bool:
    """ "according to Reuters" is the claim's context, not part of it."""
    words = words_for(child.word)
    if child.dep == "advmod":
        hedge = child.word in words.doubt_adverbs or child.word in words.hearsay_adverbs
        return hedge and cues.first_word(child.word).i == 0
    return child.dep == "obl" and introduced_by(child.word, words.attributions)


def _is_complement(child: Phrase) -> bool:
    if child.word.pos in ("ADP", "PUNCT", "SCONJ") and not child.child("case", "nmod", "obl"):
        return False
    if child.dep in ("obl", "advcl") and cues.is_bracketed(clauses.anchor(child)):
        return False
    if child.dep == "obl" and not markers_of(child):
        return _needs_no_preposition(child)
    if child.dep == "advcl":
        head = clauses.anchor(child)
        return bool(markers_of(child)) and not is_condition(head)
    return child.dep in clauses.COMPLEMENTS or child.dep == "advmod"


def _needs_no_preposition(phrase: Phrase) -> bool:
    """ "last week" and "five times" are complements; another bare noun is a misparse."""
    word = phrase.word
    if word.name:
        return word.tree.lang != "en"  # elsewhere it may be in an oblique case
    if word.entity is not None or word.pos != "NOUN":
        return True
    return phrase.child("nummod", "det") is not None and len(phrase.leaves()) < 4


def active_form(predicate: Predicate) -> tuple[str | None, str | None]:
    """The lemma and the voice: "was taken over by" gives `take_over` and "passive".

    Only a passive whose object is its agent can be turned round, so "was sold to" keeps its key.
    """
    verb, target, key = predicate.verb, predicate.target, predicate.key
    own = _key(verb, _is_passive(verb))
    if verb.word.dep == "cop" or key[: len(own)] != own:
        return None, None
    if target is None or target.dep != "obl:agent":
        return "_".join(key), "active"
    markers = sum(len(m.words()) for m in markers_of(target) if m.dep != "advmod")
    return "_".join([*_key(verb, passive=False), *key[len(own) : len(key) - markers]]), "passive"


def _is_passive(verb: Phrase) -> bool:
    participle = verb.word.feats.get("VerbForm") == "Part" and not verb.child("aux", "obj")
    return verb.word.dep != "cop" and bool(
        verb.child("aux:pass", "obl:agent") or (participle and verb.child("nsubj:pass"))
    )


def _key(verb: Phrase, passive: bool) -> list[str]:
    word = verb.word
    particles = [c.word.lower for c in verb.kids("compound:prt")]
    if words_for(word).grammar.verb_second and not passive:
        return ["".join([*(p for p in particles if not word.lemma.startswith(p)), word.lemma])]
    return [word.lower if passive else word.lemma, *particles]


def _choose_object(predicate: Predicate, fronted: list[Phrase]) -> None:
    others = predicate.others
    words = words_for(predicate.verb.word)
    noun = next((c for c in others if c.dep in ("obj", "attr")), None)
    if noun is not None and _joins_verb(predicate.verb, noun):
        extra = [c for c in noun.right if c.dep in ("nmod", "obl") and markers_of(c)]
        index = others.index(noun)
        others[index : index + 1] = [complement.as_("obl") for complement in extra]
        predicate.words += noun.without(*extra).words()
        if noun.dep == "attr":
            predicate.key.clear()
        predicate.key.append(noun.word.lower)
        noun = None
    elif noun is not None and noun.dep == "attr" and noun.word.pos != "ADJ":
        predicate.key = [words.grammar.copula_lemma]
    target = noun or _first(others, "xcomp", "iobj", "ccomp") or _first(others, "obl:agent")
    target = (
        target
        or _first(others, "obl")
        or _first(fronted, "obl")
        or _first(others + fronted, "advcl", "advmod")
    )
    if target is not None and _has_own_claim(target) and target in predicate.verb.left:
        target = None
    others += fronted
    if target is None:
        others.clear()
        return
    others = [o for o in others if o is target or not (_is_bare_adverb(o) or _has_own_claim(o))]
    index = others.index(target)
    parts = [[other] if other.dep == "attr" else peel(other) for other in others]
    predicate.others = [part for n, some in enumerate(parts) for part in some if n != index]
    predicate.others[:0] = parts[index][1:]
    predicate.take(parts[index][0])


def _has_own_claim(phrase: Phrase) -> bool:
    """ "because demand fell" is a claim by itself, and a qualifier only where there is no other."""
    return phrase.dep == "advcl" and cues.is_finite(clauses.anchor(phrase))


def _is_bare_adverb(phrase: Phrase) -> bool:
    """ "quickly" and "there" would be junk as nodes. The proposition still has them."""
    return phrase.dep == "advmod" and phrase.word.entity is None and not phrase.child("obl", "nmod")


def _joins_verb(verb: Phrase, noun: Phrase) -> bool:
    """ "took part in", "is famous for"."""
    following = [c for c in (*verb.right, *noun.right) if c.word.i > noun.word.i]
    completed = any(c.dep in ("obl", "nmod", "obl:agent", "ccomp") for c in following)
    if noun.dep == "attr":
        return completed and noun.word.pos in ("ADJ", "VERB") and not noun.child("conj")
    words = words_for(verb.word)
    seated = verb.word.lemma == words.grammar.have and noun.word in words.seats
    return (completed and seated) or verb.word in words.idioms.span(noun.word)


def _first(phrases: list[Phrase], *deps: str) -> Phrase | None:
    return next((phrase for dep in deps for phrase in phrases if phrase.dep == dep), None)
