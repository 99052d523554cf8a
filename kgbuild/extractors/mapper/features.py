"""The mapper's features: how close a pair's link and ends are to each relation's wordings."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from kgbuild.core.records import VALUE_TYPES
from kgbuild.extractors.mapper.argument_pairs import Pair
from kgbuild.extractors.mapper.embeddings import Embed
from kgbuild.extractors.mapper.paraphrases import Wording, gloss, title
from kgbuild.schema import Relation, Schema

# In choosing the closest wording, how much it counts that the same end leads in both.
_VOICE = 0.5
# A text that is close to these is close to everything, so its likeness to a wording says little.
_EMPTY_WORDS = ("is", "of", "does", "has", "with", "thing")

# A label such as "country" is close to every place's name. These show by how much.
_TYPICAL_NAMES = {
    "PERSON": ("Anna Keller", "John Price", "Wei Chen", "Carlos Vega"),
    "ORG": ("Norton Group", "City Council", "United Athletic", "Delta Institute"),
    "PLACE": ("Kenya", "Oregon", "Lisbon", "Norfolk", "Danish", "Sichuan", "Peru"),
    "DATE": ("1984", "3 May 1921", "June 2007"),
}
# For the first end of a pair, and for the second.
_STAND_INS = {"ORG": ("Sony", "Nokia"), "PLACE": ("Oslo", "Lima"), "DATE": ("1984", "2007")}


class Vocabulary:
    """A schema's relations, embedded. `quick` serves for content words, and may be cheaper."""

    def __init__(
        self, schema: Schema, wordings: Sequence[Sequence[Wording]], encoder: Embed, quick: Embed
    ) -> None:
        self.relations = schema.relations
        self.wordings = wordings
        self.encode = encoder
        self._schema = schema
        self._titles = encoder([title(relation) for relation in self.relations])
        self._glosses = encoder([gloss(relation) for relation in self.relations])
        every = [wording for own in wordings for wording in own]
        self._phrases = encoder([wording.noun or wording.predicate for wording in every])
        self._contents = encoder([wording.content for wording in every])
        self._quick = quick
        self._quick_contents = quick([wording.content for wording in every])
        self._quick_glosses = quick([gloss(relation) for relation in self.relations])
        self._leads = np.array([1 if wording.subject_leads else -1 for wording in every])
        self._nouns = np.array([bool(w.noun) and not w.names_a_doer for w in every])
        self._empty = encoder(_EMPTY_WORDS).mean(0)
        self._typical = {
            kind: (self._titles + self._glosses) @ encoder(names).mean(0)
            for kind, names in _TYPICAL_NAMES.items()
        }
        self._as_value = {kind: self._glosses @ encoder([kind.lower()])[0] for kind in VALUE_TYPES}
        # Each relation's places in `every`, padded with its last one.
        sizes = np.array([len(own) for own in wordings])[:, None]
        self._places = sizes.cumsum(0) - sizes + np.minimum(np.arange(sizes.max()), sizes - 1)
        self._share_with_examples = np.mean([bool(r.examples) for r in self.relations])
        self._allowed = cache(self._allowed_between)

    def _allowed_between(self, subject_type: str, object_type: str) -> np.ndarray:
        allows = self._schema.allows
        return np.flatnonzero(
            [
                allows(relation.subject_types, subject_type)
                and allows(relation.object_types, object_type)
                for relation in self.relations
            ]
        )

    def allowed(self, pair: Pair, subject: int) -> np.ndarray:
        """The indexes of the relations whose types fit, with this end as the subject."""
        return self._allowed(pair.ends[subject].argument.type, pair.ends[1 - subject].argument.type)

    def directions(self, pair: Pair) -> list[int]:
        return [subject for subject in pair.directions if len(self.allowed(pair, subject))]

    def glance(self, pair: Pair) -> dict[str, float]:
        """What the link's content words say by themselves, at little cost."""
        [content] = self._quick([pair.link.content or "of"])
        allowed = np.concatenate([self.allowed(pair, subject) for subject in pair.directions])
        trigger = (self._quick_contents @ content)[self._places[allowed]].max(initial=0.0)
        return _shape(pair) | {
            "trigger": trigger,
            "close trigger": max(trigger - 0.4, 0),
            "content to gloss": (self._quick_glosses @ content)[allowed].max(initial=0.0),
            "no content": not pair.link.content,
            "words": len(pair.link.words),
        }

    def evidence(self, pair: Pair, subject: int) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """Each kind of evidence for every relation, and which of its wordings is the closest."""
        gist, key, content, towards, target, source, topics = self.encode(_views(pair, subject))
        phrase = np.maximum(self._phrases @ gist, self._phrases @ key)
        trigger = self._contents @ content
        quick = self._quick_contents @ self._quick([pair.link.content or "of"])[0]
        # The object of a noun such as "birthplace" comes last where it has a preposition.
        leads = np.where(self._nouns & pair.link.is_oblique, 1, self._leads)
        # Who does what to whom tells the more, the closer the link is to the wording.
        voice = pair.link.lead * (-1 if subject else 1) * leads * np.maximum(trigger, 0) ** 2
        closest = (phrase + trigger + _VOICE * voice)[self._places].argmax(1)
        chosen = self._places[np.arange(len(closest)), closest]
        kind = pair.ends[1 - subject].argument.type
        evidence = {
            "wording": phrase[chosen],
            "close wording": np.maximum(phrase[chosen] - 0.5, 0),
            "trigger": trigger[chosen],
            "quick trigger": quick[chosen],
            "synonym": np.minimum(quick[chosen], 0.5),
            "voice": voice[chosen],
            "emptiness": (self._contents[chosen] + content) @ self._empty,
            "value to gloss": self._as_value.get(kind, np.zeros(len(chosen))),
            "any object": self._typical.get(kind, np.zeros(len(chosen))),
            "link to gloss": self._glosses @ towards,
            "link to name": self._titles @ towards,
            "object to gloss": self._glosses @ target,
            "object to name": self._titles @ target,
            "subject to gloss": self._glosses @ source,
            "topic to gloss": self._glosses @ topics,
        }
        # Examples make the wording tell more, and leave less to be guessed from the name.
        for name in ("wording", "object to name", "link to name", "any object"):
            evidence[f"{name}, given examples"] = evidence[name] * self._share_with_examples
        return evidence, closest

    def as_sentence(self, pair: Pair, subject: int, own: Sequence[Wording]) -> dict[str, float]:
        """The link and the closest of these wordings, as whole sentences about two stand-ins.

        An encoder makes little of a word alone: "fondé" is close to everything.
        """
        a, b = names = [
            _STAND_INS.get(end.argument.type, ("Smith", "Jones"))[n]
            for n, end in enumerate(pair.ends)
        ]
        said, *empty = self.encode([f"{pair.link.text(a, b)}.", f"{a} and {b}.", f"{a} saw {b}."])
        sentences = self.encode([f"{w.sentence(names[subject], names[1 - subject])}." for w in own])
        likeness = _spread(sentences @ said)
        oblique = pair.link.is_oblique
        first = [w.subject_leads or (oblique and w.noun and not w.names_a_doer) for w in own]
        leads = np.array([1 if subject_leads else -1 for subject_leads in first])
        voice = pair.link.lead * (-1 if subject else 1) * leads
        closest = (likeness + 0.2 * voice).argmax()
        # What the two sentences add to their names: for paraphrases, much the same.
        ours, theirs = said - empty[0], sentences[closest] - empty[0]
        lengths = np.linalg.norm(ours) * np.linalg.norm(theirs)
        return {
            "sentence": float(likeness[closest]),
            "sentence voice": float(voice[closest]),
            "sentence less names": float(ours @ theirs / max(lengths, 1e-6)),
            "empty sentence": float(_spread(np.array(empty) @ said).max()),
        }


def _spread(cosines: np.ndarray) -> np.ndarray:
    """Sentences about the same two names are all alike, so what tells is how near to 1."""
    return -np.log(1.01 - cosines)


def _views(pair: Pair, subject: int) -> list[str]:
    """The link in three wordings and with its object, then the two ends, then the topics."""
    source, target = pair.ends[subject], pair.ends[1 - subject]
    names = ["it", target.argument.label]
    gist = pair.link.gist or "of"
    towards = pair.link.text(*(names[::-1] if subject else names))
    topics = " ".join(pair.topics) or gist
    worded = [gist, pair.key or gist, pair.link.content or gist]
    return [*worded, towards, target.described, source.described, topics]


def traits(pair: Pair, subject: int, relation: Relation) -> dict[str, float]:
    value = pair.ends[1 - subject].argument.type in VALUE_TYPES
    typed = bool(relation.subject_types) + bool(relation.object_types)
    # A date is seldom a relation's object, unless its types ask for one.
    return _shape(pair) | {"value": value, "typed": typed, "typed value": typed * value}


def _shape(pair: Pair) -> dict[str, float]:
    link = pair.link
    return {
        "bias": 1.0,
        "steps": len(link.steps),
        "no step": not link.steps,
        "names between": sum(step.word.name is not None for step in link.steps),
        "no lead": not link.lead,
        "concept": any(end.argument.type == "CONCEPT" for end in pair.ends),
    }
