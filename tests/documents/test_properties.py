"""What holds for any input. KGBUILD_FUZZ=N tries N new examples in place of the fixed few."""

import html
import json
import os
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kgbuild.core import jsonl
from kgbuild.core.errors import InputError
from kgbuild.core.outcome import Failure
from kgbuild.core.records import Document
from kgbuild.documents import FORMATS, Skipped, described
from kgbuild.documents.passages import passages

FUZZ = int(os.environ.get("KGBUILD_FUZZ", "0"))
often = settings(
    max_examples=FUZZ or 40,
    derandomize=not FUZZ,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)

SCRAPS = [
    *("Orlin", "the", "and", "grew", "1990", "References", "e\u0301", "\u0301", "ﬁ", "한", "²"),
    *' \n\r\t\xa0\xad\x00\x0c\u2028\u200b\ud800.,:|-•#*()[]<>"',
    *("\n\n", "-\n", "\n- ", "\n1. ", "[12]", "[a]", "**", "---", "(/ˈa/)", "<p>", "<br>", "<sup>"),
]
texts = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3), max_size=40).map("".join)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["start", "end", "label", "text", "x"]), inner)
    ),
    max_leaves=5,
)
RECORDS = [
    jsonl.to_json(jsonl.from_json(fields, "d"))
    for fields in (
        {"text": "Ana left."},
        {"kind": "proposition", "text": "Ana left."},
        {"subject": "Ana", "predicate": "left", "source": {}, "qualifiers": [{"label": "May"}]},
    )
]


def check(document):
    """Passages are clean, lie in order inside the text, and survive a pipe."""
    found, done = passages(document), 0
    for passage in found:
        assert passage.text == " ".join(passage.text.split()) != ""
        assert unicodedata.is_normalized("NFC", passage.text) and passage.text.encode()
        start, end = passage.locate(0, len(passage.text))
        assert done <= start < end <= len(document.text)
        done = end
    piped = jsonl.from_json(jsonl.parse(jsonl.dumps(described(document, "en")).encode().decode()))
    assert piped.text == document.text and passages(piped) == found
    return found


@often
@given(texts)
def test_each_plain_character_of_a_passage_is_traced_to_itself(text):
    for passage in check(Document("d", text)):
        for i, character in enumerate(passage.text):
            start, end = passage.locate(i, i + 1)
            if character.isascii() and character.isalnum():
                assert character in unicodedata.normalize("NFKD", text[start:end])


@often
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["Orlin", "grew", "in", "1990", "Zoë"]),
            st.sampled_from([" ", "\n", ". ", ".\n", "\n\n", "\t", "\n- "]),
        )
    )
)
def test_no_word_is_lost_or_glued(read, pairs):
    text = "".join(word + gap for word, gap in pairs)
    for format, data in [("text", text), ("html", html.escape(text).replace("\n", "<br>"))]:
        [document] = read(format, data)
        found = " ".join(passage.text for passage in passages(document))
        assert found.replace(".", " ").replace("-", " ").split() == [word for word, _ in pairs]


@often
@given(texts, st.sampled_from(["text", "markdown", "html", "csv", "auto"]))
def test_any_text_gives_documents_or_failures(read, text, format):
    for record in read(format, f"text\n{text}".encode("utf-8", "surrogatepass")):
        assert record.cause if isinstance(record, Failure) else check(record) is not None


@pytest.mark.parametrize("format", [format for format in FORMATS if format != "image"])
@often
@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 3), st.binary(max_size=3)), max_size=4))
def test_a_damaged_file_gives_documents_or_failures(read, samples, format, edits):
    data = bytearray(samples[format])
    for place, length, new in edits:
        start = int(place * len(data))
        data[start : start + length] = new
    records = read(format, bytes(data))
    assert records
    for record in (record for record in records if not isinstance(record, Skipped)):
        assert record.cause if isinstance(record, Failure) else check(record) is not None


@often
@given(
    st.lists(
        st.lists(
            st.tuples(
                st.integers(0, 9),
                st.integers(0, 12),
                st.sampled_from(
                    [
                        "Orlin grew in the",
                        "year.",
                        "• A",
                        "3",
                        "Big Title",
                        "long words that go on and fill the line",
                        "Figure 1: It is a big one.",
                    ]
                ),
                st.sampled_from([6, 10, 16]),
            ),
            max_size=12,
        ),
        min_size=1,
        max_size=4,
    )
)
def test_the_pages_of_any_pdf_cover_its_text_in_order(read, pdf, pages):
    drawn = [[(x * 40, 50 + y * 12, text, size) for x, y, text, size in page] for page in pages]
    [document] = read("pdf", pdf(*drawn))
    check(document)
    assert len(document.pages) == len(pages)
    assert "".join(document.text[a:b] for a, b in document.pages) == document.text


@often
@given(st.data(), st.sampled_from(RECORDS))
def test_an_edited_record_is_refused_or_stable(data, record):
    keys = st.sampled_from([*record, "entailment", "premises", "x"])
    edited = record | data.draw(st.dictionaries(keys, values, max_size=2))
    try:
        line = jsonl.dumps(jsonl.from_json(jsonl.parse(json.dumps(edited)), "d"))
    except InputError:
        return
    assert jsonl.dumps(jsonl.from_json(json.loads(line))) == line
