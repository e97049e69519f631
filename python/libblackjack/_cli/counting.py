"""Reading the options of `blackjack simulate` that describe a card counter."""

import re

import libblackjack as bj
from libblackjack._text_files import read_text

from .options import is_file

_BET = re.compile(r"([+-]?\d{1,9})[:=](\d{1,9})")
_INSURANCE = re.compile(r"insur(?:e|ance) ([+-]?\d{1,9})")
_PLAY = re.compile(r"((?:hard|soft|pair) \w+) (?:vs? )?(.+) (\w+) ([+-]?\d{1,9})")


def read_tags(text: str) -> str | list[float]:
    """A system's name, or ten tags."""
    if re.search("[a-z]", text, re.IGNORECASE):
        return text
    try:
        return [float(word) for word in _words(text)]
    except ValueError as error:
        raise bj.Error(f"{text!r} is neither a system's name nor ten tags") from error


def read_bets(text: str) -> dict[int, int]:
    """Read 0:1,2:4,4:12, with or without the braces of a Python dict."""
    bets: dict[int, int] = {}
    for word in _words(re.sub(r"\s*([:=])\s*", r"\1", text)) or [text]:
        pair = _BET.fullmatch(word)
        if not pair:
            raise bj.Error(f"{word!r} is not a count and whole units, as in 0:1,2:4,4:12")
        if bets.setdefault(int(pair[1]), int(pair[2])) != int(pair[2]):
            raise bj.Error(f"two bets for the count {pair[1]}")
    return bets


def read_indices(text: str) -> list[bj.IndexPlay]:
    """Read names of sets of plays, one play, or a file with either on each line."""
    try:
        return _plays(text)
    except bj.Error:
        if not is_file(text):
            raise
    plays = []
    for number, line in enumerate(read_text(text).split("\n"), start=1):
        entry = line.partition("#")[0]
        try:
            if _words(entry.lower()) not in ([], ["hand", "up", "action", "index"]):
                plays += _plays(entry)
        except bj.Error as error:
            raise bj.Error(f"{text}, line {number}: {error}") from error
    if not plays:
        raise bj.Error(f"{text} holds no index plays")
    return plays


def _plays(text: str) -> list[bj.IndexPlay]:
    words = _words(text.lower())
    if insurance := _INSURANCE.fullmatch(" ".join(words)):
        return [bj.IndexPlay.insurance(int(insurance[1]))]
    if play := _PLAY.fullmatch(" ".join(words)):
        return [bj.IndexPlay(play[1], play[2], play[3], int(play[4]))]
    try:
        return [play for name in words or [""] for play in bj.IndexPlay.named(name)]
    except bj.Error as error:
        raise bj.Error(
            f"{text.strip()!r} is not illustrious-18, fab-4, a play such as "
            "'hard 16,T,stand,0' or 'insurance,3', or a file of these"
        ) from error


def _words(text: str) -> list[str]:
    return re.findall(r"""[^\s,;"'{}\[\]]+""", text.replace("\N{MINUS SIGN}", "-"))
