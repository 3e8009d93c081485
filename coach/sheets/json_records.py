"""Reads JSON records as a sheet."""

import itertools
import json
import marshal
import re
from typing import Any

from coach.errors import InputError
from coach.sheets.cells import Cell
from coach.sheets.sheet import Row, Sheet, check_size, trimmed_row
from coach.text import decode

_START = re.compile(rb'(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*(\[\s*[{\]]|\{\s*")')
_DEEPEST = 3


def is_json(content: bytes) -> bool:
    return bool(_START.match(content[:400].replace(b"\0", b"")))


def read_records(content: bytes, name: str) -> Sheet:
    """A list of records, an object that holds one, or a record on each line. The header is line 0.

    The fields of an inner record get names such as loggedFood.calories.
    """
    keys: dict[str, None] = {}
    try:
        records = _listed(decode(content).text.lstrip("\ufeff"), name)
        for at, packed in enumerate(records):
            record = _flat(_unpacked(packed))
            keys |= dict.fromkeys(record)
            count = len(keys) * len(records)
            check_size(name, len(records), count)
            records[at] = trimmed_row(at + 1, (record.get(key, "") for key in keys), count)
    except InputError:
        raise
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{name} is damaged JSON, or not a list of records. Export it again.") from None
    return Sheet(name, [Row(0, list(keys)), *records])


def _listed(text: str, name: str) -> list[Any]:
    """Each object is packed as soon as it is parsed, since a million dictionaries would take 300 MB."""
    objects = itertools.count(1)

    def packed(found: dict[str, Any]) -> bytes:
        check_size(name, 0, next(objects))
        return marshal.dumps(found)

    parse = json.JSONDecoder(object_hook=packed).decode
    try:
        found = parse(text)
    except json.JSONDecodeError:
        return [parse(line[0]) for line in re.finditer(".+", text) if line[0].strip()]
    lists = marshal.loads(found).values() if isinstance(found, bytes) else [found]
    return max((each for each in lists if isinstance(each, list)), key=len)


def _unpacked(value: Any) -> Any:
    if isinstance(value, bytes):
        return {key: _unpacked(inner) for key, inner in marshal.loads(value).items()}
    return [_unpacked(inner) for inner in value] if isinstance(value, list) else value


def _flat(record: Any, lead: str = "", depth: int = 1) -> dict[str, Cell]:
    flat: dict[str, Cell] = {}
    for key, value in record.items():
        if isinstance(value, dict) and depth < _DEEPEST:
            flat |= _flat(value, f"{lead}{key}.", depth + 1)
        else:
            flat[lead + key] = _cell(value)
    return flat


def _cell(value: object) -> Cell:
    if value is None:
        return ""
    if isinstance(value, str) or (type(value) in (int, float) and isinstance(value, int | float) and abs(value) < 1e15):
        return value
    return json.dumps(value, ensure_ascii=False)
