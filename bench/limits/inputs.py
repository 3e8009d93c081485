"""Builds inputs that are as large as the limits allow, each of the shape that costs most."""

import datetime as dt
import io
import json
import random
import zipfile
from collections.abc import Callable, Iterable
from itertools import count, islice

from PIL import Image

from tests.pdfs import pdf

START = dt.datetime(2015, 1, 1)
_OFFICE = "http://schemas.openxmlformats.org"
_OPEN = "urn:oasis:names:tc:opendocument:xmlns"


def filled(piece: Callable[[int], str], size: int, head: str = "", tail: str = "") -> bytes:
    """As many numbered pieces as fit into `size` bytes."""
    text = io.BytesIO()
    text.write(head.encode())
    for number in count():
        more = piece(number).encode()
        if text.tell() + len(more) + len(tail) > size:
            break
        text.write(more)
    return text.getvalue() + tail.encode()


def picture(kind: str, mode: str, megapixels: float, frames: int = 1, **options: object) -> bytes:
    """Held on its side, as a phone saves it, and partly transparent where the mode allows."""
    height = int((megapixels * 1e6 * 3 / 4) ** 0.5)
    images = [Image.new(mode, (height * 4 // 3, height), 90 + number) for number in range(frames)]
    exif = Image.Exif()
    exif[0x0112] = 6
    if frames > 1:
        options |= {"save_all": True, "append_images": images[1:]}
    images[0].save(saved := io.BytesIO(), kind, exif=exif, **options)
    return saved.getvalue()


def zipped(files: Iterable[tuple[str, bytes | str]]) -> bytes:
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files:
            archive.writestr(name, content)
    return saved.getvalue()


def long_pdf(pages: int, characters: int) -> bytes:
    line = "the quick brown fox jumps over a lazy dog and on"
    return pdf(*["\n".join([line] * (characters // pages // (len(line) + 2)))] * pages)


def figures(rows: int, columns: int, different: int) -> list[list[str]]:
    """A header, and rows of numbers of which `different` are not alike."""
    values = (str(number * 7919 % different / 10) for number in count())
    return [[f"column {chr(97 + at % 26)}{chr(97 + at // 26)}" for at in range(columns)]] + [
        list(islice(values, columns)) for _ in range(rows)
    ]


def csv(rows: list[list[str]]) -> bytes:
    return "\n".join(map(",".join, rows)).encode()


def orders(size: int) -> bytes:
    chance = random.Random(0)

    def order(number: int) -> str:
        price = f"{chance.randrange(100_000) / 100:.2f}"
        when = START + dt.timedelta(minutes=number)
        return f"{number},{when},Café {number % 900},{number % 7},{price},{number % 50},yes,€\n"

    return filled(order, size, "id,time,shop,units,price,region,paid,currency\n")


def xlsx(rows: list[list[str]]) -> bytes:
    """With the attributes that LibreOffice gives each row."""

    def cell(text: str) -> str:
        return f'<c t="inlineStr"><is><t>{text}</t></is></c>' if text[0].isalpha() else f"<c><v>{text}</v></c>"

    main, links = f"{_OFFICE}/spreadsheetml/2006/main", f"{_OFFICE}/officeDocument/2006/relationships"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
    style = 'customFormat="false" ht="12.8" hidden="false" customHeight="false" outlineLevel="0" collapsed="false"'
    body = "".join(f'<row r="{line}" {style}>{"".join(map(cell, row))}</row>' for line, row in enumerate(rows, 1))
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{_OFFICE}/package/2006/content-types">'
        f'<Override PartName="/xl/workbook.xml" ContentType="{kind}"/></Types>',
        "xl/workbook.xml": f'<workbook xmlns="{main}" xmlns:r="{links}">'
        '<sheets><sheet name="Data" sheetId="1" r:id="a"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">'
        f'<Relationship Id="a" Type="{links}/worksheet" Target="data.xml"/></Relationships>',
        "xl/data.xml": f'<worksheet xmlns="{main}"><dimension ref="A1"/><sheetData>{body}</sheetData></worksheet>',
    }
    return zipped(parts.items())


def ods(rows: list[list[str]]) -> bytes:
    def cell(text: str) -> str:
        kind = 'string" office:string-value' if text[0].isalpha() else 'float" office:value'
        return f'<table:table-cell office:value-type="{kind}="{text}"/>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    content = (
        f'<office:document-content xmlns:office="{_OPEN}:office:1.0" xmlns:table="{_OPEN}:table:1.0"><office:body>'
        f'<office:spreadsheet><table:table table:name="Data">{body}</table:table></office:spreadsheet>'
        "</office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped([("mimetype", kind), ("META-INF/manifest.xml", "<manifest/>"), ("content.xml", content)])


def step_records(size: int, first: int = 0) -> bytes:
    """As Fitbit writes them, one for each minute."""

    def record(number: int) -> str:
        at = START + dt.timedelta(minutes=first + number)
        return "," * bool(number) + json.dumps({"dateTime": f"{at:%m/%d/%y %H:%M:%S}", "value": str(number % 90)})

    return filled(record, size, "[", "]")


def step_rows(rows: int) -> bytes:
    moments = (START + dt.timedelta(minutes=2 * number) for number in range(rows))
    return ("date,time,steps\n" + "".join(f"{at.date()},{at.time()},{at.minute + 3}\n" for at in moments)).encode()


def sets(rows: int) -> bytes:
    moments = (START + dt.timedelta(minutes=20 * number) for number in range(rows))
    lines = (f"{at.date()},Lift {at.hour},Legs,{at.day},{at.minute + 1},,,\n" for at in moments)
    return ("Date,Exercise,Category,Weight (kg),Reps,Distance,Distance Unit,Time\n" + "".join(lines)).encode()


def gpx(size: int) -> bytes:
    def point(number: int) -> str:
        at = START + dt.timedelta(seconds=number / 10)
        return f'<trkpt lat="{number / 1e7:.7f}" lon="0"><ele>9</ele><time>{at.isoformat()}Z</time></trkpt>'

    return filled(point, size, '<gpx version="1.1"><trk><trkseg>', "</trkseg></trk></gpx>")


def tcx(size: int) -> bytes:
    def point(number: int) -> str:
        return f"<Trackpoint><Time>{number}</Time><HeartRateBpm><Value>99</Value></HeartRateBpm></Trackpoint>"

    head = '<TrainingCenterDatabase><Activity Sport="Running"><Lap StartTime="2020-01-01T08:00:00Z">'
    tail = "</Track><TotalTimeSeconds>900</TotalTimeSeconds></Lap></Activity></TrainingCenterDatabase>"
    return filled(point, size, f"{head}<Track>", tail)


def html(piece: Callable[[int], str], size: int, around: str) -> bytes:
    return filled(piece, size, f"<html><body><article><{around}>", f"</{around}></article></body></html>")
