"""The texts in cases/, through the real parser. A mark in braces checks the word before it:

{Anna Roth}   it points to this label       {=Anna Roth}    it is in a name with this label
{?}           it is left open               {=Orlin:ORG}    ... and this type
{!Anna Roth}  it does not point to this     {=}             it is in no name
{-}           it has no reference           {expl}          it is an expletive
"""

import re
from pathlib import Path

import pytest

MARK = re.compile(r"\{([^}]*)\}")
CASES = [
    pytest.param(path.stem, line.replace("\\n", "\n"), id=f"{path.stem}:{number}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt"))
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
    if line and not line.startswith("#")
]


def marks(case):
    """Each mark, with the offset in the plain text of the character before it."""
    return [(len(MARK.sub("", case[: m.start()])) - 1, m[1]) for m in MARK.finditer(case)]


def word_at(analysis, offset):
    for sentence in analysis.sentences:
        for word in sentence.tree.words:
            if sentence.passage.locate(word.start, word.end)[1] > offset:
                return word
    raise AssertionError(f"no word at {offset}")


def found(word, mark):
    """What the word has, written as a mark of the same kind."""
    if mark.startswith("="):
        name = word.name
        return "=" if name is None else f"={name.label}" + (f":{name.type}" if ":" in mark else "")
    reference = word.dropped or word.reference
    if reference is None:
        return "expl" if mark == "expl" == word.dep else mark if mark.startswith("!") else "-"
    if mark.startswith("!"):
        return reference.label if reference.label == mark[1:] else mark
    return "?" if reference.type == "UNRESOLVED" else reference.label


@pytest.mark.parametrize(("lang", "case"), CASES)
def test_case(resolved, lang, case):
    analysis = resolved(MARK.sub("", case), lang)
    expected = marks(case)
    assert expected
    assert [found(word_at(analysis, at), mark) for at, mark in expected] == [m for _, m in expected]
