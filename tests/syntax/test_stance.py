"""What the text denies, doubts or reports is kept, and is no fact. Model-labelled."""

import pytest

# The text, the relation of the claim in question, its modality, and whether it is negated.
CASES = [
    ("Bosch managed to sell the mine.", "sell", "asserted", False),
    ("Bosch regrets that it sold the mine.", "sell", "asserted", False),
    ("Bosch not only sold the mine but also closed the port.", "sell", "asserted", False),
    ("Bosch closed the port because Siemens sold the mine.", "sell", "asserted", False),
    ("Bosch did not close the port but sold the mine.", "sell", "asserted", False),
    ("Police claim that Bosch, which sold the mine, lied.", "sell", "asserted", False),
    ("Bosch did not sell the mine.", "sell", "asserted", True),
    ("Bosch never sold the mine.", "sell", "asserted", True),
    ("Bosch no longer sells pumps.", "sell", "asserted", True),
    ("Bosch sold no shares.", "sell", "asserted", True),
    ("Bosch sells to no bank.", "sell_to", "asserted", True),
    ("No bank sold the mine.", "sell", "asserted", True),
    ("None of the directors sold shares.", "sell", "asserted", True),
    ("Bosch neither closed the port nor sold the mine.", "sell", "asserted", True),
    ("Bosch did not close the port or sell the mine.", "sell", "asserted", True),
    ("Bosch refused to sell the mine.", "sell", "asserted", True),
    ("Bosch was unable to sell the mine.", "sell", "asserted", True),
    ("Bosch did not manage to sell the mine.", "sell", "asserted", True),
    ("Bosch stopped selling pumps.", "sell", "asserted", True),
    ("Bosch almost sold the mine.", "sell", "asserted", True),
    ("Bosch left without selling the mine.", "sell", "asserted", True),
    ("The court prevented Bosch from selling the mine.", "sell", "asserted", True),
    ("It is not true that Bosch sold the mine.", "sell", "asserted", True),
    ("Ivan Petrov, never a director of Bosch, left.", "director_of", "asserted", True),
    ("Ivan Petrov, allegedly a spy, left.", "is_a", "reported", False),
    ("Siemens, reportedly the owner of Bosch, grew.", "owner_of", "reported", False),
    ("Ivan Petrov, accused of taking bribes, left Malta.", "take", "reported", False),
    ("Ivan Petrov fled, probably to Malta.", "flee_to", "possible", False),
    ("Ivan Petrov was found not guilty of fraud.", "found", "asserted", True),
    ("Ivan Petrov pleaded not guilty.", "plead", "asserted", True),
    ("At no point did Bosch sell the mine.", "sell", "asserted", True),
    ("In no other country does Bosch sell pumps.", "sell", "asserted", True),
    ("Bosch sells pumps in none of these countries.", "sell", "asserted", True),
    ("Bosch sells pumps under no circumstances.", "sell", "asserted", True),
    ("With no warning, Bosch sold the mine.", "sell", "asserted", False),
    ("Bosch sold the mine at no profit.", "sell", "asserted", False),
    ("Siemens to sell Osram", "sell", "possible", False),
    ("Rumour: Bosch sold the mine.", "sell", "reported", False),
    ("Myth: Bosch sells weapons.", "sell", "reported", True),
    ("By some accounts, Bosch sold the mine.", "sell", "reported", False),
    ("Per the filing, Bosch sold the mine.", "sell", "reported", False),
    ("Bosch sells the mine, subject to regulatory approval.", "sell", "conditional", False),
    ("Barring a veto, Bosch sells the mine.", "sell", "conditional", False),
    ("Bosch sells goods subject to tax.", "sell", "asserted", False),
    ("Bosch gave up selling its pumps.", "sell", "asserted", True),
    ("Once it has sold the mine, Bosch will close the port.", "sell", "possible", False),
    ("As it has sold the mine, Bosch will close the port.", "sell", "asserted", False),
    ("Bosch will sell the mine.", "sell", "possible", False),
    ("Bosch may close the port and sell the mine.", "sell", "possible", False),
    ("Bosch cannot sell the mine.", "sell", "possible", True),
    ("Bosch hopes to sell the mine.", "sell", "possible", False),
    ("Bosch is expected to sell the mine.", "sell", "possible", False),
    ("Bosch has to sell the mine.", "sell", "possible", False),
    ("Perhaps Bosch sold the mine.", "sell", "possible", False),
    ("It is possible that Bosch sold the mine.", "sell", "possible", False),
    ("Did Bosch sell the mine?", "sell", "possible", False),
    ("Nobody knows whether Bosch sold the mine.", "sell", "possible", False),
    ("The minister urged Bosch to sell the mine.", "sell", "possible", False),
    ("If Bosch sells the mine, prices fall.", "sell", "conditional", False),
    ("Bosch sells the mine unless prices rise.", "sell", "conditional", False),
    ("If prices fall, Bosch closes the port and sells the mine.", "sell", "conditional", False),
    ("Had Bosch sold the mine, prices would have fallen.", "sell", "conditional", False),
    ("Bosch sells pumps when prices rise.", "sell", "conditional", False),
    ("Firms that sell pumps need a licence.", "sell", "conditional", False),
    ("Reuters said that Bosch sold the mine.", "sell", "reported", False),
    ("Reuters said that Bosch closed the port and sold the mine.", "sell", "reported", False),
    ("Bosch said it may sell the mine.", "sell", "reported", False),
    ("Bosch sold the mine, Reuters reported.", "sell", "reported", False),
    ("Bosch, the paper claims, sold the mine.", "sell", "reported", False),
    ("Orlin Group, Reuters reported, owns the mine.", "own", "reported", False),
    ("Bosch sold the mine, according to two brokers.", "sell", "reported", False),
    ("In Hale's view, Bosch owns the mine.", "own", "reported", False),
    ("Bosch reportedly sold the mine.", "sell", "reported", False),
    ("Bosch is said to own the mine.", "own", "reported", False),
    ("Bosch is accused of selling the mine.", "sell", "reported", False),
    ("Police accused Bosch of selling the mine.", "sell", "reported", False),
    ("Rumours that Bosch sold the mine spread quickly.", "sell", "reported", False),
    ('Hale spoke at noon. "Prices fell. Bosch sold the mine. We lost."', "sell", "reported", False),
    ("Bosch denied selling the mine.", "sell", "reported", True),
    ("Bosch denied that it sold the mine.", "sell", "reported", True),
    ("Bosch closed the port or sold the mine.", "sell", "alternative", False),
]


@pytest.mark.parametrize("mode", ["comb", "direct"])
@pytest.mark.parametrize(("text", "relation", "modality", "negated"), CASES)
def test_stance(triples, text, relation, modality, negated, mode):
    found = [t for t in triples(text, mode=mode) if t.relation == relation]
    assert [(t.modality, t.negated) for t in found] == [(modality, negated)]


def test_context_holds_every_hedge_and_the_saying_is_a_fact(triples):
    saying, claim = triples("Bosch said it may sell the mine.")
    assert (saying.relation, saying.object_type, saying.fact) == ("say", "CLAUSE", True)
    assert (claim.subject, claim.context) == ("Bosch", "Bosch said; may")


@pytest.mark.parametrize(
    "text",
    [
        "Siemens bought Bosch, not Airbus.",
        "Siemens bought Bosch but not Airbus.",
        "Siemens bought Bosch rather than Airbus.",
        "Siemens bought Bosch instead of Airbus.",
        "Siemens did not buy Airbus but Bosch.",
    ],
)
def test_what_is_ruled_out_is_negated(triples, text):
    found = {(t.object, t.negated, len(t.qualifiers)) for t in triples(text)}
    assert found == {("Bosch", False, 0), ("Airbus", True, 0)}


def test_an_alleged_role_is_no_fact(facts):
    assert facts("Ivan Petrov, the alleged leader of the gang, fled to Malta.") == {
        ("Ivan Petrov", "flee_to", "Malta")
    }


@pytest.mark.parametrize(
    ("lead_in", "modality"),
    [
        ("Prosecutors claim that:", "reported"),
        ("According to the indictment:", "reported"),
        ("The deal is void if:", "conditional"),
        ("Two things happened:", "asserted"),
    ],
)
def test_a_list_is_under_its_lead_in(triples, lead_in, modality):
    text = f"{lead_in}\n\n- Bosch sold the mine.\n- Bosch sold the port.\n\nAirbus sold the yard."
    sales = [t.modality for t in triples(text) if t.relation == "sell"]
    assert sales == [modality, modality, "asserted"]


def test_a_negative_qualifier_keeps_its_no(triples):
    [triple] = triples("Bosch sold the mine with no warning.")
    assert (triple.fact, [q.label for q in triple.qualifiers]) == (True, ["no warning"])
