"""Reading a user's text file, whichever editor or spreadsheet saved it."""

import codecs
import os
import re
from pathlib import Path

from libblackjack._errors import Error

# UTF-32 comes first, since its little-endian mark starts with that of UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_BINARY_FORMATS = {
    b"PK\x03\x04": "a spreadsheet or zip archive (xlsx, ods, zip); save it as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file (xls, doc); save it as CSV or plain text",
    b"%PDF-": "a PDF; copy its text into a plain text or CSV file",
    b"\x1f\x8b": "a gzip archive; unpack it first",
    b"\x89PNG": "a picture; type its contents into a plain text or CSV file",
    b"\xff\xd8\xff": "a picture; type its contents into a plain text or CSV file",
}
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_DOS_END_OF_FILE = "\x1a"


def to_path(path: str | os.PathLike[str]) -> Path:
    """Refuse an empty name, which `Path` would take for the current folder."""
    if not os.fspath(path):
        raise Error("the file's name is empty")
    return Path(path)


def read_text(path: str | os.PathLike[str], *, limit: int = 1 << 20) -> str:
    """Return the text of a file of at most `limit` bytes, with "\\n" for every line end.

    Raises `Error` if the file is larger or is not text, and `OSError` if it cannot be read.
    """
    name = os.fspath(path)
    with to_path(path).open("rb") as file:
        data = file.read(limit + 1)
    for signature, description in _BINARY_FORMATS.items():
        if data.startswith(signature):
            raise Error(f"{name} is not text but {description}")
    if len(data) > limit:
        raise Error(f"{name} is larger than the limit of {limit:,} bytes")
    try:
        text = _decode(data).removesuffix(_DOS_END_OF_FILE)
    except UnicodeDecodeError as error:
        raise Error(f"{name} is binary or damaged text; save it as UTF-8") from error
    if _CONTROL_CHARACTER.search(text):
        raise Error(f"{name} is binary, not text")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data[len(mark) :].decode(encoding)
    # In UTF-16, mostly Latin text has a zero in every other byte.
    even_zeros, odd_zeros = data[::2].count(0), data[1::2].count(0)
    if abs(even_zeros - odd_zeros) > len(data) // 4:
        return data.decode("utf-16-be" if even_zeros > odd_zeros else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")
