"""Honouring a file's own key to its codes, such as "S = split" or "X: surrender"."""

import re
from collections.abc import Iterator

from .codes import ACTION_WORDS, play_of
from .labels import label_of
from .model import Line, quoted

_KEY = re.compile(r"(?<![\w'/-])([A-Za-z]{1,3}|[A-Za-z]/[A-Za-z])[*`]{0,2}(?: ?[=:]| -) ?")


def apply_legend(lines: list[Line]) -> list[Line]:
    """Respell the codes to which the file gives a meaning of its own."""
    meanings: dict[str, str] = {}
    used = {field.lower() for line in lines if not line.is_comment for field in line.fields}
    for line in lines:
        for key, words in _entries(line):
            play = key.lower() in used and _meaning(key, words)
            if play and meanings.setdefault(key, play)[0] != play[0]:
                raise line.place.error(f"the legend gives {quoted(key)} two meanings")
    # "D" and "d" may differ, so the exact spelling comes first.
    folded = {key.lower(): play for key, play in meanings.items()}
    for line in lines:
        for position, field in enumerate(line.fields):
            play = meanings.get(field) or folded.get(field.lower())
            if play and play != play_of(field):
                line.fields[position] = "stand" if play == "S" else play  # "S" may be split
    return lines


def _entries(line: Line) -> Iterator[tuple[str, str]]:
    parts = _KEY.split(" ".join(field for field in line.fields if field))
    yield from zip(parts[1::2], parts[2::2], strict=True)
    # A key and its meaning may also be two cells: in a table of keys, or apart from the chart.
    if line.is_comment and len(line.fields) in (2, 3) and not re.search(r"\d", line.at(2)):
        key, words = line.fields[1::-1] if line.at(0).lower() in ACTION_WORDS else line.fields[:2]
        yield from [(key, words)] if _KEY.fullmatch(key + "=") else []
    fields = "\t".join(["", *line.fields]).rstrip("\t").split("\t")
    if len(fields) >= 3 and not fields[-3] and _KEY.fullmatch(fields[-2] + "="):
        yield fields[-2], fields[-1]


def _meaning(key: str, text: str) -> str | None:
    text = text.lower().strip(" ,;.|·")
    words = re.findall("[a-z]+", text)
    if not words or words[0] not in ACTION_WORDS or key.lower() in ACTION_WORDS or label_of(key):
        return None
    usual = play_of(key)
    stated = play_of(text) or ACTION_WORDS[words[0]]
    if usual is None or (usual in ("D", "R") and stated[0] == usual):
        return stated
    if usual == "P" and stated in ("Y/N", "Ph", "Ps", "Pd") and re.search("das|after", text):
        return stated
    # Loose wording of the usual meaning changes nothing.
    mentioned = {ACTION_WORDS[word] for word in words if word in ACTION_WORDS}
    return usual if usual[0] in mentioned | {"Y", "N"} else stated
