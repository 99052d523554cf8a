"""Small files of each format, built on the spot, and the shortest way to read one."""

import io
import zipfile

import pytest

from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document
from kgbuild.documents import read_bytes
from kgbuild.documents.passages import passages

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
FONTS = {"plain": b"Helvetica", "bold": b"Helvetica-Bold", "code": b"Courier"}


@pytest.fixture(scope="session")
def read():
    """`read("csv", data)`: the records and failures."""

    def run(format, data, **options):
        data = data.encode() if isinstance(data, str) else data
        return list(read_bytes("file", data, format, ReadOptions(**options)))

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
