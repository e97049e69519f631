"""`blackjack advise`."""

from collections.abc import Callable

import click
from rich.text import Text

import libblackjack as bj

from .hand_words import read_hand
from .options import TEXT, json_option, rules_given_once, rules_option
from .terminal import Screen, print_json, printable

_MOST_CARDS = 21
_NEEDS_UP = {
    0: "the dealer shows no card under these rules: leave out --up",
    1: "give the dealer's face-up card, as in --up T",
    2: "give both of the dealer's cards, as in --up 'T 6'",
}


@click.command()
@click.argument("hand", nargs=-1, required=True, type=TEXT)
@click.option(
    "--up", type=TEXT, metavar="CARDS", help="The dealer's face-up card, or both if both show."
)
@rules_option
@json_option
def advise(hand: tuple[str, ...], up: str | None, rules: bj.Rules | None, as_json: bool) -> None:
    """Find the best play for a hand, and the exact value of each.

    For example: blackjack advise "T 6" --up T. HAND may also be a total, such as 16, A7 or
    "soft 18", and rules may follow it.
    """
    hand, rule_words = _hand_then_rules(hand)
    rules = rules_given_once(rule_words, rules) or bj.Rules()
    named, for_total = read_hand(" ".join(hand))
    cards, shown = bj.Hand(named, aces=rules.aces), bj.Hand(up or "")
    if len(shown) != rules.dealer_shows:
        raise click.UsageError(_NEEDS_UP[rules.dealer_shows])
    analyzer = bj.Analyzer(rules)
    values, best = analyzer.values(named, up), analyzer.best(named, up)
    offer = _early_surrender(rules, cards, shown)
    if as_json:
        fields = {"rules": str(rules), "hand": _ranks(cards), "up": _ranks(shown)}
        early = {"early_surrender": {"values": offer, "best": offer.best}} if offer else {}
        print_json(fields | {"values": values, "best": best} | early)
        return
    screen = Screen()
    screen.heading(rules)
    if for_total:
        screen.say(
            f"Taking {printable(' '.join(hand))} as {_ranks(cards)}; other cards may differ.\n"
        )
    total = f"{'soft' if cards.soft else 'hard'} {cards.value}"
    situation = f"{_ranks(cards)} ({total})" + (f" against {_ranks(shown)}" if up else "")
    if offer:
        _show(screen, f"{situation}, before the dealer peeks", offer, offer.best)
        situation = "\nIf you play on, and the dealer has no natural"
    _show(screen, situation, values, best)


def _hand_then_rules(words: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Cut the words where rules begin, if they are not all a hand."""
    cuts = [
        cut
        for cut in range(min(len(words), _MOST_CARDS), 0, -1)
        if _reads(read_hand, words[:cut]) and _reads(bj.Rules.parse, words[cut:])
    ]
    if not cuts or cuts[0] == len(words):
        return words, ()
    if len(cuts) > 1:
        raise click.UsageError(f"{words[cuts[1]]} could be a card or a rule; use --rules")
    return words[: cuts[0]], words[cuts[0] :]


def _reads(reader: Callable[[str], object], words: tuple[str, ...]) -> bool:
    try:
        reader(" ".join(words))
    except bj.Error:
        return False
    return True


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
