"""Reading a user's text file, whichever editor or spreadsheet saved it."""

import math
import os
import re
from pathlib import Path

from libblackjack._errors import Error

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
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
    from charset_normalizer import from_bytes  # Here, so that importing the package does not.

    # Its own ranking is for prose: it takes short rules for Chinese, and misreads a ruled chart.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    if not readings:
        raise Error(f"{name} is binary or damaged text; save it as UTF-8")
    texts = [str(reading) for alike in readings for reading in (alike, *alike.submatch)]
    text = max(texts, key=_plain_share).removesuffix(_DOS_END_OF_FILE)
    if _CONTROL_CHARACTER.search(text):
        raise Error(f"{name} is binary, not text")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _plain_share(text: str) -> float:
    return len(re.findall(r"[ -~\t\r\n]", text)) / (len(text) or 1)
