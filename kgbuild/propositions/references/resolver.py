"""One pass through a document, giving each anaphor its likeliest meaning."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from kgbuild.propositions.references import labels
from kgbuild.propositions.references.anaphors import Anaphor, anaphors
from kgbuild.propositions.references.candidates import affinity, name_mention, other_mentions
from kgbuild.propositions.references.lexicon import Lexicon
from kgbuild.propositions.references.ranking import (
    Option,
    Standpoint,
    Weights,
    choose,
    role_features,
)
from kgbuild.propositions.references.referents import Mention, Referent
from kgbuild.syntax.analysis import Analysis
from kgbuild.syntax.tree import Reference

# How many sentences back an anaphor looks, and how many candidates it weighs at most.
PERSON_REACH, THING_REACH, DESCRIPTION_REACH = 5, 2, 8
MOST_CANDIDATES = 24
# Below this probability the anaphor stays open.
SURE = 0.5


@dataclass(slots=True, eq=False)
class Decision:
    anaphor: Anaphor
    options: list[Option]
    mention: Mention | None = None  # None if it stays open
    certainty: float = 0.0


class Resolver:
    def __init__(
        self, analysis: Analysis, referents: list[Referent], lexicon: Lexicon, weights: Weights
    ) -> None:
        self.sentences = analysis.sentences
        self.lexicon = lexicon
        self.weights = weights
        self.nouns = {noun for referent in referents for noun in referent.nouns}
        self.mentions: list[list[Mention]] = [[] for _ in self.sentences]
        self.others: dict[int, list[Mention]] = {}
        self.genders: dict[Referent, str] = {}
        self.counts = Counter[Hashable]()
        for referent in referents:
            for name in referent.names:
                self.mentions[name.sentence].append(name_mention(name, referent, lexicon))

    def decisions(self) -> Iterator[Decision]:
        for sentence, mentions in zip(self.sentences, self.mentions, strict=True):
            for mention in mentions:
                self.counts[mention.referent] += 1
            for anaphor in anaphors(sentence, self.lexicon, self.nouns):
                yield self._decide(anaphor)

    def _decide(self, anaphor: Anaphor) -> Decision:
        if anaphor.role == "dropped":  # the clauses below it ask whether it has a subject
            anaphor.word.dropped = Reference(anaphor.label, "UNRESOLVED")
        if anaphor.agreement is None:
            return Decision(anaphor, [])
        options = self._options(anaphor)
        best, probability = choose(options, self.weights)
        decision = Decision(anaphor, options)
        named = best.mention is not None and best.mention.referent is not None
        if best.mention and probability >= SURE and (named or anaphor.role != "description"):
            decision.mention = best.mention.final
            decision.certainty = probability
            self._remember(anaphor, best.mention, probability)
        return decision

    def _options(self, anaphor: Anaphor) -> list[Option]:
        standpoint = Standpoint(anaphor)
        options = [Option(None, None, {f"no_{_kind(anaphor)}": 1.0})]
        for mention in self._nearest_first(anaphor):
            features = affinity(anaphor, mention, self.lexicon)
            if features is None or (syntax := standpoint.features(mention)) is None:
                continue
            meaning = self._meaning(mention)
            features.update(syntax)
            features.update(role_features(mention))
            features["sentences_back"] = self._distance(anaphor, mention)
            features["rank"] = math.log(len(options))
            if (count := self.counts[meaning]) > 1:
                features["mentions"] = math.log(min(count, 8))
            options.append(Option(mention, meaning, features))
            if len(options) > MOST_CANDIDATES:
                break
        return options

    def _nearest_first(self, anaphor: Anaphor) -> Iterator[Mention]:
        agreement, here = anaphor.agreement, anaphor.sentence
        assert agreement is not None
        reach = PERSON_REACH if agreement.human is not False and agreement.singular else THING_REACH
        reach = DESCRIPTION_REACH if anaphor.role == "description" else reach
        for index in range(here, max(-1, here - reach - 1), -1):
            mentions = self.mentions[index]
            if here - index <= THING_REACH:
                mentions = mentions + self._other_mentions(index)
            mentions = sorted(mentions, key=lambda mention: -mention.word.i)
            if index == here:
                place = anaphor.word.i
                mentions.sort(key=lambda mention: mention.word.i > place)
            yield from mentions

    def _other_mentions(self, index: int) -> list[Mention]:
        if index not in self.others:
            found = other_mentions(self.sentences[index].tree, index, self.lexicon)
            taken = {mention.word for mention in self.mentions[index]}
            self.others[index] = [m for m in found if m.kind == "list" or m.word not in taken]
        return self.others[index]

    def _distance(self, anaphor: Anaphor, mention: Mention) -> float:
        """A new paragraph counts as one more sentence."""
        here, there = self.sentences[anaphor.sentence], self.sentences[mention.sentence]
        return math.log1p(here.index - there.index + (here.passage is not there.passage))

    @staticmethod
    def _meaning(mention: Mention) -> Hashable:
        """Nouns with the same lemma are taken for one thing."""
        if mention.referent is not None:
            return mention.referent
        final = mention.final
        return final if final.kind == "list" else (final.word.lemma, final.plural)

    def _remember(self, anaphor: Anaphor, antecedent: Mention, probability: float) -> None:
        """A resolved anaphor is a mention too, and tells of the gender and the type."""
        agreement, referent = anaphor.agreement, antecedent.referent
        assert agreement is not None
        gender, plural = antecedent.gender, antecedent.plural
        if anaphor.role == "description":
            gender = {"Masc": "m", "Fem": "f", "Neut": "n"}.get(
                anaphor.word.feats.get("Gender", ""), ""
            )
            others = self.others.get(anaphor.sentence, [])
            others[:] = [m for m in others if m.word is not anaphor.word or m.kind == "list"]
        elif agreement.singular in ("m", "f") and not plural:
            gender = agreement.singular
        elif not agreement.singular:
            plural = True
        mention = Mention(anaphor.word, anaphor.sentence, "anaphor", referent, gender, plural)
        mention.origin = antecedent.final
        self.mentions[anaphor.sentence].append(mention)
        self.counts[self._meaning(mention)] += 1
        if referent is not None and probability >= 0.7:
            self._learn(anaphor, referent, gender)

    def _learn(self, anaphor: Anaphor, referent: Referent, gender: str) -> None:
        if anaphor.agreement and anaphor.agreement.human and not referent.proven:
            referent.type = "PERSON"
        elif anaphor.noun and not referent.proven:
            referent.type = self.lexicon.noun_types.get(anaphor.noun, referent.type)
        if referent.type == "PERSON" and not referent.gender and gender != "n":
            referent.gender = gender


def _kind(anaphor: Anaphor) -> str:
    agreement = anaphor.agreement
    if anaphor.role == "description" or agreement is None:
        return "description"
    return "thing" if agreement.human is False or not agreement.singular else "person"


def apply(decision: Decision, lexicon: Lexicon) -> None:
    """Write the decision on its word. The names must have their final labels."""
    anaphor = decision.anaphor
    reference = _reference(decision, lexicon)
    if reference is None:
        # An open "the river" is a common noun like any other.
        if anaphor.role == "description" and anaphor.noun not in lexicon.descriptions:
            return
        reference = Reference(anaphor.label, "UNRESOLVED")
    if anaphor.role == "dropped":
        anaphor.word.dropped = reference
    else:
        anaphor.word.reference = reference


def _reference(decision: Decision, lexicon: Lexicon) -> Reference | None:
    mention, certainty = decision.mention, round(decision.certainty, 3)
    if mention is None:
        return None
    word = mention.word
    if mention.referent is not None:
        return Reference(mention.referent.label, mention.referent.type, word, certainty)
    if mention.kind == "list":
        label = labels.list_label(word, lexicon)
        kinds = {member.name.type if member.name else "CONCEPT" for member in labels.members(word)}
        kind = kinds.pop() if len(kinds) == 1 else "CONCEPT"
    elif word.reference is not None:  # "the company", itself open
        return None
    else:
        label, kind = labels.noun_label(word, lexicon), "CONCEPT"
    return None if label is None else Reference(label, kind, word, certainty)
