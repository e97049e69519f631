"""The spellings of actions.

A play is one of our codes, or leaves something to its row: "D" and "R" have no fallback, "Y" and
"N" answer a question, and "Y/N" splits only with double after split.
"""

import re
from functools import lru_cache

from libblackjack._chart_reader.model import LONGEST_FIELD

SPLITS = frozenset({"P", "Ph", "Ps", "Pd", "Rp", "Y", "Y/N"})
SURRENDERS = frozenset({"R", "Rh", "Rs", "Rp"})


def _by_spelling(spellings: dict[str, str]) -> dict[str, str]:
    return {word: play for play, words in spellings.items() for word in words.split()}


ACTION_WORDS = _by_spelling(
    {"H": "hit draw", "S": "stand stay stick hold", "D": "double", "P": "split", "R": "surrender"}
)
_ACTIONS = ACTION_WORDS | _by_spelling(
    {
        "H": "h",
        "S": "s st std",
        "D": "d db dbl dd dbd",
        "P": "p sp spl spt",
        "R": "r u su sr sur surr",
    }
)
_PLAYS = _ACTIONS | _by_spelling(
    {
        "Dh": "dh dbh ddh dblh",
        "Ds": "ds dbs dds dbls",
        "Rh": "rh uh suh srh surh",
        "Rs": "rs us sus srs surs",
        "Rp": "rp up usp rsp sup srp surp",
        "Ph": "ph sph",
        "Ps": "ps sps",
        "Pd": "pd spd",
        "Y": "y yes true",
        "N": "n no false -",
        "Y/N": "y/n yn yes/no",
    }
)
_WITH_FALLBACK = {
    frozenset(code.upper()): code for code in ("Dh", "Ds", "Rh", "Rs", "Rp", "Ph", "Ps", "Pd")
}
_FILLER = re.compile(
    r"\b(?:if (?:not|you can'?t|can'?t|cannot)|if|when|only|is|allowed|possible|permitted|offered"
    r"|available|otherwise|else|or|then|down|the|pair|always|late|early)\b"
)
_ACTION_WORD = re.compile("|".join(ACTION_WORDS))
_DOUBLE_AFTER_SPLIT = re.compile(r"\bdas\b|\bdoubl(?:e|ing)(?: down)? after split(?:ting)?\b")
_REFUSAL = re.compile(r"(?:no|never|don'?t|do not) ?(?:split|surrender)(?: the pair)?")


def play_of(text: str) -> str | None:
    """The play that `text` spells, if any."""
    return _play_of(text.lower().removesuffix(".")) if 0 < len(text) <= LONGEST_FIELD else None


def is_short_code(text: str) -> bool:
    """Whether `text` is a play of one word: a much cheaper test than `play_of`."""
    return text.lower() in _PLAYS


@lru_cache(maxsize=1024)
def _play_of(text: str) -> str | None:
    if text in _PLAYS:
        return _PLAYS[text]
    if not text[:1].isalpha():
        return None
    text = text.replace("_", " ")
    if _REFUSAL.fullmatch(text):
        return "N"
    text, needs_double_after_split = _DOUBLE_AFTER_SPLIT.subn(" ", text)
    text = _FILLER.sub(" ", _ACTION_WORD.sub(r" \g<0> ", text))
    words = re.findall(r"[^\s/(),.;:>-]+", text)
    if not all(word in _ACTIONS for word in words):
        return None
    actions = [_ACTIONS[word] for word in words]
    if needs_double_after_split and actions[:1] != ["P"]:
        return None
    if len(actions) == 1:
        return "Y/N" if needs_double_after_split else actions[0]
    return _WITH_FALLBACK.get(frozenset(actions)) if len(actions) == 2 else None
