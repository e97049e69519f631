"""Reading strategy charts as people keep them.

Text becomes lines of fields (`lines`, `legend`, `titles`), lines become rows of cells (`grids` and
`grid_rows`, or `records`), rows are matched to hands (`hands`) and make a chart (`filling`).
"""

import os
from pathlib import Path

from libblackjack._chart_reader.column_order import name_unheaded_columns
from libblackjack._chart_reader.filling import complete_chart
from libblackjack._chart_reader.grid_rows import grid_rows
from libblackjack._chart_reader.grids import Grid, find_grids
from libblackjack._chart_reader.hands import assign_hands
from libblackjack._chart_reader.legend import apply_legend
from libblackjack._chart_reader.lines import split_lines
from libblackjack._chart_reader.model import Chart, Row
from libblackjack._chart_reader.records import record_rows
from libblackjack._chart_reader.titles import topic_in_file_name
from libblackjack._errors import Error
from libblackjack._text_files import read_text, to_path

__all__ = ["parse_chart", "read_chart"]

_MAX_FILES = 16
_TABLE_SUFFIXES = (".csv", ".tsv")
_TEXT_SUFFIXES = (".txt", ".md")
_NO_CHART = (
    "no chart found: expected rows of a hand and its actions, such as 16,S,S,S,S,S,H,..., "
    "or lines of a hand, an up card and an action"
)


def parse_chart(text: str) -> Chart:
    """Return the code for every (row, column) of the chart in `text`, or raise `Error`."""
    return _chart(*_tables(text, file_name=""))


def read_chart(path: str | os.PathLike[str]) -> Chart:
    """Like `parse_chart`, for a file or a folder of section files."""
    if not to_path(path).is_dir():
        return parse_chart(read_text(path))
    all_grids: list[Grid] = []
    all_rows: list[Row] = []
    for file in _section_files(Path(path)):
        grids, rows = _tables(read_text(file), file.name)
        if not grids and not rows and file.suffix.lower() in _TABLE_SUFFIXES:
            raise Error(f"{file.name}: {_NO_CHART}")
        all_grids += grids
        all_rows += rows
    return _chart(all_grids, all_rows)


def _section_files(folder: Path) -> list[Path]:
    files = sorted(
        file
        for file in folder.iterdir()
        if file.suffix.lower() in _TABLE_SUFFIXES + _TEXT_SUFFIXES
        and not file.name.lower().startswith((".", "~", "readme"))
        and file.is_file()
    )
    if not 1 <= len(files) <= _MAX_FILES:
        raise Error(
            f"{folder} holds {len(files)} .csv, .tsv, .txt or .md files; "
            f"the folder of a chart holds 1 to {_MAX_FILES}"
        )
    return files


def _tables(text: str, file_name: str) -> tuple[list[Grid], list[Row]]:
    lines = apply_legend(split_lines(text, file_name))
    topic = topic_in_file_name(file_name)
    rows = record_rows(lines, topic)
    return ([], rows) if rows else (find_grids(lines, topic), [])


def _chart(grids: list[Grid], rows: list[Row]) -> Chart:
    rows = grid_rows(grids) + rows
    if not rows:
        raise Error(_NO_CHART)
    assign_hands(rows)
    name_unheaded_columns(rows)
    return complete_chart(rows)
