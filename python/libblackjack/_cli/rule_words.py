"""Every field of a rule set, in plain words."""

import itertools
from collections.abc import Callable, Mapping
from typing import Any

import libblackjack as bj

_Explainer = Callable[[Any, bj.Rules], str]


def explain(rules: bj.Rules) -> dict[str, str]:
    """A sentence for each field."""
    return {field: _FIELDS[field](getattr(rules, field), rules) for field in rules.to_dict()}


def _one_of(sentences: Mapping[object, str]) -> _Explainer:
    return lambda value, _: sentences[value]


def _may(what: str) -> _Explainer:
    """For a switch on split hands. `what` has a place for "may" or "may not"."""

    def sentence(allowed: bool, rules: bj.Rules) -> str:
        moot = " (no hand is split here)" if rules.max_hands == 1 else ""
        return f"{what.format('may' if allowed else 'may not')}{moot}."

    return sentence


def _decks(decks: int, _: bj.Rules) -> str:
    if decks == 0:
        return "The deck is infinite: every card is drawn afresh."
    return f"The shoe holds {decks} deck{'s' * (decks > 1)}."


def _penetration(share: float, rules: bj.Rules) -> str:
    if rules.decks == 0:
        return "An infinite deck needs no shuffle."
    if share == 0:
        return "The cards are shuffled before every round."
    return f"The shoe is shuffled once {share * 100:g}% of it has been dealt."


def _burn(cards: int, rules: bj.Rules) -> str:
    if cards == 0 or rules.decks == 0:
        return "No card is burned."
    return f"{cards} card{'s are' if cards > 1 else ' is'} discarded unseen after each shuffle."


def _dealer(policy: bj.HousePolicy, _: bj.Rules) -> str:
    if str(policy) == "s17":
        return "The dealer hits to 16, and stands on every 17, soft 17 too."
    if str(policy) == "h17":
        return "The dealer hits to 16, hits soft 17, and stands on hard 17."
    hard = _runs([total for total in range(4, 22) if policy.hits(total, False)])
    soft = _runs([total for total in range(12, 22) if policy.hits(total, True)])
    hard, soft = (
        (f"hard {hard}" if hard else "no hard total"),
        (f"soft {soft}" if soft else "no soft total"),
    )
    return f"The dealer hits {hard} and {soft}, and stands on the rest."


def _runs(totals: list[int]) -> str:
    """[4, 5, 6, 9] as "4 to 6, 9"."""
    groups = itertools.groupby(totals, lambda total: total - totals.index(total))
    runs = [list(run) for _, run in groups]
    return ", ".join(f"{run[0]} to {run[-1]}" if run[1:] else f"{run[0]}" for run in runs)


def _hole_card(rule: str, rules: bj.Rules) -> str:
    if rule == "none":
        return "The dealer takes no second card until the players are done."
    if rule == "no_peek" or rules.dealer_natural == "plain":
        return "The dealer takes two cards, and does not check for a natural."
    if rules.dealer_shows != 1:
        return "A dealer natural ends the round before anyone plays."
    return (
        f"The dealer checks for a natural under an ace {'or a ten' if rule == 'peek' else 'only'}."
    )


def _natural_pays(ratio: str, rules: bj.Rules) -> str:
    if rules.player_natural == "plain":
        return "A two-card 21 earns no bonus: it pays 1:1."
    return f"A natural (blackjack) pays {ratio}."


def _max_hands(hands: int, _: bj.Rules) -> str:
    return "No splitting." if hands == 1 else f"A pair may be split, up to {hands} hands."


def _insurance(offered: bool, rules: bj.Rules) -> str:
    if not offered:
        return "No insurance."
    if rules.dealer_shows != 1 or rules.dealer_natural == "plain":
        return "No insurance: it needs one up card and a dealer who can have a natural."
    return "Insurance is offered under an ace. It costs half the bet and pays 2:1."


def _charlie(cards: int, _: bj.Rules) -> str:
    if cards == 0:
        return "No hand wins by its number of cards."
    return f"A hand of {cards} cards that has not busted wins 1:1."


_LATE = "give up two cards for half the bet, unless the dealer has a natural."
_EARLY = "give up two cards for half the bet, even against a dealer natural."
_FOUND_LATE = "A dealer natural found after play takes"

_FIELDS: dict[str, _Explainer] = {
    "decks": _decks,
    "penetration": _penetration,
    "burn": _burn,
    "dealer": _dealer,
    "aces": _one_of(
        {
            "flexible": "An ace counts 11, or 1 where 11 would bust the hand.",
            "eleven": "An ace always counts 11, so two aces are bust.",
        }
    ),
    "dealer_shows": _one_of(
        {
            0: "Both of the dealer's cards are face down.",
            1: "One of the dealer's cards is face up.",
            2: "Both of the dealer's cards are face up.",
        }
    ),
    "hole_card": _hole_card,
    "player_natural": _one_of(
        {
            "standard": "Your 21 on the first two cards is a natural, and beats any other 21.",
            "unbeatable": "Your 21 on the first two cards is a natural, and always wins.",
            "plain": "Your 21 on the first two cards is a 21 like any other.",
        }
    ),
    "dealer_natural": _one_of(
        {
            "standard": "The dealer's 21 on two cards is a natural, and beats any other 21.",
            "plain": "The dealer's 21 on two cards is a 21 like any other.",
        }
    ),
    "natural_pays": _natural_pays,
    "ties": _one_of(
        {"push": "A tie is a push: the stake comes back.", "dealer": "The dealer wins ties."}
    ),
    "stand_on_21": _one_of(
        {True: "A hand that reaches 21 stands by itself.", False: "You may play on at 21."}
    ),
    "double_on": _one_of(
        {
            "any": "You may double on any first two cards.",
            "9-11": "You may double on hard 9, 10 and 11 only.",
            "10-11": "You may double on hard 10 and 11 only.",
            "none": "No doubling.",
        }
    ),
    "double_after_split": _may("You {} double after a split"),
    "max_hands": _max_hands,
    "split_on": _one_of(
        {
            "value": "Two cards of one value are a pair, so a king and a ten are.",
            "rank": "Only two cards of one rank are a pair, so a king and a ten are not.",
        }
    ),
    "resplit_aces": _may("Split aces {} be split again"),
    "hit_split_aces": _may("Split aces {} be hit"),
    "double_split_aces": _may("Split aces {} be doubled"),
    "surrender": _one_of(
        {
            "none": "No surrender.",
            "late": f"Late surrender: {_LATE}",
            "early": f"Early surrender: {_EARLY}",
        }
    ),
    "surrender_to_ace": _one_of(
        {
            "same": "The rule on surrender is the same against an ace.",
            "none": "Against an ace there is no surrender.",
            "late": f"Against an ace, surrender is late: {_LATE}",
            "early": f"Against an ace, surrender is early: {_EARLY}",
        }
    ),
    "insurance": _insurance,
    "late_natural_takes": _one_of(
        {
            "all": f"{_FOUND_LATE} every stake, doubles and splits too.",
            "original_and_busted": f"{_FOUND_LATE} busted stakes, and one bet for each other hand.",
            "busted_plus_one": f"{_FOUND_LATE} busted stakes, and one bet if a hand is left.",
            "original": f"{_FOUND_LATE} only the original bet.",
        }
    ),
    "charlie": _charlie,
    "push_22": _one_of(
        {False: "A dealer 22 is a bust.", True: "A dealer 22 pushes instead of busting."}
    ),
    "min_bet": lambda bet, _: f"The smallest opening bet is {bet:,}.",
    "max_bet": lambda bet, _: f"The largest opening bet is {bet:,}.",
}
