"""Rebuilds the food table from its publishers' files, which docs/food.md lists."""

import argparse
import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from zipfile import ZipFile

import yaml
from python_calamine import CalamineWorkbook

from scripts.food_portions import Portions, reference_portions, survey_portions, words

FOLDER = Path(__file__).parents[1] / "coach/plugins/wellness/food"
RULES = yaml.safe_load((FOLDER / "sources.yaml").read_text("utf-8"))
HEADER = """\
# fndds: and ndb: U.S. Department of Agriculture, Agricultural Research Service, FoodData Central. Public domain (CC0).
#   Food and Nutrient Database for Dietary Studies 2021-2023, and Standard Reference, Release 28, by their own numbers.
# cofid: Public Health England, McCance and Widdowson's Composition of Foods Integrated Dataset (2015), by food code.
#   Contains public sector information licensed under the Open Government Licence v3.0. Carbohydrate is converted.
# label: products' labels, as sources.yaml cites them.
# Figures are per 100 g. Portions are in grams: = is the publisher's weight, and ~ is one that we assume.
# generic is 2 for USDA's row for a food not further specified, and 1 where it leaves one thing open.
# Written by scripts/build_foods.py; do not edit.
id\tname\tenergy_kcal\tprotein_g\tcarbohydrate_g\tfat_g\tfibre_g\tportions\tgeneric
"""
SURVEY_COLUMNS = ("Energy (kcal)", "Protein (g)", "Carbohydrate (g)", "Total Fat (g)", "Fiber, total dietary (g)")
REFERENCE_NUTRIENTS = ("208", "203", "205", "204", "291")
UNSPECIFIED = re.compile(
    r",? \(?NFS\)?|,? NS as to (?:fresh, smoked or cured|light, heavy, or half and half|[^,)]*)|,? not specified[^,]*"
)
Figures = tuple[float | None, ...]


@dataclass(frozen=True)
class Row:
    id: str
    name: str
    figures: Figures
    portions: Portions = field(default_factory=dict)
    group: str = ""
    generic: int = 0
    assumed: Portions = field(default_factory=dict)
    leading: Portions = field(default_factory=dict)
    """Assumed portions that come before the publisher's."""


def records(path: Path, sheet: str) -> Iterator[dict[str, str]]:
    """The rows under the heading "Food code", of the workbook's sheet with that in its name, or of a CSV of it."""
    if path.suffix == ".csv":
        rows = list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))
    else:
        book = CalamineWorkbook.from_path(path)
        cells = book.get_sheet_by_name(next(name for name in book.sheet_names if sheet in name)).to_python()
        rows = [[str(cell).removesuffix(".0") for cell in row] for row in cells]
    rows = [[" ".join(cell.split()) for cell in row] for row in rows]
    start = next(at for at, row in enumerate(rows) if row[0].lower() == "food code")
    return (dict(zip(rows[start], row, strict=True)) for row in rows[start + 1 :] if row[0])


def fits(rule: str, text: str) -> bool:
    return bool(re.search(rule.replace("| ", "|"), text, re.I))


def survey(nutrients: Path, weights: Path) -> Iterator[Row]:
    measures = defaultdict(list)
    for record in records(weights, "Portions"):
        measures[record["Food code"]].append((record["Portion description"], float(record["Portion weight (g)"])))
    for record in records(nutrients, "Nutrient Values"):
        code, described = record["Food code"], record["Main food description"]
        group, name = record["WWEIA Category description"], UNSPECIFIED.sub("", described)
        if record["Energy (kcal)"] and not fits(RULES["fndds_left_out"], f"{group}: {name}"):
            figures = tuple(float(record[column]) for column in SURVEY_COLUMNS)
            generic = 2 if "NFS" in described else int("NS as to" in described)
            yield Row(f"fndds:{code}", name, figures, survey_portions(name, measures[code]), group, generic)


def british(path: Path) -> Iterator[Row]:
    for record in records(path, "Proximates"):
        name = record["Food Name"]
        energy, protein, fat, aoac, nsp = (
            british_figure(record[column])
            for column in ("Energy (kcal) (kcal)", "Protein (g)", "Fat (g)", "AOAC fibre (g)", "NSP (g)")
        )
        if energy is None or fits(RULES["cofid_left_out"], name):
            continue
        fibre = nsp if aoac is None else aoac
        available, sugars = british_figure(record["Carbohydrate (g)"]), british_figure(record["Total sugars (g)"])
        carbohydrate = None if available is None else by_weight(available, sugars or 0) + (fibre or 0)
        figures = (energy, protein, carbohydrate, fat, fibre)
        yield Row(f"cofid:{record['Food Code']}", name, figures, group=record["Group"])


def british_figure(text: str) -> float | None:
    """Tr is a trace, N is present but unmeasured, and brackets mark an estimate."""
    return 0 if text == "Tr" else None if text in ("", "N") else float(text.strip("()"))


def by_weight(carbohydrate: float, sugars: float) -> float:
    """CoFID counts the simple sugars that digestion makes, which weigh 10% more than starch and 5% more than sugar."""
    return sugars / 1.05 + max(carbohydrate - sugars, 0) / 1.1


def reference_file(archive: Path, name: str) -> list[list[str]]:
    with ZipFile(archive) as files:
        text = files.read(next(path for path in files.namelist() if path.endswith(f"{name}.txt"))).decode("cp1252")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter="^", quotechar="~"))


def ingredients(archive: Path) -> Iterator[Row]:
    """FNDDS has foods as they are eaten, so what a recipe starts from is taken from Standard Reference."""
    amounts = {(row[0], row[1]): float(row[2]) for row in reference_file(archive, "NUT_DATA")}
    measures = defaultdict(list)
    for number, _, count, text, grams, *_ in reference_file(archive, "WEIGHT"):
        if float(count) and float(grams):
            measures[number].append((float(count), text.lower(), float(grams)))
    for number, group, name, _, _, maker, *_ in reference_file(archive, "FOOD_DES"):
        wanted = group in RULES["sr_groups"] and fits(RULES["sr_groups"][group], name)
        unwanted = maker or re.search(r"[A-Z]{3,}", name) or fits(RULES["sr_left_out"], name)
        if number in RULES["sr_kept_anyway"] or (wanted and not unwanted):
            figures = tuple(amounts.get((number, nutrient)) for nutrient in REFERENCE_NUTRIENTS)
            portions = reference_portions(name, measures[number], figures[0] or 0)
            yield Row(f"ndb:{number}", " ".join(name.split()), figures, portions)


def labelled() -> Iterator[Row]:
    for slug, food in RULES["labels"].items():
        yield Row(f"label:{slug}", food["name"], tuple(food["figures"]), food["portions"])


def with_assumed_portions(row: Row) -> Row:
    """The first rule that fits adds what the row lacks."""
    source = row.id.partition(":")[0]
    rules: dict[str, Portions] = RULES["assumed_portions"].get(source, {})
    assumed = next((portions for rule, portions in rules.items() if fits(rule, f"{row.group}: {row.name}")), {})
    return replace(row, assumed={name: grams for name, grams in assumed.items() if name not in row.portions})


def with_household_portions(row: Row) -> Row:
    """The first correction that fits replaces and leads. Every measure that fits adds what the row still lacks."""
    described = f"{row.group}: {row.name}"
    leading: Portions = next(
        (given for rule, given in RULES["corrected_portions"].items() if fits(rule, described)), {}
    )
    own = {name: grams for name, grams in row.portions.items() if name not in leading}
    assumed = {name: grams for name, grams in row.assumed.items() if name not in leading}
    for rule, given in RULES["household_portions"].items():
        if fits(rule, described):
            assumed |= {name: grams for name, grams in given.items() if name not in leading | own | assumed}
    return replace(row, portions=own, assumed=assumed, leading=leading)


def distinct(rows: list[Row]) -> list[Row]:
    """One row for a name: the most generic, or else the first. Standard Reference repeats nothing of FNDDS's."""
    surveyed = {words(row.name) for row in rows if row.id.startswith("fndds:")}
    named: dict[str, Row] = {}
    for row in sorted(rows, key=lambda row: -row.generic):
        if not (row.id.startswith("ndb:") and words(row.name) in surveyed):
            named.setdefault(row.name.lower(), row)
    return [named[name] for name in sorted(named)]


def line(row: Row) -> str:
    own = [f"{name}={round(grams, 2 if grams < 10 else 1):g}" for name, grams in row.portions.items()]
    assumed = [f"{name}~{grams:g}" for name, grams in row.assumed.items()]
    leading = [f"{name}~{grams:g}" for name, grams in row.leading.items()]
    portions = ";".join(leading + own + assumed)
    figures = ["" if value is None else f"{round(value, 1):g}" for value in row.figures]
    return "\t".join([row.id, row.name, *figures, portions, str(row.generic or "")]).rstrip("\t") + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for argument in ("fndds_nutrients", "fndds_portions", "cofid", "standard_reference"):
        parser.add_argument(argument, type=Path)
    given = parser.parse_args()
    found = [*survey(given.fndds_nutrients, given.fndds_portions), *ingredients(given.standard_reference)]
    found += [*british(given.cofid), *labelled()]
    built = [with_household_portions(with_assumed_portions(row)) for row in distinct(found)]
    (FOLDER / "foods.tsv").write_text(HEADER + "".join(map(line, built)), "utf-8", newline="\n")
    print(f"{len(built)} foods, {sum(bool(row.portions or row.assumed or row.leading) for row in built)} with portions")
