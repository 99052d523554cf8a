"""What a reader does in the viewer, and a small case to investigate."""

from pathlib import Path

from tests.graph.records import said, standard

ANNA, BO = "Anna Roth/PERSON", "Bo Lind/PERSON"
DEEP = "matters/2024/orlin-review/disclosure/second-tranche/custodians/finance/board-minutes.txt"
CASE = (
    standard(ANNA, "leads", "Orlin", title_="Chair/CONCEPT", start_="May 2015/DATE"),
    standard("Orlin", "acquired", "Basko", date_="3 June 2019/DATE", doc=DEEP, page=4),
    standard(BO, "works_for", "Basko", start_="2008/DATE", end_="2012/DATE", ended=True),
    standard("Orlin", "founded_in", "1999/DATE"),
    standard(ANNA, "paid", BO, predicate="allegedly paid", modality="reported"),
    standard("Orlin", "headquartered_in", "Oslo/PLACE"),
    standard("Halden", "supplies", "Keller"),
    said("Orlin", "open", "a new plant/CONCEPT", predicate="opened", in_="2015/DATE"),
    said("Basko", "praise", "Halden", predicate="praised"),
)


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def nodes(page):
    return set(texts(page, ".node text"))


def enter(page, field, text):
    page.fill(field, text)
    page.press(field, "Enter")


def press(page, name):
    page.locator("button:visible", has_text=name).first.click()


def saved(page, name):
    """Presses a button, and gives the file that it saves."""
    with page.expect_download() as download:
        press(page, name)
    path = Path(download.value.suggested_filename)
    download.value.save_as(path)
    return path


def click_edge(page, words):
    """With the mouse, on the middle of the line."""
    line = page.locator(".edge", has_text=words).locator(".line")
    x, y = line.evaluate(
        """line => {
            const middle = line.getPointAtLength(line.getTotalLength() / 2);
            const { x, y } = middle.matrixTransform(line.getScreenCTM());
            return [x, y];
        }"""
    )
    page.mouse.click(x, y)
