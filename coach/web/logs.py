"""The server's log: one JSON object a line, with nothing that a person or a model wrote."""

import json
import logging
import traceback
from datetime import UTC, datetime

_FIELDS = ("turn", "team", "status", "calls", "tokens", "seconds", "model", "kind", "error", "tool")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            # A library's arguments and an exception's words may quote a message, so both are left out.
            "event": str(record.msg).partition("\n")[0][:100],
        }
        line |= {name: getattr(record, name) for name in _FIELDS if hasattr(record, name)}
        if record.exc_info and (error := record.exc_info[1]):
            line["error"] = type(error).__name__
            line["stack"] = [f"{frame.filename}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__)]
        return json.dumps(line)


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("coach").setLevel(logging.INFO)
