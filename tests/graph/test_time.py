from dataclasses import replace

import pytest

from kgbuild.core.errors import UsageError
from kgbuild.graph import GraphOptions, conflicts
from tests.graph.records import graph_of, said, standard


def owned(written=None, **fields):
    triple = said("Orlin", "own", "Borel", **fields)
    return replace(triple, source=replace(triple.source, date=written))


def dates(**roles):
    return {f"{role}_": f"{label}/DATE" for role, label in roles.items()}


@pytest.mark.parametrize(
    ("triple", "expected"),
    [
        (owned(**dates(since="May 2017")), ("2017-05", None, None, False)),
        (owned(**dates(until="2010")), (None, "2010", None, True)),
        (owned("2020", **dates(until="2030")), (None, "2030", None, False)),
        (owned("2020-03-01", **dates(**{"in": "last year"})), (None, None, "2019", False)),
        (owned(from_="2010/DATE", to_="2015/NUMBER"), ("2010", "2015", None, True)),
        (owned(**dates(between="2010 and 2015")), ("2010", "2015", None, True)),
        (owned(**dates(to="2015")), (None, None, "2015", False)),
        (owned(**dates(before="2015")), (None, None, None, False)),
        (owned(lang="fr", **dates(de="2010", à="2015")), ("2010", "2015", None, True)),
        (owned(lang="de", **dates(seit="März 2010")), ("2010-03", None, None, False)),
        (owned(lang="es", **dates(hasta="2010")), (None, "2010", None, True)),
        (owned(lang="it", **dates(dal="2010", al="2015")), ("2010", "2015", None, True)),
        (owned(lang="pt", **dates(desde="2010")), ("2010", None, None, False)),
        (owned(ended=True), (None, None, None, True)),
        (said("Anna/PERSON", "serve_until", "2010/DATE"), (None, "2010", None, True)),
        (standard("Orlin", "founded_in", "1901/DATE"), (None, None, "1901", False)),
    ],
)
def test_a_claim_has_its_dates(triple, expected):
    [claim] = graph_of(triple).claims
    assert (claim.start, claim.end, claim.date, claim.ended) == expected


@pytest.mark.parametrize(("written", "ended"), [("2009", True), (None, True), ("2020", False)])
def test_a_later_document_overrules_an_undated_ending(written, ended):
    [claim] = graph_of(owned("2015", ended=True), owned(written, doc="b")).claims
    assert claim.ended == ended


@pytest.mark.parametrize(
    ("triple", "years"),
    [
        (owned(), "2005 2010 2015 2020"),
        (owned(**dates(since="May 2010")), "2010 2015 2020"),
        (owned(**dates(start="2010", end="June 2015")), "2010 2015"),
        (owned(**dates(on="3 May 2015")), "2015 2020"),
        (owned("2012-01-01", ended=True), "2005 2010"),
        (owned(ended=True), ""),
    ],
)
def test_as_of_leaves_out_what_had_not_begun_or_had_ended(triple, years):
    held = [year for year in ("2005", "2010", "2015", "2020") if graph_of(triple, as_of=year)]
    assert " ".join(held) == years


def test_as_of_takes_a_claims_undated_records_and_its_conclusions_with_it():
    moved = said("Orlin", "located_in", "Lyon/PLACE", since_="2019/DATE")
    rest = said("Orlin", "located_in", "Lyon/PLACE"), said("Lyon/PLACE", "located_in", "France")
    graph = graph_of(moved, *rest, closure=True, as_of="2018")
    assert [record.subject for record in graph.records()] == ["Lyon"]


@pytest.mark.parametrize("date", ["yesterday", "2019-13", "03/05/2019", ""])
def test_as_of_needs_a_date(date):
    with pytest.raises(UsageError, match="--as-of"):
        GraphOptions(as_of=date)


def denied(predicate, written=None, **fields):
    return owned(written, predicate=predicate, negated=True, doc="b", **fields)


@pytest.mark.parametrize(
    ("fact", "denial", "conflict"),
    [
        (owned(**dates(until="2010")), denied("no longer owns"), False),
        (owned(**dates(until="2010")), denied("does not own"), False),
        (owned(**dates(until="2010")), denied("does not own", "2005"), True),
        (owned(**dates(until="2010")), denied("never owned"), True),
        (owned(**dates(until="2010")), denied("did not own", **dates(on="3 May 2015")), False),
        (owned(**dates(since="2010")), denied("did not own", **dates(on="3 May 2015")), True),
        (owned(**dates(until="2010")), denied("has not owned", **dates(since="2010")), False),
        (owned(**dates(on="3 May 2015")), denied("did not own", **dates(during="2015")), True),
        (owned(predicate="owns"), denied("no longer owns"), True),
        (owned(predicate="owned"), denied("no longer owns"), False),
        (owned("2009", predicate="owns"), denied("no longer owns", "2015"), False),
        (owned("2016", predicate="owns"), denied("no longer owns", "2015"), True),
        (owned(lang="de", **dates(bis="2010")), denied("besitzt nicht mehr", lang="de"), False),
    ],
)
def test_conflicts_respect_time(fact, denial, conflict):
    assert [bool(c.conflicts) for c in graph_of(fact, denial).claims] == [conflict, conflict]


def test_a_symmetric_fact_conflicts_with_its_denial_in_either_order():
    denial = standard("Borel", "merged_with", "Orlin", negated=True, doc="b")
    assert graph_of(standard("Orlin", "merged_with", "Borel"), denial).counts()["conflicts"] == 1


def test_the_comparisons_grow_with_the_claims_and_not_with_their_square(monkeypatch):
    calls, compare = [], conflicts._contradicts
    monkeypatch.setattr(conflicts, "_contradicts", lambda *pair: calls.append(1) or compare(*pair))
    facts = [owned(for_=f"lot {n}/CONCEPT") for n in range(300)]
    denials = [denied("denied", modality="reported", context=f"{n} said") for n in range(300)]
    assert all(claim.conflicts for claim in graph_of(*facts, *denials).claims)
    assert len(calls) <= 600 * conflicts.MOST_LINKS
