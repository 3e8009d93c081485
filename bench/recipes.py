"""How many lines of real recipes get figures as they are written: python -m bench.recipes FOLDER

The folder is `content` in a clone of https://github.com/LukeSmithxyz/based.cooking.
"""

import datetime as dt
import re
import sys
from pathlib import Path

from coach.plugins.wellness.recipes.writing import read_lines, recipe_of
from coach.plugins.wellness.records.recipes import MOST_INGREDIENTS


def lines_in(path: Path) -> list[str]:
    section = re.search(r"## Ingredients\s*\n(.*?)\n## ", path.read_text("utf-8"), re.DOTALL)
    lines = section[1].splitlines() if section else []
    return [line for line in lines if re.match(r"\s*[-*] ", line) and len(line) <= 200]


def main(folder: Path) -> None:
    written = [read_lines("\n".join(lines_in(path)[:MOST_INGREDIENTS])) for path in sorted(folder.glob("*.md"))]
    recipes = [recipe_of("Recipe", 1, lines, {}, [], dt.date.min) for lines in written if lines]
    parts = [part for recipe in recipes for part in recipe.ingredients]
    measured = [part for part in parts if part.amount]
    print(f"{len(recipes)} recipes, of which {sum(not recipe.lacking for recipe in recipes)} need no line rewritten")
    print(f"{len(parts)} lines, of which {len(measured)} have an amount")
    print(f"Of those, {sum(bool(part.match) for part in measured)} get the table's figures,")
    print(f"and {sum(bool(part.figures) and not part.match for part in measured)} are too little to count")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
