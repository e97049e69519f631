"""`blackjack advise`."""

import click
from rich.text import Text

import libblackjack as bj

from .options import json_option, rules_option
from .terminal import Screen, print_json

_NEEDS_UP = {
    0: "the dealer shows no card under these rules: leave out --up",
    1: "give the dealer's face-up card, as in --up T",
    2: "give both of the dealer's cards, as in --up 'T 6'",
}


@click.command()
@click.argument("hand", nargs=-1, required=True)
@click.option("--up", metavar="CARDS", help="The dealer's face-up card, or both if both show.")
@rules_option
@json_option
def advise(hand: tuple[str, ...], up: str | None, rules: bj.Rules | None, as_json: bool) -> None:
    """Find the best play for a hand, and the exact value of each.

    For example: blackjack advise "T 6" --up T
    """
    rules = rules or bj.Rules()
    cards, shown = bj.Hand(" ".join(hand), aces=rules.aces), bj.Hand(up or "")
    if len(shown) != rules.dealer_shows:
        raise click.UsageError(_NEEDS_UP[rules.dealer_shows])
    analyzer = bj.Analyzer(rules)
    values, best = analyzer.values(" ".join(hand), up), analyzer.best(" ".join(hand), up)
    offer = _early_surrender(rules, cards, shown)
    if as_json:
        fields = {"rules": str(rules), "hand": _ranks(cards), "up": _ranks(shown)}
        early = {"early_surrender": {"values": offer, "best": offer.best}} if offer else {}
        print_json(fields | {"values": values, "best": best} | early)
        return
    screen = Screen()
    screen.heading(rules)
    total = f"{'soft' if cards.soft else 'hard'} {cards.value}"
    situation = f"{_ranks(cards)} ({total})" + (f" against {_ranks(shown)}" if up else "")
    if offer:
        _show(screen, f"{situation}, before the dealer peeks", offer, offer.best)
        situation = "\nIf you play on, and the dealer has no natural"
    _show(screen, situation, values, best)


def _early_surrender(rules: bj.Rules, hand: bj.Hand, up: bj.Hand) -> bj.Advice | None:
    """The advice on early surrender, if the table would offer it to this hand."""
    if len(hand) != 2 or len(up) != 1:
        return None
    unseen = ["5C"] * 30  # The hole card, and enough to finish a round that asks nothing.
    game = bj.Game(rules, deck=bj.Deck.stacked([hand.cards[0], *up, hand.cards[1], *unseen]))
    game.deal()
    return bj.advise(game) if game.legal_actions == ["decline", "surrender"] else None


def _show(screen: Screen, situation: str, values: dict[bj.Action, float], best: bj.Action) -> None:
    screen.say(f"{situation}: ", (str(best), "bold green"), "\n")
    rows = [
        (Text(action, "bold" * (action == best)), f"{value:+.6f}", f"{values[best] - value:.6f}")
        for action, value in sorted(values.items(), key=lambda item: -item[1])
    ]
    screen.columns([("Action", "Value per unit bet", "Cost"), *rows], align="<>>", head=True)


def _ranks(hand: bj.Hand) -> str:
    return " ".join(card.rank for card in hand)
