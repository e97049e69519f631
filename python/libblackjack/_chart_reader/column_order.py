"""Choosing the order of up cards for rows that have no header."""

from libblackjack._chart_reader.codes import play_of
from libblackjack._chart_reader.columns import ONE_CARD
from libblackjack._chart_reader.model import Hand, Row

# Under all usual rules, sound play stands on these totals against these cards and no others.
_STANDS_AGAINST = {Hand("hard", 12): "456"} | {Hand("hard", n): "23456" for n in range(13, 17)}
_MOST_MISFITS = 5
_LEAST_MARGIN = 5


def name_unheaded_columns(rows: list[Row]) -> None:
    """Give their columns to cells that lack them, if one order clearly fits sound play."""
    unheaded = [row for row in rows if not row.cells[0].columns]
    if not unheaded:
        return
    width = len(unheaded[0].cells)
    for row in unheaded:
        if len(row.cells) != width:
            raise row.place.error(f"the row has {len(row.cells)} actions, and the first {width}")
    ranked = sorted((_misfits(unheaded, order), order) for order in _orders(width))
    (fewest, best), (next_fewest, _) = ranked[:2]
    if fewest > _MOST_MISFITS or next_fewest - fewest < _LEAST_MARGIN:
        raise unheaded[0].place.error(
            "there is no header, and no order of up cards clearly fits sound play; "
            "add a header such as hand,2,3,4,5,6,7,8,9,T,A"
        )
    for row in unheaded:
        for cell, column in zip(row.cells, best, strict=True):
            cell.columns = (column,)


def _orders(width: int) -> list[list[str]]:
    two_to_ten = [*ONE_CARD[:-1], *"T" * (width - len(ONE_CARD))]
    rising = [[*two_to_ten, "A"], ["A", *two_to_ten]]
    return rising + [order[::-1] for order in rising]


def _misfits(rows: list[Row], order: list[str]) -> int:
    return sum(
        (play_of(cell.text) == "S") != (column in _STANDS_AGAINST[hand])
        for row in rows
        if not row.label.surrender
        for hand in row.hands
        if hand in _STANDS_AGAINST
        for cell, column in zip(row.cells, order, strict=True)
    )
