"""Splitting text into lines of tidy fields, whatever separates them."""

import csv
import re
import unicodedata
from collections import Counter

from libblackjack._chart_reader.codes import ACTION_WORDS, is_short_code, play_of
from libblackjack._chart_reader.labels import CARDS
from libblackjack._chart_reader.model import Line, Place
from libblackjack._errors import Error

MAX_CHARACTERS = 1 << 20
MAX_LINES = 5_000
MAX_LINE_LENGTH = 10_000
MAX_FIELDS = 20_000

_WIDE_SPACES, _SPACES = "  ", " "
_SEPARATORS = (",", ";", "\t", "|", _SPACES, _WIDE_SPACES, ":")  # the first wins a tie
_PLAIN_CHARACTERS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2502\u2503\u2551", "|")
    | dict.fromkeys("\u00a0\u202f", " ")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f", "")
)
_COMMENT = re.compile(r"\s*(?:#+|//+)")
_RULE = re.compile(r"[\s|+:=_,;\u2500-\u257f-]*")
_MARKUP = re.compile(r"""(\*\*|__|[*_`'"])(.+)\1|="(.*)"|'(.+)""")
_WHOLE_NUMBER = re.compile(r"0?([0-9]{1,4}?)(?:[.,]0+)?")
# Between spaces, these stay one field; but "Pair 2 3 4" is a corner and three cards.
_SPACED_FIELD = re.compile(
    r"""
    "[^"]{0,80}"
    | double\ down\S*
    | (?:(?:hard|soft|pair(?:\ of)?|split)\ (?!(?:\w+\ +)?2\ +3\ +4\b)(?=\d|[atjqk]\b))?
      (?:[\w-]{1,5},\ (?=\w{1,2}\b))? \S+
      (?:\ (?:to|-)\ \d+ | \ [/&]\ \S+
        | \ (?:or|and)\ (?:less|more|up|lower|higher|below|above|under|over))?
    """,
    re.IGNORECASE | re.VERBOSE,
)


def split_lines(text: str, file_name: str) -> list[Line]:
    """The lines that hold anything, split by the separator that finds most codes and cards."""
    texts = _texts(text, file_name)
    separator = max(_SEPARATORS, key=lambda candidate: _recognised_fields(texts, candidate))
    lines = []
    field_count = 0
    for place, line_text in _join_quoted_breaks(texts, separator):
        comment = _COMMENT.match(line_text)
        fields = _split(line_text[comment.end() :] if comment else line_text, separator)
        field_count += len(fields) - fields.count("")
        if field_count > MAX_FIELDS:
            raise place.error(f"a chart has at most {MAX_FIELDS:,} fields and words")
        fields = [_tidy(field) if field else "" for field in fields]
        if any(fields):
            lines.append(Line(place, fields, is_comment=bool(comment)))
    return lines


def holds_many_codes(text: str) -> bool:
    """Whether `text` is a row of actions under any separator, rather than prose or a legend."""
    words = re.findall(r"""[^\s,;|:"'*]+""", text.lower())
    codes = Counter(word for word in words if word != "-" and play_of(word))
    if codes.total() < max(5, 0.6 * len(words)):
        return False
    return max(codes.values()) >= 3 or not codes.keys() & ACTION_WORDS


def _texts(text: str, file_name: str) -> list[tuple[Place, str]]:
    if len(text) > MAX_CHARACTERS:
        raise Error(f"a chart has at most {MAX_CHARACTERS:,} characters")
    texts: list[tuple[Place, str]] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text.translate(_PLAIN_CHARACTERS)), 1):
        if _RULE.fullmatch(line):
            continue
        place = Place(file_name, number)
        if len(texts) == MAX_LINES:
            raise place.error(f"a chart has at most {MAX_LINES:,} lines of text")
        if len(line) > MAX_LINE_LENGTH:
            raise place.error(f"a line has at most {MAX_LINE_LENGTH:,} characters")
        if "\0" in line:
            raise place.error("this is binary, not text")
        texts.append((place, line))
    return texts


def _recognised_fields(texts: list[tuple[Place, str]], separator: str) -> int:
    fields = Counter(field for _, text in texts for field in _split(text, separator))
    count = 0
    for text, times in fields.most_common(200):
        field = _tidy(text)
        if field.lower() in CARDS or (play_of(field) if times > 2 else is_short_code(field)):
            count += times
    return count


def _join_quoted_breaks(texts: list[tuple[Place, str]], separator: str) -> list[tuple[Place, str]]:
    """Rejoin a quoted field that runs over a few lines, unless rows would vanish into it."""
    opening = re.compile(rf'(?:^|{re.escape(separator)}) ?"(?:[^"]|"")*$')
    joined = []
    index = 0
    while index < len(texts):
        place, text = texts[index]
        index += 1
        if text.count('"') % 2 and not _COMMENT.match(text) and opening.search(text[-1000:]):
            following = [later for _, later in texts[index : index + 5]]
            last = next((n for n, later in enumerate(following) if later.count('"') % 2), None)
            if last is not None:
                inside = [text.rpartition('"')[2], *following[:last], following[last].split('"')[0]]
                if not any(separator in part and _holds_a_code(part, separator) for part in inside):
                    text = " ".join([text, *following[: last + 1]])
                    index += last + 1
        joined.append((place, text))
    return joined


def _holds_a_code(text: str, separator: str) -> bool:
    return any(is_short_code(field.strip()) for field in text.split(separator))


def _split(text: str, separator: str) -> list[str]:
    if separator == _SPACES:
        return [field for field in _SPACED_FIELD.findall(text) if field != "|"]
    if separator == _WIDE_SPACES:
        return re.split(r"\s{2,}|\t", text.strip())
    if separator == "|" and text.lstrip().startswith("|"):
        text = text.strip()[1:].removesuffix("|").replace("\\|", "/")
    if '"' not in text:
        return text.split(separator)
    return next(csv.reader([text], delimiter=separator, skipinitialspace=True))


def _tidy(field: str) -> str:
    field = " ".join(unicodedata.normalize("NFKC", field).split())
    for _ in range(2):  # bold inside quotes, or code inside bold
        if markup := _MARKUP.fullmatch(field):
            field = markup[markup.lastindex or 0].strip()
    number = _WHOLE_NUMBER.fullmatch(field)
    return number[1] if number else field
