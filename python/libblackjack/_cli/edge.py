"""`blackjack edge`."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import libblackjack as bj

from .figures import coloured, percent
from .options import json_option, load_strategy, rules_words_or_option, strategy_option
from .terminal import Screen, print_json

# The values worth trying. A field with none has no bearing on one round without insurance.
ALTERNATIVES: dict[str, tuple[object, ...]] = {
    "decks": (1, 2, 4, 6, 8),
    "penetration": (),
    "burn": (),
    "dealer": ("s17", "h17"),
    "aces": ("flexible", "eleven"),
    "dealer_shows": (0, 1, 2),
    "hole_card": ("peek", "peek_ace", "no_peek", "none"),
    "player_natural": ("standard", "unbeatable", "plain"),
    "dealer_natural": ("standard", "plain"),
    "natural_pays": ("2:1", "3:2", "6:5", "1:1"),
    "ties": ("push", "dealer"),
    "stand_on_21": (True, False),
    "double_on": ("any", "9-11", "10-11", "none"),
    "double_after_split": (True, False),
    "max_hands": (1, 2, 3, 4),
    "split_on": ("value", "rank"),
    "resplit_aces": (True, False),
    "hit_split_aces": (True, False),
    "double_split_aces": (True, False),
    "surrender": ("none", "late", "early"),
    "surrender_to_ace": ("same", "none", "late", "early"),
    "insurance": (),
    "late_natural_takes": ("all", "original_and_busted", "busted_plus_one", "original"),
    "charlie": (0, 5, 6, 7),
    "push_22": (True, False),
    "min_bet": (),
    "max_bet": (),
}
_ROUNDING = 1e-12


@click.command()
@rules_words_or_option
@strategy_option
@click.option("--compare", is_flag=True, help="Show what each single change of rule would do.")
@json_option
def edge(rules: bj.Rules | None, strategy: Path | None, compare: bool, as_json: bool) -> None:
    """Compute the exact house edge, for one round off the top of the shoe."""
    rules = rules or bj.Rules()
    chart = load_strategy(strategy, rules) if strategy else bj.Strategy.basic(rules)
    analyzer = bj.Analyzer(rules)
    ev, chart_ev = analyzer.ev, analyzer.ev_of(chart)
    changes = list(_changes(rules, ev)) if compare else []
    if as_json:
        fields = {"rules": str(rules), "ev": ev, "house_edge": -ev, "ev_of": chart_ev}
        print_json(fields | ({"compare": changes} if compare else {}))
        return
    screen = Screen()
    screen.heading(rules)
    plays = {
        "Best play for each hand's cards": ev,
        "Your chart" if strategy else "Basic strategy chart": chart_ev,
    }
    rows = [(play, coloured(value), percent(-value, signed=False)) for play, value in plays.items()]
    screen.columns([("", "Player's return", "House edge"), *rows], align="<>>", head=True)
    screen.say("\nExact, for the first round after a shuffle, as a share of the opening bet.")
    if compare:
        _show_changes(screen, changes)


def _changes(rules: bj.Rules, ev: float) -> Iterator[dict[str, Any]]:
    for change, changed in _neighbours(rules):
        try:
            value = bj.Analyzer(changed).ev
        except bj.Error as error:
            yield {"change": change, "ev": None, "difference": None, "note": str(error)}
        else:
            yield {"change": change, "ev": value, "difference": value - ev, "note": ""}


def _neighbours(rules: bj.Rules) -> Iterator[tuple[str, bj.Rules]]:
    """Each rule set that differs in one field, with the word that makes the change."""
    for field, current in rules.to_dict().items():
        for value in ALTERNATIVES[field]:
            if value != current:
                with contextlib.suppress(bj.Error):  # Some values don't go together.
                    yield f"{field}={str(value).lower()}", rules.replace(**{field: value})


def _show_changes(screen: Screen, changes: list[dict[str, Any]]) -> None:
    known = [change for change in changes if change["ev"] is not None]
    felt = [change for change in known if abs(change["difference"]) > _ROUNDING]
    rows = [(c["change"], coloured(c["difference"]), percent(c["ev"])) for c in felt]
    screen.say()
    screen.columns([("Change", "To the player", "New return"), *rows], align="<>>", head=True)
    if idle := [change["change"] for change in known if change not in felt]:
        screen.say(f"\nNo effect here: {', '.join(idle)}")
    for change in changes:
        if change["note"]:
            screen.say(f"No exact figure for {change['change']}: {change['note']}")
