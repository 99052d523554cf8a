import io
import json

import pytest

from kgbuild.core import jsonl
from kgbuild.core.errors import InputError
from kgbuild.core.records import Document

TRIPLE = {
    "v": 1,
    "kind": "triple",
    "id": "9f",
    "subject": "Ana",
    "predicate": "sold",
    "object": "firm",
    "relation": "sell",
    "subject_type": "PERSON",
    "object_type": "CONCEPT",
    "subject_text": "She",
    "object_text": "her firm",
    "qualifiers": [{"role": "to", "label": "Orlin", "type": "ORG", "text": "Orlin", "x": 1}],
    "standard": False,
    "clear": True,
    "ended": False,
    "fact": True,
    "negated": False,
    "modality": "asserted",
    "context": None,
    "confidence": 0.9,
    "via": "prop",
    "propositioner": "rules",
    "extractor": "rules",
    "proposition": "Ana sold.",
    "source": {
        "doc": "d",
        "page": None,
        "start": 0,
        "end": 9,
        "lang": "en",
        "meta": {},
        "text": "She sold.",
        "before": None,
        "y": [2],
    },
    "z": {"checked": True},
}


def test_a_triple_comes_back_byte_for_byte_with_its_unknown_fields():
    assert jsonl.dumps(jsonl.from_json(TRIPLE)) == json.dumps(TRIPLE)


def test_later_stages_fields_are_written_only_when_set():
    added = {"entailment": 0.0, "subject_id": "a", "object_id": None, "inferred": True}
    added |= {"premises": ["1", "2"], "source": None}
    assert jsonl.to_json(jsonl.from_json(TRIPLE | added)) == TRIPLE | added


def test_any_text_gives_one_line_of_valid_json():
    document = Document("d", "é\u2028\x85\ud800\n", meta={"n": [float("nan"), float("inf")]})
    [line] = jsonl.dumps(document).encode().decode().splitlines()
    assert json.loads(line)["text"] == document.text and "é" in line
    assert json.loads(line)["meta"] == {"n": [None, None]}


def test_a_record_written_by_hand_needs_few_fields():
    triple = jsonl.from_json({"subject": "Ana", "predicate": "Works for", "object": "Orlin"})
    assert (triple.relation, triple.fact, triple.object_text) == ("works_for", True, "Orlin")
    assert triple.id != jsonl.from_json({"subject": "Ana", "predicate": "Works for"}).id
    proposition = jsonl.from_json({"kind": "proposition", "text": "Ana left."}, "p#1")
    assert (proposition.source.doc, proposition.source.end) == ("p#1", 9)


def test_fact_follows_an_edited_modality():
    assert jsonl.to_json(jsonl.from_json(TRIPLE | {"modality": "reported"}))["fact"] is False


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"v": 2}, "upgrade kgbuild"),
        ({"kind": "edge"}, '"kind" must be one of'),
        ({"subject": None}, 'no "subject"'),
        ({"subject": " "}, '"subject" is empty'),
        ({"negated": "no"}, '"negated" must be true or false, not "no"'),
        ({"modality": "maybe"}, '"modality" must be one of'),
        ({"confidence": 90}, "from 0 to 1"),
        ({"qualifiers": ["Orlin"]}, 'each of "qualifiers" must be an object'),
        ({"fact": False}, '"fact" is false'),
    ],
)
def test_a_malformed_record_says_what_is_wrong(change, message):
    with pytest.raises(InputError, match=message):
        jsonl.from_json(TRIPLE | change)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_stream_names_its_bad_lines(encoding):
    line = json.dumps(TRIPLE)
    stream = io.BytesIO(f"{line}\r\n\r\n{line[:50]}\r\n{line}".encode(encoding))
    first, failure, last = jsonl.read_records(stream, "t.jsonl")
    assert first == last == jsonl.from_json(TRIPLE)
    assert str(failure).startswith("t.jsonl:3: not valid JSON")


def test_a_triple_from_before_the_flags_is_clear_and_open():
    old = {key: value for key, value in TRIPLE.items() if key not in ("standard", "clear", "ended")}
    assert jsonl.to_json(jsonl.from_json(old)) == TRIPLE


def test_a_users_own_value_under_a_later_fields_name_is_kept():
    own = TRIPLE | {"standard": "ISO 9001", "voice": 3}
    assert jsonl.to_json(jsonl.from_json(own)) == own
