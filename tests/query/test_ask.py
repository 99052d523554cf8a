from dataclasses import replace
from pathlib import Path

import pytest

from kgbuild.query.index import Index
from kgbuild.query.questions.answering import answer
from tests.graph.records import graph_of, lines, said
from tests.query.firms import FIRMS


@pytest.fixture(scope="module")
def asked():
    index = Index.of(graph_of(*FIRMS))
    return lambda question: [found.label for found in answer(index, question).answers]


def cases(text):
    rows = (line.partition("=") for line in text.strip().splitlines())
    return [
        (question.strip(), list(filter(None, wanted.strip().split("; "))))
        for question, _, wanted in rows
    ]


@pytest.mark.parametrize(
    ("question", "answers"),
    cases("""
    Who acquired Keller Optics? = Orlin Group plc
    By whom was Keller Optics taken over? = Orlin Group plc
    Which companies were bought by Orlin? = Keller Optics
    who bought keller optics = Orlin Group plc
    Who did Orlin buy Keller Optics from? = Basko AS
    Who sold Keller Optics? = Basko AS
    Who was Keller Optics sold to? = Orlin Group plc
    Which companies does Orlin own? = Tessen Marine; Keller Optics
    Whose subsidiary is Tessen Marine? = Orlin Group plc
    What is Tessen Marine's parent company? = Orlin Group plc
    Who are Voltera's customers? = Tessen Marine
    Who did Voltera take to court? = Basko AS
    Who is Orlin's CEO? = Anna Roth; Peter Novak
    Who is the current chief executive of Orlin? = Anna Roth
    Who was CEO of Orlin in 2012? = Peter Novak
    Who is the CFO of Orlin? = Jonas Weber
    Who is the harbour master of Tessen Marine? = Clara Jansen
    What position does Jonas Weber hold at Orlin? = Chief Financial Officer
    Where did Anna Roth work before 2017? = Voltera Systems
    Where was Anna Roth born? = Bergen
    When was Anna Roth born? = 3 May 1970
    When did Orlin buy Keller Optics? = May 2019
    When did Peter Novak leave Orlin? = 2018
    How much did Keller Optics cost? = $40 million
    How much did Orlin pay for Keller Optics? = $40 million
    What percentage of Tessen Marine does Orlin own? = 60%
    Did Orlin acquire Keller Optics? = yes
    Who leads the company that bought Keller Optics? = Anna Roth; Peter Novak
    Who leads the outfitter that bought Keller Optics? = Anna Roth; Peter Novak
    Where was the founder of Keller Optics born? = Bergen
    Where is Tessen Marine's owner based? = Geneva
    How are Jonas Weber and Keller Optics connected? = Jonas Weber — Orlin Group plc — Keller Optics
    Who founded Keler Optics? = Anna Roth
    Who is Ms. Roth married to? = Peter Novak
    Qui a racheté Keller Optics ? = Orlin Group plc
    Quelle entreprise Orlin a-t-elle rachetée ? = Keller Optics
    De quelle société Tessen Marine est-elle la filiale ? = Orlin Group plc
    Où est née la fondatrice de Keller Optics ? = Bergen
    Wen hat Voltera verklagt? = Basko AS
    Von wem wurde Keller Optics übernommen? = Orlin Group plc
    Wem gehört Tessen Marine? = Orlin Group plc
    Wo hat die Firma, die Keller Optics gekauft hat, ihren Sitz? = Geneva
    ¿A quién demandó Voltera? = Basko AS
    ¿Quién es el director financiero de Orlin? = Jonas Weber
    ¿Dónde tiene su sede Orlin? = Geneva
    Chi ha fondato Keller Optics? = Anna Roth
    Da chi è stata acquisita Keller Optics? = Orlin Group plc
    Quem é o dono da Tessen Marine? = Orlin Group plc
    Quanto a Orlin pagou pela Keller Optics? = $40 million
"""),
)
def test_standard_relations_answer(asked, question, answers):
    assert asked(question) == answers


@pytest.mark.parametrize(
    ("question", "answers"),
    cases("""
    Who recalled the battery packs? = Voltera Systems
    What did Voltera recall? = battery packs
    When did Voltera recall the battery packs? = 2022
    How many people does Tessen Marine employ? = 1,400 people
    Who awarded a contract to Tessen Marine? = Westfjord Port Authority
    To whom did Westfjord Port Authority award the contract? = Tessen Marine
    Where did Voltera open a factory? = Gdansk
    Who purchased Brevik Shipyard? = Hartmann Steel
    Wer hat Brevik Shipyard gekauft? = Hartmann Steel
    Who runs Brevik Shipyard? = Henrik Dahl
"""),
)
def test_open_relations_answer(asked, question, answers):
    assert asked(question) == answers


@pytest.mark.parametrize(
    "question",
    """
    Who acquired Orlin?
    Who sued Voltera?
    Wer hat Voltera verklagt?
    Chi ha comprato Orlin?
    Did Keller Optics acquire Orlin?
    When did Keller Optics buy Orlin?
    When did Orlin buy Lindqvist Ferries?
    Who founded Orlin?
    Who is the chairman of Orlin?
    Who is the head of marketing at Orlin?
    Who owns Tessen Marine's patents?
    Where was Keller Optics founded?
    Who acquired Keller Logistics?
    Who acquired Keller Optics Canada?
    Where was Karl Roth born?
    Who leads Orlin Ltd?
    Who bought Voltera?
    Which company did Orlin not buy?
    Who was CEO of Orlin in 2001?
    What is Orlin's revenue?
    Why did Voltera sue?
    What did Tessen Marine recall?
    Who leads the company that bought Voltera?
    ???
""".strip().splitlines(),
)
def test_what_no_fact_says_has_no_answer(asked, question):
    assert asked(question) == []


@pytest.fixture
def file():
    Path("g.jsonl").write_text(lines(FIRMS), "utf-8")
    return "g.jsonl"


def test_an_answer_has_its_quotation_and_a_guess_is_shown(cli, file):
    out = cli("ask", file, "Who founded Keler Optics?").out
    assert out.startswith('"Keler Optics" is taken to be Keller Optics.\nAnna Roth\n')
    assert '    "Keller Optics founded by Anna Roth."\n    a.txt' in out


def test_an_open_claim_that_words_a_standard_one_still_answers(cli):
    worded = said("Orlin", "award", "a ferry contract/CONCEPT", predicate="awarded", to_="Basko")
    standard = replace(
        said("Orlin", "contracted_with", "Basko", standard=True), source=worded.source
    )
    Path("g.jsonl").write_text(lines([worded, standard]))
    assert cli("ask", "g.jsonl", "Who awarded the ferry contract?").out.startswith("Orlin\n")


def test_a_reported_deal_is_shown_apart(cli, file):
    out = cli("ask", file, "Who bought Voltera Systems?").out
    assert out.startswith(
        "No fact in the graph answers that.\n\nDenied, hedged or only reported\n  Orlin"
    )
    [found] = cli("ask", file, "Who bought Voltera Systems?", "--json").records
    assert found["answers"] == []
    assert [hedged["label"] for hedged in found["hedged"]] == ["Orlin Group plc"]


def test_json_has_ids_records_and_passages(cli, file):
    [found] = cli("ask", file, "Who acquired Keller Optics?", "--json").records
    [first] = found["answers"]
    assert (first["label"], first["id"]) == ("Orlin Group plc", "orlin-group-plc")
    assert [(r["kind"], r["relation"]) for r in first["evidence"]] == [("triple", "acquired")]
    assert found["passages"][0]["text"] == first["evidence"][0]["source"]["text"]


@pytest.mark.parametrize(("date", "leader"), [("2015", "Peter Novak"), ("May 2021", "Anna Roth")])
def test_as_of_leaves_out_other_times(cli, file, date, leader):
    [found] = cli("ask", file, "Who leads Orlin?", "--as-of", date, "--json").records
    assert [each["label"] for each in found["answers"]] == [leader]


def test_a_two_step_answer_with_a_hedged_step_is_no_fact(cli, file):
    [found] = cli("ask", file, "Where is the buyer of Voltera based?", "--json").records
    assert (found["answers"], found["hedged"][0]["label"]) == ([], "Geneva")


def test_documents_show_what_was_not_extracted(cli, file):
    text = "The year went well. Orlin's revenue rose to $9 million. Nothing else changed."
    Path("report.txt").write_text(text)
    arguments = ("ask", file, "What is Orlin's revenue?", "--documents", "report.txt")
    assert (
        '"Orlin\'s revenue rose to $9 million."\n  report.txt  (gave no claim)'
        in cli(*arguments).out
    )
    nearest = cli(*arguments, "--json").records[0]["passages"][0]
    assert text[nearest["start"] : nearest["end"]] == nearest["text"]
    missing = cli(*arguments, "--documents", "gone.txt")
    assert (missing.status, "gone.txt" in missing.err) == (3, True)


def test_an_unclear_claim_answers_only_on_request(cli):
    vague = said("the unit/CONCEPT", "sue", "Orlin", clear=False)
    Path("g.jsonl").write_text(lines([vague, said("Orlin", "exist")]))
    assert cli("ask", "g.jsonl", "Who sued Orlin?").out.startswith("No fact")
    assert cli("ask", "g.jsonl", "Who sued Orlin?", "--unclear").out.startswith("unit\n")


@pytest.mark.parametrize(
    "arguments", [[" "], ["Who?", "--as-of", "soon"], ["Who?", "--model", "m"]]
)
def test_bad_usage_is_refused(cli, file, arguments):
    run = cli("ask", file, *arguments)
    assert (run.status, run.out) == (2, "")


@pytest.mark.parametrize(
    "question", ['"Orlin" OR (', "Orlin\x00 \udc80 *", "of " * 500, "Orlin's", "the Orlin that"]
)
def test_odd_questions_do_no_harm(cli, file, question):
    assert "answers" in cli("ask", file, question, "--json").records[0]


def test_a_server_words_the_answer_from_the_facts_alone(cli, file, server):
    server.reply = "Orlin bought it [1]."
    out = cli("ask", file, "Who bought Keller Optics?", "--url", server.url, "--model", "m").out
    assert "  Orlin bought it [1].\n  [1] Orlin Group plc acquired Keller Optics" in out
    assert "Voltera" not in server.bodies[-1]
    asked = len(server.bodies)
    cli("ask", file, "Who bought Voltera?", "--url", server.url, "--model", "m")
    assert len(server.bodies) == asked


@pytest.mark.parametrize("reply", ["Siemens bought it.", "Siemens bought it [7]."])
def test_a_reply_that_cites_no_given_fact_is_dropped(cli, file, server, reply):
    server.reply = reply
    run = cli("ask", file, "Who bought Keller Optics?", "--url", server.url, "--model", "m")
    assert run.out.startswith("Orlin Group plc\n") and "Siemens" not in run.out
    assert "does not cite" in run.err
