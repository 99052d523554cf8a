import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.values import value_of

WEDNESDAY = "2019-06-12"


@pytest.mark.parametrize(
    ("label", "lang", "value"),
    [
        ("Monday, 3 May 2019", "en", "2019-05-03"),
        ("Sept. 30, 2019", "en", "2019-09-30"),
        ("the 3rd day of May, 2019", "en", "2019-05-03"),
        ("the end of May 2019", "en", "2019-05"),
        ("fiscal 2020", "en", "2020"),
        ("FY2020", "en", "2020"),
        ("the third quarter of 2019", "en", "2019"),
        ("the year ended December 31, 2019", "en", "2019-12-31"),
        ("Mon, 14 May 2001 16:39:00 -0700", "en", "2001-05-14"),
        ("5/14/2001", "en", "2001-05-14"),
        ("03/05/2019", "en", "2019"),
        ("03/05/2019", "fr", "2019-05-03"),
        ("2010 to 2015", "en", "2010/2015"),
        ("May 2010 – June 2015", "en", "2010-05/2015-06"),
        ("2018/19", "en", "2018/2019"),
        ("2001-05", "en", "2001-05"),
        ("vendredi 1er mars 2019", "fr", "2019-03-01"),
        ("Freitag, den 3. Mai 2019", "de", "2019-05-03"),
        ("3 de mayo de 2019", "es", "2019-05-03"),
        ("l'8 marzo 2019", "it", "2019-03-08"),
        ("sexta-feira, 3 de maio de 2019", "pt", "2019-05-03"),
        ("30 February 2019", "en", None),
        ("the 1990s", "en", None),
        ("les années 1990", "fr", None),
        ("2000 years", "en", None),
        ("two years after 2010", "en", None),
        ("last year", "en", None),
        ("Monday", "en", None),
    ],
)
def test_a_date_is_read_as_far_as_it_is_known(label, lang, value):
    assert value_of(label, "DATE", lang, None) == (value, None)


@pytest.mark.parametrize(
    ("label", "lang", "value"),
    [
        ("last year", "en", "2018"),
        ("earlier this year", "en", "2019"),
        ("May last year", "en", "2018-05"),
        ("next month", "en", "2019-07"),
        ("last June", "en", "2018-06"),
        ("next March", "en", "2020-03"),
        ("3 May", "en", "2019-05-03"),
        ("November", "en", "2018-11"),
        ("Monday", "en", "2019-06-10"),
        ("late Monday", "en", "2019-06-10"),
        ("Wednesday", "en", "2019-06-12"),
        ("yesterday", "en", "2019-06-11"),
        ("last week", "en", "2019-06"),
        ("two years ago", "en", "2017"),
        ("5/14/01", "en", "2001-05-14"),
        ("l'an dernier", "fr", "2018"),
        ("il y a deux ans", "fr", "2017"),
        ("im vergangenen Jahr", "de", "2018"),
        ("am Montag", "de", "2019-06-10"),
        ("hace dos años", "es", "2017"),
        ("lo scorso anno", "it", "2018"),
        ("ontem", "pt", "2019-06-11"),
        ("three years", "en", None),
        ("the last 30 days", "en", None),
        ("the past two years", "en", None),
        ("the past year", "en", None),
        ("the next year", "en", None),
        ("luglio dello stesso anno", "it", None),
        ("a year earlier", "en", None),
        ("the following Monday", "en", None),
        ("the next day", "en", None),
    ],
)
def test_a_relative_date_counts_from_the_documents(label, lang, value):
    assert value_of(label, "DATE", lang, WEDNESDAY) == (value, None)


def test_a_relative_date_is_no_more_exact_than_the_documents():
    found = [value_of(label, "DATE", "en", "2019")[0] for label in ("last year", "May", "Monday")]
    assert found == ["2018", None, None]


@pytest.mark.parametrize(
    ("label", "lang", "value", "unit"),
    [
        ("$40 million", "en", 40_000_000, "USD"),
        ("approximately US$1.2 billion in cash", "en", 1_200_000_000, "USD"),
        ("C$5m", "en", 5_000_000, "CAD"),
        ("a $5 fee", "en", 5, "USD"),
        ("£3bn", "en", 3_000_000_000, "GBP"),
        ("NOK 40 million", "en", 40_000_000, "NOK"),
        ("EUR12.50", "en", 12.5, "EUR"),
        ("51%", "en", 51, "%"),
        ("five per cent", "en", 5, "%"),
        ("two hundred and fifty dollars", "en", 250, "USD"),
        ("2 million shares", "en", 2_000_000, "shares"),
        ("1,200", "en", 1200, None),
        ("2,5 milliards d'euros", "fr", 2_500_000_000, "EUR"),
        ("1.200 Mio. €", "de", 1_200_000_000, "EUR"),
        ("3 Billionen Dollar", "de", 3 * 10**12, "USD"),
        ("2 mil millones de dólares", "es", 2 * 10**9, "USD"),
        ("30 per cento", "it", 30, "%"),
        ("R$ 4,5 bilhões", "pt", 4_500_000_000, "BRL"),
        ("5 to 10", "en", None, None),
        ("half a million", "en", None, None),
        ("millions of dollars", "en", None, None),
        ("second", "en", None, None),
        ("5m", "en", None, None),
    ],
)
def test_an_amount_has_its_number_and_unit(label, lang, value, unit):
    assert value_of(label, "NUMBER", lang, None) == (value, unit)


PIECES = "2019 0000 31 99999999999 1,5 - / . : $ % \ud800 May Monday last next ago years vor two m"


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([*PIECES.split(), " ", " ", " "]), max_size=7).map("".join),
    st.sampled_from(["DATE", "NUMBER"]),
    st.sampled_from(["en", "de", "nl"]),
    st.sampled_from([None, "0001", "9999-12-31", "2019-06-12T10:00:00", "June"]),
)
def test_any_label_gives_a_value_or_none(label, kind, lang, reference):
    value, unit = value_of(label, kind, lang, reference)
    assert isinstance(value, (str | None) if kind == "DATE" else (int | float | None))
    assert value is not None or unit is None


def test_plain_forms_load_no_date_library():
    script = (
        "import sys; from kgbuild.values import value_of\n"
        "for label in '3 May 2019', 'fiscal 2020', 'last year', 'May', '30 days':\n"
        "    value_of(label, 'DATE', 'en', '2019-06-12')\n"
        "sys.exit('dateparser' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
