"""Writes small PDFs for the tests."""

from itertools import zip_longest


def pdf(*pages, locked=False, shapes=()):
    """One page for each text. An empty one has no text at all, like a scan. `shapes` counts each page's lines."""
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", "", "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"]
    for text, count in zip_longest(pages, shapes, fillvalue=0):
        lines = (line.replace("(", r"\(").replace(")", r"\)") for line in text.splitlines())
        stream = "BT /F1 11 Tf 15 TL 56 790 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
        stream += " 0 0 m 9 9 l S" * count
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
        parts = f"/MediaBox [0 0 595 842] /Resources << /Font << /F1 3 0 R >> >> /Contents {len(objects)} 0 R"
        objects.append(f"<< /Type /Page /Parent 2 0 R {parts} >>")
    kids = " ".join(f"{5 + 2 * at} 0 R" for at in range(len(pages)))
    objects[1] = f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID [<01> <01>]"
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    trailer = f"trailer\n<< /Size {size} /Root 1 0 R {lock * locked} >>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {size}\n{table}{trailer}".encode("ascii")
