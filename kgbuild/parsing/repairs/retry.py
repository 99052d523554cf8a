"""Parses a sentence again, with familiar words in it, when its first parse is ungrammatical.

The small parsers stumble on words that they have not seen: "Nestlé contrôle Perrier" comes out as
one noun phrase. So the names, and a word that may be the missing verb, are swapped for words that
the parser knows well. The tree of "Jacques possède Jacques" is then put back on the real words.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kgbuild.parsing.convert.edit import VERBAL, form_of, word_after, word_before
from kgbuild.parsing.convert.forms import forms_of
from kgbuild.parsing.repairs.conjugation import Conjugation, Reading
from kgbuild.parsing.repairs.faults import NEED_SUBJECTS, count_faults, has_main_clause
from kgbuild.syntax.entities import mark
from kgbuild.syntax.tree import Tree, Word

# A long sentence has faults that no one swap cures, and costs most to parse again.
LONGEST = 40
# The English parser is better, so only its plainest sentences gain, unless there is no verb at all.
LONGEST_IN_ENGLISH = 16
MOST_VERBS = 3
_PART_OF_NAME = {"en": "compound", "de": "pnc"}
_OPENS_OBJECT = ("DET", "NUM", "PROPN")


@dataclass(frozen=True, slots=True)
class Slot:
    """What the parser is shown in place of some words: themselves, a plain name or a plain verb."""

    words: list[Word]
    text: str
    name_type: str | None = None
    verb: Reading | None = None


Disguise = list[Slot]


def disguises(tree: Tree, conjugation: Conjugation) -> list[Disguise]:
    """The sentences worth parsing in this one's place; none if its parse is sound."""
    if not 2 < len(tree.words) <= LONGEST:
        return []
    verbless = not has_main_clause(tree)
    too_long = tree.lang == "en" and len(tree.words) > LONGEST_IN_ENGLISH
    if not verbless and (too_long or not count_faults(tree)):
        return []
    found = []
    has_verb = any(word.pos in VERBAL and form_of(word) == "Fin" for word in tree.words)
    if has_verb and any(word.name for word in tree.words):
        found.append(_disguise(tree, None, None))
    verbs = [
        (word, reading)
        for word, reading in _possible_verbs(tree, conjugation)
        if (reading.feats["Mood"] != "Sub" and _stands_like_verb(tree, word, reading))
        or (has_verb and _may_open_clause(tree, word))
    ]
    return found + [_disguise(tree, word, reading) for word, reading in verbs[:MOST_VERBS]]


def _possible_verbs(tree: Tree, conjugation: Conjugation) -> Iterator[tuple[Word, Reading]]:
    for word in tree.words[:-1]:
        if word.pos in ("ADP", "DET", "PRON", "CCONJ", "SCONJ", "AUX"):
            continue
        if (
            word.pos == "VERB"
            and form_of(word) == "Fin"
            and word.dep != "compound"
            and (word.child("nsubj") or not word.i)
        ):
            continue
        if word.text.islower() or (word.i == 0 and tree.lang not in NEED_SUBJECTS):
            readings = [reading for reading in conjugation.readings(word.lower) if reading.finite]
            yield from ((word, reading) for reading in readings[:1])


def _may_open_clause(tree: Tree, word: Word) -> bool:
    """A sentence that has a verb already is no heading, so the test can be looser."""
    before, after = word_before(tree, word), word_after(tree, word)
    if before is None or after is None:
        return False
    if tree.lang == "en":
        return word.lower.endswith("s") and before.lower in ("which", "who", "and", "but")
    return before.pos in ("NOUN", "PROPN", "PRON", "PUNCT") and after.lower not in ("de", "di")


def _stands_like_verb(tree: Tree, word: Word, reading: Reading) -> bool:
    """Between what could end a subject and what could start an object. Headings must stay so."""
    before, after = word_before(tree, word), word_after(tree, word)
    if before is None:  # "Pintó autorretratos."
        past = reading.feats["Tense"] == "Past" and len(word.text) > 4
        return tree.words[-1].text == "." and (past or tree.words[1].pos == "DET")
    if after is None or after.pos == "PUNCT" or after.lemma in ("of", "de", "di"):
        return after is not None and after.lower in ("du", "des") and _ends_name(before)
    plural_subject = "Plur" in (before.feats.get("Number"), tree.root.feats.get("Number"))
    plural_subject = plural_subject or _ends_list(before)
    if reading.feats["Number"] == "Plur" and tree.lang == "en" and not plural_subject:
        return False
    opens_object = after.pos in _OPENS_OBJECT or after.text[0].isupper()
    if tree.words[-1].text != ".":
        plural = tree.lang == "en" and after.lower.endswith("s") and word.lower.endswith("s")
        return _ends_name(before) and (opens_object or plural)
    if _ends_name(before) or before.lower in forms_of(tree.lang).negations:
        return True
    # "The ship sails to Riga." A plural noun seldom follows an article and a singular one.
    inflected = tree.lang == "en" and word.lower.endswith("s") and before.pos == "NOUN"
    if inflected and after.pos in ("ADP", "VERB", "NOUN") and tree.words[0].pos == "DET":
        return True
    if tree.lang == "en" and tree.root.child("acl:relcl") and before.pos == "NOUN":
        return True  # "Firms that export cod pay levies."
    return before.pos in ("NOUN", "ADJ", "PRON", "PUNCT") and (opens_object or word.pos == "VERB")


def _ends_name(word: Word | None) -> bool:
    if word is None or word.pos in ("DET", "ADP", "PRON", "CCONJ", "SCONJ"):
        return False
    proper = word.i > 0 or word.name is not None or word.pos in ("PROPN", "X")
    return (word.text[0].isupper() and proper) or word.text == ")"


def _ends_list(word: Word) -> bool:
    return any(other.pos == "CCONJ" for other in word.tree.words[max(word.i - 3, 0) : word.i])


def _disguise(tree: Tree, verb: Word | None, reading: Reading | None) -> Disguise:
    forms = forms_of(tree.lang)
    slots: Disguise = []
    for word in tree.words:
        last = slots[-1] if slots else None
        if word is verb and reading is not None:
            plain = forms.stand_ins[reading.feats["Number"]]
            slots.append(Slot([word], plain if word.i else plain.capitalize(), verb=reading))
        elif last and last.name_type and word.name and word.name is last.words[-1].name:
            last.words.append(word)
        elif word.name and not word.text.islower():
            if last and last.text.lower() in forms.articles:
                kind = "noun"
            else:
                kind = "place" if last and last.words[-1].pos == "ADP" else "person"
            cut_off = word is not word.name.words[0]
            slots.append(
                Slot([word], forms.stand_ins[kind], "OTHER" if cut_off else word.name.type)
            )
        else:
            slots.append(Slot([word], word.text))
    return slots


def unmask(tree: Tree, slots: Disguise, parsed: Sequence[Word]) -> Tree | None:
    """`tree`'s words under the disguise's raw parse; None if its verb was not taken for one."""
    lang = tree.lang
    words: list[Word] = []
    heads: list[Word] = []
    for slot, stand_in in zip(slots, parsed, strict=True):
        if slot.verb is not None and stand_in.pos != "VERB":
            return None
        copies = [_copy(word, slot, stand_in) for word in slot.words]
        head = copies[-1 if lang in _PART_OF_NAME else 0]
        for copy in copies:
            if copy is not head:
                copy.attach(head, _PART_OF_NAME.get(lang, "flat"))
        words += copies
        heads.append(head)
    for head, stand_in in zip(heads, parsed, strict=True):
        if stand_in.head is not None:
            head.attach(heads[stand_in.head.i])
    result = Tree(words, lang)
    for entity in tree.entities:
        if entity.words[0].name is None and lang == "en":  # the others find their values anew
            mark(result, [words[word.i] for word in entity.words], entity.type)
    for slot in slots:
        if slot.name_type is not None:
            mark(result, [words[word.i] for word in slot.words], slot.name_type)
    return result


def _copy(word: Word, slot: Slot, stand_in: Word) -> Word:
    copy = replace(word, head=None, children=[], entity=None, dep=stand_in.dep)
    tag = {"Tag": stand_in.feats["Tag"]}
    if slot.verb is not None:
        copy.pos, copy.lemma, copy.feats = "VERB", slot.verb.lemma, {**slot.verb.feats, **tag}
    elif slot.name_type is None:
        copy.pos, copy.lemma, copy.feats = stand_in.pos, stand_in.lemma, stand_in.feats
    elif word.text[0].isupper():
        copy.pos, copy.lemma = "PROPN", word.lower
        copy.feats = {k: v for k, v in word.feats.items() if k in ("Gender", "Number")} | tag
    return copy
