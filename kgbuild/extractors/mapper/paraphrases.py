"""The ways to say a schema's relation, made from its name, its examples and its description."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kgbuild.claims.grounding.voice import prepositions
from kgbuild.core.records import LANGUAGES
from kgbuild.schema import Relation
from kgbuild.schema.model import in_words
from kgbuild.syntax.analysis import Parser
from kgbuild.syntax.tree import Word

# A schema's names and examples may be in any of the languages.
AGENT_MARKERS = frozenset(word for lang in LANGUAGES for word in prepositions(lang)["agent"])
_PREPOSITIONS = frozenset(word for words in prepositions("en").values() for word in words)
_FOREIGN_PREPOSITIONS = (
    frozenset(word for lang in LANGUAGES for words in prepositions(lang).values() for word in words)
    - _PREPOSITIONS
)
_FUNCTION_WORDS = _PREPOSITIONS | _FOREIGN_PREPOSITIONS | {"an", "the"}
_AUXILIARY = re.compile(r"(is|are|was|were|has|have|had)\b")
_PLACEHOLDER = re.compile(r"\{(?:subject|object)\}")


@dataclass(frozen=True, slots=True)
class Wording:
    """`predicate` stands between the subject and the object, or `backwards` between the object
    and the subject. `noun` is set for "founder".
    """

    predicate: str
    noun: str | None = None
    backwards: bool = False

    def sentence(self, subject: str, target: str) -> str:
        if self.backwards:
            subject, target = target, subject
        if self.noun:
            return f"{target} is the {self.noun} of {subject}"
        return f"{subject} {self.predicate} {target}"

    @property
    def content(self) -> str:
        """ "was acquired by" -> "acquired"."""
        words = (self.noun or self.predicate).split()
        full = [w for w in words if not (_AUXILIARY.fullmatch(w) or w in _FUNCTION_WORDS)]
        return " ".join(full or words)

    @property
    def names_a_doer(self) -> bool:
        """Whether the object does the deed: "founded by" and "investor", but not "birthplace"."""
        agent = self.predicate.split()[-1] in AGENT_MARKERS
        return not self.backwards and (agent or (self.noun or "").endswith(("er", "or", "eur")))

    @property
    def subject_leads(self) -> bool:
        """Whether the subject is the doer, or the bearer of the role. Not in "founded by"."""
        first_leads = not self.noun and self.predicate.split()[-1] not in AGENT_MARKERS
        return first_leads != self.backwards

    @property
    def denied(self) -> str:
        first, _, rest = self.predicate.partition(" ")
        if self.noun:
            return f"does not have {rest}"
        if _AUXILIARY.fullmatch(first):
            return f"{first} not {rest}".strip()
        return f"not {self.predicate}"


def title(relation: Relation) -> str:
    """The name in plain words. Of "position played / speciality", the first."""
    first = _without_asides(relation.words).split(" / ")[0]
    return first.replace("/", " or ").strip() or relation.name


def gloss(relation: Relation) -> str:
    """The name and the description's first sentence: what follows is mostly what it is not."""
    first = re.split(r"(?<!e\.g)(?<!i\.e)\. (?=[A-Z])|; ", _without_asides(relation.description))[0]
    return f"{title(relation)}: {first}" if first else title(relation)


def _without_asides(text: str) -> str:
    for _ in range(2):  # they may be nested
        text = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", text)
    return " ".join(text.split())


def wordings(relations: Sequence[Relation], parser: Parser) -> list[list[Wording]]:
    """Each relation's wordings, its name first. The parser tells "employs" from "employer"."""
    phrases = list(map(_phrases, relations))
    distinct = list(dict.fromkeys(phrase for own in phrases for phrase, _ in own))
    parses = parser.parse([f"Smith {phrase} Jones" for phrase in distinct])
    known = {
        phrase: _wording(phrase, [word for tree in trees for word in tree.words][1:-1])
        for phrase, trees in zip(distinct, parses, strict=True)
    }
    return [[replace(known[phrase], backwards=back) for phrase, back in own] for own in phrases]


def _phrases(relation: Relation) -> list[tuple[str, bool]]:
    """The name and the examples, each with whether it is backwards: "{object} set up {subject}"."""
    examples = [
        (phrase, text.startswith("{object}"))
        for text in relation.examples
        if (phrase := in_words(_PLACEHOLDER.sub("", text)).strip(". "))
    ]
    # The example "was founded in" says better than the name "founded in" how the name is meant.
    name = title(relation)
    fuller = re.compile(rf"(is|was|has)( an?| the)? {re.escape(name)}")
    name = next((text for text, back in examples if fuller.fullmatch(text) and not back), name)
    return list(dict.fromkeys([(name, False), *examples]))


def _wording(phrase: str, words: Sequence[Word]) -> Wording:
    first, last = phrase.split()[0], phrase.split()[-1]
    if first == "has" and last not in _PREPOSITIONS and len(words) > 1 and words[1].pos != "VERB":
        return Wording(phrase, re.sub(r"^has (an? |the )?", "", phrase))
    if _AUXILIARY.match(phrase) or last in _FOREIGN_PREPOSITIONS or not words:
        return Wording(phrase)
    verb = next((word for word in words if word.pos != "ADV"), words[0])
    # "start time" and "building" are nouns, whatever the parser makes of them.
    compound = len(words) == 2 and words[1].pos == "NOUN" and not first.endswith("s")
    if not first.endswith("ed") and (verb.pos != "VERB" or compound or first.endswith("ing")):
        return (
            Wording(f"is {phrase}") if last in _PREPOSITIONS else Wording(f"has {phrase}", phrase)
        )
    passive = last == "by" or (verb.feats.get("VerbForm") == "Part" and len(words) > 1)
    return Wording(f"was {phrase}" if passive else phrase)
