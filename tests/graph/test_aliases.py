from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild import export
from kgbuild.core.errors import InputError
from kgbuild.graph.aliases import Selector, parse_aliases
from tests.graph.records import graph_of, lines, named, pattern

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def aliases(text, encoding="utf-8"):
    Path("aliases.txt").write_bytes(text.encode(encoding))
    return "aliases.txt"


@pytest.mark.parametrize(
    ("rules", "names", "expected"),
    [
        ("IBM = Big Blue", ("IBM", "big blue", "I.B.M."), "aaa"),
        ("IBM=Big Blue  # a nickname", ("IBM", "Big Blue"), "aa"),
        ("Siemens != Siemens AG", ("Siemens", "Siemens AG", "Siemens"), "aba"),
        ("Müller != Muller", ("Müller", "Muller", "Müller"), "aba"),
        ("Jordan [PERSON] = Jordan [PLACE]", ("Jordan/PERSON", "Jordan/PLACE"), "aa"),
        ("Ford [PERSON] != Ford [ORG]", ("Ford/PERSON", "Ford", "Ford/PERSON"), "aba"),
        (
            "Al Roth @ b != Al Roth",
            ("Al Roth/PERSON @a", "Al Roth/PERSON @b", "Al Roth/PERSON @c"),
            "aba",
        ),
        (
            "Orlin = company @ a",
            ("Orlin", "the company/CONCEPT @a", "the company/CONCEPT @b"),
            "aab",
        ),
        ("Orlin = the company @ a", ("Orlin", "the company/CONCEPT @a"), "aa"),
        ("Borel = Orlin\nOrlin AG != Borel", ("Borel", "Orlin", "Orlin AG"), "aab"),
        ("A. Roth = Al Roth", ("A. Roth/PERSON @b", "Al Roth/PERSON", "Ann Roth/PERSON @b"), "aab"),
        ("KO = Keller Optics", ("KO @b", "KO @c", "Keller Optics @c", "Keel Oil @b"), "aaab"),
        ("KO = The Lab", ("KO", "The Lab", "Keller Optics"), "aaa"),
        ("IBM ? Big Blue", ("IBM", "Big Blue"), "ab"),
        ('"A = B" = C#', ("A = B", "C#"), "aa"),
    ],
)
def test_the_analyst_has_the_last_word(rules, names, expected):
    assert pattern(named(*names), aliases=aliases(rules)) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_editors_file_is_read_and_its_first_name_is_the_label(encoding):
    file = aliases("# firms\r\n\r\nSociété X = Borel = Orlin\r\n", encoding)
    graph = graph_of(*named("Borel", "Orlin"), aliases=file)
    assert [(n.label, n.aliases) for n in graph.members.values()] == [
        ("Société X", ("Borel", "Orlin"))
    ]
    assert graph.warnings == []


@pytest.mark.parametrize("line", ["IBM", "IBM =", "A = B != C", '"IBM = B', "A @ = B", "A == B"])
def test_a_faulty_line_is_named(cli, line):
    run = cli("graph", "--aliases", aliases(f"A = B\n\n{line}\n"), stdin=lines(named("A")))
    assert run.status == 1
    assert "aliases.txt:3:" in run.err
    assert run.out == ""


def test_rules_that_contradict_each_other_name_both_lines():
    with pytest.raises(InputError, match=r"aliases.txt:3: .*aliases.txt:1"):
        graph_of(*named("A", "B", "C"), aliases=aliases("A != C\nA = B\nB = C"))


def test_a_name_that_no_record_has_gives_a_warning():
    graph = graph_of(*named("IBM"), aliases=aliases("IBM = Big Bleu"))
    assert graph.warnings == ["aliases.txt:1: no record names Big Bleu"]


DOUBTFUL = (
    *("Ilse Varnholt/PERSON", "Ingo Varnholt/PERSON", "I. Varnholt/PERSON"),
    *("Jordan/PERSON", "Jordan/PLACE", "Keller", "Keller Optics", "Lindqvist", "Lindquist"),
)


def rules_in(path):
    return [
        line.split("  #")[0] for line in Path(path).read_text().splitlines() if line[:1].isalpha()
    ]


def test_suggestions_change_nothing_until_they_are_decided(cli):
    triples = named(*DOUBTFUL)
    assert cli("graph", "--suggest-aliases", "s.txt", stdin=lines(triples)).status == 0
    assert sorted(rules_in("s.txt")) == [
        "Ilse Varnholt ? I. Varnholt",
        "Ingo Varnholt ? I. Varnholt",
        "Jordan [PERSON] ? Jordan [PLACE]",
        "Keller Optics ? Keller",
        "Lindqvist ? Lindquist",
    ]
    assert pattern(triples, aliases="s.txt") == "abcdefghi"
    decided = Path("s.txt").read_text().replace("Ilse Varnholt ?", "Ilse Varnholt =")
    assert pattern(triples, aliases=aliases(decided)) == "abacdefgh"


def test_a_product_with_and_without_its_maker_is_suggested():
    export.save_suggestions(graph_of(*named("Orlin", "Orlin Vega", "Vega/PRODUCT")), "s.txt")
    assert "Orlin Vega ? Vega" in rules_in("s.txt")


def test_suggesting_keeps_the_files_decisions_and_does_not_ask_again():
    file = aliases("# mine\nkeller != Keller Optics\nIlse Varnholt = I. Varnholt\n")
    graph = graph_of(*named(*DOUBTFUL), aliases=file)
    assert export.save_suggestions(graph, file) == 2
    assert Path(file).read_text().startswith("# mine\nkeller != Keller Optics\n")
    assert export.save_suggestions(graph, file) == 0


@quick
@given(
    st.text(min_size=1), st.none() | st.text(min_size=1), st.sampled_from([None, "ORG", "Law firm"])
)
def test_any_name_can_be_written_and_read_back(name, doc, kind):
    selector = Selector(name, kind, doc)
    [rule] = parse_aliases(f"{selector} = {selector}  # why", "f")
    assert rule.names == (selector, selector)


PIECES = [
    "A",
    "b c",
    "=",
    "!=",
    "?",
    "@",
    "#",
    '"',
    "\\",
    "[ORG]",
    "[",
    "]",
    " ",
    "\n",
    "\r",
    "\0",
    "é",
]


@quick
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_is_rules_or_an_error_with_its_line(text):
    try:
        rules = parse_aliases(text, "f")
    except InputError as error:
        assert str(error).split(":")[1].isdigit()
    else:
        assert all(len(rule.names) > 1 and all(n.name for n in rule.names) for rule in rules)
