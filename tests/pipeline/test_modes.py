"""The four modes."""

LIST = "Siemens sells pumps and valves."


def objects(found):
    return [(t.object, t.via) for t in found]


def test_direct_reads_the_sentence_whole(triples):
    [triple] = triples(LIST, mode="direct")
    assert (triple.object, triple.via, triple.proposition) == ("pumps and valves", "direct", None)


def test_comb_adds_nothing_where_propositions_leave_no_hole(triples):
    expected = [("pumps", "prop"), ("valves", "prop")]
    assert objects(triples(LIST, mode="prop")) == objects(triples(LIST, mode="comb")) == expected


def test_union_has_both_without_repeats(triples):
    assert objects(triples(LIST, mode="union")) == [
        ("pumps", "prop"),
        ("valves", "prop"),
        ("pumps and valves", "direct"),
    ]
    assert objects(triples("Siemens sells pumps.", mode="union")) == [("pumps", "prop")]


def test_comb_recovers_the_names_of_an_unstable_proposition(triples):
    text = "Bosch, which sells pumps and valves in Chile and Peru, hired Anna Roth."
    assert objects(triples(text, mode="prop", depth=1)) == [("Anna Roth", "prop")]
    filled = triples(text, mode="comb", depth=1)
    assert {t.via for t in filled if t.relation == "hire"} == {"prop"}
    recovered = {q.label for t in filled if t.via == "direct" for q in t.qualifiers}
    assert recovered == {"Chile", "Peru"}
