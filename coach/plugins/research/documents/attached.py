"""Documents that a person attaches. Their text is stored with the chat, and their index is held only in memory."""

import json
import threading
from collections import Counter
from collections.abc import Sequence

from coach.engine import Attachment, Team
from coach.kit.basics import InputError
from coach.kit.sheets import read_sheets
from coach.kit.storage import File
from coach.plugins.research.documents.index import Embedded, Index
from coach.plugins.research.documents.reading import ENDINGS, Document, read_document

KIND = "document"
_KEPT_INDEXES = 16
_indexes: dict[tuple[str, ...], Index] = {}
"""The cached indexes by user and file ids, with the most recently used one last."""
_lock = threading.Lock()


def read_attachment(team: Team, file: File) -> Attachment | None:
    is_pdf = file.content.startswith(b"%PDF-") or file.name.lower().endswith(".pdf")
    if team.own_graph or not (is_pdf or file.name.lower().endswith(ENDINGS)):
        return None
    if team.reads_tables and not is_pdf and _is_table(file):
        return None
    document = read_document(file.name, file.content)
    text = File(file.name, "application/json", json.dumps(vars(document)).encode())
    return Attachment(file, parts=[(KIND, text)], summary=f"{document.summary}. {document.gaps}".strip())


def index_of(user: str, files: Sequence[File]) -> Index:
    """This blocks."""
    key = (user, *(file.id for file in files))
    index = _indexes.get(key) or Index([Embedded(Document(**json.loads(file.content))) for file in files])
    with _lock:
        _indexes[key] = index = _indexes.pop(key, index)
        if len(_indexes) > _KEPT_INDEXES:
            _indexes.pop(next(iter(_indexes))).retire()
    return index


def forget(user: str) -> None:
    with _lock:
        for key in [key for key in _indexes if key[0] == user]:
            _indexes.pop(key).retire()


def _is_table(file: File) -> bool:
    """Spreadsheets export tables as .txt too: rows of one width, whose cells are mostly figures or a few words."""
    try:
        _, body = read_sheets(file.content, file.name, first_rows=1_000)[0].split()
    except InputError:
        return False
    rows = [[str(cell) for cell in row.cells] for row in body.rows[:200]]
    width, count = next(iter(Counter(map(len, rows)).most_common(1)), (0, 0))
    words = [len(cell.split()) for row in rows for cell in row]
    if width <= 1:
        return bool(rows) and all(row[0].strip("-+$€£")[:1].isdigit() and len(row[0].split()) < 3 for row in rows)
    return count >= 0.7 * len(rows) and sum(length <= 3 for length in words) >= 0.6 * len(words)
