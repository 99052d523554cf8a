"""`confidence` and `clear`, and what the command does with them by default."""

import json
from pathlib import Path

import pytest

PLAIN = "Greta Lunde founded Halvik Marine in 1998."
TANGLED = (
    "Each party, its agents, heirs, assigns, including without limitation (i) lenders holding "
    "notes, bonds, liens; (ii) insurers, brokers; releases, waives, discharges claims, demands, "
    "suits, costs arising under, relating to, or resulting from leases, permits, licenses held, "
    "used, or controlled by affiliates thereof.\n\n"
    "Shares Fall As Port Strike Talks Stall, Photo Credit, Related Stories, More News Share Tweet "
    "Email Print subscribe now, terms apply, see also ferry times, prices and maps"
)


def test_a_plain_fact_between_names_is_likely_and_clear(triples):
    [fact] = triples(PLAIN)
    assert fact.confidence > 0.8 and fact.clear


def test_a_plain_fact_in_another_language_is_likely_too(triples):
    assert min(t.confidence for t in triples("Anna Weber ist Chefin von Siemens.", "de")) >= 0.5


def test_a_fact_between_two_names_is_clear_in_a_long_sentence_too(triples):
    text = "Tessen is a small harbour town (a kommune) in Orlin County in the far north of Norway."
    [place] = [t for t in triples(text) if (t.subject, t.object) == ("Tessen", "Orlin County")]
    assert place.clear


@pytest.mark.parametrize(
    "text",
    ["It bought Halvik Marine.", "The period begins on October 2, 2022.", "Exhibit B is deleted."],
)
def test_an_end_that_needs_its_sentence_is_not_clear(triples, text):
    found = triples(text)
    assert found and not any(triple.clear for triple in found)


def test_doubtful_triples_are_set_aside_counted_and_listed(cli):
    text = f"{PLAIN}\n\n{TANGLED}"
    everything = cli("extract", "-", "--min-confidence", 0, stdin=text).records
    low = [record for record in everything if record["confidence"] < 0.5]
    result = cli("extract", "-", "--rejects", "r.jsonl", stdin=text)
    assert low and result.records == [record for record in everything if record not in low]
    assert f"under 0.5 (see --min-confidence): {len(low)} triple" in result.err
    rejects = map(json.loads, Path("r.jsonl").read_text().splitlines())
    assert [r["item"]["triple"] for r in rejects if r["stage"] == "scoring"] == low


def test_stored_records_are_not_filtered(cli):
    stored = {"subject": "Orlin", "relation": "buy", "object": "Basko", "confidence": 0.1}
    assert [r["confidence"] for r in cli("graph", "-", stdin=json.dumps(stored)).records] == [0.1]
