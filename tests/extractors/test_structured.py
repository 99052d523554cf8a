"""Documents of each layout and their triples, through the real readers and parser."""

import pytest

from kgbuild.core.options import Options, ReadOptions
from kgbuild.documents.reading import described, read_bytes
from kgbuild.extractors import structured
from kgbuild.pipeline.analyser import Analyser

COVER = """\
Orlin Group plc
(Exact name of registrant as specified in its charter)

"""


@pytest.fixture(scope="module")
def found():
    analyser = Analyser(Options(), print)

    def find(text, format="text", lang="en"):
        [document] = read_bytes("doc", text.encode(), format, ReadOptions())
        document = described(document, lang)
        [analysis] = analyser.analyse([document], [lang])
        triples = structured.find(analysis)
        for t in triples:
            assert t.source.text == document.text[t.source.start : t.source.end]
            assert t.extractor == "structured"
        return triples

    return find


@pytest.fixture(scope="module")
def said(found):
    """The standard triples, as `subject relation object role=label ended hedged`."""

    def line(t):
        notes = sorted(f"{q.role}={q.label}" for q in t.qualifiers)
        marks = ["ended"] * t.ended + ["hedged"] * (not t.fact)
        return " | ".join([t.subject, t.relation, t.object, *notes, *marks])

    return lambda *args, **options: {line(t) for t in found(*args, **options) if t.standard}


def test_table_of_officers(said):
    assert said(
        """\
## Executive officers of Orlin AG

| Name | Age | Position |
|---|---|---|
| Anna Roth | 54 | Chief Executive Officer and Director |
| Tarek Zuberi | 47 | President, Orlin Marine |
| Mia Vogel | 61 | Former Chief Financial Officer |
""",
        "markdown",
    ) == {
        "Anna Roth | leads | Orlin AG | title=Chief Executive Officer and Director",
        "Anna Roth | member_of | Orlin AG | title=Chief Executive Officer and Director",
        "Tarek Zuberi | works_for | Orlin AG | title=President, Orlin Marine",
        "Mia Vogel | works_for | Orlin AG | title=Former Chief Financial Officer | ended",
    }


def test_table_of_subsidiaries_has_its_row_as_source(found, said):
    page = """\
<h2>Subsidiaries of Orlin Group plc</h2><table>
<tr><th>Name</th><th>State of incorporation</th><th>% owned</th></tr>
<tr><td>Basko AS</td><td>Norway</td><td>100</td></tr>
<tr><td>Tessen Marine, Inc.</td><td>Delaware</td><td>60%</td></tr></table>"""
    assert said(page, "html") == {
        "Basko AS | subsidiary_of | Orlin Group plc | share=100%",
        "Basko AS | incorporated_in | Norway",
        "Tessen Marine, Inc. | subsidiary_of | Orlin Group plc | share=60%",
        "Tessen Marine, Inc. | incorporated_in | Delaware",
    }
    assert found(page, "html")[0].source.text.split() == ["Basko", "AS", "Norway", "100"]


def test_table_of_shareholders_leaves_out_totals(said):
    assert said(
        """\
# Orlin AG

| Shareholder | Shares | Stake |
|---|---|---|
| Halden Capital | 1,200 | 24% |
| Anna Roth | 300 | 6% |
| Free float | 3,500 | 70% |
| Total | 5,000 | 100% |
""",
        "markdown",
    ) == {"Halden Capital | owns | Orlin AG | share=24%", "Anna Roth | owns | Orlin AG | share=6%"}


def test_a_director_s_occupation_is_held_elsewhere(said):
    assert said(
        """\
## Directors of Orlin AG

| Name | Director since | Position |
|---|---|---|
| Anna Roth (1) | 2015 | Chief Executive Officer of Basko AS |
| Jon Ek | 2018 | Chairman of Orlin AG |
""",
        "markdown",
    ) == {
        "Anna Roth | member_of | Orlin AG | start=2015",
        "Anna Roth | leads | Basko AS | title=Chief Executive Officer",
        "Jon Ek | leads | Orlin AG | start=2018 | title=Chairman",
    }


def test_subsidiaries_typed_in_columns(said):
    assert said(
        """\
Subsidiaries of Orlin AG

Name                      Jurisdiction of incorporation
----                      -----------------------------
Basko AS                  Norway
Tessen Marine, Inc.       Delaware
"""
    ) == {
        "Basko AS | subsidiary_of | Orlin AG",
        "Basko AS | incorporated_in | Norway",
        "Tessen Marine, Inc. | subsidiary_of | Orlin AG",
        "Tessen Marine, Inc. | incorporated_in | Delaware",
    }


def test_attendees_in_a_table(said):
    table = "Here | Name/Affiliation\n--|--\nx | Anna Roth (Orlin, TAC)\nx | Jon Ek (Basko)\n"
    assert said(table, "markdown") == {
        "Anna Roth | works_for | Orlin",
        "Jon Ek | works_for | Basko",
    }


def test_press_contact(said):
    block = "Contact:\nOrlin Group plc\nAnna Roth, CFO\n(408) 555-0100\n"
    assert said(block) == {"Anna Roth | works_for | Orlin Group plc | title=CFO"}


def test_a_caption_hedges_its_table(said):
    assert said(
        """\
# Orlin AG

## Proposed acquisitions

| Company | Price |
|---|---|
| Basko AS | $40 million |
""",
        "markdown",
    ) == {"Orlin AG | acquired | Basko AS | amount=$40 million | hedged"}


def test_spreadsheet_of_deals(said):
    assert said(
        """\
Acquirer,Target,Date,Price ($ million),Seller,Status
Orlin AG,Basko AS,2019-05-03,40,Halden Capital,Completed
Orlin AG,Tessen Marine Inc.,2021-01-08,12,,Pending
Borel SA,Keller Optik GmbH,2020-02-01,7,,Withdrawn
""",
        "csv",
    ) == {
        "Orlin AG | acquired | Basko AS | amount=$40 million | date=2019-05-03"
        " | from=Halden Capital",
        "Orlin AG | acquired | Tessen Marine Inc. | amount=$12 million | date=2021-01-08 | hedged",
        "Borel SA | acquired | Keller Optik GmbH | amount=$7 million | date=2020-02-01 | hedged",
    }


def test_register_of_people(found, said):
    table = """\
first_name,last_name,company,job_title,start_date,end_date,team
Anna,Roth,Orlin,CEO,2019,,Management
Tarek,Zuberi,Basko,Engineer,2010,2015,Hulls
"""
    assert said(table, "csv") == {
        "Anna Roth | leads | Orlin | start=2019 | title=CEO",
        "Tarek Zuberi | works_for | Basko | end=2015 | start=2010 | title=Engineer | ended",
    }
    assert [(t.subject, t.relation, t.object) for t in found(table, "csv") if not t.standard] == [
        ("Anna Roth", "team", "Management"),
        ("Tarek Zuberi", "team", "Hulls"),
    ]


@pytest.mark.parametrize(
    "headers",
    [
        "Nom;Fonction;Société;Depuis",
        "Name;Funktion;Unternehmen;Seit",
        "Nombre;Cargo;Empresa;Desde",
        "Nome;Carica;Società;Dal",
        "Nome;Cargo;Empresa;Desde",
    ],
)
def test_headers_in_each_language(said, headers):
    table = f"{headers}\nAnna Roth;CEO;Orlin AG;2019\nMia Vogel;CFO;Borel SA;2020\n"
    # The headers alone say what the columns are, so the English parser will do.
    assert said(table, "csv") == {
        "Anna Roth | leads | Orlin AG | start=2019 | title=CEO",
        "Mia Vogel | works_for | Borel SA | start=2020 | title=CFO",
    }


@pytest.mark.parametrize(
    "table",
    [
        "| | 2023 | 2022 |\n|---|---|---|\n| Net Sales | 410 | 380 |\n| Gross Profit | 90 | 85 |\n",
        "| Item | Q1 | Change |\n|---|---|---|\n| Revenue | 4.1 | 5% |\n| Net Loss | 1 | 2% |\n",
        "| Name | Type | Default |\n|---|---|---|\n| timeout | int | 30 |\n| Retry | bool | no |\n",
    ],
)
def test_figures_and_settings_give_nothing(found, table):
    assert found(f"# Orlin AG\n\n{table}", "markdown") == []


def infobox(title, *rows):
    cells = "".join(f"<tr><th>{key}</th><td>{value}</td></tr>" for key, value in rows)
    return f'<table class="infobox"><caption>{title}</caption>{cells}</table><p>It is so.</p>'


def test_infobox_of_a_firm(found, said):
    page = infobox(
        "Brightwell",
        ("Industry", "Shipping"),
        ("Formerly", "Korr Lines"),
        ("Founded", "3 May 1990"),
        ("Founder(s)", "Edda Korr<br>Jon Ek"),
        ("Headquarters", "Bergen, Norway"),
        ("Key people", "Anna Roth (CEO)<br>Mia Vogel, chair, 2001–2005"),
        ("Products", "Ferries"),
        ("Owner", "Halden Capital (60%)"),
        ("Website", "brightwell.example"),
    )
    assert said(page, "html") == {
        "Brightwell | formerly_named | Korr Lines",
        "Brightwell | founded_in | 3 May 1990",
        "Brightwell | founded_by | Edda Korr",
        "Brightwell | founded_by | Jon Ek",
        "Brightwell | headquartered_in | Bergen",
        "Anna Roth | leads | Brightwell | title=CEO",
        "Mia Vogel | leads | Brightwell | end=2005 | start=2001 | title=chair | ended",
        "Halden Capital | owns | Brightwell | share=60%",
    }
    assert [(t.relation, t.object) for t in found(page, "html") if not t.standard] == [
        ("industry", "Shipping"),
        ("products", "Ferries"),
    ]


def test_infobox_of_a_person(said):
    page = infobox(
        "Edda Korr",
        ("Prime Minister", "Jon Ek"),
        ("Born", "Edda Maria Lund<br>3 May 1950 (age 74)<br>Hol, Norway"),
        ("Nationality", "Norwegian"),
        ("Spouse", "Per Korr (m. 1975; div. 1990)"),
        ("Children", "2"),
        ("Alma mater", "University of Bergen (BA)"),
    )
    assert {line.partition(" | end")[0].partition(" | date")[0] for line in said(page, "html")} == {
        "Edda Korr | born_on | 3 May 1950",
        "Edda Korr | born_in | Hol",
        "Edda Korr | citizen_of | Norway",
        "Edda Korr | married_to | Per Korr",
        "Edda Korr | educated_at | University of Bergen",
    }


def test_keyed_lines(said):
    assert said(
        """\
Company: Orlin AG
Headquarters: 12 Mill Road, Zug, Switzerland
CEO: Anna Roth

Company: Basko AS
Parent company: Orlin AG
"""
    ) == {
        "Orlin AG | headquartered_in | Zug",
        "Anna Roth | leads | Orlin AG | title=CEO",
        "Basko AS | subsidiary_of | Orlin AG",
    }


def test_lists_under_lead_ins(said):
    assert said(
        COVER
        + """\
Our subsidiaries are:

- Basko AS (Norway)
- Tessen Marine, Inc. (60%)

Former directors: Jon Ek and Mia Vogel

Director nominees:

- Edda Korr

Our customers include:

- Retailers
- Government agencies

The directors visited:

- Halden Foods Ltd
"""
    ) == {
        "Basko AS | subsidiary_of | Orlin Group plc",
        "Basko AS | incorporated_in | Norway",
        "Tessen Marine, Inc. | subsidiary_of | Orlin Group plc | share=60%",
        "Jon Ek | member_of | Orlin Group plc | ended",
        "Mia Vogel | member_of | Orlin Group plc | ended",
        "Edda Korr | member_of | Orlin Group plc | hedged",
    }


def test_attendees(said):
    assert said(
        """\
# Minutes

A meeting of the Board of Directors of the Halden Foundation was held on 3 May 2020.

## Directors present

* Anna Roth (Orlin)
* Jon Ek (Individual Member)

## Guests

* Mia Vogel, CFO, Basko
* Tarek Zuberi (Borel, TAC)
* Edda Korr (TAC)

## Agenda

* Per Lund (Budget)
""",
        "markdown",
    ) == {
        "Anna Roth | member_of | Halden Foundation",
        "Jon Ek | member_of | Halden Foundation",
        "Anna Roth | works_for | Orlin",
        "Mia Vogel | works_for | Basko | title=CFO",
        "Tarek Zuberi | works_for | Borel",
    }


@pytest.mark.parametrize(
    "rows",
    [
        "Name Age Position\n\nAnna Roth 54 President\n\nMia Vogel, Ph.D. 61 Treasurer",
        "Name\n\nAge\n\nTitle\n\nAnna Roth\n\n54\n\nPresident\n\nMia Vogel\n\nTreasurer",
        "NAME            AGE   POSITION\n----            ---   --------\n"
        "Anna Roth...... 54    President\nMia Vogel (1).. 61    Treasurer",
    ],
)
def test_flattened_officers(said, rows):
    assert said(f"{COVER}Our executive officers are as follows:\n\n{rows}\n") == {
        "Anna Roth | leads | Orlin Group plc | title=President",
        "Mia Vogel | works_for | Orlin Group plc | title=Treasurer",
    }


def test_mail_with_quoted_mails_and_a_sign_off(said):
    assert said(
        """\
From: Anna Roth <aroth@orlin.example>
To: Vogel, Mia; jon.ek@basko.example; x7@borel.example; All Staff
Date: Tue, 5 May 2020 09:00:00 +0200
Subject: FW: Prices

See below.

Regards,
Anna Roth
Chief Buyer
Orlin AG
Tel. 555-0100

----- Forwarded by Anna Roth/ZUG/Orlin on 05/05/2020 08:58 AM -----

Edda Korr@HALDEN
05/04/2020 04:20 PM
To: aroth@orlin.example
cc:
Subject: Prices

They rise in June.
"""
    ) == {
        "Anna Roth | wrote_to | Mia Vogel | date=5 May 2020",
        "Anna Roth | wrote_to | Jon Ek | date=5 May 2020",
        "Anna Roth | wrote_to | x7@borel.example | date=5 May 2020",
        "Edda Korr | wrote_to | Anna Roth | date=05/04/2020",
        "Anna Roth | works_for | Orlin AG | title=Chief Buyer",
    }


def test_a_reply_shows_the_mail_that_it_answers(said):
    assert said(
        """\
From: Anna Roth
To: Mia Vogel
Subject: Re: Prices

Agreed.

On 3 May 2020, Mia Vogel <mia@basko.example> wrote:
> Shall we?
"""
    ) == {"Anna Roth | wrote_to | Mia Vogel", "Mia Vogel | wrote_to | Anna Roth | date=3 May 2020"}


def test_contract_parties_and_signatures(said):
    assert said(
        """\
This Supply Agreement (the "Agreement") is made as of May 3, 2019, by and between Orlin Marine,
Inc., a Delaware corporation having its principal place of business at 12 Mill Road, Salem, Oregon
97301 ("Seller"), and Roth and Vogel LLC (f/k/a Basko LLC), as buyer ("Buyer").

IN WITNESS WHEREOF, the parties have signed below.

ORLIN MARINE, INC. ROTH AND VOGEL LLC
By: /s/ Jon Ek By: /s/ Edda Korr
Name: Jon Ek Name: Edda Korr
Title: President Title: Vice President

/s/ Per Lund
Notary Public
"""
    ) == {
        "Orlin Marine, Inc. | contracted_with | Roth and Vogel LLC | date=May 3, 2019",
        "Orlin Marine, Inc. | incorporated_in | Delaware",
        "Orlin Marine, Inc. | headquartered_in | Salem",
        "Roth and Vogel LLC | formerly_named | Basko LLC",
        "Jon Ek | leads | Orlin Marine, Inc. | title=President",
        "Edda Korr | works_for | Roth and Vogel LLC | title=Vice President",
    }


@pytest.mark.parametrize(
    "text",
    [
        "DRAFT\n\nThis Agreement is made by and between Orlin AG and Basko AS.",
        "The proposed Agreement, dated as of the closing, between Orlin AG and Basko AS.",
    ],
)
def test_a_draft_is_no_contract(said, text):
    assert said(text) == {"Orlin AG | contracted_with | Basko AS | hedged"}


def test_roles_and_parents_of_parties(said):
    assert {
        "Basko LLC | subsidiary_of | Orlin Corp.",
        "Halden Bank | invested_in | Basko LLC",
        "Halden Bank | merged_with | Borel Bank",
    } == {
        line
        for line in said(
            'This Loan Agreement is made among Orlin Corp. ("Parent"), Basko LLC, a wholly owned '
            'subsidiary of Parent ("Borrower"), and Halden Bank, successor by merger to Borel Bank '
            '(the "Lender").'
        )
        if "contracted_with" not in line
    }


def test_an_individual_signs_for_no_firm(said):
    block = "ORLIN AG\n\nBy: /s/ Anna Roth\nIts: CEO\n\nEXECUTIVE\n\n/s/ Jon Ek\nJon Ek\n"
    assert said(block) == {"Anna Roth | leads | ORLIN AG | title=CEO"}


def test_signatures_in_mixed_up_columns_give_nothing(found):
    block = "ORLIN AG\n\n/s/ Anna Roth\n/s/ Jon Ek\n\nTitle: CFO\nTitle: Director\n"
    assert found(block) == []


def test_cover_page(said):
    assert said(
        """\
Orlin Group, Inc.
(Exact name of registrant as specified in its charter)

Nevada                          0-12345            12-3456789
(State or other jurisdiction    (Commission        (IRS Employer
of incorporation)               File Number)       Identification No.)

12 Mill Road, Suite 300
Grants Pass, OR 97526
(Address of principal executive offices)

Basko Holdings Corp.
(Former name or former address, if changed since last report)

Title of each class     Name of each exchange on which registered
Common Stock            New York Stock Exchange
"""
    ) == {
        "Orlin Group, Inc. | incorporated_in | Nevada",
        "Orlin Group, Inc. | headquartered_in | Grants Pass",
        "Orlin Group, Inc. | formerly_named | Basko Holdings Corp.",
        "Orlin Group, Inc. | listed_on | New York Stock Exchange",
    }


def test_court_caption_and_counsel(said):
    assert said(
        """\
UNITED STATES COURT OF APPEALS

No. 20-1234

ANNA ROTH, on behalf of all others similarly situated,

Plaintiff, Appellant,

v.

ORLIN MARINE, INC., A DELAWARE CORPORATION, ET AL.,

Defendants, Appellees.

Before Lund, Circuit Judge.

Jon Ek, with whom Korr, Lund and Vogel LLP was on brief, for appellant.
Mia Vogel for appellees.
Tarek Zuberi on brief for amicus curiae Halden Foundation.
"""
    ) == {
        "Anna Roth | sued | ORLIN MARINE, INC.",
        "Jon Ek | advises | Anna Roth",
        "Korr, Lund and Vogel LLP | advises | Anna Roth",
        "Mia Vogel | advises | ORLIN MARINE, INC.",
    }


def test_caption_of_a_complaint(said):
    assert said(
        """\
UNITED STATES DISTRICT COURT
DISTRICT OF OREGON

ORLIN MARINE, INC.,            )
                               )
          Plaintiff,           )    Case No. 3:20-cv-01234
                               )
     v.                        )    COMPLAINT
                               )
BASKO LLC and JON EK,          )
                               )
          Defendants.          )
"""
    ) == {"ORLIN MARINE, INC. | sued | BASKO LLC", "ORLIN MARINE, INC. | sued | Jon Ek"}


@pytest.mark.parametrize(
    "text",
    [
        "Talks between Orlin AG and Basko AS on a contract ended. See Roth v. Vogel for the law.",
        "From: New Haven\nTo: Grants Pass\n",
        "Chair: Thank you all for coming.\nAnna Roth: It is a pleasure.\n",
        "UNITED STATES,\n\nAppellee,\n\nv.\n\nJON EK,\n\nDefendant, Appellant.\n",
        "By Anna Roth\nSenior Editor\n\nOrlin AG makes ships.",
    ],
)
def test_look_alikes_give_nothing(found, text):
    assert found(text) == []
