import pytest

from kgbuild.core.records import Document
from kgbuild.documents.parties import parties_of


@pytest.mark.parametrize(
    ("text", "title", "parties"),
    [
        (
            "FORM 8-K\n\nORLIN MARINE, INC.\n------\n(Exact name of registrant as specified)",
            "Form 8-K",
            ["ORLIN MARINE, INC."],
        ),
        ("We make valves.", "ORLIN MARINE INC /DE/ Form 10-K: Business", ["ORLIN MARINE INC"]),
        ("We make valves.", "Halden Foods 2021 Annual Report", ["Halden Foods"]),
        ("We make valves.", "2021 Annual Report", []),
        ("We make valves.", "Form 10-K", []),
        (
            "Good day, and welcome to Halden Foods' third quarter earnings call.",
            "HLDN earnings call",
            ["Halden Foods"],
        ),
        ("Welcome to the Third Quarter 2021 earnings call.", "HLDN earnings call", []),
        ("Welcome to the Bergen Fish Market. Halden Foods has a stall here.", None, []),
        (
            'This Lease (the "Lease") is made as of May 1, 2020 by and between Orlin Marine, Inc., '
            'a Delaware corporation with offices in Dallas, Texas ("Owner"), and Anna K. Roth '
            '("Tenant"). Basko AS and Keller GmbH are not parties.',
            None,
            ["Orlin Marine, Inc.", "Anna K. Roth"],
        ),
        (
            "THIS AGREEMENT is dated 3 May 2020 between:\n\n(1) Basko (Norway) AS, a company in "
            'Oslo (the "Seller"); and\n\n(2) Keller Optics GmbH (the "Buyer").',
            None,
            ["Basko AS", "Keller Optics GmbH"],
        ),
        ("The ferry runs between Bergen Harbour and Oslo.", None, []),
    ],
)
def test_parties(text, title, parties):
    assert list(parties_of(Document("d", text, title))) == parties
