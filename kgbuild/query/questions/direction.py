"""Decides whether a question names the subject or the object: "Whom did Orlin sue?"."""

from typing import NamedTuple

from kgbuild.query.questions.lexicon import Phrase
from kgbuild.query.questions.sentence import Sentence


class Side(NamedTuple):
    """Whether the name is the cue's subject. Where word order leaves it open, it is not `sure`."""

    subject: bool
    sure: bool = True


def side(sentence: Sentence, cue: Phrase, name: int) -> Side:
    if cue.table == "nouns":
        return _beside_noun(sentence, cue, name)
    passive = cue.table == "verbs" and sentence.is_passive(cue.at)
    subject, sure = _beside_verb(sentence, cue, name, passive)
    return Side(subject != passive, sure)


def _beside_verb(sentence: Sentence, cue: Phrase, name: int, passive: bool) -> Side:
    """Whether the name is the grammatical subject."""
    language = sentence.language
    if sentence.is_marked(name):
        return Side(False)
    if not language.inverts:
        keywords = not sentence.asking and name + 1 == cue.at and cue.table == "states"
        return Side(name < cue.at, sure=not keywords)  # "Orlin takeover"
    if passive or sentence.preposition or sentence.asks == "whom" or len(sentence.names) > 1:
        return Side(True)
    if sentence.asks in ("where", "when", "amount"):
        return Side(True, sure=False)
    verb_last = language.capitalises_nouns
    if name < cue.at and not verb_last:
        return Side(True)
    if sentence.asks == "who":
        return Side(False)
    noun = sentence.asked_noun
    if noun is None:
        return Side(sentence.asking is not None, sure=sentence.asking is not None and not verb_last)
    # "¿Qué empresa compró Orlin?" may mean either, unless the verb's number tells.
    verb = "".join(sentence.words[noun.stop : noun.stop + 1])
    if verb.endswith(language.plural_verbs):
        return Side(False)
    if language.is_plural(sentence.words[noun.at]):
        return Side(True)
    return Side(language.lang == "es", sure=False)


def _beside_noun(sentence: Sentence, cue: Phrase, name: int) -> Side:
    """The answer is what the noun denotes, unless the name is: "Whose supplier is Orlin?"."""
    if sentence.has(name + 1, "possessive") or sentence.is_marked(name):
        return Side(False)
    if sentence.asks == "whose" or sentence.has(name + 1, "as") or len(sentence.names) > 1:
        return Side(True)
    if sentence.is_asked(cue):
        return Side(False)
    if sentence.asks in ("where", "when", "amount") or cue.meanings[0] == "~seat":
        return Side(not cue.meanings[0].startswith("~"), sure=False)
    if sentence.preposition:
        return Side(True)
    return Side(False, sure=False)  # "the Orlin CEO"
