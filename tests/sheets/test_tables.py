import io
import zipfile
from dataclasses import replace

import pytest

from coach.errors import InputError
from coach.sheets.describing import describe, describe_all
from coach.sheets.tables import read_tables


def table(text, name="log.csv"):
    return read_tables(name, text.encode())[0]


def test_columns_are_typed_and_a_total_is_reported():
    found = table("Log\nDay;Weight (kg);Zip;Steps\n13.03.2026;88,4;01234;1.200\n14.03.2026;88;99999;--\nTotal;176,4")
    assert found.columns == ["day", "weight_kg", "zip", "steps"]
    assert found.rows == [["2026-03-13", 88.4, "01234", 1200], ["2026-03-14", 88.0, "99999", None]]
    assert found.notes == [
        "Total or average rows were left out (line 5).",
        "The header is on line 2, and the lines above it are read as notes.",
        "steps: '1.200' on line 3 is ambiguous, and was read as 1200.",
    ]
    assert "day TEXT, weight_kg REAL, zip TEXT, steps INTEGER" in describe(found)


def test_an_ambiguous_date_column_stays_as_written():
    found = table("date,kg\n01/02/2026,80\n")
    assert found.rows == [["01/02/2026", 80]]
    assert "more than one date" in found.notes[0]


def test_names_are_safe_and_unique():
    found = table("Order,a,A,,2023,2024,null,x'); drop\nq,1,2,3,4,5,6,7\n", "select.csv")
    assert found.name == "select_"
    assert found.columns == ["order_", "a", "a_2", "column_4", "column_2023", "column_2024", "null_", "x_drop"]


def test_a_file_without_a_header_loses_no_row():
    assert table("2026-03-02,80\n2026-03-03,81\n").rows == [["2026-03-02", 80], ["2026-03-03", 81]]


def test_a_description_is_capped():
    assert len(describe(table(("long name " * 9 + ",") * 200 + "\n" + "1.234," * 200))) <= 10_000


@pytest.mark.parametrize("cause", ["no rows", "500,001 rows", "1,001 columns"])
def test_a_table_beyond_the_limits_is_refused(cause):
    texts = {
        "no rows": "a,b\n",
        "500,001 rows": "a\n" + "1\n" * 500_001,
        "1,001 columns": "a," * 1001 + "\n" + "1," * 1001,
    }
    with pytest.raises(InputError, match=cause):
        table(texts[cause])


@pytest.mark.parametrize(
    "text",
    [
        "```csv\ndate,change\n2026-03-02,-1.5\n```\n",
        "date,change\n,(kg)\n46083,1.5-\n",
        "Details,\ndate,change\n2026-03-02,-１．５ EUR\n",
    ],
)
def test_other_spellings_give_the_same_table(text):
    assert (table(text).columns, table(text).rows) == (["date", "change"], [["2026-03-02", -1.5]])


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "name,city\nAntonín Dvořák,Nelahozeves\nLeoš Janáček,Hukvaldy\n"),
        ("cp1251", "name,answer\nИван,да\nМария,нет\n"),
        ("cp1252", "name,city\nFrançois,Besançon\nJürgen,Köln\n"),
        ("utf-8", "name,answer\nDvořák,да\n"),
        ("utf-16", "name,answer\nDvořák,да\n"),
    ],
)
def test_names_survive_the_encoding_that_a_spreadsheet_saved_them_in(encoding, text):
    (found,) = read_tables("people.csv", text.encode(encoding))
    assert found.rows == [line.split(",") for line in text.splitlines()[1:]]
    assert bool(found.notes) == encoding.startswith("cp")


def test_a_unit_in_every_cell_leaves_numbers_unless_units_are_mixed():
    found = table("run,weight,decade\n5.2 km,80 kg,1990s\n10km,176 lb,2000s\n")
    assert found.rows == [[5.2, "80 kg", "1990s"], [10, "176 lb", "2000s"]]
    assert found.notes == ["run: values are in km.", "weight: kept as text, because it mixes kg and lb."]


def test_dotted_dates_are_read_day_first_with_a_note():
    found = table("day,kg\n02.03.2026,80\n")
    assert (found.rows, found.notes) == ([["2026-03-02", 80]], ["day: dates with dots were read day first."])


@pytest.mark.parametrize(
    ("rows", "kept", "note"),
    [
        ("Good,40\nPoor,5\nAverage,15", 3, "kept as data"),
        ("Rent,1000\nFood,400\nTotal expenses,1400", 2, "left out (line 4)"),
        ("Ann,10\nBob,15\nCy,15\nAverage score,13.3", 3, "left out (line 5)"),
        ("A,1\nB,2\nSubtotal,3\nC,4\nD,5\nSubtotal,9\nGrand total,12", 4, "left out (line 4, 7, 8)"),
        ("Shell,3\nBP,2\nTotal,4\nEni,1", 4, "kept as data"),
    ],
)
def test_the_arithmetic_decides_what_is_a_total(rows, kept, note):
    found = table(f"Name,Amount\n{rows}")
    assert len(found.rows) == kept and note in found.notes[0]


def test_the_words_above_and_below_a_table_reach_its_description_and_are_no_rows():
    found = table(
        "All values in million tonnes of carbon. Multiply by 3.664 for CO2\n\nNation,Year,Gas\n"
        '"(Note: missing values denoted by ""."")",,\nChad,2014,.\nChina,2014,3504.\nPeru,2014,980*\nSouth Sudan,,\n'
        "* Provisional,,\nSource: a survey,,\n"
    )
    assert found.rows == [["Chad", 2014, None], ["China", 2014, 3504], ["Peru", 2014, 980], ["South Sudan", None, None]]
    assert all(words in describe(found) for words in ("Multiply by 3.664", "* Provisional", "Source: a survey"))


def test_a_sheet_of_notes_is_read_out_and_the_unit_outlasts_the_citations():
    from openpyxl import Workbook

    book = Workbook()
    for row in ["Year", "Coal"], [2017, 5], [2018, 6]:
        book.active.append(row)
    notes = book.create_sheet("Summary")
    for line in [
        *(f"Cite as: the authors of paper {n}, in a journal of that year, {'and so on ' * 9}" for n in range(40)),
        "Figures are in thousands",
    ]:
        notes.append([line])
    book.save(saved := io.BytesIO())
    data, about = read_tables("fuel.xlsx", saved.getvalue())
    assert (data.name, len(about.rows)) == ("fuel", 41)
    assert "Figures are in thousands" in describe(about) and "more lines are left out" in describe(about)


@pytest.mark.parametrize("shape", ["[{}, {}]", '{{"count": 2, "data": [{}, {}]}}', "{}\n{}\n"])
def test_json_records_are_a_table(shape):
    text = shape.format('{"id": "007", "at": {"day": "2026-03-02"}, "n": 1.5}', '{"id": "008", "n": null, "ok": true}')
    (found,) = read_tables("log.json", text.encode())
    assert found.columns == ["id", "at_day", "n", "ok"]
    assert found.rows == [["007", "2026-03-02", 1.5, None], ["008", None, None, "true"]]


def ods(rows):
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    sheet = f'<table:table table:name="S">{rows}</table:table>'
    body = f"<office:body><office:spreadsheet>{sheet}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:document-content {names}>{body}</office:document-content>")
    return saved.getvalue()


def test_an_ods_file_is_read_unless_its_cells_repeat_beyond_the_limit():
    name = '<table:table-cell office:value-type="string"><text:p>Year</text:p></table:table-cell>'
    year = '<table:table-cell office:value-type="float" office:value="2024" table:number-columns-repeated="{}"/>'
    rows = f"<table:table-row>{name}</table:table-row>"
    rows += f'<table:table-row table:number-rows-repeated="{{}}">{year}</table:table-row>'
    assert read_tables("a.ods", ods(rows.format(2, 1)))[0].rows == [[2024], [2024]]
    with pytest.raises(InputError, match="too large"):
        read_tables("a.ods", ods(rows.format(900_000, 100)))


def test_a_heading_that_is_too_long_for_a_name_keeps_its_unit_and_alike_sheets_are_described_once():
    found = table("Year,Total emissions from fossil fuels and cement production (thousand tons of C)\n2014,5\n2015,6")
    whole, short = describe_all([found, replace(found, name="next")])
    assert "(thousand tons of C)" in whole and short == f"Table next: 2 rows, with the columns of {found.name}"
