"""A small world of standard and open claims to put questions to."""

from tests.graph.records import said

ANNA, PETER, ORLIN = "Anna Roth/PERSON", "Peter Novak/PERSON", "Orlin Group plc"
CHIEF = "Chief Executive Officer/CONCEPT"


def standard(*arguments, **fields):
    return said(*arguments, standard=True, **fields)


FIRMS = (
    standard(
        ORLIN,
        "acquired",
        "Keller Optics",
        date_="May 2019/DATE",
        amount_="$40 million/NUMBER",
        from_="Basko AS",
    ),
    standard(ORLIN, "acquired", "Voltera Systems", modality="reported", context="Reuters said"),
    standard(ORLIN, "owns", "Tessen Marine", share_="60%/NUMBER"),
    standard(ORLIN, "headquartered_in", "Geneva/PLACE"),
    standard(ANNA, "leads", ORLIN, title_=CHIEF, start_="2019/DATE"),
    standard(PETER, "leads", ORLIN, title_=CHIEF, start_="2010/DATE", end_="2018/DATE"),
    standard("Jonas Weber/PERSON", "works_for", ORLIN, title_="Chief Financial Officer/CONCEPT"),
    standard("Clara Jansen/PERSON", "works_for", "Tessen Marine", title_="harbour master/CONCEPT"),
    standard(ANNA, "works_for", "Voltera Systems", start_="2008/DATE", end_="2016/DATE"),
    standard(ANNA, "born_in", "Bergen/PLACE"),
    standard(ANNA, "born_on", "3 May 1970/DATE"),
    standard(PETER, "married_to", ANNA),
    standard("Keller Optics", "founded_by", ANNA),
    standard("Voltera Systems", "supplies", "Tessen Marine"),
    standard("Voltera Systems", "sued", "Basko AS"),
    said(
        "Voltera Systems",
        "recall",
        "the battery packs/CONCEPT",
        predicate="recalled",
        in_="2022/DATE",
    ),
    said("Voltera Systems", "open", "a factory/CONCEPT", predicate="opened", in_="Gdansk/PLACE"),
    said("Tessen Marine", "employ", "1,400 people/CONCEPT", predicate="employs"),
    said(
        "Westfjord Port Authority",
        "award",
        "a ferry contract/CONCEPT",
        predicate="awarded",
        to_="Tessen Marine",
    ),
    said("Brevik Shipyard", "taken_over_by", "Hartmann Steel", predicate="was taken over by"),
    said("Henrik Dahl/PERSON", "president_of", "Brevik Shipyard", predicate="is the president of"),
)
