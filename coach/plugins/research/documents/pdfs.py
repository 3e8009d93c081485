"""The text of a PDF's pages, read in a process of its own that has a limit on its memory."""

import json
import subprocess
import sys
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Any

from coach.kit.basics import InputError

MOST_PAGES = 2_000
_MOST_TOO_DETAILED = 5
_READER = Path(__file__).with_name("pdf_text.py")
_FAULTS = {
    "locked": "is locked with a password. Save a copy without one.",
    "damaged": "is damaged, or is not a PDF. Save or download it again.",
}


def page_texts(name: str, content: bytes) -> Generator[str | None, None, None]:
    """None for a page that is too detailed to read. Raises InputError."""
    done, total, skipped = 0, None, 0
    while total is None or done < total:
        with closing(_printed(content, done)) as lines:
            for line in lines:
                if "fault" in line:
                    raise InputError(f"{name} {_FAULTS[line['fault']]}")
                if "pages" in line:
                    total = int(line["pages"])
                    if total > MOST_PAGES:
                        raise InputError(f"{name} has {total:,} pages, and the limit is {MOST_PAGES:,}. Split it.")
                else:
                    done += 1
                    yield line["text"]
        if total is None:
            raise InputError(f"{name} {_FAULTS['damaged']}")
        if done < total:
            done, skipped = done + 1, skipped + 1
            if skipped > _MOST_TOO_DETAILED or skipped == total:
                raise InputError(f"{name} has pages too detailed to read, such as page {done}. Attach its text.")
            yield None


def _printed(content: bytes, first_page: int) -> Generator[dict[str, Any], None, None]:
    command = [sys.executable, "-P", str(_READER), str(first_page)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as reader:
        assert reader.stdin and reader.stdout
        try:
            reader.stdin.write(content)
            reader.stdin.close()
            yield from (json.loads(line) for line in reader.stdout if line.endswith(b"\n"))
        finally:
            reader.kill()
