from tests.graph.records import lines, said
from tests.query.firms import FIRMS


def test_an_entitys_dated_facts_come_in_order(cli):
    out = cli("timeline", "-", "Roth", stdin=lines(FIRMS)).out
    dates = [line for line in out.splitlines() if not line.startswith(" ")]
    assert dates == ["1970-05-03", "2008 to 2016", "from 2019"]
    assert '    "Anna Roth born on 3 May 1970."' in out


def test_without_a_name_every_dated_claim_is_listed(cli):
    [found] = cli("timeline", "-", "--json", stdin=lines(FIRMS)).records
    dates = [claim["start"] or claim["date"] for claim in found["claims"]]
    assert dates == ["1970-05-03", "2008", "2010", "2019", "2019-05", "2022"]


def test_a_plan_is_marked_or_left_out(cli):
    plan = lines([said("Orlin", "buy", "Borel", in_="2030/DATE", modality="possible")])
    assert "[possible]" in cli("timeline", "-", stdin=plan).out
    run = cli("timeline", "-", "Orlin", "--facts-only", stdin=plan)
    assert (run.out, run.err) == ("", "No claim about Orlin has a date.\n")
