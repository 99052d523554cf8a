import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.models.llm.replies import Parsed, rows, sentences

A, B = "Ada left.", "Bo stayed."
ROW = ("Ada", "sold", "Lumen")


def test_a_clean_array_needs_no_mending():
    assert sentences(json.dumps([A, B])) == Parsed((A, B))


@pytest.mark.parametrize(
    "reply",
    [
        f'```json\n["{A}", "{B}"]\n```',
        f'<think>["Wrong."]</think>\n["{A}", "{B}"]',
        f'Here they are [1]: ["{A}", "{B}"] Anything else [2]?',
        f'["{A}", "{B}",]',
        f"['{A}', '{B}']",
        f'{{"propositions": ["{A}", "{B}"]}}',
        f'[{{"proposition": "{A}"}}, {{"proposition": "{B}"}}]',
        f'["{A}", "", null, 7, "{B}", "{A}"]',
        f'["{A}", "{B}", "{B}", "{B}", "Bo',
        f"1. {A}\n2. {B}",
    ],
)
def test_what_is_safe_is_mended(reply):
    assert sentences(reply) == Parsed((A, B), mended=True)


@pytest.mark.parametrize("rest", ['"Bo did not', '"Bo said "no" twice."]', ""])
def test_a_broken_array_keeps_only_its_whole_items(rest):
    assert sentences(f'["{A}", {rest}', cut=True) == Parsed((A,), mended=True, partial=True)


@pytest.mark.parametrize(
    "reply",
    [
        "I cannot help.",
        '["Ada le',
        '<think>["Ada left."]',
        "[1, 2]",
        "[" * 9999,
        f"[[0x{'f' * 4000}]]",
    ],
)
@pytest.mark.parametrize("parse", [sentences, rows])
def test_the_rest_is_a_fault(parse, reply):
    parsed = parse(reply)
    assert parsed.fault
    assert not parsed.items


@pytest.mark.parametrize(
    ("parse", "reply"), [(sentences, "[]"), (rows, "None."), (rows, "[]"), (rows, "")]
)
def test_finding_nothing_is_no_fault(parse, reply):
    assert parse(reply).fault is None
    assert parse(reply).items == ()


@pytest.mark.parametrize(
    "reply",
    [
        "Ada | sold | Lumen",
        "Sure:\n- Ada | sold | Lumen\n- Ada | sold | Lumen",
        "```\n(Ada | sold | Lumen)\n```",
        "| Subject | Predicate | Object |\n|---|---|---|\n| Ada | sold | Lumen |",
        '[["Ada", "sold", "Lumen"]]',
        '["Ada", "sold", "Lumen"]',
        '{"triples": [{"subject": "Ada", "relation": "sold", "object": "Lumen"}]}',
        '{"head": "Ada", "relation": "sold", "tail": "Lumen"}',
    ],
)
def test_triples_are_read_in_any_usual_form(reply):
    assert rows(reply).items == (ROW,)


def test_a_line_that_was_cut_off_is_dropped():
    parsed = rows("Ada | sold | Lumen\nAda | sold | nothing to Van", cut=True)
    assert (parsed.items, parsed.partial) == ((ROW,), True)


@pytest.mark.parametrize("tag", ["<think>", "</think>"])
@pytest.mark.parametrize("thinking", ["", "<think>Ada | sold | it</think>", "Hm.\n</think>\n"])
def test_a_tag_that_is_quoted_from_the_source_loses_nothing(tag, thinking):
    reply = f"{thinking}{tag} | is | a tag\nAda | typed | {tag}\nAda | sold | Lumen"
    assert rows(reply).items == ((tag, "is", "a tag"), ("Ada", "typed", tag), ROW)
    said = (A, f"Ada typed {tag} twice.", B)
    assert sentences(thinking + json.dumps(said)).items == said


@pytest.mark.parametrize(
    ("parse", "reply", "malformed"),
    [
        (rows, "Ada | sold | Lumen\nBo | left\nBo sold it", ("Bo | left", "Bo sold it")),
        (rows, '[["Ada", "sold", "Lumen"], ["Bo"]]', ("['Bo']",)),
        (rows, "Sure:\n| Head | Relation | Tail |\n|-|-|-|\n\n| Ada | sold | Lumen |", ()),
        (sentences, f'["{A}", ["{B}"], ""]', (f"['{B}']",)),
    ],
)
def test_what_cannot_be_read_beside_an_item_is_listed(parse, reply, malformed):
    parsed = parse(reply)
    assert (len(parsed.items), parsed.malformed) == (1, malformed)


FRAGMENTS = st.sampled_from(
    [*"[]{}(),:\"'|\n\\-", "```", "<think>", "</think>", "\\ud800", "\0", "none", "Ada", "1", " "]
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(FRAGMENTS, max_size=30).map("".join), st.booleans())
def test_any_reply_gives_clean_text_or_a_fault(reply, cut):
    for parsed in (sentences(reply, cut), rows(reply, cut)):
        assert not (parsed.fault and parsed.items)
        assert json.dumps(parsed.items, ensure_ascii=False).encode()
