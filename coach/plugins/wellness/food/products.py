"""Looks a barcode up in Open Food Facts, within its rules: a User-Agent, 15 products a minute, and credit."""

import asyncio
import time
from collections import defaultdict, deque
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from coach.kit.basics import InputError, Settings
from coach.kit.models import paragraphs
from coach.kit.services import SearchFailure, asking, client_for
from coach.kit.storage import Store
from coach.plugins.wellness.food import labels
from coach.plugins.wellness.food.barcodes import spellings
from coach.plugins.wellness.food.table import BY_VOLUME, PRODUCT, Food, Portion
from coach.plugins.wellness.records.profile import Profile

CREDIT = "Product data: [Open Food Facts](https://world.openfoodfacts.org), under the Open Database License."
_SERVICE = "Open Food Facts"
_FIELDS = ",".join(("product_name", "brands", "allergens_tags", "traces_tags", "ingredients_text", *labels.FIELDS))
_BUSY = "takes 15 look-ups a minute: try again in a minute"
_A_MINUTE = 15
_asked: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=_A_MINUTE))
"""The times of the latest requests to each address. The rate limit is for the whole server."""
_KEEP_SECONDS = 600
_found: WeakKeyDictionary[Store, dict[str, "Product"]] = WeakKeyDictionary()
"""So that a product that is on show can be added with no second look-up."""


@dataclass(frozen=True)
class Product:
    food: Food
    allergens: list[str]
    traces: list[str]
    ingredients: str
    doubt: str

    def doubt_for(self, profile: Profile) -> str:
        """What is amiss with its figures. That is always a matter of calories."""
        return "" if profile.hide_calories else self.doubt

    @property
    def contents(self) -> str:
        """The text to check for cautions. Its tag for gluten stands for wheat too."""
        listed = ", ".join([*self.allergens, *self.traces]).replace("gluten", "gluten, wheat")
        return paragraphs(self.food.name, listed, self.ingredients.replace("_", ""))


async def product(settings: Settings, store: Store, code: str) -> Product:
    """Only the digits are sent. Raises InputError, which says why there is none."""
    kept, forms = _found.setdefault(store, {}), spellings(code)
    if code in kept:
        return kept[code]
    for form in forms:
        try:
            found = await _ask(settings, form)
        except SearchFailure as failure:
            raise InputError(f"The barcode {code} was not looked up. {failure}") from None
        if found:
            kept[code] = found
            asyncio.get_running_loop().call_later(_KEEP_SECONDS, kept.pop, code, None)
            return found
    raise InputError(f"Open Food Facts does not know the barcode {code}. Try the food's name, or its label's figures.")


async def _ask(settings: Settings, code: str) -> Product | None:
    times, now = _asked[settings.openfoodfacts_url], time.monotonic()
    if len(times) == _A_MINUTE and now - times[0] < 60:
        raise SearchFailure(f"{_SERVICE} {_BUSY}.")
    times.append(now)
    async with (
        asking(_SERVICE, settings.search_seconds),
        client_for(_SERVICE, {429: _BUSY, 503: _BUSY}, settings.contact) as client,
    ):
        response = await client.get(f"{settings.openfoodfacts_url}/api/v2/product/{code}?fields={_FIELDS}")
        found = None if response.status_code == 404 else response.raise_for_status().json().get("product")
        return _read(code, found) if found else None


def _read(code: str, found: dict[str, Any]) -> Product:
    name, brand = (" ".join(str(found.get(key) or "").split())[:80] for key in ("product_name", "brands"))
    brand = brand.partition(",")[0]
    name = f"{brand} {name}".strip() if brand.casefold() not in name.casefold() else name
    label = labels.read_label(found)
    id_ = f"{PRODUCT}{code}{BY_VOLUME if label.unit == 'ml' else ''}"
    portions = (Portion("serving", label.serving),) if label.serving else ()
    food = Food(id_, name or f"Product {code}", label.figures, portions)
    allergens, traces = (
        [str(tag).rpartition(":")[2].replace("-", " ")[:40] for tag in (found.get(key) or ())[:20]]
        for key in ("allergens_tags", "traces_tags")
    )
    return Product(food, allergens, traces, str(found.get("ingredients_text") or "")[:3_000], label.doubt)
