"""The forms of a name under which its node is looked up."""

from kgbuild.core.records import VALUE_TYPES
from kgbuild.core.spelling import Words
from kgbuild.graph.model import Node
from kgbuild.graph.name_parts import (
    acronyms_of,
    given_name_first,
    name_key,
    split_legal_form,
    without_titles,
)
from kgbuild.graph.words import GROUP_WORDS


def names_of(node: Node) -> list[str]:
    """An alias file may give a node a name that no record has; stored records keep it as the id."""
    if node.type == "CLAUSE":
        return []
    names = [node.label, *node.aliases]
    return [*names, node.id.replace("-", " ")] if node.named else names


def bare(name: str) -> Words:
    """ "Dr. Ilse Varnholt" -> ilse, varnholt; "Orlin Group plc" -> orlin"""
    stem = split_legal_form(without_titles(name_key(given_name_first(name)), person=True))[0]
    return stem[:-1] if len(stem) > 1 and stem[-1] in GROUP_WORDS else stem


def keys_of(node: Node) -> set[str]:
    """Spaces do not count, so that "BeVocal" is "Be Vocal". An acronym is in capitals."""
    names = names_of(node)
    keys = {"".join(form(name)) for name in names for form in (name_key, bare)}
    if node.named and node.type != "PERSON":
        keys.update(a.upper() for a in acronyms_of(name_key(node.label)) if len(a) > 1)
    return keys


def words_of(node: Node) -> set[str]:
    if node.type in VALUE_TYPES or node.type == "UNRESOLVED":
        return set()
    return {word for name in names_of(node) for word in name_key(name)}
