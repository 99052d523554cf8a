"""One converter for each annotation scheme, all into the tree of `syntax.tree`."""

from kgbuild.syntax.convert import english
from kgbuild.syntax.tree import Tree


def from_spacy(tree: Tree) -> None:
    if tree.lang == "en":
        english.convert(tree)
    tree.root.dep = "root"
