"""The spellings of what the dealer shows."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from .labels import CARDS, label_of
from .model import ACE, LONGEST_FIELD, Line, card_name, quoted

ONE_CARD = tuple(card_name(value) for value in range(2, ACE + 1))
NO_CARD = ("any",)
TWO_CARDS = (*(f"hard {n}" for n in range(4, 21)), *(f"soft {n}" for n in range(12, 22)))
COLUMN_SETS = (ONE_CARD, NO_CARD, TWO_CARDS)

_PREFIX = re.compile(r"^(?:(?:dealer|shows|up|card|vs\.?|against)[ _:-]*)+|^d_?|^x(?!1$)")
_RANKS_FROM_ONE = {str(rank) for rank in range(1, 14)}


def columns_along(names: Sequence[str]) -> list[tuple[str, ...]]:
    """`columns_of` for a whole axis, where 11 is a jack if the ranks run from 1 to 13."""
    if set(names) >= _RANKS_FROM_ONE and not set(names) & {"14", "15"}:
        names = ["T" if name in ("11", "12", "13") else name for name in names]
    return [columns_of(name) for name in names]


def up_cards_at(lines: Sequence[Line], position: int) -> list[tuple[str, ...]]:
    up_cards = columns_along([line.at(position) for line in lines])
    if () in up_cards:
        line = lines[up_cards.index(())]
        raise line.place.error(f"{quoted(line.at(position))} is not an up card")
    return up_cards


def complete_set(columns: Iterable[tuple[str, ...]]) -> tuple[str, ...] | None:
    """The set of columns that these make up, with nothing missing or over."""
    named = {column for group in columns for column in group}
    return next((full for full in COLUMN_SETS if named == set(full)), None)


@lru_cache(maxsize=1024)
def columns_of(text: str) -> tuple[str, ...]:
    """The columns that `text` names: usually one, and none if it is something else."""
    text = text.lower() if len(text) <= LONGEST_FIELD else ""
    if text in NO_CARD:
        return NO_CARD
    cards = _PREFIX.sub("", text)
    values = [CARDS.get(part) for part in re.findall(r"[^ ,/()]+", cards)]
    if len(set(values)) == 1 and values[0]:
        return (card_name(values[0]),)
    first, _, last = cards.partition("-")
    if first in CARDS and last in CARDS and CARDS[first] <= CARDS[last]:
        return ONE_CARD[CARDS[first] - 2 : CARDS[last] - 1]
    label = label_of(text)
    if label and label.kind in ("hard", "soft") and not (label.extends or label.sheet):
        totals = tuple(f"{label.kind} {total}" for total in label.numbers)
        return totals if set(totals) <= set(TWO_CARDS) else ()
    return ()
