from pathlib import Path

import pytest

from kgbuild.core.errors import InputError
from kgbuild.scoring.verify.nli_pairs import Pair, read_pairs


def read(content, **settings):
    Path("pairs").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_pairs(Path("pairs"), **settings)


@pytest.mark.parametrize(
    "content",
    [
        'premise\thypothesis\tlabel\n"a\tb\tentailment\n',
        '\ufeffid\tsentence_A\tsentence_B\tentailment_judgment\r\n1\t"a\tb\tENTAILMENT\r\n',
        'sentence1\tsentence2\tlabel1\tgold_label\n"a\tb\tneutral\tentailment\nc\td\tneutral\t-\n',
        '"a\tb\tentailment',
        '{"premise": "\\"a", "hypothesis": "b", "label": 0}\n\n',
    ],
)
def test_layouts(content):
    assert read(content) == [Pair('"a', "b", "entailment")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("premise\thypothesis\tlabel\na\tb\tmaybe\n", "pairs:2: unknown label 'maybe'"),
        ("premise\thypothesis\tlabel\n\na\n", "pairs:3: no hypothesis"),
        ('{"premise": "a", "hypothesis": "b"}', "pairs:1: no label"),
        ('{"premise": "a", "hypothesis": "b", "label": 1}\n[1]', "pairs:2: not a JSON object"),
        ('{"premise": ', "pairs:1: not JSON"),
        ("one,two\n", "first line names the columns"),
        ("", "no pairs"),
        (b"\xff\xfe", "not UTF-8"),
    ],
)
def test_errors_name_the_line(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_teacher_needs_no_labels():
    assert read("premise\thypothesis\na\tb\n", labelled=False) == [Pair("a", "b")]
