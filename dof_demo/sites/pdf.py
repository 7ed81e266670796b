"""A release as a one-page PDF. PyMuPDF is not thread-safe, and the reader under test may be using it."""

from textwrap import wrap

from dof_demo.truth import Publication


def write_pdf(document: Publication) -> bytes:
    heading = _lines(document.title, width=62)
    body = b"T* ".join(_lines(text, width=96) for text in document.paragraphs)
    stream = b"BT 60 750 Td /F1 15 Tf 20 TL %b T* /F1 10 Tf 14 TL %b ET" % (heading, body)
    objects = (
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
        b"<</Length %d>>\nstream\n%b\nendstream" % (len(stream), stream),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        b"<</Title%b/CreationDate(D:%bZ)>>" % (_string(document.title), f"{document.moment:%Y%m%d%H%M%S}".encode()),
    )
    file, table = b"%PDF-1.4\n", b"xref\n0 7\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    return file + table + b"trailer\n<</Size 7/Root 1 0 R/Info 6 0 R>>\nstartxref\n%d\n%%%%EOF\n" % len(file)


def _string(text: str) -> bytes:
    return b"<%b>" % text.encode("cp1252").hex().encode()


def _lines(text: str, width: int) -> bytes:
    return b"".join(_string(line) + b" Tj T* " for line in wrap(text, width, break_on_hyphens=False))
