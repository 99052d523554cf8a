"""What a question asks: the relation, the name that it is about, and the sort of answer."""

from dataclasses import dataclass
from itertools import groupby

from kgbuild.graph.model import Node
from kgbuild.query.questions.lexicon import Phrase
from kgbuild.query.questions.senses import narrows
from kgbuild.query.questions.sentence import Sentence, is_year

PLACES = ("where", "PLACE", "region")
_VALUES = ("DATE", "amount", "share", "title")
_WANTED = {"when": "DATE", "where": "where", "amount": "amount", "count": "count", "why": "why"}


@dataclass(frozen=True, slots=True)
class Question:
    """`wanted` is a key of the lexicon's `kinds`, or who, where, count or why.

    `anchor` is the place of the name that the `cue` is about. An answer's claim must have the
    `required` words, and a relation that suits the `hint`: the noun in "which party".
    """

    sentence: Sentence
    wanted: str | None
    cue: Phrase | None
    hint: Phrase | None
    anchor: int | None
    required: list[str]
    times: set[str]
    years: list[str]

    @property
    def given(self) -> set[Node]:
        """What its other names stand for."""
        others = (name for name in self.sentence.names if name != self.anchor)
        return {node for name in others for node in self.sentence.tokens[name].nodes}


def read(sentence: Sentence) -> Question:
    wanted = _wanted(sentence)
    cue = _main_cue(sentence, wanted)
    anchor = min(sentence.names, key=lambda name: _distance(sentence, cue, name), default=None)
    others = [other for other in sentence.cues if other is not cue and sentence.is_asked(other)]
    hints = [o for o in others if cue and any(narrows(o.meanings[0], m) for m in cue.meanings)]
    return Question(
        sentence,
        wanted,
        cue,
        next(iter(hints), None),
        anchor,
        _required(sentence, cue, anchor),
        {meaning for phrase in sentence.phrases("times") for meaning in phrase.meanings},
        [word for word in sentence.words if is_year(word)],
    )


def is_negated(sentence: Sentence) -> bool:
    """The "t" of "didn't" counts, but not that of "AT&T"."""
    words = sentence.words
    return any(
        sentence.has(n, "negation") and (len(word) > 1 or words[n - 1].endswith("n"))
        for n, word in enumerate(words)
    )


def unknown_names(sentence: Sentence) -> list[str]:
    places = [n for n in sentence.unlisted if _is_unknown_name(sentence, n)]
    runs = groupby(enumerate(places), key=lambda pair: pair[1] - pair[0])
    return [" ".join(sentence.tokens[n].text for _, n in run) for _, run in runs]


def is_aside(question: Question, name: int) -> bool:
    """A name that only says who a person is: "Ilse Roth of Orlin", "Orlin's Ilse Roth"."""
    sentence, anchor = question.sentence, question.anchor or 0
    between = range(min(name, anchor) + 1, max(name, anchor))
    nouns = sentence.places("nouns", "kinds") - set(question.cue.places if question.cue else ())
    if question.wanted == "title" or sentence.tokens[anchor].nodes[0].type != "PERSON":
        return False
    joined = all(n in nouns or sentence.has(n, "of", "possessive", "articles") for n in between)
    return joined and any(not sentence.has(n, "articles") for n in between)


def _wanted(sentence: Sentence) -> str | None:
    cues = {cue.at for cue in sentence.cues}
    kinds = [
        phrase.meanings[0]
        for phrase in sentence.phrases("kinds")
        if not sentence.describes_name(phrase)
        and (phrase.at not in cues or sentence.is_asked(phrase))
    ]
    asks, noun = sentence.asks, sentence.asked_noun
    if "link" in kinds and len(sentence.names) > 1:
        return "link"
    if asks in _WANTED:
        return "share" if asks in ("amount", "count") and "share" in kinds else _WANTED[asks]
    if asks in ("who", "whose"):
        return "who"
    senses = {meaning for cue in sentence.cues for meaning in cue.meanings}
    priced = senses & {"pay", "cost"} or ("stake" in senses and len(sentence.names) > 1)
    if priced and asks in ("which", "whom") and not (noun or sentence.preposition or kinds):
        return "amount"  # "What did it pay?", "What is Orlin's stake in Basko?"
    if noun and noun.table == "kinds":
        return noun.meanings[0]
    values = [kind for kind in kinds if kind in _VALUES and not noun]
    return next(iter(values or [kind for kind in kinds if not asks and kind != "link"]), None)


def _main_cue(sentence: Sentence, wanted: str | None) -> Phrase | None:
    """A full verb comes first, unless a noun follows "as". "Which supplier" only describes."""

    def rank(cue: Phrase) -> tuple[object, ...]:
        named_as = sentence.has(sentence.before(cue.start), "as")
        weak = sentence.describes_name(cue), sentence.is_asked(cue), sentence.is_light(cue)
        return *weak, not named_as, cue.table != "verbs", cue.at

    cue = min(sentence.cues, key=rank, default=None)
    if wanted == "title" and cue and (sentence.is_light(cue) or sentence.is_asked(cue)):
        return None
    employed = sentence.preposition in sentence.language.lists["employed"]
    if employed and (cue is None or sentence.is_asked(cue)) and not sentence.unlisted:
        last = len(sentence.words)  # "Which firm is Ilse Roth with?"
        return Phrase("states", ("work", "member", "study", "origin"), last, (last,))
    return cue


def _distance(sentence: Sentence, cue: Phrase | None, name: int) -> tuple[object, ...]:
    """In "Orlin's CEO Ilse Roth" Orlin only describes her, as Bern does in "Who in Bern..."."""
    after = name + 1 + sentence.has(name + 1, "possessive")
    nouns = [phrase for phrase in sentence.phrases("nouns", "kinds") if phrase.start == after]
    owned = after + (after in sentence.unlisted)
    describes = (after > name + 1 and owned in sentence.names) or any(
        sentence.describes_name(noun) or sentence.is_asked(noun) for noun in nouns
    )
    marked = sentence.is_marked(name)
    return describes, marked and cue is not None and name < cue.at, marked, name


def _required(sentence: Sentence, cue: Phrase | None, anchor: int | None) -> list[str]:
    """ "Deputy head", "head of sales", "Orlin's patents", and a name that the graph lacks."""
    places = [
        n
        for n in sentence.unlisted
        if _is_unknown_name(sentence, n) or _is_possessed(sentence, n, anchor)
    ]
    if cue and cue.table == "nouns":
        if sentence.has(cue.start - 1, "deputy"):
            places.append(cue.start - 1)
        noun = cue.stop + 1
        if sentence.has(cue.stop, "of") and noun in sentence.unlisted:
            places += [noun] if sentence.has(noun + 1, "prepositions") else []
    return [sentence.words[n] for n in dict.fromkeys(places)]


def _is_unknown_name(sentence: Sentence, place: int) -> bool:
    """Not "Swiss" in "which Swiss firm", nor just any German noun."""
    if not sentence.tokens[place].capital or place + 1 in sentence.places("kinds", "nouns"):
        return False
    if not sentence.language.capitalises_nouns:
        return True
    common = sentence.has(place - 1, "articles", "small") or place - 1 in sentence.unlisted
    return not (common or sentence.follows_which(place))


def _is_possessed(sentence: Sentence, place: int, anchor: int | None) -> bool:
    if place + 1 in sentence.places("nouns", "kinds", "states").union(sentence.names):
        return False
    if sentence.has(place - 1, "possessive"):
        return place - 2 in sentence.names
    return (
        sentence.has(place - 1, "articles")
        and sentence.has(place + 1, "of")
        and place + 2 == anchor
    )
