"""Clusters a document's names by the entity that they refer to."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable

from kgbuild.core.records import VALUE_TYPES
from kgbuild.lang.names import name_words
from kgbuild.references import acronyms, name_traits
from kgbuild.references.gazetteer import common_words, places
from kgbuild.references.lexicon import Lexicon
from kgbuild.references.linking import Linker
from kgbuild.references.referents import Key, Name, Referent, key_of
from kgbuild.references.spans import Mender
from kgbuild.references.terms import TermMarker, Terms
from kgbuild.syntax.analysis import Analysis

_ENDING = re.compile("e[mnrs]$")
_Groups = dict[tuple[Key, str], Referent]


def find_referents(analysis: Analysis, lexicon: Lexicon) -> tuple[list[Referent], Terms]:
    """Mend the document's names and group them."""
    trees = [sentence.tree for sentence in analysis.sentences]
    defined = acronyms.mark_definitions(trees)
    mender = Mender(analysis.sentences, lexicon)
    names = [name for sentence in analysis.sentences for name in mender.mend(sentence)]
    acronyms.expand_common(trees, defined)
    names = [name for name in names if name.entity.words]
    terms = TermMarker(analysis.sentences, names, lexicon).mark()
    referents = _group(names, lexicon)
    blocks = (sentence.passage.block for sentence in analysis.sentences)
    speakers = {block.speaker for block in blocks if block is not None}
    for referent in referents:
        name_traits.weigh(referent, lexicon, speaks=referent.label in speakers)
    referents = _join_aliases(referents, terms)
    referents = acronyms.join(Linker(analysis.sentences, lexicon).link(referents), defined)
    for referent in referents:
        if referent.label.isupper() and len(referent.key) > 1:
            referent.label = _in_mixed_case(referent)
    return referents, terms


def given_referents(analysis: Analysis, lexicon: Lexicon) -> tuple[list[Referent], Terms]:
    """Group names whose spans, labels and types must stay as they are."""
    referents: dict[str, Referent] = {}
    for sentence in analysis.sentences:
        for entity in sentence.tree.entities:
            if entity.type not in VALUE_TYPES:
                proven = entity.type != "OTHER"
                new = Referent(entity.label, key_of(entity.words), type=entity.type, proven=proven)
                referent = referents.setdefault(entity.label, new)
                referent.names.append(Name(entity, entity.words, entity.head, sentence.index))
    for referent in referents.values():
        name_traits.describe(referent, lexicon)
    return list(referents.values()), Terms()


def write_back(referent: Referent) -> None:
    """Give each mention the label, the type, and the nearest earlier mention that spells it."""
    spelled = [name.sentence for name in referent.full]
    for name in referent.names:
        entity = name.entity
        if entity.label != referent.label and referent.full:
            nearest = max(0, bisect_right(spelled, name.sentence) - 1)
            entity.antecedent = referent.full[nearest].head
        entity.label, entity.type = referent.label, referent.type


def _group(names: Iterable[Name], lexicon: Lexicon) -> list[Referent]:
    """One referent for each spelling. Mr. Hale and Mrs. Hale are two, as are "US" and "Us"."""
    groups: _Groups = {}
    for name in names:
        key, label = key_of(name.words), name.entity.label
        tag = ""
        if len(key) == 1:
            tag = "acronym" if label.isupper() and len(key[0]) < 4 else name.honorific or ""
        if (key, tag) not in groups:
            groups[key, tag] = Referent(label, key)
        groups[key, tag].names.append(name)
    for referent in groups.values():
        if len(referent.names) > 1:
            # The commonest spelling, but not that of a heading in capitals.
            counts = Counter(name.entity.label for name in referent.names)
            referent.label = max(counts, key=lambda label: (not label.isupper(), counts[label]))
        referent.full = [name for name in referent.names if name.entity.label == referent.label]
    if lexicon.lang == "en":
        _join_departments(groups)
    if lexicon.lang == "de":
        _join_genitives(groups)
        _join_declensions(groups)
    return list(groups.values())


def _join_aliases(referents: list[Referent], terms: Terms) -> list[Referent]:
    """After `Orlin Marine Services AS ("Services Sub")`, both names have one referent."""
    homes = {name: referent for referent in referents for name in referent.names}
    for alias, meaning in terms.aliases:
        short, long = homes.get(alias), homes.get(meaning)
        if short is not None and long is not None and short is not long:
            homes.update(dict.fromkeys(short.names, long))
            long.absorb(short)
            short.names = []
    return [referent for referent in referents if referent.names]


def _in_mixed_case(referent: Referent) -> str:
    """A cover's `ORLIN MARINE, INC.` is `Orlin Marine, Inc.`, if the text has `Orlin`."""
    words = (word.text for name in referent.names for word in name.words)
    spelled = {text.upper(): text for text in words if not text.isupper() and text.isalpha()}
    if not spelled:
        return referent.label

    def recased(run: re.Match[str]) -> str:
        lower = run[0].lower()
        if lower in ("of", "and", "for") and run.start():
            return lower
        word = lower in ("inc", "ltd", "co") or (len(lower) > 2 and lower in common_words("en"))
        initials = len(lower) <= 3 and not word and referent.type != "PERSON"
        numeral = lower in name_words().lists.generations and lower[0] in "ivx"
        return spelled.get(run[0], run[0] if initials or numeral else run[0].title())

    return re.sub(r"[^\W\d]+", recased, referent.label)


def _join_departments(groups: _Groups) -> None:
    """The `Justice Department` is the `Department of Justice`."""
    for key, tag in [pair for pair in groups if pair[0][-1] in ("department", "ministry")]:
        if formal := groups.get(((key[-1], "of", *key[:-1]), tag)):
            formal.absorb(groups.pop((key, tag)))


def _join_genitives(groups: _Groups) -> None:
    """`Schumanns Vater` speaks of `Schumann`, if the document or the tagger knows that name."""
    endings = {key[-1] for key, _ in groups}
    for (key, tag), referent in list(groups.items()):
        genitive = all(name.head.dep in ("nmod:poss", "nmod") for name in referent.names)
        known = key[-1][:-1] in endings or all(map(_is_bare_genitive, referent.names))
        if genitive and key[-1].endswith("s") and known:
            del groups[key, tag]
            plain = (*key[:-1], key[-1][:-1])
            groups.setdefault((plain, tag), Referent(referent.label[:-1], plain)).absorb(referent)


def _is_bare_genitive(name: Name) -> bool:
    last = name.words[-1]
    stem = last.lower[:-1]
    inflected = last.lemma == stem or (stem in places() and last.lower not in places())
    return inflected and not name.head.child("case", "det")


def _join_declensions(groups: _Groups) -> None:
    """`der Deutschen Bank` speaks of the `Deutsche Bank`."""
    for (key, tag), referent in list(groups.items()):
        plain = (*(_ENDING.sub("e", part) for part in key[:-1]), key[-1])
        if plain != key and (plain, tag) in groups:
            groups[plain, tag].absorb(referent)
            del groups[key, tag]
        elif plain != key and referent.full and referent.full[0].head.child("det", "case"):
            for word in referent.full[0].words[:-1]:
                if word.dep == "amod" and word.pos == "ADJ" and word.lower.endswith(("en", "em")):
                    referent.label = referent.label.replace(word.text, word.text[:-1], 1)
