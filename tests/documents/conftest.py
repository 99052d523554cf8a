"""Small files of each format, built on the spot, and the shortest way to read one."""

import io
import zipfile
from email.message import EmailMessage
from pathlib import Path

import pytest

from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document
from kgbuild.documents import discover, read_bytes
from kgbuild.documents.items import Notice
from kgbuild.documents.passages import passages

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
FONTS = {"plain": b"Helvetica", "bold": b"Helvetica-Bold", "code": b"Courier"}


@pytest.fixture(scope="session")
def read():
    """`read("csv", data)`: the records and failures."""

    def run(format, data, notices=False, **options):
        data = data.encode() if isinstance(data, str) else data
        found = read_bytes("file", data, format, ReadOptions(**options))
        return [item for item in found if notices or not isinstance(item, Notice)]

    return run


@pytest.fixture(scope="session")
def prose(read):
    """`prose("html", data)`: the texts of the one document's passages."""

    def run(format, data, **options):
        [document] = read(format, data, **options)
        assert isinstance(document, Document), document
        return [passage.text for passage in passages(document)]

    return run


@pytest.fixture(scope="session")
def docx():
    """`docx(body_xml, styles=xml)`: a Word file with these parts."""

    def build(body, namespace=WORD, **parts):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items():
                archive.writestr(
                    f"word/{name}.xml", f'<w:{name} xmlns:w="{namespace}">{xml}</w:{name}>'
                )
        return file.getvalue()

    return build


@pytest.fixture(scope="session")
def zipped():
    """`zipped({name: data})`: a ZIP archive."""

    def build(files):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return file.getvalue()

    return build


@pytest.fixture(scope="session")
def mail():
    """`mail(body, {file name: data})`: a mail from Anna Roth, as its bytes."""

    def build(body, attachments=(), subtype="plain"):
        message = EmailMessage()
        message["From"] = '"Roth, Anna" <anna@orlin.example>'
        message["To"] = "Zoë Lund <zoe@borel.example>, bo@borel.example"
        message["Date"] = "Fri, 03 May 2019 09:30:00 +0200"
        message["Subject"] = "The café"
        message.set_content(body, subtype=subtype)
        for name, data in dict(attachments).items():
            message.add_attachment(data, "application", "octet-stream", filename=name)
            message.set_boundary("part")
        return message.as_bytes()

    return build


@pytest.fixture(scope="session")
def xlsx():
    """`xlsx(Sheet=rows)`: a workbook."""
    import xlsxwriter

    def build(**sheets):
        file = io.BytesIO()
        with xlsxwriter.Workbook(file, {"default_date_format": "d mmm yyyy"}) as workbook:
            for name, rows in sheets.items():
                sheet = workbook.add_worksheet(name)
                for number, row in enumerate(rows):
                    sheet.write_row(number, 0, row)
        return file.getvalue()

    return build


@pytest.fixture(scope="session")
def ods(zipped):
    """`ods(rows)`: an OpenDocument workbook of one sheet."""

    def build(rows):
        spaces = " ".join(
            f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
            for name in ("office", "table", "text", "manifest")
        )
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        table = "".join(
            f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows
        )
        return zipped(
            {
                "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
                "META-INF/manifest.xml": f"<manifest:manifest {spaces}/>",
                "content.xml": f"<office:document-content {spaces}><office:body>"
                f'<office:spreadsheet><table:table table:name="Staff">{table}</table:table>'
                "</office:spreadsheet></office:body></office:document-content>",
            }
        )

    return build


@pytest.fixture(scope="session")
def slides():
    """Two slides: a title, two items and a note, and then a table."""
    from pptx import Presentation

    deck = Presentation()
    first, second = (deck.slides.add_slide(deck.slide_layouts[i]) for i in (1, 6))
    first.shapes.title.text = "Deals"
    first.placeholders[1].text = "Orlin bought Borel\nBorel sold Keel"
    first.notes_slide.notes_text_frame.text = "It was cheap."
    table = second.shapes.add_table(2, 2, 0, 0, 100, 100).table
    for cell, text in zip(table.iter_cells(), ["Who", "What", "Anna Roth", "CEO"], strict=True):
        cell.text = text
    file = io.BytesIO()
    deck.save(file)
    return file.getvalue()


@pytest.fixture(scope="session")
def samples(zipped, mail, xlsx, ods, slides):
    """A good file of each format but pictures."""
    examples = discover([Path(__file__).parents[2] / "examples" / "documents"], ReadOptions())
    letter = mail("Orlin grew.", {"a.txt": b"Bo left."})
    rows = [["Name", "Title"], ["Anna Roth", "CEO"]]
    return {found.format: found.path.read_bytes() for found in examples} | {
        "xlsx": xlsx(Staff=rows),
        "ods": ods(rows),
        "pptx": slides,
        "eml": letter,
        "mbox": b"From anna Fri May  3 09:30:00 2019\n" + letter,
        "zip": zipped({"a.txt": "Orlin grew.", "b/c.md": "Bo left."}),
    }


@pytest.fixture(scope="session")
def cells():
    """`cells(document)`: each cell's text, row, column and header."""

    def listed(document):
        found = [passage for passage in passages(document) if passage.kind == "cell"]
        return [(p.text, p.block.row, p.block.column, p.block.header) for p in found]

    return listed


def drawn(x, y, text, size=10, font="plain"):
    data = text.encode("cp1252").replace(b"(", rb"\(").replace(b")", rb"\)")
    return b"BT /%s %g Tf %g %g Td (%s) Tj ET" % (font.encode(), size, x, 800 - y, data)


@pytest.fixture(scope="session")
def pdf():
    """`pdf(page, ...)`; a page lists `(x, y from the top, text[, size[, font]])` or operators."""

    def build(*pages, trailer=b""):
        fonts = b"".join(
            b"/%s<</Type/Font/Subtype/Type1/BaseFont/%s/Encoding/WinAnsiEncoding>>"
            % (key.encode(), name)
            for key, name in FONTS.items()
        )
        kids = b" ".join(b"%d 0 R" % (3 + 2 * i) for i in range(len(pages)))
        objects = [
            b"<</Type/Catalog/Pages 2 0 R>>",
            b"<</Type/Pages/Kids[%s]/Count %d>>" % (kids, len(pages)),
        ]
        for page in pages:
            content = b"\n".join(x if isinstance(x, bytes) else drawn(*x) for x in page)
            objects += [
                b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents %d 0 R"
                b"/Resources<</Font<<%s>>>>>>" % (len(objects) + 2, fonts),
                b"<</Length %d>>stream\n%s\nendstream" % (len(content), content),
            ]
        data, table = b"%PDF-1.4\n", b"0000000000 65535 f \n"
        for number, body in enumerate(objects, 1):
            table += b"%010d 00000 n \n" % len(data)
            data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
        size = len(objects) + 1
        end = b"xref\n0 %d\n%strailer<</Size %d/Root 1 0 R%s>>" % (size, table, size, trailer)
        return data + end + b"\nstartxref\n%d\n%%%%EOF" % len(data)

    return build
