import zipfile
from xml.sax.saxutils import escape

import pytest

from gamesum.files import read_reviews

_SPEC = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SPEC}/spreadsheetml/2006/main"'
_STYLES = '<xf numFmtId="0"/><xf numFmtId="14"/>'
_RELATIONS = f"{_SPEC}/officeDocument/2006/relationships"


@pytest.fixture
def read(tmp_path):
    """Reads a file that holds the given text or bytes."""

    def read(content, name="reviews.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_reviews(path, **options)

    return read


def _cell(reference, value):
    if isinstance(value, tuple):  # attributes and a raw value
        return f'<c r="{reference}" {value[0]}><v>{value[1]}</v></c>'
    if isinstance(value, str):
        return f'<c r="{reference}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return f'<c r="{reference}" t="{"b" if isinstance(value, bool) else "n"}"><v>{value + 0}</v></c>'


def _sheet(rows):
    if isinstance(rows, str):
        return rows
    return "".join(
        f'<row r="{number}">'
        + "".join(_cell(f"{chr(65 + i)}{number}", value) for i, value in enumerate(row) if value is not None)
        + "</row>"
        for number, row in enumerate(rows, 1)
    )


@pytest.fixture
def workbook(tmp_path):
    """The bytes of an xlsx file, given each sheet's rows or raw XML. Style 1 is a date."""

    def workbook(**sheets):
        names = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="s{n}"/>' for n, name in enumerate(sheets, 1))
        link = f'<Relationship Id="s{{0}}" Type="{_RELATIONS}/worksheet" Target="worksheets/sheet{{0}}.xml"/>'
        relations = f'<Relationships xmlns="{_SPEC}/package/2006/relationships">{{}}</Relationships>'
        parts = {
            "_rels/.rels": relations.format(
                f'<Relationship Id="w" Type="{_RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
            ),
            "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><sheets>{names}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": relations.format("".join(map(link.format, range(1, len(sheets) + 1)))),
            "xl/styles.xml": f"<styleSheet {_MAIN}><cellXfs>{_STYLES}</cellXfs></styleSheet>",
        }
        for number, rows in enumerate(sheets.values(), 1):
            xml = f"<worksheet {_MAIN}><sheetData>{_sheet(rows)}</sheetData></worksheet>"
            parts[f"xl/worksheets/sheet{number}.xml"] = xml
        with zipfile.ZipFile(tmp_path / "made.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, xml in parts.items():
                archive.writestr(name, xml)
        return (tmp_path / "made.xlsx").read_bytes()

    return workbook
