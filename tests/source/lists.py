"""Card lists and projects written for a test."""

import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import pytest
from PIL import Image

from pnp.errors import PnpError
from pnp.source.project.loading import load_project
from pnp.source.request import Request


def write(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def load(folder, content, name="cards.csv", **options):
    return load_project(Request(str(write(folder, name, content)), **options))


def load_folder(folder, files, **options):
    for name, content in files.items():
        write(folder, name, content)
    return load_project(Request(str(folder), **options))


def refusal(reader, *arguments, **options):
    with pytest.raises(PnpError) as caught:
        reader(*arguments, **options)
    return str(caught.value)


def cards(project):
    return [card for deck in project.decks for card in deck.cards]


def copies(project):
    return [(card.name, card.copies) for card in cards(project)]


def fields(project):
    return [dict(card.fields) for card in cards(project)]


def said(project, severity=None):
    return "\n".join(str(each) for each in project.problems if severity in (None, each.severity))


def png(colour="red", mode="RGB"):
    stream = io.BytesIO()
    Image.new(mode, (40, 30), colour).save(stream, "PNG")
    return stream.getvalue()


def xlsx(sheets, edit=None):
    """A workbook from rows by sheet name; `edit` may change it before it is saved."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def repacked(workbook, part, old, new):
    """The workbook with some XML replaced, to hold what openpyxl cannot write."""
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old.encode() in parts[part]
    return zipped(parts | {part: parts[part].replace(old.encode(), new.encode())})


def ods_row(*cells, repeated=1):
    """Each cell is its text, or its whole XML."""
    inner = "".join(
        cell
        if cell.startswith("<table:")
        else f"<table:table-cell><text:p>{escape(cell)}</text:p></table:table-cell>"
        for cell in cells
    )
    return f'<table:table-row table:number-rows-repeated="{repeated}">{inner}</table:table-row>'


def ods(*rows):
    table = f'<table:table table:name="Sheet1">{"".join(rows)}</table:table>'
    return zipped({"content.xml": f"<office:document-content>{table}</office:document-content>"})
