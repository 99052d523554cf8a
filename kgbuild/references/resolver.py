"""Coreference resolution: one pass that gives each anaphor its likeliest antecedent."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from kgbuild.references.anaphors import Anaphor, anaphors
from kgbuild.references.binding import Standpoint
from kgbuild.references.candidates import affinity, gender_of, name_mention, other_mentions
from kgbuild.references.lexicon import Agreement, Lexicon
from kgbuild.references.ranking import Features, Option, Weights, choose, prominence
from kgbuild.references.referents import Mention, Referent
from kgbuild.references.roles import Cast
from kgbuild.references.topic import Topic
from kgbuild.syntax.analysis import Analysis
from kgbuild.syntax.tree import Reference

# How many sentences back each kind of anaphor looks for a name, and any for a common noun.
REACH = {"person": 5, "thing": 2, "description": 8}
NOUN_REACH = 2
MOST_CANDIDATES = 20
# Below the first probability an anaphor stays open; above the second it tells of its referent.
SURE, TELLING = 0.5, 0.7
OWNER = 0.9  # that "the company" is the firm whose document this is
# These count for more with "it" and "they" than with "he" and "she".
_STRONGER = ("main_subject", "anaphor", "beside_owned")


@dataclass(slots=True, eq=False)
class Decision:
    anaphor: Anaphor
    options: list[Option]
    mention: Mention | None = None  # None if it stays open
    certainty: float = 0.0


class Resolver:
    def __init__(
        self,
        analysis: Analysis,
        referents: list[Referent],
        lexicon: Lexicon,
        weights: Weights,
        cast: Cast,
    ) -> None:
        self.sentences = analysis.sentences
        self.lexicon = lexicon
        self.weights = weights
        nouns = Counter(noun for referent in referents for noun in referent.nouns)
        # With two defendants, "the defendant" would be a guess.
        self.nouns = set(nouns) - {role for role in lexicon.terms.litigants if nouns[role] > 1}
        self.mentions: list[list[Mention]] = [[] for _ in self.sentences]
        self.with_nouns: set[int] = set()  # common nouns are gathered only where they are needed
        self.counts = Counter[Hashable]()
        self.open: dict[Agreement | None, int] = {}  # where each pronoun last found nothing
        self.topic = Topic(self.sentences, lexicon)
        for referent in referents:
            for name in referent.names:
                self.mentions[name.sentence].append(name_mention(name, referent, lexicon))
        self.owner = cast.owner
        for mention in cast.mentions:
            self.mentions[mention.sentence].append(mention)

    def decisions(self) -> Iterator[Decision]:
        for sentence, mentions in zip(self.sentences, self.mentions, strict=True):
            for mention in mentions:
                self.counts[mention.meaning] += 1
            self.topic.note(sentence, mentions)
            for anaphor in anaphors(sentence, self.lexicon, self.nouns):
                yield self._decide(anaphor)

    def _decide(self, anaphor: Anaphor) -> Decision:
        if anaphor.role == "dropped":  # the clauses below it ask whether it has a subject
            anaphor.word.dropped = Reference(anaphor.label, "UNRESOLVED")
        if anaphor.agreement is None:
            return Decision(anaphor, [])
        options = self._options(anaphor)
        best, probability = choose(options, self.weights)
        if owner := self._as_owner(anaphor, best.mention):
            self._remember(anaphor, owner, OWNER)
            return Decision(anaphor, options, owner, OWNER)
        if best.mention is None:
            self.open[anaphor.agreement] = anaphor.sentence
        if best.mention is None or probability < SURE:
            return Decision(anaphor, options)
        if anaphor.role == "description" and not (best.mention.referent or anaphor.points):
            return Decision(anaphor, options)
        if best.mention.kind == "anaphor":  # a chain is no surer for being long
            probability = min(probability, math.sqrt(probability * best.mention.certainty))
        self._remember(anaphor, best.mention, probability)
        return Decision(anaphor, options, best.mention.final, probability)

    def _as_owner(self, anaphor: Anaphor, rival: Mention | None) -> Mention | None:
        """In its own report "the company" is the owner, unless another was just spoken of."""
        owner = self.owner
        if owner is None or anaphor.noun not in ("company", "registrant") or anaphor.points:
            return None
        other = rival.referent if rival and anaphor.sentence - rival.sentence <= 1 else None
        if other is not None and other.type == "ORG" and other.key[0] != owner.key[0]:
            return None
        word = owner.reference().antecedent
        return Mention(word, anaphor.sentence, "name", owner, referent=owner) if word else None

    def _options(self, anaphor: Anaphor) -> list[Option]:
        standpoint = Standpoint(anaphor)
        options = [Option(None, None, self._none_features(anaphor))]
        others = set()
        for mention in self._nearest_first(anaphor):
            if mention.word is anaphor.word and mention.kind != "list":
                continue
            features = affinity(anaphor, mention, self.lexicon)
            if features is None or mention.meaning in others:
                continue
            if mention.sentence == anaphor.sentence:
                if standpoint.is_another(mention):
                    others.add(mention.meaning)
                if (syntax := standpoint.features(mention)) is None:
                    continue
                features.update(syntax)
            self._add_salience(features, anaphor, mention, rank=len(options))
            options.append(Option(mention, mention.meaning, features))
            if len(options) > MOST_CANDIDATES:
                break
        options = [option for option in options if option.meaning not in others]
        # Where there is little else to mean, one weak candidate is still likely to be meant.
        options[0].features["rivals"] = math.log(max(1, len({o.meaning for o in options}) - 1))
        return options

    def _none_features(self, anaphor: Anaphor) -> Features:
        """After one open "she", the next is likely to be open too."""
        if anaphor.kind != "person":
            return {"none": 1.0, "thing_none": 1.0}
        opened = self.open.get(anaphor.agreement, -math.inf)
        return {"none": 1.0, "open_before": float(anaphor.sentence - opened <= NOUN_REACH)}

    def _add_salience(
        self, features: Features, anaphor: Anaphor, mention: Mention, rank: int
    ) -> None:
        features.update(prominence(mention))
        features["rank"] = math.log(rank)
        if mention.sentence != anaphor.sentence:
            # A new paragraph counts as one more sentence.
            here, there = self.sentences[anaphor.sentence], self.sentences[mention.sentence]
            back = here.index - there.index + (here.passage is not there.passage)
            features["sentences_back"] = math.log(back)
        if anaphor.role in ("subject", "dropped") and "subject" in features:
            features["both_subjects"] = 1.0
        elif anaphor.role == "object" and "object" in features:
            features["both_objects"] = 1.0
        elif anaphor.role == "object" and "subject" in features and anaphor.kind == "thing":
            features["thing_object_to_subject"] = 1.0
        if (count := self.counts[mention.meaning]) > 1:
            features["mentions"] = math.log(min(count, 8))
        if anaphor.kind != "person":
            features.update({f"thing_{name}": 1.0 for name in _STRONGER if name in features})
        topic = self.topic.current
        if topic and mention.referent is topic.referent and "wrong_type" not in features:
            features["person_topic" if anaphor.kind == "person" else "topic"] = 1.0
            if anaphor.role == "dropped" and topic.referent and topic.referent.type == "PERSON":
                features["dropped_topic"] = 1.0

    def _nearest_first(self, anaphor: Anaphor) -> Iterator[Mention]:
        here = anaphor.sentence
        reach = 0 if anaphor.role == "reflexive" else REACH[anaphor.kind]
        for index in range(here, max(-1, here - reach - 1), -1):
            mentions = (
                self._with_nouns(index) if here - index <= NOUN_REACH else self.mentions[index]
            )
            mentions.sort(key=lambda mention: -mention.word.i)
            if index == here:
                yield from (m for m in mentions if m.word.i <= anaphor.word.i)
                yield from (m for m in reversed(mentions) if m.word.i > anaphor.word.i)
            else:
                yield from (m for m in mentions if m.referent or here - index <= NOUN_REACH)
        # A biography's subject stays within reach.
        topic = self.topic.current
        if topic and anaphor.kind == "person" and 0 < reach < here - topic.sentence:
            yield topic

    def _with_nouns(self, index: int) -> list[Mention]:
        mentions = self.mentions[index]
        if index not in self.with_nouns:
            self.with_nouns.add(index)
            mentions += other_mentions(self.sentences[index].tree, index, self.lexicon)
        return mentions

    def _remember(self, anaphor: Anaphor, antecedent: Mention, probability: float) -> None:
        """A resolved anaphor is a mention too."""
        agreement, word = anaphor.agreement, anaphor.word
        assert agreement is not None
        gender, plural = antecedent.gender, antecedent.plural
        mentions = self.mentions[anaphor.sentence]
        if anaphor.role == "description":
            gender, plural = gender_of(word), False
            mentions[:] = [m for m in mentions if m.word is not word or m.kind == "list"]
        elif not agreement.singular:
            plural = True
        elif not agreement.plural:
            plural = False
            gender = agreement.singular if len(agreement.singular) == 1 else gender
        mention = Mention(word, anaphor.sentence, "anaphor", antecedent.meaning, gender, plural)
        mention.referent, mention.origin = antecedent.referent, antecedent.final
        mention.certainty = probability
        mentions.append(mention)
        self.counts[mention.meaning] += 1
        if antecedent.referent is not None and probability >= TELLING:
            self._learn(anaphor, antecedent, antecedent.referent)

    def _learn(self, anaphor: Anaphor, antecedent: Mention, referent: Referent) -> None:
        """`She` shows that a name is a woman's, and `it` or `the firm` that it is no person's."""
        agreement = anaphor.agreement
        assert agreement is not None
        if referent.proven:
            pass
        elif agreement.human:
            referent.type, referent.proven = "PERSON", True
        elif anaphor.noun:
            referent.type = self.lexicon.noun_types.get(anaphor.noun, referent.type)
        elif agreement.human is False and referent.type == "PERSON":
            verb = antecedent.word.head
            acts = antecedent.word.dep == "nsubj" and verb is not None and verb.pos == "VERB"
            referent.type = "ORG" if acts else "OTHER"
        elif agreement.human is False:
            referent.proven = referent.type != "OTHER"
        if referent.type == "PERSON" and not referent.gender and not agreement.plural:
            referent.gender = agreement.singular if agreement.singular in ("m", "f") else ""
