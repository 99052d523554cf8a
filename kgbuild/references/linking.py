"""Joining each short name to the one longer name that it can stand for."""

from collections import defaultdict
from collections.abc import Sequence

from kgbuild.lang.names import name_words
from kgbuild.references import name_traits, namesakes, personal
from kgbuild.references.gazetteer import given_names, places
from kgbuild.references.lexicon import Lexicon
from kgbuild.references.referents import SUBJECTS, Name, Referent
from kgbuild.syntax.analysis import Sentence
from kgbuild.syntax.tree import spell

# A word that is in more names than this tells nothing, and the search stays linear.
CROWD = 30
# A document drops these from an agency's name, with or without an article.
_NATIONAL = (("us",), ("united", "states"))


class Linker:
    def __init__(self, sentences: Sequence[Sentence], lexicon: Lexicon) -> None:
        self.sentences = sentences
        self.lexicon = lexicon
        self.lists = name_words().lists
        self.holders: dict[str, list[Referent]] = defaultdict(list)

    def link(self, referents: list[Referent]) -> list[Referent]:
        """Longest names first, so that `Kennedy` finds one candidate where there were three."""
        for short in sorted(referents, key=lambda r: (-len(r.key), -len(r.label))):
            near = min((self.holders[part] for part in (short.key[0], short.key[-1])), key=len)
            if not near and (len(short.key[0]) == 1 or short.type == "PERSON"):
                near = self.holders[short.key[-1]]  # "J. Kennedy", "Steve Kean"
            if not (0 < len(near) <= CROWD and self._link(short, near)):
                for part in dict.fromkeys(short.key):
                    self.holders[part].append(short)
        return [referent for referent in referents if referent.names]

    def _link(self, short: Referent, near: list[Referent]) -> bool:
        """Whether the name is short for any of those near it, even if we cannot tell which."""
        self._doubt_firm(short, near)
        persons = [long for long in near if self._shortens_person(short, long)]
        bodies = [long for long in near if long not in persons and self._opens(short, long)]
        if short.type == "PERSON" and short.proven:
            bodies = []
        if surnamed := [long for long in persons if long.key[0] != short.key[0]]:
            persons = surnamed  # "James" is Henry James before it is James Joyce
        if len(persons) > 1 and not bodies:
            self._link_by_habit(short, persons)
        elif len(persons) + len(bodies) == 1:
            if persons or self._is_long_form(short, bodies[0]):
                self._move(short, (persons or bodies)[0], short.names)
        elif persons:
            self._link_by_type(short, persons, bodies)
        elif not bodies and (ends := [long for long in near if self._closes(short, long)]):
            if len(ends) == 1:
                self._move(short, ends[0], short.names)
        elif not bodies:
            self._keep_apart(short)
            return False
        return True

    def _doubt_firm(self, short: Referent, near: list[Referent]) -> None:
        """A surname that only persons bear is no firm's, unless the text uses it as one."""
        if short.type != "ORG" or len(short.key) > 1:
            return
        if not all(long.type == "PERSON" and short.key[0] in long.key[1:] for long in near):
            return
        lexicon, names = self.lexicon, short.names
        if any(namesakes.is_firm(name, lexicon) for name in names):
            return
        trades = any(name_traits.trades(name, lexicon) or name.head.child("det") for name in names)
        if not trades or any(namesakes.is_person(name, lexicon) for name in names):
            short.type = "PERSON"

    def _shortens_person(self, short: Referent, long: Referent) -> bool:
        """`Kennedy`, `John` and `J. F. Kennedy` for `John Fitzgerald Kennedy`."""
        key, full, lists = short.key, long.key, self.lists
        if key == full or len(full) > 8 or {"and", "&"} & set(full):
            return False
        if not _may_be_one_person(short, long):
            return False
        if not long.proven and not long.gender and _is_set_apart(short, long):
            return False
        if len(key) == 1:
            return len(key[0]) > 1 and not {key[0]} & (lists.generations | lists.particles)
        if full[-1] in lists.generations and key[-1] != full[-1]:
            # Perhaps the father, but a caption in capitals only gives the name in full.
            return long.label.isupper() and personal.shortens(key, full[:-1], self.lexicon.lang)
        if full[-len(key) :] == key:  # but "Legendary Greta Lunde" may be her album
            return bool(long.gender) or long.names[0].sentence <= short.names[0].sentence
        if full[: len(key)] == key:
            return not _share_a_sentence(short, long) and not long.names[0].ends_in_noun
        return personal.shortens(key, full, self.lexicon.lang)

    def _opens(self, short: Referent, long: Referent) -> bool:
        """An organisation whose name starts with the short one is its long form, or a rival."""
        key, full = short.key, long.key
        if full[0] in self.lists.group_words and full[1:] == key:
            return True
        if long.type != "ORG":
            return False
        # "Disney" for "Walt Disney Company".
        founder = (
            full[0] in given_names() and full[1:-1] == key and full[-1] in self.lists.legal_forms
        )
        return founder or (full[: len(key)] == key and key != full)

    def _is_long_form(self, short: Referent, long: Referent) -> bool:
        """`Orlin Group Ltd` for `Orlin`, and `Halden Foods` for a later `Halden`."""
        lists = self.lists
        rest = long.key[len(short.key) :] if long.key[0] == short.key[0] else ()
        rest = tuple(p for p in rest if p not in lists.legal_forms | lists.group_words | {"&"})
        if namesakes.are_related(short, long):
            return False
        if not rest:
            return True
        if not lists.trades.issuperset(rest) or _share_a_sentence(short, long):
            return False
        visited = any(n.entity.type == "PLACE" and n.head.child("case") for n in short.names)
        formal = long.key[-1] in lists.legal_forms and short.type == "ORG"
        return (formal or short.names[0].sentence > long.names[0].sentence) and not visited

    def _closes(self, short: Referent, long: Referent) -> bool:
        """`the Commission` after `the European Commission`."""
        size = len(short.key)
        if long.type not in ("ORG", "WORK") or long.key[-size:] != short.key:
            return False
        if len(long.key) == size or long.key[-size - 1] in self.lists.joiners:
            return False
        if short.spelling in places():
            return False
        if size > 1 and long.key[:-size] in _NATIONAL:
            return True
        if short.names[0].sentence <= long.names[0].sentence:
            return False
        heads = [name for name in short.names if name.head.dep != "compound"]
        return bool(heads) and all(map(self._has_bare_article, heads))

    def _has_bare_article(self, name: Name) -> bool:
        first = name.entity.words[0]
        before = first.tree.words[first.i - 1].lower if first.i else ""
        return before in self.lexicon.lists.definite and not name.head.child("nmod")

    def _link_by_habit(self, short: Referent, persons: list[Referent]) -> None:
        """A surname means the only bearer met so far, and goes on to while the others are kin.

        In "Alger was mayor. His brother was Harry Alger. Alger died in 1992", both are one man.
        """
        first, *others = sorted(persons, key=lambda person: person.names[0].sentence)
        rival = min(name.sentence for other in others for name in other.names)
        sure = [n for n in short.names if first.names[0].sentence <= n.sentence < rival]
        lead = first.names[0].sentence <= 1 and first.names[0].head.dep in SUBJECTS
        if (sure or lead) and not any(
            n.head.dep in SUBJECTS for other in others for n in other.names
        ):
            sure = short.names
        if not short.proven:
            short.type = "PERSON"
        if sure:
            self._move(short, first, sure)
        # In a list of officers, each paragraph is about its own Mr. Alger.
        for name in [name for name in short.names if name.honorific is not None]:
            if bearer := namesakes.subject_before(name, persons, self._opening(name.sentence)):
                self._move(short, bearer, [name])

    def _opening(self, index: int) -> int:
        """The first sentence of this one's paragraph."""
        passage = self.sentences[index].passage
        while index and self.sentences[index - 1].passage is passage:
            index -= 1
        return index

    def _link_by_type(
        self, short: Referent, persons: list[Referent], bodies: list[Referent]
    ) -> None:
        """`Keller` beside `Maria Keller` and `Keller Optics` is the woman, if all signs agree."""
        if len(persons) == 1 and all(name.entity.type == "PERSON" for name in short.names):
            whole = any(self._is_long_form(short, body) for body in bodies)
            if not whole or persons[0].key[-1] == short.key[-1]:
                self._move(short, persons[0], short.names)
        elif len(persons) == len(bodies) == 1:
            self._move(short, persons[0], _tagged(short, "PERSON"))
            if short.names and self._is_long_form(short, bodies[0]):
                self._move(short, bodies[0], _tagged(short, "ORG"))

    def _move(self, short: Referent, long: Referent, names: list[Name]) -> None:
        """Hand over the mentions, but for those of a place or a firm with the same name."""
        placed = {name for name in names if self._is_place(name, short, long)}
        firms = self._firms(names, short, long) - placed
        moving = set(names) - placed - firms
        if len(moving) == len(short.names):
            long.absorb(short)
        else:
            long.names += [name for name in names if name in moving]
        if firms:
            short.type, short.gender = "ORG", ""
        elif moving and placed:
            short.type = "PLACE"
        short.names = short.full = [name for name in short.names if name not in moving]

    def _firms(self, names: list[Name], short: Referent, long: Referent) -> set[Name]:
        """After `Maria Keller founded Keller`, only a Keller who seems a person is the woman."""
        if long.type != "PERSON" or short.key != long.key[-1:]:
            return set()
        bare = [name for name in names if name.honorific is None]
        shown = {name for name in bare if namesakes.is_firm(name, self.lexicon)}
        if not (shown := shown | namesakes.set_apart(bare, long)):
            return set()
        return shown | {name for name in bare if not self._seems_personal(name)}

    def _seems_personal(self, name: Name) -> bool:
        if name_traits.acts_as_person(name, self.lexicon):
            return True
        return name.entity.type == "PERSON" and not name_traits.trades(name, self.lexicon)

    def _is_place(self, name: Name, short: Referent, long: Referent) -> bool:
        if name.honorific is not None:
            return False
        if long.type == "PERSON" and name_traits.acts_as_person(name, self.lexicon):
            return False
        if name_traits.is_placed(name, self.lexicon):
            return True
        if short.spelling in places():
            return not (long.type == name.entity.type == "PERSON")
        return short.type == "PLACE" and short.proven and name.entity.type != long.type

    @staticmethod
    def _keep_apart(short: Referent) -> None:
        """`Mrs. Hale` keeps her title, or the graph would take her for `Victor Hale`."""
        if len(short.key) == 1 and short.names[0].honorific:
            short.label = spell(short.names[0].addressed)
            short.full = []


def _tagged(referent: Referent, kind: str) -> list[Name]:
    return [name for name in referent.names if name.entity.trusted and name.entity.type == kind]


def _may_be_one_person(short: Referent, long: Referent) -> bool:
    if short.gender_proven and long.gender not in ("", short.gender):
        return False
    if short.proven and short.type not in ("PERSON", "PLACE"):
        return False
    if long.type != "PERSON":
        return not long.proven and short.type == "PERSON" and short.proven
    # The parser takes many an unknown name for a person's; then it must do so twice.
    return long.proven or bool(long.gender) or short.type == "PERSON" or _acts(short)


def _is_set_apart(short: Referent, long: Referent) -> bool:
    """`Upper Austria is in Austria`, and a `Māori` that is in use before `Taranaki Māori`."""
    if namesakes.are_related(short, long):
        return True
    before = [name for name in short.names if name.sentence < long.names[0].sentence]
    return short.spelling in places() or (len(before) > 1 and not short.proven)


def _acts(referent: Referent) -> bool:
    heads = (name.head for name in referent.names)
    return any(h.dep in (*SUBJECTS, "nmod:poss") and not h.child("det") for h in heads)


def _share_a_sentence(one: Referent, other: Referent) -> bool:
    return not {n.sentence for n in one.names}.isdisjoint(n.sentence for n in other.full)
