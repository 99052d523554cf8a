"""Which names mean the same thing, and the fullest name for each."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable

from kgbuild.propositions.references import acronyms, evidence
from kgbuild.propositions.references.gazetteer import given_names, places
from kgbuild.propositions.references.lexicon import Lexicon, bare, name_words
from kgbuild.propositions.references.referents import OBJECTS, SUBJECTS, Name, Referent
from kgbuild.propositions.references.spans import Mender
from kgbuild.records import VALUE_TYPES
from kgbuild.syntax.analysis import Analysis
from kgbuild.syntax.tree import Word, spell

Key = tuple[str, ...]
# A word that is in more names than this tells nothing, and the search stays linear.
CROWD = 30


def find_referents(analysis: Analysis, lexicon: Lexicon) -> list[Referent]:
    """Mend the document's names and group them."""
    defined = _mark_acronyms(analysis)
    mender = Mender(analysis.sentences, lexicon)
    referents = _group((n for s in analysis.sentences for n in mender.mend(s)), lexicon)
    for referent in referents:
        evidence.describe(referent, lexicon)
        evidence.weigh(referent, lexicon)
    referents = Linker(lexicon).link(referents)
    return _join_acronyms(referents, defined)


def given_referents(analysis: Analysis, lexicon: Lexicon) -> list[Referent]:
    """Group names whose spans, labels and types must stay as they are."""
    referents: dict[str, Referent] = {}
    for sentence in analysis.sentences:
        for entity in sentence.tree.entities:
            if entity.type not in VALUE_TYPES:
                new = Referent(entity.label, key_of(entity.words), type=entity.type, proven=True)
                referent = referents.setdefault(entity.label, new)
                referent.names.append(Name(entity, entity.words, entity.head, sentence.index))
    for referent in referents.values():
        referent.gender = given_names().get(referent.key[0], "")
        evidence.describe(referent, lexicon)
    return list(referents.values())


def write_back(referent: Referent) -> None:
    """Give each mention the label, the type, and the nearest earlier mention that spells it."""
    spelled = [name.sentence for name in referent.full]
    for name in referent.names:
        entity = name.entity
        if entity.label != referent.label and referent.full:
            nearest = max(0, bisect_right(spelled, name.sentence) - 1)
            entity.antecedent = referent.full[nearest].head
        entity.label, entity.type = referent.label, referent.type


def key_of(words: list[Word]) -> Key:
    return tuple(bare(w) for w in words if w.text[0].isalnum() or w.text == "&") or ("",)


def _group(names: Iterable[Name], lexicon: Lexicon) -> list[Referent]:
    """One referent for each spelling. Mr. Hale and Mrs. Hale are two."""
    groups: dict[tuple[Key, str], Referent] = {}
    for name in names:
        key = key_of(name.words)
        tag = (name.honorific or "") if len(key) == 1 else ""
        if len(key) == 1 and name.entity.label.isupper() and len(key[0]) < 4:
            tag = "acronym"  # "US" is not "Us"
        if (key, tag) not in groups:
            groups[key, tag] = Referent(name.entity.label, key)
        referent = groups[key, tag]
        referent.names.append(name)
        if referent.label.isupper() and not name.entity.label.isupper():
            referent.label = name.entity.label  # a heading in capitals came first
    if lexicon.lang == "de":
        _join_genitives(groups)
    for referent in groups.values():
        referent.full = [name for name in referent.names if name.entity.label == referent.label]
    return list(groups.values())


def _join_genitives(groups: dict[tuple[Key, str], Referent]) -> None:
    """`Schumanns Vater` speaks of `Schumann`, if the document has that name."""
    endings = {key[-1] for key, _ in groups}
    for (key, tag), referent in list(groups.items()):
        genitive = all(name.head.dep in ("nmod:poss", "nmod") for name in referent.names)
        if genitive and key[-1].endswith("s") and key[-1][:-1] in endings:
            del groups[key, tag]
            plain = (*key[:-1], key[-1][:-1])
            groups.setdefault((plain, tag), Referent(referent.label[:-1], plain)).absorb(referent)


class Linker:
    """Joins each short name to the one longer name that it can stand for."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.lists = name_words().lists
        self.holders: dict[str, list[Referent]] = defaultdict(list)

    def link(self, referents: list[Referent]) -> list[Referent]:
        for short in sorted(referents, key=lambda r: (-len(r.key), -len(r.label))):
            near = min((self.holders[part] for part in short.key), key=len)
            fits = [r for r in near if self._shortens(short, r)] if len(near) <= CROWD else []
            if len(fits) == 1:
                self._move(short, fits[0])
            elif fits and not short.proven and len({r.type for r in fits}) == 1:
                short.type = fits[0].type if short.type != "PLACE" else short.type
            if short.names and not fits:
                self._keep_apart(short, near)
                for part in dict.fromkeys(short.key):
                    self.holders[part].append(short)
        return [referent for referent in referents if referent.names]

    def _shortens(self, short: Referent, long: Referent) -> bool:
        if short.proven and short.type not in (long.type, "PLACE") and long.proven:
            return False
        if long.type == "PERSON" or (not long.proven and short.type == "PERSON" and short.proven):
            return self._shortens_person(short, long)
        return self._shortens_body(short, long)

    def _shortens_person(self, short: Referent, long: Referent) -> bool:
        """`Kennedy`, `John` and `J. F. Kennedy` for `John Fitzgerald Kennedy`."""
        if short.gender_proven and long.gender not in ("", short.gender):
            return False
        if short.proven and short.type not in ("PERSON", "PLACE"):
            return False
        key, full = short.key, long.key
        if key == full or len(full) > 6 or {"and", "&"} & set(full):
            return False
        if len(key) == 1:
            numeral = key[0] in self.lists.generations or key[0] in self.lists.particles
            return len(key[0]) > 1 and not numeral
        if full[-1] in self.lists.generations and key[-1] != full[-1]:
            return False  # perhaps the father
        if any(full[n : n + len(key)] == key for n in (0, len(full) - len(key))):
            return not _share_a_sentence(short, long) or full[0] != key[0]
        middles = zip(key[:-1], full, strict=False)
        return (
            key[-1] == full[-1]
            and len(key) in (2, len(full))
            and all(a == b or (len(a) == 1 and a == b[0]) for a, b in middles)
        )

    def _shortens_body(self, short: Referent, long: Referent) -> bool:
        """`Orlin` for `Orlin Group Ltd`, and `Halden` after `Halden Foods`."""
        key, full = short.key, long.key
        if full[0] in self.lists.group_words and full[1:] == key:
            return True
        if full[: len(key)] != key or key == full or long.type == "PLACE":
            return False
        # Any other name that starts the same is a rival, though never the long form.
        return self._is_long_form(short, long) or (long.type == "ORG" and len(key) == 1)

    def _is_long_form(self, short: Referent, long: Referent) -> bool:
        lists = self.lists
        rest = [
            part
            for part in (long.key[len(short.key) :] if long.key[0] == short.key[0] else ())
            if part not in lists.legal_forms and part not in lists.group_words and part != "&"
        ]
        if not rest:
            return True
        if any(part not in lists.trades for part in rest) or _share_a_sentence(short, long):
            return False
        only_acts = all(n.head.dep in (*SUBJECTS, *OBJECTS, "nmod:poss") for n in short.names)
        later = short.names[0].sentence > long.names[0].sentence
        return later and (short.type != "PLACE" or only_acts)

    def _move(self, short: Referent, long: Referent) -> None:
        """Hand over the mentions, but for those that are of a place with the same name."""
        person = self._shortens_person(short, long) and "PERSON" in (short.type, long.type)
        if not (person and long.type != "ORG") and not self._is_long_form(short, long):
            return
        staying = [name for name in short.names if self._is_place(name, short, long)]
        if not staying:
            long.absorb(short)
        else:
            long.names += [name for name in short.names if name not in staying]
            short.type = "PLACE"
        short.names = short.full = staying

    def _is_place(self, name: Name, short: Referent, long: Referent) -> bool:
        if name.honorific is not None:
            return False
        if long.type == "PERSON" and evidence.acts_as_person(name, self.lexicon):
            return False
        if " ".join(short.key) in places():
            return not (long.type == name.entity.type == "PERSON")
        if short.type == "PLACE" and short.proven:
            return name.entity.type != long.type
        return evidence.is_placed(name, self.lexicon)

    @staticmethod
    def _keep_apart(short: Referent, near: list[Referent]) -> None:
        """`Mrs. Hale` keeps her title, or the graph would take her for `Victor Hale`."""
        if len(short.key) == 1 and short.names[0].honorific and near:
            short.label = spell(short.names[0].entity.words)
            short.full = []


def _share_a_sentence(one: Referent, other: Referent) -> bool:
    return not {n.sentence for n in one.names}.isdisjoint(n.sentence for n in other.full)


def _mark_acronyms(analysis: Analysis) -> dict[Key, list[Word]]:
    """Each defined acronym's long form. Both halves become entities, unless it is no name."""
    defined: dict[Key, list[Word]] = {}
    for sentence in analysis.sentences:
        for acronym, long in list(acronyms.definitions(sentence.tree)):
            defined.setdefault(key_of([acronym]), long)
            if any(not word.text.islower() for word in long if word.i) or long[0].entity:
                acronyms.mark(sentence.tree, long)
    for sentence in analysis.sentences if defined else ():
        for word in sentence.tree.words:
            if word.entity is None and (word.lower,) in defined and acronyms.is_acronym(word.text):
                word.pos = "PROPN"  # "WHO" is easily taken for a pronoun
                acronyms.mark(sentence.tree, [word])
    return defined


def _join_acronyms(referents: list[Referent], defined: dict[Key, list[Word]]) -> list[Referent]:
    """By its definition, or else to the one name of an organisation with those initials."""
    owners = {name.entity: referent for referent in referents for name in referent.names}
    spelled: dict[str, list[Referent]] = defaultdict(list)
    for referent in referents:
        if len(referent.key) > 1 and referent.type in ("ORG", "PLACE"):
            legal = referent.key[-1] in name_words().lists.legal_forms
            for key in (referent.key, referent.key[:-1])[: 1 + legal]:
                spelled[acronyms.initials(key)].append(referent)
    for short in referents:
        if not acronyms.is_acronym(short.label) or len(short.key) > 1:
            continue
        words = defined.get(short.key)
        fits = spelled.get(short.key[0], [])
        if words and words[-1].entity not in owners:
            short.label, short.type, short.proven = spell(words), "CONCEPT", True
            short.full = []
        elif words or (len(fits) == 1 and (len(short.key[0]) > 2 or fits[0].type == short.type)):
            long = owners[words[-1].entity] if words and words[-1].entity else fits[0]
            if long is not short:
                long.absorb(short)
                short.names = []
    return [referent for referent in referents if referent.names]
