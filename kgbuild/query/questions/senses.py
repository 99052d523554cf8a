"""What the words of a question can mean, from `lang/shared/questions.toml`."""

from typing import NamedTuple

from kgbuild.lang import load

_TABLE = load(
    "shared", "questions", ["either_way", "venues", "heads", "offices", "senses", "amounts"]
)

EITHER_WAY, VENUES, HEADS = (set(_TABLE[key].split()) for key in ("either_way", "venues", "heads"))
OFFICES = HEADS | set(_TABLE["offices"].split())
STANDARD = set(" ".join(_TABLE["senses"].values()).replace("~", "").split()) - {"sold"}


class Relation(NamedTuple):
    """With `turned`, the sense's subject is the relation's object."""

    name: str
    turned: bool


def plain(sense: str) -> str:
    return sense.removeprefix("~")


def relations_of(sense: str, *, for_amount: bool = False) -> list[Relation]:
    """The relations that answer a sense, best first."""
    name = plain(sense)
    listed = "leads works_for member_of" if name in OFFICES else _TABLE["senses"][name]
    if for_amount:
        listed += " " + _TABLE["amounts"].get(name, "")
    return [Relation(plain(r), (r != plain(r)) != (sense != name)) for r in listed.split()]


def narrows(sense: str, other: str) -> bool:
    """Whether the main relation of `sense` also answers `other`: a party narrows "belong to"."""
    return relations_of(sense)[0].name in {relation.name for relation in relations_of(other)}
