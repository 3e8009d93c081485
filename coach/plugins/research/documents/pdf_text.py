"""A program that prints the text of the PDF on its standard input, from the page that its argument numbers.

PDFium holds all of a page's shapes at once, so a small file with a detailed map can take gigabytes, and only the
system can stop that. It prints lines of JSON: the number of pages or why there are none, then each page's text.
"""

import json
import sys
from contextlib import closing

_MOST_BYTES = 160_000_000
"""Beyond the file itself."""


def _limit_memory(most: int) -> None:
    if sys.platform == "linux":  # The other systems have no such limit, or do not enforce it.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (most if hard < 0 else min(most, hard), hard))


def _print(value: object) -> None:
    print(json.dumps(value), flush=True)


def main() -> None:
    import pypdfium2

    content = sys.stdin.buffer.read()
    _limit_memory(_MOST_BYTES + len(content))
    try:
        pdf = pypdfium2.PdfDocument(content)
        _print({"pages": len(pdf)})
        for number in range(int(sys.argv[1]), len(pdf)):
            with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
                _print({"text": text.get_text_bounded()})
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        _print({"fault": "locked" if is_locked else "damaged"})


if __name__ == "__main__":
    main()
