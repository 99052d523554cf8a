"""The part of a sentence that joins two of its phrases."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from kgbuild.extractors.mapper.paraphrases import AGENT_MARKERS
from kgbuild.syntax.clauses import is_region
from kgbuild.syntax.cues import conjuncts_of
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import AUXILIARIES, SUBJECTS, VERBAL, Phrase, supplied
from kgbuild.syntax.tree import Word

_MOST_STEPS = 3
_FUNCTION_WORDS = ("case", "mark", "compound:prt", "expl:pv", "fixed", *AUXILIARIES)
_MODIFIERS = ("det", "compound", "amod", "flat")
_CORE = (*SUBJECTS, "obj", "attr")
# How much each function is that of a doer, or of the bearer of a role. The rest are lowest.
_RANKS = {"obl:agent": 7, "appos": 6, "nsubj": 5, "top": 4, "attr": 4, "nsubj:pass": 3, "obj": 2}
_RANKS |= {"nmod:poss": 1}


class Layout:
    """A tree that can be walked upwards, and read in order."""

    def __init__(self, tree: Phrase) -> None:
        self.leaves = tree.leaves()
        self.place = {leaf: n for n, leaf in enumerate(self.leaves)}
        self.parent = {child: leaf for leaf in self.leaves for child in leaf.children}

    def upwards(self, phrase: Phrase) -> list[Phrase]:
        line = [phrase]
        while line[-1] in self.parent:
            line.append(self.parent[line[-1]])
        return line

    def whole(self, phrase: Phrase) -> list[Phrase]:
        """A word, or all the words of the entity that it is in."""
        entity = phrase.word.entity
        return [leaf for leaf in self.leaves if leaf.word.entity is entity] if entity else [phrase]


@dataclass(frozen=True, slots=True)
class Link:
    """`steps` lie between the ends on the path through `top`. `words` is what is read out.

    `lead` is 1 if the first end is the doer or bears the role, -1 if the second does, else 0.
    """

    ends: tuple[Phrase, Phrase]
    steps: tuple[Phrase, ...]
    top: Phrase
    words: tuple[Phrase, ...]
    lead: int

    @property
    def is_loose(self) -> bool:
        """Whether the ends are too far apart, or only side by side: "sold Orlin and Borel"."""
        sisters = not self.lead and self.top.word.pos in VERBAL
        listed = self.is_list and not any(word.word.pos in VERBAL for word in self.words)
        return len(self.steps) > _MOST_STEPS or sisters or listed

    @property
    def is_list(self) -> bool:
        first, second = (conjuncts_of(end.word)[0] for end in self.ends)
        return first is second

    def text(self, first: str, second: str) -> str:
        """The link's words, with these in place of its ends."""
        names = dict(zip(self.ends, (first, second), strict=True))
        for end, name in names.items():
            if end.dep == "nmod:poss" and not end.children and end.word.tree.lang == "en":
                names[end] = "its" if name == "it" else f"{name}'s"
        text = " ".join(names.get(word) or _shown(word) for word in self.words)
        return text.replace(" ,", ",").replace(" 's ", "'s ").replace(" - ", "-").strip(", ")

    @property
    def gist(self) -> str:
        """The words that carry the relation: no ends, articles, adjectives or other names."""
        core = [p for p in self.words if p not in self.ends and p.word.entity is None]
        return " ".join(_shown(p) for p in core if p.dep not in ("det", "amod", "punct")).lower()

    @property
    def content(self) -> str:
        """The gist without its auxiliaries and prepositions."""
        core = [p for p in self.words if p not in self.ends and p.word.entity is None]
        full = [p for p in core if p.word.pos in ("NOUN", "VERB", "PROPN") or p.dep == "attr"]
        return " ".join(map(_shown, full)).lower() or self.gist

    @property
    def is_oblique(self) -> bool:
        """Whether the end that follows has a preposition of its own: "in", but not "of" or "by"."""
        follower = self.ends[self.lead > 0]
        genitives = words_for(follower.word).genitives
        markers = [marker.word for marker in follower.left if marker.dep == "case"]
        return any(word not in genitives and word.lemma not in AGENT_MARKERS for word in markers)


def _shown(phrase: Phrase) -> str:
    return phrase.shown or phrase.word.text


def link(layout: Layout, first: Phrase, second: Phrase) -> Link:
    """ "Orlin, which makes lenses, was founded in 1990 by Borel": "Orlin was founded by Borel"."""
    up, down = layout.upwards(first), layout.upwards(second)
    while len(up) > 1 and len(down) > 1 and up[-2] is down[-2]:
        up.pop()
        down.pop()
    top = up[-1]
    path = [*up, *down[-2::-1]]
    ends = {first, second}
    skipped = {*_passed_through(up, down), *_passed_through(down, up)} - ends
    inside = {*_in_label(layout, first), *_in_label(layout, second)} - ends
    steps = [phrase for phrase in path if phrase not in skipped | inside | ends]
    words = set(_shared_verb(layout, top, path))
    for phrase in path:
        words.update(phrase.kids("case") if phrase in skipped else _worded(layout, phrase, path))
    unwanted = [top, *(p for p in path if p.dep == "xcomp" and layout.parent.get(p) in skipped)]
    words -= {marker for phrase in unwanted for marker in phrase.kids("case", "mark")} - ends
    ranks = _rank(up), _rank(down)
    lead = (ranks[0] > ranks[1]) - (ranks[0] < ranks[1])
    in_order = sorted(words - inside, key=layout.place.__getitem__)
    if not steps and top is first and second.dep == "appos" and is_region(second):
        in_order = _located(first, second)
    return Link((first, second), tuple(steps), top, tuple(in_order), lead)


def _in_label(layout: Layout, end: Phrase) -> list[Phrase]:
    """The words that an end's label stands for: a name's own, or a common noun's modifiers."""
    if end.word.entity is not None:
        return layout.whole(end)
    return [leaf for child in end.kids("compound", "amod", "flat") for leaf in child.leaves()]


def _located(place: Phrase, region: Phrase) -> list[Phrase]:
    """ "Austin, Texas" is read as "Austin is in Texas"."""
    grammar = words_for(place.word).grammar
    verb = supplied(grammar.locative_copula, "AUX", "cop", place.word)
    return [place, verb, supplied(grammar.locative, "ADP", "case", region.word), region]


def _passed_through(side: list[Phrase], other: list[Phrase]) -> Iterator[Phrase]:
    """A list's first item on the way to a later one, and the "plans" of "plans to buy"."""
    for below, above in pairwise(side):
        shares_subject = len(other) > 1 and other[-2].dep in SUBJECTS and not below.kids(*SUBJECTS)
        listed = below.dep == "conj" and (above is not side[-1] or shares_subject)
        controlled = below.dep == "xcomp" and below.word.pos in VERBAL and not above.child("obj")
        if listed or controlled:
            yield above


def _shared_verb(layout: Layout, top: Phrase, path: list[Phrase]) -> Iterator[Phrase]:
    """What joins the two in "Ada and Tom married" lies above them."""
    verb = layout.parent.get(top)
    listed = len(path) == 2 and any(p.dep == "conj" for p in path)
    if verb and listed and top.dep in SUBJECTS and not verb.child("obj"):
        collective = words_for(top.word).collective_of_subject
        if any(phrase.word in collective for phrase in (verb, *verb.kids("attr"))):
            yield from _worded(layout, verb, [verb, top])


def _worded(layout: Layout, phrase: Phrase, path: list[Phrase]) -> Iterator[Phrase]:
    """A word of the path with what it needs to be read, but no negation and no modal."""
    yield from _noun_phrase(layout, phrase)
    lexicon = words_for(phrase.word)
    for before, child in pairwise((phrase, *phrase.children)):
        if child in path:
            if before.word.text == "," and child in phrase.right and phrase.word.pos not in VERBAL:
                yield before
            if child.dep == "conj":
                yield from child.kids("cc")
        elif child.dep in _FUNCTION_WORDS:
            if child.word not in lexicon.modals and child.word not in lexicon.negators:
                yield from (child, *child.kids("fixed"))
        elif child.dep in _CORE and phrase.word.pos in VERBAL:
            yield from _noun_phrase(layout, child)


def _noun_phrase(layout: Layout, head: Phrase) -> Iterator[Phrase]:
    yield from layout.whole(head)
    negative = words_for(head.word).negative_determiners
    for child in head.children:
        possessive = child.dep == "nmod:poss" and child.word.pos in ("PRON", "DET")
        if (possessive or child.dep in _MODIFIERS) and child.word not in negative:
            yield from layout.whole(child)


def _rank(side: list[Phrase]) -> int:
    """The rank of the end at the foot of this side of a path."""
    for phrase, above in pairwise(side):
        if phrase.dep in ("conj", "flat") or (phrase.dep == "appos" and above.word.entity):
            continue
        by = any(marker.word.lower in ("by", "par", "durch") for marker in phrase.kids("case"))
        passive = above.word.feats.get("VerbForm") == "Part" and not above.child("aux", "obj")
        agent = passive and any(m.word.lemma in AGENT_MARKERS for m in phrase.kids("case"))
        return _RANKS.get("obl:agent" if by or agent else phrase.dep, 0)
    return _RANKS["top"] if len(side) == 1 else 0


def descriptors(word: Word) -> list[str]:
    """The nouns that the source calls something by: "the river Wye", "Wye, a river"."""
    nouns = word.kids("compound", "appos")
    copular = word.dep in SUBJECTS and word.head is not None and word.head.child("cop")
    if word.head is not None and (copular or word.dep in ("appos", "flat")):
        nouns.append(word.head)
    own = [noun for noun in nouns if noun.entity is None or noun.entity is not word.entity]
    return [noun.text for noun in own if noun.pos == "NOUN"]
